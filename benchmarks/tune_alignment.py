"""Fit the weights of multiple alignment to word lists under CC BY 4.0, starting from zero.

A first model learns from the lists that have alignments, and aligns the experts' cognate sets of
the others. The second learns from both, and knows how often two sound classes met in those sets.

`--write` replaces src/lexiphy/alignment/model.json. `--held-out` scores each aligned list by a
model that has not seen it. List's gold alignments are not under CC BY: never fit weights to them.
`--tuning` scores their first half, by which rules and settings may be chosen. `--test` scores the
second: choose nothing by that.
"""

import argparse
import json
import logging
import os
import zipfile
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from common import read
from scipy.optimize import minimize
from scipy.sparse import csr_array

from lexiphy.alignment.model import WEIGHTS_FILE, features, fitted_odds, odds_from, traits_of
from lexiphy.alignment.multiple import GAP, align_sets
from lexiphy.alignment.posterior import LINK, ODDS, log_weight, pair_workspace, to_probabilities
from lexiphy.alignment.sequences import to_sounds
from lexiphy.cognates.alignments import aligned_members, with_all_alignments
from lexiphy.sounds.classes import SCA_CLASSES
from lexiphy.sounds.ipa import given_segments
from lexiphy.support.compiled import kernel

# Not tuled, whose alignments are by SCA, nor dhakalsouthwesttibetic, whose usable ones lack gaps.
ALIGNED = ("blumpanotacana", "bodtkhobwa", "crossandean", "savelyevturkic")
UNALIGNED = """
birchallchapacuran blustaustronesian cals davletshinaztecan deepadungpalaung dhakalsouthwesttibetic
dravlex dunnielex galuciotupi gaotb hattorijaponic hillburmish houchinese iecor kesslersignificance
lairgyalrong leeainu leejaponic lieberherrkhobwa listsamplesize liusinitic nagarajakhasian
peirosaustroasiatic pharaocoracholaztecan sagartst sidwellvietic starostinkaren starostinpie tuled
utoaztecan walworthpolynesian wichmannmixezoquean zhivlovobugrian
""".split()  # noqa: SIM905
SETS = 250  # from each list without alignments
OWN_WEIGHT = 0.4  # of an alignment by the first model, against 1 for a published one
PENALTIES = {"class": 1, "label": 1, "labels": 2, "sonority": 0.3}  # on squares; others 0.01


class Alignment(NamedTuple):
    source: str
    languages: list[str]
    rows: list[list[str]]


def bare(row):
    return tuple(sound for sound in row if sound != GAP)


def gold_halves(data):
    """List's (2014) gold alignments: alternate ones, in the order of their names."""
    found = []
    with zipfile.ZipFile(Path(data) / "alignments/msa.zip") as archive:
        for name in sorted(archive.namelist()):
            source, _, *lines = archive.read(name).decode().splitlines()
            cells = [line.split("\t") for line in lines if "\t" in line]
            cells = [row for row in cells if not row[0].startswith(("SWAPS", "LOCAL"))]
            languages = [row[0].strip(". ") for row in cells]
            found.append(Alignment(source, languages, [row[1:] for row in cells]))
    return found[::2], found[1::2]


@cache
def sets_in(name):
    """A list's sets of unlike words, or of morphemes if it has any, with rows of one length."""
    wordlist = read(name)
    if name not in ALIGNED:  # only for the segments of the words, which `fit` aligns anew
        wordlist = with_all_alignments(wordlist)
    members = aligned_members(wordlist, bool(wordlist.judgments["morpheme"].any()))
    texts = members["alignment"].tolist()
    if name in ALIGNED and "Alignment" in wordlist.words:  # by morpheme, in the word's one cell
        cells = zip(wordlist.words["Alignment"][members["word"]], members["morpheme"], strict=True)
        texts = ["".join(text.split("+")[at - 1 : at]) for text, at in cells]
    elif name == "savelyevturkic":  # has a space between the letters of one sound
        texts = wordlist.judgments["alignment"][members.index]
        texts = texts.replace(r"(?<=\S) (?=\S)", "", regex=True)
    sets = defaultdict(list)
    for member, text in zip(members.itertuples(), texts, strict=True):
        cells = (cell.replace(".", " ") for cell in text.split() if cell not in "()")
        if bare(row := ["".join(given_segments(cell)) or GAP for cell in cells]):
            sets[member.cognate_set].append((member.language, row))
    found = []
    for languages, rows in (zip(*words, strict=True) for words in sets.values()):
        if len(set(map(len, rows))) == 1 and len(set(map(bare, rows))) > 1:
            columns = filter(bare, zip(*rows, strict=True))
            found.append(Alignment(name, languages, list(map(list, zip(*columns, strict=True)))))
    return found


