"""Options that several commands have."""

from pathlib import Path
from typing import Annotated

from typer import Option

from lexiphy.cognates.registry import COGNATE_METHODS
from lexiphy.distances.registry import measure_names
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
        help=f"Count shared cognates: the file's own, or found by {', '.join(COGNATE_METHODS)}.",
    ),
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
