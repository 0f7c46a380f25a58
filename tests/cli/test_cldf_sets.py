"""The 37 public CLDF sets keep what they have, through every format and the correction loop."""

import pickle

import pytest
from helpers import essence, validates

from lexiphy import read_wordlist, write_wordlist
from lexiphy.studies.data import DATA

SETS = [name for name, files in DATA.items() if files[0].path.startswith("cldf/")]


@pytest.mark.parametrize("name", SETS)
def test_cldf_to_cldf(run, data, tmp_path, name):
    assert run("convert", name, "-o", tmp_path).code == 0
    for file in DATA[name][1:]:
        assert (tmp_path / (data / file.path).name).read_bytes() == (data / file.path).read_bytes()
    assert validates(tmp_path / "cldf-metadata.json")


@pytest.mark.parametrize("name", SETS)
def test_through_other_formats_and_back(run, data, tmp_path, name):
    source = data / "cldf" / name
    wanted = essence(read_wordlist(source))
    for step in ("a.tsv", "a.xlsx", "a.qlc", "back"):
        assert run("convert", source, "-o", source := tmp_path / step).code == 0
    assert essence(read_wordlist(source)) == wanted


@pytest.mark.parametrize("name", SETS)
def test_the_correction_loop(run, data, tmp_path, name):
    assert run("cognates", name, "-o", tmp_path / "c.xlsx").code == 0
    direct = run("distances", name, "--cognates", "combined")
    assert direct.code == 0
    assert run("distances", tmp_path / "c.xlsx", "--cognates", "own").out == direct.out


def test_a_pickled_list_is_written_as_the_files_that_it_came_from(data, tmp_path):
    """As when it is sent to another process."""
    source = data / "cldf/blumpanotacana"
    write_wordlist(pickle.loads(pickle.dumps(read_wordlist(source))), tmp_path)
    for file in DATA["blumpanotacana"][1:]:
        assert (tmp_path / (data / file.path).name).read_bytes() == (data / file.path).read_bytes()
    assert validates(tmp_path / "cldf-metadata.json")


def test_sagartst_keeps_its_loans_ids_and_expert_sets(run, data):
    words, found = (
        read_wordlist(data / "cldf/sagartst").words,
        run("cognates", "sagartst").table(dtype=str),
    )
    assert found["loan"].count() == 540 and list(found["id"]) == list(words["id"])
    assert list(found["own_cognate_set"]) == list(words["cognate_set"])


def test_liusinitic_keeps_every_set_of_a_word(data):
    words = read_wordlist(data / "cldf/liusinitic").judgments["word"]
    assert (len(words), (words.value_counts() > 1).sum()) == (5909, 1479)


def test_iecor(run, data):
    words = read_wordlist(data / "cldf/iecor").words
    assert (words["spelling"].sum(), words["loan"].sum()) == (6930, 2261)
    result = run("tree", "iecor")
    assert result.tree().count_terminals() == 118 and "Set aside 39 language(s)" in result.err
    assert "spellings: Old Persian, Slovene: Early Modern, Lari." in result.err  # 1 to 4 words each
    assert run("tree", "iecor", "--cognates", "own").tree().count_terminals() == 160


@pytest.mark.parametrize(
    "name", ["blumpanotacana", "dhakalsouthwesttibetic", "iecor", "liusinitic"]
)
def test_what_we_write_opens_in_lingpy_and_validates(run, data, tmp_path, name):
    lingpy = pytest.importorskip("lingpy", reason="needs the peer LingPy: install the extra `dev`")
    words = read_wordlist(data / "cldf" / name)
    run("convert", name, "-o", tmp_path / "a.qlc")
    opened = lingpy.Wordlist(str(tmp_path / "a.qlc"))
    assert (len(opened), opened.width) == (len(words.words), len(words.names))
    assert run("cognates", name, "--method", "sca", "-o", tmp_path / "a.json").code == 0
    assert validates(tmp_path / "a.json")
    assert list(read_wordlist(tmp_path / "a.json").words["loan"]) == list(words.words["loan"])
