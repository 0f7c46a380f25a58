"""Global alignment scores of a trie of words against 64 others at a time, in 16-bit integers.

Unlike `alignment.pairwise`, this finds no alignment, only its score.

    S(i, j) = max(S(i-1, j-1) + pairs[a_i, b_j] (positions[i] + positions[j]),
                  S(i-1, j) + gap(a_i), S(i, j-1) + gap(b_j))

The kernels count from the score of leaving every symbol unpaired inside the other word. Such a gap
is then free, and a cell takes one addition and two maxima.

Many words share their beginning, and many their last two symbols. So the table is filled forwards
for each beginning and backwards for each ending, and a word's score is the best place to join them.
"""

from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from lexiphy.distances.lists import EncodedLists, Vocabulary, once_for_each
from lexiphy.distances.trie import NODE, Trie, read_node, sum_by_list, tries_of
from lexiphy.support.compiled import inlined, kernel
from lexiphy.support.lanes import (
    SQUARE,
    WIDTH,
    aligned_empty,
    convert,
    load,
    maximum,
    padded,
    splat,
    store,
    transpose,
)

Array = np.ndarray
_SLOTS = 16  # of the trie
_BEFORE, _INSIDE, _AFTER = range(3)
_LAST, _FIRST, _ROW = range(3)  # the columns of the endings


class Scoring(NamedTuple):
    """A pair of symbols at positions i and j earns `pairs` x (`positions[i]` + `positions[j]`).

    Later positions count as the last one. `gaps` has each symbol's score when left unpaired before,
    inside and after the other word.
    """

    pairs: Array
    positions: Array
    gaps: Array


class _Words(NamedTuple):
    codes: Array
    starts: Array
    unpaired: Array  # each word's gaps inside another, summed


class _Texts(NamedTuple):
    """A trie whose last nodes stand for two symbols. A kind is a symbol at a position."""

    trie: Trie
    endings: Array  # two kinds, of which a word of one symbol has -1 for the last, and a row
    ending_of: Array  # by word
    unpaired: Array


class _Block(NamedTuple):
    """Up to 64 words, one to a lane. A row has a vector for each column of the table."""

    gains: Array  # a row for each kind: what pairing it with the column's next symbol gains
    ended: Array  # a row with all ones from a word's last column on
    forward: Array  # a row for each slot of the trie, and the table's first
    backward: Array  # the table's last row, one for a last symbol, and those of the endings
    unpaired: Array  # one vector
    squares: Array  # by lane, a symbol's pairs with each 64 others; and a spare square


@inlined
def _step(block: _Block) -> int:
    """`WIDTH`, hidden from LLVM, which would unroll the loops over a row's few columns."""
    return len(block.unpaired)


