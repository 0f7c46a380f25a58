"""Training the `combined` detector on experts' cognate judgments."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from lexiphy.cognates.columns import align_pairs, bare_words
from lexiphy.cognates.context import context_evidence
from lexiphy.cognates.encoded import EncodedWords, pair_words
from lexiphy.cognates.evidence import SOUNDS, sound_evidence
from lexiphy.cognates.fitting import fit_network
from lexiphy.cognates.kept import own_sets
from lexiphy.cognates.likeness import LIKENESS, Likeness
from lexiphy.cognates.model import SUMMARY, Model, unpacked
from lexiphy.cognates.network import Network
from lexiphy.wordlists.conversion import in_asjpcode
from lexiphy.wordlists.wordlist import Wordlist

Array = np.ndarray

_HIDDEN, _PENALTY, _LINEAR_PENALTY = 24, 5e-4, 2e-3
_PAIRS = 16_000  # drawn from a whole list that is alone in its family
_SPREAD = 2  # the standard deviation of a component, which a byte holds up to 8
# Parts of a list: at most so many concepts and languages, and their share of `_PAIRS`.
_PARTS = (
    (None, None, 1), (40, None, 0.15), (None, 4, 0.15), (None, 8, 0.15),
    *[(12, 12, 0.03)] * 2, *[(3, 12, 0.01)] * 4, *[(2, 4, 0.002)] * 8,
)  # fmt: skip


class TrainingSample(NamedTuple):
    """Some pairs of a list: their two words, their places, and whether they are cognate."""

    encoded: EncodedWords
    words: Array
    places: Array
    cognate: Array


def train(lists: Sequence[tuple[str, Wordlist]], seed: int = 1, threads: int = 1) -> Model:
    """Fit the networks to word lists with cognate sets, each given with its family's name."""
    generator, sizes = np.random.default_rng(seed), Counter(family for family, _ in lists)
    samples = [
        sample
        for family, wordlist in lists
        for sample in _samples(wordlist, _PAIRS * sizes[family] ** -0.3, generator)
    ]
    return _fit(samples, generator, threads)


def _fit(samples: list[TrainingSample], generator: np.random.Generator, threads: int) -> Model:
    cognate = np.concatenate([sample.cognate for sample in samples])

    def fit(evidence: Array, hidden: int = 0) -> Network:
        return fit_network(
            evidence, cognate, hidden, _PENALTY if hidden else _LINEAR_PENALTY, generator
        )

    first = fit(np.hstack(list(map(_likeness, samples))))
    sounds = np.hstack([sound_evidence(s.encoded, first, threads)[:, s.places] for s in samples])
    by_sounds = fit(sounds)

    def in_context(sample: TrainingSample) -> Array:
        odds = by_sounds.odds(sound_evidence(sample.encoded, first, threads))
        return context_evidence(sample.encoded, odds, threads)[:, sample.places]

    context = np.hstack(list(map(in_context, samples)))
    unabridged = fit(np.vstack([sounds, context]), _HIDDEN)
    model = Model(first, _summary(sounds, by_sounds, unabridged), unabridged)
    return model._replace(
        last=fit(np.vstack([unpacked(model.summarise(sounds)), context]), _HIDDEN)
    )


def _likeness(sample: TrainingSample) -> Array:
    words, rows = bare_words(sample.encoded), np.empty((len(LIKENESS), len(sample.places)), "f")
    Likeness(words)(align_pairs(words, *sample.words), rows)
    return rows


def _summary(sounds: Array, by_sounds: Network, unabridged: Network) -> Network:
    """The log-odds, and the principal components of what else a network takes from the sounds."""
    odds = by_sounds.weights[:-1]
    taken = unabridged.weights[: len(SOUNDS)] * np.abs(np.concatenate([[1], unabridged.output]))
    covariance = np.cov(sounds)
    taken -= odds @ (odds.T @ covariance @ taken) / (odds.T @ covariance @ odds)
    axes, variances, _ = np.linalg.svd(taken.T @ covariance @ taken)
    axes *= np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(len(axes))])  # as on any machine
    count = len(SUMMARY) - 1
    weights = taken @ axes[:, :count] * _SPREAD / np.sqrt(variances[:count])
    components = np.vstack([weights, -sounds.mean(axis=1, dtype=float) @ weights])
    return Network(np.hstack([by_sounds.weights, components]).round(4), np.zeros(count))


def _samples(
    wordlist: Wordlist, pairs: float, generator: np.random.Generator
) -> Iterator[TrainingSample]:
    """The list as it is, and as users may bring it: short, with few languages, in ASJPcode."""
    whole = EncodedWords.of(wordlist)
    gold = np.full(len(wordlist.words), -1)
    gold[whole.rows] = own_sets(wordlist, whole)

    def some(encoded: EncodedWords, concepts: int | None, languages: int | None) -> EncodedWords:
        masks = (
            np.isin(numbers, generator.permutation(np.unique(numbers))[:count])
            for numbers, count in ((encoded.concepts, concepts), (encoded.languages, languages))
        )
        return encoded.select(np.logical_and(*masks))

    parts = [(some(whole, concepts, languages), share) for concepts, languages, share in _PARTS]
    parts.append((some(EncodedWords.of(in_asjpcode(wordlist)), None, 30), 0.15))
    for encoded, share in (part for part in parts if len(part[0].rows)):
        words, sizes = pair_words(encoded.pair_index), np.bincount(encoded.concepts)
        first, second = gold[encoded.rows][words]
        # B-Cubed weighs every word alike, so a concept counts by its words, not by its pairs.
        weights = (np.minimum(first, second) >= 0) / sizes[encoded.concepts[words[0]]]
        if weights.any():
            at = generator.choice(len(weights), int(share * pairs), p=weights / weights.sum())
            yield TrainingSample(encoded, words[:, at], at, first[at] == second[at])
