"""How regular the sound correspondences of two words are, judged by all the other concepts.

Unlike in LexStat, each pair of words counts by its probability of being cognate, no concept
vouches for itself, and sparse counts fall back on the sound-class scores. That keeps short lists
reliable.
"""

from typing import NamedTuple

import numpy as np

from lexiphy.alignment.pairwise import GLOBAL, SCALE, align, trace, workspace
from lexiphy.cognates.class_arrays import ClassArrays
from lexiphy.cognates.encoded import EncodedWords, pair_place
from lexiphy.support.compiled import inlined, kernel
from lexiphy.support.threads import run_all

Array = np.ndarray

# Log-odds against chance, summed and averaged over the columns, by sound class and by sound; the
# same with the first columns counting most; and how much evidence the language pair has.
REGULARITY = ("class_odds", "class_mean", "sound_odds", "sound_mean", "first_odds", "support")
CLASS_ODDS, CLASS_MEAN, SOUND_ODDS, SOUND_MEAN, FIRST_ODDS, SUPPORT = range(len(REGULARITY))

_GAP_SHARE = 0.15  # of the places in the alignments of unrelated words
_CLASS_PRIOR, _SOUND_PRIOR = 60.0, 100.0  # how many columns each fallback is worth


class _Inventory(NamedTuple):
    """Sounds count from 1, as 0 is the gap. The shares are by language."""

    sounds: Array
    class_of: Array
    class_shares: Array
    sound_shares: Array
    prior: Array  # the odds of two classes before any counting


def add_regularity(
    encoded: EncodedWords,
    arrays: ClassArrays,
    probabilities: Array,
    out: Array,
    threads: int | None,
) -> None:
    """Fill the rows `REGULARITY`, with a column for each pair of words."""
    sounds, languages = encoded.sounds.codes + np.uint32(1), encoded.language_count
    class_of = np.zeros(len(encoded.sounds.inventory) + 1, np.uint32)
    class_of[sounds] = arrays.classes.symbols
    inventory = _Inventory(
        sounds,
        class_of,
        _shares(arrays, arrays.classes.symbols, languages, len(arrays.global_table)),
        _shares(arrays, sounds, languages, len(class_of)),
        np.exp(0.3 * arrays.global_table / SCALE - 1),
    )
    run_all(
        lambda a: _regularity(arrays, inventory, probabilities, a, out),
        range(languages),
        threads,
        "Regularity",
    )


@kernel
def _shares(arrays: ClassArrays, symbols: Array, languages: int, kinds: int) -> Array:
    """f(x) = (1 - gap share) count(x) / the language's sounds; f(gap) = the gap share."""
    shares, totals = np.zeros((languages, kinds)), np.zeros(languages)
    for word, form in enumerate(arrays.pair_index.forms):
        for at in range(arrays.classes.starts[form], arrays.classes.starts[form + 1]):
            shares[arrays.pair_index.languages[word], symbols[at]] += 1
            totals[arrays.pair_index.languages[word]] += 1
    for language in range(languages):
        for kind in range(kinds):
            shares[language, kind] *= (1 - _GAP_SHARE) / totals[language]
        shares[language, 0] = _GAP_SHARE
    return shares


@kernel
def _aligned(arrays: ClassArrays, sounds: Array, a: int, b: int) -> tuple[Array, Array]:
    """Two languages' word pairs as (place, concept, first column, end), and the columns' sounds."""
    cells, index, classes = arrays.cells, arrays.pair_index, arrays.classes
    size = 0
    for concept in range(len(cells)):
        size += (cells[concept, a + 1] - cells[concept, a]) * (
            cells[concept, b + 1] - cells[concept, b]
        )
    pairs, found = (
        np.empty((size, 4), np.int64),
        np.empty((size * 2 * arrays.longest, 2), np.uint32),
    )
    moves, row, columns = workspace(arrays.longest)
    size = end = 0
    for concept in range(len(cells)):
        for i in range(cells[concept, a], cells[concept, a + 1]):
            for j in range(max(i + 1, cells[concept, b]), cells[concept, b + 1]):
                forms = index.forms[i], index.forms[j]
                _, m, n = align(
                    arrays.global_table, classes, forms[0], forms[1], GLOBAL, moves, row
                )
                pairs[size, 0], pairs[size, 1], pairs[size, 2] = (
                    pair_place(index, concept, i, j),
                    concept,
                    end,
                )
                for back in range(trace(moves, m, n, GLOBAL, columns) - 1, -1, -1):
                    for side in range(2):
                        at = columns[back, side]
                        found[end, side] = (
                            sounds[classes.starts[forms[side]] + at] if at >= 0 else 0
                        )
                    end += 1
                pairs[size, 3] = end
                size += 1
    return pairs[:size], found[:end]


