"""Sets of morphemes, and marked affixes."""

from io import StringIO

import numpy as np
import pandas as pd
import pytest
from helpers import csv_rows, wordlist

from lexiphy import LexiphyError, Wordlist, detect_cognates, read_wordlist
from lexiphy.cognates.detect import with_detected_sets
from lexiphy.cognates.registry import COGNATE_METHODS
from lexiphy.evaluation.bcubed import evaluate_cognates
from lexiphy.wordlists.respelling import cut
from lexiphy.wordlists.syllables import with_syllables

MOON = """language\tconcept\tform
A\tmoon\tŋot+kwoŋ
B\tmoon\tŋot-lipa
C\tmoon\tlipa
D\tmoon\tkwoŋ ŋot
"""
LABELS = ["1 2", "1 3", "3", "2 1"]


def table_of(text):
    return pd.read_csv(StringIO(text), sep="\t", dtype=str)


def one_concept(*forms):
    return wordlist([(f"L{at}", "x", form) for at, form in enumerate(forms)])


@pytest.mark.parametrize("method", [m for m in COGNATE_METHODS if "lexstat" not in m])
def test_each_morpheme_gets_a_label(write, method):
    found = detect_cognates(read_wordlist(write(MOON)), method, partial=True)
    assert list(found["partial_sets"]) == LABELS and found["cognate_set"][0] == 1
    assert found["partial_alignment"][1] == "ŋ o t + l i p a"


@pytest.mark.parametrize("method", [*COGNATE_METHODS, lambda table: table["segments"]])
def test_two_morphemes_of_a_word_stay_apart(example, method):
    words = example.select(example.names[:5]).words
    doubled = Wordlist.build(words.assign(form=words["form"] + "+" + words["form"], segments=""))
    labels = detect_cognates(doubled, method, partial=True)["partial_sets"].str.split()
    assert labels.map(len).min() == 2 and labels.map(len).equals(labels.map(set).map(len))


@pytest.mark.parametrize("name", ["out.tsv", "out.qlc", "out.xlsx", "cldf"])
def test_every_format_gives_the_morphemes_back(run, write, tmp_path, name):
    assert run("cognates", write(MOON), "--partial", "-o", tmp_path / name).code == 0
    read = read_wordlist(tmp_path / name).judgments.query("morpheme > 0")
    assert list(read["label"].str.removeprefix("part-")) == " ".join(LABELS).split()
    if name == "cldf":
        slices = [row["Segment_Slice"] for row in csv_rows(tmp_path / "cldf/cognates.csv")]
        assert slices[:4] == ["1:3", "5:8", "1:3", "5:8"]
    if name == "out.qlc":
        assert table_of((tmp_path / name).read_text())["ALIGNMENT"][3] == "k w o ŋ + ŋ o t"
    else:
        assert list(read["alignment"][:4]) == ["ŋ o t", "k w o ŋ", "ŋ o t", "l i p a"]


def test_distances_and_characters_go_by_morpheme(run, write):
    path = write(MOON + "E\tmoon\tku-lipa\nF\tmoon\tku-mesets\n")
    rows = run("cognates", path, "--partial", "--format", "nexus").out.split("MATRIX\n")[1].split()
    assert rows[1:12:2] == ["11000", "10100", "00100", "11000", "00110", "00011"]
    saved = write(run("cognates", path, "--partial").out, "sets.tsv")
    for source, method in ((path, "combined"), (saved, "own")):
        matrix = table_of(run("distances", source, "--cognates", method, "--partial").out)
        assert list(matrix["B"].astype(float)) == [0, 0, 0, 0, 0, 1]
        assert float(matrix["E"][5]) == 1  # a prefix is all that they share
    assert run("tree", path, "--cognates", "sca", "--partial").code == 0
    assert "needs --cognates" in run("tree", path, "--partial").err


def test_kept_morphemes_are_completed(write):
    lines = zip(MOON.splitlines(), ["partial_sets", "5 5", "0 9", "", ""], strict=True)
    words = read_wordlist(write("".join(f"{line}\t{cell}\n" for line, cell in lines)))
    found = detect_cognates(words, "sca", keep=True)["partial_sets"]
    assert list(found[:3]) == ["5 5", "5 9", "9"] and found[3].split().count("5") == 1


def test_a_boundary_at_the_edge_has_no_set():
    found = detect_cognates(one_concept("+lo", "lo+", "-lo", "+"), "sca", partial=True)
    assert list(found["partial_sets"]) == ["0 1", "1 0", "1", "2 0"]


def test_syllables_end_at_tones():
    words = one_concept("ma⁵⁵ta³¹", "ma55n", "kə+ta˥˩pa", "ta³¹")
    assert list(with_syllables(words).words["segments"]) == [
        "m a ⁵⁵ + t a ³¹", "m a 55 n", "k ə + t a ˥˩ + p a", "t a ³¹",
    ]  # fmt: skip
    labels = detect_cognates(words, syllables=True)["partial_sets"]
    assert (labels[0], labels[3]) == ("1 2", "2")
    with pytest.raises(LexiphyError, match="has none"):
        detect_cognates(one_concept("mata"), syllables=True)


def test_a_respelling_keeps_the_boundaries():
    assert [cut(form) for form in ("ku-tʃa", "-tʃa-", "a=ta")] == ["k u + tʃ a", "tʃ a", "a + t a"]


@pytest.mark.parametrize("method", COGNATE_METHODS)
@pytest.mark.parametrize("mark", "-+")
def test_marked_affixes_neither_make_nor_break_sets(example, method, mark):
    words = example.select(example.names[:10]).words.assign(segments="")
    words = words[~words["form"].str.contains(" ")].reset_index(drop=True)
    prefixes = np.random.default_rng(1).choice(["kwili", "omu"], len(words))
    forms = prefixes + mark + words["form"] + mark + "anga"
    marked = words.assign(
        form=forms.where(pd.factorize(words["language"])[0] % 3 > 0, words["form"])
    )
    bare, found = (detect_cognates(Wordlist.build(each), method) for each in (words, marked))
    assert found["cognate_set"].equals(bare["cognate_set"])
    assert found["alignment"].str.contains("+", regex=False).any()


def test_a_short_affix_needs_no_other_word():
    found = detect_cognates(one_concept("ku-lja", "lja", "o-lja", "ku-mata", "ku-sim"))
    assert list(found["cognate_set"]) == [1, 1, 1, 2, 3]


def test_morphemes_are_scored_by_hand(write, run):
    lines = zip(MOON.splitlines(), ["partial_sets", "1 2", "1 3", "4", "0 1"], strict=True)
    path = write("".join(f"{line}\t{cell}\n" for line, cell in lines))
    words = read_wordlist(path)
    # Of the six judged morphemes, the two `lipa` have a precision of 1/2.
    assert evaluate_cognates(words, detect_cognates(words, partial=True))[:2] == pytest.approx(
        (5 / 6, 1)
    )
    assert "6 morphemes: precision 0.8333" in run("cognates", path, "--partial", "--evaluate").err


def test_better_than_lingpy_on_sinitic(data, reference):
    words = read_wordlist(data / "cldf/liusinitic")
    peers = pd.read_csv(reference / "partial_fscores.tsv", sep="\t", index_col=0).loc["liusinitic"]
    score = evaluate_cognates(words, with_detected_sets(words, partial=True, align=False))
    assert 100 * score.fscore > peers[["lingpy_lexstat", "combined_on_morphemes"]].max() + 1
