"""From a text file, an archive or a workbook to rows of text cells."""

import codecs
import csv
import io
import re
import zipfile
import zlib
from collections import Counter
from functools import cache
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from bs4.dammit import UnicodeDammit

from lexiphy.support import limits
from lexiphy.support.errors import LexiphyError, some
from lexiphy.support.files import AS_IT_IS, restore

WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")


class Row(NamedTuple):
    line: int
    cells: list[str]


def read_rows(path: Path) -> list[Row]:
    """The rows of a text table, or of a workbook's first sheet."""
    if path.suffix.lower() in WORKBOOKS:
        return next(iter(read_sheets(path).values()), [])
    return split_rows(read_text(path))


def read_text(path: Path, encoding: str | None = None) -> str:
    """The text of a file, or of the one file in a ZIP archive, with LF line ends."""
    return re.sub(r"\r\n?", "\n", decode(read_bytes(path), path.name, encoding))


def decode(data: bytes, name: str, encoding: str | None) -> str:
    try:
        codecs.lookup(encoding or "utf-8")
    except LookupError:
        raise LexiphyError(f"unknown encoding '{encoding}'") from None
    data = _unzip(data) if name.lower().endswith(".zip") else data
    text = UnicodeDammit(data, [encoding] if encoding else [], user_encodings=["utf-8", "cp1252"])
    if "\0" in (text.unicode_markup or ""):
        raise LexiphyError("this is not a text file; if it is, name its --encoding")
    return (text.unicode_markup or "").replace("\ufeff", "")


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
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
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
    lines = [line for line in text[:100_000].split("\n")[:300] if line.strip() and line[0] != "#"]
    if sum("\t" in line for line in lines) > len(lines) / 3:
        return "\t"

    def fit(separator: str) -> tuple[int, bool]:
        unquoted = (re.sub(r'"[^"]*"', "", line) for line in lines)
        counts = Counter(line.count(separator) for line in unquoted if separator in line)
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
            if spans_lines and any("\n" in cell and "\t" in cell for cell in cells):
                raise csv.Error("a quoted cell swallows whole rows")
            cells = list(map(clean, cells))
            if any(cells):
                rows.append(Row(line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise LexiphyError(f"line {line}: check the quotation marks ({error})") from error
    return rows


def read_sheets(path: Path) -> dict[str, list[Row]]:
    """The rows of each visible sheet that has any. A merged cell fills its whole range."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    sheets, merges = {}, path.suffix.lower() != ".ods"  # calamine does not know those of ODS
    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                limits.FILE_BYTES.check(sum(m.file_size for m in archive.infolist()), "the file")
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(read_bytes(path)))
        for about in workbook.sheets_metadata:
            if about.visible == SheetVisibleEnum.Visible:
                sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=merges)
                table = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
                _fill_merged(table, (sheet.merged_cell_ranges or []) if merges else [])
                sheets[about.name] = [Row(at, row) for at, row in enumerate(table, 1) if any(row)]
    except (CalamineError, zipfile.BadZipFile) as error:
        raise LexiphyError(f"the workbook cannot be opened ({error})") from error
    return {name: rows for name, rows in sheets.items() if rows}


def _fill_merged(
    table: list[list[str]], ranges: list[tuple[tuple[int, int], tuple[int, int]]]
) -> None:
    for (top, left), (bottom, right) in ranges:
        is_title = top == bottom and top < len(table) and sum(map(bool, table[top])) == 1
        for row in [] if is_title else table[top : bottom + 1]:
            width = len(row[left : right + 1])
            row[left : right + 1] = table[top][left : left + 1] * width


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, bool):
        return str(value).lower()
    return normalize("NFC", str(value)).strip()
