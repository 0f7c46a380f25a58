"""A new method is one entry, and everything else follows it."""

import subprocess
import sys
from pkgutil import resolve_name

import numpy as np
import pandas as pd
import pytest
from helpers import EXAMPLE, branches, wordlist

from lexiphy import LexiphyError, build_tree, distance_matrix
from lexiphy.distances.registry import MEASURES, Entry, Kind, find_measure
from lexiphy.evaluation.registry import SCORES, Score
from lexiphy.evaluation.significance import sign_tests
from lexiphy.report.score_sections import gains
from lexiphy.studies.config import resolve
from lexiphy.studies.matrix_scores import score_distances
from lexiphy.studies.papers import follows_paper
from lexiphy.trees.registry import TREE_METHODS, TreeMethod


def study(**keys):
    return resolve({"classification": {"a": keys}})["classification"]["a"]


def test_a_measure(monkeypatch, run):
    monkeypatch.setitem(MEASURES, "FIRST", Entry(Kind.WORD, "plugins:first_sound", "O(1)"))
    lists = {"A": ["pa", "ku", "mi"], "B": ["po", "ko", "ka"]}
    words = wordlist([(name, str(c), w) for name in lists for c, w in enumerate(lists[name])])
    # One of three concepts differs, and five of the six pairs of different concepts.
    assert distance_matrix(words, "FIRST")["A"]["B"] == pytest.approx(1 / 3)
    assert distance_matrix(words, "firstd")["A"]["B"] == pytest.approx(1 / 3 / (5 / 6))
    assert run("tree", EXAMPLE, "-m", "FIRST", "--bootstrap", 2).tree().count_terminals() == 31
    assert study(measures=["FIRSTD"])["measures"] == ["FIRSTD"]
    assert find_measure("FIRSTD").cost == "O(1) x C x C"


def test_a_word_measure_outside_the_paper_leaves_the_ledger_alone():
    assert MEASURES["ALINE"].kind is Kind.WORD
    paper = study() | {"kind": "classification"}
    assert len(paper["measures"]) == 16 and follows_paper(paper)
    assert follows_paper(paper | {"measures": [*paper["measures"], "ALINE"]})
    assert not follows_paper(paper | {"measures": [*paper["measures"][1:], "ALINE"]})


def test_a_tree_method(monkeypatch, example):
    monkeypatch.setitem(TREE_METHODS, "comb", TreeMethod("plugins:comb", rooted=True))
    matrix = pd.DataFrame(1 - np.eye(5), list("EDCBA"), list("EDCBA"))
    tree = build_tree(matrix, "comb")
    assert tree.rooted and {"C D E", "D E"} <= set(branches(tree))
    assert study(trees=["comb"])["trees"] == ["comb"]
    scores = score_distances(distance_matrix(example), example, trees=["nj", "comb"]).mean()
    assert scores["gqd_comb"] > 0.3 > scores["gqd_nj"]


def test_a_score(monkeypatch, example):
    monkeypatch.setitem(SCORES, "widest", Score("plugins:widest", "", lower_is_better=True))
    own = example.languages.index[example.languages["family"] == "Uralic"]
    matrix = distance_matrix(example)
    scores = score_distances(matrix, example)
    assert scores.at["Uralic", "widest"] == matrix.loc[own, own].max(axis=None)
    both = pd.concat([scores.assign(measure="LDND"), (scores / 2).assign(measure="pmi")])
    assert sign_tests(both.reset_index(), 0.05).set_index("score").at["widest", "better"] == "pmi"
    assert gains(both.reset_index(), False).set_index("score").at["widest", "wins"] == len(scores)


def test_every_implementation_exists():
    for registry in (MEASURES, TREE_METHODS, SCORES):
        for entry in registry.values():
            resolve_name(entry.implementation)


def test_the_registries_load_no_implementation():
    code = "import sys, lexiphy.distances.registry, lexiphy.trees.registry, "
    code += "lexiphy.evaluation.registry; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_a_matrix_is_scored_against_a_plain_table():
    names = list("ABCD")
    square = [[0, 1, 2, 5], [1, 0, 3, 7], [2, 3, 0, 6], [5, 7, 6, 0]]
    matrix = pd.DataFrame(square, names, names)
    table = pd.DataFrame({"family": [None, "F", "F", "F"], "genus": [None, *"yxx"]}, names[::-1])
    scores = score_distances(matrix, table, trees=[]).loc["F"]
    # Inside: 1 in a genus, and 2 and 3 between two. Outside: 5, 6 and 7.
    assert scores[["dist", "rw", "auc"]].tolist() == pytest.approx(
        [4 / (2 / 3) ** 0.5, 0.75**0.5, 1]
    )
    assert np.isnan(scores["gamma"])
    for arguments, message in [
        ((matrix, table[1:]), "lacks D"),
        ((matrix, pd.concat([table, table[:1]])), "repeats D"),
        ((matrix[::-1], table), "same names"),
        ((matrix.replace(7, "far"), table), "numbers only"),
        ((matrix + 1, table), "not similarities"),
    ]:
        with pytest.raises(LexiphyError, match=message):
            score_distances(*arguments)
