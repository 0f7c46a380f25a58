"""LDN and LCS: a trie of words against 64 others at a time.

    E(i, j) = min(E(i-1, j) + 1, E(i, j-1) + 1, E(i-1, j-1) + [a_i ≠ b_j])
    L(i, j) = max(L(i-1, j), L(i, j-1), L(i-1, j-1) + [a_i = b_j])
    LDN = E(m, n) / max(m, n)        LCS = 1 - L(m, n) / max(m, n)

These are the bit-parallel recurrences of Myers (1999) and Hyyrö (2004), with one word to a lane of
eight bits. Longer words take a sweep for every eight segments. A word ends at the top bit of the
last sweep, and the unused bits before it repeat the table's first row.
"""

from typing import Any

import numpy as np

from lexiphy.distances.lists import EncodedLists, Vocabulary, once_for_each
from lexiphy.distances.trie import NODE, Trie, fill_trie, read_node, sum_by_list, tries_of
from lexiphy.support.compiled import inlined, kernel
from lexiphy.support.lanes import (
    SQUARE,
    WIDTH,
    aligned_empty,
    aligned_room,
    aligned_zeros,
    convert,
    load,
    maximum,
    minimum,
    padded,
    signs,
    splat,
    store,
)

Array = np.ndarray
_SLOTS = 128  # of the trie: their states stay in the first-level cache

# The kernels work in one array of bytes. It begins with a vector of the lanes' lengths, one of
# their bits in use, and two for each slot. Then comes a vector for each symbol, with its bits; for
# each word of the trie, with its distances (the `table`); and for each node, with its carry.
_SIZES, _USED, _STATES = 0, WIDTH, 2 * WIDTH
_MASKS = _STATES + 2 * _SLOTS * WIDTH


class Edits:
    """Levenshtein distance, or segments outside the longest common subsequence, by max(m, n)."""

    def __init__(self, lists: EncodedLists, subsequence: bool) -> None:
        # Read backwards, words have the same distances, and share a tenth more of their trie.
        self._lists = lists = lists.backwards()
        self._words = lists.codes, lists.starts, len(lists.symbols), subsequence
        fits = lists.whole_weight * len(lists.concepts) * lists.longest < 2**16
        self._scale, self._in_integers = lists.whole_weight if fits else 1, fits
        self._tries = once_for_each(self._weighted_tries)

    def _weighted_tries(self, vocabulary: Vocabulary) -> list[Trie]:
        weights = vocabulary.use_weight * self._scale
        weights = weights.round().astype(np.uint16) if self._in_integers else weights
        return tries_of(self._lists, vocabulary._replace(use_weight=weights), _SLOTS, 1)

    def matrix(self, rows: Vocabulary, columns: Vocabulary) -> Array:
        return word_matrix(*self._words, rows.words, columns.words)

    def total(self, rows: Vocabulary, columns: Vocabulary) -> Array:
        # The longer word of each pair takes a lane, so that a lane has one divisor.
        if rows is columns:
            half = self._with_shorter(rows, rows, np.arange(len(rows.words)))
            return half + half.T
        down, across = self._lists.lengths[rows.words], self._lists.lengths[columns.words]
        result = self._with_shorter(rows, columns, across.searchsorted(down, "right"))
        result += self._with_shorter(columns, rows, down.searchsorted(across)).T
        return result

    def _with_shorter(self, long: Vocabulary, short: Vocabulary, counts: Array) -> Array:
        """Weighted sums of distances from each `long` word to the first `counts` of `short`."""
        lists, width = self._lists, padded(short.lists)
        # Rows a power of two apart would compete for the same few lines of the cache.
        result = aligned_zeros((long.lists, width + 8))
        factors = long.use_weight / (lists.lengths[long.words][long.use_word] * self._scale)
        for trie in self._tries(short):
            vectors = len(lists.symbols) + len(trie.ends) + len(trie.nodes) // NODE
            _add_total(
                *self._words, long._replace(use_weight=factors), trie,
                counts.clip(0, len(trie.ends)),
                aligned_empty(_MASKS + vectors * WIDTH, np.uint8),
                aligned_empty(width * WIDTH + SQUARE, trie.use_weight.dtype), result,
            )  # fmt: skip
            counts = counts - len(trie.ends)
        return result[:, : short.lists]


def ldn(lists: EncodedLists) -> Edits:
    return Edits(lists, subsequence=False)


def lcs(lists: EncodedLists) -> Edits:
    return Edits(lists, subsequence=True)


@inlined
def _sweep(
    subsequence: bool, nodes: Array, count: Any, work: Array, table: int, carries: int
) -> None:
    """Take each node's column of the table from its parent's, for eight rows.

    A column is the bits where it rises and where it falls. A carry is what the last row gained on a
    step without a match: 0, 1 or 2. `carries` is their offset, or 0 if there is only one sweep.
    E starts from m + n, so that only those gains have to be taken off.
    """
    zero, one, ones = splat(work, 0), splat(work, 1), splat(work, -1)
    sizes, used = load(work, _SIZES), load(work, _USED)
    for node in range(count):
        word, parent, code, depth, to_come = read_node(nodes, node)
        equal = load(work, _MASKS + code * WIDTH)
        if depth:
            slot = _STATES + (parent & _SLOTS - 1) * 2 * WIDTH
            up, down = load(work, slot), load(work, slot + WIDTH)
            edits = load(work, table + parent * WIDTH)
        else:
            up, down, edits = used, zero, sizes + splat(work, 0 if subsequence else to_come + 1)
        carry = load(work, carries + node * WIDTH) if carries else zero
        if subsequence:
            total = (up & equal) + up + carry
            loss = signs(up & (equal | (total ^ ones)))
            up, edits = total | (up & (equal ^ ones)), edits + loss
        else:
            level_in = minimum(carry, one)
            equal = equal | (carry - level_in)
            same = (((equal & up) + up) ^ up) | equal | down
            # The complement of the horizontal rises, whose shift brings in the first row's 1.
            level, fall = (same | up) & (down ^ ones), up & same
            loss = signs(level) + signs(fall)
            level, fall = level + level + level_in, fall + fall + (carry - level_in)
            up, down = fall | (level & (same ^ ones)), same & (level ^ ones)
            edits = edits + loss
        if carries:
            store(work, carries + node * WIDTH, zero - loss)
        store(work, table + word * WIDTH, edits)
        if to_come:
            slot = _STATES + (word & _SLOTS - 1) * 2 * WIDTH
            store(work, slot, up)
            store(work, slot + WIDTH, down)


