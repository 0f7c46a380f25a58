"""`lexiphy analyse`."""

import logging
from pathlib import Path
from typing import Annotated

from typer import Option

from lexiphy.cli.options import (
    Collapse,
    ColourBy,
    Colours,
    Loans,
    Outgroup,
    Seed,
    Shape,
    Sounds,
    Synonyms,
    Threads,
    TreeMethod,
    Width,
    colour_map,
)
from lexiphy.cli.source import Source, reads_input
from lexiphy.cognates.registry import COGNATE_METHODS, DEFAULT_METHOD, PROBABILITIES


@reads_input
def analyse(
    source: Source,
    output: Annotated[Path, Option("--output", "-o", help="The study's folder.")] = Path("study"),
    cognates: Annotated[
        str,
        Option(
            metavar="auto|own|keep|detect",
            help="Use your own sets, keep and complete them, or detect new ones.",
        ),
    ] = "auto",
    cognate_method: Annotated[str, Option(help=", ".join(COGNATE_METHODS) + ".")] = DEFAULT_METHOD,
    threshold: Annotated[float | None, Option(help="Higher joins more words.")] = None,
    partial: Annotated[bool, Option("--partial", help="Detect sets of morphemes.")] = False,
    measure: Annotated[
        str,
        Option(
            "--measure",
            "-m",
            help=f"`cognates`, `{PROBABILITIES}` or a measure. auto: your own sets, else CALIGN.",
        ),
    ] = "auto",
    method: TreeMethod = "nj",
    bootstrap: Annotated[int, Option(min=0, metavar="N", help="Resamples of the concepts.")] = 1000,
    outgroup: Outgroup = None,
    reference: Annotated[
        str, Option(metavar="auto|glottolog|ethnologue|none|FILE", help="The tree to compare with.")
    ] = "auto",
    shape: Shape = "rectangular",
    colour_by: ColourBy = None,
    colour: Colours = None,
    collapse: Collapse = None,
    figure_width: Width = None,
    sounds: Sounds = "asjp",
    synonyms: Synonyms = 2,
    loans: Loans = "drop",
    threads: Threads = None,
    seed: Seed = 1,
) -> None:
    """Do a whole study: cognates, survey table, tree, network, map and comparison, on one page."""
    from lexiphy.survey.analyse import analyse as run_study

    page = run_study(
        source.named(), output, threads=threads, read=vars(source.options),
        select=vars(source.selection), cognates=cognates, cognate_method=cognate_method,
        threshold=threshold, partial=partial, measure=measure, method=method, bootstrap=bootstrap,
        outgroup=outgroup or (), reference=reference, shape=shape, colour_by=colour_by,
        colours=colour_map(colour), collapse=collapse, figure_width=figure_width, sounds=sounds,
        synonyms=synonyms, loans=loans, seed=seed,
    )  # fmt: skip
    logging.getLogger("lexiphy").info("Done: open %s", page)