def realigned(alignments, feedback=True, **options):
    """The same sets as lexiphy aligns them."""
    forms, words = pd.factorize(pd.Series([bare(row) for each in alignments for row in each.rows]))
    sets = np.repeat(range(len(alignments)), [len(each.rows) for each in alignments])
    names = pd.Series([(each.source, name) for each in alignments for name in each.languages])
    languages = pd.factorize(names, sort=True)[0] if feedback else None
    rows = iter(align_sets(to_sounds(list(words)), list(words), forms, sets, languages, **options))
    return [each._replace(rows=[next(rows).split(" ") for _ in each.rows]) for each in alignments]


def exactly_right(alignments, feedback=True, **options):
    """For each alignment, whether ours is the same."""
    ours = realigned(alignments, feedback, **options)
    return np.array([a.rows == b.rows for a, b in zip(alignments, ours, strict=True)])


class Sample(NamedTuple):
    """Pairs of words, and their cells: each sound of one word with each of the other."""

    sizes: np.ndarray
    shares: np.ndarray
    steps: np.ndarray  # how often `run` and `skip` apply
    allowed: np.ndarray
    entries: np.ndarray  # of a cell, in the four tables of `features`
    paired: np.ndarray


def sample(alignments, most_pairs, weight=1.0):
    generator, rows, pairs, shares = np.random.default_rng(1), [], [], []
    for each in alignments:
        distinct = sorted(set(map(tuple, each.rows)))
        chosen = generator.permutation(np.transpose(np.triu_indices(len(distinct), 1)))[:most_pairs]
        pairs.append(chosen + len(rows))
        shares += [weight * len(chosen) ** -0.5] * len(chosen)
        rows += distinct
    traits, pairs = traits_of(to_sounds(list(map(bare, rows)))), np.concatenate(pairs)
    columns = np.array([at for row in rows for at, sound in enumerate(row) if sound != GAP])
    sizes = np.diff(traits.starts)[pairs]
    pair = np.repeat(np.arange(len(pairs)), sizes.prod(axis=1))
    i, j = np.divmod(np.arange(len(pair)) - np.searchsorted(pair, pair), sizes[pair, 1])
    a, b = traits.starts[pairs[pair]].T + (i, j)
    lengths = design()[1]
    entries = [x[a] * round(n**0.5) + x[b] for x, n in zip(traits[1:4], lengths, strict=False)]
    entries.append(sum(x[a] == x[b] for x in (traits.letters, traits.codes)))
    allowed = odds_from({}).sonority.ravel()[entries[1]] > 0
    paired = (columns[a] == columns[b]) & allowed
    is_step, skipped = np.diff(pair[paired]) == 0, np.diff((i + j)[paired]) - 2
    steps = [
        np.bincount(pair[paired][1:], is_step * x, len(pairs)) for x in (skipped == 0, skipped)
    ]
    entries = np.transpose(entries) + np.cumsum([0, *lengths[:3]])
    return Sample(sizes, np.array(shares), np.transpose(steps), allowed, entries, paired)


@cache
def design():
    """The features of all the entries of `Odds`, and how many entries each of its tables has."""
    tables = features()
    entries = pd.DataFrame([entry for table in tables for entry in table], dtype=float).fillna(0)
    return entries, list(map(len, tables))


def class_affinities(alignments):
    """The log of how much more often than by chance two classes share a column (their PMI)."""
    rows = [row for each in alignments for row in each.rows]
    classes = to_sounds(list(map(bare, rows))).classes.symbols
    columns, weights = [], []
    for each in alignments:
        first = len(weights)
        columns += [first + at for row in each.rows for at, x in enumerate(row) if x != GAP]
        weights += [len(each.rows) ** -1.5] * len(each.rows[0])
    counts = np.zeros((len(weights), len(SCA_CLASSES)))
    np.add.at(counts, (columns, classes), 1)
    met = (counts.T * weights) @ counts - np.diag(weights @ counts)
    pmi = np.log((met + 1) / (np.outer(met.sum(axis=0), met.sum(axis=0)) / met.sum() + 1))
    return {
        f"classes {a} {b}": pmi[i, j]
        for i, a in enumerate(SCA_CLASSES)
        for j, b in enumerate(SCA_CLASSES)
        if a <= b
    }


