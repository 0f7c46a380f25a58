import math
import re
from functools import cache
from statistics import fmean

import numpy as np
import pytest
from helpers import ROOT, tsv, wordlist

from lexiphy import LexiphyError, distance_matrix, read_wordlist
from lexiphy.distances.calibrated import CALIGN, PMI
from lexiphy.distances.encode import encode
from lexiphy.distances.learning import learn_weights
from lexiphy.distances.weights import ALPHABET
from lexiphy.sounds.asjpcode import from_ipa


def plain_scorer(settings):
    """The alignment score of two ASJPcode words, straight from the file of weights.

    A weight is rounded to an eighth, a position's factor to an eighth and a gap to a 128th.
    """
    weights = tsv(ROOT / "src/lexiphy/distances/weights.tsv", index_col=0).to_dict()

    def weight(x, y):
        return weights[x][y] if x in weights and y in weights else 4 if x == y else -2.5

    def paired(x, i, y, j):
        vowels = settings.vowels if x in "ieE3auo" and y in "ieE3auo" else 1
        factors = (round(8 + 8 * settings.decay * (0.5 - min(at, 7) / 7)) / 8 for at in (i, j))
        return round(8 * (weight(x, y) * vowels + settings.bonus)) / 8 * fmean(factors)

    def gap(x, place, other):
        edge = {0: settings.leading, len(other): settings.trailing}.get(place, 1)
        return round(128 * weight("-", x) * settings.gap * edge) / 128

    @cache
    def score(a, b):
        table = {(0, 0): 0}
        for i, j in list(np.ndindex(len(a) + 1, len(b) + 1))[1:]:
            moves = [table[i - 1, j] + gap(a[i - 1], j, b)] if i else []
            moves += [table[i, j - 1] + gap(b[j - 1], i, a)] if j else []
            moves += (
                [table[i - 1, j - 1] + paired(a[i - 1], i - 1, b[j - 1], j - 1)] if i and j else []
            )
            table[i, j] = max(moves)
        return table[len(a), len(b)]

    return score


def plain_distance(mine, theirs, settings):
    """The definition in docs/calign.md, for two lists of pairs of a concept and a word."""
    score = plain_scorer(settings)

    def soften(similarity):
        return (
            similarity - settings.knee + math.hypot(similarity - settings.knee, settings.softness)
        )

    def loss(a, b):
        chance = sum(
            (sum(score(word, other) for _, other in others) - score(a, b)) / (len(others) - 1)
            for word, others in ((a, theirs), (b, mine))
        )
        own = score(a, a) + score(b, b)
        similarity = min(1, (2 * score(a, b) - chance) / (own - chance))
        lost = 1 - (soften(similarity) / soften(1) if settings.softness else similarity)
        return lost * (1 - settings.curve + settings.curve * lost)

    losses = [
        [loss(a, b) for c, a in mine for d, b in theirs if c == d == concept]
        for concept in dict(mine)
    ]
    means = [(1 - settings.second) * min(x) + settings.second * fmean(x) for x in losses if x]
    mean, top = fmean(means), 1 + settings.floor
    variance = mean * max(0, settings.unrelated - mean) * (1 / len(means) - 1 / 40)
    mean -= settings.noise * variance / (top - mean)
    return (-math.log(1 - mean / top)) ** settings.power if settings.floor else mean


@pytest.mark.parametrize("longest", ["pa", "ǃaχ" * 30])
@pytest.mark.parametrize(("name", "settings"), [("PMI", PMI), ("CALIGN", CALIGN)])
def test_the_kernels_equal_the_definition(example, name, settings, longest):
    rows = example.select(["German", "Icelandic"]).words[["language", "concept", "form"]][:-3]
    extra = [("German", "dog", "køːtɐ"), ("Icelandic", "dog", "€akʷ"), ("Icelandic", "I", longest)]
    rows, lists = [*rows.itertuples(index=False), *extra], {"German": [], "Icelandic": []}
    for language, concept, form in rows:
        lists[language].append((concept, re.sub('["*~$]', "", "".join(from_ipa(form)))))
    wanted = plain_distance(*lists.values(), settings)
    assert distance_matrix(wordlist(rows), name).iloc[0, 1] == pytest.approx(wanted, rel=1e-4)


def test_calign_depends_on_the_two_lists_alone(example):
    whole, names = distance_matrix(example, "CALIGN"), ["Polish", "English", "Czech"]
    np.testing.assert_allclose(
        distance_matrix(example.select(names), "CALIGN"), whole.loc[names, names], 1e-6
    )


def mean_shift(words, share, by_word, trials):
    """How much CALIGN's distances grow when a random share of the words, or cells, is kept."""
    whole, shifts = distance_matrix(words, "CALIGN"), []
    cells = words.words.groupby(["language", "concept"]).ngroup().to_numpy()
    for seed in range(trials):
        kept = np.random.default_rng(seed).random(len(cells)) < share
        thin = distance_matrix(words.take(kept if by_word else kept[cells]), "CALIGN")
        shifts.append(np.nanmean((thin - whole).to_numpy()[np.triu_indices(len(whole), 1)]))
    return fmean(shifts)


def test_patchy_lists_are_no_more_remote(example):
    family = example.languages.index[example.languages["family"] == "Indo-European"]
    assert abs(mean_shift(example.select(family), 0.4, False, 60)) < 0.05


@pytest.mark.parametrize("by_word", [False, True])
def test_a_quarter_of_dravlex_is_no_more_remote(data, by_word):
    assert abs(mean_shift(read_wordlist(data / "cldf/dravlex"), 0.25, by_word, 60)) < 0.05


def test_equal_lists_are_at_zero():
    rows = [
        (name, concept, form) for name in "AB" for concept, form in (("x", "pata"), ("y", "kumi"))
    ]
    assert distance_matrix(wordlist(rows), "CALIGN").iloc[0, 1] == 0


def test_learning_finds_a_planted_sound_change():
    generator, rows = np.random.default_rng(1), []
    for pair in range(40):
        for concept in range(40):
            word = "".join(generator.choice(list(kind)) for kind in ("ptkmnsl", "aiu") * 2)
            rows += [
                (f"a{pair}", str(concept), word),
                (f"b{pair}", str(concept), word.replace("p", "h")),
            ]
    lists = encode(wordlist(rows, "asjp"))
    first, second = np.triu_indices(80, 1)
    weights = learn_weights(lists, np.where(first // 2 == second // 2, 0.5, 1.0), 1)
    p, h, t = map(ALPHABET.index, "pht")
    assert weights[p, h] > 2 > 0 > weights[t, h]
    with pytest.raises(LexiphyError, match="too few"):
        learn_weights(lists, np.ones(len(first)), 1)
