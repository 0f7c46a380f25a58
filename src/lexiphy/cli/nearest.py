"""`lexiphy nearest`."""

from typing import Annotated

from typer import Option

from lexiphy.cli.options import Format, GlossLanguage, Loans, Matches, Out, Seed, Synonyms, Threads
from lexiphy.cli.source import Source, reads_input
from lexiphy.io.output import TABLES, Output
from lexiphy.wordlists.options import ReadOptions


@reads_input
def nearest(
    source: Source,
    reference: Annotated[str, Option(help="An ASJP release, or a word list.")] = "asjp-18",
    top: Annotated[int, Option(min=1, help="How many matches for each language.")] = 10,
    measure: Annotated[
        str, Option("--measure", "-m", help="A word measure, PMI or CALIGN.")
    ] = "LDND",
    matches: Matches = None,
    gloss_language: GlossLanguage = "en",
    output: Out = None,
    format: Format = None,
    synonyms: Synonyms = 2,
    loans: Loans = "drop",
    threads: Threads = None,
    seed: Seed = 1,
) -> None:
    """Find the closest ASJP lists to each language, and test them against chance."""
    from lexiphy.io.nearest import nearest as search

    other = Source(reference, ReadOptions())
    out = Output(output, format, TABLES, [*source.files(), *other.files(), matches])
    found = search(
        source.read(), other.path, measure, top, matches=matches, gloss_language=gloss_language,
        synonyms=synonyms, loans=loans, seed=seed, threads=threads,
    )  # fmt: skip
    out.table(found)
