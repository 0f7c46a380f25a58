"""Support for a tree's branches, from trees of resampled concepts."""

import numpy as np
from Bio.Phylo.BaseTree import Tree

from lexiphy.distances.matrix import Comparison
from lexiphy.support.threads import each
from lexiphy.trees.joins import bridge_gaps, join, leaf_sets, split_of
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

    def splits(replicate: int) -> list[int]:
        generator = np.random.default_rng([seed, replicate])
        draws = np.bincount(
            generator.choice(concepts, len(concepts)), minlength=len(lists.concepts)
        )
        # Shuffled, or else ties would fall the same way each time and look well supported.
        order = generator.permutation(languages)
        return _splits(resample(draws, order), order, method, generator)

    # Small replicates are mostly Python, which threads only slow down.
    found = each(splits, range(replicates), threads if len(lists) > 100 else 1, "Bootstrap")
    add_support(tree, comparison.names, found)


def _splits(square: Array, order: Array, method: str, generator: np.random.Generator) -> list[int]:
    """The splits of a replicate's tree. A language with no distance left could be anywhere, so
    it goes on a random branch; other gaps are bridged through third languages."""
    placed = np.isnan(square).sum(axis=1)[order] < len(order) - 1
    placed[0] |= not placed.any()
    kept = order[placed]
    joins = join(bridge_gaps(square[kept].take(kept, axis=1)), method)
    *sets, everything = leaf_sets(joins.children, [1 << at for at in kept.tolist()])
    # Each branch once, as its side without the first language.
    first = 1 << int(kept[0])
    sides = list(dict.fromkeys(side ^ everything if side & first else side for side in sets))
    for lost in order[~placed].tolist():
        sides = _graft(sides, 1 << lost, generator)
        everything |= 1 << lost
    return [split_of(side, everything) for side in sides]


def _graft(sides: list[int], leaf: int, generator: np.random.Generator) -> list[int]:
    """A tree's branches, after a new leaf is put on one of them."""
    if not sides:
        return [leaf]
    host = sides[generator.integers(len(sides))]
    return [*(side | leaf if side & host == host else side for side in sides), host, leaf]
