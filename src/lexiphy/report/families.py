"""Readable names for the codes that ASJP gives its families."""

import re
from pathlib import Path

import pandas as pd

from lexiphy.support.files import read_table

_LONGEST_CODE = 3
_NO_GROUP = re.compile("$|Language ?isolate|Unclassified", re.IGNORECASE)


def family_names(lists_file: Path) -> dict[str, str]:
    """`Dravidian (Dra)` for `Dra`, from the top of the lists' own classification.

    The group must hold most of the family, and the code must abbreviate its name. Any other is
    taken for a wider one: `Mar (in Trans-New Guinea)`. A family without a group is left out.
    """
    lists = read_table(lists_file)
    tops = [_tops(lists, column) for column in ("ethnologue", "glottolog") if column in lists]
    names = {}
    for family, rows in lists.groupby("family").groups.items():
        code = str(family)
        commonest = [(top[rows].mode()[0], top[rows]) for top in tops]
        groups = [name for name, own in commonest if (own == name).mean() > 0.5]
        groups = [name for name in groups if not _NO_GROUP.match(name)]
        if not groups or code in groups or not 0 < len(code) <= _LONGEST_CODE:
            continue
        abbreviates = re.compile(".*".join(map(re.escape, code)), re.IGNORECASE).match
        name = next(filter(abbreviates, groups), None)
        names[code] = f"{name} ({code})" if name else f"{code} (in {groups[0]})"
    return names


def _tops(lists: pd.DataFrame, column: str) -> pd.Series:
    """ASJP writes a group without its spaces, or with `_` for them."""
    paths = lists[column].fillna("").astype(str)
    return paths.map(lambda path: re.sub("_|(?<=[a-z])(?=[A-Z])", " ", path.partition(",")[0]))
