"""Which steps give CALIGN its gains, on the held-out families of ASJP v14.

An argument names a table of Jäger's (2013) PMI weights, to run his method beside ours.
"""

import sys

import numba
import numpy as np
import pandas as pd
from common import asjp

from lexiphy.distances.calibrated import CALIGN, PMI, CalibratedComparer
from lexiphy.distances.condensed import condensed
from lexiphy.distances.encode import encode
from lexiphy.distances.prepare import prepare
from lexiphy.distances.registry import parse_measure
from lexiphy.distances.smoothing import smooth
from lexiphy.distances.weights import ALPHABET, shipped_weights, to_symbols
from lexiphy.evaluation.families import score_family
from lexiphy.studies.stored import Labels
from lexiphy.studies.tuning import TUNING_FAMILIES
from lexiphy.support.matrices import row_start, to_square
from lexiphy.trees.joins import join
from lexiphy.trees.order import by_name

WORDS = asjp()
LISTS, LABELS = encode(WORDS), Labels.of(WORDS.languages)
HELD_OUT = [lists for name, lists in LABELS.families().items() if name not in TUNING_FAMILIES]
OPENING, EXTENSION = -2.493, -1.706


def report(label, matrix):
    rows = [
        score_family(
            matrix, members, LABELS.genus[members].tolist(), LABELS.ethnologue[members].tolist(),
            {
                name: join(to_square(matrix, members), name, by_name(LABELS.name[members])).children
                for name in ("nj", "bionj")
            },
        )
        for members in HELD_OUT
    ]  # fmt: skip
    means = pd.DataFrame(rows)[["rw", "gamma", "gqd_nj", "gqd_bionj"]].mean()
    print(f"| {label} |", " | ".join(f"{mean:.3f}" for mean in means), "|", flush=True)


@numba.njit
def affine_scores(symbols, starts, words, weights):
    scores = np.empty((len(words), len(words)), np.float32)
    best, gaps = np.empty(256), np.empty(256)
    for i, one in enumerate(words):
        for j, other in enumerate(words[: i + 1]):
            a, b = (
                symbols[starts[one] : starts[one + 1]],
                symbols[starts[other] : starts[other + 1]],
            )
            for y in range(len(b)):
                best[y], gaps[y] = OPENING + y * EXTENSION, -np.inf
            for x in range(len(a)):
                diagonal, left, run = (
                    (OPENING + (x - 1) * EXTENSION) * (x > 0),
                    OPENING + x * EXTENSION,
                    -np.inf,
                )
                for y in range(len(b)):
                    gaps[y], run = (
                        max(gaps[y] + EXTENSION, best[y] + OPENING),
                        max(run + EXTENSION, left + OPENING),
                    )
                    left = max(diagonal + weights[a[x], b[y]], gaps[y], run)
                    diagonal, best[y] = best[y], left
            scores[i, j] = scores[j, i] = left
    return scores


@numba.njit(parallel=True)
def calibrated(scores, slots):
    """Each concept's score is ranked among those of different concepts; then -log p is averaged."""
    size, concepts = slots.shape[:2]
    square = np.zeros((size, size), np.float32)
    for i in numba.prange(size):
        for j in range(i):
            table = np.full((concepts, concepts), -np.inf, np.float32)
            for c, d, x, y in np.ndindex(concepts, concepts, 2, 2):
                if slots[i, c, x] >= 0 and slots[j, d, y] >= 0:
                    table[c, d] = max(table[c, d], scores[slots[i, c, x], slots[j, d, y]])
            same = np.diag(table)[np.diag(table) > -np.inf]
            count = (table > -np.inf).sum() - len(same) + 1
            evidence = np.array(
                [-np.log(((table >= s).sum() - (same >= s).sum() + 1) / count) for s in same]
            )
            most = np.sqrt(concepts) * (np.log(concepts * (concepts - 1) + 1) - 1)
            found = np.sqrt(len(same)) * (evidence.mean() - 1)
            square[j, i] = np.log((most + 3.16) / max(found + 3.16, 0.1))
    return square


def jaeger(path):
    weights = np.zeros((len(ALPHABET),) * 2)
    weights[1:, 1:] = pd.read_csv(path, sep="\t", index_col=0).loc[
        list(ALPHABET[1:]), list(ALPHABET[1:])
    ]
    strings = to_symbols(LISTS.symbols.tolist(), LISTS.codes, LISTS.starts)
    matrix = np.ones(len(LISTS) * (len(LISTS) - 1) // 2, np.float32)
    for members in HELD_OUT:
        uses, slots = LISTS.take(members).uses, np.full((len(members), 40, 2), -1)
        words, local = np.unique(uses[:, 2], return_inverse=True)
        is_second = np.append(False, (uses[1:, :2] == uses[:-1, :2]).all(axis=1))
        slots[uses[:, 0], uses[:, 1], is_second.astype(int)] = local
        square = calibrated(affine_scores(strings.symbols, strings.starts, words, weights), slots)
        for at, row in enumerate(members):
            matrix[row_start(row, len(LISTS)) - row - 1 + members[at + 1 :]] = square[at, at + 1 :]
    return matrix


def with_smoothing(label, matrix):
    report(label, matrix)
    report("… pooled and blended", smooth(matrix, 1, by_name(LABELS.name)))
    report("… and squared (`-smooth`)", smooth(matrix, order=by_name(LABELS.name)))


def main():
    ldnd = condensed(prepare(LISTS, parse_measure("LDND")), None)
    with_smoothing("LDND", ldnd)
    with_smoothing("LDND with a log", -np.log((1.1 - ldnd).clip(0.01) / 1.1))
    if sys.argv[1:]:
        report("Jäger's PMI, calibrated for each pair", jaeger(sys.argv[1]))
    steps = {
        "PMI": PMI,
        "… with tuned gaps, vowels and positions": PMI._make([*CALIGN[:6], *PMI[6:]]),
        "… and noise faded out": CALIGN._replace(floor=0.0),
    }
    for label, settings in steps.items():
        report(label, condensed(CalibratedComparer(LISTS, shipped_weights(), settings), None))
    with_smoothing(
        "… and the log (CALIGN)", condensed(prepare(LISTS, parse_measure("CALIGN")), None)
    )


if __name__ == "__main__":
    main()
