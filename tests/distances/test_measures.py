import random

import numpy as np
import plain
import pytest
from helpers import wordlist
from hypothesis import given
from hypothesis import strategies as st

from lexiphy import LexiphyError, distance_matrix
from lexiphy.distances import condensed
from lexiphy.distances.matrix import compare
from lexiphy.distances.registry import MEASURES, PAPER_MEASURES
from lexiphy.distances.smoothing import smooth

SHAPES = {
    "short words": {"lists": 7, "concepts": 9, "lengths": [1, 1, 2, 3, 4, 5], "symbols": 3},
    "every width": {"lists": 4, "concepts": 5, "lengths": [1, 8, 9, 16, 17, 33, 70], "symbols": 4},
    "many symbols": {"lists": 4, "concepts": 30, "lengths": [3, 5, 9], "symbols": 700},
    "many concepts": {"lists": 3, "concepts": 200, "lengths": [1, 3], "symbols": 4},
    "many synonyms": {"lists": 3, "concepts": 9, "lengths": [2, 20], "symbols": 4, "synonyms": 13},
}


def invented(seed, lists, concepts, lengths, symbols, synonyms=3):
    """Plain lists, and the same as a Wordlist; with missing concepts, synonyms and loans."""
    generator, found, rows = random.Random(seed), [{} for _ in range(lists)], []
    alphabet = [chr(0x4E00 + code) for code in range(symbols)]
    for name, words in enumerate(found):
        for concept in range(concepts):
            for _ in range(
                generator.choice([0, 1, 1, 1, generator.randint(2, synonyms)]) or concept == 0
            ):
                word = tuple(generator.choices(alphabet, k=generator.choice(lengths)))
                loan = generator.random() < 0.1
                words.setdefault(concept, []).extend([] if loan else [word])
                rows.append((f"L{name}", f"c{concept}", str(len(rows)), " ".join(word), loan))
    return found, wordlist(rows)


def assert_equals_plain(name, lists, words, published, pair):
    conventions = "published" if published else "defined"
    found = distance_matrix(words, name, sounds="written", synonyms=99, conventions=conventions)
    rows, columns = np.triu_indices(len(lists), 1)
    wanted = [pair(lists[i], lists[j]) for i, j in zip(rows, columns, strict=True)]
    np.testing.assert_allclose(found.to_numpy()[rows, columns], wanted, rtol=2e-7, atol=1e-9)


@pytest.mark.parametrize("published", [False, True])
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("name", PAPER_MEASURES)
def test_word_measures_equal_their_definitions(name, shape, published, monkeypatch):
    monkeypatch.setattr(condensed, "TILE", 3)
    lists, words = invented(1, **SHAPES[shape])
    assert_equals_plain(
        name, lists, words, published, lambda a, b: plain.list_distance(name, a, b, published)
    )


@given(st.sampled_from(PAPER_MEASURES), st.integers(0, 1000), st.integers(1, 6))
def test_on_random_lists(name, seed, concepts):
    lists, words = invented(seed, 4, concepts, [1, 2, 3, 6, 12], 3)
    assert_equals_plain(name, lists, words, False, lambda a, b: plain.list_distance(name, a, b))


def test_lanes_and_chunks_that_overflow_into_the_next():
    lists, words = invented(2, 2, 400, [4], 9)
    assert_equals_plain("LDND", lists, words, False, lambda a, b: plain.list_distance("LDND", a, b))


@pytest.mark.parametrize("published", [False, True])
@pytest.mark.parametrize("size", [7, 400])
@pytest.mark.parametrize("base", [name for name in MEASURES if not MEASURES[name].by_concept])
def test_profile_measures_equal_their_definitions(base, size, published):
    lists, words = invented(3, 14, 8, [1, 3, 6], 5)

    def pair(*both):
        return plain.profile_distance(
            base, *(plain.profile(x, 3, size) for x in both), size, published
        )

    assert_equals_plain(f"{base}-n3-g{size}", lists, words, published, pair)


