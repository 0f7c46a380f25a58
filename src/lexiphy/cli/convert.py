"""`lexiphy convert`."""

from lexiphy.cli.options import Ascertainment, Format, GlossLanguage, Loans, Matches, Out
from lexiphy.cli.source import Source, reads_input
from lexiphy.io.output import Output
from lexiphy.io.wordlists import WORDLIST_FORMATS, Writing


@reads_input
def convert(
    source: Source,
    output: Out = None,
    format: Format = None,
    ascertainment: Ascertainment = False,
    loans: Loans = "drop",
    matches: Matches = None,
    gloss_language: GlossLanguage = "en",
) -> None:
    """Write a word list in another format.

    Formats: a long table (.tsv, .csv, .xlsx), asjp (.txt), lingpy (.qlc), and cldf (a folder, or
    its .json file). For cognate sets as binary characters: beast, mrbayes, or plain nexus (.nex).
    """
    out = Output(output, format, WORDLIST_FORMATS, [*source.files(), matches])
    writing = Writing(ascertainment, loans, matches, gloss_language)
    writing.check(out)
    out.write(source.read(), writing)