@inlined
def _count(
    pairs: Array, columns: Array, probabilities: Array, sign: int, class_of: Array, counts: tuple
) -> float:
    """Add the columns of some pairs to the counts, or take them away; return their weight."""
    by_class, by_sound = counts
    total = 0.0
    for pair in range(len(pairs)):
        weight = sign * probabilities[pairs[pair, 0]]
        for at in range(pairs[pair, 2], pairs[pair, 3]):
            by_sound[columns[at, 0], columns[at, 1]] += weight
            by_class[class_of[columns[at, 0]], class_of[columns[at, 1]]] += weight
            total += weight
    return total


@inlined
def _judge(
    inventory: _Inventory,
    a: int,
    b: int,
    columns: Array,
    counts: tuple,
    total: float,
    out: Array,
    place: int,
) -> None:
    """Sum log r over the columns (x, y): r = (count(x, y) / (f(x) f(y)) + k prior) / (total + k).

    f is a sound's share in its language. The prior of two classes comes from their SCA score, and
    that of two sounds is the r of their classes.
    """
    by_class, by_sound = counts
    class_odds = sound_odds = first_odds = 0.0
    fading = 1.0
    for at in range(len(columns)):
        x, y = columns[at, 0], columns[at, 1]
        i, j = inventory.class_of[x], inventory.class_of[y]
        seen = max(0, by_class[i, j]) / (
            inventory.class_shares[a, i] * inventory.class_shares[b, j]
        )
        ratio = (seen + _CLASS_PRIOR * inventory.prior[i, j]) / (total + _CLASS_PRIOR)
        class_odds += np.log(ratio)
        seen = max(0, by_sound[x, y]) / (
            inventory.sound_shares[a, x] * inventory.sound_shares[b, y]
        )
        ratio *= 1.5 if x == y else 0.8 if i == j else 1.0
        odds = np.log((seen + _SOUND_PRIOR * ratio) / (total + _SOUND_PRIOR))
        sound_odds, first_odds, fading = sound_odds + odds, first_odds + odds * fading, fading * 0.6
    out[CLASS_ODDS, place], out[CLASS_MEAN, place] = (
        np.arcsinh(class_odds / 4),
        class_odds / len(columns),
    )
    out[SOUND_ODDS, place], out[SOUND_MEAN, place] = (
        np.arcsinh(sound_odds / 4),
        sound_odds / len(columns),
    )
    out[FIRST_ODDS, place], out[SUPPORT, place] = (
        first_odds,
        np.log1p(min(max(0, total), 1500) / 50),
    )


@kernel
def _regularity(
    arrays: ClassArrays, inventory: _Inventory, probabilities: Array, a: int, out: Array
) -> None:
    """The pairs of language a with itself and with each later language."""
    class_of = inventory.class_of
    counts = np.zeros(inventory.prior.shape), np.zeros((len(class_of), len(class_of)))
    for b in range(a, len(inventory.class_shares)):
        pairs, columns = _aligned(arrays, inventory.sounds, a, b)
        total, first = _count(pairs, columns, probabilities, 1, class_of, counts), 0
        for last in range(1, len(pairs) + 1):
            if last == len(pairs) or pairs[last, 1] != pairs[first, 1]:
                rest = total + _count(
                    pairs[first:last], columns, probabilities, -1, class_of, counts
                )
                for pair in range(first, last):
                    own = columns[pairs[pair, 2] : pairs[pair, 3]]
                    _judge(inventory, a, b, own, counts, rest, out, pairs[pair, 0])
                _count(pairs[first:last], columns, probabilities, 1, class_of, counts)
                first = last
        for x, y in columns:
            counts[1][x, y] = counts[0][class_of[x], class_of[y]] = 0
