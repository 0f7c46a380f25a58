"""What the words around two morphemes say about their cognacy."""

import numpy as np
import pandas as pd

from lexiphy.cognates.encoded import EncodedWords, PairIndex, pair_place
from lexiphy.cognates.network import log_odds
from lexiphy.cognates.similarity import sca_distances
from lexiphy.support.compiled import inlined, kernel
from lexiphy.support.threads import run_all

Array = np.ndarray

MORPHEME = (
    "as_words", "position_gap", "both_first", "recurrence", "best_sibling", "lesser_sibling",
    "other_morphemes", "word_sca", "languages", "morphemes_per_language", "coverage",
)  # fmt: skip
(
    AS_WORDS, POSITION_GAP, BOTH_FIRST, RECURRENCE, BEST_SIBLING, LESSER_SIBLING,
    OTHER_MORPHEMES, WORD_SCA, LANGUAGES, MORPHEMES_PER_LANGUAGE, COVERAGE,
) = range(len(MORPHEME))  # fmt: skip


def add_morpheme_evidence(
    encoded: EncodedWords, probabilities: Array, out: Array, threads: int | None
) -> None:
    """Fill the rows `MORPHEME`, from the `probabilities` that the morphemes have as words."""
    whole, index = encoded.whole, encoded.pair_index
    assert whole is not None
    out[AS_WORDS] = log_odds(probabilities, 6)
    cells = pd.unique(encoded.concepts * encoded.language_count + encoded.languages)
    languages = np.bincount(cells // encoded.language_count)
    pairs, sizes = np.diff(index.first_pair), np.diff(index.first_word)
    out[LANGUAGES] = np.log(languages).repeat(pairs)
    out[MORPHEMES_PER_LANGUAGE] = np.log(sizes / languages).repeat(pairs)
    out[COVERAGE] = (languages / encoded.language_count).repeat(pairs)
    starts = np.flatnonzero(np.diff(encoded.rows, prepend=-1, append=-1))
    given = index, whole.pair_index, starts, _recurrence(encoded), probabilities
    distances = sca_distances(whole, threads).clip(0, 1.2)
    runs = encoded.concept_runs()
    run_all(lambda run: _by_word_pairs(*given, distances, *run, out), runs, threads, "Morphemes")


def _recurrence(encoded: EncodedWords) -> Array:
    """For each morpheme, the log of the number of concepts in which its language has it."""
    kinds = pd.factorize(encoded.forms * encoded.language_count + encoded.languages)[0]
    return np.log(np.bincount(pd.unique(encoded.concepts * len(kinds) + kinds) % len(kinds)))[kinds]


@kernel
def _by_word_pairs(
    index: PairIndex, words: PairIndex, starts: Array, recurrence: Array, probabilities: Array,
    word_distances: Array, first: int, last: int, out: Array,
) -> None:  # fmt: skip
    """Word v has the morphemes `starts[v]:starts[v + 1]`. For the i-th of m and the j-th of n:

    position_gap = |(i + ½) / m - (j + ½) / n|; recurrence is the greater of the two.
    """
    for concept in range(first, last):
        for v in range(words.first_word[concept], words.first_word[concept + 1]):
            for w in range(v, words.first_word[concept + 1]):
                a, b = (starts[v], starts[v + 1]), (starts[w], starts[w + 1])
                apart = word_distances[pair_place(words, concept, v, w)] if v < w else 0.0
                for i in range(a[0], a[1]):
                    for j in range(max(i + 1, b[0]), b[1]):
                        at = pair_place(index, concept, i, j)
                        out[POSITION_GAP, at] = abs(
                            (i - a[0] + 0.5) / (a[1] - a[0]) - (j - b[0] + 0.5) / (b[1] - b[0])
                        )
                        out[BOTH_FIRST, at], out[WORD_SCA, at] = i == a[0] and j == b[0], apart
                        out[RECURRENCE, at] = max(recurrence[i], recurrence[j])
                        others = b if v < w else (0, 0)
                        _siblings(index, probabilities, concept, a, others, i, j, out, at)


@inlined
def _siblings(
    index: PairIndex, probabilities: Array, concept: int, a: tuple[int, int], b: tuple[int, int],
    i: int, j: int, out: Array, at: int,
) -> None:  # fmt: skip
    """With x and y the other morphemes of i's and of j's word:

    the siblings are max p(i, y) and max p(x, j); other_morphemes = min(1, Σ p(x, y)).
    """
    for_i = for_j = rest = 0.0
    for x in range(a[0], a[1]):
        for y in range(b[0], b[1]):
            probability = probabilities[pair_place(index, concept, x, y)]
            if x != i and y != j:
                rest += probability
            elif x != i:
                for_j = max(for_j, probability)
            elif y != j:
                for_i = max(for_i, probability)
    out[BEST_SIBLING, at], out[LESSER_SIBLING, at] = max(for_i, for_j), min(for_i, for_j)
    out[OTHER_MORPHEMES, at] = min(1.0, rest)
