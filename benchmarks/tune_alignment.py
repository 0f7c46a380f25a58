"""Fit the weights of multiple alignment to every second gold alignment, and score both halves.

`python benchmarks/tune_alignment.py --write` replaces src/lexiphy/alignment/model.json.
"""

import json
import os
import sys
import zipfile
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.sparse import csr_array

from lexiphy.alignment.model import WEIGHTS_FILE, features, odds_from, traits_of
from lexiphy.alignment.multiple import GAP, align_sets
from lexiphy.alignment.posterior import LINKS, ODDS, pair_workspace, to_probabilities
from lexiphy.alignment.sequences import to_sounds
from lexiphy.support.compiled import kernel

CAUTION = 0.8  # scales the weights: whole sets align better when no pair is too sure
PAIRS = 40  # of words, from each alignment
PENALTIES = {
    "class": 1,
    "label": 1,
    "labels": 2,
    "sonority": 0.3,
}  # on squared weights; others 0.01


class Gold(NamedTuple):
    source: str
    languages: list[str]
    rows: list[list[str]]


def gold_halves(data):
    """The alignments for tuning, and those for testing: alternate ones in the order of names."""
    found = []
    with zipfile.ZipFile(Path(data) / "alignments/msa.zip") as archive:
        for name in sorted(archive.namelist()):
            source, _, *lines = archive.read(name).decode().splitlines()
            cells = [line.split("\t") for line in lines if "\t" in line]
            cells = [row for row in cells if not row[0].startswith(("SWAPS", "LOCAL"))]
            found.append(Gold(source, [r[0].strip(". ") for r in cells], [r[1:] for r in cells]))
    return found[::2], found[1::2]


def bare(row):
    return tuple(sound for sound in row if sound != GAP)


def exactly_right(alignments, feedback, **options):
    """For each gold alignment, whether ours is the same."""
    rows = [row for gold in alignments for row in gold.rows]
    forms, words = pd.factorize(pd.Series(map(bare, rows)))
    sets = np.repeat(range(len(alignments)), [len(gold.rows) for gold in alignments])
    names = pd.Series([(gold.source, name) for gold in alignments for name in gold.languages])
    languages = pd.factorize(names, sort=True)[0] if feedback else None
    found = align_sets(to_sounds(list(words)), list(words), forms, sets, languages, **options)
    return np.bincount(sets, [ours != row for ours, row in zip(found, rows, strict=True)]) == 0


def sample(alignments):
    """Pairs of words: their sizes and weights, and each cell's table entries and gold verdict."""
    generator, sizes, shares, entries, paired, runs = np.random.default_rng(1), [], [], [], [], []
    shapes = [len(table) for table in features()]
    offsets = np.cumsum([0, *shapes])
    for gold in alignments:
        rows = sorted(set(map(tuple, gold.rows)))
        traits = traits_of(to_sounds(list(map(bare, rows))))
        pairs = generator.permutation(list(combinations(range(len(rows)), 2)))[:PAIRS]
        for pair in pairs:
            a, b = np.ix_(*(np.arange(*traits.starts[word : word + 2]) for word in pair))
            cells = [x[a] * round(n**0.5) + x[b] for x, n in zip(traits[1:4], shapes, strict=False)]
            cells.append(sum(x[a] == x[b] for x in (traits.letters, traits.codes)))
            entries.append(np.reshape(cells, (4, -1)).T + offsets[:4])
            same = np.equal.outer(*(np.flatnonzero(np.array(rows[w]) != GAP) for w in pair))
            paired.append(same.ravel())
            runs.append((same[1:, 1:] & same[:-1, :-1]).sum())
            sizes.append(same.shape)
            shares.append(len(pairs) ** -0.5)
    return (*map(np.array, (sizes, shares, runs)), np.concatenate(entries), np.concatenate(paired))


@kernel
def expected(odds, sizes, run):
    """Each cell's probability, and the log of each pair's whole weight."""
    room, out, logs, at = pair_workspace(sizes.max()), odds.copy(), np.empty(len(sizes)), 0
    for pair in range(len(sizes)):
        m, n = sizes[pair]
        for cell in range(m * n):
            room[ODDS, cell // n, cell % n] = odds[at + cell]
        logs[pair] = to_probabilities(room, m, n, run)
        for cell in range(m * n):
            out[at + cell] = room[LINKS, cell // n, cell % n]
        at += m * n
    return out, logs


def fit(alignments, penalties=PENALTIES):
    """The weights under which the gold pairs are most likely."""
    table = pd.DataFrame([entry for each in features() for entry in each], dtype=float).fillna(0)
    design = csr_array(table.to_numpy())
    penalty = np.array([penalties.get(name.split()[0], 0.01) for name in table])
    sizes, shares, runs, entries, paired = sample(alignments)
    cell_shares = np.repeat(shares, sizes.prod(axis=1))

    def loss(weights):
        values = design @ weights
        scores = values[entries].sum(axis=1)
        probabilities, logs = expected(np.exp(scores), sizes, np.exp(values[-1]))
        nudged = expected(np.exp(scores), sizes, np.exp(values[-1] + 1e-6))[1]
        errors = np.repeat(cell_shares * (probabilities - paired), entries.shape[1])
        slopes = np.bincount(entries.ravel(), errors, len(values))
        slopes[-1] = (shares * ((nudged - logs) / 1e-6 - runs)).sum()
        total = (shares * (logs - runs * values[-1])).sum() - (cell_shares * paired * scores).sum()
        return total + penalty @ weights**2, design.T @ slopes + 2 * penalty * weights

    options = {"jac": True, "method": "L-BFGS-B", "options": {"ftol": 1e-6}}
    best = minimize(loss, np.zeros(len(penalty)), **options).x
    best = (CAUTION * best).round(2).tolist()
    return {name: x for name, x in sorted(zip(table, best, strict=True)) if abs(x) >= 0.05}


if __name__ == "__main__":
    tuning, testing = gold_halves(os.environ["LEXIPHY_DATA"])
    weights = fit(tuning)
    if "--write" in sys.argv:
        WEIGHTS_FILE.write_text(json.dumps(weights, indent=0) + "\n")
    for name, half in (("tuning", tuning), ("testing", testing)):
        for feedback in (False, True):
            right = exactly_right(half, feedback, odds=odds_from(weights))
            print(f"{name} half, {'with' if feedback else 'no'} feedback: {right.mean():.1%}")
