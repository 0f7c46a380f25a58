"""Neighbour joining of many lists, above all where distances tie."""

from collections import Counter

import numpy as np
import pytest

from lexiphy import LexiphyError
from lexiphy.trees import neighbours
from lexiphy.trees.joins import join


def in_groups(size, members):
    """Identical lists in groups that have nothing in common."""
    groups = np.arange(size) // members
    return 0.93 * (groups[:, None] != groups)


def drawn(size, levels, scale=1.0):
    upper = np.triu(np.random.default_rng(size).integers(1, levels + 1, (size, size)), 1)
    return (upper + upper.T) * (scale / levels)


@pytest.mark.parametrize(
    "square",
    [
        drawn(200, 10**9), drawn(200, 3), drawn(130, 1000, 1e-15), drawn(129, 3, 1e9),
        in_groups(200, 1), in_groups(200, 2), in_groups(200, 70), in_groups(200, 200),
    ],
)  # fmt: skip
def test_each_join_has_the_least_criterion(square):
    """Saitou and Nei's steps, along the joins that were found."""
    joins, nodes, rounding = join(square, "nj"), list(range(len(square))), 1e-10 * square.max()
    for node, pair in enumerate(joins.children[:-1].tolist(), len(square)):
        (i, j), means = map(nodes.index, pair), square.sum(axis=1) / (len(nodes) - 2)
        criteria = square - means - means[:, None] + np.diag([np.inf] * len(nodes))
        assert criteria[i, j] <= criteria.min() + rounding
        branch = (square[i, j] + means[i] - means[j]) / 2
        assert abs(joins.lengths[node - len(joins.children) - 1, 0] - branch) <= rounding
        square = square.copy()
        square[i] = square[:, i] = (square[i] + square[j] - square[i, j]) / 2
        square, nodes[i] = np.delete(np.delete(square, j, 0), j, 1), node
        del nodes[j]


@pytest.fixture
def counts(monkeypatch):
    """Run the kernels as Python, and count the rows searched and their whole blocks read."""
    found, search = Counter(), neighbours._search.py_func

    def counted(name, function):
        return lambda *arguments: (found.update([name]), function(*arguments))[1]

    for name in ("_join_all", "_closest"):
        monkeypatch.setattr(neighbours, name, getattr(neighbours, name).py_func)
    monkeypatch.setattr(neighbours, "_search", counted("rows", search))
    monkeypatch.setattr(neighbours, "least", counted("blocks", np.min))
    monkeypatch.setattr(neighbours, "load", lambda array, at: array.ravel()[at : at + 64])
    return found


@pytest.mark.parametrize("members", [1, 150, 300])
def test_rows_that_only_tie_are_not_searched_at_every_step(counts, members):
    """That would be 300² / 2 searches."""
    join(in_groups(300, members) + 0.1 * in_groups(300, 1), "nj")
    assert counts["rows"] < 40 * 300


def test_a_search_among_equal_pairs_reads_little_of_its_row(counts):
    """Here the rows are searched again and again, and each has three to five whole blocks."""
    join(in_groups(380, 2), "nj")
    assert counts["blocks"] < 1.5 * counts["rows"]


@pytest.mark.parametrize("method", ["biopython_nj", "wpgma"])
def test_biopythons_methods_have_a_limit(method):
    with pytest.raises(LexiphyError, match="1,001 lists .* the limit is 1,000"):
        join(in_groups(1001, 1), method)
