"""Against List's paper, LingPy, and expert judgments."""

import json
from functools import cache

import numpy as np
import pandas as pd
import pytest
from helpers import ROOT, expected, tsv

from lexiphy import read_wordlist
from lexiphy.cognates.combined import cognate_probabilities
from lexiphy.cognates.encoded import EncodedWords
from lexiphy.cognates.find import find_sets
from lexiphy.cognates.kept import own_sets
from lexiphy.cognates.model import shipped_model
from lexiphy.cognates.registry import COGNATE_METHODS
from lexiphy.cognates.training import train
from lexiphy.evaluation.bcubed import bcubed
from lexiphy.studies.data import DATA, locate
from lexiphy.studies.detection import score_whole
from lexiphy.studies.detector import LEFT_OUT, MORPHEME_TRAINING, TRAINING
from lexiphy.studies.sample_size import overlap, score_samples
from lexiphy.wordlists.conversion import in_asjpcode

GOLD = [name for name in DATA if name.startswith("list-")]
PAPER = {"turchin": None, "ned": 0.65, "sca": 0.37, "lexstat": 0.62}


@pytest.fixture(scope="module")
def read(data):
    return cache(lambda name: read_wordlist(locate(name)))


@pytest.fixture(scope="module")
def table_2(read, reference):
    """Mean scores at the six sizes of Table 2, on the author's own samples."""
    words, printed = (
        read("list-IDS"),
        tsv(ROOT / "src/lexiphy/report/printed/list_table2.tsv", index_col=0),
    )
    numbers = dict(
        zip(words.words["GlossID"], pd.factorize(words.words["concept"], sort=True)[0], strict=True)
    )
    rows = tsv(reference / "list_samples.tsv").query("items in @printed.index")
    samples = [
        (sample, np.array([numbers[n] for n in ids.split()])) for _, sample, ids in rows.to_numpy()
    ]

    def scores(method, **options):
        found = score_samples(
            words, detector(method, **options), COGNATE_METHODS[method].per_concept, samples
        )
        return 100 * found.groupby("items").mean()

    return scores, printed


def detector(method, **options):
    return lambda encoded: find_sets(encoded, method, threads=1, **options).labels


def fscore(words, method, **options):
    return 100 * score_whole(words, detector(method, **options)).fscore


def test_table_1(read):
    words = read("list-KSL").select(["Albanian", "English", "French", "German"])
    assert list(overlap(words)["cognates"]) == [14, 20, 20, 46, 111, 46]


@pytest.mark.parametrize("method", PAPER)
def test_table_2(table_2, method):
    scores, printed = table_2
    gaps = (scores(method, threshold=PAPER[method])["recall"] - printed[method]).abs()
    assert (gaps <= ([1.5, 1, 1, 1, 1, 1] if method == "lexstat" else 0.5)).all()


@pytest.mark.parametrize("method", [*PAPER, "lexstat-infomap"])
def test_as_good_as_lingpy(read, method):
    lingpy = expected("lingpy_scores.tsv").set_index(["dataset", "method"])["fscore"]
    gaps = [fscore(read(name), method) - lingpy[name[5:], method] for name in GOLD]
    assert len(gaps) == 12 and min(gaps) >= -1 and np.mean(gaps) >= -0.3


@pytest.mark.parametrize("method", COGNATE_METHODS)
def test_asjpcode_is_nearly_as_good_as_ipa(read, method):
    gaps = [fscore(in_asjpcode(read(name)), method) - fscore(read(name), method) for name in GOLD]
    assert abs(np.mean(gaps)) <= 3


def test_combined_is_best_at_any_length(table_2):
    scores, _ = table_2
    ours = scores("combined", model=shipped_model("Indo-European"))["fscore"]
    others = pd.concat(
        [scores(m, threshold=t)["fscore"] for m in ("sca", "lexstat") for t in (None, PAPER[m])],
        axis=1,
    )
    assert (ours >= others.max(axis=1) - 0.3).all()
    assert ours.mean() > others.mean().max()


def test_combined_beats_the_best_published_mean(read):
    """That is 89.5."""
    names = [name for name in DATA if name.startswith("lgg-")]
    scores = [fscore(read(n), "combined", model=shipped_model(LEFT_OUT.get(n))) for n in names]
    assert len(scores) == 6 and np.mean(scores) > 90.3


def test_combined_gains_on_families_that_no_model_has_seen(read, reference):
    """Over version 0.1, which had learned from the other six. Sets are split by concept."""
    seen = {"Austronesian", "Dravidian", "Indo-European", "Japonic", "Sino-Tibetan", "Uralic"}
    released, gains = tsv(reference / "lexibank_fscores.tsv", index_col=0)["combined"], []
    for name, family in TRAINING.items():
        if family not in seen:
            encoded = EncodedWords.of(read(name))
            labels = find_sets(encoded, "combined", model=shipped_model(family)).labels
            score = bcubed(own_sets(read(name), encoded), labels).fscore
            gains.append(100 * score - released[name])
    assert len(gains) == 15 and np.mean(gains) >= 1


def test_retraining_gives_the_shipped_model(read):
    """Another processor rounds otherwise, and ends as far off as another seed would."""
    without = "Sino-Tibetan"
    model = train([(own, read(name)) for name, own in TRAINING.items() if own != without])
    encoded = EncodedWords.of(read("houchinese"))
    ours, shipped, with_the_family = (
        cognate_probabilities(encoded, each, None)
        for each in (model, shipped_model(without), shipped_model())
    )
    assert np.abs(ours - shipped).mean() < np.abs(ours - with_the_family).mean()
    gaps = [
        fscore(read(name), "combined", model=model)
        - fscore(read(name), "combined", model=shipped_model(without))
        for name in GOLD
    ]
    assert abs(np.mean(gaps)) < 0.5


def test_the_training_data_is_all_cc_by(data):
    for name in {*TRAINING, *MORPHEME_TRAINING}:
        (metadata,) = (data / "cldf" / name).glob("*metadata.json")
        assert "/licenses/by/4.0" in json.loads(metadata.read_text("utf-8"))["dc:license"]


def test_low_confidence_marks_the_mistakes(read):
    words = read("list-PIE")
    encoded = EncodedWords.of(words)
    labels, confidence, _ = find_sets(encoded, "combined", model=shipped_model("Indo-European"))
    gold = words.words["cognate_set"].to_numpy(str)[encoded.rows]
    true, found = gold[:, None] == gold, labels[:, None] == labels
    is_wrong = 2 * (true & found).sum(1) / (true.sum(1) + found.sum(1)) < 0.8
    order = np.argsort(confidence)
    assert is_wrong[order[:500]].mean() > 3 * is_wrong[order[-500:]].mean()
