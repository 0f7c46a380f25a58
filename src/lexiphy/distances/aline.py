"""ALINE (Kondrak 2000): local alignment by phonetic features, one word against 64 at a time.

With d the salience-weighted difference of two sounds' features, and V a vowel's penalty:

    sub(p, q)     = SUBSTITUTION - d(p, q) - V(p) - V(q)
    exp(p, q1 q2) = EXPANSION - d(p, q1) - d(p, q2) - V(p) - max(V(q1), V(q2))
    S(i, j) = max(0, S(i-1, j) + SKIP, S(i, j-1) + SKIP, S(i-1, j-1) + sub(a_i, b_j),
                  S(i-1, j-2) + exp(a_i, b_j-1 b_j), S(i-2, j-1) + exp(b_j, a_i-1 a_i))

Two words' score s is the greatest S, and their distance is 1 - 2 s(a, b) / (s(a, a) + s(b, b)).
"""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from lexiphy.distances.lists import EncodedLists, Vocabulary
from lexiphy.distances.phonetic_features import (
    CONSONANT_SALIENCE,
    VOWEL_PLACE,
    VOWEL_SALIENCE,
    Sound,
    sound_of,
)
from lexiphy.sounds import asjpcode
from lexiphy.sounds.ipa import Segments
from lexiphy.support.compiled import inlined, kernel
from lexiphy.support.lanes import WIDTH, aligned, convert, load, maximum, splat, store

Array = np.ndarray

_UNIT = 2  # every score is a whole number of halves
_SKIP, _SUBSTITUTION, _EXPANSION, _VOWEL = (_UNIT * score for score in (-10, 35, 45, 5))
_NEVER = -4000  # the score of a move that must not be chosen; four of them fit in 16 bits


class AlineWords(NamedTuple):
    """Word w is `sounds[starts[w]:starts[w + 1]]`. Scores are in halves."""

    sounds: Array
    starts: Array
    substitutions: Array  # by two sounds
    penalties: Array  # V, by sound
    self_scores: Array  # by word


def aline_distances(words: Sequence[Segments]) -> Array:
    """The square matrix of ALINE's distances, from 0 to 1.

    For many small matrices, call `encode_words` once and `word_matrix` for each.

    Args:
        words: Each word's IPA segments. Tones and boundaries are ignored.

    >>> aline_distances([("t", "a", "n"), ("d", "a", "n")]).round(3).tolist()
    [[0.0, 0.053], [0.053, 0.0]]
    """
    everything = np.arange(len(words), dtype=np.uint32)
    return word_matrix(encode_words(words), everything, everything)


def encode_words(words: Sequence[Segments]) -> AlineWords:
    """IPA words as the arrays that `word_matrix` takes. A word of no sound equals only itself."""
    distinct = set(chain.from_iterable(words))
    silent = {s for s in distinct if not sound_of(s) and not asjpcode.unknown_letters(s)}
    heard = [[s for s in word if s not in silent] or ["".join(word)] for word in words]
    segments = list(chain.from_iterable(heard))
    code_of = {segment: code for code, segment in enumerate(dict.fromkeys(segments))}
    codes = np.fromiter(map(code_of.__getitem__, segments), np.uint32, len(segments))
    return _encode(list(code_of), codes, np.cumsum([0, *map(len, heard)]))


class Aline:
    """The word measure, for lists in ASJPcode."""

    def __init__(self, lists: EncodedLists) -> None:
        segments = asjpcode.to_ipa(tuple(lists.symbols.tolist()))
        self._words = _encode(segments, lists.codes, lists.starts)

    def matrix(self, rows: Vocabulary, columns: Vocabulary) -> Array:
        return word_matrix(self._words, rows.words, columns.words)

    def total(self, rows: Vocabulary, columns: Vocabulary) -> Array:
        return _total(self._words, rows, columns)


def _encode(segments: Sequence[str], codes: Array, starts: Array) -> AlineWords:
    """Segments with the same features share a number. An unknown one matches only itself."""
    numbers: dict[Sound | str, int] = {}
    number_of = [numbers.setdefault(sound_of(each) or each, len(numbers)) for each in segments]
    sounds = np.array(number_of, np.uint32)[codes]
    substitutions, penalties = _scores(list(numbers))
    running = np.concatenate([[0], substitutions.diagonal()[sounds].cumsum()])
    self_scores = np.diff(running[starts])
    dtype = np.int16 if self_scores.max(initial=0) < 2**15 + _NEVER else np.int32
    return AlineWords(
        sounds, starts, substitutions.astype(dtype), penalties.astype(dtype), self_scores
    )


def _scores(sounds: list[Sound | str]) -> tuple[Array, Array]:
    """sub for each pair of sounds, and V for each."""
    known = np.array([isinstance(sound, Sound) for sound in sounds], bool)
    features = np.zeros((len(sounds), len(Sound._fields)))
    for row in np.flatnonzero(known):
        features[row] = sounds[row]
    is_vowel = features[:, Sound._fields.index("place")] == VOWEL_PLACE
    vowels, differences = np.outer(is_vowel, is_vowel), np.zeros((len(sounds), len(sounds)))
    for values, *saliences in zip(features.T, VOWEL_SALIENCE, CONSONANT_SALIENCE, strict=True):
        differences += abs(values[:, None] - values) * np.where(vowels, *saliences)
    penalties = _VOWEL * is_vowel
    scores = _SUBSTITUTION - np.round(_UNIT * differences) - penalties[:, None] - penalties
    return np.where(
        np.outer(known, known) | np.eye(len(sounds), dtype=bool), scores, _NEVER
    ), penalties