class Aligner:
    """Scores between the words of some lists, whose segments are the symbols of a `Scoring`."""

    def __init__(self, lists: EncodedLists, scoring: Scoring) -> None:
        self._lists, self._scoring = lists, scoring
        places = np.arange(len(lists.codes)) - np.repeat(lists.starts[:-1], lists.lengths)
        places = places.clip(max=len(scoring.positions) - 1)
        self._factors = scoring.positions[places]
        self._kinds = (places * len(scoring.pairs) + lists.codes).astype(np.int32)
        # Wide integers give the same scores more slowly, where narrow ones might overflow.
        self._dtype = np.int16 if self._reach() < 2**15 else np.int32
        gaps = scoring.gaps - np.outer([1, 0, 1], scoring.gaps[_INSIDE])
        words = _Words(lists.codes, lists.starts, self._by_word(gaps[_INSIDE][lists.codes]))
        pairs = np.pad(scoring.pairs, ((0, 0), (0, -len(scoring.pairs) % WIDTH)))
        narrow = Scoring(pairs.astype(self._dtype), scoring.positions, gaps.astype(self._dtype))
        self._given = narrow, words
        self._texts = once_for_each(
            lambda vocabulary: list(map(self._with_endings, tries_of(lists, vocabulary, _SLOTS, 2)))
        )

    def _with_endings(self, trie: Trie) -> _Texts:
        starts, ends = self._lists.starts[trie.words], self._lists.starts[trie.words + 1]
        last = np.where(ends - starts > 1, self._kinds[ends - 1], -1).astype(np.int64)
        keys = last << 32 | self._kinds[np.maximum(ends - 2, starts)]
        keys, ending_of = np.unique(keys, return_inverse=True)
        # The endings at one position take the rows of those before, which are still in the cache.
        positions = (keys >> 32) // len(self._scoring.pairs)
        rows = 2 + np.arange(len(keys)) - positions.searchsorted(positions)
        endings = np.column_stack([keys >> 32, keys & 2**32 - 1, rows])
        return _Texts(trie, endings, ending_of, self._given[1].unpaired[trie.words])

    def _reach(self) -> int:
        """No cell is further from 0: each of its two words adds at most its best pairs and gaps."""
        (pairs, positions, gaps), codes = self._scoring, self._lists.codes
        gaps, sizes = np.maximum(abs(gaps).max(axis=0), np.ptp(gaps, axis=0)), abs(pairs[:, 1:])
        best = (pairs[:, 1:] if positions.min() >= 0 else sizes).max(axis=1).clip(0)
        words = self._by_word(best[codes] * abs(self._factors) + gaps[codes])
        step = sizes[1:].max() * abs(positions).max() + gaps[1:].max()
        return 2 * (words.max(initial=0) + step)

    def _by_word(self, values: Array) -> Array:
        return np.diff(np.concatenate([[0], values.cumsum()])[self._lists.starts])

    def own_scores(self) -> Array:
        """s(a, a) for each word."""
        scores = self._scoring.pairs.diagonal()[self._lists.codes] * 2 * self._factors
        return self._by_word(scores).astype(np.float32)

    def matrix(self, rows: Vocabulary, columns: Array) -> Array:
        """The scores between a vocabulary and some words, shortest first. Each row is `padded`."""
        result, done = np.empty((len(rows.words), padded(len(columns))), self._dtype), 0
        for texts in self._texts(rows):
            _fill_matrix(*self._given, columns, self._block(columns, texts), texts, result[done:])
            done += len(texts.unpaired)
        return result

    def sums_by_list(self, words: Array, vocabulary: Vocabulary) -> Array:
        """For each of `words` and each list, the summed scores against the list's words.

        The words are shortest first, and each row is `padded`.
        """
        result = np.zeros((len(words), padded(vocabulary.lists)), np.float32)
        sums = aligned_empty(result.shape[1] * WIDTH + SQUARE, np.int32)
        for texts in self._texts(vocabulary):
            table = aligned_empty(len(texts.unpaired) * WIDTH, self._dtype).reshape(-1, WIDTH)
            _add_sums(*self._given, words, self._block(words, texts), texts, table, sums, result)
        return result

    def _block(self, words: Array, texts: _Texts) -> _Block:
        span = (self._lists.lengths[words[-1:]].sum() + 1) * WIDTH
        kinds = len(self._scoring.positions) * len(self._scoring.pairs)
        sizes = [rows * span for rows in (kinds, 1, _SLOTS + 1, texts.endings[:, _ROW].max() + 1)]
        sizes += [WIDTH, padded(len(self._scoring.pairs)) * WIDTH + SQUARE]
        room = aligned_empty(sum(sizes), self._dtype)
        return _Block(*(room[a:b] for a, b in pairwise(accumulate(sizes, initial=0))))


@kernel
def _load_block(scoring: Scoring, words: _Words, members: Array, span: int, block: _Block) -> None:
    """Fill the gains and the table's first and last rows. `span` is the length of a row.

    Here and below, the gaps before and after a word are what they gain on one inside. Past its end,
    a word repeats its last column: a pair there gains what a gap after it does.
    """
    gaps, top = scoring.gaps, _SLOTS * span
    store(block.forward, top, splat(block.forward, 0))
    store(block.backward, span - WIDTH, splat(block.forward, 0))
    for at in range(0, span, WIDTH):
        for lane in range(len(members)):
            place, end = words.starts[members[lane]] + at // WIDTH, words.starts[members[lane] + 1]
            block.ended[at + lane] = -(place >= end)
            if at + WIDTH < span:
                symbol, inside = words.codes[min(place, end - 1)], place < end
                block.unpaired[lane] = gaps[_INSIDE, symbol]
                block.backward[at + lane] = gaps[_AFTER, symbol] * inside
                leading = block.forward[top + at + lane] + gaps[_BEFORE, symbol] * inside
                block.forward[top + at + WIDTH + lane] = leading
                for other in range(0, len(scoring.pairs), WIDTH):
                    pairs = load(scoring.pairs, symbol * scoring.pairs.shape[1] + other)
                    store(block.squares, (other + lane) * WIDTH, pairs)
        if at + WIDTH < span:
            _spread_gains(scoring, span, at, block)
    for at in range(span - 2 * WIDTH, -1, -WIDTH):
        store(block.backward, at, load(block.backward, at) + load(block.backward, at + WIDTH))
    for lane in range(len(members)):
        block.unpaired[lane] = words.unpaired[members[lane]]


