"""PMI and CALIGN: alignment scores, placed between chance and identity for each pair of lists."""

from functools import cache
from typing import NamedTuple

import numpy as np

from lexiphy.distances.alignment_scores import Scoring, score_matrix, sums_by_list
from lexiphy.distances.comparers import AddConcept, ConceptComparer, MeansToDistances
from lexiphy.distances.lists import EncodedLists, Vocabulary
from lexiphy.distances.weights import ALPHABET, SymbolStrings, to_symbols
from lexiphy.sounds.asjpcode import VOWELS
from lexiphy.support.compiled import inlined, kernel

Array = np.ndarray


class Settings(NamedTuple):
    """The defaults give PMI: the learned weights as they are, and a plain mean.

    Attributes:
        gap, leading, trailing: Factors on the cost of any gap, and of those at a word's ends.
        vowels: Factor on the weights between vowels.
        bonus: Added to every pair's weight.
        decay: How much less the last of eight positions counts than the first.
        knee, softness: A word similarity below about `knee` is noise, and fades to 0.
        curve: How much more the first step towards identity counts than the last.
        second: The share of a concept's mean over synonyms, beside its best pair.
        floor, power: The distance is -log(similarity + floor), shifted to start at 0 and raised
            to `power`. Without a floor it is 1 - similarity.
        noise, unrelated: The mean of few concepts is noisy, and the log would turn that noise
            into distance. These size the correction; see `distance_of`.
    """

    gap: float = 1.0
    leading: float = 1.0
    trailing: float = 1.0
    vowels: float = 1.0
    bonus: float = 0.0
    decay: float = 0.0
    knee: float = -10.0
    softness: float = 0.0
    curve: float = 0.0
    second: float = 0.0
    floor: float = 0.0
    power: float = 1.0
    noise: float = 0.0
    unrelated: float = 1.0


PMI = Settings()
# Chosen on every other family of ASJP v14: the last two by benchmarks/tune_missing.py, and the
# others by benchmarks/tune_calign.py.
CALIGN = Settings(
    gap=0.74,
    leading=0.83,
    trailing=0.74,
    vowels=1.19,
    bonus=1.53,
    decay=0.52,
    knee=0.26,
    softness=0.28,
    curve=0.59,
    second=0.44,
    floor=0.04,
    power=1.43,
    noise=0.97,
    unrelated=0.84,
)

_UNIT = 16  # integer steps of a weight, and of the two positions' factors together
_UNKNOWN_MATCH, _UNKNOWN_OTHER = 4.0, -2.5
_FULL_LIST = 40  # the number of concepts whose scale all distances are on


def scoring_of(strings: SymbolStrings, weights: Array, settings: Settings) -> Scoring:
    table = np.full((len(ALPHABET) + strings.unknown,) * 2, _UNKNOWN_OTHER)
    np.fill_diagonal(table, _UNKNOWN_MATCH)
    table[: len(weights), : len(weights)] = weights
    vowels = slice(len(ALPHABET) - len(VOWELS), len(ALPHABET))
    table[vowels, vowels] *= settings.vowels
    gaps = np.outer([settings.leading, 1, settings.trailing], table[0] * settings.gap * _UNIT**2)
    longest = int(np.diff(strings.starts).max(initial=1))
    positions = _UNIT / 2 * (1 + settings.decay * (0.5 - np.arange(longest).clip(max=7) / 7))
    pairs, positions = np.round((table + settings.bonus) * _UNIT / 2), np.round(positions)
    gaps = np.round(gaps / 2)
    # Wide integers give the same scores more slowly, where narrow ones might overflow.
    reach = max(abs(pairs[1:, 1:]).max() * 2 * positions.sum(), -2 * longest * gaps[:, 1:].min())
    dtype = np.int16 if reach < 2**15 else np.int32
    return Scoring(
        strings.symbols, strings.starts, *(x.astype(dtype) for x in (pairs, positions, gaps))
    )


class CalibratedComparer(ConceptComparer):
    def __init__(self, lists: EncodedLists, weights: Array, settings: Settings) -> None:
        super().__init__(lists)
        strings = to_symbols(lists.symbols.tolist(), lists.codes, lists.starts)
        self._settings, self._scoring = settings, scoring_of(strings, weights, settings)
        self._own = own_scores(self._scoring)
        self._sizes = lists.synonyms.sum(axis=1).astype(np.float32)
        self._whole = cache(lists.vocabulary)

    def concept_accumulator(self, rows: range, columns: range) -> AddConcept:
        down, across = self._whole(rows), self._whole(columns)
        row_sums = sums_by_list(self._scoring, down.words, across)
        column_sums = (
            row_sums if rows == columns else sums_by_list(self._scoring, across.words, down)
        )
        # One over the number of other words that a word meets in a list.
        with np.errstate(divide="ignore"):
            shares = [1 / (self._sizes[run.start : run.stop] - 1) for run in (rows, columns)]
        own = self._settings
        shape = tuple(map(np.float32, (own.knee, own.softness, own.curve, own.second)))

        def add(concept: int, out: Array) -> None:
            left, right = self.vocabularies(rows)[concept], self.vocabularies(columns)[concept]
            if len(left.words) and len(right.words):
                _add_concept(
                    score_matrix(self._scoring, left.words, right.words),
                    self._own,
                    left,
                    right,
                    row_sums[np.searchsorted(down.words, left.words)],
                    column_sums[np.searchsorted(across.words, right.words)].T.copy(),
                    shares[0],
                    shares[1],
                    shape,
                    out,
                )

        return add

    def means_to_distances(
        self, rows: range, columns: range, sums: Array, shared: Array
    ) -> MeansToDistances:
        if not self._settings.floor:
            return super().means_to_distances(rows, columns, sums, shared)
        return lambda means: distance_of(means, shared, self._settings)


