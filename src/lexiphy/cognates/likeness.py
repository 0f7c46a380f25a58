"""What the alignment of two words says about their cognacy, whatever else the list has."""

from collections.abc import Iterator

import numpy as np

from lexiphy.cognates.columns import SCORES, STRETCHES, Columns, Words, by_codes, stretches
from lexiphy.support.compiled import kernel

Array = np.ndarray

_KINDS = (
    "same_consonants", "like_consonants", "related_consonants", "other_consonants",
    "lone_consonants", "same_vowels", "like_vowels", "other_vowels", "lone_vowels",
)  # fmt: skip
_SAME_CONSONANTS, _SAME_VOWELS = map(_KINDS.index, ("same_consonants", "same_vowels"))
_OF_WORDS = (
    "same_start", "shorter", "length_gap", "both_complex", "unequal_morphemes", "same_language",
)  # fmt: skip
LIKENESS = ("identical", *_KINDS, *(f"class_{name}" for name in STRETCHES), *_OF_WORDS)
CLASS_ODDS = np.exp(0.3 * SCORES - 1)  # that two classes stand together in cognates, against chance
SAME_FACTOR, LIKE_FACTOR = 1.5, 0.8  # for one sound on both sides, and for two of one class


def sound_factors(class_of: Array) -> Array:
    """What the odds of two classes are multiplied by, for two of their sounds."""
    return np.where(
        np.eye(len(class_of)), SAME_FACTOR, np.where(class_of[:, None] == class_of, LIKE_FACTOR, 1)
    )


class Likeness:
    """The rows `LIKENESS`: the columns of each kind, their odds by SCA's scores, and the lengths.

    Sounds are *like* if they have one class, and *lone* opposite a gap. For words of m and n
    sounds, shorter = log min(m, n) and length_gap = |log(m / n)|.
    """

    def __init__(self, words: Words) -> None:
        x, y = words.class_of[:, None], words.class_of
        is_same, is_like, is_lone = np.eye(len(y), dtype=bool), x == y, (x == 0) | (y == 0)
        vowels = words.is_vowel[:, None] | words.is_vowel
        is_related = SCORES[x, y] > 0
        kinds = np.where(
            vowels,
            _SAME_VOWELS + np.select([is_same, is_like, ~is_lone], range(3), 3),
            _SAME_CONSONANTS + np.select([is_same, is_like, is_related, ~is_lone], range(4), 4),
        )
        self._words, self._kinds = words, by_codes(kinds, np.uint8)
        self._odds = by_codes(np.log(CLASS_ODDS[x, y] * sound_factors(y)))
        self._initials = words.classes.symbols[words.classes.starts[words.encoded.forms]]
        self._lengths = np.log(words.lengths).astype(np.float32)

    def __call__(self, columns: Columns, out: Array) -> None:
        counts = out[1 : 1 + len(_KINDS)]
        counts[:] = 0
        _count_kinds(columns.starts, columns.sounds, self._kinds, counts)
        out[0] = counts[_SAME_CONSONANTS] + counts[_SAME_VOWELS] == np.diff(columns.starts)
        for same in (_SAME_CONSONANTS, _SAME_VOWELS):
            counts[same + 1] += counts[same]
        np.log1p(counts, out=counts)
        stretches(columns, self._odds.take(columns.sounds), out[1 + len(_KINDS) : -len(_OF_WORDS)])
        rows = self._of_words(columns.first, columns.second)
        for row, values in zip(out[-len(_OF_WORDS) :], rows, strict=True):
            row[:] = values

    def _of_words(self, i: Array, j: Array) -> Iterator[Array]:
        yield (SCORES.clip(0) / 10).take(self._initials[i] * len(SCORES) + self._initials[j])
        m, n = self._lengths[i], self._lengths[j]
        yield from (np.minimum(m, n).clip(max=2.5), np.abs(m - n).clip(max=1.5))
        m, n = self._words.morphemes[i], self._words.morphemes[j]
        yield from (np.minimum(m, n) > 1, m != n)
        yield self._words.encoded.languages[i] == self._words.encoded.languages[j]


@kernel
def _count_kinds(starts: Array, sounds: Array, kinds: Array, out: Array) -> None:
    for pair in range(len(starts) - 1):
        for at in range(np.uint64(starts[pair]), np.uint64(starts[pair + 1])):
            out[kinds[sounds[at]], pair] += 1
