"""Learning symbol weights from word lists alone, after Jäger (2013).

Lists that LDND finds close but not too close supply pairs of words. Those that align well count as
cognate, their columns give new weights, and the weights give new alignments.
"""

import numpy as np

from lexiphy.alignment.pairwise import (
    GLOBAL,
    PLAIN_WEIGHT,
    SCALE,
    Sequences,
    align,
    distance,
    self_score,
    trace,
    workspace,
)
from lexiphy.distances.lists import CONCEPT, LIST, WORD, EncodedLists
from lexiphy.distances.weights import ALPHABET, to_symbols
from lexiphy.support.compiled import kernel
from lexiphy.support.errors import LexiphyError
from lexiphy.support.matrices import row_start

Array = np.ndarray

_RELATED = 0.4, 0.8  # the LDND of the pairs of lists to learn from
_PARTNERS = 4  # for each list, so that large families do not drown the others
_COGNATE = 0.9  # the greatest alignment distance of a pair of words that counts
_ROUNDS = 6
_FEWEST_PAIRS = 1000


def learn_weights(lists: EncodedLists, ldnd: Array, seed: int) -> Array:
    """The weights, to two decimals, given the lists' condensed LDND matrix."""
    pairs = _word_pairs(lists, ldnd, np.random.default_rng(seed))
    if len(pairs) < _FEWEST_PAIRS:
        raise LexiphyError(
            f"related lists give only {len(pairs)} pairs of words, too few to learn weights from: "
            "use `weights: shipped`"
        )
    strings, known = to_symbols(lists.symbols.tolist(), lists.codes, lists.starts), len(ALPHABET)
    flat = np.zeros(len(strings.symbols), np.uint8)
    words = Sequences(strings.starts, strings.symbols, flat, flat + np.uint8(PLAIN_WEIGHT))
    weights = 3 * np.eye(known + strings.unknown) - 1
    for _ in range(_ROUNDS):
        counts = _count_columns(np.round(weights * SCALE).astype(np.int64), words, pairs)
        weights[:known, :known] = _log_odds((counts + counts.T)[:known, :known])
    return weights[:known, :known].round(2)


def _word_pairs(lists: EncodedLists, ldnd: Array, generator: np.random.Generator) -> Array:
    words = np.full(lists.borrowed.shape, -1)
    words[lists.uses[::-1, LIST], lists.uses[::-1, CONCEPT]] = lists.uses[::-1, WORD]
    pairs = [np.empty((0, 2), np.int64)]
    for row in range(len(lists)):
        distances = ldnd[row_start(row, len(lists)) : row_start(row + 1, len(lists))]
        related = row + 1 + np.flatnonzero((distances > _RELATED[0]) & (distances < _RELATED[1]))
        for other in generator.permutation(related)[:_PARTNERS]:
            pairs.append(words[[row, other]].T)
    joined = np.concatenate(pairs)
    return joined[(joined >= 0).all(axis=1)]


def _log_odds(counts: Array) -> Array:
    """log(p(x, y) / (p(x) p(y))); pseudo-counts keep rare symbols moderate."""
    frequencies = counts[1:].sum(axis=1) + 1
    frequencies = np.concatenate([[1], frequencies / frequencies.sum()])
    chance = np.outer(frequencies, frequencies)
    pseudo = chance * len(counts) ** 2 / 2 + np.eye(len(counts))
    pseudo[0, :] = pseudo[:, 0] = 0.5
    return np.log((counts + pseudo) / (counts + pseudo).sum() / chance)


@kernel
def _count_columns(table: Array, words: Sequences, pairs: Array) -> Array:
    """counts[x, y]: how often x stands against y in the pairs that align well; 0 is the gap."""
    counts = np.zeros(table.shape)
    moves, row, columns = workspace(np.diff(words.starts).max())
    for a, b in pairs:
        score, i, j = align(table, words, a, b, GLOBAL, moves, row)
        if distance(score, self_score(table, words, a) + self_score(table, words, b)) <= _COGNATE:
            for i, j in columns[: trace(moves, i, j, GLOBAL, columns)]:  # noqa: B020
                first = words.symbols[words.starts[a] + i] if i >= 0 else np.uint32(0)
                second = words.symbols[words.starts[b] + j] if j >= 0 else np.uint32(0)
                counts[first, second] += 1
    return counts
