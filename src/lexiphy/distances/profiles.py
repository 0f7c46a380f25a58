"""Distances between lists' n-gram profiles.

Each is a constant for either list plus a sum over the n-grams that the two share, of the form
a b' + b a' + k |c - c'|^power. A measure chooses a, b and c.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from lexiphy.distances.comparers import ROUNDING, Resampler
from lexiphy.distances.features import ngrams
from lexiphy.distances.lists import LIST, WORD, EncodedLists
from lexiphy.support.compiled import inlined, kernel

Array = np.ndarray

# The share of a smoothed distribution that is spread evenly over 2 G n-grams.
_SMOOTHING = 0.1


class Terms(NamedTuple):
    finish: Callable[[Array, Array], Array]  # of the two lists' constants added, and the sum
    own: Array | float = 0.0
    a: Array | float = 0.0
    b: Array | float = 0.0
    c: Array | float = 0.0
    k: float = 0.0
    squared: bool = False


def out_of_rank(size: int, rank: Array, share: Array) -> Terms:
    return Terms(np.subtract, own=size / 2, a=size, b=0.5, c=rank, k=-1.0)


def jaccard(size: int, rank: Array, share: Array) -> Terms:
    return Terms(lambda own, s: 1 - s / (own - s), own=1.0, a=1.0, b=0.5)


def dice(size: int, rank: Array, share: Array) -> Terms:
    return Terms(lambda own, s: 1 - 2 * s / own, own=1.0, a=1.0, b=0.5)


def manhattan(size: int, rank: Array, share: Array) -> Terms:
    return Terms(np.subtract, own=share, a=share, b=1.0, c=share, k=-1.0)


def euclidean(size: int, rank: Array, share: Array) -> Terms:
    return Terms(lambda own, s: root(own - s), own=share**2, a=share, b=share)


def cross_entropy(size: int, rank: Array, share: Array) -> Terms:
    floor, mass, bits = _smoothed(size, share)
    return Terms(lambda own, s: own - s - np.log2(floor), -floor * bits / 2, mass / 2, bits)


def kullback_leibler(size: int, rank: Array, share: Array) -> Terms:
    _, mass, bits = _smoothed(size, share)
    return Terms(np.subtract, own=mass * bits / 2, a=mass / 2, b=bits)


def _smoothed(size: int, share: Array) -> tuple[float, Array, Array]:
    """An unseen n-gram's probability; and what each seen one has above that, also in bits."""
    floor, mass = _SMOOTHING / (2 * size), (1 - _SMOOTHING) * share
    return floor, mass, np.log2(1 + mass / floor)


def root(squares: Array) -> Array:
    return np.sqrt(np.where(squares < ROUNDING, 0, squares))


class _Index(NamedTuple):
    """An entry for each n-gram of each profile, sorted by n-gram."""

    grams: Array
    owners: Array
    values: Array  # the rows a, b and c
    lists: int


class _Profiles(NamedTuple):
    terms: Terms
    constants: Array  # by list; NaN for an empty one
    by_gram: _Index


