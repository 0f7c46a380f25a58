"""The studies of many data sets, against hand calculations and the public functions."""

import numpy as np
import pandas as pd
import pytest
import yaml
from helpers import EXAMPLE, ROOT

from lexiphy import detect_cognates, evaluate_cognates, read_wordlist
from lexiphy.analyses.cognate_distances import compare_cognates
from lexiphy.analyses.probability_distances import ProbabilityComparer, probability_distances
from lexiphy.cognates.encoded import EncodedWords, pair_words
from lexiphy.evaluation.bcubed import Gold
from lexiphy.evaluation.over_families import overall_means, paired_tests
from lexiphy.studies.config import resolve
from lexiphy.studies.detection import detector, finder, score_morphemes, score_thresholds
from lexiphy.studies.many_sets import data_labels, scores_by_size
from lexiphy.studies.set_distances import score_sets
from lexiphy.support.errors import LexiphyError
from lexiphy.wordlists.wordlist import Wordlist


def scores(values, families):
    rows = [
        (f"set{at}", family, method, "s", value)
        for method, column in values.items()
        for at, (family, value) in enumerate(zip(families, column, strict=True))
    ]
    return pd.DataFrame(rows, columns=["data", "family", "method", "score", "value"])


def settings(method):
    return {"method": method, "threshold": None, "runs": 50, "seed": 1}


def test_a_family_counts_once_and_a_set_only_if_all_methods_have_its_score():
    table = scores({"a": [1, 2, 3, 10, 99], "b": [0, 0, 0, 0, np.nan]}, "XXXYZ")
    a = overall_means(table, 1).iloc[0]
    assert a[["data_sets", "families", "mean", "mean_of_sets"]].tolist() == [4, 2, 6, 4]
    assert (a["low"], a["high"]) == (2, 10)  # a quarter of the draws hold one family twice


def test_one_family_has_no_interval():
    assert overall_means(scores({"a": [1, 2]}, "XX"), 1)[["low", "high"]].isna().all(axis=None)


@pytest.mark.parametrize(("lower", "order"), [((), ["b", "a"]), (["s"], ["a", "b"])])
def test_sign_tests_are_two_sided_and_drop_ties(lower, order):
    table = scores({"a": [0] * 7, "b": [1] * 6 + [0]}, "ABCDEFG")
    test = paired_tests(table, lower, 0.05, 1).iloc[0]
    assert test[["better", "worse", "wins", "losses", "significant"]].tolist() == [
        *order,
        6,
        0,
        True,
    ]
    assert (test["p"], test["gain"]) == pytest.approx((2 / 2**6, 6 / 7))


def test_a_lead_from_one_family_is_not_significant():
    table = scores({"a": [1] * 12, "b": [99] + [0] * 11}, "ABCDEFGHIJKL")
    test = paired_tests(table, (), 0.05, 1).iloc[0]
    assert test["better"] == "b" and test["q"] < 0.05 and not test["significant"]


def test_a_set_has_the_family_of_most_of_its_languages():
    words = read_wordlist(EXAMPLE)
    assert data_labels("x", words)["family"] == "Indo-European"
    assert data_labels("x", Wordlist.build(words.words))["family"] == "x"


def test_the_loss_is_against_the_whole_list_on_the_same_concepts():
    samples = pd.DataFrame({"fscore": [0.5, 0.7], "recall": 0.1, "full_fscore": [0.8, 0.8]})
    table = scores_by_size(samples.assign(data="d", family="f", method="m", items=25))
    expected = {"fscore_25": 0.6, "recall_25": 0.1, "loss_25": 0.2}
    assert dict(zip(table["score"], table["value"], strict=True)) == pytest.approx(expected)


@pytest.mark.parametrize("method", ["sca", "lexstat-infomap", "combined"])
def test_a_sweep_gives_what_a_run_at_each_threshold_does(method):
    words, thresholds = read_wordlist(EXAMPLE), [0.8, 0.2]
    _, swept = score_thresholds(words, finder(settings(method)), thresholds)
    for threshold, found in zip(thresholds, swept, strict=True):
        sets = detect_cognates(words, method, threshold, runs=50)
        assert found == pytest.approx(evaluate_cognates(words, sets))


