"""What a release stored still opens, whole."""

import shutil

import numpy as np
import pytest
from helpers import ROOT, process, tsv

from lexiphy import read_wordlist
from lexiphy.support.files import read_table
from lexiphy.support.matrices import load_condensed, side

FIRST = ROOT / "tests/released/706a402"


def test_word_lists():
    table, text = (read_wordlist(FIRST / name) for name in ("words.tsv", "words.txt"))
    assert {(len(each.names), len(each.concepts)) for each in (table, text)} == {(10, 40)}
    assert (len(table.words), table.words["loan"].sum()) == (401, 3)


@pytest.mark.parametrize("name", ["cognates.xlsx", "cognates.tsv", "cognates.qlc", "cldf"])
def test_cognate_sets(run, name):
    words = read_wordlist(FIRST / name).words
    assert (len(words), words["cognate_set"].nunique()) == (401, 145)
    result = run("distances", FIRST / name, "--cognates", "own", "--loans", "keep")
    assert result.out == (FIRST / "cognate-distances.tsv").read_text()


@pytest.mark.parametrize(("name", "file"), [("cognates.qlc", ""), ("cldf", "forms.csv")])
def test_the_first_formats_apostrophes_come_off(tmp_path, name, file):
    path = shutil.copytree(FIRST, tmp_path / "old") / name
    (path / file).write_text((path / file).read_text().replace("aɪ", "'=aɪ", 1))
    assert read_wordlist(path).words["form"][0] == "=aɪ"


def test_distances_and_matches(run):
    assert run("tree", "--matrix", FIRST / "distances.tsv").tree().count_terminals() == 10
    found = run("concepts", FIRST / "words.tsv", "--concepts", FIRST / "matches.tsv").table()
    assert list(found["concept"]) == list(tsv(FIRST / "matches.tsv")["concept"])


def test_the_workflows_files(run, tmp_path):
    matrix = load_condensed(FIRST / "LDND.npy")
    assert side(matrix) == len(read_table(FIRST / "lists.tsv")) and np.isfinite(matrix).all()
    run("init", tmp_path)
    result = process("run", "--dry-run", "--configfile", FIRST / "config.yaml", cwd=tmp_path)
    assert (
        result.code == 0 and "results/classification/example/scores.tsv" in result.out + result.err
    )
