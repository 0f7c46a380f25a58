import json
from itertools import combinations, product

import numpy as np
import pandas as pd
import pytest
from commonnexus import Nexus
from drawn import assert_legible, words
from helpers import ROOT
from scipy.optimize import nnls
from scipy.sparse.csgraph import shortest_path
from scipy.spatial.distance import pdist, squareform

from lexiphy import LexiphyError
from lexiphy.report.network_layout import network_layout
from lexiphy.report.network_plot import network_figure
from lexiphy.trees import circular_order
from lexiphy.trees.circular_weights import circular_weights
from lexiphy.trees.neighbornet import delta_scores, neighbor_net, splits_nexus_lines

REFERENCE = (ROOT / "tests/reference/phangorn_networks.jsonl").read_text()
PHANGORN = list(map(json.loads, REFERENCE.splitlines()))


def frame(square):
    names = [f"L{at:03}" for at in range(len(square))]
    return pd.DataFrame(square, names, names)


def random_matrix(size, seed):
    return frame(squareform(pdist(np.random.default_rng(seed).random((size, 6)))))


def by_side(splits, weights, size):
    everyone = frozenset(range(size))
    sides = (everyone - side if 0 in side else side for side in map(frozenset, splits))
    return dict(zip(sides, weights, strict=True))


def parted(side, size):
    """1 for each pair of taxa that a split parts."""
    return pdist(np.isin(np.arange(size), list(side))[:, None], "hamming")


@pytest.mark.parametrize(("size", "share"), [(4, 1), (9, 0.3), (30, 0.05), (30, 1), (45, 0.1)])
def test_circular_splits_are_recovered_exactly(size, share):
    generator = np.random.default_rng(size)
    cycle = generator.permutation(size).tolist()
    splits = [cycle[a:b] for a, b in combinations(range(size), 2) if generator.random() < share]
    known = by_side(splits, 0.1 + generator.random(len(splits)), size)
    network = neighbor_net(frame(squareform(sum(w * parted(s, size) for s, w in known.items()))))
    assert by_side(network.splits, network.weights, size) == pytest.approx(known, rel=1e-6)
    assert network.fit == 100


@pytest.mark.parametrize("case", PHANGORN)
def test_phangorns_network_is_ours_up_to_the_ties_of_the_last_two_joins(case, monkeypatch):
    """Of four clusters, a pair ties with the other two, and of three, all pairs tie.

    phangorn leaves that to rounding errors; lexiphy takes the first pair.
    """
    matrix, nearest = frame(squareform(case["distances"])), circular_order._nearest_clusters
    expected, found = by_side(*zip(*case["splits"], strict=True), len(matrix)), []
    for other, last in product((False, True), combinations(range(3), 2)):

        def chosen(between, other=other, last=last):
            pair = nearest(between)
            if len(between) == 4 and other:
                return tuple(at for at in range(4) if at not in pair)
            return last if len(between) == 3 else pair

        monkeypatch.setattr(circular_order, "_nearest_clusters", chosen)
        network = neighbor_net(matrix)
        found.append(by_side(network.splits, network.weights, len(matrix)))
    assert any(own == pytest.approx(expected, abs=1e-6) for own in found)


@pytest.mark.parametrize("seed", range(12))
def test_the_weights_are_scipys_least_squares_even_for_ties_and_no_metric(seed):
    generator, size = np.random.default_rng(seed), 4 + seed
    distances = generator.random(size * (size - 1) // 2).round(seed % 3)
    design = np.array([parted(range(a, b), size) for a, b in combinations(range(size), 2)]).T
    weights = circular_weights(squareform(distances))[np.triu_indices(size, 1)]
    assert weights == pytest.approx(nnls(design, distances, maxiter=10_000)[0], abs=1e-8)


def test_the_order_of_the_rows_does_not_matter():
    matrix = random_matrix(15, 1).round(1)
    one, other = neighbor_net(matrix), neighbor_net(matrix.iloc[::-1, ::-1])
    assert [one.names[at] for at in one.cycle] == [other.names[at] for at in other.cycle]
    assert one.weights.tolist() == other.weights.tolist()


def test_delta_scores_follow_their_definition():
    matrix = random_matrix(9, 2)
    d = matrix.to_numpy() / squareform(matrix).mean()
    scores = [[] for _ in d]
    for a, b, c, e in combinations(range(9), 4):
        m3, m2, m1 = sorted([d[a, b] + d[c, e], d[a, c] + d[b, e], d[a, e] + d[b, c]])
        for taxon in (a, b, c, e):
            scores[taxon].append([(m1 - m2) / (m1 - m3), (m1 - m2) ** 2])
    assert delta_scores(matrix).to_numpy() == pytest.approx(np.mean(scores, axis=1))
    assert not delta_scores(frame(1 - np.eye(5))).to_numpy().any()
    assert delta_scores(matrix.iloc[:3, :3]).isna().to_numpy().all()


def test_gaps_and_too_many_languages_are_refused():
    with pytest.raises(LexiphyError, match="no distance between L000 and L001"):
        neighbor_net(frame([[0, np.nan], [np.nan, 0]]))
    for function in (neighbor_net, delta_scores):
        with pytest.raises(LexiphyError, match="the limit is 600"):
            function(frame(np.zeros((601, 601))))


def test_the_splits_file_gives_back_names_and_distances():
    names = ["K'iche'", "Old Sanu", "Old_Sanu", "end"]
    rows = [[0, 1, 3, 2], [1, 0, 2, 3], [3, 2, 0, 1], [2, 3, 1, 0]]
    text = "".join(splits_nexus_lines(neighbor_net(pd.DataFrame(rows, names, names))))
    assert Nexus(text).taxa == names
    assert "NTAX=4 NSPLITS=2;" in text
    assert "CYCLE 1 2 3 4;" in text and "\t1\t2 3,\n" in text and "\t2\t3 4,\n" in text


def test_the_shortest_paths_of_the_drawing_are_the_networks_distances():
    network = neighbor_net(random_matrix(14, 3))
    tips, lines = network_layout(network)
    nodes = {}

    def node(point):
        return nodes.setdefault(tuple(point.round(9) + 0), len(nodes))

    edges = [
        (node(a), node(b), np.hypot(*(a - b)))
        for x in lines
        for a, b in zip(x, x[1:], strict=False)
    ]
    graph = np.zeros((len(nodes), len(nodes)))
    for a, b, length in edges:
        graph[a, b] = length
    at = [node(tips.places[tips.names.index(name)]) for name in network.names]
    expected = sum(w * parted(s, 14) for s, w in zip(network.splits, network.weights, strict=True))
    paths = shortest_path(graph, directed=False)[np.ix_(at, at)]
    assert paths == pytest.approx(squareform(expected))


@pytest.mark.parametrize(("size", "width"), [(1, 7), (2, 7), (3, 7), (20, 3.3), (50, 7), (90, 3.3)])
@pytest.mark.parametrize("copies", [False, True])
def test_no_name_in_a_network_is_covered_even_among_equal_languages(size, width, copies):
    rows = np.arange(size) // (5 if copies else 1)
    matrix = frame(random_matrix(size, size).to_numpy()[np.ix_(rows, rows)])
    figure = network_figure(neighbor_net(matrix), width=width)
    assert set(matrix.index) <= set(words(figure, 0))
    assert_legible(figure)
