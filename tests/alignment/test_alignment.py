import json
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from tune_alignment import exactly_right, fit, gold_halves

from lexiphy.alignment.conventions import (
    BEFORE_TONE,
    CLOSURE,
    CODA,
    FINAL_VOWEL,
    INITIAL,
    LABIAL_GLIDE,
    MEDIAL,
    ONSET,
)
from lexiphy.alignment.feedback import count_correspondences
from lexiphy.alignment.model import WEIGHTS_FILE, traits_of
from lexiphy.alignment.multiple import align_sets, align_words
from lexiphy.alignment.pairwise import GLOBAL, LOCAL, OVERLAP, align, score_table, trace, workspace
from lexiphy.alignment.posterior import LINK, ODDS, log_weight, pair_workspace, to_probabilities
from lexiphy.alignment.sequences import to_sounds
from lexiphy.sounds.classes import sca_scores
from lexiphy.sounds.prosody import GROUPS
from lexiphy.support.compiled import kernel

TABLE = score_table(sca_scores(), -2)
words = st.lists(
    st.sampled_from(["p", "b", "t", "s", "k", "m", "n", "r", "w", "a", "i", "u"]),
    min_size=1,
    max_size=7,
).map(tuple)


@kernel
def aligned(table, classes, mode):
    moves, row, columns = workspace(10)
    score, i, j = align(table, classes, 0, 1, mode, moves, row)
    return score, columns[: trace(moves, i, j, mode, columns)]


