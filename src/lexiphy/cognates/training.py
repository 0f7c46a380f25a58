"""Fitting the `combined` detector to expert cognate judgments."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from lexiphy.cognates.combined import gather_evidence
from lexiphy.cognates.encoded import EncodedWords
from lexiphy.cognates.model import Model, Network
from lexiphy.support.matrices import pair_index
from lexiphy.support.threads import run_all
from lexiphy.wordlists.conversion import in_asjpcode
from lexiphy.wordlists.judgments import label_codes
from lexiphy.wordlists.wordlist import Wordlist

Array = np.ndarray

_HIDDEN, _PENALTY, _STEPS = 10, 1e-3, 300
_BLOCK = 8192  # pairs that fit the cache, and that one thread takes
_PAIRS = 10_000  # drawn from each whole list


class TrainingSample(NamedTuple):
    encoded: EncodedWords
    pairs: Array
    cognate: Array
    weight: float


def train(lists: Sequence[tuple[str, Wordlist]], seed: int = 1, threads: int = 1) -> Model:
    """Fit both networks to word lists with cognate sets, each given with its family's name."""
    generator, sizes = np.random.default_rng(seed), Counter(family for family, _ in lists)
    samples = [
        sample
        for family, wordlist in lists
        for sample in _samples(wordlist, sizes[family] ** -0.5, generator)
    ]
    cognate = np.concatenate([sample.cognate for sample in samples])
    weights = np.concatenate([np.full(len(sample.pairs), sample.weight) for sample in samples])

    def fit(first: Network | None, hidden: int) -> Network:
        evidence = np.hstack(
            [gather_evidence(each.encoded, first, threads)[:, each.pairs] for each in samples]
        )
        return fit_network(
            evidence.T.astype(float), cognate, weights / weights.sum(), hidden, generator, threads
        )

    first = fit(None, 0)
    return Model(first, fit(first, _HIDDEN))


def _samples(
    wordlist: Wordlist, weight: float, generator: np.random.Generator
) -> Iterator[TrainingSample]:
    """The list as it is, and as users may bring it: short, with few languages, in ASJPcode."""
    gold = label_codes(wordlist.words["cognate_set"])
    whole = EncodedWords.of(wordlist)
    concepts, languages = (
        generator.permutation(np.unique(x)) for x in (whole.concepts, whole.languages)
    )
    variants = [
        (whole, _PAIRS),
        (whole.select(np.isin(whole.concepts, concepts[:40])), _PAIRS // 4),
        (whole.select(np.isin(whole.languages, languages[:4])), _PAIRS // 4),
        (EncodedWords.of(in_asjpcode(wordlist)), _PAIRS // 4),
    ]
    for encoded, count in variants:
        # A word is drawn first and then a partner, as B-Cubed weighs every word alike.
        starts, sets = encoded.pair_index.first_word, gold[encoded.rows]
        first = generator.integers(len(sets), size=count)
        concept = np.searchsorted(starts, first, "right") - 1
        second = generator.integers(starts[concept], starts[concept + 1])
        kept = (first != second) & (sets[first] >= 0) & (sets[second] >= 0)
        first, second = np.sort([first[kept], second[kept]], axis=0)
        places = encoded.pair_index.first_pair[concept[kept]] + pair_index(
            first - (start := starts[concept[kept]]), second - start, np.diff(starts)[concept[kept]]
        )
        yield TrainingSample(encoded, places, sets[first] == sets[second], weight)


def fit_network(
    evidence: Array,
    cognate: Array,
    weights: Array,
    hidden: int,
    generator: np.random.Generator,
    threads: int,
    penalty: float = _PENALTY,
) -> Network:
    """Penalised maximum likelihood on standardised evidence, to four decimals."""
    centre, spread = evidence.mean(axis=0), evidence.std(axis=0) + 1e-3
    inputs = np.column_stack([(evidence - centre) / spread, np.ones(len(evidence))])

    def unpack(flat: Array) -> Network:
        return Network(flat[hidden:].reshape(inputs.shape[1], -1), flat[:hidden])

    def part(network: Network, rows: slice) -> Array:
        """The loss on some pairs, followed by its gradient."""
        units = inputs[rows] @ network.weights
        damping = 1 / np.sqrt(1 + units[:, 1:] ** 2)
        squashed = units[:, 1:] * damping
        odds = units[:, 0] + squashed @ network.output
        errors = (expit(odds) - cognate[rows]) * weights[rows]
        slopes = np.column_stack([errors, errors[:, None] * network.output * damping * damping**2])
        value = weights[rows] @ (np.logaddexp(0, odds) - cognate[rows] * odds)
        return np.concatenate([[value], errors @ squashed, (inputs[rows].T @ slopes).ravel()])

    def loss(flat: Array) -> tuple[float, Array]:
        blocks = [slice(at, at + _BLOCK) for at in range(0, len(inputs), _BLOCK)]
        total = np.sum(run_all(partial(part, unpack(flat)), blocks, threads, "Training"), axis=0)
        return total[0] + penalty * flat @ flat / 2, total[1:] + penalty * flat

    start = generator.normal(0, 0.1, hidden + inputs.shape[1] * (hidden + 1))
    fitted = unpack(
        minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": _STEPS}).x
    )
    raw = fitted.weights[:-1] / spread[:, None]
    return Network(
        np.vstack([raw, fitted.weights[-1] - centre @ raw]).round(4), fitted.output.round(4)
    )
