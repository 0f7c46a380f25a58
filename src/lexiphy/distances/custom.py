"""A user's own word distance."""

import math
from collections.abc import Callable
from functools import cache
from typing import Any

import numba
import numpy as np

from lexiphy.distances.lists import EncodedLists, Vocabulary
from lexiphy.support.errors import LexiphyError
from lexiphy.support.user_code import load_function

Array = np.ndarray
_WORDS_AT_ONCE = 256


class Custom:
    """A plain function gets two tuples of segments; a numba function, two arrays of codes.

    The function is taken to be symmetric.
    """

    def __init__(self, lists: EncodedLists, function: Callable[..., Any] | str) -> None:
        self._lists, self._word = lists, cache(lists.word)
        self._function = load_function(function) if isinstance(function, str) else function

    def matrix(self, rows: Vocabulary, columns: Vocabulary) -> Array:
        return self._between(rows.words, columns.words)

    def total(self, rows: Vocabulary, columns: Vocabulary) -> Array:
        from scipy.sparse import csr_array

        left, right = (
            csr_array(
                (vocabulary.use_weight, (vocabulary.use_word, vocabulary.use_list)),
                (len(vocabulary.words), vocabulary.lists),
            )
            for vocabulary in (rows, columns)
        )
        result = np.zeros((rows.lists, columns.lists))
        for first in range(0, len(rows.words), _WORDS_AT_ONCE):
            some = slice(first, first + _WORDS_AT_ONCE)
            result += left[some].T @ (self._between(rows.words[some], columns.words) @ right)
        return result

    def _between(self, rows: Array, columns: Array) -> Array:
        if numba.extending.is_jitted(self._function):
            values = _compiled(self._function, self._lists.codes, self._lists.starts, rows, columns)
        else:
            others = list(map(self._word, columns.tolist()))
            values = np.array(
                [[self._function(a, b) for b in others] for a in map(self._word, rows.tolist())],
                float,
            ).reshape(len(rows), len(columns))
        for row, column in np.argwhere(~((values >= 0) & (values < math.inf)))[:1]:
            pair = " and ".join("".join(self._word(w)) for w in (rows[row], columns[column]))
            raise LexiphyError(
                f"the custom measure gave {values[row, column]} for {pair}: "
                "a distance must be a finite number, 0 or more"
            )
        return values


@numba.njit(nogil=True)  # not a cached kernel: its code depends on the user's function
def _compiled(function: Any, codes: Array, starts: Array, rows: Array, columns: Array) -> Array:
    values = np.empty((len(rows), len(columns)))
    for row, a in enumerate(rows):
        word = codes[starts[a] : starts[a + 1]]
        for column, b in enumerate(columns):
            values[row, column] = function(word, codes[starts[b] : starts[b + 1]])
    return values
