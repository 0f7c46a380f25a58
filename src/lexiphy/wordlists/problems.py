"""What a reader finds odd in a file, and where."""

import logging
from collections.abc import Iterable, Sequence
from functools import reduce
from typing import TYPE_CHECKING, NamedTuple

from lexiphy.support.errors import some

if TYPE_CHECKING:
    import pandas as pd


def column_letters(column: int) -> str:
    """A column's name in a spreadsheet; the first is 1."""
    letters = ""
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return letters


def column_number(letters: str) -> int:
    return reduce(lambda number, letter: 26 * number + ord(letter) - ord("A") + 1, letters, 0)


def place(line: int, column: int = 0) -> str:
    """Where to look in a file, counting from 1: a line, or a cell such as `C7`."""
    return f"line {line}, cell {column_letters(column)}{line}" if column else f"line {line}"


def places(rows: "pd.DataFrame") -> list[str]:
    return list(map(place, rows["line"].tolist(), rows["column"].tolist()))


class Problem(NamedTuple):
    """Something odd in a file. After a fatal problem the words cannot be trusted.

    Problems of one `kind`, a few words such as `repeated word`, are shown as one line. Where
    the trouble is a `bad_cell` that was left out, the other words are sound.
    """

    place: str
    message: str
    fatal: bool = False
    kind: str = ""
    bad_cell: bool = False

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


def by_kind(problems: Iterable[Problem]) -> list[list[Problem]]:
    """The problems of each kind, errors first."""
    groups: dict[tuple[bool, str], list[Problem]] = {}
    for problem in problems:
        groups.setdefault((problem.fatal, problem.kind or problem.message), []).append(problem)
    return sorted(groups.values(), key=lambda group: not group[0].fatal)


def one_line(group: list[Problem]) -> str:
    """The first problem of a kind in full, and the count and next places of the others."""
    first, *others = group
    where = [problem.place.rpartition(", cell ")[2] for problem in others if problem.place]
    more = f", also at {some(where, 4)}" if where else ""
    return f"{first} [{first.kind or 'this'}: {len(group):,} times{more}]" if others else str(first)


def log_problems(problems: Sequence[Problem], level: int = logging.WARNING) -> None:
    """List the bad cells that were left out, and sum up the other notes."""
    log = logging.getLogger("lexiphy")
    for problem in problems:
        if problem.bad_cell:
            log.log(level, "skipped: %s", problem)
    if notes := [problem for problem in problems if not problem.bad_cell]:
        log.log(level, "note: %s", _summary(notes))


def _summary(problems: Iterable[Problem]) -> str:
    """All notes on one line: in full if they are few, else a count for each kind."""
    groups = by_kind(problems)
    if sum(map(len, groups)) <= 6:
        return " | ".join(str(problem) for group in groups for problem in group)
    kinds = (
        f"{group[0].kind} ({len(group):,})" if group[0].kind else group[0].message
        for group in groups
    )
    return f"{some(kinds, 6)}: see `lexiphy check`"
