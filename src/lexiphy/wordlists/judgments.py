"""Cognate judgments as columns beside the words, and back.

`cognate_set` has a word's sets, and `partial_sets` those of each morpheme, separated by spaces.
Anything else about a word's several judgments is joined by ` | `, in that order.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from lexiphy.wordlists.fit import misfits
from lexiphy.wordlists.labels import Label, label_text, parse_labels
from lexiphy.wordlists.wordlist import JUDGMENT_COLUMNS, Wordlist

PREFIX = "cognate:"
LIST_WIDE = "list"
LABEL_COLUMNS = ("cognate_set", "partial_sets")
_COLUMNS = (*LABEL_COLUMNS, "alignment", "partial_alignment", "cognate_scope", "partial_scope")
_JOIN = " | "
_SPLIT = re.compile(r" ?\|(?: |$)")


def is_judgment_column(name: str) -> bool:
    return name in _COLUMNS or name.startswith(PREFIX)


def from_columns(wordlist: Wordlist, columns: pd.DataFrame) -> pd.DataFrame:
    """The judgments that columns of text give the words of a list, row by row."""
    glosses = wordlist.words["concept"].tolist()
    tiers = [
        _tier(columns, glosses, "cognate_set", "cognate_scope", cache(_whole)),
        _tier(columns, glosses, "partial_sets", "partial_scope", cache(_by_morpheme)),
    ]
    alignments = [columns.get("alignment"), columns.get("partial_alignment")]
    if len(tiers[1]) and alignments[0] is not None and alignments[1] is None:
        # LingPy has one column, whichever kind of set was aligned.
        wrong = [misfits(wordlist, _aligned(t, alignments[0], at)) for at, t in enumerate(tiers)]
        if tiers[0].empty or wrong[1].mean() < wrong[0].mean():
            alignments.reverse()
    tiers = [
        tier if texts is None else _aligned(tier, texts, morphemes)
        for morphemes, (tier, texts) in enumerate(zip(tiers, alignments, strict=True))
    ]
    judgments = pd.concat(tiers).sort_values("word", kind="stable", ignore_index=True)
    for name in columns:
        if name.startswith(PREFIX):
            judgments[name.removeprefix(PREFIX)] = _dealt(judgments["word"], columns[name], _SPLIT)
    return judgments


def _whole(cell: str, gloss: str) -> list[tuple[int, Label]]:
    return [(0, label) for label in parse_labels(cell, gloss)]


def _by_morpheme(cell: str, _: str) -> list[tuple[int, Label]]:
    """A morpheme without a set keeps its place."""
    places = re.sub(r"\s*,\s*", ",", cell).replace(" + ", " ").split()
    return [
        (morpheme, label)
        for morpheme, text in enumerate(places, 1)
        for label in parse_labels(text) or [Label("")]
    ]


def _tier(
    columns: pd.DataFrame,
    glosses: list[str],
    name: str,
    scope: str,
    parse: Callable[[str, str], list[tuple[int, Label]]],
) -> pd.DataFrame:
    """The judgments of one column. A label that several concepts use is a set in each."""
    cells = columns[name].tolist() if name in columns else []
    rows = [
        (word, morpheme, *label, glosses[word])
        for word, cell in enumerate(cells)
        if cell
        for morpheme, label in parse(cell, glosses[word])
    ]
    table = pd.DataFrame(rows, columns=["word", "morpheme", "label", "doubt", "gloss"])
    table = table.astype({"word": int, "morpheme": int, "label": str, "doubt": bool, "gloss": str})
    uses = list(zip(table["gloss"].tolist(), table["label"].tolist(), strict=True))
    is_wide = columns[scope].to_numpy()[table["word"]] == LIST_WIDE if scope in columns else []
    wide = {use for use, marked in zip(uses, is_wide, strict=False) if marked}
    pairs = table.drop_duplicates(["gloss", "label"])
    shared = set(pairs["label"][pairs.duplicated("label")]) - {""}
    names = [f"{u[0]}:{u[1]}" if u[1] in shared and u not in wide else u[1] for u in uses]
    return table.drop(columns="gloss").assign(cognate_set=pd.Series(names, dtype=str), alignment="")


def _aligned(tier: pd.DataFrame, texts: pd.Series, by_morpheme: int) -> pd.DataFrame:
    """The judgments with their alignments. That of a word in no set is kept too."""
    unjudged = np.setdiff1d(np.flatnonzero(texts != ""), tier["word"])
    lone = pd.DataFrame(JUDGMENT_COLUMNS | {"word": unjudged, "morpheme": by_morpheme})
    tier = pd.concat([tier, lone]).sort_values("word", kind="stable", ignore_index=True)
    separator = re.compile(r"(?:^| )\+(?= |$)") if by_morpheme else _SPLIT
    return tier.assign(alignment=_dealt(tier["word"], texts, separator))


def _dealt(words: pd.Series, texts: pd.Series, separator: re.Pattern[str]) -> list[str]:
    """Each word's text, shared out among its judgments; if it does not divide, to the first."""
    cells = texts.tolist()
    dealt: list[str] = []
    for word, count in zip(
        *(x.tolist() for x in np.unique(words, return_counts=True)), strict=True
    ):
        parts = separator.split(cells[word]) if count > 1 else []
        dealt += (
            map(str.strip, parts) if len(parts) == count else [cells[word], *[""] * (count - 1)]
        )
    return dealt


