"""Making a measure ready for some lists."""

from functools import partial
from pkgutil import resolve_name
from typing import assert_never

import numpy as np

from lexiphy.distances.comparers import Comparer, WordComparer
from lexiphy.distances.lists import EncodedLists
from lexiphy.distances.registry import Kind, Measure
from lexiphy.distances.weights import shipped_weights
from lexiphy.support.errors import unknown


def prepare(
    lists: EncodedLists,
    measure: Measure,
    conventions: str = "defined",
    weights: np.ndarray | None = None,
) -> Comparer:
    """The comparer of a measure, before any smoothing."""
    implementation, counted = resolve_name(measure.entry.implementation), None
    if measure.function is not None:
        implementation = partial(implementation, function=measure.function)
    if conventions == "published":
        from lexiphy.distances import published

        implementation = published.IMPLEMENTATIONS.get(measure.base, implementation)
        counted = published.counted_concepts(lists, measure.base)
    elif conventions != "defined":
        raise unknown("conventions", conventions, ["defined", "published"])
    match measure.entry.kind:
        case Kind.WORD:
            return WordComparer(lists, implementation(lists), measure.by_chance, counted)
        case Kind.PROFILE:
            from lexiphy.distances.profiles import ProfileComparer

            return ProfileComparer(
                lists, implementation, measure.longest_ngram, measure.profile_size
            )
        case Kind.CALIBRATED:
            from lexiphy.distances.calibrated import CalibratedComparer

            weights = shipped_weights() if weights is None else weights
            return CalibratedComparer(lists, weights, implementation)
        case other:
            assert_never(other)
