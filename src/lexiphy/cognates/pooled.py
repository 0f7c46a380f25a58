"""Which sounds correspond in the whole list, beyond what aligning any two of its words gives."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lexiphy.cognates.columns import CLASSES, CODES, SCORES, Columns, Words, align_pairs, by_codes
from lexiphy.cognates.likeness import CLASS_ODDS, sound_factors

Array = np.ndarray

_FOLDS = 8
_PAIRS, _PARTNERS = 30_000, (3, 12)  # to align: about so many, with so few and so many for a word
_CHANCE_PAIRS = 8_000
# How many expected columns each fallback is worth. A short list leans more on the first.
_PRIOR, _SHORT_PRIOR, _CHANCE_PRIOR = 0.3, 200, 10.0
# Aligning seeks out like sounds. In the training lists, chance pairs have about these odds.
_CHANCE_ODDS = np.where(SCORES[0, 0] == SCORES, 1.4, 1.1 + 0.2 * SCORES.clip(0))


class Pooled(NamedTuple):
    """Log-odds for pairs of codes. A word's row is counted without its own fold of concepts."""

    odds: Array
    folds: Array

    def of(self, columns: Columns) -> Array:
        offsets = self.folds[columns.first] * self.odds.shape[1]
        return self.odds.take(columns.repeat(offsets) + columns.sounds)


def pool(words: Words, weigh: Callable[[Columns], Array]) -> Pooled:
    """r(x, y) = (observed + k prior) / (expected + k), divided by the same for chance pairs.

    `weigh` gives each pair's probability of being cognate. Folds and samples follow the words'
    sounds, so renaming a concept changes nothing.
    """
    index, classes = words.encoded.pair_index, np.eye(CLASSES)[words.class_of]
    of_concept = np.add.reduceat(words.keys, index.first_word[:-1]).repeat(
        np.diff(index.first_word)
    )
    folds = of_concept % _FOLDS
    columns = align_pairs(words, *_partners(words))
    weights = weigh(columns) * len(words.keys) / max(len(words.keys), 2 * len(columns.first))
    observed, expected = (
        (counts.sum(axis=0) - counts).clip(0) for counts in _count(words, columns, weights, folds)
    )
    k = np.clip(_SHORT_PRIOR / len(words.keys), _PRIOR, 1.5)
    by_class = (classes.T @ observed @ classes + k * CLASS_ODDS) / (
        classes.T @ expected @ classes + k
    )
    x, y = words.class_of[:, None], words.class_of
    ratios = (observed + k * by_class[:, x, y] * sound_factors(y)) / (expected + k)
    columns = align_pairs(words, *_chance_pairs(words, of_concept))
    observed, expected = (
        classes.T @ counts[0] @ classes
        for counts in _count(words, columns, np.ones(len(columns.first)), 0 * folds)
    )
    chance = (observed + _CHANCE_PRIOR * _CHANCE_ODDS) / (expected + _CHANCE_PRIOR)
    return Pooled(by_codes(np.log(ratios / chance[x, y])), folds.astype(np.int32))


def _partners(words: Words) -> tuple[Array, Array]:
    """Each word with some others for its concept, spread evenly over them."""
    encoded, first_word = words.encoded, words.encoded.pair_index.first_word
    sizes = np.diff(first_word)
    starts, sizes = first_word[:-1].repeat(sizes), sizes.repeat(sizes)
    count = int(np.clip(_PAIRS // len(sizes), *_PARTNERS))
    steps = np.arange(1, count + 1)[:, None]
    # Steps of up to half the words reach each pair once.
    steps = np.where(sizes > 2 * count, (2 * steps - 1) * sizes // (4 * count) + 1, steps)
    places = np.arange(len(sizes))
    first, second = np.broadcast_arrays(places, starts + (places - starts + steps) % sizes)
    is_new = (2 * steps < sizes) | (2 * steps == sizes) & (first < second)
    used = is_new & (encoded.languages[first] != encoded.languages[second])
    return first[used], second[used]


def _chance_pairs(words: Words, of_concept: Array) -> tuple[Array, Array]:
    encoded = words.encoded
    order = np.lexsort((encoded.languages, of_concept, words.keys))
    count = min(_CHANCE_PAIRS, 12 * len(order))
    first, second = order[np.random.default_rng(1).integers(len(order), size=(2, count))]
    used = encoded.concepts[first] != encoded.concepts[second]
    return first[used], second[used]


def _count(words: Words, columns: Columns, weights: Array, folds: Array) -> tuple[Array, Array]:
    """For each fold, how often two codes stand together, and how often they would by chance."""
    (languages, size), count, own = words.shares.shape, int(folds.max()) + 1, folds[columns.first]
    cells = (columns.repeat(own * size) + columns.sounds // CODES) * size + columns.sounds % CODES
    observed = np.bincount(cells, columns.repeat(weights), count * size * size)
    observed = observed.reshape(count, size, size)
    pairs = words.encoded.languages[columns.first] * languages
    pairs += words.encoded.languages[columns.second]
    weights, expected = weights * np.diff(columns.starts), np.empty_like(observed, float)
    for fold in range(count):
        totals = np.bincount(pairs[own == fold], weights[own == fold], languages**2)
        expected[fold] = words.shares.T @ totals.reshape(languages, languages) @ words.shares
    return observed + observed.swapaxes(1, 2), expected + expected.swapaxes(1, 2)
