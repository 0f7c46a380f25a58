"""Reading a word list from any source, and writing it in any format."""

import atexit
import logging
import shutil
import sys
import tempfile
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from lexiphy.io.output import Format, Output
from lexiphy.support import limits
from lexiphy.support.errors import LexiphyError
from lexiphy.support.files import StrPath, naming

if TYPE_CHECKING:
    import pandas as pd

    from lexiphy.wordlists.wordlist import Wordlist


def read_wordlist(source: "StrPath | pd.DataFrame", **options: Any) -> "Wordlist":
    """Read ASJP text, CLDF, LingPy TSV, or a long or wide table.

    The result's `layout` says how a table was read, and its `problems` what was assumed or skipped.

    Args:
        source: A path, a DataFrame, or the name of a public data set, such as `dravlex`.
        options: As on the command line: `transcription`, `layout`, `sheet`, `encoding`,
            `orthography` and `skip_bad_cells`. `columns` and `rows` map a role to its places.

    Raises:
        LexiphyError: naming each kind of problem that would make the result wrong, and its places.

    >>> lexiphy.read_wordlist("examples/sheet.csv")
    <Wordlist of 401 words: 10 languages, 40 concepts, 0 cognate sets>
    """
    from lexiphy.wordlists.read import read_wordlist as read

    return read(locate_source(source) if isinstance(source, str) else source, **options)


def locate_source(name: str) -> Path:
    """Standard input for `-`, a file of that name, or else a checked copy of a public set."""
    from lexiphy.studies.data import locate

    if name == "-":
        return _standard_input()
    with naming(name), suppress(FileNotFoundError, NotADirectoryError):
        Path(name).stat()
        return Path(name)
    return locate(name)


@cache
def _standard_input() -> Path:
    """A copy of the text on standard input, which can be read more than once."""
    if sys.stdin is None:
        raise LexiphyError("cannot read standard input: it is closed")
    atexit.register(shutil.rmtree, folder := tempfile.mkdtemp(), ignore_errors=True)
    (path := Path(folder, "input")).write_bytes(sys.stdin.buffer.read(limits.FILE_BYTES.most + 1))
    return path


class Writing(NamedTuple):
    """What a format may be told. `wordless` keeps the rows of a table that have no word."""

    ascertainment: bool = False
    loans: str = "drop"
    matches: Path | None = None
    gloss_language: str = "en"
    wordless: bool = True

    def check(self, out: Output) -> None:
        """Refuse what has no effect on the format."""
        for name, value in self._asdict().items():
            is_used = name == "wordless" or name in out.entry.options
            if not is_used and value != self._field_defaults[name]:
                flag = "concepts" if name == "matches" else name.replace("_", "-")
                raise LexiphyError(f"--{flag} has no effect on the format {out.format}")


def write_wordlist(
    wordlist: "Wordlist", path: StrPath, format: str | None = None, **options: Any
) -> None:
    """Write all that a word list holds, or log what the format cannot hold.

    Args:
        wordlist: The words.
        path: Its extension picks the format.
        format: `tsv`, `csv`, `xlsx`, `asjp`, `lingpy`, `cldf`; or for cognate sets as binary
            characters, `nexus`, `beast` or `mrbayes`.
        options: `loans` for characters, `ascertainment` for `nexus`, and for `asjp` the file of
            `matches` and the `gloss_language`.

    >>> lexiphy.write_wordlist(lexiphy.read_wordlist("examples/sheet.csv"), "words.xlsx")
    >>> len(lexiphy.read_wordlist("words.xlsx").words)
    401
    """
    out, writing = Output(Path(path), format, WORDLIST_FORMATS, []), Writing(**options)
    writing.check(out)
    out.write(wordlist, writing)


def _table(wordlist: "Wordlist", out: Output, writing: Writing) -> None:
    from lexiphy.cognates.alignments import with_fitting_alignments
    from lexiphy.wordlists.write import long_table, with_numbers

    out.table(with_numbers(long_table(with_fitting_alignments(wordlist), writing.wordless)))
    _say_what_is_lost(wordlist, out, writing.wordless)


def _lingpy(wordlist: "Wordlist", out: Output, writing: Writing) -> None:
    from lexiphy.cognates.alignments import with_fitting_alignments
    from lexiphy.wordlists.lingpy import lingpy_lines, lingpy_table

    out.text(lingpy_lines(lingpy_table(with_fitting_alignments(wordlist))))
    _say_what_is_lost(wordlist, out, False)


def _cldf(wordlist: "Wordlist", out: Output, writing: Writing) -> None:
    from lexiphy.cognates.alignments import with_fitting_alignments
    from lexiphy.wordlists.cldf_write import write_cldf

    out.dataset(
        partial(write_cldf, wordlist if wordlist.cldf else with_fitting_alignments(wordlist))
    )
    _say_what_is_lost(wordlist, out, writing.wordless)


def _asjp(wordlist: "Wordlist", out: Output, writing: Writing) -> None:
    from lexiphy.wordlists.asjp_write import asjp_labels, asjp_lines
    from lexiphy.wordlists.conversion import chosen_concepts

    chosen = chosen_concepts(wordlist, writing.matches, writing.gloss_language)
    out.text(asjp_lines(wordlist, chosen), asjp_labels(wordlist))
    _say_what_is_lost(wordlist, out, False)


def _characters(wordlist: "Wordlist", out: Output, writing: Writing) -> None:
    from lexiphy.trees import characters
    from lexiphy.wordlists.selection import drops_loans

    drop = drops_loans(writing.loans)
    if out.format == "nexus":
        lines = characters.character_lines(wordlist, writing.ascertainment, drop)
    else:
        write = characters.beast_lines if out.format == "beast" else characters.mrbayes_lines
        lines = write(wordlist, drop)
    out.text(lines, characters.character_labels(wordlist))


def _say_what_is_lost(wordlist: "Wordlist", out: Output, wordless: bool) -> None:
    from lexiphy.wordlists.write import left_out

    if lost := left_out(wordlist, out.format, wordless):
        log = logging.getLogger("lexiphy")
        log.warning("This %s file cannot hold %s.", out.format, ", ".join(lost))


WORDLIST_FORMATS = {
    "tsv": Format([".tsv", ".tab"], _table),
    "csv": Format([".csv"], _table),
    "xlsx": Format([".xlsx"], _table),
    "asjp": Format([".txt"], _asjp, ("matches", "gloss_language")),
    "lingpy": Format([".qlc"], _lingpy),
    "cldf": Format([".json", ""], _cldf),
    "nexus": Format([".nex", ".nexus"], _characters, ("loans", "ascertainment")),
    "beast": Format([], _characters, ("loans",)),
    "mrbayes": Format([], _characters, ("loans",)),
}
# What `cognates` writes. There, `.txt` is a table.
COGNATE_FORMATS = {
    **{name: entry for name, entry in WORDLIST_FORMATS.items() if name != "asjp"},
    "tsv": Format([".tsv", ".tab", ".txt"], _table),
}
