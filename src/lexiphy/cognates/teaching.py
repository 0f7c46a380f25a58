"""What `combined` learns from the sets that a user keeps, and how it then judges the new words."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

from lexiphy.cognates.constraints import constrained_upgma
from lexiphy.cognates.detailed import DETAILS, Detailed, detailed
from lexiphy.cognates.encoded import EncodedWords, pair_words
from lexiphy.cognates.model import Model, linear_model
from lexiphy.cognates.network import log_odds
from lexiphy.cognates.placement import PLACEMENT, Candidates, candidates, fit_placement, membership
from lexiphy.cognates.word_probabilities import word_probabilities
from lexiphy.support import limits

Array = np.ndarray

_CLOSEST = 0.6  # a new word need only be like some words of a set that a person has made
_MOST_PAIRS = 100_000  # that a model is fitted to
_OWN_SHARE = 0.7  # of two new words' probability; the rest is that of their joining the same set


class Placement(NamedTuple):
    """Each candidate's probability of membership, and what is known of each pair of words."""

    found: Candidates
    membership: Array
    pairs: Detailed


def learn_correspondences(
    encoded: EncodedWords, model: Model, threads: int | None
) -> tuple[Candidates, Detailed]:
    """Count the correspondences anew, in the kept sets and a first placing of the other words.

    No concept vouches for itself, so a kept word's own label is still unknown to what is returned.
    """
    assert encoded.kept is not None
    first, second = pair_words(encoded.pair_index)
    if encoded.whole is None:
        probabilities = word_probabilities(encoded, model, threads)
    else:
        probabilities = detailed(encoded, model, threads).probabilities
    labels = constrained_upgma(encoded, 1 - probabilities, 0.5, threads, _CLOSEST)
    joined, is_kept = labels[first] == labels[second], encoded.kept >= 0
    weights = np.where(is_kept[first] & is_kept[second], joined, (probabilities + joined) / 2)
    judged = detailed(encoded, model, threads, weights.astype(np.float32))
    named = dict(zip(DETAILS, judged.evidence, strict=False))
    size = encoded.language_count
    pairs = encoded.languages[first] * size + encoded.languages[second]
    shared, compared = (np.bincount(pairs, w, size**2).reshape(size, size) for w in (weights, None))
    relatedness = (shared + shared.T + 0.5) / (compared + compared.T + 1)
    return candidates(encoded, named, judged.probabilities, relatedness), judged


def place(encoded: EncodedWords, model: Model, threads: int | None) -> Placement:
    """Fit the shipped model of placement to the kept words, and apply it to all."""
    assert encoded.kept is not None
    limits.KEPT_PAIRS.check(int(encoded.pair_index.first_pair[-1]))
    found, judged = learn_correspondences(encoded, model, threads)
    prior = np.array([linear_model("placement")[name] for name in PLACEMENT])
    weights = fit_placement(found, encoded.kept[found.words], prior, _penalty(encoded.kept))
    return Placement(found, membership(found.words, found.features @ weights), judged)


def taught_probabilities(encoded: EncodedWords, model: Model, threads: int | None) -> Array:
    """Each pair's probability of being cognate, given the kept sets.

    q(i, j) = Σ P(i in S) P(j in S) + P(i in none) P(j in none) p(i, j), over the kept sets S.
    """
    assert encoded.kept is not None
    placed, kept, size = place(encoded, model, threads), encoded.kept, len(encoded.kept)
    first, second = pair_words(encoded.pair_index)
    own = _refitted(encoded, *placed.pairs, first, second)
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
    odds = log_odds(probabilities)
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