@inlined
def _spread_gains(scoring: Scoring, span: int, at: int, block: _Block) -> None:
    """From a column's pairs, in `squares`, and its gaps, in `unpaired`."""
    gains, symbols, past = block.gains, len(scoring.pairs), load(block.ended, at)
    own = scoring.positions[min(at // WIDTH, len(scoring.positions) - 1)]
    for other in range(0, symbols, WIDTH):
        transpose(block.squares, other * WIDTH, len(block.squares) - SQUARE)
    for other in range(symbols):
        pairs = load(block.squares, other * WIDTH)
        lost = load(block.unpaired, 0) + splat(gains, scoring.gaps[_INSIDE, other])
        padding = past & splat(gains, scoring.gaps[_AFTER, other])
        for step in range(len(scoring.positions)):
            gain = pairs * splat(gains, own + scoring.positions[step]) - lost
            within = gain & (past ^ splat(gains, -1))
            store(gains, (step * symbols + other) * span + at, within | padding)


@inlined
def _row_before(
    scoring: Scoring, block: _Block, span: int, first_end: int, kind: int, source: int,
    target: int, skips: bool,
) -> None:  # fmt: skip
    """Go back over a symbol. With `skips`, the lanes' symbols may stay unpaired before it."""
    rows, symbol = block.backward, kind % len(scoring.pairs)
    after, diagonal = splat(rows, scoring.gaps[_AFTER, symbol]), load(rows, source + span - WIDTH)
    right = diagonal + after
    store(rows, target + span - WIDTH, right)
    at = span - WIDTH
    while at > 0:
        at -= _step(block)
        below = load(rows, source + at)
        paired, diagonal = diagonal + load(block.gains, kind * span + at), below
        if not at:
            below = below + splat(rows, scoring.gaps[_BEFORE, symbol])
        elif at >= first_end:
            below = below + (after & load(block.ended, at))
        right = maximum(maximum(paired, below), right) if skips else maximum(paired, below)
        store(rows, target + at, right)


@inlined
def _fill_ending(
    scoring: Scoring, block: _Block, span: int, first_end: int, endings: Array, ending: int
) -> None:
    """Take the endings in order: those with one last symbol share its row."""
    last, kind = endings[ending, _LAST], endings[ending, _FIRST]
    if last >= 0 and (not ending or last != endings[ending - 1, _LAST]):
        _row_before(scoring, block, span, first_end, last, 0, span, True)
    source, target = span * (last >= 0), endings[ending, _ROW] * span
    _row_before(scoring, block, span, first_end, kind, source, target, False)


@inlined
def _row_after(
    scoring: Scoring, block: _Block, span: int, first_end: int, symbol: int, position: int,
    source: int, target: int,
) -> None:  # fmt: skip
    """Go on over a symbol. No word of the block ends before the column at `first_end`."""
    rows = block.forward
    kind = min(position, len(scoring.positions) - 1) * len(scoring.pairs) + symbol
    after, diagonal = splat(rows, scoring.gaps[_AFTER, symbol]), load(rows, source)
    left = diagonal + splat(rows, scoring.gaps[_BEFORE, symbol])
    store(rows, target, left)
    at = WIDTH
    while at < span:
        above = load(rows, source + at)
        paired, diagonal = diagonal + load(block.gains, kind * span + at - WIDTH), above
        if at >= first_end:
            above = above + (after & load(block.ended, at))
        left = maximum(maximum(paired, above), left)
        store(rows, target + at, left)
        at += _step(block)


@kernel
def _align(
    scoring: Scoring, words: _Words, members: Array, block: _Block, texts: _Texts, out: Array,
    column: int,
) -> None:  # fmt: skip
    """Put the scores of up to 64 `members` into the rows of `out`, from a column on."""
    span = (words.starts[members[-1] + 1] - words.starts[members[-1]] + 1) * WIDTH
    first_end = (words.starts[members[0] + 1] - words.starts[members[0]]) * WIDTH
    _load_block(scoring, words, members, span, block)
    done = 0
    for node in range(len(texts.trie.nodes) // NODE):
        word, parent, symbol, depth, to_come = read_node(texts.trie.nodes, node)
        source = (parent & _SLOTS - 1 if depth else _SLOTS) * span
        if not to_come:
            while done <= texts.ending_of[word]:
                _fill_ending(scoring, block, span, first_end, texts.endings, done)
                done += 1
            rest = texts.endings[texts.ending_of[word], _ROW] * span
            best, at = load(block.forward, source) + load(block.backward, rest), WIDTH
            while at < span:
                joined = load(block.forward, source + at) + load(block.backward, rest + at)
                best, at = maximum(best, joined), at + _step(block)
            best = best + load(block.unpaired, 0) + splat(out, texts.unpaired[word])
            store(out, word * out.shape[1] + column, best)
        else:
            target = (word & _SLOTS - 1) * span
            _row_after(scoring, block, span, first_end, symbol, depth, source, target)


@kernel
def _fill_matrix(
    scoring: Scoring, words: _Words, columns: Array, block: _Block, texts: _Texts, out: Array
) -> None:
    for first in range(0, len(columns), WIDTH):
        _align(scoring, words, columns[first : first + WIDTH], block, texts, out, first)


@kernel
def _add_sums(
    scoring: Scoring, words: _Words, rows: Array, block: _Block, texts: _Texts, table: Array,
    sums: Array, out: Array,
) -> None:  # fmt: skip
    for first in range(0, len(rows), WIDTH):
        members = rows[first : first + WIDTH]
        _align(scoring, words, members, block, texts, table, 0)
        sum_by_list(texts.trie, len(table), None, table, 0, sums)
        for lane in range(len(members)):
            for column in range(0, out.shape[1], WIDTH):
                at = (first + lane) * out.shape[1] + column
                store(out, at, load(out, at) + convert(out, load(sums, (column + lane) * WIDTH)))
