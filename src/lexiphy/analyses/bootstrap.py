"""Support for a tree's branches, from trees of resampled concepts."""

import numpy as np
from Bio.Phylo.BaseTree import Tree

from lexiphy.distances.matrix import Comparison
from lexiphy.support.threads import each
from lexiphy.trees.joins import bridge_gaps, join_rows, leaf_sets, split_of
from lexiphy.trees.order import by_name
from lexiphy.trees.splits import add_support

Array = np.ndarray


def add_bootstrap(
    tree: Tree,
    comparison: Comparison,
    method: str = "nj",
    replicates: int = 100,
    seed: int = 1,
    threads: int | None = None,
) -> None:
    """Set each inner branch's `confidence` to the percentage of replicates that have its split.

    A replicate knows only the concepts that it drew. Languages and concepts are taken by name,
    so a seed gives the same support for any order of the file.
    """
    resample, lists = comparison.resampler(), comparison.comparer.lists
    languages, concepts = by_name(comparison.names), by_name(lists.concepts)
    concepts = concepts[lists.attested[:, concepts].any(axis=0)]
    evenly = np.full(len(concepts), 1 / max(1, len(concepts)))

    def splits(replicate: int) -> list[int]:
        generator = np.random.default_rng([seed, replicate])
        draws = np.zeros(len(lists.concepts), np.int64)
        draws[concepts] = generator.multinomial(len(concepts), evenly)
        # Shuffled, or else ties would fall the same way each time and look well supported.
        order = generator.permutation(languages)
        return _splits(resample(draws, order), order, method, generator)

    # Small replicates are mostly Python, which threads only slow down.
    found = each(splits, range(replicates), threads if len(lists) > 100 else 1, "Bootstrap")
    add_support(tree, comparison.names, found)


def _splits(square: Array, order: Array, method: str, generator: np.random.Generator) -> list[int]:
    """The splits of a replicate's tree. A language with no distance left could be anywhere, so
    it goes on a random branch; other gaps are bridged through third languages."""
    lost: list[int] = []
    if (gaps := np.isnan(square)).any():
        placed = gaps.sum(axis=1)[order] < len(order) - 1
        placed[0] |= not placed.any()
        order, lost = order[placed], order[~placed].tolist()
        square[np.ix_(order, order)] = bridge_gaps(square[np.ix_(order, order)])
    leaves = [1 << at for at in order.tolist()]
    *sides, everything = leaf_sets(join_rows(square, method, order).children, leaves)
    if not lost:
        return [split_of(side, everything) for side in sides[len(leaves) :]]
    # Each branch once, as its side without the first leaf.
    sides = list(dict.fromkeys(side ^ everything if side & leaves[0] else side for side in sides))
    for at in lost:
        sides = _graft(sides, 1 << at, generator)
        everything |= 1 << at
    return [split_of(side, everything) for side in sides]


def _graft(sides: list[int], leaf: int, generator: np.random.Generator) -> list[int]:
    """A tree's branches, after a new leaf is put on one of them."""
    if not sides:
        return [leaf]
    host = sides[generator.integers(len(sides))]
    return [*(side | leaf if side & host == host else side for side in sides), host, leaf]
