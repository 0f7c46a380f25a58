"""Writing a table as an Excel workbook in which text stays text."""

import re

import pandas as pd
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

from lexiphy.support.errors import LexiphyError
from lexiphy.support.files import StrPath, atomic

_LONGEST = 32_767
# What XML forbids, and the start of what would read as such an escape.
_ESCAPED = re.compile(ILLEGAL_CHARACTERS_RE.pattern + "|_(?=x[0-9A-Fa-f]{4}_)")


def write_workbook(path: StrPath, table: pd.DataFrame) -> None:
    if len(table) >= 2**20 or table.shape[1] > 2**14:
        raise LexiphyError("the table is larger than an Excel sheet: write TSV instead")
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("lexiphy")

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
    with atomic(path) as scratch:
        workbook.save(scratch)
