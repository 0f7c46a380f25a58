"""`combined-probabilities` wherever distances from cognates are offered."""

from io import StringIO

import numpy as np
import pandas as pd
from helpers import EXAMPLE

import lexiphy
from lexiphy.analyses.probability_distances import probability_distances
from lexiphy.trees.newick import to_newick

NAME = "combined-probabilities"


def test_the_matrix_and_the_survey_table(run, example):
    expected = probability_distances(example)
    matrix, survey = (
        pd.read_csv(StringIO(run(*line, EXAMPLE, "--cognates", NAME).out), sep="\t", index_col=0)
        for line in (["distances"], ["distances", "--survey"])
    )
    np.testing.assert_allclose(matrix, expected, atol=1e-6)
    np.testing.assert_allclose(survey.reindex_like(matrix), 100 - 100 * matrix, atol=0.051)


def test_a_tree_with_support(run, example):
    tree = lexiphy.bootstrap_tree(example, cognates=NAME, replicates=30, outgroup=["Finnish"])
    found = run("tree", EXAMPLE, "--cognates", NAME, "--bootstrap", 30, "--outgroup", "Finnish")
    assert found.out == to_newick(tree)
    germanic = tree.common_ancestor("English", "German", "Dutch", "Swedish", "Icelandic")
    assert germanic.count_terminals() == 5 and germanic.confidence > 90


def test_a_study(example, tmp_path):
    words = example.select(["German", "Dutch", "French"])
    page = lexiphy.analyse(words, tmp_path, measure=NAME, bootstrap=5, reference="none")
    found = pd.read_csv(tmp_path / "distances.tsv", sep="\t", index_col=0)
    np.testing.assert_allclose(found, probability_distances(words), atol=1e-6)
    assert "the probabilities that words are cognate" in page.read_text()


def test_mistakes(run):
    assert NAME in run("tree", EXAMPLE, "--cognates", "combined-probability").err
    assert "--partial needs" in run("tree", EXAMPLE, "--cognates", NAME, "--partial").err
