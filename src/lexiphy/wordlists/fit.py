"""Whether alignments still fit their words and their sets."""

from collections import defaultdict
from functools import lru_cache

import numpy as np
import pandas as pd

from lexiphy.sounds import ipa
from lexiphy.wordlists.wordlist import Wordlist


@lru_cache(maxsize=100_000)
def _letters(text: str) -> str:
    """What an alignment and its word have in common, however each is cut into segments."""
    sounds = "".join(ipa.given_segments(text.replace(".", " "))).lower()
    return "".join(c for c in ipa.tidy(sounds) if c.isalnum() and not ipa.is_mark(c))


def misfits(wordlist: Wordlist, judgments: pd.DataFrame) -> np.ndarray:
    """For each judgment, whether its set's alignment is wrong.

    It is if the rows differ in length, if a column has only gaps, or if a row is not its word's.
    A word without a row does not spoil the others. EDICTOR's brackets are no columns.
    """
    forms, segments = wordlist.words["form"].tolist(), wordlist.words["segments"].tolist()
    names = ("word", "cognate_set", "morpheme", "alignment")
    rows: dict[tuple[str, bool], set[tuple[str, str]]] = defaultdict(set)
    keys = []
    for word, name, morpheme, text in zip(*(judgments[n].tolist() for n in names), strict=True):
        keys.append(key := (name, morpheme > 0))
        if name and text:
            rows[key].add((segments[word] or forms[word], text))
    wrong = {key for key, members in rows.items() if not _fits(members, key[1])}
    return np.array([key in wrong for key in keys], bool)


def _fits(members: set[tuple[str, str]], by_morpheme: bool) -> bool:
    """Each member is a word and its row."""
    rows = [[cell for cell in text.split() if cell not in "()"] for _, text in members]
    if len(set(map(len, rows))) > 1 or ("-",) * len(rows) in zip(*rows, strict=True):
        return False
    return all(
        text.replace(" ", "").replace("-", "") == word.replace(" ", "")  # most are, and it is quick
        or (_letters(text) in _letters(word) if by_morpheme else _letters(text) == _letters(word))
        for word, text in members
    )
