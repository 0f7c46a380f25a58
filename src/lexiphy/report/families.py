"""Readable names for the codes that ASJP gives its families."""

import re
from pathlib import Path

import pandas as pd

from lexiphy.support.files import read_table

_LONGEST_CODE = 3


def family_names(lists_file: Path) -> dict[str, str]:
    """`Dravidian (Dra)` for `Dra`, from the top of the lists' own classification.

    Where most of that top group is in another family, Glottolog may have a name for just this
    one; else it is `Mar (in Trans-New Guinea)`. A family that needs or finds no name is left out.
    """
    lists = read_table(lists_file)
    tops = [_tops(lists, column) for column in ("ethnologue", "glottolog") if column in lists]
    names = {}
    for code, rows in lists.groupby("family").groups.items():
        if not 0 < len(str(code)) <= _LONGEST_CODE:
            continue
        groups = [(top[rows].mode()[0], top) for top in tops]
        groups = [(name, top == name) for name, top in groups if name]
        own = [n for n, has in groups if has[rows].sum() > max(len(rows), has.sum()) / 2]
        if own and own[0] != code:
            names[str(code)] = f"{own[0]} ({code})"
        elif groups and not own and groups[0][1][rows].mean() > 0.5:
            names[str(code)] = f"{code} (in {groups[0][0]})"
    return names


def _tops(lists: pd.DataFrame, column: str) -> pd.Series:
    """ASJP writes a group without its spaces, or with `_` for them."""
    paths = lists[column].fillna("").astype(str)
    return paths.map(lambda path: re.sub("_|(?<=[a-z])(?=[A-Z])", " ", path.partition(",")[0]))