@pytest.mark.parametrize("name", ["LDND", "JCDD", "KL", "CALIGN", "ALINED"])
def test_threads_and_parts_change_no_bit(example, name, monkeypatch):
    monkeypatch.setattr(condensed, "TILE", 4)
    comparer = compare(example, name).comparer
    whole = condensed.condensed(comparer, 1)
    parts = [list(condensed.strips(comparer, 3, part, 12)) for part in range(12)]
    assert np.concatenate(sum(parts, [])).tobytes() == whole.tobytes()
    assert [sum(map(len, part)) for part in parts] == [
        condensed.part_length(31, p, 12) for p in range(12)
    ]


@pytest.mark.parametrize("name", ["LDN", "JCDD", "KL", "CALIGN", "LDND-smooth"])
def test_drawing_each_concept_once_gives_the_matrix(example, name):
    comparison = compare(example, name)
    np.testing.assert_allclose(
        comparison.resampler()(np.ones(40, int)), comparison.frame(), atol=1e-5
    )


def test_a_resample_weighs_concepts_by_their_draws():
    words = wordlist([("A", "x", "pa"), ("A", "y", "ku"), ("B", "x", "pa"), ("B", "y", "mi")])
    assert compare(words, "LDN").resampler()(np.array([3, 1]))[0, 1] == 0.25


def test_smoothing_by_hand():
    # LDN in medians: A-B 0.5, A-C 1, B-C 1.5. Only A and B are close enough to pool.
    words = wordlist([("A", "x", "pata"), ("B", "x", "pato"), ("C", "x", "kuta"), ("D", "y", "pa")])
    share = 0.5**8 / (1 + 0.5**8)
    pooled = np.array([0.5 * ((1 - share) ** 2 + share**2), 1 + share / 2, 1.5 - share / 2])
    wanted = 0.5 * (0.85 * np.array([pooled[0], 1.25, 1.25]) + 0.15 * pooled) ** 2
    found = distance_matrix(words, "LDN-smooth")
    assert [found["A"]["B"], found["A"]["C"], found["B"]["C"]] == pytest.approx(wanted)
    assert list(found["D"].isna()) == [True, True, True, False]


def test_smoothing_takes_the_mean_of_two_trees():
    # A, B and C are the same, and D is at 1, the median. E is at 2 from the three and 6 from D, so
    # it joins them at 3 by UPGMA and at 4 by WPGMA.
    smoothed = smooth(np.float32([0, 0, 1, 2, 0, 1, 2, 1, 2, 6]))
    assert smoothed[[3, 9]] == pytest.approx((0.85 * 3.5 + 0.15 * np.array([2, 6])) ** 2)


@pytest.mark.parametrize("by_chance", [False, True])
def test_a_users_function_gets_both_variants(example, by_chance):
    import numba

    wanted = distance_matrix(example, "IDENTD" if by_chance else "IDENT")
    compiled = numba.njit(lambda a, b: 1.0 if len(a) != len(b) or (a != b).any() else 0.0)
    for function in (lambda a, b: float(a != b), compiled):
        np.testing.assert_allclose(
            distance_matrix(example, function, by_chance=by_chance), wanted, 1e-6
        )
    with pytest.raises(LexiphyError, match="gave -1"):
        distance_matrix(example, lambda a, b: -1)


@pytest.mark.parametrize(
    ("name", "variant"),
    [("LDN", "LDND"), ("LDND", "LDND"), ("JCD-smooth", "JCDD-smooth"), ("CALIGN", "CALIGN")],
)
def test_by_chance_holds_for_a_named_measure(example, name, variant):
    assert distance_matrix(example, name, by_chance=True).equals(distance_matrix(example, variant))


def test_a_profile_has_no_chance_variant(example):
    with pytest.raises(LexiphyError, match="no by_chance variant"):
        distance_matrix(example, "KL", by_chance=True)
