"""LexStat (List 2012): word distances from each language pair's sound correspondences.

A pair's score table is used at once and dropped, so memory does not grow with the tables.
"""

import numpy as np

from lexiphy.alignment.pairwise import (
    GLOBAL,
    LOCAL,
    OVERLAP,
    SCALE,
    align,
    distance,
    self_score,
    trace,
    workspace,
)
from lexiphy.cognates.class_arrays import ClassArrays, class_arrays
from lexiphy.cognates.encoded import EncodedWords, pair_place
from lexiphy.support.compiled import inlined, kernel
from lexiphy.support.threads import run_all

Array = np.ndarray

_PRELIMINARY = 0.7  # the greatest distance of a pair whose correspondences are counted


def lexstat_distances(encoded: EncodedWords, runs: int, seed: int, threads: int | None) -> Array:
    arrays, out = class_arrays(encoded), encoded.for_pairs()
    own, languages = np.zeros(len(encoded.forms), np.int64), range(encoded.language_count)
    # Each language's table with itself comes first: it gives the words' own scores.
    for spans in (
        [(a, a, a + 1) for a in languages],
        [(a, a + 1, len(languages)) for a in languages],
    ):
        run_all(
            lambda span: _score(arrays, *span, runs, seed % 2**32, own, out),
            spans,
            threads,
            "LexStat",
        )
    return out


@kernel
def _form_pairs(arrays: ClassArrays, a: int, b: int) -> tuple[Array, Array]:
    """The distinct pairs of forms for one concept; within a language, each form with itself."""
    cells, forms, size = arrays.cells, arrays.pair_index.forms, 0
    for concept in range(len(cells)):
        size += (cells[concept, a + 1] - cells[concept, a]) * (
            cells[concept, b + 1] - cells[concept, b]
        )
    firsts, seconds, count = np.empty(size, np.int64), np.empty(size, np.int64), 0
    for concept in range(len(cells)):
        for first in range(cells[concept, a], cells[concept, a + 1]):
            for second in range(cells[concept, b], cells[concept, b + 1]):
                is_new = a != b or first == second
                if arrays.repeated[first] and arrays.repeated[second]:
                    for at in range(count):
                        is_new &= firsts[at] != forms[first] or seconds[at] != forms[second]
                if is_new:
                    firsts[count], seconds[count] = forms[first], forms[second]
                    count += 1
    return firsts[:count], seconds[:count]


@inlined
def _count(
    arrays: ClassArrays,
    table: Array,
    mode: int,
    a: int,
    b: int,
    cut: float,
    work: tuple,
    counts: Array,
) -> bool:
    """Align two forms; unless their distance exceeds `cut`, add half of each column to `counts`."""
    classes, symbols = arrays.classes, arrays.symbols.symbols
    moves, row, columns = work
    score, i, j = align(table, classes, a, b, mode, moves, row)
    own = self_score(table, classes, a) + self_score(table, classes, b) if cut < np.inf else 0
    if distance(score, own) > cut:
        return False
    for at in range(trace(moves, i, j, mode, columns)):
        i, j = columns[at, 0], columns[at, 1]
        first = symbols[np.uint64(classes.starts[a] + max(i, 0))] * np.uint64(i >= 0)
        second = symbols[np.uint64(classes.starts[b] + max(j, 0))] * np.uint64(j >= 0)
        counts[first, second] += 0.5
    return True


@kernel
def _tally(arrays: ClassArrays, firsts: Array, seconds: Array, cut: float) -> tuple[Array, int]:
    """Correspondence counts over pairs of forms, and how many local alignments were kept."""
    counts, work = np.zeros(arrays.symbol_scores.shape), workspace(arrays.longest)
    kept = 0
    for at in range(len(firsts)):
        a, b = firsts[at], seconds[at]
        _count(arrays, arrays.global_table, GLOBAL, a, b, cut, work, counts)
        kept += _count(arrays, arrays.local_table, LOCAL, a, b, cut, work, counts)
    return counts, kept


@kernel
def _chance_pairs(firsts: Array, seconds: Array, runs: int, seed: int) -> tuple[Array, Array]:
    """Draw from all n x n combinations without replacement, each word about equally often."""
    size = len(firsts)
    np.random.seed(seed)  # numba keeps one generator for each thread
    firsts, seconds = firsts.copy(), seconds.copy()
    for at in range(size):
        i, j = np.random.randint(at, size), np.random.randint(at, size)
        firsts[at], firsts[i], seconds[at], seconds[j] = (
            firsts[i],
            firsts[at],
            seconds[j],
            seconds[at],
        )
    draws = min(runs, size * size)
    left, right = np.empty(draws, np.int64), np.empty(draws, np.int64)
    for draw in range(draws):
        left[draw], right[draw] = firsts[draw % size], seconds[(draw + draw // size) % size]
    return left, right


@kernel
def _table(arrays: ClassArrays, a: int, b: int, runs: int, seed: int) -> Array:
    """The scores of two languages: s(x, y) = (2 log2(attested² / expected²) + sca(x, y)) / 3.

    `attested` counts x aligned with y in likely cognates, and `expected` in chance pairs.
    """
    firsts, seconds = _form_pairs(arrays, a, b)
    attested, kept = _tally(arrays, firsts, seconds, _PRELIMINARY)
    firsts, seconds = _chance_pairs(
        firsts, seconds, runs, (seed * 1_000_003 + a * 4099 + b) % 2**32
    )
    expected, _ = _tally(arrays, firsts, seconds, np.inf)
    table = np.empty(attested.shape, np.int64)
    for i in range(len(table)):
        for j in range(len(table)):
            found = attested[i, j] if a == b or attested[i, j] > 1 else 0.0
            chance = expected[i, j] * kept / max(1, len(firsts))
            if found:
                odds = np.log2(found**2 / (chance**2 if chance else 0.00001))
            else:
                odds = -5.0 if chance else -90.0
            table[i, j] = round(SCALE * (2 * odds + arrays.symbol_scores[i, j]) / 3)
    if a == b:
        for i in range(len(table)):
            for j in range(i):
                table[i, j] = table[j, i]
    return table


@kernel
def _score(
    arrays: ClassArrays,
    a: int,
    first_b: int,
    last_b: int,
    runs: int,
    seed: int,
    own: Array,
    out: Array,
) -> None:
    """The distances from the words of language a to those of some languages from a on.

    d(v, w) = 1 - 2 S(v, w) / (S(v, v) + S(w, w)), with S the best semi-global score.
    """
    cells, index, symbols = arrays.cells, arrays.pair_index, arrays.symbols
    moves, row, _ = workspace(arrays.longest)
    for b in range(first_b, last_b):
        table = _table(arrays, a, b, runs, seed)
        for concept in range(len(cells)):
            for first in range(cells[concept, a + 1] - 1, cells[concept, a] - 1, -1):
                form = index.forms[first]
                if a == b:
                    own[first] = self_score(table, symbols, form)
                for second in range(max(first + 1, cells[concept, b]), cells[concept, b + 1]):
                    score = align(table, symbols, form, index.forms[second], OVERLAP, moves, row)[0]
                    place = pair_place(index, concept, first, second)
                    out[place] = distance(score, own[first] + own[second])
