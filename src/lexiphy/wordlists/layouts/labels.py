"""Finding a wide sheet's cognate labels: beside the words, under them, or one for a whole row.

The functions fill in the undecided roles of `WideFinder`.
"""

import re

import numpy as np

from lexiphy.wordlists.concepts import key
from lexiphy.wordlists.headers import split_title, squeeze
from lexiphy.wordlists.layouts.evidence import (
    LETTER,
    MISSING,
    NUMBER,
    TEXT,
    count_from_zero,
    labels_fit,
    spread,
)
from lexiphy.wordlists.layouts.sheet import Sheet

_SET_TITLES = frozenset(["set", "class", "cog", "etymon"])


def find_labels(
    sheet: Sheet, rows: np.ndarray, columns: np.ndarray, names: int, glosses: int
) -> bool:
    """Rows or columns of labels go with most of the words, and follow their likeness.

    Says whether they count from 0.
    """
    short_columns = _are_short(sheet.classes[rows == ""].T, columns == "")
    is_own_column = _pair(columns, short_columns, sheet.cells[names])
    short_rows = _are_short(sheet.classes[:, columns == ""], rows == "")
    is_own_row = _pair(rows, short_rows, sheet.cells[:, glosses])
    numbers = (sheet.classes[rows == ""] == NUMBER).sum(axis=0)
    columns[short_columns & (columns == "") & (numbers > 1)] = "about"
    from_zero = False
    for roles, found, step in ((columns, is_own_column, (0, 1)), (rows, is_own_row, (1, 0))):
        for role in {"cognate_set", "next_cognate_set"}.intersection(roles):
            groups = _labelled_words(sheet, rows, columns, role, step)
            from_zero |= count_from_zero(groups)
            if not labels_fit(groups):
                roles[found] = "comment"
    return from_zero


def labels_come_first(classes: np.ndarray) -> bool:
    """Whether these lines alternate between labels and words, from the first to the last."""
    is_wordy = 2 * (classes == TEXT).sum(axis=1) > (classes >= NUMBER).sum(axis=1)
    return (
        len(classes) > 3
        and not is_wordy[::2].any()
        and is_wordy[1::2].mean() > 0.7
        and is_wordy[-1]
    )


def _are_short(classes: np.ndarray, is_open: np.ndarray) -> np.ndarray:
    """The lines of labels. Single letters are words too, unless they follow a line of words."""
    counts = {kind: (classes == kind).sum(axis=1) for kind in (MISSING, NUMBER, LETTER, TEXT)}
    marks = counts[NUMBER] + counts[LETTER]
    is_short = is_open & (marks + counts[MISSING] > 0) & (4 * counts[TEXT] <= marks)
    is_common = 2 * is_short.sum() >= is_open.sum() - 2
    for at in np.flatnonzero(is_short & (counts[NUMBER] == 0)).tolist():
        is_short[at] = (
            at > 0 and is_open[at - 1] and not is_short[at - 1] or is_common and marks[at] > 1
        )
    return is_short


def _pair(roles: np.ndarray, is_short: np.ndarray, titles: np.ndarray) -> np.ndarray:
    """Give the role to short lines that stand by a line of words. Says which have no title."""
    is_titled = np.array([split_title(title)[1] == "cognate_set" for title in titles.tolist()])
    is_words = (roles == "") & ~is_short
    before, after = np.roll(is_words, 1), np.roll(is_words, -1)
    before[0] = after[-1] = False
    comes_first = (is_short & after).sum() > (is_short & before).sum()
    found = is_short & (after if comes_first else before)
    if (found & ~is_titled).sum() < max(is_words.sum() / 2, 1 + (titles[found] != "").any()):
        found &= is_titled
    roles[is_titled & is_short] = "cognate_set"
    roles[found] = "next_cognate_set" if comes_first else "cognate_set"
    return found & ~is_titled


def _labelled_words(
    sheet: Sheet, rows: np.ndarray, columns: np.ndarray, role: str, step: tuple[int, int]
) -> list[list[tuple[str, str]]]:
    down, right = (-part if role == "next_cognate_set" else part for part in step)
    open_rows = np.flatnonzero((rows == "") & (np.roll(rows, -down) == (role if down else "")))
    open_columns = np.flatnonzero(
        (columns == "") & (np.roll(columns, -right) == (role if right else ""))
    )
    return [
        [
            (sheet.cells[row, at], sheet.cells[row + down, at + right])
            for at in open_columns[:30].tolist()
            if min(sheet.classes[row, at], sheet.classes[row + down, at + right]) >= NUMBER
        ]
        for row in spread(open_rows.tolist(), 40)
    ]


def find_row_per_set(
    sheet: Sheet, rows: np.ndarray, columns: np.ndarray, names: int, glosses: int
) -> None:
    """Where a concept has several rows, they are its cognate sets, or else more synonyms."""
    body = np.flatnonzero(rows == "")
    texts = np.array([key(text) for text in sheet.cells[body, glosses].tolist()], object)
    goes_on = np.zeros(len(body), bool)
    goes_on[1:] = (texts[1:] == texts[:-1]) | (texts[1:] == "")
    is_usual = goes_on.sum() >= max(3, 0.1 * len(body))
    for at in np.flatnonzero(columns == "about").tolist():
        title, labels = sheet.cells[names, at], sheet.cells[body, at]
        is_titled = split_title(title)[1] == "cognate_set" or squeeze(title) in _SET_TITLES
        if (
            "shared_cognate_set" not in columns
            and goes_on.any()
            and (labels != "").mean() > 0.8
            and (is_titled or is_usual and _are_set_labels(labels, goes_on))
        ):
            columns[at] = "shared_cognate_set"
    if "shared_cognate_set" not in columns and (columns == "concept").sum() == 1:
        counts = (sheet.classes[np.ix_(body, columns == "")] >= NUMBER).sum(axis=1)
        is_thinner = counts < 0.75 * np.roll(counts, 1)
        rows[body[goes_on & (texts != "") & (is_thinner | is_usual)]] = "synonyms"


def _are_set_labels(labels: np.ndarray, goes_on: np.ndarray) -> bool:
    """Letters that differ within a concept: `A`, `B`, or `12a`, `12b`."""
    is_lettered = np.mean([bool(re.fullmatch(r"\d*[A-Za-z]", text)) for text in labels]) > 0.8
    return bool(is_lettered and (labels != np.roll(labels, 1))[goes_on].mean() > 0.8)
