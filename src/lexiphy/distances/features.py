"""The measures that count shared features: IDENT, PREFIX, DICE, TRIGRAM, XDICE and JCD.

Each is a function of two lengths and a count. Most pairs of words share nothing, so an inverted
index visits only those that do.
"""

from collections.abc import Callable, Iterator

import numpy as np

from lexiphy.distances.lists import EncodedLists, Vocabulary
from lexiphy.support.compiled import kernel

Array = np.ndarray
# Pairs of a word and a feature, in word order. No word has a feature twice.
WordFeatures = tuple[Array, Array]
# One minus the distance, from the two lengths and the number of shared features.
Similarity = Callable[[Array, Array, Array], Array]
_USE, _LIST, _LENGTH = range(3)  # the columns of an index's entries
_START, _END = range(2)  # and of its spans
# The positions of an n-gram's segments.
BIGRAM, TRIGRAM, EXTENDED_BIGRAM = (0, 1), (0, 1, 2), (0, 2)


class Features:
    """A word distance that depends on two lengths and a count of shared features."""

    def __init__(self, lists: EncodedLists, found: WordFeatures, formula: Similarity) -> None:
        self._lengths = lists.lengths
        owners, features = found
        self._begins = np.searchsorted(owners, np.arange(len(lists.starts)))
        self._features = features.astype(np.uint32)
        self._count = int(features.max(initial=0)) + 1
        similarity = formula(*np.indices((lists.longest + 1,) * 3, sparse=True))
        # The similarity of words that share nothing, by kinds of length that behave alike.
        _, lengths, self._kinds = np.unique(
            similarity[:, :, 0], return_index=True, return_inverse=True, axis=0
        )
        self._unshared = similarity[:, :, 0][np.ix_(lengths, lengths)]
        self._steps = np.ascontiguousarray(np.diff(similarity, axis=2))

    def matrix(self, rows: Vocabulary, columns: Vocabulary) -> Array:
        return self.total(_each_alone(rows), _each_alone(columns))

    def total(self, rows: Vocabulary, columns: Vocabulary) -> Array:
        result = _total(
            self._features, self._begins, self._count, self._lengths, self._steps, rows, columns
        )
        if self._unshared.any():
            left, right = self._weight_by_kind(rows), self._weight_by_kind(columns)
            for kind, weights in enumerate(np.einsum("am,mn->na", left, self._unshared)):
                result -= np.outer(weights, right[:, kind])
        return result

    def _weight_by_kind(self, vocabulary: Vocabulary) -> Array:
        weights = np.zeros((vocabulary.lists, len(self._unshared)))
        np.add.at(
            weights,
            (
                vocabulary.use_list,
                self._kinds[self._lengths[vocabulary.words[vocabulary.use_word]]],
            ),
            vocabulary.use_weight,
        )
        return weights


def _each_alone(vocabulary: Vocabulary) -> Vocabulary:
    each = np.arange(len(vocabulary.words), dtype=np.uint32)
    first_use = np.arange(len(each) + 1, dtype=np.uint64)
    return Vocabulary(vocabulary.words, first_use, each, each, np.ones(len(each)), len(each))


def ident(lists: EncodedLists) -> Features:
    words = np.arange(len(lists.lengths))
    return Features(lists, (words, words), lambda m, n, shared: shared + 0.0 * (m + n))


def prefix(lists: EncodedLists) -> Features:
    return Features(lists, _prefixes(lists), share_of_longer)


def dice(lists: EncodedLists, offsets: tuple[int, ...] = BIGRAM) -> Features:
    return Features(lists, ngram_features(lists, offsets), dice_index(offsets))


def trigram(lists: EncodedLists) -> Features:
    return dice(lists, TRIGRAM)


def xdice(lists: EncodedLists) -> Features:
    return dice(lists, EXTENDED_BIGRAM)


def jcd(lists: EncodedLists) -> Features:
    return Features(lists, ngram_features(lists, BIGRAM), jaccard_index)


def share_of_longer(m: Array, n: Array, shared: Array) -> Array:
    return shared / np.maximum(1, np.maximum(m, n))


def dice_index(offsets: tuple[int, ...]) -> Similarity:
    def similarity(m: Array, n: Array, shared: Array) -> Array:
        grams = _ngram_count(m, offsets) + _ngram_count(n, offsets)
        return np.where(grams > 0, 2 * shared / grams.clip(1), shared)

    return similarity


def jaccard_index(m: Array, n: Array, shared: Array) -> Array:
    return shared / np.maximum(1, _ngram_count(m, BIGRAM) + _ngram_count(n, BIGRAM) - shared)


def _ngram_count(length: Array, offsets: tuple[int, ...]) -> Array:
    return np.maximum(length - offsets[-1], 0)


def segment_places(lists: EncodedLists) -> tuple[Array, Array]:
    """For each segment of `lists.codes`, its word and its position in that word."""
    owner = np.repeat(np.arange(len(lists.lengths)), lists.lengths)
    return owner, np.arange(len(owner)) - lists.starts[owner]


