"""Global alignment scores of one word against 64 others at a time, in 16-bit integers.

Unlike `alignment.pairwise`, this finds no alignment, only its score, some fifty times as fast.

    S(i, j) = max(S(i-1, j-1) + pairs[a_i, b_j] (positions[i] + positions[j]),
                  S(i-1, j) + gap(a_i), S(i, j-1) + gap(b_j))
"""

from typing import NamedTuple

import numpy as np

from lexiphy.distances.lists import Vocabulary
from lexiphy.support.compiled import inlined, kernel
from lexiphy.support.lanes import WIDTH, aligned, convert, load, maximum, splat, store

Array = np.ndarray
_CHUNK = 128


class Scoring(NamedTuple):
    """Words, and the scores to align them with.

    A pair of symbols at positions i and j earns `pairs` x (`positions[i]` + `positions[j]`).
    `gaps` has each symbol's score when left unpaired before, inside and after the other word.
    """

    symbols: Array
    starts: Array
    pairs: Array
    positions: Array
    gaps: Array


@inlined
def _size(scoring: Scoring, word: int) -> int:
    return scoring.starts[word + 1] - scoring.starts[word]


@kernel
def _load_block(scoring: Scoring, words: Array) -> tuple[Array, Array]:
    """For words of one length: each symbol's, and each kind of gap's, scores by position."""
    size = _size(scoring, words[0])
    pairs = aligned(len(scoring.pairs) * size * WIDTH, scoring.pairs.dtype)
    gaps = aligned(3 * size * WIDTH, scoring.pairs.dtype)
    for lane, word in enumerate(words):
        for position in range(size):
            symbol = scoring.symbols[scoring.starts[word] + position]
            for other, score in enumerate(scoring.pairs[symbol]):
                pairs[np.uint64((other * size + position) * WIDTH + lane)] = score
            for kind in range(3):
                gaps[(kind * size + position) * WIDTH + lane] = scoring.gaps[kind, symbol]
    return pairs, gaps


@kernel
def _align_block(scoring: Scoring, pairs: Array, gaps: Array, texts: Array, out: Array) -> None:
    span = len(gaps) // 3
    size, cells, top = span // WIDTH, aligned(span, out.dtype), aligned(span, out.dtype)
    edge = splat(out, 0)
    for at in range(0, span, WIDTH):
        edge = edge + load(gaps, at)
        store(top, at, edge)
    for row, text in enumerate(texts):
        length, lead, left = _size(scoring, text), 0, edge
        for step in range(length):
            symbol = scoring.symbols[np.uint64(scoring.starts[text] + step)]
            scores, own = symbol * span, span * (1 + (step == length - 1))
            diagonal, lead = splat(out, lead), lead + scoring.gaps[0, symbol]
            left, weight = splat(out, lead), scoring.positions[step]
            inside, after = scoring.gaps[1, symbol], scoring.gaps[2, symbol]
            for position in range(np.uint64(size)):
                at = int(np.int64(position)) * WIDTH
                above = load(cells, at) if step else load(top, at)
                factor = splat(out, weight + scoring.positions[position])
                best = diagonal + load(pairs, scores + at) * factor
                best = maximum(best, above + splat(out, inside if at + WIDTH < span else after))
                left, diagonal = maximum(best, left + load(gaps, own + at)), above
                store(cells, at, left)
        store(out, row * WIDTH, left)


@kernel
def _blocks(scoring: Scoring, words: Array) -> list[tuple[Array, Array]]:
    """The words in groups of one length and at most 64: their places, and the words themselves."""
    blocks, done = [], np.zeros(len(words), np.bool_)
    for first in range(len(words)):
        if not done[first]:
            places, members, count = np.empty(WIDTH, np.int64), np.empty(WIDTH, words.dtype), 0
            for at in range(first, len(words)):
                if not done[at] and _size(scoring, words[at]) == _size(scoring, words[first]):
                    places[count], members[count], done[at] = at, words[at], True
                    count += 1
                    if count == WIDTH:
                        break
            blocks.append((places[:count], members[:count]))
    return blocks


@kernel
def score_matrix(scoring: Scoring, rows: Array, columns: Array) -> Array:
    result = np.empty((len(rows), len(columns)), np.float32)
    found = aligned(len(rows) * WIDTH, scoring.pairs.dtype)
    for places, words in _blocks(scoring, columns):
        pairs, gaps = _load_block(scoring, words)
        _align_block(scoring, pairs, gaps, rows, found)
        for row in range(len(rows)):
            for lane, place in enumerate(places):
                result[row, place] = found[row * WIDTH + lane]
    return result


@kernel
def sums_by_list(scoring: Scoring, words: Array, vocabulary: Vocabulary) -> Array:
    """For each of `words` and each list, the summed scores against the list's words."""
    result = np.empty((len(words), vocabulary.lists), np.float32)
    found, sums = (
        aligned(_CHUNK * WIDTH, scoring.pairs.dtype),
        aligned(vocabulary.lists * WIDTH, np.int32),
    )
    for places, members in _blocks(scoring, words):
        pairs, gaps = _load_block(scoring, members)
        sums[:] = 0
        for start in range(0, len(vocabulary.words), _CHUNK):
            stop = min(start + _CHUNK, len(vocabulary.words))
            _align_block(scoring, pairs, gaps, vocabulary.words[start:stop], found)
            for use in range(vocabulary.first_use[start], vocabulary.first_use[stop]):
                scores = convert(sums, load(found, (vocabulary.use_word[use] - start) * WIDTH))
                at = np.int64(vocabulary.use_list[use]) * WIDTH
                store(sums, at, load(sums, at) + scores)
        for first in range(0, vocabulary.lists, 16):
            for lane, place in enumerate(places):
                target, source = result[place, first : first + 16], sums[first * WIDTH + lane :]
                for owner in range(len(target)):
                    target[owner] = source[owner * WIDTH]
    return result
