"""From a distance matrix to a Biopython tree."""

import logging
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from Bio.Phylo.BaseTree import Clade, Tree
from Bio.Phylo.TreeConstruction import DistanceMatrix, TreeConstructor

from lexiphy.support.errors import LexiphyError, some
from lexiphy.trees.joins import Joins, join
from lexiphy.trees.order import by_name
from lexiphy.trees.rooting import unroot
from lexiphy.trees.shown import ShownTree
from lexiphy.trees.walk import top_down

if TYPE_CHECKING:
    import pandas as pd


class FastTreeConstructor(TreeConstructor):
    """A Biopython tree constructor on lexiphy's engines; it takes distances, not an alignment."""

    def __init__(self, method: str = "nj") -> None:
        self.method = method

    def build_tree(self, distances: "pd.DataFrame | DistanceMatrix") -> Tree:
        if isinstance(distances, DistanceMatrix):
            names, square = distances.names, np.array([distances[n] for n in distances.names])
            check_distances(square, names)
        else:
            names, square = checked_square(distances)
        joins = join(square, self.method, by_name(names))
        tree, negative = to_tree(joins, names)
        if negative:
            logging.getLogger("lexiphy").info("Set %d negative branch length(s) to 0.", negative)
        return tree


def build_tree(matrix: "pd.DataFrame", method: str = "nj") -> Tree:
    """The tree of a square distance matrix. Negative branch lengths become 0.

    Ties are settled by the names, so the order of the rows does not matter.

    Args:
        matrix: With the same names on its rows and columns, and no gap.
        method: A tree method of docs/methods.md, such as `nj`, `bionj` or `upgma`.

    >>> matrix = lexiphy.distance_matrix(lexiphy.read_wordlist("examples/sheet.csv"))
    >>> lexiphy.build_tree(matrix, "upgma").common_ancestor("Polish", "Czech").count_terminals()
    2
    """
    return FastTreeConstructor(method).build_tree(matrix)


def checked_square(matrix: "pd.DataFrame") -> tuple[list[str], np.ndarray]:
    if list(matrix.index) != list(matrix.columns):
        raise LexiphyError("the matrix must have the same names on its rows and columns")
    names, square = list(map(str, matrix.index)), matrix.to_numpy()
    check_distances(square, names)
    return names, square


def check_distances(square: np.ndarray, names: Sequence[str]) -> None:
    def pairs(where: np.ndarray) -> str:
        found = np.argwhere(np.triu(where | where.T))
        more = f" and {len(found) - 5:,} more pairs" if len(found) > 5 else ""
        return "; ".join(f"{names[a]} and {names[b]}" for a, b in found[:5]) + more

    if len(set(names)) < max(1, len(names)):
        twice = {name for name in names if names.count(name) > 1}
        raise LexiphyError(f"a tree needs languages with distinct names ({some(twice) or 'none'})")
    if (gaps := ~np.isfinite(square)).any():
        raise LexiphyError(
            f"no distance between {pairs(gaps)}: they share too few concepts. "
            "Add words, or leave a language out"
        )
    if (wrong := (square < 0) | (abs(square - square.T) > 1e-6 * np.maximum(1, square))).any():
        raise LexiphyError(f"the distance of {pairs(wrong)} is negative or differs by direction")
    if square.diagonal().any():
        raise LexiphyError("the diagonal is not 0: a tree needs distances, not similarities")


def to_tree(joins: Joins, names: Sequence[str]) -> tuple[Tree, int]:
    """The Biopython tree, and how many negative lengths were set to 0."""
    clades = [Clade(0.0, name) for name in names]
    for pair, lengths in zip(joins.children.tolist(), joins.lengths.tolist(), strict=True):
        for node, length in zip(pair, lengths, strict=True):
            clades[node].branch_length = length
        clades.append(Clade(clades=[clades[node] for node in pair]))
    tree = ShownTree(clades[-1] if len(names) > 1 else Clade(clades=clades), rooted=joins.rooted)
    if not joins.rooted:
        unroot(tree)
    negative = 0
    for clade in top_down(tree.root):
        if clade.branch_length is not None and clade.branch_length <= 0:
            negative += clade.branch_length < -1e-9
            clade.branch_length = 0.0
    return tree, negative