def _prefixes(lists: EncodedLists) -> WordFeatures:
    features, used = np.zeros(len(lists.codes), np.int64), 0
    for length, (at, ranks) in enumerate(ngrams(lists, lists.starts[:-1], lists.longest)):
        features[at + length] = used + ranks
        used += len(at)
    return segment_places(lists)[0], features


def ngram_features(lists: EncodedLists, offsets: tuple[int, ...]) -> WordFeatures:
    """A word too short for any n-gram is its own feature, which gives IDENT's distance."""
    owner, position = segment_places(lists)
    at = np.flatnonzero(position + offsets[-1] < lists.lengths[owner])
    keys = np.zeros(len(at), np.int64)
    for offset in offsets:
        keys = keys * len(lists.symbols) + lists.codes[at + offset]
    short = np.flatnonzero(lists.lengths <= offsets[-1])
    keys, owner = np.concatenate([-1 - short, keys]), np.concatenate([short, owner[at]])
    return owner, np.unique(_tell_repeats_apart(owner, keys), return_inverse=True)[1]


def ngrams(lists: EncodedLists, at: Array, longest: int) -> Iterator[tuple[Array, Array]]:
    """For n = 1, 2, …: those of the places `at` where an n-gram starts, and its sorted rank."""
    ends = lists.starts[np.searchsorted(lists.starts, at, "right")]
    ranks = np.zeros(len(at), np.int64)
    for offset in range(min(longest, lists.longest)):
        inside = at + offset < ends
        at, ends = at[inside], ends[inside]
        keys = ranks[inside] * len(lists.symbols) + lists.codes[at + offset]
        ranks = np.unique(keys, return_inverse=True)[1]
        yield at, ranks


@kernel
def _tell_repeats_apart(owner: Array, keys: Array) -> Array:
    """Numbering a word's repeats of an n-gram makes shared sets count with multiplicity."""
    numbered = keys * 256
    for at in range(len(keys)):
        before = at - 1
        while before >= 0 and owner[before] == owner[at]:
            numbered[at] += keys[before] == keys[at]
            before -= 1
    return numbered


@kernel
def _index(
    features: Array, begins: Array, count: int, lengths: Array, vocabulary: Vocabulary
) -> tuple[Array, Array, Array]:
    """For each feature a span of entries: a use, its list and its word's length; and a weight."""
    spans, size = np.zeros((count, 2), np.uint32), 0
    for word in vocabulary.use_word:
        for at in range(begins[vocabulary.words[word]], begins[vocabulary.words[word] + 1]):
            spans[features[at], _START] += 1
            size += 1
    entries, weights, filled = np.empty((size, 3), np.uint32), np.empty(size), 0
    for use, local in enumerate(vocabulary.use_word):
        word = vocabulary.words[local]
        for at in range(begins[word], begins[word + 1]):
            feature = features[at]
            if spans[feature, _END] == 0:
                filled, spans[feature, _START] = filled + spans[feature, _START], filled
                spans[feature, _END] = spans[feature, _START]
            entry = spans[feature, _END]
            entries[entry, _USE], entries[entry, _LIST] = use, vocabulary.use_list[use]
            entries[entry, _LENGTH], weights[entry] = lengths[word], vocabulary.use_weight[use]
            spans[feature, _END] += 1
    return spans, entries, weights


@kernel
def _total(
    features: Array, begins: Array, count: int, lengths: Array, steps: Array, rows: Vocabulary,
    columns: Vocabulary,
) -> Array:  # fmt: skip
    """result[A, B] = the sum of weight(a) weight(b) (1 - gain) over the words a of A and b of B.

    With s shared features, gain = steps[m, n, 0] + … + steps[m, n, s - 1].
    """
    spans, entries, weights = _index(features, begins, count, lengths, columns)
    unrelated = np.zeros(columns.lists)
    for use, owner in enumerate(columns.use_list):
        unrelated[owner] += columns.use_weight[use]
    # A use's count of shared features, on top of 256 x the row word that it was counted for.
    seen = np.zeros(len(columns.use_word), np.uint32)
    result, sums = np.zeros((rows.lists, columns.lists)), np.empty(columns.lists)
    for row, word in enumerate(rows.words):
        stamp, table = np.uint32(row * 256), steps[lengths[word]]
        for column in range(columns.lists):
            sums[column] = unrelated[column]
        for feature in features[begins[word] : begins[word + 1]]:
            for at in range(np.uint64(spans[feature, _START]), np.uint64(spans[feature, _END])):
                before = max(seen[entries[at, _USE]], stamp)
                seen[entries[at, _USE]] = before + 1
                sums[entries[at, _LIST]] -= (
                    weights[at] * table[entries[at, _LENGTH], before - stamp]
                )
        for use in range(rows.first_use[row], rows.first_use[row + 1]):
            weight, target = rows.use_weight[use], result[rows.use_list[use]]
            for column in range(columns.lists):
                target[column] += weight * sums[column]
    return result
