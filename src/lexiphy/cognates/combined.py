"""The `combined` detector: each pair of words' probability of being cognate, in two rounds."""

import numpy as np

from lexiphy.cognates.encoded import EncodedWords, PairIndex
from lexiphy.cognates.evidence import CONTEXT, SIMILARITY, add_context, add_similarity
from lexiphy.cognates.lexstat import class_arrays
from lexiphy.cognates.model import EVIDENCE, Model, Network
from lexiphy.cognates.regularity import add_regularity
from lexiphy.support import limits
from lexiphy.support.compiled import kernel

Array = np.ndarray

# In clustering, the share of two sets' closest pair of words beside their mean: sound change can
# leave the far ends of a true set unlike each other.
CLOSEST_SHARE = 0.3


def gather_evidence(encoded: EncodedWords, first: Network | None, threads: int | None) -> Array:
    """A row for each kind of `EVIDENCE`; without a first network, only those of `SIMILARITY`."""
    pairs = int(encoded.pair_index.first_pair[-1])
    limits.COMBINED_PAIRS.check(pairs)
    arrays = class_arrays(encoded)
    evidence = np.empty((len(EVIDENCE if first else SIMILARITY), pairs), np.float32)
    add_similarity(encoded, arrays, evidence, threads)
    if first:
        probabilities = first.probabilities(evidence, threads)
        add_context(encoded, probabilities, evidence[len(SIMILARITY) :], threads)
        add_regularity(
            encoded, arrays, probabilities, evidence[len(SIMILARITY + CONTEXT) :], threads
        )
    return evidence


def cognate_probabilities(encoded: EncodedWords, model: Model, threads: int | None) -> Array:
    return model.second.probabilities(gather_evidence(encoded, model.first, threads), threads)


@kernel
def confidences(index: PairIndex, probabilities: Array, labels: Array) -> Array:
    """Each word's own B-Cubed F, as the probabilities lead one to expect it.

    F(i) = 2 Σ p(i, j) over j in i's set / (its size + Σ p(i, j) over all j), with p(i, i) = 1.
    """
    inside, anywhere, sizes = np.ones(len(labels)), np.ones(len(labels)), np.ones(len(labels))
    at = 0
    for concept in range(len(index.first_word) - 1):
        for i in range(index.first_word[concept], index.first_word[concept + 1]):
            for j in range(i + 1, index.first_word[concept + 1]):
                for word in (i, j):
                    anywhere[word] += probabilities[at]
                    inside[word] += probabilities[at] * (labels[i] == labels[j])
                    sizes[word] += labels[i] == labels[j]
                at += 1
    for word in range(len(labels)):
        inside[word] *= 2 / (sizes[word] + anywhere[word])
    return inside
