"""Which of a user's sets a word belongs to, if any: a conditional logit over the concept's sets.

P(word in S) = exp z(S) / (1 + Σ exp z(T) over the sets T), where z is linear in `PLACEMENT`. A
kept word is scored like a new one, against the others. So the kept words can train the model, and
it can disagree with them.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from lexiphy.cognates.encoded import EncodedWords
from lexiphy.cognates.network import log_odds
from lexiphy.support.matrices import pair_index

Array = np.ndarray
Evidence = Mapping[str, Array]

# Kinds of evidence for pairs, of which a set has the best value (-1: the lowest) or the mean.
_BEST = dict.fromkeys(("sca", "ned"), -1) | dict.fromkeys(
    (
        "class_best_stretch", "same_start", "shorter", "regular_first", "regular_sum",
        "regular_mean", "pooled_best_stretch", "neighbours_mean", "neighbours_best", "best_synonym",
    ), 1,
)  # fmt: skip
_MEAN = ("sca", "ned", "regular_sum", "neighbours_mean", "neighbours_best")
PLACEMENT = (
    "best_odds", "mean_odds", "odds_of_relatives", "share_of_relatives", "closest_language",
    "closest_in_concept", "has_synonym", "size", "single", "diversity", "kept_words",
    *(f"mean_{name}" for name in _MEAN), *(f"max_{name}" for name in _BEST), "constant",
)  # fmt: skip
_NEARNESS = 12  # a language that shares a twelfth less of the vocabulary counts e times less
_STEPS = 60


class Candidates(NamedTuple):
    """A row for each word and each kept set of its concept that has another word."""

    words: Array
    sets: Array
    features: Array  # a column for each of `PLACEMENT`

    def take(self, rows: Array) -> "Candidates":
        return Candidates(*(each[rows] for each in self))


def candidates(
    encoded: EncodedWords, evidence: Evidence, probabilities: Array, relatedness: Array
) -> Candidates:
    """`relatedness` is the share of cognates of each two languages."""
    odds = log_odds(probabilities, 8)
    empty = Candidates(np.empty(0, int), np.empty(0, int), np.empty((0, len(PLACEMENT))))
    parts = zip(empty, *_by_concept(encoded, evidence, odds, relatedness), strict=True)
    return Candidates(*map(np.concatenate, parts))


def _by_concept(
    encoded: EncodedWords, evidence: Evidence, odds: Array, relatedness: Array
) -> Iterator[Candidates]:
    assert encoded.kept is not None
    first_word, first_pair = encoded.pair_index.first_word, encoded.pair_index.first_pair
    for concept in range(len(first_word) - 1):
        words = np.arange(first_word[concept], first_word[concept + 1])
        kept, languages = encoded.kept[words], encoded.languages[words]
        members = np.flatnonzero(kept >= 0)
        if len(members) and len(words) > 1:
            members = members[np.argsort(kept[members], kind="stable")]
            sets, starts = np.unique(kept[members], return_index=True)
            pairs = np.sort(np.broadcast_arrays(words[:, None] - words[0], members), axis=0)
            places = first_pair[concept] + pair_index(pairs[0], pairs[1], len(words)).clip(0)
            others = encoded.rows[words, None] != encoded.rows[words[members]]
            related = relatedness[languages[:, None], languages[members]]
            synonyms = languages[:, None] == languages[members]
            features, sizes = _features(
                evidence, odds, places, others, related * ~synonyms, synonyms, starts
            )
            row, column = np.nonzero(sizes)
            yield Candidates(words[row], sets[column], features[row, column])


def _features(
    evidence: Evidence, odds: Array, places: Array, others: Array, related: Array, synonyms: Array,
    starts: Array,
) -> tuple[Array, Array]:  # fmt: skip
    """One concept's features by word and set, and how many words of the set each rests on.

    The arguments from `places` on have a row for each word and a column for each kept word; a
    set's columns begin at its `starts`.
    """

    def best(values: Array) -> Array:
        return np.maximum.reduceat(np.where(others, values, -99), starts, axis=1)

    def total(values: Array | int) -> Array:
        return np.add.reduceat(others * values, starts, axis=1)

    sizes, odds = total(1), odds[places]
    closest = related.max(axis=1, keepdims=True)
    nearness = np.exp(_NEARNESS * (related - closest))
    size, near = sizes.clip(1), total(nearness).clip(1e-12)
    words = sizes.sum(axis=1, keepdims=True).clip(1)
    columns = (
        best(odds), total(odds) / size, total(odds * nearness) / near,
        np.log(near / near.sum(axis=1, keepdims=True) + 0.01), best(related), closest,
        best(synonyms), np.log(size), size == 1,
        np.log((sizes > 0).sum(axis=1, keepdims=True).clip(1) / words), np.log(words),
        *(total(evidence[name][places]) / size for name in _MEAN),
        *(best(sign * evidence[name][places]) for name, sign in _BEST.items()), 1,
    )  # fmt: skip
    return np.stack(np.broadcast_arrays(*columns), axis=-1), sizes


def membership(words: Array, scores: Array) -> Array:
    """Each candidate's probability. What a word's lack of 1 is that of its being in no kept set."""
    weights = np.exp(scores.clip(-30, 30))
    return weights / (1 + np.bincount(words, weights))[words]


def fit_placement(found: Candidates, truth: Array, prior: Array, penalty: float) -> Array:
    """The weights of greatest likelihood, less penalty / 2 × the squared distance from `prior`.

    `truth` is the set of each candidate's word, or -1 if it is not known. The distance is that of
    features standardised over all the candidates.
    """
    if not (truth >= 0).any():
        return prior
    centre, spread = found.features.mean(axis=0), found.features.std(axis=0) + 0.05
    centre[-1], spread[-1] = 0, 1
    is_right, found = (truth == found.sets)[truth >= 0], found.take(truth >= 0)
    inputs, before = (found.features - centre) / spread, found.features @ prior

    def loss(change: Array) -> tuple[float, Array]:
        scores = (before + inputs @ change).clip(-30, 30)
        value = np.log1p(np.bincount(found.words, np.exp(scores))).sum() - scores @ is_right
        errors = membership(found.words, scores) - is_right
        return value + penalty * change @ change / 2, errors @ inputs + penalty * change

    start = np.zeros(len(prior))
    change = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": _STEPS}).x
    change /= spread
    change[-1] -= centre @ change
    return prior + change
