"""Reading a table in two steps: find its layout, then follow it."""

from dataclasses import replace
from pathlib import Path

from lexiphy.wordlists.entries import Entries
from lexiphy.wordlists.grid import Row
from lexiphy.wordlists.layouts.find import find_layout
from lexiphy.wordlists.layouts.sheet import Sheet
from lexiphy.wordlists.long_table import read_long
from lexiphy.wordlists.options import ReadOptions
from lexiphy.wordlists.wide_table import read_wide
from lexiphy.wordlists.wordlist import Wordlist


def read_table(rows: list[Row], name: str, options: ReadOptions) -> Wordlist:
    """Read rows of cells in any layout. `name` names the language of a one-language table."""
    layout, sheet = find_layout(rows, options)
    entries = Entries(
        options.transcription, _defines_question_mark(options), layout.zero_is_a_label
    )
    if layout.kind == "long":
        wordlist = read_long(rows, layout, name, entries)
    else:
        sheet = (sheet or Sheet.of(rows)).with_languages_in(layout.kind)
        wordlist = read_wide(sheet, layout, entries)
    return replace(wordlist, layout=layout)


def _defines_question_mark(options: ReadOptions) -> bool:
    if not options.orthography:
        return False
    from lexiphy.wordlists.orthography import profile_graphemes

    return any("?" in grapheme for grapheme in profile_graphemes(Path(options.orthography)))
