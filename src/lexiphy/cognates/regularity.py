"""How regular the sound correspondences of two words are, in their own two languages.

Unlike in LexStat, each pair of words counts by its probability of being cognate, no concept
vouches for itself, and sparse counts fall back on the sound-class scores. That keeps short lists
reliable.
"""

import numpy as np

from lexiphy.cognates.columns import CLASSES, CODES, STRETCHES, Columns, Words, stretches
from lexiphy.cognates.likeness import CLASS_ODDS, LIKE_FACTOR, SAME_FACTOR
from lexiphy.support.compiled import inlined, kernel

Array = np.ndarray

# The surprise of a column is -log P(one sound | the other), in the likelier direction.
REGULARITY = (*(f"regular_{name}" for name in STRETCHES), "surprise", "mean_surprise")

_CLASS_PRIOR, _SOUND_PRIOR = 60.0, 100.0  # how many columns each fallback is worth


class Regularity:
    """The rows `REGULARITY`, for all the word pairs of some language pairs, concept by concept."""

    def __init__(self, words: Words) -> None:
        self._words = words
        by_class = words.shares @ np.eye(CLASSES)[words.class_of]
        self._shares = by_class, words.shares

    def __call__(self, columns: Columns, weights: Array, out: Array) -> None:
        encoded, class_of = self._words.encoded, self._words.class_of
        a, b = encoded.languages[columns.first], encoded.languages[columns.second]
        ratios = np.empty((2, len(columns.sounds)), np.float32)
        _ratios(
            columns.starts, columns.sounds, a, b, encoded.concepts[columns.first], weights,
            class_of, CLASS_ODDS, *self._shares,
            np.zeros((CLASSES, CLASSES)), np.zeros((len(class_of), len(class_of))), ratios,
        )  # fmt: skip
        odds, likelihoods = np.log(ratios, out=ratios)
        stretches(columns, odds, out[: len(STRETCHES)])
        surprise = -np.add.reduceat(likelihoods, columns.starts[:-1])
        out[-2], out[-1] = np.log1p(surprise), surprise / np.diff(columns.starts)


@kernel
def _ratios(
    starts: Array, sounds: Array, a: Array, b: Array, concepts: Array, weights: Array,
    class_of: Array, prior: Array, class_shares: Array, shares: Array,
    by_class: Array, by_sound: Array, out: Array,
) -> None:  # fmt: skip
    """For each column (x, y), r = (count(x, y) / (f(x) f(y)) + k prior) / (total + k), and r f.

    f is a sound's share in its language. The prior of two classes comes from their SCA score, and
    that of two sounds is the r of their classes.
    """
    first = 0
    while first < len(a):
        last = first
        while last < len(a) and a[last] == a[first] and b[last] == b[first]:
            last += 1
        counts = starts, sounds, weights, class_of, by_class, by_sound
        total, one, other, start = _count(*counts, first, last, 1.0), a[first], b[first], first
        while start < last:
            end = start
            while end < last and concepts[end] == concepts[start]:
                end += 1
            rest = max(0.0, total + _count(*counts, start, end, -1.0))
            for at in range(np.uint64(starts[start]), np.uint64(starts[end])):
                x, y = np.uint8(sounds[at] // CODES), np.uint8(sounds[at] % CODES)
                i, j = class_of[x], class_of[y]
                seen = max(0.0, by_class[i, j]) / (class_shares[one, i] * class_shares[other, j])
                ratio = (seen + _CLASS_PRIOR * prior[i, j]) / (rest + _CLASS_PRIOR)
                ratio *= SAME_FACTOR if x == y else LIKE_FACTOR if i == j else 1.0
                seen = max(0.0, by_sound[x, y]) / (shares[one, x] * shares[other, y])
                ratio = (seen + _SOUND_PRIOR * ratio) / (rest + _SOUND_PRIOR)
                out[0, at] = ratio
                out[1, at] = min(1.0, ratio * max(shares[one, x], shares[other, y]))
            _count(*counts, start, end, 1.0)
            start = end
        for at in range(np.uint64(starts[first]), np.uint64(starts[last])):
            x, y = np.uint8(sounds[at] // CODES), np.uint8(sounds[at] % CODES)
            by_sound[x, y] = by_class[class_of[x], class_of[y]] = 0
        first = last


@inlined
def _count(
    starts: Array, sounds: Array, weights: Array, class_of: Array, by_class: Array, by_sound: Array,
    first: int, last: int, sign: float,
) -> float:  # fmt: skip
    """Add the columns of some pairs to the counts, or take them away; return their weight."""
    total = 0.0
    for pair in range(first, last):
        weight = sign * weights[pair]
        for at in range(np.uint64(starts[pair]), np.uint64(starts[pair + 1])):
            x, y = np.uint8(sounds[at] // CODES), np.uint8(sounds[at] % CODES)
            by_sound[x, y] += weight
            by_class[class_of[x], class_of[y]] += weight
            total += weight
    return total
