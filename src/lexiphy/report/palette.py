"""A colour and a shape for each group of languages, the same in every figure."""

import logging
from collections import Counter
from collections.abc import Iterable, Mapping

import pandas as pd
from matplotlib.colors import is_color_like, to_hex

from lexiphy.report.drawing import Mark, shown
from lexiphy.report.sheet import Entry
from lexiphy.report.style import GREY, MARKERS
from lexiphy.support.errors import LexiphyError, some
from lexiphy.trees.groups import OTHERS

# After Okabe and Ito, and Tol, but all dark enough for text. There are 11 colours and 12 shapes,
# so 132 groups differ in one or the other.
_COLOURS = (
    "#0072B2", "#D55E00", "#009E73", "#AA4499", "#B8860B", "#332288",
    "#882255", "#3A9BC9", "#6B7F1A", "#CC6677", "#663300",
)  # fmt: skip


class Palette:
    """Groups take the colours in order of size. A name without a group has no mark."""

    def __init__(
        self, groups: Mapping[str, str] | None, colours: Mapping[str, str] | None = None
    ) -> None:
        self._groups = {
            name: str(group)
            for name, group in ({} if groups is None else groups).items()
            if not pd.isna(group) and str(group).strip()
        }
        sizes = Counter(self._groups.values())
        order = sorted(sizes, key=lambda group: (group == OTHERS, -sizes[group], group))
        self._marks = {
            group: Mark(_COLOURS[at % len(_COLOURS)], MARKERS[at % len(MARKERS)])
            if group != OTHERS
            else Mark(GREY, "o", 3.0)
            for at, group in enumerate(order)
        }
        chosen = {str(group): colour for group, colour in (colours or {}).items()}
        for group, colour in chosen.items():
            if not is_color_like(colour):
                raise LexiphyError(
                    f"{colour!r}, for {group}, is no colour: use a name such as teal, or #008080"
                )
            if group in sizes:
                self._marks[group] = self._marks[group]._replace(colour=to_hex(colour))
        if unused := [group for group in chosen if group not in sizes]:
            logging.getLogger("lexiphy").warning(
                "There is a colour for %s, but the groups are: %s.",
                some(unused),
                some(order) or "none",
            )

    def mark(self, name: str) -> Mark | None:
        return self._marks[self._groups[name]] if name in self._groups else None

    def legend(self, names: Iterable[str]) -> list[Entry]:
        """The groups that these names are in."""
        present = {self._groups.get(name) for name in names}
        return [(mark, shown(group)) for group, mark in self._marks.items() if group in present]
