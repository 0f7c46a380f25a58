"""A study's measure, from a job's settings."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from lexiphy.distances.comparers import Comparer
from lexiphy.distances.lists import EncodedLists
from lexiphy.distances.prepare import prepare
from lexiphy.distances.registry import Measure, check_sounds
from lexiphy.distances.weights import read_weights


def preparer(settings: Mapping[str, Any]) -> Callable[[EncodedLists], Comparer]:
    measure = Measure(**settings["measure"])
    check_sounds(measure, settings["sounds"])
    weights = read_weights(settings["weights"]) if settings["weights"] else None
    return partial(prepare, measure=measure, conventions=settings["conventions"], weights=weights)
