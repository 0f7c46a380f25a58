"""Checking the labels that a user's file or code gives to words."""

from collections.abc import Iterable, Mapping, Set
from typing import Any

import numpy as np
import pandas as pd

from lexiphy.support.errors import LexiphyError
from lexiphy.wordlists.wordlist import Wordlist


def numbered_sets(labels: Any, concepts: np.ndarray) -> np.ndarray:
    """A number for each word's set. A label holds within a concept; a word with none is alone."""
    wanted = f"expected one label for each of the {len(concepts):,} words"
    if isinstance(labels, str | Mapping | Set | pd.DataFrame) or not isinstance(labels, Iterable):
        raise LexiphyError(f"{wanted}, not a {type(labels).__name__}")
    cells = pd.Series(list(labels), dtype=object)
    if len(cells) != len(concepts):
        raise LexiphyError(f"{wanted}, not {len(cells):,}")
    try:
        codes = pd.factorize(cells.mask(cells.isin([""])))[0]
    except TypeError as error:
        raise LexiphyError(f"a label must be a number, a text or a tuple ({error})") from error
    alone = -1 - np.arange(len(codes))
    return pd.factorize(np.where(codes < 0, alone, concepts * len(codes) + codes))[0]


def first_members(sets: np.ndarray) -> np.ndarray:
    """For each word, the position of the first word with its number."""
    _, first, inverse = np.unique(sets, return_index=True, return_inverse=True)
    return first[inverse]


def judged_kinds(wordlist: Wordlist) -> set[bool]:
    """False if the list has sets of words, and True if it has sets of morphemes."""
    judgments = wordlist.judgments
    return set((judgments["morpheme"][judgments["cognate_set"] != ""] > 0).unique().tolist())


def check_judged(wordlist: Wordlist) -> None:
    if not (wordlist.judgments["cognate_set"] != "").any():
        raise LexiphyError(
            "the word list has no cognate column, such as cognate_set or COGID; "
            "name yours with --column cognate_set=HEADER"
        )
