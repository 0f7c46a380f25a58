"""The `combined` detector: each pair of words' probability of being cognate, in two rounds."""

import numpy as np

from lexiphy.cognates.class_arrays import ClassArrays, class_arrays
from lexiphy.cognates.encoded import EncodedWords, PairIndex
from lexiphy.cognates.evidence import SIMILARITY, add_context, add_similarity
from lexiphy.cognates.model import EVIDENCE, FIRST_REGULARITY, Model, Network, linear_model
from lexiphy.cognates.morpheme_evidence import MORPHEME, add_morpheme_evidence
from lexiphy.cognates.regularity import add_regularity
from lexiphy.support import limits
from lexiphy.support.compiled import kernel

Array = np.ndarray

# In clustering, the share of two sets' closest pair of words beside their mean: sound change can
# leave the far ends of a true set unlike each other.
CLOSEST_SHARE, CLOSEST_MORPHEME_SHARE = 0.3, 0.5


def gather_evidence(encoded: EncodedWords, first: Network | None, threads: int | None) -> Array:
    """A row for each kind of `EVIDENCE`; without a first network, only those of `SIMILARITY`."""
    evidence, arrays = _similarity(encoded, len(EVIDENCE if first else SIMILARITY), threads)
    if first:
        _add_round(encoded, arrays, first.probabilities(evidence, threads), evidence, threads)
    return evidence


def all_evidence(encoded: EncodedWords, model: Model, threads: int | None) -> Array:
    """What `last_network` takes. Morphemes get a further round, and the rows `MORPHEME`."""
    if encoded.whole is None:
        return gather_evidence(encoded, model.first, threads)
    evidence, arrays = _similarity(encoded, len(EVIDENCE + MORPHEME), threads)
    for network in model:
        probabilities = network.probabilities(evidence, threads)
        _add_round(encoded, arrays, probabilities, evidence, threads)
    add_morpheme_evidence(encoded, probabilities, evidence[len(EVIDENCE) :], threads)
    return evidence


def last_network(encoded: EncodedWords, model: Model) -> Network:
    if encoded.whole is None:
        return model.second
    weights = [
        linear_model("morphemes").get(name, 0) for name in (*EVIDENCE, *MORPHEME, "constant")
    ]
    return Network(np.array(weights)[:, None], np.empty(0))


def cognate_probabilities(encoded: EncodedWords, model: Model, threads: int | None) -> Array:
    evidence, network = all_evidence(encoded, model, threads), last_network(encoded, model)
    if encoded.kept is None or not evidence.size:
        return network.probabilities(evidence, threads)
    from lexiphy.cognates.teaching import taught_probabilities  # SciPy's optimiser is slow to load

    return taught_probabilities(encoded, evidence, network, threads)


def _similarity(encoded: EncodedWords, rows: int, threads: int | None) -> tuple[Array, ClassArrays]:
    pairs = int(encoded.pair_index.first_pair[-1])
    is_plain = encoded.kept is None and encoded.whole is None
    (limits.COMBINED_PAIRS if is_plain else limits.KEPT_PAIRS).check(pairs)
    arrays, evidence = class_arrays(encoded), np.empty((rows, pairs), np.float32)
    add_similarity(encoded, arrays, evidence, threads)
    return evidence, arrays


def _add_round(
    encoded: EncodedWords,
    arrays: ClassArrays,
    probabilities: Array,
    out: Array,
    threads: int | None,
) -> None:
    add_context(encoded, probabilities, out[len(SIMILARITY) :], threads)
    add_regularity(encoded, arrays, probabilities, out[FIRST_REGULARITY:], threads)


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
