from itertools import combinations, permutations
from os.path import commonprefix

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import squareform

from lexiphy.analyses.compare_trees import classification_tree
from lexiphy.evaluation import separation
from lexiphy.evaluation.bcubed import bcubed
from lexiphy.evaluation.families import score_family
from lexiphy.evaluation.reference import reference_tree
from lexiphy.evaluation.significance import sign_tests
from lexiphy.evaluation.tree_distances import gqd, grf
from lexiphy.trees.build import to_tree
from lexiphy.trees.joins import join, leaf_sets
from lexiphy.trees.newick import to_newick

paths = st.lists(st.text("ab", max_size=4), min_size=4, max_size=11)
seeds = st.integers(0, 999)


def ratio(outcomes):
    return np.mean(outcomes) if len(outcomes) else np.nan


@given(paths, seeds)
def test_family_scores_equal_their_definitions(lines, seed):
    generator, size = np.random.default_rng(seed), len(lines) + 4
    values = generator.choice([0.1, 0.2, 0.5, 0.7, np.nan], size * (size - 1) // 2).astype(
        np.float32
    )
    members = np.sort(generator.permutation(size)[:-4])
    square, genera = squareform(values, checks=False).astype(float), [line[:1] for line in lines]
    own = square[np.ix_(members, members)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(separation, "_BUFFER", 1)
        found = score_family(values, members, genera, [",".join(line) for line in lines], {})
    inside, outside = (
        x[~np.isnan(x)]
        for x in (squareform(own, checks=False), np.delete(square[members], members, 1))
    )
    pairs = [
        (own[i, j], genera[i] != genera[j])
        for i, j in combinations(range(len(own)), 2)
        if genera[i] and genera[j]
    ]
    triplets = [
        (own[i, j], own[i, k], own[j, k])
        for i, j, k in permutations([at for at, line in enumerate(lines) if line], 3)
        if not lines[k].startswith(commonprefix([lines[i], lines[j]]))
    ]
    wanted = {
        "dist": (outside.mean() - inside.mean()) / outside.std(),
        "rw": pd.DataFrame(pairs, columns=[0, 1], dtype=float).corr().at[0, 1],
        "gamma": 2 * ratio([a < b for a, b, _ in triplets if not np.isnan(a + b)]) - 1,
        "gamma_triplet": 2
        * ratio([a < min(b, c) for a, b, c in triplets if not np.isnan(a + b + c)])
        - 1,
        "auc": (np.sign(outside - inside[:, None]).mean() + 1) / 2,
    }
    assert found == pytest.approx(wanted, nan_ok=True, abs=1e-9)


def random_tree(size, seed):
    return join(squareform(np.random.default_rng(seed).random(size * (size - 1) // 2)), "nj")


@given(paths, seeds)
def test_tree_distances_equal_brute_force(lines, seed):
    children, known = (
        random_tree(len(lines), seed).children,
        {at for at, line in enumerate(lines) if line},
    )
    bits = leaf_sets(children, [1 << at for at in range(len(lines))])
    ours = [{at for at in known if group >> at & 1} for group in bits]
    theirs = [
        {at for at in known if lines[at].startswith(line[:n])} for line in lines for n in range(5)
    ]

    def splits(groups):
        return {
            frozenset({frozenset(g), frozenset(known - g)})
            for g in groups
            if 1 < len(g) < len(known) - 1
        }

    def quartets(groups):
        pairs = ((combinations(sorted(a), 2), b) for a, b in splits(groups))
        return {
            frozenset({x, y}) for xs, b in pairs for x in xs for y in combinations(sorted(b), 2)
        }

    reference = reference_tree([",".join(line) for line in lines])
    for score, parts in ((gqd, quartets), (grf, splits)):
        wanted = ratio([part not in parts(ours) for part in parts(theirs)])
        assert score(children, reference) == pytest.approx(wanted, nan_ok=True)


@pytest.mark.parametrize("size", [30, 300])
def test_gqd_agrees_with_tqdist(size):
    tqdist = pytest.importorskip("tqdist", reason="needs the peer tqdist: install the extra `dev`")
    joins, names = random_tree(size, 1), [f"L{at}" for at in range(size)]
    lines = [",".join(row) for row in np.random.default_rng(2).choice(list("abc"), (size, 3))]
    ours, theirs = to_newick(to_tree(joins, names)[0]), to_newick(classification_tree(names, lines))
    ours, theirs = ours.strip(), theirs.strip()  # tqdist crashes on a final newline
    # tqdist also counts the reference's unresolved quartets, which are those that a star shares.
    resolved = tqdist.quartet_distance(theirs, f"({','.join(names)});")
    wanted = (tqdist.quartet_distance(ours, theirs) - (1 - resolved)) / resolved
    assert gqd(joins.children, reference_tree(lines)) == pytest.approx(wanted)


def test_path_labels_ignore_case_and_spaces():
    assert len(reference_tree(["Siouan Proper,X", "SIOUANPROPER, x"]).parents) == 3


def test_sign_tests_by_hand():
    # A beats B 6 to 0: p = 1/64. B beats C 4 to 1 with a tie: p = 6/32. Lower is better for gqd.
    values = {"A": [9] * 6, "B": [5] * 6, "C": [1, 1, 1, 1, 6, 5]}
    rows = [(name, family, x, -x) for name, xs in values.items() for family, x in enumerate(xs)]
    tests = sign_tests(pd.DataFrame(rows, columns=["measure", "family", "rw", "gqd_nj"]), 0.05)
    wanted = [["A", "B", 6, 0, 1 / 64, 2 / 64, True], ["B", "C", 4, 1, 6 / 32, 6 / 32, False]]
    for found, row in zip(tests.drop(columns="score").to_numpy().tolist(), wanted * 2, strict=True):
        assert found == pytest.approx(row)


def test_bcubed_by_hand():
    # Precision: (1 + 1 + 1/2 + 1/2) / 4. Recall: (2/3 + 2/3 + 1/3 + 1) / 4.
    scores = bcubed(np.array([0, 0, 0, 1, -1]), np.array([5, 5, 7, 7, 7]))
    assert scores == pytest.approx((3 / 4, 2 / 3, 12 / 17))
