"""NeighborNet (Bryant & Moulton 2004), and how far from a tree each language's distances are."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from lexiphy.support import limits
from lexiphy.trees.build import checked_square
from lexiphy.trees.circular_order import circular_order
from lexiphy.trees.circular_weights import circular_weights, split_distances
from lexiphy.trees.newick import quote, taxa_block
from lexiphy.trees.order import by_name

Array = np.ndarray


class SplitNetwork(NamedTuple):
    """Weighted splits, each of which cuts one circle of the languages in two.

    Attributes:
        names: The languages, in the order of the matrix.
        cycle: Indexes of `names`, in their order on the circle.
        splits: For each split, the indexes on its side without `cycle[0]`, in circular order.
        weights: The weight of each split, which is above 0.
        fit: The percentage of the sum of squared distances that the splits account for.
    """

    names: list[str]
    cycle: list[int]
    splits: list[tuple[int, ...]]
    weights: Array
    fit: float = 100.0


def neighbor_net(matrix: pd.DataFrame) -> SplitNetwork:
    """The NeighborNet of a distance matrix, with non-negative least-squares weights.

    Distances that come from circular splits, as a tree's do, give exactly those splits. Ties are
    settled by the names, so the order of the rows does not matter.

    Args:
        matrix: Square, with the same names on its rows and columns, and no gaps.

    Example:
        >>> rows = [[0, 1, 3, 2], [1, 0, 2, 3], [3, 2, 0, 1], [2, 3, 1, 0]]
        >>> network = neighbor_net(pd.DataFrame(rows, list("ABCD"), list("ABCD")))
        >>> network.splits, network.weights.tolist()
        ([(1, 2), (2, 3)], [1.0, 2.0])
    """
    names, square = _checked(matrix)
    order = by_name(names)
    cycle = order[circular_order(square[np.ix_(order, order)])]
    # The last taxon is in no interval, so the circle is turned to put the first one there.
    turned = np.roll(cycle, -1)
    distances = square[np.ix_(turned, turned)]
    weights = circular_weights(distances)
    error = ((split_distances(weights) - distances) ** 2).sum() / ((distances**2).sum() or 1)
    splits = [tuple(turned[start:end].tolist()) for start, end in np.argwhere(weights)]
    # The last digits depend on the linear algebra library, and on its threads.
    rounded = np.array([float(f"{weight:.7g}") for weight in weights[weights > 0]])
    return SplitNetwork(names, cycle.tolist(), splits, rounded, round(100 * float(1 - error), 4))


def delta_scores(matrix: pd.DataFrame) -> pd.DataFrame:
    """How far the quartets with each language are from fitting a tree; 0 is a perfect fit.

    A quartet's three sums of two disjoint distances are m1 ≥ m2 ≥ m3. Its delta score is
    (m1 - m2) / (m1 - m3), or 0 if they are all equal (Holland et al. 2002). Its Q-residual is
    (m1 - m2)², for distances scaled to a mean of 1 (Gray et al. 2010).

    Args:
        matrix: As for `neighbor_net`.

    Returns:
        The means `delta` and `q_residual`, indexed by `language`. They are NaN for fewer than four.

    Example:
        >>> rows = [[0, 1, 3, 2], [1, 0, 2, 3], [3, 2, 0, 1], [2, 3, 1, 0]]
        >>> delta_scores(pd.DataFrame(rows, list("ABCD"), list("ABCD"))).loc["A"].tolist()
        [0.5, 1.0]
    """
    from lexiphy.trees.quartet_scores import quartet_means  # numba is slow to import

    names, square = _checked(matrix)
    order, means = by_name(names), np.full((len(names), 2), np.nan)
    if len(names) > 3:
        means[order] = quartet_means(square[np.ix_(order, order)])
    return pd.DataFrame(means, pd.Index(names, name="language"), ["delta", "q_residual"])


def splits_nexus_lines(network: SplitNetwork) -> Iterator[str]:
    """The text of a NEXUS file with a SPLITS block, for SplitsTree.

    Example:
        >>> Path("splits.nex").write_text("".join(splits_nexus_lines(network)))  # doctest: +SKIP
    """
    yield taxa_block([quote(name) for name in network.names])
    yield "BEGIN SPLITS;\n"
    yield f"    DIMENSIONS NTAX={len(network.names)} NSPLITS={len(network.splits)};\n"
    yield "    FORMAT labels=no weights=yes confidences=no intervals=no;\n"
    yield f"    PROPERTIES fit={network.fit:.2f} cyclic;\n"
    yield f"    CYCLE {' '.join(str(at + 1) for at in network.cycle)};\n    MATRIX\n"
    for number, (split, weight) in enumerate(zip(network.splits, network.weights, strict=True), 1):
        members = " ".join(str(at + 1) for at in sorted(split))
        yield f"[{number}, size={len(split)}]\t{weight:.7g}\t{members},\n"
    yield "    ;\nEND;\n"


def _checked(matrix: pd.DataFrame) -> tuple[list[str], Array]:
    limits.NETWORK_LISTS.check(len(matrix))
    names, square = checked_square(matrix)
    return names, (square.astype(float) + square.T) / 2
