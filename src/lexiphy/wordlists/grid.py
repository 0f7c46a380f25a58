"""From a text file or an archive to rows of text cells."""

import codecs
import csv
import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from lexiphy.support import limits
from lexiphy.support.errors import LexiphyError, some
from lexiphy.support.files import AS_IT_IS, restore

WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")


class Row(NamedTuple):
    line: int
    cells: list[str]

    def padded(self, width: int) -> "Row":
        """With just so many cells."""
        return Row(self.line, self.cells[:width] + [""] * (width - len(self.cells)))

    def is_comment(self) -> bool:
        """LingPy's comments and settings."""
        return self.cells[0][:1] in ("#", "@") and not any(self.cells[1:])


def check_padding(rows: Iterable[Row], width: int) -> None:
    """Short rows under a long header take little room in a file, and much as a table."""
    limits.PADDING.check(sum(max(width - len(row.cells), 0) for row in rows), "the table")


def read_rows(path: Path) -> list[Row]:
    """The rows of a text table, or of a workbook's first sheet."""
    if path.suffix.lower() in WORKBOOKS:
        from lexiphy.wordlists.workbooks import read_sheets

        return next(iter(read_sheets(path).values()), [])
    return split_rows(read_text(path))


def read_text(path: Path, encoding: str | None = None) -> str:
    """The text of a file, or of the one file in a ZIP archive, with LF line ends."""
    return re.sub(r"\r\n?", "\n", decode(read_bytes(path), path.name, encoding))


def decode(data: bytes, name: str, encoding: str | None) -> str:
    """Strictly in the named encoding, or else in the one of `_usual_encoding`."""
    data = _unzip(data) if name.lower().endswith(".zip") else data
    chosen = encoding or _usual_encoding(data)
    try:
        text = data.decode(chosen)
    except LookupError:
        raise LexiphyError(f"unknown encoding '{encoding}'") from None
    except UnicodeDecodeError as error:
        line = (
            len(re.findall(r"\r\n?|\n", error.object[: error.start].decode(chosen, "replace"))) + 1
        )
        raise LexiphyError(
            f"line {line}: the byte {error.object[error.start]:#04x} is not {chosen}. Type that "
            "character again, or name the file's --encoding"
        ) from error
    if "\0" in text:
        raise LexiphyError("this is not a text file; if it is, name its --encoding")
    return text.replace("\ufeff", "")


def _usual_encoding(data: bytes) -> str:
    """What spreadsheets save. In Windows-1252, few bytes happen to be letters of UTF-8."""
    if data[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        return "UTF-16"
    valid = data.decode(errors="ignore")
    stray, letters = (
        len(data) - len(valid.encode()),
        len(valid) - len(valid.encode("ascii", "ignore")),
    )
    return "Windows-1252" if stray > 10 * letters else "UTF-8"


def read_bytes(path: Path) -> bytes:
    limits.FILE_BYTES.check(path.stat().st_size, "the file")
    return path.read_bytes()


def _unzip(data: bytes) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [
                member
                for member in archive.infolist()
                if not member.is_dir() and not member.filename.startswith("__MACOSX")
            ]
            if len(members) != 1:
                names = some(member.filename for member in members)
                raise LexiphyError(f"an archive must hold one file; unpack this one ({names})")
            limits.FILE_BYTES.check(members[0].file_size, "the archive")
            return archive.read(members[0])
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        if isinstance(error, LexiphyError):
            raise
        raise LexiphyError(f"the archive is truncated or damaged ({error})") from error


def split_rows(text: str) -> list[Row]:
    """The rows of CSV or TSV text that hold anything."""
    if f"\n{AS_IT_IS}" in text:
        lines = enumerate(normalize("NFC", text).split("\n"), 1)
        return [
            Row(at, list(map(str.strip, line.split("\t")))) for at, line in lines if line.strip()
        ]
    declared = re.match(r"sep=(.)\n", text)
    separator = declared[1] if declared else _separator(text)
    text = normalize("NFC", text[declared.end() - 1 :] if declared else text)
    try:
        rows = _parse(text, separator, csv.QUOTE_MINIMAL)
    except LexiphyError:
        if separator != "\t":
            raise
        # In hand-made TSV a quotation mark is just a character: in ASJPcode, an ejective.
        rows = _parse(text, separator, csv.QUOTE_NONE)
    return rows


def _separator(text: str) -> str:
    """The separator that gives the most lines the same number of cells.

    Commas and semicolons also part synonyms, so a tab wins unless it is rare.
    """
    unquoted = re.sub(
        r'(?m)(?:^|(?<=[\t,;|])) *"(?:[^"]|"")*"(?= *(?:[\t,;|]|$))', "_", text[:100_000]
    )
    lines = [line for line in unquoted.split("\n")[:300] if line.strip() and line[0] != "#"]
    if sum("\t" in line for line in lines) > len(lines) / 3:
        return "\t"

    def fit(separator: str) -> tuple[int, bool]:
        counts = Counter(line.count(separator) for line in lines if separator in line)
        return max(counts.values(), default=0), separator != ","

    return max("\t;|,", key=fit)


def _parse(text: str, separator: str, quoting: int) -> list[Row]:
    text = text if separator == "\t" else re.sub(r'" +(?=[,;\n])', '"', text)
    reader = csv.reader(
        (line[0] for line in re.finditer(".*\n|.+", text)),
        delimiter=separator,
        quoting=quoting,  # type: ignore[arg-type]
        skipinitialspace=True,
        strict=True,
    )
    # Most cells repeat, and so can be one string in memory.
    clean = cache(
        lambda cell: restore(cell.strip(), separator) if "'" in cell[:2] else cell.strip()
    )
    rows, line = [], 1
    try:
        for cells in reader:
            spans_lines = reader.line_num > line
            if spans_lines and separator == "\t" and any(map(_holds_rows, cells)):
                raise csv.Error("a quoted cell swallows whole rows")
            cells = list(map(clean, cells))
            if any(cells):
                rows.append(Row(line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise LexiphyError(f"line {line}: check the quotation marks ({error})") from error
    return rows


def _holds_rows(cell: str) -> bool:
    return "\n" in cell and "\t" in cell
