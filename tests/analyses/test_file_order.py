"""No tree, support or group depends on the order of a file's languages or concepts."""

import numpy as np
import pandas as pd
import pytest
from helpers import EXAMPLE, tsv

from lexiphy import build_tree, distance_matrix, read_wordlist
from lexiphy.distances.registry import measure_names
from lexiphy.trees.newick import to_newick
from lexiphy.trees.registry import TREE_METHODS


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """The example with gaps, synonyms and copies of languages, in two orders."""
    table, generator = tsv(EXAMPLE), np.random.default_rng(1)
    extra = table.sample(150, random_state=1).assign(form=table["form"][:150].to_numpy())
    table = pd.concat([table[generator.random(len(table)) < 0.8], extra])
    copied = table[table["language"].isin(["Dutch", "Samoan"])]
    table = pd.concat([table, *(copied.assign(language=copied["language"] + x) for x in "12")])
    folder = tmp_path_factory.mktemp("orders")
    for name, rows in (("a", table), ("b", table.sample(frac=1, random_state=2))):
        rows.to_csv(folder / f"{name}.tsv", sep="\t", index=False)
    return folder / "a.tsv", folder / "b.tsv"


@pytest.mark.parametrize("name", [*measure_names(), "IDENT-smooth"])
def test_distances_keep_every_bit(files, name):
    first, second = (distance_matrix(read_wordlist(path), name) for path in files)
    assert first.equals(second.loc[first.index, first.columns])


@pytest.mark.parametrize("method", TREE_METHODS)
def test_a_matrix_full_of_ties(example, method):
    matrix = distance_matrix(example, "IDENT")
    backwards = matrix.iloc[::-1, ::-1]
    assert to_newick(build_tree(matrix, method)) == to_newick(build_tree(backwards, method))


@pytest.mark.parametrize(
    "command",
    [
        "tree -m IDENT --bootstrap 30 --midpoint",
        "tree -m IDENT-smooth --bootstrap 30 --method upgma",
        "tree -m CALIGN --bootstrap 30 --method bionj",
        "tree -m JACCARD --bootstrap 30",
        "tree --cognates combined --bootstrap 30",
        "classify --format newick",
        "classify --format newick --family-measure IDENT-smooth --tree-measure IDENT",
    ],
)
def test_commands_write_the_same_trees(run, files, command):
    first, second = (run(*command.split(), path) for path in files)
    assert first.code == 0 and first.out == second.out


def test_equally_near_lists_rank_by_name(run, files):
    for path in files:
        table = run("nearest", path, "--reference", path, "--top", 3).table(index_col=0)
        assert list(table["match"]["Dutch2"]) == ["Dutch", "Dutch1", "Dutch2"]
