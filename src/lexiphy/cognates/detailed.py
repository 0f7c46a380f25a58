"""`combined` with its evidence held for every pair, as morphemes and kept sets need it."""

from typing import NamedTuple

import numpy as np

from lexiphy.cognates.context import CONTEXT, context_evidence
from lexiphy.cognates.encoded import EncodedWords
from lexiphy.cognates.evidence import SOUNDS
from lexiphy.cognates.model import Model, linear_model
from lexiphy.cognates.morpheme_evidence import MORPHEME, add_morpheme_evidence
from lexiphy.cognates.network import Network, log_odds
from lexiphy.cognates.similarity import ned_distances, sca_distances
from lexiphy.cognates.word_probabilities import word_probabilities
from lexiphy.support import limits

Array = np.ndarray

_OF_SOUNDS = (
    "same_start", "shorter", "length_gap", "class_best_stretch", "pooled_mean",
    "pooled_best_stretch", "regular_mean", "regular_sum", "regular_best_stretch", "regular_first",
    "mean_surprise",
)  # fmt: skip
# Unlike the others, `sca` and `ned` hear tones. The context is that of the final probabilities.
DETAILS = ("sca", "ned", *_OF_SOUNDS, *CONTEXT)


class Detailed(NamedTuple):
    evidence: Array  # the rows `DETAILS` and, for morphemes, `MORPHEME`
    probabilities: Array


def detailed(
    encoded: EncodedWords, model: Model, threads: int | None, weights: Array | None = None
) -> Detailed:
    """`weights` are those by which correspondences are counted in each pair."""
    pairs, rows = int(encoded.pair_index.first_pair[-1]), list(map(SOUNDS.index, _OF_SOUNDS))
    limits.KEPT_PAIRS.check(pairs)
    evidence = np.empty((len(DETAILS + MORPHEME if encoded.whole else DETAILS), pairs), np.float32)
    evidence[0] = sca_distances(encoded, threads).clip(0, 1.2)
    evidence[1] = ned_distances(encoded, threads)

    def take(places: Array, sounds: Array) -> None:
        evidence[2 : 2 + len(rows), places] = sounds[rows]

    probabilities = word_probabilities(encoded, model, threads, weights, take)
    context = context_evidence(encoded, log_odds(probabilities), threads)
    evidence[2 + len(rows) : len(DETAILS)] = context
    if encoded.whole is None:
        return Detailed(evidence, probabilities)
    add_morpheme_evidence(encoded, probabilities, evidence[len(DETAILS) :], threads)
    linear = [linear_model("morphemes").get(name, 0) for name in (*DETAILS, *MORPHEME, "constant")]
    return Detailed(
        evidence, Network(np.array(linear)[:, None], np.empty(0)).probabilities(evidence)
    )
