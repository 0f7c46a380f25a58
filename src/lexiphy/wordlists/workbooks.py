"""From a workbook or a DataFrame to rows of text cells."""

import io
import re
import warnings
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from unicodedata import normalize

import pandas as pd

from lexiphy.support import limits
from lexiphy.support.errors import LexiphyError
from lexiphy.wordlists.cells import UNCALCULATED
from lexiphy.wordlists.grid import Row, read_bytes
from lexiphy.wordlists.problems import column_number

_Merged = tuple[tuple[int, int], tuple[int, int]]  # the first and last row and column, from 0
_NO_VALUE = re.compile(rb"(?:</f>|<f [^>]*/>)(?:<v ?/>|<v></v>)?</c>")


def read_sheets(path: Path) -> dict[str, list[Row]]:
    """The rows of each visible sheet that has any. A merged cell fills its whole range."""
    from python_calamine import CalamineError

    data = read_bytes(path)
    try:
        if _needs_openpyxl(data):
            sheets = _with_openpyxl(data)
        else:
            sheets = _with_calamine(data, merges=path.suffix.lower() != ".ods")
    except (CalamineError, zipfile.BadZipFile, zlib.error, KeyError, SyntaxError) as error:
        raise LexiphyError(f"the workbook cannot be opened ({error})") from error
    rows = {
        name: [Row(at + 1, row) for at, row in sorted(table.items()) if any(row)]
        for name, table in sheets.items()
    }
    return {name: found for name, found in rows.items() if found}


def frame_rows(frame: pd.DataFrame) -> list[Row]:
    """A DataFrame as a sheet. An index that is not of numbers is its first column."""
    if frame.index.dtype.kind not in "iu" or any(frame.index.names):
        frame = frame.reset_index(
            names=[name or "" for name in frame.index.names], allow_duplicates=True
        )
    cells = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    rows = (Row(at, list(map(_text, row))) for at, row in enumerate([list(frame), *cells], 1))
    return [row for row in rows if any(row.cells)]


def _needs_openpyxl(data: bytes) -> bool:
    """calamine is fast, but fills the space up to a far cell, and shows no formula."""
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return False
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        limits.FILE_BYTES.check(sum(member.file_size for member in archive.infolist()), "the file")
        for name in filter(re.compile(r"xl/worksheets/[^/]*\.xml").fullmatch, archive.namelist()):
            xml = archive.read(name)
            last = re.match(rb'<c r="[A-Z]+(\d+)', xml[xml.rfind(b'<c r="') :])
            far = {found[1].decode() for found in re.finditer(rb'<c r="([A-Z]{2,3})', xml)}
            area = int(last[1]) * max(map(column_number, far), default=26) if last else 0
            if area > 1_000_000 + 30 * xml.count(b"</c>") or b"<f" in xml and _NO_VALUE.search(xml):
                return True
    return False


def _with_calamine(data: bytes, merges: bool) -> dict[str, dict[int, list[str]]]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    workbook, sheets = CalamineWorkbook.from_filelike(io.BytesIO(data)), {}
    for about in workbook.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible:
            sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=merges)
            values: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            table = sheets[about.name] = {
                at: list(map(_text, row)) for at, row in enumerate(values)
            }
            _fill_merged(table, (sheet.merged_cell_ranges or []) if merges else [])
    return sheets


def _with_openpyxl(data: bytes) -> dict[str, dict[int, list[str]]]:
    from openpyxl import load_workbook

    with warnings.catch_warnings(action="ignore"):  # about styles and extensions
        values, formulas = (
            load_workbook(io.BytesIO(data), data_only=only) for only in (True, False)
        )
    sheets = {}
    for sheet in values.worksheets:
        if sheet.sheet_state == "visible":
            table: dict[int, list[str]] = defaultdict(list)
            padding = 0
            # The public ways through the cells would make every empty one.
            for (line, column), cell in sorted(sheet._cells.items()):
                is_formula = formulas[sheet.title]._cells[line, column].data_type == "f"
                lacks_value = is_formula and cell.value is None and cell.data_type == "n"
                if text := UNCALCULATED if lacks_value else _text(cell.value):
                    gap = column - 1 - len(table[line - 1])
                    limits.PADDING.check(padding := padding + gap, "the sheet")
                    table[line - 1] += [""] * gap + [text]
            bounds = (merged.bounds for merged in sheet.merged_cells.ranges)
            _fill_merged(table, [((t - 1, a - 1), (b - 1, z - 1)) for a, t, z, b in bounds])
            sheets[sheet.title] = table
    return sheets


def _fill_merged(table: dict[int, list[str]], ranges: Iterable[_Merged]) -> None:
    width = max(map(len, table.values()), default=0)
    for (top, left), (bottom, right) in ranges:
        first = table.get(top, [])
        is_title = top == bottom and sum(map(bool, first)) == 1
        span = min(right + 1, width) - left
        for at in range(top, bottom + 1) if any(first[left : left + 1]) and not is_title else ():
            if at in table:
                table[at] += [""] * (left - len(table[at]))
                table[at][left : left + span] = [first[left]] * span


def _text(value: Any) -> str:
    if isinstance(value, str):
        return normalize("NFC", value).strip()
    if isinstance(value, list | tuple):  # segments
        return " ".join(map(_text, value))
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
