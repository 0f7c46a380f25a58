import re

import pytest
from commonnexus import Nexus
from helpers import EXAMPLE, tsv


def rows(text):
    return dict(map(str.split, re.search(r"MATRIX\n(.*?)\n +;", text, re.DOTALL)[1].splitlines()))


def test_beast_gets_a_character_set_and_an_ascertainment_column_for_each_concept(run, cases):
    text = run("convert", cases / "characters/missing.tsv", "--format", "beast").out
    assert rows(text) == {"A": "010010", "B": "010001", "C": "001010", "D": "001???"}
    assert re.findall("CHARSET (.*);", text) == ["hand = 1-3", "eye = 4-6"]
    assert len(Nexus(text).characters.get_matrix()["D"]) == 6


def test_a_concepts_sets_stand_together_and_a_language_without_any_is_named(run, write):
    lines = ["language,concept,form,cogid", "A,x,pa,1", "A,y,pa,2", "B,x,ti,3", "C,x,ku,"]
    result = run("convert", write("\n".join(lines), "w.csv"), "--format", "beast")
    assert rows(result.out) == {"A": "01001", "B": "001??"}
    assert "no word in a cognate set: C." in result.err


def test_mrbayes_gets_restriction_data_in_which_a_loan_is_not_inherited(run, cases):
    path = cases / "characters/loans.csv"
    text = run("convert", path, "--format", "mrbayes").out
    assert rows(text) == {"A": "1010", "B": "??01", "C": "0110", "D": "??10"}
    assert "DATATYPE=RESTRICTION" in text and "coding=noabsencesites" in text
    assert rows(run("convert", path, "--format", "mrbayes", "--loans", "keep").out)["B"] == "1001"
    assert run("convert", path, "--format", "mrbayes", "--ascertainment").code == 2


@pytest.mark.parametrize("kind", ["nexus", "beast", "mrbayes"])
def test_a_tree_and_its_characters_have_the_same_labels(run, cases, tmp_path, kind):
    path, tree = cases / "characters/names.tsv", tmp_path / "tree.nex"
    assert run("tree", path, "--cognates", "own", "-o", tree).code == 0
    labels = set(rows(run("convert", path, "--format", kind).out))
    assert set(Nexus(tree.read_text()).taxa) == labels and len(labels) == 8
    back = tsv(f"{tree}.names.tsv", dtype=str)
    assert set(back["label"]) == labels and set(back["name"]) == set(tsv(path)["language"])


def test_support_in_a_nexus_tree_is_no_whole_number_that_beast_takes_for_a_leaf(run):
    text = run("tree", EXAMPLE, "--cognates", "own", "--bootstrap", 8, "--format", "nexus").out
    supports = re.findall(r"\)([^:;]+):", text)
    assert "100.0" in supports and all("." in support for support in supports)


def test_the_key_to_many_characters_is_whole_and_has_too_few_lines_to_crash_beast(run, write):
    lines = (f"L{at % 50},c{at // 50},pa,{at + 1}\n" for at in range(4000))
    path = write("language,concept,form,cogid\n" + "".join(lines), "w.csv")
    text = run("convert", path, "--format", "beast").out
    assert text.count("[character ") == 4080 and "[character 4080: c79, set 4000]" in text
    assert text.count("\n[") <= 500
