"""What a concept's other words, and the two languages' other concepts, say about two words."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from lexiphy.cognates.encoded import EncodedWords
from lexiphy.cognates.network import logistic
from lexiphy.support.threads import each, thread_count

Array = np.ndarray
Odds = Callable[[Array], Array]

CONTEXT = (
    "by_sounds", "relatedness", "uncertainty", "stability", "degree", "neighbours_mean",
    "neighbours_best", "best_synonym", "synonyms",
)  # fmt: skip
_RUN = 60_000  # pairs
_AT_ONCE = 5_000_000  # pairs in the hands of all threads, at about 130 bytes each
_SYNONYMS = 5  # on each side of a word, that are compared with it


class _Batch(NamedTuple):
    """Concepts with equally many words, a row for each. Pair k has the words i[k] and j[k]."""

    languages: Array
    places: Array
    i: Array
    j: Array

    def language_pairs(self, count: int) -> Array:
        return self.languages.take(self.i, axis=1) * count + self.languages.take(self.j, axis=1)


def gather_context(
    encoded: EncodedWords,
    odds_at: Odds,
    finish: Callable[[slice, Array], Array],
    threads: int | None,
) -> Iterator[tuple[slice, Array]]:
    """Runs of pairs in their order, each with what `finish` makes of it and its rows `CONTEXT`.

    `odds_at` gives the log-odds that the pairs at some places have by their sounds.
    """
    runs = encoded.concept_runs(_RUN)
    largest = int(np.diff(encoded.pair_index.first_pair).max()) + _RUN
    threads = min(thread_count(threads), max(1, _AT_ONCE // largest))
    means = _language_means(encoded, runs, odds_at, threads)

    def gather(run: tuple[int, int]) -> tuple[slice, Array]:
        start, end = encoded.pair_index.first_pair[list(run)].tolist()
        rows = np.empty((len(CONTEXT), end - start), np.float32)
        for batch in _batches(encoded, *run):
            of_languages = means.take(batch.language_pairs(encoded.language_count), axis=1)
            found = _context(batch, odds_at(batch.places), *of_languages)
            places = batch.places - start
            for row, values in zip(rows, found, strict=True):
                row[places] = values
        return slice(start, end), finish(slice(start, end), rows)

    return each(gather, runs, threads, "Context")


def context_evidence(encoded: EncodedWords, odds: Array, threads: int | None) -> Array:
    """The rows `CONTEXT`, with a column for each pair of words."""
    out = np.empty((len(CONTEXT), len(odds)), np.float32)
    for run, rows in gather_context(encoded, odds.take, lambda _, rows: rows, threads):
        out[:, run] = rows
    return out


def _language_means(
    encoded: EncodedWords, runs: list[tuple[int, int]], odds_at: Odds, threads: int | None
) -> Array:
    """For each two languages, the means of p and of 4 p (1 - p) over their pairs of words."""
    count = encoded.language_count

    def values(run: tuple[int, int]) -> list[tuple[Array, Array]]:
        return [
            (batch.language_pairs(count).ravel(), logistic(odds_at(batch.places)).ravel())
            for batch in _batches(encoded, *run)
        ]

    totals = np.zeros((3, count * count), np.float32)
    for batches in each(values, runs, threads, "Relatedness"):
        for pairs, p in batches:
            for total, added in zip(totals, (np.ones_like(p), p, 4 * p * (1 - p)), strict=True):
                np.add.at(total, pairs, added)
    return (totals[1:] + 0.5) / (totals[0] + 1)


def _batches(encoded: EncodedWords, first: int, last: int) -> Iterator[_Batch]:
    index = encoded.pair_index
    sizes = np.diff(index.first_word[first : last + 1])
    for size in sorted(set(sizes.tolist()) - {1}):
        concepts, words = first + np.flatnonzero(sizes == size)[:, None], np.arange(size)
        i, j = np.divmod(np.flatnonzero(words[:, None] < words), size)
        languages = encoded.languages[index.first_word[concepts] + words]
        yield _Batch(languages, index.first_pair[concepts] + np.arange(len(i)), i, j)


def _context(batch: _Batch, odds: Array, relatedness: Array, uncertainty: Array) -> Iterator[Array]:
    """For words i and j of a concept with n words, with p(i, i) = 1 and q(i, ·) ∝ p(i, ·)³:

    stability = the mean of p - relatedness over the concept's other pairs;
    degree = min(Σₖ p(i, k), Σₖ p(j, k)) / n, over the other words k;
    neighbours_mean = Σₖₗ q(i, k) q(j, l) p(k, l), and neighbours_best the log of that for the odds.
    """
    (count, size), i, j = batch.languages.shape, batch.i, batch.j
    upper = i * size + j

    def pairs(squares: Array) -> Array:
        return squares.reshape(count, -1).take(upper, axis=1)

    ratios = np.full((count, size * size), 1e9, np.float32)
    ratios[:, upper] = ratios[:, j * size + i] = np.exp(odds.clip(-7, 7))
    ratios = ratios.reshape(count, size, size)
    links = ratios / (1 + ratios)
    own = pairs(links)
    yield from (own, relatedness, uncertainty)
    surplus = own - relatedness
    yield (surplus.sum(axis=1, keepdims=True) - surplus) / (len(i) + 2)
    degrees = links.sum(axis=2) - 1
    yield (np.minimum(degrees.take(i, axis=1), degrees.take(j, axis=1)) - own) / size
    near = links * links * links
    near /= near.sum(axis=1, keepdims=True)
    back = near.transpose(0, 2, 1)
    yield pairs(back @ (links @ near))
    yield np.log(pairs(back @ (np.minimum(ratios, 55, out=ratios) @ near)))
    rivals = _rivals(links, batch.languages)
    yield np.maximum(pairs(rivals), rivals.reshape(count, -1).take(j * size + i, axis=1))
    yield batch.languages.take(i, axis=1) == batch.languages.take(j, axis=1)


def _rivals(links: Array, languages: Array) -> Array:
    """How well j fits a synonym s of i that is itself unlike i: max p(s, j) (1 - p(s, i))."""
    rivals = np.zeros_like(links)
    for step in range(1, _SYNONYMS + 1):
        concept, word = np.nonzero(languages[:, step:] == languages[:, :-step])
        if not len(word):
            break
        unlike = 1 - links[concept, word, word + step][:, None]
        for i, s in ((word, word + step), (word + step, word)):
            rivals[concept, i] = np.maximum(rivals[concept, i], links[concept, s] * unlike)
    return rivals
