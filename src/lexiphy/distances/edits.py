"""LDN and LCS: one word against 64 others at a time.

    E(i, j) = min(E(i-1, j) + 1, E(i, j-1) + 1, E(i-1, j-1) + [a_i ≠ b_j])
    L(i, j) = max(L(i-1, j), L(i, j-1), L(i-1, j-1) + [a_i = b_j])
    LDN = E(m, n) / max(m, n)        LCS = 1 - L(m, n) / max(m, n)

Words of up to 16 segments use the bit-parallel recurrences of Myers (1999) and Hyyrö (2004), one
word to a lane; longer ones fill the usual table, also 64 at a time.
"""

from typing import Any

import numpy as np

from lexiphy.distances.lists import EncodedLists, Vocabulary
from lexiphy.support.compiled import inlined, kernel
from lexiphy.support.lanes import (
    WIDTH,
    aligned,
    convert,
    load,
    maximum,
    minimum,
    popcount,
    splat,
    store,
)

Array = np.ndarray
_CHUNK = 256  # words whose results stay in the first-level cache


class Edits:
    """Levenshtein distance, or segments outside the longest common subsequence, by max(m, n)."""

    def __init__(self, lists: EncodedLists, subsequence: bool) -> None:
        self._words = lists.codes, lists.starts, len(lists.symbols), subsequence
        fits = lists.whole_weight * len(lists.concepts) * lists.longest < 2**16
        self._scale, self._in_integers = lists.whole_weight if fits else 1, fits

    def matrix(self, rows: Vocabulary, columns: Vocabulary) -> Array:
        return word_matrix(*self._words, rows.words, columns.words)

    def total(self, rows: Vocabulary, columns: Vocabulary) -> Array:
        # The longer word of each pair takes a lane, so that a whole block has one divisor.
        return self._with_shorter(rows, columns, 0) + self._with_shorter(columns, rows, 1).T

    def _with_shorter(self, long: Vocabulary, short: Vocabulary, by: int) -> Array:
        weights = short.use_weight * self._scale
        if self._in_integers:
            weights = weights.round().astype(np.uint16)
        return _total(*self._words, long, short, weights, self._scale, by)


def ldn(lists: EncodedLists) -> Edits:
    return Edits(lists, subsequence=False)


def lcs(lists: EncodedLists) -> Edits:
    return Edits(lists, subsequence=True)


@inlined
def _length(starts: Array, word: int) -> int:
    return starts[np.uint64(word) + np.uint64(1)] - starts[word]


@kernel
def _mark(codes: Array, starts: Array, words: Array, masks: Array, on: bool) -> None:
    """Set or clear, for each segment and lane, the bits of the positions that hold the segment."""
    for lane, word in enumerate(words):
        for position in range(_length(starts, word)):
            at = codes[starts[word] + position] * WIDTH + lane
            masks[at] = masks[at] | 1 << position if on else 0


@inlined
def _advance(state: tuple, masks: Array, code: int, subsequence: bool) -> tuple:
    """The table's next column, as the bits where it rises and where it falls."""
    up, down = state
    equal, ones = load(masks, code * WIDTH), splat(masks, -1)
    if subsequence:
        return (up + (up & equal)) | (up & (equal ^ ones)), down
    same = (((equal & up) + up) ^ up) | equal | down
    # The complement of the horizontal rises, whose shift brings in the 1 of the first row for free.
    level, fall = (same | up) & (down ^ ones), up & same
    level = level + level
    return (fall + fall) | (level & (same ^ ones)), same & (level ^ ones)


@inlined
def _edits(state: tuple, used: Any, base: Any, sizes: Array) -> Any:
    """A column's last cell: its first, plus its rises, less its falls."""
    return base + convert(sizes, popcount(state[0] & used) - popcount(state[1] & used))


