"""The `combined` detector: each pair of words' probability of being cognate."""

import numpy as np

from lexiphy.cognates.detailed import detailed
from lexiphy.cognates.encoded import EncodedWords, PairIndex
from lexiphy.cognates.model import Model
from lexiphy.cognates.word_probabilities import word_probabilities
from lexiphy.support.compiled import kernel

Array = np.ndarray

# In clustering, the share of two sets' closest pair of words beside their mean: sound change can
# leave the far ends of a true set unlike each other.
CLOSEST_SHARE, CLOSEST_MORPHEME_SHARE = 0.3, 0.5


def cognate_probabilities(encoded: EncodedWords, model: Model, threads: int | None) -> Array:
    if encoded.whole is None and encoded.kept is None or not encoded.pair_index.first_pair[-1]:
        return word_probabilities(encoded, model, threads)
    if encoded.kept is None:
        return detailed(encoded, model, threads).probabilities
    from lexiphy.cognates.teaching import taught_probabilities  # SciPy's optimiser is slow to load

    return taught_probabilities(encoded, model, threads)


def confidences(index: PairIndex, distances: Array, labels: Array) -> Array:
    """Each word's own B-Cubed F, as the probabilities p = 1 - distance lead one to expect it.

    F(i) = 2 Σ p(i, j) over j in i's set / (its size + Σ p(i, j) over all j), with p(i, i) = 1.
    """
    inside, anywhere = np.ones((2, len(labels)))
    _add_probabilities(index.first_word, distances, labels, inside, anywhere)
    return 2 * inside / (np.bincount(labels)[labels] + anywhere)


@kernel
def _add_probabilities(
    first_word: Array, distances: Array, labels: Array, inside: Array, anywhere: Array
) -> None:
    at = 0
    for concept in range(len(first_word) - 1):
        for i in range(first_word[concept], first_word[concept + 1]):
            for j in range(i + 1, first_word[concept + 1]):
                probability = 1 - distances[at]
                anywhere[i] += probability
                anywhere[j] += probability
                if labels[i] == labels[j]:
                    inside[i] += probability
                    inside[j] += probability
                at += 1
