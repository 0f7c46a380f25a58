"""What a reader finds odd in a file, and where."""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import pandas as pd


def column_letters(column: int) -> str:
    """A column's name in a spreadsheet; the first is 1."""
    letters = ""
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return letters


def place(line: int, column: int = 0) -> str:
    """Where to look in a file, counting from 1: a line, or a cell such as `C7`."""
    return f"line {line}, cell {column_letters(column)}{line}" if column else f"line {line}"


def places(rows: "pd.DataFrame") -> list[str]:
    return list(map(place, rows["line"].tolist(), rows["column"].tolist()))


class Problem(NamedTuple):
    """Something odd in a file. After a fatal problem the words cannot be trusted.

    Problems of one `kind`, a few words such as `repeated word`, are shown as one line.
    """

    place: str
    message: str
    fatal: bool = False
    kind: str = ""

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message