@inlined
def _by_bits(
    codes: Array, starts: Array, subsequence: bool, masks: Array, sizes: Array, texts: Array,
    out: Array,
) -> None:  # fmt: skip
    """`masks` ends with one vector that has each lane's low bits set, one for each segment.

    Each step waits for the one before, so four texts of one length take their steps in turn.
    """
    used, start = load(masks, len(masks) - WIDTH), (splat(masks, -1), splat(masks, 0))
    row, one, end = np.uint64(0), np.uint64(1), np.uint64(len(texts))
    while row < end:
        length = _length(starts, texts[row])
        last = min(row + np.uint64(3), end - one)
        while _length(starts, texts[last]) != length:
            last -= one
        second, third = min(row + one, last), min(row + one + one, last)
        at_a, at_b = np.uint64(starts[texts[row]]), np.uint64(starts[texts[second]])
        at_c, at_d = np.uint64(starts[texts[third]]), np.uint64(starts[texts[last]])
        # From the constant start, the first step folds into a few instructions.
        a = _advance(start, masks, codes[at_a], subsequence)
        b = _advance(start, masks, codes[at_b], subsequence)
        c = _advance(start, masks, codes[at_c], subsequence)
        d = _advance(start, masks, codes[at_d], subsequence)
        for step in range(one, np.uint64(length)):
            a = _advance(a, masks, codes[at_a + step], subsequence)
            b = _advance(b, masks, codes[at_b + step], subsequence)
            c = _advance(c, masks, codes[at_c + step], subsequence)
            d = _advance(d, masks, codes[at_d + step], subsequence)
        base = splat(out, length)
        if subsequence:
            base = maximum(base, load(sizes, 0)) - load(sizes, 0)
        store(out, row * WIDTH, _edits(a, used, base, sizes))
        store(out, second * WIDTH, _edits(b, used, base, sizes))
        store(out, third * WIDTH, _edits(c, used, base, sizes))
        store(out, last * WIDTH, _edits(d, used, base, sizes))
        row = last + one


@kernel
def _by_cells(
    codes: Array, starts: Array, subsequence: bool, words: Array, sizes: Array, texts: Array,
    out: Array,
) -> None:  # fmt: skip
    """With substitutions at 2, the distance is m + n - 2 LCS."""
    longest = np.int64(sizes[len(words) - 1])
    segments = np.zeros(longest * WIDTH, np.uint32)
    for lane, word in enumerate(words):
        for position in range(_length(starts, word)):
            segments[position * WIDTH + lane] = codes[starts[word] + position]
    cells = np.empty((longest + 1) * WIDTH, np.uint32)
    one, change = splat(cells, 1), splat(cells, 1 + subsequence)
    for row, text in enumerate(texts):
        length = _length(starts, text)
        for position in range(longest + 1):
            store(cells, position * WIDTH, splat(cells, position))
        for step in range(length):
            segment = splat(cells, codes[starts[text] + step])
            diagonal, left = splat(cells, step), splat(cells, step + 1)
            for at in range(WIDTH, (longest + 1) * WIDTH, WIDTH):
                differs = load(segments, at - WIDTH) ^ segment
                cost, above = minimum(differs + differs, change), load(cells, at)
                left, diagonal = minimum(diagonal + cost, minimum(above, left) + one), above
                store(cells, at, left)
        for lane in range(len(words)):
            size = np.int64(sizes[lane])
            edits = np.int64(cells[size * WIDTH + lane])
            out[row * WIDTH + lane] = (edits + abs(size - length)) // 2 if subsequence else edits


@kernel
def _prepare(codes: Array, starts: Array, words: Array, work: tuple, on: bool) -> None:
    """Put up to 64 words, shortest first, into the lanes, or take them out again."""
    sizes, narrow, wide = work
    for lane, word in enumerate(words):
        size = sizes[lane] = _length(starts, word)
        narrow[lane - WIDTH] = wide[lane - WIDTH] = (1 << min(size, 16)) - 1
    if sizes[len(words) - 1] <= 8:
        _mark(codes, starts, words, narrow, on)
    elif sizes[len(words) - 1] <= 16:
        _mark(codes, starts, words, wide, on)


