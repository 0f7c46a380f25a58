"""A small neural network over rows of evidence."""

from typing import NamedTuple

import numpy as np

Array = np.ndarray


class Network(NamedTuple):
    """The log-odds are unit 0 plus the other units, each cut off below 0 and weighted by `output`.

    `weights` has a row for each kind of evidence and a last one of constants, and a column for
    each unit.
    """

    weights: Array
    output: Array

    def units(self, evidence: Array) -> Array:
        weights = self.weights.astype(np.float32)
        units = weights[:-1].T @ evidence
        units += weights[-1][:, None]
        return units

    def odds(self, evidence: Array) -> Array:
        units = self.units(evidence)
        return units[0] + self.output.astype(np.float32) @ np.maximum(units[1:], 0, out=units[1:])

    def probabilities(self, evidence: Array) -> Array:
        return logistic(self.odds(evidence))


def logistic(odds: Array) -> Array:
    return 1 / (1 + np.exp(-odds.clip(-30, 30)))


def log_odds(probabilities: Array, most: float = 11.5) -> Array:
    with np.errstate(divide="ignore"):
        return np.log(probabilities / (1 - probabilities)).clip(-most, most)