class ProfileComparer:
    """A profile is a list's `size` most frequent n-grams; ties go to the shorter, then by code."""

    def __init__(
        self, lists: EncodedLists, terms: Callable[..., Terms], longest: int, size: int
    ) -> None:
        self.lists, self._terms, self._size = lists, terms, size
        self._grams = np.full((len(lists.codes), min(longest, lists.longest)), -1, np.int32)
        self._count = 0
        for n, (at, ranks) in enumerate(ngrams(lists, np.arange(len(lists.codes)), longest)):
            self._grams[at, n] = self._count + ranks
            self._count += int(ranks.max(initial=0)) + 1
        self._once = cache(lambda run: self._profiles(run, np.ones(len(lists.concepts), np.int64)))

    def tile(self, rows: range, columns: range) -> Array:
        return self._between(self._once(rows), self._once(columns))

    def resampler(self) -> Resampler:
        def resample(draws: Array) -> Array:
            profiles = self._profiles(range(len(self.lists)), draws)
            return self._between(profiles, profiles)

        return resample

    def _profiles(self, run: range, draws: Array) -> _Profiles:
        owner, gram, rank, share = _rank(
            self._grams, self._count, self.lists.starts, self.lists.uses_of(run), draws, self._size
        )
        owner -= run.start
        terms = self._terms(self._size, rank, share)
        own = np.bincount(owner, np.broadcast_to(terms.own, len(owner)), len(run)).astype(float)
        own[np.bincount(owner, minlength=len(run)) == 0] = np.nan
        order = np.argsort(gram.astype(np.int64) * len(run) + owner)
        values = np.array(
            [np.broadcast_to(x, len(owner))[order] for x in (terms.a, terms.b, terms.c)], float
        )
        index = _Index(gram[order], owner[order].astype(np.uint32), values, len(run))
        return _Profiles(terms, own, index)

    def _between(self, rows: _Profiles, columns: _Profiles) -> Array:
        terms, own = rows.terms, rows.constants[:, None] + columns.constants
        shared = _shared_sums(rows.by_gram, columns.by_gram, terms.k, terms.squared)
        distances = terms.finish(own, shared)
        distances[distances < ROUNDING] = 0
        distances[np.isnan(own)] = np.nan
        return distances


@kernel
def _rank(
    grams: Array, count: int, starts: Array, uses: Array, draws: Array, size: int
) -> tuple[Array, Array, Array, Array]:
    """For each n-gram of each profile: its list, its number, its rank and its share."""
    room = grams.shape[1] * (starts[uses[:, WORD] + 1] - starts[uses[:, WORD]]).sum()
    owners, found = np.empty(room, np.int64), np.empty(room, np.int64)
    ranks, shares = np.empty(room), np.empty(room)
    counts, begin, end = np.zeros(count, np.int64), 0, 0
    for use, (owner, concept, word) in enumerate(uses):
        for gram in grams[starts[word] : starts[word + 1]].ravel():
            if gram >= 0 and draws[concept]:
                found[end] = gram
                end += counts[gram] == 0
                counts[gram] += draws[concept]
        if use + 1 == len(uses) or uses[use + 1, LIST] != owner:
            kept = np.sort(found[begin:end] - (counts[found[begin:end]] << 32))[:size]
            counts[found[begin:end]] = 0
            end = begin + len(kept)
            owners[begin:end], found[begin:end] = owner, kept & 0xFFFFFFFF
            ranks[begin:end], shares[begin:end] = (
                np.arange(len(kept)),
                (kept >> 32) / (kept >> 32).sum(),
            )
            begin = end
    return owners[:end], found[:end], ranks[:end], shares[:end]


@kernel
def _shared_sums(index: _Index, other_index: _Index, k: float, squared: bool) -> Array:
    """For each pair of lists, the sum of a b' + b a' + k |c - c'|^power over their shared n-grams.

    The two indexes are merged. A common n-gram is laid out as a dense row.
    """
    grams, owners, values, rows = index
    other_grams, other_owners, other_values, columns = other_index
    sums, dense = np.zeros((rows, columns)), np.empty((4, columns))
    first = last = 0
    for at, gram in enumerate(grams):
        if at == 0 or gram != grams[at - 1]:
            first = last
            while first < len(other_grams) and other_grams[first] < gram:
                first += 1
            last = first
            while last < len(other_grams) and other_grams[last] == gram:
                last += 1
            if (last - first) * 6 > columns:
                dense[:] = 0
                for other in range(first, last):
                    for channel in range(3):
                        dense[channel, other_owners[other]] = other_values[channel, other]
                    dense[3, other_owners[other]] = k
        a, b, c, target = values[0, at], values[1, at], values[2, at], sums[owners[at]]
        if (last - first) * 6 > columns:
            for column in range(columns):
                target[column] += _term(a, b, c, dense, column, dense[3, column], squared)
        else:
            for other in range(np.uint64(first), np.uint64(last)):
                target[other_owners[other]] += _term(a, b, c, other_values, other, k, squared)
    return sums


@inlined
def _term(a: float, b: float, c: float, other: Array, at: int, k: float, squared: bool) -> float:
    gap = abs(c - other[2, at])
    return a * other[1, at] + b * other[0, at] + k * (gap * gap if squared else gap)
