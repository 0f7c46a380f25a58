"""Running any cognate method on encoded words."""

import math

from lexiphy.cognates.constraints import enforced
from lexiphy.cognates.custom import custom_sets
from lexiphy.cognates.encoded import EncodedWords
from lexiphy.cognates.methods import Sets, Settings
from lexiphy.cognates.model import Model
from lexiphy.cognates.registry import (
    DEFAULT_RUNS,
    MethodChoice,
    cognate_method,
    method_name,
    parse_runs,
)
from lexiphy.support.errors import LexiphyError


def find_sets(
    encoded: EncodedWords,
    method: MethodChoice,
    threshold: float | None = None,
    runs: int | str = DEFAULT_RUNS,
    seed: int = 1,
    threads: int | None = None,
    model: Model | None = None,
) -> Sets:
    """`model` takes the place of the shipped one in a trained method."""
    entry = cognate_method(method)
    if threshold is None:
        threshold = entry.threshold or 0.0
    elif entry.threshold is None:
        raise LexiphyError(f"{method_name(method)} takes no threshold")
    if not 0 <= threshold < math.inf:
        raise LexiphyError(f"the threshold must be a number from 0 up, not {threshold}")
    settings = Settings(threshold, parse_runs(runs), seed, threads, model)
    if entry.takes_table:
        sets = custom_sets(entry.implementation, encoded)
    else:
        sets = entry.load()(encoded, settings)
    return sets._replace(labels=enforced(encoded, sets.labels, threads))
