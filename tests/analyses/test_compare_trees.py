import pytest
from helpers import EXAMPLE, newick

from lexiphy import LexiphyError, compare_trees, read_wordlist, write_tree
from lexiphy.studies.glottolog import completed_from_glottolog
from lexiphy.trees.read_tree import read_tree

TREE = "((A:1,B:1)90:1,(C:1,D:1)40:1,E:1);"


def test_scores_and_differing_groups_by_hand():
    # The reference resolves AC|BD, AC|BE and AC|DE, none of which the tree has.
    found = compare_trees(newick(TREE), newick("((A,C)West,B,D,E,F);"))
    assert (found.languages, found.gqd, found.grf) == (5, 1, 1)
    assert found.differences.fillna(0).to_numpy().tolist() == [
        ["reference", "West", 0, "A, C"],
        ["tree", "", 90, "A, B"],
        ["tree", "", 40, "C, D"],
    ]


def test_what_the_reference_leaves_open_is_no_difference():
    found = compare_trees(newick(TREE), {"A": "X,Y", "B": "X,Y", "C": "X", "D": "X", "E": "X"})
    assert (found.gqd, found.grf, len(found.differences)) == (0, 0, 0)


def test_groups_match_through_spaces_and_case():
    paths = {"A": "X,Far West", "C": "x;FARWEST", "B": "X", "D": " X", "E": "X"}
    found = compare_trees(newick(TREE), paths).differences.iloc[0]
    assert (found["only_in"], found["name"], found["languages"]) == (
        "reference",
        "Far West",
        "A, C",
    )


def test_names_match_through_underscores_and_case(write):
    ours = newick("(('Old A':1,B:1):1,(C:1,D:1):1,E:1);")
    assert compare_trees(ours, write("((old_a,B),(C,D),E);", "t.nwk")).languages == 5
    with pytest.raises(LexiphyError, match="share 1 language"):
        compare_trees(ours, newick("((w,x),(y,z),E);"))
    with pytest.raises(LexiphyError, match="no Newick tree"):
        compare_trees(ours, write("((A,B),C;", "t.nwk"))


def test_gqd_equals_tqdist(run, tmp_path):
    tqdist = pytest.importorskip("tqdist")
    texts = [run("tree", EXAMPLE, "-m", measure).out.strip() for measure in ("LDND", "IDENT")]
    assert compare_trees(*map(newick, texts)).gqd == pytest.approx(tqdist.quartet_distance(*texts))


def test_glottolog_gives_paths_and_coordinates(data, write):
    rows = "Ta,tami1289,x,pa\nMa,mala1464,x,pa\nEus,basq1248,x,pa\nBer,bern1242,x,pa\nNone,,x,pa\n"
    words = read_wordlist(write(f"language,glottocode,concept,form\n{rows}"))
    languages = completed_from_glottolog(words).languages
    paths = languages["glottolog"].str.split(",")
    assert paths["Ta"][:2] == ["Dravidian", "South Dravidian"] and "Tamil-Malayalam" in paths["Ma"]
    assert (paths["Eus"], paths["None"]) == (["Basque"], [""])
    assert paths["Ber"][-1] == "Central Alemannic"  # a dialect has its language's place
    assert languages.loc["Ta", "latitude"] == pytest.approx(10.5, abs=0.5)


def test_a_written_tree_reads_back_with_any_name(tmp_path):
    names = ["'ōlelo Hawai'i", "a (b), c;", "x_y", "[1]: 2", "7"]
    tree = newick(TREE)
    for tip, name in zip(tree.get_terminals(), names, strict=True):
        tip.name = name
    write_tree(tree, tmp_path / "t.nwk")
    read = read_tree(tmp_path / "t.nwk")
    assert [tip.name for tip in read.get_terminals()] == names
    assert [(c.confidence, c.branch_length) for c in read.root.clades] == [
        (90, 1),
        (40, 1),
        (None, 1),
    ]