@given(words, words, st.sampled_from([GLOBAL, OVERLAP, LOCAL]))
def test_the_kernel_equals_a_plain_recursion(a, b, mode):
    classes, m, n = to_sounds([a, b]).classes, len(a), len(b)
    symbols, labels, weights = (x.tolist() for x in classes[1:])

    @cache
    def cell(i, j):
        """The score and the columns, last first."""
        if not (i and j):
            skipped = range(i) or range(m, m + j)
            score = sum(TABLE[0, 1] * weights[at] // 2 for at in skipped) if mode == GLOBAL else 0
            columns = [[at, -1] if i else [-1, at - m] for at in reversed(skipped)]
            return score, [] if mode == LOCAL else columns

        def gap(before, at, side, is_free):
            score, columns = cell(*before)
            extends = all(before) and columns and columns[0][side] < 0
            cost = (
                0
                if is_free and mode == OVERLAP
                else TABLE[0, 1] * weights[at] // (2 if extends else 1)
            )
            return score + cost, [[i - 1, -1] if side else [-1, j - 1], *columns]

        x, y = i - 1, m + j - 1
        factor = (
            26 if labels[x] == labels[y] else 23 if GROUPS[labels[x]] == GROUPS[labels[y]] else 20
        )
        score, columns = cell(i - 1, j - 1)
        pair = score + TABLE[symbols[x], symbols[y]] * factor, [[i - 1, j - 1], *columns]
        first, second = gap((i, j - 1), y, 0, i == m), gap((i - 1, j), x, 1, j == n)
        options = [first, pair, second, (0, [])] if mode == LOCAL else [pair, first, second]
        return max(options, key=lambda option: option[0])

    ends = [(i, j) for i in range(m, 0, -1) for j in range(n, 0, -1)] if mode == LOCAL else [(m, n)]
    score, columns = aligned(TABLE, classes, mode)
    assert (score, columns.tolist()) == max(
        (cell(*end) for end in ends), key=lambda found: found[0]
    )


@given(st.lists(words, min_size=1, max_size=8))
def test_an_alignment_holds_its_words(forms):
    rows = align_words(forms)
    assert [tuple(sound for sound in row if sound != "-") for row in rows] == forms
    assert all(set(column) != {"-"} for column in zip(*rows, strict=True))


def test_a_textbook_alignment():
    rows = align_words([tuple(word.split()) for word in ("t ɔ x t ə r", "d ɔː t ə r", "d ɔ t ə")])
    assert [" ".join(row) for row in rows] == ["t ɔ x t ə r", "d ɔː - t ə r", "d ɔ - t ə -"]


@kernel
def weigh(room, m, n, run, skip):
    to_probabilities(room, m, n, run, skip)
    return log_weight(room, m)


@given(st.integers(1, 4), st.integers(1, 4), st.sampled_from([1, 1e25]), st.integers(0, 99))
def test_probabilities_equal_a_count_over_all_alignments(m, n, scale, seed):
    odds = scale * np.random.default_rng(seed).lognormal(size=(m, n))
    total, shares = 1.0, np.zeros((m, n))
    for size in range(1, min(m, n) + 1):
        for rows in combinations(range(m), size):
            for columns in combinations(range(n), size):
                runs = ((np.diff(rows) == 1) & (np.diff(columns) == 1)).sum()
                skipped = np.ptp(rows) + np.ptp(columns) - 2 * (size - 1)
                weight = odds[rows, columns].prod() * 3.0**runs * 0.5**skipped
                total += weight
                shares[rows, columns] += weight
    room = pair_workspace(4)
    room[1:, 1:, ODDS] = 7
    weigh(room, 4, 4, 2.0, 0.9)  # what an earlier pair leaves must not matter
    room[1 : m + 1, 1 : n + 1, ODDS] = odds
    assert weigh(room, m, n, 3.0, 0.5) == pytest.approx(np.log(total))
    assert room[1 : m + 1, 1 : n + 1, LINK] == pytest.approx(shares / total)


def test_the_longest_words_do_not_overflow():
    word = tuple(np.random.default_rng(1).choice(list("ptkmnsaiu"), 250).tolist())
    rows = align_words([word, word[:100] + word[110:]])
    assert rows[0] == list(word) and rows[1].count("-") == 10
    assert all(ours in (theirs, "-") for theirs, ours in zip(*rows, strict=True))


def test_tones_and_boundaries_face_only_their_kind():
    rows = align_words([("m", "a", "⁵⁵", "+", "t", "i"), ("m", "a", "n", "s", "t", "i")])
    assert {("⁵⁵", "-"), ("+", "-"), ("t", "t")} <= set(zip(*rows, strict=True))


@pytest.mark.parametrize(
    "rows",
    [
        ["k w a ⁵⁵", "h w a ⁵⁵", "v - a ⁵⁵"],  # an initial is no medial
        ["l - i w ³¹", "l w a - ³¹"],  # an onset is no coda
        ["t o w - ³³", "t o - ŋ ³³"],  # w is no nasal
        ["- - - k u - ²¹", "g o ⁵⁵ k u - ²¹", "- - - k o w ²¹"],  # syllables stay whole
        ["k u r - m a", "k - r u m a"],  # the liquid stays in a metathesis
        ["s a l -", "s a - o"],  # a consonant comes before a vowel that others lack
        ["z iː b - m", "s iː b ə -"],  # but a sonorant that is a syllable comes after it
        ["b u t - n̩", "b u t ə -"],
        ["v r e m e", "u r e m e"],  # u faces v
        ["k a t a ⁵⁵", "k a t - ⁵⁵"],  # two syllables with one tone have no template
        ["t a + k u", "t a - k u"],  # a boundary that one word lacks does not part it
    ],
)
def test_conventions(rows):
    forms = [tuple(row.replace("-", "").split()) for row in rows]
    assert [" ".join(row) for row in align_words(forms)] == rows


def test_only_a_syllable_with_its_own_tone_has_a_template():
    forms = [("k", "w", "a", "ŋ", "⁵⁵", "+", "m", "a"), ("t", "a", "l", "a", "³")]
    assert traits_of(to_sounds(forms)).roles.tolist() == [
        *(BEFORE_TONE + ONSET + INITIAL + CLOSURE, BEFORE_TONE + ONSET + MEDIAL + LABIAL_GLIDE),
        *(BEFORE_TONE, BEFORE_TONE + CODA + CLOSURE, 0, 0, 0, FINAL_VOWEL),
        *(0, 0, 0, FINAL_VOWEL, 0),
    ]


@given(st.lists(words, min_size=60, max_size=90), st.integers(0, 99))
def test_large_sets_hold_their_words_in_any_order(forms, seed):
    sets, languages = np.arange(len(forms)) % 10 // 9, np.arange(len(forms)) % 7
    rows, order = [], np.random.default_rng(seed).permutation(len(forms))
    for each in (np.arange(len(forms)), order):
        taken = [forms[at] * 2 for at in each]
        places = np.arange(len(taken))
        rows.append(align_sets(to_sounds(taken), taken, places, sets[each], languages[each]))
    assert rows[1] == [rows[0][at] for at in order]
    assert [tuple(x for x in row.split() if x != "-") for row in rows[0]] == [
        form * 2 for form in forms
    ]
    first = [row.split() for row, number in zip(rows[0], sets, strict=True) if number == 0]
    assert all(set(column) != {"-"} for column in zip(*first, strict=True))


def test_a_recurring_correspondence_decides_an_alignment():
    forms = [
        tuple(w) for w in ("pal", "hal", "pun", "hun", "pir", "hir", "pem", "hem", "xpa", "ha")
    ]
    arguments = to_sounds(forms), forms, np.arange(10), np.arange(10) // 2
    assert align_sets(*arguments)[-1] == "h - a"
    assert align_sets(*arguments, np.arange(10) % 2)[-1] == "- h a"


def test_correspondences_are_counted_once_for_each_language_of_a_set():
    # Two sets of `p a` and `h a`, the second with a synonym `h a`; a third of `p a` alone.
    codes, sites = (
        np.array([0, 1, 2, 1, 0, 1, 2, 1, 2, 1, 0, 1]),
        np.array([0, 1] * 2 + [2, 3] * 3 + [4, 5]),
    )
    languages, sets = np.array([0, 1, 0, 1, 1, 0]), np.array([0, 0, 1, 1, 1, 2])
    counts, reflexes, places = count_correspondences(codes, sites, np.full(6, 2), languages, sets)
    p, a, h = reflexes[:3]
    assert counts[p, [h, a, places[0], places[2]]].tolist() == [2, 0, 3, 2]
    assert counts[h, [p, places[0], places[2]]].tolist() == [2, 2, 2]


def test_a_large_set_keeps_its_stem_and_a_rare_suffix_in_their_columns():
    stems = [tuple(stem) for stem in product("ptk", "aeiou", "mnlr", "aeiou", "sz", "aeiou")]
    rows = align_words([*stems, (*stems[7], "ŋ", "a"), (*stems[900][1:], "ŋ", "o")])
    assert rows[:-2] == [[*stem, "-", "-"] for stem in stems]
    assert rows[-2:] == [[*stems[7], "ŋ", "a"], ["-", *stems[900][1:], "ŋ", "o"]]


def test_sets_are_aligned_alike_alone_and_among_many():
    """There are several calls of the kernel, and the unlike words outgrow its first room."""
    generator = np.random.default_rng(1)
    forms = [tuple(generator.choice([*"ptkmnlsaiu+¹"], 3).tolist()) for _ in range(900)]
    sounds, one = to_sounds(forms), np.arange(len(forms))
    alone = align_sets(sounds, forms, one, 0 * one)
    assert len(alone[0].split()) > 4 * 3
    assert align_sets(sounds, forms, np.tile(one, 40), np.repeat(range(40), 900)) == alone * 40


def test_a_repetitive_word_does_not_overflow():
    word = ("t", "a") * 125
    rows = align_words([word, word[2:]])
    assert rows[0] == list(word) and rows[1].count("-") == 2


@pytest.mark.parametrize(("feedback", "least"), [(True, 0.8), (False, 0.797)])
def test_four_fifths_of_the_gold_alignments_that_were_not_tuned_on(data, feedback, least):
    """Without the correspondences, 80% is missed by one alignment."""
    right = exactly_right(gold_halves(data)[1], feedback)
    assert len(right) == 375 and right.mean() >= least


def test_the_weights_are_those_that_the_free_lists_give(data):
    stored, fitted = json.loads(WEIGHTS_FILE.read_text()), fit()
    assert max(abs(stored.get(name, 0) - fitted.get(name, 0)) for name in stored | fitted) < 0.1
