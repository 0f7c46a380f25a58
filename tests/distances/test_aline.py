"""ALINE beside NLTK's: the score of its best alignment is the expected value."""

import doctest
import random
from functools import cache
from itertools import product
from statistics import fmean

import numpy as np
import pytest
from helpers import wordlist

from lexiphy import LexiphyError, distance_matrix
from lexiphy.distances import aline, condensed
from lexiphy.distances.aline import aline_distances
from lexiphy.distances.registry import check_custom_name, parse_measure


@pytest.fixture(scope="module")
def nltk():
    return pytest.importorskip("nltk.metrics.aline", reason="needs the extra `dev`")


@pytest.fixture(scope="module")
def peer(nltk):
    def column(p, q):
        if "-" in (p, q):
            return nltk.C_skip
        if len(p) == len(q):
            return nltk.sigma_sub(p, q)
        return nltk.sigma_exp(*sorted((p, q), key=len))

    @cache
    def score(a, b):
        return sum(column(p, q) for p, q in nltk.align(a, b)[0])

    return lambda a, b: 1 - 2 * score(a, b) / (score(a, a) + score(b, b))


@pytest.fixture(scope="module")
def letters(nltk):
    """NLTK's IPA letters; its capitals are Kondrak's own notation."""
    return [each for each in nltk.feature_matrix if len(each) == 1 and each not in "ABEINORU"]


def test_every_pair_of_sounds(nltk, letters):
    wanted = [[max(nltk.sigma_sub(p, q), 0) for q in letters] for p in letters]
    own = np.diagonal(wanted)
    found = aline_distances([(letter,) for letter in letters])
    np.testing.assert_allclose(found, 1 - 2 * np.array(wanted) / np.add.outer(own, own), atol=1e-9)


def test_kondraks_cognate_pairs(nltk, peer, letters):
    pairs = [line.split(",") for line in nltk.cognate_data.split()]
    pairs = [pair for pair in pairs if set("".join(pair)) <= set(letters)]
    assert len(pairs) > 50
    found = [aline_distances([tuple(a), tuple(b)])[0, 1] for a, b in pairs]
    assert found == pytest.approx([peer(a, b) for a, b in pairs])


def test_random_words_of_mixed_lengths_in_more_than_one_block(peer, letters):
    generator = random.Random(1)
    sounds = [*letters, *"aiutdnsjw" * 8]
    words = ["".join(generator.choices(sounds, k=generator.randint(1, 9))) for _ in range(70)]
    found = aline_distances(list(map(tuple, words)))
    assert np.array_equal(found, found.T)
    np.testing.assert_allclose(
        found[:6], [[peer(a, b) for b in words] for a in words[:6]], atol=1e-9
    )


@pytest.mark.parametrize(
    ("a", "b", "score", "own"),
    [
        ("tʰ", "t", 30, 70),  # aspiration 5
        ("t͡s", "t", 30, 70),  # manner 50 x 0.1
        ("ʧ", "ʃ", 32.5, 70),  # manner 50 x 0.05
        ("n̪", "n", 33, 70),  # place 40 x 0.05
        ("ã", "a", 5, 50),  # nasality 20, and 5 for each vowel
        ("t t", "t", 45, 105),  # an expansion
        ("m a ⁵⁵ +", "m ɪ", 60, 120),  # neither tone nor height counts
        ("€ t", "€ t", 70, 140),
        ("€", "§", 0, 70),
        ("⁵⁵", "", 0, 70),
        ("t " * 600, "t " * 599 + "d", 600 * 35 - 5, 1200 * 35),  # past 16 bits
    ],
    ids=lambda value: str(value)[:9],
)
def test_by_hand(a, b, score, own):
    found = aline_distances([tuple(a.split()), tuple(b.split())])
    assert found.ravel() == pytest.approx([0, 1 - 2 * score / own, 1 - 2 * score / own, 0])


def test_the_distances_of_lists(peer, monkeypatch):
    monkeypatch.setattr(condensed, "TILE", 2)
    lists = {
        "A": [["pata", "bada"], ["kuSi"], ["Noro"]],
        "B": [["fat"], ["xusi", "mano"], ["nor"]],
        "C": [["h3"], ["kui"], ["lolo"]],
    }
    rows = [(name, str(c), w) for name in lists for c, own in enumerate(lists[name]) for w in own]
    words, ipa = wordlist(rows, "asjp"), str.maketrans("SN3", "ʃŋə")
    plain, by_chance = (distance_matrix(words, name) for name in ("ALINE", "ALINED"))
    for a, b in ("AB", "AC", "BC"):
        means = np.array(
            [
                [
                    fmean(peer(p.translate(ipa), q.translate(ipa)) for p, q in product(x, y))
                    for y in lists[b]
                ]
                for x in lists[a]
            ]
        )
        same, different = means.diagonal().mean(), means[~np.eye(3, dtype=bool)].mean()
        assert (plain[a][b], by_chance[a][b]) == pytest.approx((same, same / different))
    with pytest.raises(LexiphyError, match="ASJPcode only"):
        distance_matrix(words, "ALINE", sounds="written")


def test_the_docstrings_example():
    assert doctest.testmod(aline) == (0, 1)


def test_a_users_measure_of_the_same_name_still_runs():
    check_custom_name("ALINE")
    assert parse_measure("ALINED", {"ALINE": "mine.py:f"}).function == "mine.py:f"
