"""The evidence of `combined`, against hand calculations and plain loops."""

import math
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from simulate import family

from lexiphy import LexiphyError, Wordlist, detect_cognates
from lexiphy.cognates.columns import Columns, stretches
from lexiphy.cognates.context import CONTEXT, context_evidence
from lexiphy.cognates.encoded import EncodedWords, pair_words
from lexiphy.cognates.evidence import SOUNDS, sound_evidence
from lexiphy.cognates.find import find_sets
from lexiphy.cognates.fitting import fit_network
from lexiphy.cognates.model import shipped_model
from lexiphy.cognates.network import logistic


def listed(*rows):
    return Wordlist.build(pd.DataFrame(rows, columns=["language", "concept", "form"]))


def sounds(words):
    rows = sound_evidence(EncodedWords.of(words), shipped_model().first, 1)
    return dict(zip(SOUNDS, rows, strict=True))


def test_stretches_by_hand():
    out = np.empty((6, 1), np.float32)
    stretches(Columns(None, None, np.array([0, 4]), None), np.float32([-1, 2, 3, -2]), out)
    sums = np.arcsinh(np.array([2, 5, 4, 3]) / 4)
    assert out[:, 0] == pytest.approx([0.5, *sums, -1 + 1.2 + 1.08 - 0.432])


def test_the_columns_of_two_words_by_hand():
    found = sounds(listed(("A", "x", "pater"), ("B", "x", "bati")))
    # p b, a a, t t, e i, r -: the like ones include the same.
    counts = {"same_consonants": 1, "like_consonants": 2, "lone_consonants": 1, "same_vowels": 1}
    for name, count in (counts | {"other_vowels": 1, "other_consonants": 0}).items():
        assert np.expm1(found[name][0]) == pytest.approx(count)
    assert found["shorter"][0] == pytest.approx(math.log(4))
    assert found["length_gap"][0] == pytest.approx(math.log(5 / 4))


def test_tones_and_boundaries_only_count_morphemes():
    plain, marked = (
        sounds(listed(("A", "x", first), ("B", "x", second)))
        for first, second in (("tapi", "tami"), ("ta⁵⁵+pi²¹", "ta³³mi⁵"))
    )
    assert {name for name in SOUNDS if plain[name] != marked[name]} == {"both_complex"}


def test_no_concept_vouches_for_itself():
    """p : f is regular for the first concept only when other concepts have it."""

    def first_pair(others):
        rows = [("A", "a", "pata"), ("B", "a", "hata")]
        for number, rest in enumerate(["ika", "unu", "emi", "olo", "isu", "aru"] * 3):
            word = rest + "mnlrskt"[number % 7]
            rows += [("A", f"c{number}", others[0] + word), ("B", f"c{number}", others[1] + word)]
        return sounds(listed(*rows))

    taught, untaught = first_pair("ph"), first_pair("ww")
    assert taught["class_sum"][0] == untaught["class_sum"][0]
    assert all(taught[name][0] > untaught[name][0] for name in ("regular_sum", "pooled_sum"))
    alone = sounds(listed(("A", "a", "pata"), ("B", "a", "hata")))
    assert alone["regular_sum"] == pytest.approx(alone["class_sum"], abs=1e-6)


@pytest.mark.parametrize("seed", range(3))
def test_the_context_is_that_of_plain_loops(seed):
    generator = np.random.default_rng(seed)
    cells = generator.integers(4, size=(30, 2))
    words = [(f"L{a}", f"c{b}", "pa" * (at + 1)) for at, (a, b) in enumerate(cells)]
    encoded = EncodedWords.of(listed(*words))
    (first, second), languages = pair_words(encoded.pair_index), encoded.languages
    odds = generator.normal(0, 2, len(first)).clip(-4, 4).astype(np.float32)
    found = dict(zip(CONTEXT, context_evidence(encoded, odds, 2), strict=True))
    p = np.eye(len(languages))
    p[first, second] = p[second, first] = logistic(odds)
    q = p**3 / (p**3).sum(axis=1, keepdims=True)
    for at, (i, j) in enumerate(zip(first, second, strict=True)):
        alike = (languages[first] == languages[i]) & (languages[second] == languages[j])
        concept = np.flatnonzero(encoded.concepts == encoded.concepts[i])
        rivals = [
            p[s, b] * (1 - p[s, a])
            for a, b in ((i, j), (j, i))
            for s in concept[languages[concept] == languages[a]]
        ]
        expected = {
            "relatedness": (logistic(odds[alike]).sum() + 0.5) / (alike.sum() + 1),
            "degree": (min(p[i].sum(), p[j].sum()) - 1 - p[i, j]) / len(concept),
            "neighbours_mean": sum(q[i, k] * q[j, m] * p[k, m] for k in concept for m in concept),
            "best_synonym": max(rivals),
        }
        assert {name: found[name][at] for name in expected} == pytest.approx(expected, abs=1e-5)


def test_fitting_finds_the_weights_that_made_the_data():
    generator = np.random.default_rng(1)
    evidence = generator.normal(3, 2, (2, 200_000))
    cognate = generator.random(200_000) < logistic(evidence[0] - 0.5 * evidence[1] - 2)
    network = fit_network(evidence, cognate, 0, 0, generator)
    assert network.weights[:, 0] == pytest.approx([1, -0.5, -2], abs=0.06)


def test_the_names_of_concepts_do_not_matter():
    words = family(12, 60).words[["language", "concept", "form"]]
    renamed = words.assign(concept=words["concept"].str[::-1])
    one, other = (detect_cognates(Wordlist.build(table)) for table in (words, renamed))
    assert one["cognate_set"].equals(other["cognate_set"])
    assert one["confidence"].to_numpy(float) == pytest.approx(other["confidence"], abs=0.011)


def test_a_list_may_have_more_sounds_than_codes():
    letters = [a + b + c for a in "ptkbdgmnszlrfv" for b in "ʷʲˤʰ" for c in ("", "ː", "ˠ", "̃", "̩")]
    pairs = enumerate(zip(family(1, len(letters)).words["form"], letters, strict=True))
    rows = [(name, f"c{at}", f"{stem}{s}a") for at, (stem, s) in pairs for name in "AB"]
    assert len(EncodedWords.of(listed(*rows)).sounds.inventory) > 256
    assert detect_cognates(listed(*rows))["cognate_set"].nunique() == len(letters)


def test_memory_is_a_few_bytes_for_each_pair():
    """2,000 languages by 200 concepts are 400 million pairs, and must fit in 4 GB."""
    find_sets(EncodedWords.of(family(3, 3)), "combined")
    pairs, peaks = [], []
    for concepts in (30, 90):
        encoded = EncodedWords.of(family(200, concepts))
        pairs.append(encoded.pair_index.first_pair[-1])
        tracemalloc.start()
        find_sets(encoded, "combined", threads=1)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert np.diff(peaks) / np.diff(pairs) < 8


def test_too_many_synonyms_are_refused():
    forms = [
        f"{a}{b}{c}a{d}" for a in "ptkmnsl" for b in "aeiouy" for c in "ptkmnsl" for d in "ptkmnsl"
    ]
    with pytest.raises(LexiphyError, match="2,116,653 pairs of words between two languages"):
        detect_cognates(listed(*(("A", "x", form) for form in forms)))
