"""A table's cells as text and as LaTeX, its best cells, and its parts on paper."""

import re
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}",
        "<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "]": "{]}",
        "*": "{*}", "\n": " ",
    }
)  # fmt: skip
_PAPER_CHARACTERS = 112  # in one line of a printed table
_WRAPPED_CELL = 34


def cell_texts(table: pd.DataFrame, digits: int) -> list[list[str]]:
    """Rounded for reading. A p-value too small for that keeps its exponent."""

    def text(value: object, column: str) -> str:
        if pd.isna(value):
            return ""
        if isinstance(value, bool | np.bool_):
            return "yes" if value else "no"
        if not isinstance(value, float):
            return str(value)
        return (
            f"{value:.1e}" if column in ("p", "q") and 0 < value < 0.001 else f"{value:z.{digits}f}"
        )

    return [list(map(text, row, table.columns)) for row in table.itertuples(index=False)]


def numeric_columns(table: pd.DataFrame) -> list[bool]:
    return [dtype.kind in "iuf" for dtype in table.dtypes]


def best_of_columns(table: pd.DataFrame, directions: Mapping[str, int]) -> pd.DataFrame:
    """Where some columns have their best value: the largest for 1, the smallest for -1."""
    values = table[list(directions)] * pd.Series(directions)
    return values.eq(values.max()) & (values.max() > values.min())


def best_of_rows(table: pd.DataFrame) -> pd.DataFrame:
    """Where each row has its largest value, unless all are equal. The first column is its name."""
    values = table.iloc[:, 1:].T
    return best_of_columns(values, dict.fromkeys(values, 1)).T


def paper_parts(titles: Sequence[str], rows: Sequence[Sequence[str]], keys: int) -> list[list[int]]:
    """The columns in parts that fit a printed page, each starting with the first `keys` of them."""
    widths = [
        2 + max(
            1.25 * max(map(len, re.split("[ -]", title))),  # bold, and often capitals
            min(_WRAPPED_CELL, max((len(row[at]) for row in rows), default=0)),
        )
        for at, title in enumerate(titles)
    ]  # fmt: skip
    parts = [list(range(keys))]
    for at in range(keys, len(titles)):
        if len(parts[-1]) > keys and sum(widths[c] for c in [*parts[-1], at]) > _PAPER_CHARACTERS:
            parts.append(list(range(keys)))
        parts[-1].append(at)
    return parts


def latex(table: pd.DataFrame, digits: int) -> str:
    """A tabular for the booktabs package."""
    header, *rows = (
        " & ".join(str(cell).translate(_LATEX) for cell in row) + " \\\\\n"
        for row in (table.columns, *cell_texts(table, digits))
    )
    sides = "".join("r" if numeric else "l" for numeric in numeric_columns(table))
    return (
        f"\\begin{{tabular}}{{{sides}}}\n\\toprule\n{header}\\midrule\n"
        f"{''.join(rows)}\\bottomrule\n\\end{{tabular}}\n"
    )
