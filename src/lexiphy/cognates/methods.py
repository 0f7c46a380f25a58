"""The built-in cognate methods, as the registry names them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from lexiphy.cognates.clustering import infomap_sets
from lexiphy.cognates.combined import (
    CLOSEST_MORPHEME_SHARE,
    CLOSEST_SHARE,
    cognate_probabilities,
    confidences,
)
from lexiphy.cognates.constraints import constrained_upgma
from lexiphy.cognates.encoded import EncodedWords
from lexiphy.cognates.lexstat import lexstat_distances
from lexiphy.cognates.model import Model, shipped_model
from lexiphy.cognates.similarity import aline_distances, ned_distances, sca_distances, turchin_sets

Array = np.ndarray


class Settings(NamedTuple):
    """What every method is given beside the words. `model` takes the place of a shipped one."""

    threshold: float
    runs: int
    seed: int
    threads: int | None
    model: Model | None = None


class Sets(NamedTuple):
    """For each encoded word, a label that its cognates share and, perhaps, a confidence.

    A label is the position of one of the set's words. `cut` gives the labels at another threshold
    without comparing the words again.
    """

    labels: Array
    confidence: Array | None = None
    cut: Callable[[float], Array] | None = None


def by_upgma(encoded: EncodedWords, distances: Array, settings: Settings) -> Sets:
    """The sets of any method that gives a distance for each pair of words."""
    cut = partial(constrained_upgma, encoded, distances, threads=settings.threads)
    return Sets(cut(settings.threshold), cut=cut)


def turchin(encoded: EncodedWords, _settings: Settings) -> Sets:
    return Sets(turchin_sets(encoded))


def ned(encoded: EncodedWords, settings: Settings) -> Sets:
    return by_upgma(encoded, ned_distances(encoded, settings.threads), settings)


def sca(encoded: EncodedWords, settings: Settings) -> Sets:
    return by_upgma(encoded, sca_distances(encoded, settings.threads), settings)


def aline(encoded: EncodedWords, settings: Settings) -> Sets:
    return by_upgma(encoded, aline_distances(encoded, settings.threads), settings)


def lexstat(encoded: EncodedWords, settings: Settings) -> Sets:
    distances = lexstat_distances(encoded, settings.runs, settings.seed, settings.threads)
    return by_upgma(encoded, distances, settings)


def lexstat_infomap(encoded: EncodedWords, settings: Settings) -> Sets:
    distances = lexstat_distances(encoded, settings.runs, settings.seed, settings.threads)
    cut = partial(infomap_sets, encoded, distances, seed=settings.seed)
    return Sets(cut(settings.threshold), cut=cut)


def combined(encoded: EncodedWords, settings: Settings) -> Sets:
    threshold, threads = settings.threshold, settings.threads
    probabilities = cognate_probabilities(encoded, settings.model or shipped_model(), threads)
    distances = np.subtract(1, probabilities, out=probabilities)
    closest = CLOSEST_MORPHEME_SHARE if encoded.whole else CLOSEST_SHARE
    cut = partial(constrained_upgma, encoded, distances, threads=threads, closest=closest)
    labels = cut(threshold)
    return Sets(labels, confidences(encoded.pair_index, distances, labels), cut)
