"""A table's filled rows and columns as arrays, turned so that the languages are in columns."""

from dataclasses import dataclass
from itertools import compress, count
from typing import Literal

import numpy as np
import pandas as pd

from lexiphy.wordlists.grid import Row, check_padding
from lexiphy.wordlists.layouts.evidence import EMPTY, cell_class
from lexiphy.wordlists.layouts.layout import Axis

Wide = Literal["columns", "rows"]


@dataclass(frozen=True)
class Sheet:
    """Attributes:
    cells: The texts.
    classes: The `cell_class` of each.
    rows, columns: Their numbers in the file, where they may be columns and rows.
    kind: Where the file has the languages.
    """

    cells: np.ndarray
    classes: np.ndarray
    rows: np.ndarray
    columns: np.ndarray
    kind: Wide = "columns"

    @classmethod
    def of(cls, rows: list[Row]) -> "Sheet":
        used = sorted({at for row in rows for at in compress(count(), row.cells)})
        check_padding(rows, len(used))
        position = {column: at for at, column in enumerate(used)}
        cells = np.full((len(rows), len(used)), "", object)
        for line, (_, texts) in zip(cells, rows, strict=True):
            line[[position[at] for at in compress(count(), texts)]] = list(filter(None, texts))
        classes, is_filled = np.full(cells.shape, EMPTY, np.int8), cells != ""
        codes, distinct = pd.factorize(cells[is_filled])
        classes[is_filled] = np.fromiter(map(cell_class, distinct), np.int8)[codes]
        return cls(cells, classes, np.array([row.line for row in rows]), np.array(used) + 1)

    def with_languages_in(self, kind: Wide) -> "Sheet":
        if kind == self.kind:
            return self
        return Sheet(self.cells.T, self.classes.T, self.columns, self.rows, kind)

    @property
    def axes(self) -> tuple[Axis, Axis]:
        """What the file calls this sheet's rows and its columns."""
        return ("rows", "columns") if self.kind == "columns" else ("columns", "rows")

    def places(self, rows: np.ndarray | int, columns: np.ndarray | int) -> tuple[np.ndarray, ...]:
        """The lines and the columns that cells have in the file."""
        numbers = self.rows[rows], self.columns[columns]
        return numbers if self.kind == "columns" else numbers[::-1]