def test_morphemes_are_scored_where_the_list_has_sets_of_them(write):
    rows = ["A\tsun\tt a + m i\t1 2", "B\tsun\tt a + k u\t1 2", "C\tsun\tm i\t2"]
    path = write("\n".join(["language\tconcept\tsegments\tpartial_sets", *rows, ""]), "parts.tsv")
    # Found: ta ta, mi mi, ku. The recall of each mi is 2/3, and of ku 1/3.
    found = score_morphemes(read_wordlist(path), detector(settings("turchin")))
    assert found[:2] == pytest.approx((1, (2 + 4 / 3 + 1 / 3) / 5))
    assert score_morphemes(read_wordlist(EXAMPLE), detector(settings("turchin"))) is None


def test_certain_probabilities_give_the_distances_of_the_sets():
    generator, table = np.random.default_rng(1), read_wordlist(EXAMPLE).words
    table = table.sample(400, replace=True, random_state=1)  # synonyms and gaps
    labels = table["concept"] + generator.integers(3, size=400).astype(str)
    words = Wordlist.build(
        table.assign(
            cognate_set=labels,
            loan=False,
            form=[f"{'a' * (n % 20)}t{'i' * (n // 20)}" for n in range(400)],
        )
    )
    encoded = EncodedWords.of(words)
    first, second = Gold.of(words).codes[encoded.rows][pair_words(encoded.pair_index)]
    found = ProbabilityComparer(words, encoded, (first == second).astype(np.float32), False)
    expected = compare_cognates(words).comparer
    for tile in ((range(3, 17), range(20, 29)), (range(5), range(5, 30))):
        np.testing.assert_allclose(found.tile(*tile), expected.tile(*tile), atol=1e-6)
    draws, pairs = generator.integers(3, size=len(words.concepts)), np.triu_indices(30, 1)
    found, expected = (comparer.resampler()(draws)[pairs] for comparer in (found, expected))
    np.testing.assert_allclose(found, expected, atol=1e-6)


def test_distances_are_scored_on_the_languages_that_the_reference_places(write):
    paths = {"A": "F,x", "B": "F,x", "C": "F,y", "D": "F,y", "E": ""}
    rows = "".join(f"{name}\tdog\tkuta\t{path}\n" for name, path in paths.items())
    path = write("language\tconcept\tform\tclassification\n" + rows, "words.tsv")
    given = {"sources": [{"name": "d", "path": path, "read": {}}], "trees": ["nj"]}

    def matrices(_words, _source):
        for name, places in {"right": [0, 1, 8, 9, 4], "wrong": [0, 8, 1, 9, 4]}.items():
            yield name, pd.DataFrame(abs(np.subtract.outer(places, places)), [*paths], [*paths])

    right, wrong = score_sets(given | {"reference": "ethnologue"}, matrices, 1)
    assert (right["languages"], right["gamma"], right["gqd_nj"], wrong["gqd_nj"]) == (4, 1, 0, 1)
    with pytest.raises(LexiphyError, match="no data set has 3 languages"):
        score_sets(given | {"reference": "glottolog"}, matrices, 1)


def test_the_lexibank_config_is_valid():
    config = resolve(yaml.safe_load((ROOT / "config/lexibank.yaml").read_text()))
    assert len(config["classification_sets"]["lexibank_trees"]["data"]) == 37


@pytest.mark.parametrize(
    ("kind", "study", "message"),
    [
        ("cognate_detection", {"sweep": {"turchin": [0.5]}}, "takes no threshold"),
        ("cognate_detection", {"sweep": {"sca": [0.5]}, "methods": ["ned"]}, "not among"),
        ("cognate_detection", {"sweep": {"sca": [-1]}}, "minimum"),
        ("classification_sets", {"cognates": ["experts"]}, "cognate method"),
        ("sample_size_sets", {"data": ["nowhere"]}, "nowhere"),
    ],
)
def test_a_wrong_study_is_refused(kind, study, message):
    with pytest.raises(LexiphyError, match=message):
        resolve({kind: {"s": {"data": ["dravlex"]} | study}})


def test_probability_distances_follow_the_lists_order_and_leave_out_loans():
    rows = {"language": [*"CAB"], "concept": "dog", "form": ["hund", "kira", "hund"]}
    words = Wordlist.build(pd.DataFrame(rows | {"loan": [False, True, False]}))
    kept, dropped = (probability_distances(words, loans) for loans in ("keep", "drop"))
    assert list(kept.index) == list(kept.columns) == [*"CAB"]
    assert kept.at["C", "B"] < 0.5 < kept.at["C", "A"]
    assert np.isnan(dropped.at["C", "A"]) and dropped.at["C", "B"] == kept.at["C", "B"]
