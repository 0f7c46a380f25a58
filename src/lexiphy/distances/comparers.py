"""From distances between words to distances between lists."""

from collections.abc import Callable
from functools import cache
from typing import Protocol

import numpy as np

from lexiphy.distances.lists import EncodedLists, Vocabulary
from lexiphy.distances.sums import add_to_lists, sum_over_shared
from lexiphy.support import limits
from lexiphy.support.compiled import kernel
from lexiphy.support.lanes import aligned_zeros

Array = np.ndarray
Resampler = Callable[[Array], Array]
AddConcept = Callable[[int, Array], None]
MeansToDistances = Callable[[Array], Array]

# Sums that should cancel leave this much behind.
ROUNDING = 1e-12


class Comparer(Protocol):
    """A measure, made ready for some lists."""

    lists: EncodedLists

    def tile(self, rows: range, columns: range) -> Array:
        """The distances between two runs of lists."""

    def resampler(self) -> Resampler:
        """A function from how often each concept was drawn to the square matrix."""


class WordDistance(Protocol):
    def matrix(self, rows: Vocabulary, columns: Vocabulary) -> Array:
        """The distances between two vocabularies' distinct words."""

    def total(self, rows: Vocabulary, columns: Vocabulary) -> Array:
        """For each pair of lists, the weighted sum of the distances between all their words."""


class ConceptComparer:
    """A measure that is a function of the mean, over shared concepts, of a value for each."""

    def __init__(self, lists: EncodedLists, counted: Array | None = None) -> None:
        """`counted` is each concept's weight in each list's means: by default, 1 if attested."""
        self.lists = lists
        self.counted = (lists.attested if counted is None else counted).astype(np.float32)
        self.vocabularies = cache(lists.concept_vocabularies)

    def concept_accumulator(self, rows: range, columns: range) -> AddConcept:
        """A function that adds one concept's values to a tile, for the pairs that have it."""
        raise NotImplementedError

    def means_to_distances(
        self, rows: range, columns: range, sums: Array, shared: Array
    ) -> MeansToDistances:
        """The function from mean values to distances, given the whole lists' sums and counts."""
        return lambda means: means

    def shared(self, rows: range, columns: range, weights: Array | float = 1.0) -> Array:
        """The summed weights of the concepts that each pair has."""
        left = (self.counted[rows.start : rows.stop] * weights).astype(np.float32)
        right = self.counted[columns.start : columns.stop].T > 0
        return sum_over_shared(left, np.ascontiguousarray(right, np.float32))

    def tile(self, rows: range, columns: range) -> Array:
        add = self.concept_accumulator(rows, columns)
        sums = aligned_zeros((len(rows), len(columns)))
        for concept in range(len(self.lists.concepts)):
            add(concept, sums)
        shared = self.shared(rows, columns)
        return _distances(sums, shared, self.means_to_distances(rows, columns, sums, shared))

    def resampler(self) -> Resampler:
        """Only the means are resampled: chance similarity is a trait of the two whole lists."""
        lists, concepts = range(len(self.lists)), len(self.lists.concepts)
        limits.BOOTSTRAP_CELLS.check(len(lists) ** 2 * concepts)
        values = np.zeros((concepts, len(lists), len(lists)), np.float32)
        add = self.concept_accumulator(lists, lists)
        for concept in range(concepts):
            add(concept, layer := np.zeros(values.shape[1:]))
            values[concept] = layer
        sums = _weighted_sum(values, np.ones(concepts, np.int64))
        finish = self.means_to_distances(lists, lists, sums, self.shared(lists, lists))
        return lambda draws: _distances(
            _weighted_sum(values, draws), self.shared(lists, lists, draws), finish
        )


def _distances(sums: Array, shared: Array, finish: MeansToDistances) -> Array:
    with np.errstate(divide="ignore", invalid="ignore"):
        distances = finish(sums / shared)
    distances[distances < ROUNDING] = 0
    return distances


@kernel
def _weighted_sum(values: Array, draws: Array) -> Array:
    """The sum over concepts c of draws[c] values[c]."""
    sums = np.zeros(values[0].size)
    for concept in np.flatnonzero(draws):
        source, weight = values[concept].ravel(), np.float64(draws[concept])
        for at in range(len(sums)):
            sums[at] += weight * source[at]
    return sums.reshape(values[0].shape)


class WordComparer(ConceptComparer):
    """The mean word distance; with `by_chance`, over the mean between different concepts."""

    def __init__(
        self,
        lists: EncodedLists,
        words: WordDistance,
        by_chance: bool = False,
        counted: Array | None = None,
        closest_synonyms: bool = False,
    ) -> None:
        super().__init__(lists, counted)
        self._words, self._by_chance, self._closest = words, by_chance, closest_synonyms
        self._whole = cache(lists.vocabulary)

    def concept_accumulator(self, rows: range, columns: range) -> AddConcept:
        def add(concept: int, out: Array) -> None:
            left, right = self.vocabularies(rows)[concept], self.vocabularies(columns)[concept]
            if len(left.words) and len(right.words):
                add_to_lists(self._words.matrix(left, right), left, right, self._closest, out)

        return add

    def means_to_distances(
        self, rows: range, columns: range, sums: Array, shared: Array
    ) -> MeansToDistances:
        if not self._by_chance:
            return super().means_to_distances(rows, columns, sums, shared)
        sizes = [
            self.counted[run.start : run.stop].sum(axis=1, dtype=float) for run in (rows, columns)
        ]
        pairs, others = np.outer(*sizes), self._words.total(self._whole(rows), self._whole(columns))
        pairs -= shared
        others -= sums
        # Without two different words to compare, chance similarity is undefined.
        others[(others < 1e-6) | (pairs == 0)] = np.nan
        scale = np.divide(pairs, others, out=pairs)
        return lambda means: means * scale
