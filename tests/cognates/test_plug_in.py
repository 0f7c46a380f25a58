"""Methods that are added to the registry, users' own detectors, and scoring them."""

import numpy as np
import pandas as pd
import pytest
from helpers import ROOT

from lexiphy import LexiphyError, Wordlist, detect_cognates
from lexiphy.cognates.methods import by_upgma
from lexiphy.cognates.registry import COGNATE_METHODS, CognateMethod
from lexiphy.evaluation.bcubed import evaluate_cognates
from lexiphy.studies.config import resolve
from lexiphy.studies.detection import detector, score_whole
from lexiphy.studies.sample_size import draw_samples, score_samples

MINE = f"{ROOT}/examples/my_detector.py:detect"
ROWS = [
    ("C", "dog", "pes", "secret2"),
    ("A", "dog", "hund", "secret1"),
    ("B", "hand", "hant", "secret3"),
    ("B", "dog", "hont", "secret1"),
    ("A", "hand", "ruka", "secret3"),
]


@pytest.fixture
def words():
    table = pd.DataFrame(ROWS, columns=["language", "concept", "form", "cognate_set"])
    return Wordlist.build(table.assign(note=table["cognate_set"]))


def test_one_entry_adds_a_detector(monkeypatch, words, run, write):
    def all_alike(encoded, settings):
        return by_upgma(encoded, np.full_like(encoded.for_pairs(), 0.3), settings)

    monkeypatch.setitem(COGNATE_METHODS, "alike", CognateMethod(all_alike, 0.4))
    assert list(detect_cognates(words, "alike")["cognate_set"]) == [1, 1, 2, 1, 2]
    assert list(detect_cognates(words, "alike", 0.2)["cognate_set"]) == [1, 2, 3, 4, 5]
    path = write("language\tconcept\tform\nA\tdog\thund\nB\tdog\tpes\n")
    assert "pes\t1\t" in run("cognates", path, "--method", "alike").out
    study = {"data": ["list-SLV"], "methods": ["alike"], "thresholds": {"alike": 0.2}}
    assert resolve({"cognate_detection": {"s": study}})["studies"] == ["s"]


def test_a_users_detector_sees_the_words_and_nothing_else(words):
    seen = []

    def spy(table):
        seen.append(table.copy())
        return table["form"].str[0]

    assert list(detect_cognates(words, spy)["cognate_set"]) == [1, 2, 3, 2, 4]
    assert seen[0].to_numpy().tolist() == [[*row[:3], " ".join(row[2])] for row in ROWS]
    detect = detector({"method": spy, "threshold": None, "runs": 1, "seed": 1})
    score_samples(words, detect, False, list(draw_samples(2, 1, 1, 1)))
    assert {tuple(table) for table in seen} == {("language", "concept", "form", "segments")}
    assert min(map(len, seen)) < len(ROWS)


@pytest.mark.parametrize(
    "function",
    [
        lambda table: table.sort_values("form")["form"].str[0],
        lambda table: ((form[0], 1) for form in table["form"]),
        lambda table: [None, "h", "", "h", np.nan],
        MINE,
    ],
)
def test_labels_of_any_kind_reach_their_rows(words, function):
    assert list(detect_cognates(words, function)["cognate_set"]) == [1, 2, 3, 2, 4]


@pytest.mark.parametrize("result", [None, [1], "abcde", {1, 2, 3, 4, 5}, [[1]] * 5])
def test_a_wrong_result_is_refused(words, result):
    with pytest.raises(LexiphyError, match="custom method's result"):
        detect_cognates(words, lambda _: result)


def test_scores_equal_a_hand_calculation(words):
    # The two words for hand are split: each has a recall of 1/2.
    expected = pytest.approx((1, 4 / 5, 8 / 9))
    assert evaluate_cognates(words, detect_cognates(words, MINE)) == expected
    assert evaluate_cognates(words, [*"phhhr"]) == expected
    settings = {"method": "mine", "function": MINE, "threshold": None, "runs": 1, "seed": 1}
    assert score_whole(words, detector(settings)) == expected
    with pytest.raises(LexiphyError, match="in its order"):
        evaluate_cognates(words, detect_cognates(words, MINE)[::-1])


@pytest.mark.parametrize(
    ("methods", "study", "message"),
    [
        ({"SCA": MINE}, {}, "would hide"),
        ({"mine": MINE}, {"methods": ["mien"]}, "did you mean 'mine'"),
        ({"mine": MINE}, {"thresholds": {"mine": 1}}, "takes no threshold"),
    ],
)
def test_mistakes_in_the_config(methods, study, message):
    with pytest.raises(LexiphyError, match=message):
        resolve({"custom_methods": methods, "sample_size": {"s": study}})
