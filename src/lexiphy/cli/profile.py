"""`lexiphy profile`."""

from lexiphy.cli.options import Format, Out
from lexiphy.cli.source import Source, reads_input
from lexiphy.io.output import TABLES, Output
from lexiphy.support.errors import LexiphyError


@reads_input
def profile(source: Source, output: Out = None, format: Format = None) -> None:
    """Draft an orthography profile: each grapheme with its reading, its count and examples.

    Edit the column `IPA`, and pass the file back with --orthography.
    """
    from lexiphy.wordlists.profile_draft import draft_profile
    from lexiphy.wordlists.read import inspect_wordlist

    if source.options.orthography:
        raise LexiphyError("a draft shows how the words are read without --orthography: drop it")
    out = Output(output, format, TABLES, source.files())
    wordlist = source.select(inspect_wordlist(source.path, source.options))
    if wordlist.words.empty:
        raise LexiphyError(f"{source.path}: no words found")
    out.table(draft_profile(wordlist))
