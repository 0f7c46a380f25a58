"""All that the sounds of two words say about their cognacy, a few language pairs at a time."""

from collections.abc import Callable

import numpy as np

from lexiphy.cognates.columns import STRETCHES, Columns, align_pairs, bare_words, stretches
from lexiphy.cognates.encoded import EncodedWords, PairIndex, pair_place
from lexiphy.cognates.likeness import LIKENESS, Likeness
from lexiphy.cognates.network import Network
from lexiphy.cognates.pooled import pool
from lexiphy.cognates.regularity import REGULARITY, Regularity
from lexiphy.support.compiled import kernel
from lexiphy.support.threads import run_all

Array = np.ndarray

SOUNDS = (*LIKENESS, *(f"pooled_{name}" for name in STRETCHES), *REGULARITY)
_BLOCK = 12_000  # pairs whose evidence fits the cache


def gather_sounds(
    encoded: EncodedWords,
    first: Network,
    take: Callable[[Array, Array], None],
    threads: int | None,
    weights: Array | None = None,
) -> None:
    """Call `take` with the places of some pairs and their rows `SOUNDS`, until it has had all.

    Correspondences are counted in each pair by its `weights`, or else by `first`'s probability.
    """
    words, cells = bare_words(encoded), encoded.cells
    likeness, regularity = Likeness(words), Regularity(words)

    def weigh(columns: Columns, rows: Array) -> Array:
        likeness(columns, rows)
        if weights is None:
            given = first.probabilities(rows)
        else:
            given = weights[encoded.places(columns.first, columns.second)]
        return given * (1 - rows[LIKENESS.index("same_language")])

    pooled = pool(
        words, lambda columns: weigh(columns, np.empty((len(LIKENESS), len(columns.first)), "f"))
    )

    def gather(block: tuple[Array, Array, int]) -> None:
        pairs = np.empty((3, block[2]), np.int64)
        _word_pairs(encoded.pair_index, cells, block[0], block[1], pairs)
        columns = align_pairs(words, pairs[0], pairs[1])
        rows = np.empty((len(SOUNDS), block[2]), np.float32)
        regularity(columns, weigh(columns, rows[: len(LIKENESS)]), rows[-len(REGULARITY) :])
        stretches(columns, pooled.of(columns), rows[len(LIKENESS) : -len(REGULARITY)])
        take(pairs[2], rows)

    run_all(gather, _blocks(encoded), threads, "Sounds")


def sound_evidence(encoded: EncodedWords, first: Network, threads: int | None) -> Array:
    """The rows `SOUNDS`, with a column for each pair of words."""
    out = np.empty((len(SOUNDS), encoded.pair_index.first_pair[-1]), np.float32)

    def take(places: Array, rows: Array) -> None:
        out[:, places] = rows

    gather_sounds(encoded, first, take, threads)
    return out


def language_pair_words(encoded: EncodedWords) -> Array:
    """For the languages a ≤ b, their number of word pairs."""
    counts = np.diff(encoded.cells).astype(float)
    pairs = np.triu(counts.T @ counts)
    np.fill_diagonal(pairs, (pairs.diagonal() - counts.sum(axis=0)) / 2)
    return pairs


def _blocks(encoded: EncodedWords) -> list[tuple[Array, Array, int]]:
    """Runs of language pairs, each with its number of word pairs."""
    pairs = language_pair_words(encoded)
    a, b = np.ascontiguousarray(np.nonzero(pairs))
    before = np.concatenate([[0], pairs[a, b].cumsum()]).astype(np.int64)
    cuts = [*np.flatnonzero(np.diff(before[:-1] // _BLOCK, prepend=-1)).tolist(), len(a)]
    return [
        (a[start:end], b[start:end], int(before[end] - before[start]))
        for start, end in zip(cuts, cuts[1:], strict=False)
    ]


@kernel
def _word_pairs(index: PairIndex, cells: Array, a: Array, b: Array, out: Array) -> None:
    """Three rows: the two words of each pair, and its place."""
    at = 0
    for pair in range(len(a)):
        for concept in range(len(cells)):
            for i in range(cells[concept, a[pair]], cells[concept, a[pair] + 1]):
                for j in range(max(i + 1, cells[concept, b[pair]]), cells[concept, b[pair] + 1]):
                    out[0, at], out[1, at], out[2, at] = i, j, pair_place(index, concept, i, j)
                    at += 1