@inlined
def _clear(work: Array, offset: int, vectors: Any) -> None:
    for at in range(offset, offset + vectors * WIDTH, WIDTH):
        store(work, at, splat(work, 0))


@kernel
def _mark(codes: Array, starts: Array, words: Array, after: int, work: Array, on: bool) -> None:
    """Set or clear the bits of the eight segments before each word's last `after`."""
    for lane in range(len(words)):
        start, end = starts[words[lane]], starts[words[lane] + 1]
        at, bit, used = end - after - 1, 128, 0
        while bit and at >= start:
            place = np.uint64(_MASKS + codes[np.uint64(at)] * WIDTH + lane)
            work[place] = (work[place] | bit) * on
            at, bit, used = at - 1, bit >> 1, used | bit
        work[_SIZES + lane], work[_USED + lane] = end - start, used


@kernel
def _compare(
    codes: Array, starts: Array, subsequence: bool, words: Array, nodes: Array, count: Any,
    work: Array, table: int, carries: int,
) -> None:  # fmt: skip
    """Put E, or m - L, for up to 64 words, shortest first, and `count` nodes into the table."""
    longest = starts[words[-1] + 1] - starts[words[-1]]
    _clear(work, carries, count if longest > 8 else 0)
    for after in range((longest - 1) & -8, -1, -8):
        _mark(codes, starts, words, after, work, True)
        # Nearly all of LDN's work is in the first case, so it gets a loop of its own.
        if longest <= 8 and not subsequence:
            _sweep(False, nodes, count, work, table, 0)
        else:
            _sweep(subsequence, nodes, count, work, table, carries * (longest > 8))
        _mark(codes, starts, words, after, work, False)


@kernel
def word_matrix(
    codes: Array, starts: Array, symbols: int, subsequence: bool, rows: Array, columns: Array
) -> Array:
    """The distances between two arrays of word numbers, each sorted by length.

    Each row is padded to a multiple of 64.
    """
    width, segments = (len(columns) + WIDTH - 1) & -WIDTH, 0
    result = np.empty((len(rows), width))
    for row in range(len(rows)):
        segments += starts[rows[row] + 1] - starts[rows[row]]
    nodes, ends = np.empty(segments * NODE, np.uint32), np.empty(len(rows), np.uint32)
    fill_trie(codes, starts, rows, _SLOTS, 1, nodes, ends)
    table, count = _MASKS + symbols * WIDTH, np.int64(ends[-1] if len(rows) else np.uint32(0))
    carries = table + len(rows) * WIDTH
    work = aligned_room(carries + segments * WIDTH, np.uint8)
    _clear(work, _MASKS, symbols)
    for first in range(0, len(columns), WIDTH):
        words = columns[first : first + WIDTH]
        _compare(codes, starts, subsequence, words, nodes, count, work, table, carries)
        for row in range(len(rows)):
            sizes, edits = load(work, _SIZES), load(work, table + row * WIDTH)
            longer = maximum(sizes, splat(work, starts[rows[row] + 1] - starts[rows[row]]))
            edits = edits + longer - sizes if subsequence else edits
            store(result, row * width + first, convert(result, edits) / convert(result, longer))
    return result


@kernel
def _add_total(
    codes: Array, starts: Array, symbols: int, subsequence: bool, long: Vocabulary, trie: Trie,
    counts: Array, work: Array, sums: Array, result: Array,
) -> None:  # fmt: skip
    """Each `long` word meets the first `counts` words of the trie; no count is below the last."""
    table, width = _MASKS + symbols * WIDTH, (len(sums) - SQUARE) // WIDTH
    _clear(work, _MASKS, symbols)
    for first in range(0, len(long.words), WIDTH):
        words = long.words[first : first + WIDTH]
        last = first + len(words)
        count = counts[last - 1]
        if not count:
            continue
        nodes, carries = np.int64(trie.ends[count - 1]), table + len(trie.ends) * WIDTH
        _compare(codes, starts, subsequence, words, trie.nodes, nodes, work, table, carries)
        # The block has met as many as its last word does. The other lanes drop out on the way.
        store(work, _USED, splat(work, -1))
        for word in range(first, last - 1):
            work[_USED + word - first] = 0
            for at in range(table + counts[word] * WIDTH, table + counts[word + 1] * WIDTH, WIDTH):
                store(work, at, load(work, at) & load(work, _USED))
        sum_by_list(trie, count, trie.use_weight, work, table, sums)
        for use in range(long.first_use[first], long.first_use[last]):
            factor, lane = splat(result, long.use_weight[use]), long.use_word[use] - first
            for column in range(0, width, WIDTH):
                at = long.use_list[use] * result.shape[1] + column
                found = convert(result, load(sums, (column + lane) * WIDTH))
                store(result, at, load(result, at) + factor * found)