@kernel
def _compare(
    codes: Array, starts: Array, subsequence: bool, words: Array, work: tuple, texts: Array,
    out: Array,
) -> None:  # fmt: skip
    sizes, narrow, wide = work
    if sizes[len(words) - 1] <= 8:
        # Nearly all the work is here, so each measure gets a loop of its own.
        if subsequence:
            _by_bits(codes, starts, True, narrow, sizes, texts, out)
        else:
            _by_bits(codes, starts, False, narrow, sizes, texts, out)
    elif sizes[len(words) - 1] <= 16:
        _by_bits(codes, starts, subsequence, wide, sizes, texts, out)
    else:
        _by_cells(codes, starts, subsequence, words, sizes, texts, out)


@kernel
def _workspace(symbols: int) -> tuple:
    size = (symbols + 1) * WIDTH
    return aligned(WIDTH, np.uint8), aligned(size, np.uint8), aligned(size, np.uint16)


@kernel
def word_matrix(
    codes: Array, starts: Array, symbols: int, subsequence: bool, rows: Array, columns: Array
) -> Array:
    result = np.empty((len(rows), len(columns)))
    work, edits = _workspace(symbols), aligned(len(rows) * WIDTH, np.uint8)
    for first in range(0, len(columns), WIDTH):
        words = columns[first : first + WIDTH]
        _prepare(codes, starts, words, work, True)
        _compare(codes, starts, subsequence, words, work, rows, edits)
        _prepare(codes, starts, words, work, False)
        for row, text in enumerate(rows):
            length = _length(starts, text)
            source, target = edits[row * WIDTH :], result[row, first:]
            for lane in range(len(words)):
                target[lane] = source[lane] / max(length, work[0][lane])
    return result


@kernel
def _transpose(sums: Array, spare: Array) -> None:
    """From (lists, 64) to (64, lists): six times, move the even places before the odd ones."""
    half = len(sums) // 2
    for _ in range(6):
        evens, odds = spare[:half], spare[half:]
        for at in range(half):
            evens[at], odds[at] = sums[2 * at], sums[2 * at + 1]
        sums, spare = spare, sums


@kernel
def _total(
    codes: Array, starts: Array, symbols: int, subsequence: bool, long: Vocabulary,
    short: Vocabulary, weights: Array, scale: int, by: int,
) -> Array:  # fmt: skip
    """Weighted sums of distances from `long` words to `short` ones at least `by` shorter."""
    result = np.zeros((long.lists, short.lists))
    work, edits = _workspace(symbols), aligned(_CHUNK * WIDTH, np.uint8)
    sums = aligned(short.lists * WIDTH, weights.dtype)
    spare = aligned(len(sums), weights.dtype)
    first = count = 0
    while first < len(long.words):
        size, last = _length(starts, long.words[first]), first
        while (
            last < min(first + WIDTH, len(long.words)) and _length(starts, long.words[last]) == size
        ):
            last += 1
        while count < len(short.words) and _length(starts, short.words[count]) <= size - by:
            count += 1
        words = long.words[first:last]
        sums[:] = 0
        _prepare(codes, starts, words, work, True)
        for start in range(0, count, _CHUNK):
            stop = min(start + _CHUNK, count)
            _compare(codes, starts, subsequence, words, work, short.words[start:stop], edits)
            for use in range(short.first_use[start], short.first_use[stop]):
                found = convert(sums, load(edits, (short.use_word[use] - start) * WIDTH))
                at = np.int64(short.use_list[use]) * WIDTH
                store(sums, at, load(sums, at) + found * splat(sums, weights[use]))
        _prepare(codes, starts, words, work, False)
        _transpose(sums, spare)
        for use in range(long.first_use[first], long.first_use[last]):
            factor, target = long.use_weight[use] / (size * scale), result[long.use_list[use]]
            source = sums[(long.use_word[use] - first) * short.lists :]
            for column in range(short.lists):
                target[column] += factor * source[column]
        first = last
    return result
