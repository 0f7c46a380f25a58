"""All the scores of one family."""

import math
from collections.abc import Mapping, Sequence
from pkgutil import resolve_name

import numpy as np

from lexiphy.evaluation.gamma import gammas
from lexiphy.evaluation.reference import reference_tree
from lexiphy.evaluation.registry import SCORES, column_of
from lexiphy.evaluation.separation import genus_correlation, inside_distances, separation

Array = np.ndarray


class Family:
    """What a score is computed from, with the results that two scores share.

    `members` are the family's places in the matrix, rising; `genera` and `paths` are theirs, or
    empty text.
    """

    def __init__(
        self, condensed: Array, members: Array, genera: Sequence[str], paths: Sequence[str]
    ) -> None:
        self.genera, self.reference = genera, reference_tree(paths)
        self.inside = inside_distances(condensed, members)
        self.separation = separation(condensed, members, self.inside)
        self.gammas = gammas(self.inside, self.reference)


def dist(family: Family) -> float:
    return family.separation.dist


def auc(family: Family) -> float:
    return family.separation.auc


def rw(family: Family) -> float:
    codes = {"": -1}
    genera = [codes.setdefault(genus.casefold(), len(codes)) for genus in family.genera]
    return genus_correlation(family.inside, np.array(genera))


def gamma(family: Family) -> float:
    return family.gammas.by_comparison


def gamma_triplet(family: Family) -> float:
    return family.gammas.by_triplet


def score_family(
    condensed: Array,
    members: Array,
    genera: Sequence[str],
    paths: Sequence[str],
    trees: Mapping[str, Array],
    known: bool = True,
) -> dict[str, float]:
    """Every registered score; NaN stands for an undefined one.

    `trees` has `Joins.children` for each tree method. `known` is false for the lists of no family.
    """
    family, scores = Family(condensed, members, genera, paths), {}
    for name, score in SCORES.items():
        if not score.of_tree:
            is_defined = known or not score.needs_family
            scores[name] = resolve_name(score.implementation)(family) if is_defined else math.nan
    for method, children in trees.items():
        for name, score in SCORES.items():
            if score.of_tree:
                function = resolve_name(score.implementation)
                scores[column_of(name, method)] = function(children, family.reference)
    return scores
