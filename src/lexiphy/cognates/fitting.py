"""Fitting a network to pairs of words that are known to be cognate or not."""

import numpy as np

from lexiphy.cognates.network import Network, logistic

Array = np.ndarray

_STEPS, _BATCH, _RATE = 6000, 1024, 0.005


def fit_network(
    evidence: Array,
    cognate: Array,
    hidden: int,
    penalty: float,
    generator: np.random.Generator,
    even_odds: bool = False,
) -> Network:
    """Penalised maximum likelihood on standardised evidence, by Adam (Kingma & Ba 2015).

    `evidence` has a column for each pair. With `even_odds`, the constants are penalised too.
    The weights are rounded to four decimals.
    """
    centre, spread = evidence.mean(axis=1, dtype=float), evidence.std(axis=1, dtype=float) + 1e-3
    inputs = np.ones((len(cognate), len(evidence) + 1), np.float32)
    inputs[:, :-1] = (evidence.T - centre) / spread
    flat = generator.normal(0, 0.2, (len(evidence) + 1) * (hidden + 1) + hidden).astype(np.float32)
    slope, mean, square = np.zeros((3, len(flat)), np.float32)
    fitted, slopes = (
        Network(x[hidden:].reshape(-1, hidden + 1), x[:hidden]) for x in (flat, slope)
    )
    fitted.weights[:, 0] = fitted.weights[-1] = 0
    penalised = slice(None if even_odds else -1)
    for step in range(_STEPS):
        rows = generator.integers(len(inputs), size=_BATCH)
        _gradient(fitted, inputs.take(rows, axis=0), cognate[rows], slopes)
        slopes.weights[penalised] += penalty * fitted.weights[penalised]
        slopes.output[:] += penalty * fitted.output
        mean += 0.1 * (slope - mean)
        square += 0.01 * (slope * slope - square)
        flat -= _RATE * min((step + 1) / 100, 1 - step / _STEPS) * mean / (np.sqrt(square) + 1e-7)
        flat[np.abs(flat) < 1e-9] = 0  # a dead unit would end in slow, subnormal numbers
    raw = fitted.weights[:-1] / spread[:, None]
    weights = np.vstack([raw, fitted.weights[-1] - centre @ raw]).round(4)
    is_alive = np.abs(fitted.output) > 1e-3
    output = fitted.output[is_alive].astype(float).round(4)
    return Network(weights[:, np.concatenate([[True], is_alive])], output)


def _gradient(network: Network, inputs: Array, cognate: Array, out: Network) -> None:
    """That of the mean log loss."""
    units = inputs @ network.weights
    active = np.maximum(units[:, 1:], 0)
    errors = (logistic(units[:, 0] + active @ network.output) - cognate) / len(inputs)
    out.output[:] = errors @ active
    units[:, 0], units[:, 1:] = 1, (active > 0) * network.output
    out.weights[:] = inputs.T @ (units * errors[:, None])
