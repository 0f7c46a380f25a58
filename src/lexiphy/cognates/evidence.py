"""What two words alone say about their cognacy, and what their concept and languages say."""

import numpy as np

from lexiphy.alignment.pairwise import LOCAL, SCALE, align, self_score, workspace
from lexiphy.cognates.class_arrays import ClassArrays
from lexiphy.cognates.encoded import EncodedWords, PairIndex
from lexiphy.cognates.similarity import ned_distances, sca_distances
from lexiphy.support.compiled import inlined, kernel
from lexiphy.support.threads import run_all

Array = np.ndarray

SIMILARITY = ("sca", "ned", "local", "same_start", "shorter", "length_gap", "same_language")
SCA, NED, LOCAL_SCORE, SAME_START, SHORTER, LENGTH_GAP, SAME_LANGUAGE = range(len(SIMILARITY))
CONTEXT = ("relatedness", "stability", "degree", "shared_neighbours", "best_bridge", "best_synonym")
RELATEDNESS, STABILITY, DEGREE, SHARED_NEIGHBOURS, BEST_BRIDGE, BEST_SYNONYM = range(len(CONTEXT))


def add_similarity(
    encoded: EncodedWords, arrays: ClassArrays, out: Array, threads: int | None
) -> None:
    """Fill the rows `SIMILARITY`, with a column for each pair of words."""
    out[SCA], out[NED] = (
        sca_distances(encoded, threads).clip(0, 1.2),
        ned_distances(encoded, threads),
    )
    run_all(
        lambda run: _similarity(arrays, *run, out), encoded.concept_runs(), threads, "Similarity"
    )


def add_context(
    encoded: EncodedWords, probabilities: Array, out: Array, threads: int | None
) -> None:
    """Fill the rows `CONTEXT` from a first estimate of each pair's probability of being cognate."""
    given = (
        encoded.pair_index,
        _language_totals(encoded.pair_index, encoded.language_count, probabilities),
        probabilities,
    )
    run_all(lambda run: _context(*given, *run, out), encoded.concept_runs(), threads, "Context")


@kernel
def _similarity(arrays: ClassArrays, first: int, last: int, out: Array) -> None:
    """For words of m and n sounds, with S the best local alignment's score:

    local = S(v, w) / min(S(v, v), S(w, w)); same_start = the score of the first two sounds;
    shorter = log min(m, n); length_gap = |log(m / n)|.
    """
    index, classes, table = arrays.pair_index, arrays.classes, arrays.local_table
    moves, row, _ = workspace(arrays.longest)
    at, starts = index.first_pair[first], classes.starts
    for concept in range(first, last):
        for i in range(index.first_word[concept], index.first_word[concept + 1]):
            for j in range(i + 1, index.first_word[concept + 1]):
                a, b = index.forms[i], index.forms[j]
                m, n = starts[a + 1] - starts[a], starts[b + 1] - starts[b]
                own = min(self_score(table, classes, a), self_score(table, classes, b))
                out[LOCAL_SCORE, at] = min(
                    1, align(table, classes, a, b, LOCAL, moves, row)[0] / max(1, own)
                )
                start = table[classes.symbols[starts[a]], classes.symbols[starts[b]]]
                out[SAME_START, at] = max(0, start) / (10 * SCALE)
                out[SHORTER, at], out[LENGTH_GAP, at] = (
                    np.log(min(m, n, 12)),
                    min(1.5, abs(np.log(m / n))),
                )
                out[SAME_LANGUAGE, at] = index.languages[i] == index.languages[j]
                at += 1


@kernel
def _language_totals(index: PairIndex, languages: int, probabilities: Array) -> Array:
    """For each pair of languages, its summed probabilities and its number of word pairs."""
    totals, at = np.zeros((languages, languages, 2)), 0
    for concept in range(len(index.first_word) - 1):
        for i in range(index.first_word[concept], index.first_word[concept + 1]):
            for j in range(i + 1, index.first_word[concept + 1]):
                totals[index.languages[i], index.languages[j], 0] += probabilities[at]
                totals[index.languages[i], index.languages[j], 1] += 1
                at += 1
    return totals


@inlined
def _overlap(bits: Array, i: int, j: int) -> tuple[float, float]:
    """Two rows' dot product, and their greatest minimum. As integers, the loop vectorises."""
    shared, bridge = np.int32(0), np.uint8(0)
    for k in range(np.uint64(len(bits))):
        shared += np.int32(bits[i, k]) * np.int32(bits[j, k])
        bridge = max(bridge, min(bits[i, k], bits[j, k]))
    return shared / 255**2, bridge / 255


@kernel
def _context(
    index: PairIndex, totals: Array, probabilities: Array, first: int, last: int, out: Array
) -> None:
    """For words i and j of a concept with n words, and p the first probabilities:

    relatedness = the mean p of the two languages' other pairs;
    stability = the mean of p - relatedness over the concept's other pairs;
    degree = min(Σₖ p(i, k), Σₖ p(j, k)) / n; shared_neighbours = the cosine of p(i, ·) and p(j, ·);
    best_bridge = maxₖ min(p(i, k), p(j, k));
    best_synonym = max p(j, s) (1 - p(i, s)) over the synonyms s of i, or likewise for j.
    """
    for concept in range(first, last):
        start, at = index.first_word[concept], index.first_pair[concept]
        size = index.first_word[concept + 1] - start
        languages = index.languages[start : start + size]
        links, bits = np.zeros((size, size), np.float32), np.zeros((size, size), np.uint8)
        degrees, norms, surplus = np.zeros(size), np.ones(size), 0.0
        for i in range(size):
            for j in range(i + 1, size):
                probability = links[i, j] = links[j, i] = probabilities[at]
                bits[i, j] = bits[j, i] = probability * 255 + 0.5
                total, count = (
                    totals[languages[i], languages[j], 0],
                    totals[languages[i], languages[j], 1],
                )
                out[RELATEDNESS, at] = (total - probability + 0.5) / (count + 1)
                surplus += probability - out[RELATEDNESS, at]
                for word in (i, j):
                    degrees[word] += probability
                    norms[word] += probability**2
                at += 1
        at = index.first_pair[concept]
        for i in range(size):
            for j in range(i + 1, size):
                probability, (shared, bridge) = links[i, j], _overlap(bits, i, j)
                out[STABILITY, at] = (surplus - probability + out[RELATEDNESS, at]) / (
                    size * (size - 1) / 2 + 2
                )
                out[DEGREE, at] = (min(degrees[i], degrees[j]) - probability) / size
                out[SHARED_NEIGHBOURS, at] = (shared + 2 * probability) / np.sqrt(
                    norms[i] * norms[j]
                )
                out[BEST_BRIDGE, at] = max(bridge, probability)
                out[BEST_SYNONYM, at] = max(
                    _best_synonym(links, languages, i, j), _best_synonym(links, languages, j, i)
                )
                at += 1


@inlined
def _best_synonym(links: Array, languages: Array, word: int, other: int) -> float:
    """How well `other` fits a synonym of `word` that is itself unlike `word`."""
    best = 0.0
    for step in (-1, 1):
        synonym = word + step
        while 0 <= synonym < len(links) and languages[synonym] == languages[word]:
            best = max(best, links[other, synonym] * (1 - links[word, synonym]))
            synonym += step
    return best
