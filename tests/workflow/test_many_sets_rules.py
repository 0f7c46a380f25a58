"""The three studies of many data sets, with a user's detector and measure, up to the report."""

import pytest
import yaml
from helpers import EXAMPLE, ROOT, process, tsv

from lexiphy import detect_cognates, distance_matrix, evaluate_cognates, read_wordlist
from lexiphy.studies.matrix_scores import score_distances

DATA = {"data": [str(EXAMPLE)]}
CONFIG = {
    "custom_methods": {"mine": f"{ROOT}/examples/my_detector.py:detect"},
    "custom_measures": {"CONS": f"{ROOT}/examples/my_measure.py:consonants"},
    "cognate_detection": {
        "a": DATA | {"methods": ["ned", "mine"], "partial": True, "sweep": {"ned": [0.3]}}
    },
    "classification_sets": {
        "b": DATA | {"measures": ["LDND", "CONS"], "cognates": ["mine"], "reference": "ethnologue"}
    },
    "sample_size_sets": {"c": DATA | {"methods": ["mine"], "sizes": [10, 20], "samples": 1}},
}


def test_the_studies_agree_with_the_library(write, tmp_path):
    write(yaml.safe_dump(CONFIG), "config/config.yaml")
    result = process("run", cwd=tmp_path)
    assert result.code == 0, result.err
    words, results = read_wordlist(EXAMPLE), tmp_path / "results"

    swept = tsv(results / "cognate_detection/a/sweep.tsv")["fscore"].item()
    wanted = evaluate_cognates(words, detect_cognates(words, "ned", 0.3)).fscore
    assert swept == pytest.approx(wanted, abs=1e-6)

    means = tsv(results / "classification_sets/b/means.tsv").set_index(["score", "method"])["mean"]
    wanted = score_distances(distance_matrix(words), words.languages[["ethnologue"]])["gamma"]
    assert means["gamma", "LDND"] == pytest.approx(wanted.item(), abs=1e-6)
    assert means["gamma"].index.tolist() == ["LDND", "CONS", "mine"]

    means = tsv(results / "sample_size_sets/c/means.tsv").set_index("score")["mean"]
    assert means["loss_10"] == pytest.approx(0) and means["fscore_10"] > 0.5
    page = (results / "report/index.html").read_text()
    assert "F by threshold" in page and "No data set has sets of morphemes" in page
