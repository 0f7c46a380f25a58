"""PMI and CALIGN: alignment scores, placed between chance and identity for each pair of lists."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from lexiphy.distances.alignment_scores import Aligner, Scoring
from lexiphy.distances.comparers import AddConcept, ConceptComparer, MeansToDistances
from lexiphy.distances.lists import EncodedLists, Vocabulary
from lexiphy.distances.weights import ALPHABET, to_symbols
from lexiphy.sounds.asjpcode import VOWELS
from lexiphy.support.compiled import inlined, kernel
from lexiphy.support.lanes import transposed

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


def scoring_of(symbols: int, weights: Array, settings: Settings) -> Scoring:
    table = np.full((symbols, symbols), _UNKNOWN_OTHER)
    np.fill_diagonal(table, _UNKNOWN_MATCH)
    table[: len(weights), : len(weights)] = weights
    vowels = slice(len(ALPHABET) - len(VOWELS), len(ALPHABET))
    table[vowels, vowels] *= settings.vowels
    gaps = np.outer([settings.leading, 1, settings.trailing], table[0] * settings.gap * _UNIT**2)
    positions = _UNIT / 2 * (1 + settings.decay * (0.5 - np.arange(8) / 7))
    scores = (table + settings.bonus) * _UNIT / 2, positions, gaps / 2
    return Scoring(*(np.round(each).astype(np.int32) for each in scores))


class _Side(NamedTuple):
    """A concept's words in a run of lists, in slots: slot n holds a word of list n, and the further
    synonyms follow. A list without a word has a slot of weight 0."""

    words: Array  # indexes the concept's words
    places: Array  # indexes the run's words
    lists: Array
    weights: Array  # 1 / the number of synonyms
    own: Array  # s(a, a)
    shares: Array  # 1 / the number of the list's other words
    order: Array  # of the slots that hold a word, by list


class CalibratedComparer(ConceptComparer):
    def __init__(self, lists: EncodedLists, weights: Array, settings: Settings) -> None:
        codes, starts, unknown = to_symbols(lists.symbols.tolist(), lists.codes, lists.starts)
        symbols = np.arange(len(ALPHABET) + unknown)
        super().__init__(lists)
        lists = replace(lists, symbols=symbols, codes=codes, starts=starts).with_sorted_words()
        self._aligner = Aligner(lists, scoring_of(len(symbols), weights, settings))
        self._settings, self._own = settings, self._aligner.own_scores()
        with np.errstate(divide="ignore"):
            self._shares = 1 / (lists.synonyms.sum(axis=1).astype(np.float32) - 1)
        self._whole, self.vocabularies = cache(lists.vocabulary), cache(lists.concept_vocabularies)
        self._sides = cache(lambda run: [self._side(each, run) for each in self.vocabularies(run)])

    def _side(self, words: Vocabulary, run: range) -> _Side | None:
        if not len(words.words):
            return None
        uses, first_use = words.by_list()
        owners = words.use_list[uses]
        further = np.arange(len(uses)) != first_use[owners]
        order = np.where(further, len(run) + further.cumsum() - 1, owners)
        lists = np.concatenate([np.arange(len(run), dtype=np.uint32), owners[further]])
        local, weights = np.zeros(len(lists), np.uint32), np.zeros(len(lists))
        local[order], weights[order] = words.use_word[uses], words.use_weight[uses]
        places = np.searchsorted(self._whole(run).words, words.words).astype(np.uint32)
        own, shares = self._own[words.words[local]], self._shares[run.start :][lists]
        return _Side(local, places[local], lists, weights, own, shares, order.astype(np.uint32))

    def concept_accumulator(self, rows: range, columns: range) -> AddConcept:
        down, across = self._whole(rows), self._whole(columns)
        row_sums = self._aligner.sums_by_list(down.words, across)
        column_sums = (
            row_sums if rows == columns else self._aligner.sums_by_list(across.words, down)
        )
        own = self._settings
        shape = tuple(map(np.float32, (own.knee, own.softness, own.curve, own.second)))

        def add(concept: int, out: Array) -> None:
            left, right = self._sides(rows)[concept], self._sides(columns)[concept]
            if left and right:
                words = self.vocabularies(columns)[concept], self.vocabularies(rows)[concept].words
                scores = transposed(self._aligner.matrix(*words), right.words)
                others = transposed(column_sums, right.places)
                work = np.zeros((3, len(right.lists)), np.float32)
                _add_concept(scores, left, right, row_sums, others, shape, work, out)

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


@inlined
def _soften(similarity: np.floating, knee: np.floating, softness: np.floating) -> np.floating:
    excess = similarity - knee
    return excess + np.sqrt(excess * excess + softness * softness)


@inlined
def _loss(
    score: np.floating, identity: np.floating, chance: np.floating, shape: tuple
) -> np.floating:
    """similarity = 1 - (s(a, a) + s(b, b) - 2 s(a, b)) / (s(a, a) + s(b, b) - chance)
    x          = 1 - soften(similarity) / soften(1)
    loss       = x (1 - curve + curve x)
    """
    knee, softness, curve, _ = shape
    zero, one, shortfall = np.float32(0), np.float32(1), identity - score - score
    # PMI keeps similarities below chance, which a knee far below 0 leaves as they are.
    stretch, scale = one if softness else one - knee, one / _soften(one, knee, softness)
    similarity = one - max(shortfall, zero) / max(identity - chance, one)
    loss = (one - _soften(similarity, knee, softness) * scale) * stretch
    return loss * (one - curve + curve * loss) if shortfall > 0 else zero


@kernel
def _add_concept(
    scores: Array, rows: _Side, columns: _Side, row_sums: Array, column_sums: Array, shape: tuple,
    work: Array, out: Array,
) -> None:  # fmt: skip
    """Add one concept's loss: a blend, by `second`, of the least and the mean over its synonyms.

    Chance is a's mean score with the rest of b's list, plus b's with the rest of a's. `scores` is
    by word and slot, `row_sums` by place and list, and `column_sums` by list and slot.
    """
    second, lists, slots = shape[3], np.uint64(out.shape[1]), np.uint64(len(columns.lists))
    sums, losses, least = work[0], work[1], work[2]
    for turn in range(len(rows.order)):
        mine = rows.order[turn]
        word, place, owner = rows.words[mine], rows.places[mine], rows.lists[mine]
        own, share, weight = rows.own[mine], rows.shares[mine], second * rows.weights[mine]
        for slot in range(lists):
            sums[slot] = row_sums[place, slot]
        for slot in range(lists, slots):
            sums[slot] = sums[columns.lists[slot]]
        for slot in range(slots):
            score = np.float32(scores[word, slot])
            chance = (sums[slot] - score) * columns.shares[slot]
            chance += (column_sums[owner, slot] - score) * share
            loss = _loss(score, own + columns.own[slot], chance, shape)
            losses[slot] = loss if columns.weights[slot] else np.float32(0)
        ceiling = np.float32(np.inf if mine == owner else -np.inf)  # forgets the last list's least
        for slot in range(lists):
            out[owner, slot] += weight * columns.weights[slot] * losses[slot]
            least[slot] = min(max(ceiling, least[slot]), losses[slot])
        for slot in range(lists, slots):
            column = columns.lists[slot]
            out[owner, column] += weight * columns.weights[slot] * losses[slot]
            least[column] = min(least[column], losses[slot])
        if turn + 1 == len(rows.order) or rows.order[turn + 1] < len(out):
            for slot in range(lists):
                out[owner, slot] += (1 - second) * least[slot]
