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
    rows: dict[tuple[str, bool], list[list[str]]] = defaultdict(list)
    keys, wrong = [], set()
    for word, name, morpheme, text in zip(*(judgments[n].tolist() for n in names), strict=True):
        keys.append(key := (name, morpheme > 0))
        if name and text:
            rows[key].append([cell for cell in text.split() if cell not in "()"])
            own, aligned = _letters(segments[word] or forms[word]), _letters(text)
            if aligned not in own if morpheme else aligned != own:
                wrong.add(key)
    for key, aligned_rows in rows.items():
        columns = zip(*aligned_rows, strict=False)
        if len(set(map(len, aligned_rows))) > 1 or any(set(each) == {"-"} for each in columns):
            wrong.add(key)
    return np.array([key in wrong for key in keys], bool)
