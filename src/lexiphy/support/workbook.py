"""Writing a table as an Excel workbook in which text stays text."""

import re
from datetime import datetime
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import pandas as pd
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.writer.excel import ExcelWriter

from lexiphy.support.errors import LexiphyError
from lexiphy.support.files import StrPath, atomic, naming

_LONGEST = 32_767
# What XML forbids, and the start of what would read as such an escape.
_ESCAPED = re.compile(ILLEGAL_CHARACTERS_RE.pattern + "|_(?=x[0-9A-Fa-f]{4}_)")


def write_workbook(path: StrPath, table: pd.DataFrame) -> None:
    workbook = Workbook(write_only=True)
    add_table(workbook.create_sheet("lexiphy"), table)
    save_workbook(workbook, path)


def add_table(sheet: Any, table: pd.DataFrame) -> None:
    if len(table) >= 2**20 or table.shape[1] > 2**14:
        raise LexiphyError("the table is larger than an Excel sheet: write TSV instead")

    def cell(value: object) -> object:
        if not isinstance(value, str):
            return None if pd.isna(value) else value
        if len(value) > _LONGEST:
            raise LexiphyError(f"'{value[:30]}…' is too long for an Excel cell: write TSV instead")
        escaped = _ESCAPED.sub(lambda found: f"_x{ord(found[0]):04X}_", value)
        if escaped[:1] not in ("=", "#"):
            return escaped or None
        text = WriteOnlyCell(sheet, escaped)
        text.data_type = "s"  # openpyxl would store `=x` as a formula, and `#N/A` as an error
        return text

    for row in (table.columns, *table.itertuples(index=False)):
        sheet.append([cell(value) for value in row])


def save_workbook(workbook: Workbook, path: StrPath) -> None:
    """Without the time of day, so that the same table gives the same bytes."""
    workbook.properties.created = workbook.properties.modified = datetime(1980, 1, 1)
    with naming(path, "write"):
        ExcelWriter(workbook, ZipFile(plain := BytesIO(), "w")).save()
    with atomic(path) as scratch, ZipFile(plain) as parts, ZipFile(scratch, "w") as archive:
        for name in parts.namelist():
            archive.writestr(ZipInfo(name), parts.read(name), ZIP_DEFLATED)