class _Block(NamedTuple):
    """Up to 64 words, one to a lane. The arrays are by position and lane.

    An expansion is two substitutions and a correction. With K = EXPANSION - 2 SUBSTITUTION:
    exp(p, q1 q2) = sub(p, q1) + sub(p, q2) + K + V(p) + min(V(q1), V(q2)).
    """

    substitutions: Array  # first by the other word's sound; past a word's end, _NEVER
    as_one: Array  # K + V(b_j)
    as_two: Array  # K + min(V(b_j-1), V(b_j))
    self_scores: Array  # by lane alone
    cells: Array  # room for a row of S
    paired: Array  # room for a row of S(i-1, j-1) + sub(a_i, b_j)


@kernel
def _load_block(words: AlineWords, members: Array) -> _Block:
    dtype, size = words.substitutions.dtype, 0
    for word in members:
        size = max(size, words.starts[word + 1] - words.starts[word])
    span = size * WIDTH
    block = _Block(
        aligned(len(words.penalties) * span, dtype), aligned(span, dtype), aligned(span, dtype),
        aligned(WIDTH, np.float64), aligned(span, dtype), aligned(span, dtype),
    )  # fmt: skip
    block.substitutions[:] = _NEVER
    for lane, word in enumerate(members):
        block.self_scores[lane], before = words.self_scores[word], 0
        for position, sound in enumerate(words.sounds[words.starts[word] : words.starts[word + 1]]):
            at, penalty = position * WIDTH + lane, words.penalties[sound]
            for other, score in enumerate(words.substitutions[sound]):
                block.substitutions[np.uint64(other * span + at)] = score
            block.as_one[at] = _EXPANSION - 2 * _SUBSTITUTION + penalty
            block.as_two[at] = _EXPANSION - 2 * _SUBSTITUTION + min(before, penalty)
            before = penalty
    return block


@inlined
def _distances(words: AlineWords, word: int, block: _Block) -> Any:
    """The distances from one word to those in the lanes."""
    cells, span, start = block.cells, len(block.cells), words.starts[word]
    zero, never, skip = splat(cells, 0), splat(cells, _NEVER), splat(cells, _SKIP)
    best, before = zero, 0
    for step in range(words.starts[word + 1] - start):
        sound = words.sounds[np.uint64(start + step)]
        penalty = words.penalties[sound]
        as_one, as_two = splat(cells, penalty), splat(cells, min(before, penalty))
        diagonal, left, paired, before = zero, zero, never, penalty
        for position in range(np.uint64(span // WIDTH)):
            at = int(np.int64(position)) * WIDTH
            above = load(cells, at) if step else zero
            paired_above = load(block.paired, at) if step else never
            score = load(block.substitutions, sound * span + at)
            expanded = score + maximum(
                paired + load(block.as_two, at) + as_one,
                paired_above + load(block.as_one, at) + as_two,
            )
            paired = diagonal + score
            matched = maximum(maximum(paired, expanded), zero)
            left, diagonal = maximum(matched, maximum(above, left) + skip), above
            best = maximum(best, matched)
            store(cells, at, left)
            store(block.paired, at, paired)
    both = load(block.self_scores, 0) + splat(block.self_scores, words.self_scores[word])
    found = convert(block.self_scores, best)
    return (both - found - found) / both


@kernel
def word_matrix(words: AlineWords, rows: Array, columns: Array) -> Array:
    """The distances between two arrays of word numbers; quickest if `columns` are by length."""
    result, found = np.empty((len(rows), len(columns))), aligned(WIDTH, np.float64)
    for first in range(0, len(columns), WIDTH):
        members = columns[first : first + WIDTH]
        block = _load_block(words, members)
        for row, word in enumerate(rows):
            store(found, 0, _distances(words, word, block))
            target = result[row, first:]
            for lane in range(len(members)):
                target[lane] = found[lane]
    return result


@kernel
def _total(words: AlineWords, rows: Vocabulary, columns: Vocabulary) -> Array:
    """result[A, B] = the sum of weight(a) weight(b) distance(a, b) over a in A and b in B."""
    result = np.zeros((rows.lists, columns.lists))
    sums = aligned(columns.lists * WIDTH, np.float64)
    for first in range(0, len(rows.words), WIDTH):
        last = min(first + WIDTH, len(rows.words))
        block = _load_block(words, rows.words[first:last])
        sums[:] = 0
        for column, word in enumerate(columns.words):
            found = _distances(words, word, block)
            for use in range(columns.first_use[column], columns.first_use[column + 1]):
                at = np.int64(columns.use_list[use]) * WIDTH
                store(sums, at, load(sums, at) + found * splat(sums, columns.use_weight[use]))
        for use in range(rows.first_use[first], rows.first_use[last]):
            target, source = result[rows.use_list[use]], sums[rows.use_word[use] - first :]
            for column in range(columns.lists):
                target[column] += rows.use_weight[use] * source[column * WIDTH]
    return result