def distance_of(means: Array, shared: Array, settings: Settings) -> Array:
    """The distance for a mean loss (1 - similarity) over `shared` concepts.

    A concept's loss lies near 0 or near `unrelated`, so the mean m of n has a variance in
    proportion to m (unrelated - m) / n. To second order, that raises -log(top - m) as much as
    adding variance / (2 (top - m)) to m would. So m is first lowered by such a term.
    """
    top = 1 + settings.floor
    variance = means * (settings.unrelated - means).clip(0) * (1 / shared - 1 / _FULL_LIST)
    steady = means - settings.noise * variance / (top - means)
    return (-np.log1p(-steady.clip(0) / top)) ** settings.power


@kernel
def own_scores(scoring: Scoring) -> Array:
    """s(a, a) for each word."""
    own = np.zeros(len(scoring.starts) - 1, np.float32)
    for word in range(len(own)):
        for at, symbol in enumerate(
            scoring.symbols[scoring.starts[word] : scoring.starts[word + 1]]
        ):
            own[word] += scoring.pairs[symbol, symbol] * 2 * scoring.positions[at]
    return own


@inlined
def _soften(similarity: np.floating, knee: np.floating, softness: np.floating) -> np.floating:
    excess = similarity - knee
    return excess + np.sqrt(excess * excess + softness * softness)


@kernel
def _add_concept(
    scores: Array, own: Array, rows: Vocabulary, columns: Vocabulary, row_sums: Array,
    column_sums: Array, row_shares: Array, column_shares: Array, shape: tuple, out: Array,
) -> None:  # fmt: skip
    """Add one concept's loss: a blend, by `second`, of the least and the mean over its synonyms.

    chance     = a's mean score with the rest of b's list + b's with the rest of a's
    similarity = 1 - (s(a, a) + s(b, b) - 2 s(a, b)) / (s(a, a) + s(b, b) - chance)
    x          = 1 - soften(similarity) / soften(1)
    loss       = x (1 - curve + curve x)
    """
    knee, softness, curve, second = shape
    one, uses = np.float32(1), len(columns.use_list)
    # PMI keeps similarities below chance, which a knee far below 0 leaves as they are.
    stretch = one if softness else one - knee
    scale = one / _soften(one, knee, softness)
    best = np.full(out.shape, np.inf, np.float32)
    score, chance = np.empty(uses, np.float32), np.empty(uses, np.float32)
    identity, others = np.empty(uses, np.float32), np.empty(uses, np.float32)
    values, share = np.empty(uses, np.float32), column_shares[columns.use_list]
    for row, word in enumerate(rows.words):
        for use in range(uses):
            score[use] = scores[row, columns.use_word[use]]
            chance[use] = (row_sums[row, columns.use_list[use]] - score[use]) * share[use]
            identity[use] = own[word] + own[columns.words[columns.use_word[use]]]
        for mine in range(rows.first_use[row], rows.first_use[row + 1]):
            owner = rows.use_list[mine]
            source, my_share = column_sums[owner], row_shares[owner]
            for use in range(uses):
                others[use] = source[columns.use_word[use]]
            for use in range(uses):
                expected = chance[use] + (others[use] - score[use]) * my_share
                shortfall = identity[use] - score[use] - score[use]
                similarity = one - max(shortfall, np.float32(0)) / max(
                    identity[use] - expected, one
                )
                loss = (one - _soften(similarity, knee, softness) * scale) * stretch
                values[use] = (
                    loss * (one - curve + curve * loss) if shortfall > 0 else np.float32(0)
                )
            target, least, weight = out[owner], best[owner], second * rows.use_weight[mine]
            for use in range(uses):
                column = columns.use_list[use]
                target[column] += weight * columns.use_weight[use] * values[use]
                least[column] = min(least[column], values[use])
    _add_finite(best, 1 - second, out)


@inlined
def _add_finite(values: Array, weight: float, out: Array) -> None:
    for row in range(len(out)):
        for column in range(out.shape[1]):
            out[row, column] += weight * values[row, column] if values[row, column] < np.inf else 0
