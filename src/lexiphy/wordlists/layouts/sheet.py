"""A table's filled rows and columns as arrays, turned so that the languages are in columns."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from lexiphy.support.errors import LexiphyError
from lexiphy.wordlists.grid import Row
from lexiphy.wordlists.layouts.evidence import cell_class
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
        filled = [[at for at, text in enumerate(row.cells) if text] for row in rows]
        used = sorted(set().union(*filled))
        if len(used) * len(rows) > 50 * sum(map(len, filled)) + 1_000_000:
            raise LexiphyError("the rows differ too much in length to be one table")
        position = {column: at for at, column in enumerate(used)}
        cells = np.full((len(rows), len(used)), "", object)
        for line, row, columns in zip(cells, rows, filled, strict=True):
            line[[position[at] for at in columns]] = [row.cells[at] for at in columns]
        codes, texts = pd.factorize(cells.ravel())
        classes = np.fromiter(map(cell_class, texts), np.int8)[codes].reshape(cells.shape)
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
