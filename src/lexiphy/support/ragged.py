"""Runs of unequal length in one flat array: run r is `starts[r]:starts[r + 1]`."""

import numpy as np

Array = np.ndarray


def take_runs(starts: Array, chosen: Array) -> tuple[Array, Array]:
    """The starts of the chosen runs if laid end to end, and the old place of each element."""
    lengths = np.diff(starts)[chosen]
    new_starts = np.append(0, lengths.cumsum())
    shifts = np.repeat(starts[chosen] - new_starts[:-1], lengths)
    return new_starts, np.arange(new_starts[-1]) + shifts