@kernel
def expected(odds, sizes, run, skip, room):
    """Each cell's probability, and the log of each pair's whole weight."""
    out, logs, at = np.empty(len(odds)), np.empty(len(sizes)), 0
    for pair in range(len(sizes)):
        m, n = sizes[pair, 0], sizes[pair, 1]
        for i in range(m):
            for j in range(n):
                room[i + 1, j + 1, ODDS] = odds[at + i * n + j]
        to_probabilities(room, m, n, run, skip)
        logs[pair] = log_weight(room, m)
        for i in range(m):
            for j in range(n):
                out[at + i * n + j] = room[i + 1, j + 1, LINK]
        at += m * n
    return out, logs


def most_likely(samples, affinities):
    """The weights under which the aligned pairs are most likely. All `affinities` share one."""
    table = design()[0]
    pmi = table[list(affinities)] @ pd.Series(affinities, dtype=float)
    table = table.loc[:, ~table.columns.str.startswith("classes")].assign(pmi=pmi)
    matrix = csr_array(table.to_numpy(float))
    penalty = np.array([PENALTIES.get(name.split()[0], 0.01) for name in table])
    sizes, shares, steps, allowed, entries, paired = map(np.concatenate, zip(*samples, strict=True))
    cell_shares, room = np.repeat(shares, sizes.prod(axis=1)), pair_workspace(sizes.max())
    starts = np.arange(0, entries.size + 1, entries.shape[1])
    cells = csr_array((np.ones(entries.size), entries.ravel(), starts), (len(paired), len(table)))
    uses = cells.T @ (cell_shares * paired)
    uses[-2:] = shares @ steps
    # Many features nearly repeat others. In this basis they do not, and the search is short.
    met = ((cells.T * (cell_shares * paired)) @ cells).tolil()
    met[[-2, -1], [-2, -1]] = uses[-2:]
    curvature = 0.05 * (matrix.T @ met @ matrix).toarray() + np.diag(2 * penalty)
    basis = np.linalg.inv(np.linalg.cholesky(curvature)).T

    def loss(coordinates):
        weights = basis @ coordinates
        values = matrix @ weights
        odds = np.exp(cells @ values) * allowed
        probabilities, logs = expected(odds, sizes, *np.exp(values[-2:]), room)
        slopes = cells.T @ (cell_shares * probabilities)
        for at, nudged in zip((-2, -1), np.exp(values[-2:] + 1e-6 * np.eye(2)), strict=True):
            slopes[at] = shares @ (expected(odds, sizes, *nudged, room)[1] - logs) / 1e-6
        total = shares @ logs - uses @ values + penalty @ weights**2
        return total, basis.T @ (matrix.T @ (slopes - uses) + 2 * penalty * weights)

    # Short of the optimum, the weights would depend on how the processor rounds.
    options = {"ftol": 0, "gtol": 1e-5, "maxcor": 60}
    found = minimize(loss, np.zeros(len(basis)), jac=True, method="L-BFGS-B", options=options)
    if np.abs(found.jac).max() > 1e-4:
        raise RuntimeError(f"the fit did not converge: {found.message}")
    best = pd.Series(basis @ found.x, table.columns)
    shared = best.pop("pmi")
    best = pd.Series({**best, **{name: shared * x for name, x in affinities.items()}}).round(2)
    return best[best.abs() >= 0.05].sort_index().to_dict()


def fit(aligned=ALIGNED, unaligned=UNALIGNED):
    published = [sample(sets_in(name), 12) for name in aligned]
    odds, own = odds_from(most_likely(published, {})), []
    for name in unaligned:
        found = realigned(sets_in(name), odds=odds)
        own += [found[at] for at in np.random.default_rng(1).permutation(len(found))[:SETS]]
    return most_likely([*published, sample(own, 4, OWN_WEIGHT)], class_affinities(own))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for option in ("--write", "--held-out", "--tuning", "--test"):
        parser.add_argument(option, action="store_true")
    arguments = parser.parse_args()
    logging.disable(logging.WARNING)
    if arguments.write:
        WEIGHTS_FILE.write_text(json.dumps(fit(), indent=0) + "\n")
        fitted_odds.cache_clear()
    scored = []
    for name in ALIGNED if arguments.held_out else ():
        odds = odds_from(fit([other for other in ALIGNED if other != name]))
        scored.append((name, sets_in(name), odds))
    for half, name in enumerate(("tuning", "test")):
        if getattr(arguments, name):
            scored.append((f"gold, {name}", gold_halves(os.environ["LEXIPHY_DATA"])[half], None))
    for name, alignments, odds in scored:
        plain, fed = (exactly_right(alignments, x, odds=odds).mean() for x in (False, True))
        print(f"{name}, {len(alignments)} sets: {fed:.1%}; without correspondences {plain:.1%}")


if __name__ == "__main__":
    main()
