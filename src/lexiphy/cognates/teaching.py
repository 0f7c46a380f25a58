"""What `combined` learns from the sets that a user keeps, and how it then judges the new words."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit, logit

from lexiphy.cognates.class_arrays import class_arrays
from lexiphy.cognates.constraints import constrained_upgma
from lexiphy.cognates.encoded import EncodedWords, pair_words
from lexiphy.cognates.evidence import CONTEXT, add_context
from lexiphy.cognates.model import EVIDENCE, FIRST_REGULARITY, Network, linear_model
from lexiphy.cognates.placement import PLACEMENT, Candidates, candidates, fit_placement, membership
from lexiphy.cognates.regularity import add_regularity

Array = np.ndarray

_CLOSEST = 0.6  # a new word need only be like some words of a set that a person has made
_MOST_PAIRS = 100_000  # that a model is fitted to
_OWN_SHARE = 0.7  # of two new words' probability; the rest is that of their joining the same set


class Placement(NamedTuple):
    """Each candidate's probability of membership, and each pair's of being cognate."""

    found: Candidates
    membership: Array
    probabilities: Array


def learn_correspondences(
    encoded: EncodedWords, evidence: Array, network: Network, threads: int | None
) -> tuple[Candidates, Array]:
    """Count the correspondences anew, in the kept sets and a first placing of the other words.

    Returns the candidates and each pair's new probability; `evidence` is updated. No concept
    vouches for itself, so a kept word's own label is still unknown to both.
    """
    assert encoded.kept is not None
    first, second = pair_words(encoded.pair_index)
    probabilities = network.probabilities(evidence, threads)
    labels = constrained_upgma(encoded, 1 - probabilities, 0.5, threads, _CLOSEST)
    joined, is_kept = labels[first] == labels[second], encoded.kept >= 0
    weights = np.where(is_kept[first] & is_kept[second], joined, (probabilities + joined) / 2)
    weights = weights.astype(np.float32)
    add_regularity(encoded, class_arrays(encoded), weights, evidence[FIRST_REGULARITY:], threads)
    probabilities = network.probabilities(evidence, threads)
    context = np.empty((len(CONTEXT), len(first)), np.float32)
    add_context(encoded, probabilities, context, threads)
    named = dict(zip(EVIDENCE, evidence, strict=False)) | dict(zip(CONTEXT, context, strict=True))
    size = encoded.language_count
    pairs = encoded.languages[first] * size + encoded.languages[second]
    shared, compared = (np.bincount(pairs, w, size**2).reshape(size, size) for w in (weights, None))
    relatedness = (shared + shared.T + 0.5) / (compared + compared.T + 1)
    return candidates(encoded, named, probabilities, relatedness), probabilities


def place(
    encoded: EncodedWords, evidence: Array, network: Network, threads: int | None
) -> Placement:
    """Fit the shipped model of placement to the kept words, and apply it to all."""
    assert encoded.kept is not None
    found, probabilities = learn_correspondences(encoded, evidence, network, threads)
    prior = np.array([linear_model("placement")[name] for name in PLACEMENT])
    weights = fit_placement(found, encoded.kept[found.words], prior, _penalty(encoded.kept))
    return Placement(found, membership(found.words, found.features @ weights), probabilities)


def taught_probabilities(
    encoded: EncodedWords, evidence: Array, network: Network, threads: int | None
) -> Array:
    """Each pair's probability of being cognate, given the kept sets.

    q(i, j) = Σ P(i in S) P(j in S) + P(i in none) P(j in none) p(i, j), over the kept sets S.
    """
    assert encoded.kept is not None
    placed, kept, size = place(encoded, evidence, network, threads), encoded.kept, len(encoded.kept)
    first, second = pair_words(encoded.pair_index)
    own = _refitted(encoded, evidence, placed.probabilities, first, second)
    is_new, members = kept[placed.found.words] < 0, np.flatnonzero(kept >= 0)
    shares = csr_array((np.ones(len(members)), (members, kept[members])), (size, size))
    places = placed.found.words[is_new], placed.found.sets[is_new]
    shares += csr_array((placed.membership[is_new], places), (size, size))
    in_none, together = (1 - shares.sum(axis=1)).clip(0, 1), shares @ shares.T
    together.sort_indices()
    through_sets = together[first, second] + in_none[first] * in_none[second] * own
    both_new = (kept[first] < 0) & (kept[second] < 0)
    return (through_sets + _OWN_SHARE * both_new * (own - through_sets)).astype(np.float32)


def _penalty(kept: Array) -> float:
    """A few judgments teach next to nothing: they may be just the cases that were corrected."""
    return 20 + 2000 / int((kept >= 0).sum())


def _refitted(
    encoded: EncodedWords, evidence: Array, probabilities: Array, first: Array, second: Array
) -> Array:
    """The pairs' probabilities, corrected by a ridge logistic regression on the kept pairs.

    This moves the threshold to where the user draws the line.
    """
    assert encoded.kept is not None
    a, b = encoded.kept[first], encoded.kept[second]
    known = np.flatnonzero((a >= 0) & (b >= 0) & (encoded.rows[first] != encoded.rows[second]))
    if not len(known):
        return probabilities
    odds = logit(probabilities).clip(-11.5, 11.5)
    # A concept counts by its number of words, as in B-Cubed, not by that of its pairs.
    concepts, step = encoded.concepts[first[known]], len(known) // _MOST_PAIRS + 1
    weights = step * (np.bincount(concepts)[concepts[::step]] / 2) ** -0.5
    known = known[::step]
    # Standardised over all the pairs: the kept languages may be closer than the others.
    raw, usual = (
        np.vstack([odds[some], evidence[:, some]]).T.astype(float)
        for some in (known, slice(None, None, len(odds) // _MOST_PAIRS + 1))
    )
    centre, spread = usual.mean(axis=0), usual.std(axis=0) + 0.05
    inputs = np.column_stack([(raw - centre) / spread, np.ones(len(known))])
    change, ridge = np.zeros(inputs.shape[1]), _penalty(encoded.kept) * np.eye(inputs.shape[1])
    for _ in range(8):  # Newton's method
        p = expit(odds[known] + inputs @ change)
        slope = inputs.T @ (weights * (p - (a[known] == b[known]))) + ridge @ change
        change -= np.linalg.solve((inputs.T * (weights * p * (1 - p))) @ inputs + ridge, slope)
    slopes = (change[:-1] / spread).astype(np.float32)
    return expit(odds * (1 + slopes[0]) + slopes[1:] @ evidence + change[-1] - centre @ slopes)
