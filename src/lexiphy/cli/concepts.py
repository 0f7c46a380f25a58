"""`lexiphy concepts`."""

from lexiphy.cli.options import Format, GlossLanguage, Matches, Out
from lexiphy.cli.source import Source, reads_input
from lexiphy.io.output import TABLES, Output


@reads_input
def concepts(
    source: Source,
    output: Out = None,
    format: Format = None,
    matches: Matches = None,
    gloss_language: GlossLanguage = "en",
) -> None:
    """Show which of ASJP's concepts each gloss counts as.

    Edit the column `concept`, and pass the file back with --concepts.
    """
    import pandas as pd

    from lexiphy.wordlists.conversion import match_concepts

    out = Output(output, format, TABLES, [*source.files(), matches])
    wordlist = source.read()
    found = match_concepts(wordlist, matches, gloss_language)
    rows = [(gloss, *found.get(gloss, ("", ""))) for gloss in wordlist.concepts]
    out.table(pd.DataFrame(rows, columns=["gloss", "concept", "how"]))
