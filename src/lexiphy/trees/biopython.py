"""Biopython's own tree engines. They are slow, and its `upgma` is WPGMA."""

import numpy as np
from Bio.Phylo.BaseTree import Clade, Tree
from Bio.Phylo.TreeConstruction import DistanceMatrix, DistanceTreeConstructor

from lexiphy.support.matrices import submatrix
from lexiphy.trees.walk import top_down

Array = np.ndarray


def nj(square: Array, order: Array) -> tuple[Array, Array]:
    return _to_arrays(DistanceTreeConstructor().nj(_matrix(square, order)), len(order))


def wpgma(square: Array, order: Array) -> tuple[Array, Array]:
    return _to_arrays(DistanceTreeConstructor().upgma(_matrix(square, order)), len(order))


def _matrix(square: Array, order: Array) -> DistanceMatrix:
    lower = [row[: at + 1] for at, row in enumerate(submatrix(square, order).tolist())]
    return DistanceMatrix([str(at) for at in range(len(order))], lower)


def _to_arrays(tree: Tree, size: int) -> tuple[Array, Array]:
    children, lengths = np.zeros((size - 1, 2), np.int64), np.zeros((size - 1, 2))
    nodes: dict[Clade, int] = {}
    row = 0
    for clade in reversed(top_down(tree.root)):
        parts = [(nodes[child], child.branch_length) for child in clade.clades]
        while len(parts) > 1:
            children[row], lengths[row] = zip(*parts[:2], strict=True)
            parts[:2] = [(size + row, 0.0)]
            row += 1
        nodes[clade] = parts[0][0] if parts else int(clade.name)
    return children, lengths
