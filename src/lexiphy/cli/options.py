"""Options that several commands have."""

from pathlib import Path
from typing import Annotated

from typer import Option

from lexiphy.cognates.registry import COGNATE_METHODS, PROBABILITIES
from lexiphy.distances.registry import measure_names
from lexiphy.report.registry import TREE_SHAPES
from lexiphy.support.errors import LexiphyError
from lexiphy.trees.registry import TREE_METHODS

_MEASURES = ", ".join(measure_names("-nN-gG"))

Out = Annotated[
    Path | None,
    Option(
        "--output", "-o", help="Write here, not to standard output. The extension picks the format."
    ),
]
Format = Annotated[str | None, Option("--format", help="The format, whatever the extension.")]
MeasureName = Annotated[
    str | None,
    Option("--measure", "-m", help=f"{_MEASURES}; any may end in -smooth.  [default: LDND]"),
]
TreeMethod = Annotated[str, Option("--method", help=", ".join(TREE_METHODS) + ".")]
FromCognates = Annotated[
    str | None,
    Option(
        "--cognates",
        metavar="own|METHOD",
        help=f"Count shared cognates: the file's own, or found by {', '.join(COGNATE_METHODS)}. "
        f"{PROBABILITIES} averages probabilities, and makes no sets.",
    ),
]
ByMorpheme = Annotated[
    bool, Option("--partial", help="With --cognates: count shared morphemes, other than affixes.")
]
Sounds = Annotated[
    str, Option(metavar="asjp|written", help="Reduce IPA to ASJPcode, or compare it as written.")
]
Synonyms = Annotated[int, Option(min=1, help="How many of a concept's words count.")]
Loans = Annotated[str, Option(metavar="drop|keep", help="What to do with words marked as loans.")]
Threads = Annotated[int | None, Option(min=1, help="[default: all cores]")]
Seed = Annotated[int, Option(min=0, help="The same seed gives the same result.")]
Matches = Annotated[
    Path | None,
    Option("--concepts", help="Your own matches of glosses to ASJP's concepts: see `concepts`."),
]
GlossLanguage = Annotated[str, Option(help="The language of the glosses: en, de, es, fr, …")]
Ascertainment = Annotated[
    bool, Option("--ascertainment", help="Start a NEXUS matrix with a column of zeros, for BEAST.")
]
Matrix = Annotated[Path | None, Option(help="A square table of distances, in place of INPUT.")]
Outgroup = Annotated[
    list[str] | None, Option(metavar="LANGUAGE", help="Root on it; repeat for several.")
]
Shape = Annotated[str, Option(metavar="|".join(TREE_SHAPES), help="Of the tree's drawing.")]
ColourBy = Annotated[
    str | None, Option(metavar="COLUMN", help="Colour the languages by their genus, or any column.")
]
Colours = Annotated[
    list[str] | None, Option(metavar="GROUP=COLOUR", help="A group's colour, such as Slavic=teal.")
]
Collapse = Annotated[
    float | None, Option(min=0, max=100, help="Draw no branch whose support is lower.")
]
Width = Annotated[float | None, Option(min=3, max=20, help="In inches; one column is 3.3.")]


def colour_map(pairs: list[str] | None) -> dict[str, str]:
    for pair in pairs or []:
        if "=" not in pair:
            raise LexiphyError(
                f"--colour takes a group and its colour, as in Slavic=teal, not '{pair}'"
            )
    return dict(pair.rpartition("=")[::2] for pair in pairs or [])
