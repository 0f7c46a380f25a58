"""What the alignment of two words says about their cognacy, whatever else the list has."""

import numpy as np

from lexiphy.cognates.columns import SCORES, STRETCHES, Columns, Words, by_codes, stretches
from lexiphy.support.compiled import kernel

Array = np.ndarray

_KINDS = (
    "same_consonants", "like_consonants", "related_consonants", "other_consonants",
    "lone_consonants", "same_vowels", "like_vowels", "other_vowels", "lone_vowels",
)  # fmt: skip
LIKENESS = (
    *_KINDS, *(f"class_{name}" for name in STRETCHES),
    "identical", "same_start", "shorter", "length_gap", "same_language",
)  # fmt: skip
CLASS_ODDS = np.exp(0.3 * SCORES - 1)  # that two classes stand together in cognates, against chance


def sound_factors(class_of: Array) -> Array:
    """What the odds of two classes are multiplied by, for two of their sounds."""
    return np.where(np.eye(len(class_of)), 1.5, np.where(class_of[:, None] == class_of, 0.8, 1))


class Likeness:
    """The rows `LIKENESS`: the columns of each kind, their odds by SCA's scores, and the lengths.

    Sounds are *like* if they have one class, and *lone* opposite a gap. For words of m and n
    sounds, shorter = log min(m, n) and length_gap = |log(m / n)|.
    """

    def __init__(self, words: Words) -> None:
        x, y = words.class_of[:, None], words.class_of
        is_same, is_like, is_lone = np.eye(len(y), dtype=bool), x == y, (x == 0) | (y == 0)
        vowels = words.is_vowel[:, None] | words.is_vowel
        kinds = np.where(
            vowels,
            np.select([is_lone, is_same, is_like], [8, 5, 6], 7),
            np.select([is_lone, is_same, is_like, SCORES[x, y] > 0], [4, 0, 1, 2], 3),
        )
        self._words, self._kinds = words, by_codes(kinds, np.uint8)
        self._odds = by_codes(np.log(CLASS_ODDS[x, y] * sound_factors(y)))
        self._initials = words.classes.symbols[words.classes.starts[words.encoded.forms]]
        self._lengths = np.log(words.lengths).astype(np.float32)

    def __call__(self, columns: Columns, out: Array) -> None:
        i, j, counts = columns.first, columns.second, out[: len(_KINDS)]
        counts[:] = 0
        _count_kinds(columns.starts, columns.sounds, self._kinds, counts)
        identical, same_start, shorter, length_gap, same_language = out[-5:]
        identical[:] = counts[0] + counts[5] == np.diff(columns.starts)
        counts[1] += counts[0]
        counts[6] += counts[5]
        np.log1p(counts, out=counts)
        stretches(columns, self._odds.take(columns.sounds), out[len(_KINDS) : -5])
        same_start[:] = (SCORES.clip(0) / 10)[self._initials[i], self._initials[j]]
        m, n, languages = self._lengths[i], self._lengths[j], self._words.encoded.languages
        shorter[:], length_gap[:] = np.minimum(m, n).clip(max=2.5), np.abs(m - n).clip(max=1.5)
        same_language[:] = languages[i] == languages[j]


@kernel
def _count_kinds(starts: Array, sounds: Array, kinds: Array, out: Array) -> None:
    for pair in range(len(starts) - 1):
        for at in range(np.uint64(starts[pair]), np.uint64(starts[pair + 1])):
            out[kinds[sounds[at]], pair] += 1
