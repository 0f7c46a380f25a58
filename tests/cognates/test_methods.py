from dataclasses import replace
from itertools import combinations
from statistics import fmean

import numpy as np
import pandas as pd
import pytest
from helpers import wordlist
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import squareform

from lexiphy import LexiphyError, detect_cognates
from lexiphy.cognates.clustering import flat_upgma, infomap_sets
from lexiphy.cognates.encoded import EncodedWords
from lexiphy.cognates.model import read_model, shipped_model, write_model
from lexiphy.cognates.registry import COGNATE_METHODS
from lexiphy.cognates.similarity import ned_distances, sca_distances


def one_concept(*forms):
    return wordlist([(f"L{at:02}", "x", form) for at, form in enumerate(forms)])


@pytest.mark.parametrize(
    ("a", "b", "ned", "sca"),
    [
        ("vɛlt", "weːrəlt", 0.6667, 0.3575),
        ("tɔxtər", "dɔːtər", 0.5, 0.1487),
        ("vɛlt", "mɔ̃d", 1.0, 0.5897),
        ("mɛn#lɪx", "mɑnə#lək", 0.5, 0.2293),
    ],
)
def test_word_distances_are_lingpys(a, b, ned, sca):
    encoded = EncodedWords.of(one_concept(a, b))
    assert [*ned_distances(encoded, 1), *sca_distances(encoded, 1)] == pytest.approx(
        [ned, sca], abs=1e-4
    )


def test_turchin_compares_two_consonant_classes():
    found = detect_cognates(one_concept("pata", "fidur", "ata", "hut", "pa", "€§", "¤¥"), "turchin")
    assert list(found["cognate_set"]) == [1, 1, 2, 2, 3, 4, 5]


@given(st.integers(2, 12), st.integers(0, 999), st.sampled_from([0.0, 0.25]))
def test_flat_upgma_equals_a_plain_loop(size, seed, closest):
    values = np.random.default_rng(seed).integers(1, 9, size * (size - 1) // 2) / 8
    square, sets = squareform(values), [[word] for word in range(size)]

    def apart(pair):
        between = [square[i, j] for i in pair[0] for j in pair[1]]
        return round((1 - closest) * fmean(between) + closest * min(between), 9)

    while len(sets) > 1 and apart(pair := min(combinations(sets, 2), key=apart)) <= 0.5:
        sets.remove(pair[1])
        pair[0].extend(pair[1])
    labels = flat_upgma(
        EncodedWords.of(one_concept(*"a" * size)), values.astype(np.float32), 0.5, 1, closest
    )
    assert list(labels) == [next(min(s) for s in sets if word in s) for word in range(size)]


def test_infomap_parts_two_cliques_with_a_bridge():
    square = 1 - np.kron(np.eye(3), np.ones((4, 4)))[:9, :9]
    square[3, 4] = square[4, 3] = 0
    labels = infomap_sets(EncodedWords.of(one_concept(*"a" * 9)), squareform(square), 0.5, 1)
    assert list(labels) == [0, 0, 0, 0, 4, 4, 4, 4, 8]


def partition(table):
    return {
        frozenset(zip(rows["language"], rows["concept"], strict=True))
        for _, rows in table.groupby("cognate_set")
    }


@pytest.mark.parametrize("method", COGNATE_METHODS)
def test_neither_threads_nor_row_order_nor_gold_labels_matter(example, method):
    first = detect_cognates(example, method, threads=1)
    pd.testing.assert_frame_equal(first, detect_cognates(example, method, threads=3))
    shuffled = (
        example.words.sample(frac=1, random_state=1).reset_index(drop=True).assign(cognate_set="")
    )
    assert partition(detect_cognates(replace(example, words=shuffled), method)) == partition(first)
    assert first["form"].equals(example.words["form"])
    assert first.groupby("cognate_set")["concept"].nunique().max() == 1


@pytest.mark.parametrize("method", COGNATE_METHODS)
@pytest.mark.parametrize(
    "rows",
    [
        [("A", "x", "pata")],
        [("A", "x", "pata"), ("A", "x", "pata"), ("A", "y", "kumi")],
        [("A", "x", "§§"), ("B", "x", "€"), ("B", "y", "ˈ"), ("C", "z", ".")],
    ],
)
def test_awkward_lists(method, rows):
    found = detect_cognates(wordlist(rows), method)
    sets = list(found["cognate_set"])
    assert len(sets) == len(rows) and sets[0] == 1
    if len(rows) > 1:
        assert (sets[0] == sets[1]) == (len(rows) == 3)
        assert sets[-1] not in sets[:-1]
    assert method != "combined" or found["confidence"].between(0, 1).all()


@pytest.mark.parametrize("method", COGNATE_METHODS)
def test_tones_are_segments_that_do_not_part_cognates(example, method):
    forms = example.select(["Spanish"]).words[["concept", "form"]].to_numpy()
    rows = [
        (name, concept, form + tone)
        for concept, form in forms
        for name, tone in (("A", "⁵⁵"), ("B", "˥˩"))
    ]
    found = detect_cognates(wordlist(rows), method).query("concept == 'stone'")
    assert found["cognate_set"].nunique() == 1
    assert list(found["alignment"]) == ["p j e d ɾ a ⁵⁵", "p j e d ɾ a ˥˩"]


def test_lexstat_learns_a_correspondence_that_sca_cannot_know():
    generator = np.random.default_rng(1)
    forms = ["".join(generator.choice(list(k)) for k in ("ptkmns", "aiu") * 3) for _ in range(150)]
    change = str.maketrans("pt", "lh")
    rows = [
        row
        for at, f in enumerate([*forms, "pati"])
        for row in (("A", str(at), f), ("B", str(at), f.translate(change)))
    ]
    sets = {
        m: detect_cognates(wordlist(rows), m, runs="all")["cognate_set"][-2:].nunique()
        for m in ("sca", "lexstat", "combined")
    }
    assert sets == {"sca": 2, "lexstat": 1, "combined": 1}


@pytest.mark.parametrize(
    "options",
    [
        {"method": "lexstats"},
        {"runs": 0},
        {"threshold": -1},
        {"method": "turchin", "threshold": 0.5},
    ],
)
def test_bad_settings(example, options):
    with pytest.raises(LexiphyError):
        detect_cognates(example, **options)


def test_the_model_file_round_trips(tmp_path):
    write_model(tmp_path / "model.json", shipped_model())
    for ours, read in zip(shipped_model(), read_model(tmp_path / "model.json"), strict=True):
        assert np.array_equal(ours.weights, read.weights) and np.array_equal(
            ours.output, read.output
        )