def to_columns(wordlist: Wordlist) -> dict[str, list[str]]:
    """The columns that `from_columns` reads, less those that would be empty."""
    judgments, size = wordlist.judgments, len(wordlist.words)
    glosses = wordlist.words["concept"].to_numpy()[judgments["word"]]
    judgments = judgments[(judgments["cognate_set"] != "") | (judgments["morpheme"] > 0)]
    judgments = judgments.assign(gloss=glosses[judgments.index])
    whole, partial = (judgments[(judgments["morpheme"] > 0) == kind] for kind in (False, True))
    all_whole = wordlist.judgments[wordlist.judgments["morpheme"] == 0]
    columns = {
        "cognate_set": label_cells(whole, whole["label"], wordlist),
        "partial_sets": label_cells(partial, partial["label"], wordlist),
        "alignment": _joined(all_whole, "alignment", _JOIN, size),
        "partial_alignment": _joined(partial, "alignment", " + ", size),
        "cognate_scope": _scopes(whole, size),
        "partial_scope": _scopes(partial, size),
    }
    if not any(columns["alignment"]):
        columns["alignment"] = columns.pop("partial_alignment")
    for name in judgments.columns.drop([*JUDGMENT_COLUMNS, "gloss"]):
        columns[PREFIX + name] = _joined(judgments, name, _JOIN, size)
    return {name: cells for name, cells in columns.items() if any(cells)}


def label_cells(tier: pd.DataFrame, labels: pd.Series, wordlist: Wordlist) -> list[str]:
    """Each word's cell, from judgments that are all of wholes or all of morphemes."""
    glosses, text = wordlist.words["concept"].tolist(), cache(label_text)
    cells, last = [""] * len(glosses), (-1, 0)
    for word, morpheme, doubt, label in _rows(
        tier["word"], tier["morpheme"], tier["doubt"], labels
    ):
        done = last[1] if last[0] == word else 0
        if morpheme:
            gap = " " * bool(done) + "0 " * (morpheme - done - 1) if morpheme > done else ","
            cells[word] += gap + (text(label, "", False) + "?" * doubt if label else "0")
        else:
            cells[word] += ", " * bool(cells[word]) + text(label, glosses[word]) + "?" * doubt
        last = word, morpheme
    return cells


def _rows(*columns: pd.Series) -> Iterator[tuple[Any, ...]]:
    return zip(*(column.tolist() for column in columns), strict=True)


def _joined(judgments: pd.DataFrame, name: str, separator: str, size: int) -> list[str]:
    parts: list[list[str]] = [[] for _ in range(size)]
    if judgments[name].astype(bool).any():
        for word, text in _rows(judgments["word"], judgments[name]):
            parts[word].append(text)
    return [separator.join(texts).strip() if any(texts) else "" for texts in parts]


def _scopes(tier: pd.DataFrame, size: int) -> list[str]:
    """Marks the words of the sets that reach into several concepts."""
    pairs = tier[tier["cognate_set"] != ""].drop_duplicates(["cognate_set", "gloss"])
    wide = tier["cognate_set"].isin(pairs["cognate_set"][pairs.duplicated("cognate_set")])
    return np.where(np.isin(np.arange(size), tier["word"][wide]), LIST_WIDE, "").tolist()


def set_numbers(tier: pd.DataFrame) -> pd.Series:
    """A number of its own for each judgment's set: its label, if that is free; 0 for no set."""
    sets = tier.drop_duplicates("cognate_set")
    numbers, taken = {"": 0}, {0}
    for name, label in _rows(sets["cognate_set"], sets["label"]):
        if re.fullmatch(r"-?[0-9]{1,15}", label) and int(label) not in taken:
            numbers[name] = int(label)
            taken.add(int(label))
    rest = [name for name in sets["cognate_set"] if name not in numbers]
    first = max(map(abs, taken)) + 1
    numbers.update(zip(rest, range(first, first + len(rest)), strict=True))
    return tier["cognate_set"].map(numbers).astype(int)


def label_codes(labels: pd.Series) -> np.ndarray:
    """Numbers from 0 for text labels; -1 for an empty one."""
    return pd.factorize(labels.mask(labels == ""))[0]


def make_room(words: pd.DataFrame, name: str) -> pd.DataFrame:
    """The table with `name` free: a column of that name gets a number."""
    number = 2
    while f"{name}_{number}" in words:
        number += 1
    return words.rename(columns={name: f"{name}_{number}"})
