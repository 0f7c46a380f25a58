"""Aligning any pairs of a list's words, as `combined` sees them: without tones and boundaries."""

from typing import NamedTuple

import numpy as np

from lexiphy.alignment.pairwise import (
    GLOBAL,
    Sequences,
    align,
    score_table,
    trace,
    workspace,
)
from lexiphy.alignment.sequences import Sounds, without
from lexiphy.cognates.encoded import EncodedWords
from lexiphy.sounds.classes import SCA_CLASSES, sca_scores
from lexiphy.sounds.prosody import TONE
from lexiphy.support.compiled import kernel
from lexiphy.support.ragged import take_runs

Array = np.ndarray

CLASSES, CODES = len(SCA_CLASSES), 256
GAP_SHARE = 0.15  # of the places in the alignments of unrelated words
SCORES = sca_scores()
SCORES[0, :] = SCORES[:, 0] = -2
SCA_TABLE = score_table(SCORES, gap=-2)


class Words(NamedTuple):
    """A sound's code is 0 for the gap, its class's if it is rare, and else one of its own.

    Attributes:
        classes, codes: The forms' sounds.
        class_of, is_vowel: For each code.
        lengths, morphemes, keys: For each word, the number of its sounds and of its parts
            between tones and boundaries, and a hash of its classes.
        shares: For each language and code, f(x) = (1 - gap share) count(x) / all its sounds.
    """

    encoded: EncodedWords
    classes: Sequences
    codes: Array
    class_of: Array
    is_vowel: Array
    lengths: Array
    morphemes: Array
    keys: Array
    shares: Array


class Columns(NamedTuple):
    """Pair p aligns two words in the columns `starts[p]:starts[p + 1]`, each x × CODES + y."""

    first: Array
    second: Array
    starts: Array
    sounds: Array

    def repeat(self, values: Array) -> Array:
        """A value for each pair, as one for each column."""
        return values.repeat(np.diff(self.starts))


def bare_words(encoded: EncodedWords) -> Words:
    # Any two tones, or boundaries, would pass for a correspondence.
    sounds, forms = without(encoded.sounds, encoded.sounds.sonority >= TONE), encoded.forms
    classes, starts = sounds.classes, sounds.classes.starts
    lengths = np.diff(starts)[forms]
    places = take_runs(starts, forms)[1]
    codes, class_of = _codes(sounds, places)
    is_vowel = np.isin(class_of, [SCA_CLASSES.index(name) for name in "AEIOUY"])
    cells = encoded.languages.repeat(lengths) * len(class_of) + codes[places]
    counts = np.bincount(cells, minlength=encoded.language_count * len(class_of))
    counts = counts.reshape(encoded.language_count, -1)
    shares = (1 - GAP_SHARE) * counts / counts.sum(axis=1, keepdims=True).clip(1)
    shares[:, 0] = GAP_SHARE
    positions = np.arange(len(codes)) - starts[:-1].repeat(np.diff(starts))
    keys = np.add.reduceat((classes.symbols + 37 * positions) ** 3 % 65_521, starts[:-1])
    morphemes = _morphemes(encoded.sounds)[forms]
    return Words(
        encoded, classes, codes, class_of, is_vowel, lengths, morphemes, keys[forms], shares
    )


def _codes(sounds: Sounds, used: Array) -> tuple[Array, Array]:
    """Each segment's code, by how often the `used` segments have its sound; each code's class."""
    uses = np.bincount(sounds.codes[used], minlength=len(sounds.inventory))
    commonest = np.lexsort((np.array(sounds.inventory), -uses))[
        : min(CODES - CLASSES, np.count_nonzero(uses))
    ]
    own = np.zeros(len(uses), np.uint8)
    own[commonest] = CLASSES + np.arange(len(commonest))
    codes = np.where(own[sounds.codes], own[sounds.codes], sounds.classes.symbols).astype(np.uint8)
    class_of = np.arange(CLASSES + len(commonest), dtype=np.uint8)
    class_of[codes] = sounds.classes.symbols
    return codes, class_of


def _morphemes(sounds: Sounds) -> Array:
    is_mark, starts = sounds.sonority >= TONE, sounds.classes.starts[:-1]
    may_begin = np.roll(is_mark, 1)
    may_begin[starts] = True
    return np.add.reduceat((may_begin & ~is_mark).astype(int), starts).clip(1)


def align_pairs(words: Words, first: Array, second: Array) -> Columns:
    """The best global alignments by SCA's scores."""
    forms, lengths = words.encoded.forms, words.lengths
    starts = np.zeros(len(first) + 1, np.int64)
    sounds = np.empty(int(lengths[first].sum() + lengths[second].sum()), np.uint16)
    room = workspace(int(lengths.max(initial=1)))
    _align(
        SCA_TABLE, words.classes, words.codes, forms[first], forms[second], *room, starts, sounds
    )
    return Columns(first, second, starts, sounds[: starts[-1]])


@kernel
def _align(
    table: Array, classes: Sequences, codes: Array, first: Array, second: Array,
    moves: Array, row: Array, columns: Array, starts: Array, out: Array,
) -> None:  # fmt: skip
    at = 0
    for pair in range(len(first)):
        a, b = first[pair], second[pair]
        _, m, n = align(table, classes, a, b, GLOBAL, moves, row)
        for back in range(trace(moves, m, n, GLOBAL, columns) - 1, -1, -1):
            i, j = columns[back, 0], columns[back, 1]
            x = codes[classes.starts[a] + i] if i >= 0 else 0
            out[at] = x * CODES + (codes[classes.starts[b] + j] if j >= 0 else 0)
            at += 1
        starts[pair + 1] = at


def by_codes(table: Array, dtype: type = np.float32) -> Array:
    """A table for pairs of codes, or several such, as `Columns.sounds` indexes it."""
    full: Array = np.zeros((*table.shape[:-1], CODES), dtype)
    full[..., : table.shape[-1]] = table
    return full.reshape(*table.shape[:-2], -1)


STRETCHES = ("mean", "sum", "best_stretch", "best_start", "best_end", "first")


def stretches(columns: Columns, odds: Array, out: Array) -> None:
    """Fill the rows `STRETCHES` from each column's log-odds.

    The best stretch is any run of columns, so an unmarked affix does not hide a stem. In `first`,
    each column counts 0.6 times as much as the one before.
    """
    _stretches(columns.starts, odds, out)
    np.arcsinh(out[1:5] / 4, out=out[1:5])


@kernel
def _stretches(starts: Array, odds: Array, out: Array) -> None:
    for pair in range(len(starts) - 1):
        total = stretch = ending = first = 0.0
        start, fading = -9.0, 1.0
        for at in range(np.uint64(starts[pair]), np.uint64(starts[pair + 1])):
            total, ending = total + odds[at], max(0.0, ending) + odds[at]
            stretch, start = max(stretch, ending), max(start, total)
            first, fading = first + fading * odds[at], fading * 0.6
        out[0, pair], out[1, pair] = total / (starts[pair + 1] - starts[pair]), total
        out[2, pair], out[3, pair], out[4, pair], out[5, pair] = stretch, start, ending, first
