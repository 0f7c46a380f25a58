"""`lexiphy nearest`."""

from typing import Annotated

from typer import Option

from lexiphy.cli.concepts import chosen_concepts
from lexiphy.cli.options import Format, GlossLanguage, Loans, Matches, Out, Seed, Synonyms, Threads
from lexiphy.io.output import TABLES, Output
from lexiphy.cli.source import Source, reads_input
from lexiphy.wordlists.options import ReadOptions


@reads_input
def nearest(
    source: Source,
    reference: Annotated[str, Option(help="An ASJP release, or a word list.")] = "asjp-14",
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
    from lexiphy.analyses.nearest import nearest as search
    from lexiphy.wordlists.read import read_wordlist

    other = Source(reference, ReadOptions())
    out = Output(output, format, TABLES, [*source.files(), *other.files(), matches])
    wordlist = source.read()
    chosen = chosen_concepts(wordlist, matches, gloss_language)
    lists = read_wordlist(other.path)
    out.table(search(wordlist, lists, measure, top, chosen, synonyms, loans, seed, threads))
