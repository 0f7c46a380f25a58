"""The generalised quartet and Robinson-Foulds distances of Pompei et al. (2011), exactly."""

import math

import numpy as np

from lexiphy.evaluation.reference import Reference
from lexiphy.support.compiled import kernel
from lexiphy.trees.joins import leaf_sets, split_of

Array = np.ndarray


def gqd(children: Array, reference: Reference) -> float:
    """The share of the reference's resolved quartets that the binary tree `children` lacks."""
    members = reference.members
    nodes = np.flatnonzero(members.sum(axis=1) > 1)
    if len(nodes) < 2:
        return math.nan
    # By node of the tree and node of the reference: how many lists lie under both.
    common = np.zeros((2 * members.shape[1] - 1, len(nodes)), np.int32)
    common[: members.shape[1]] = members[nodes].T
    parents = np.searchsorted(nodes, reference.parents[nodes[1:]])
    below = np.argsort(parents, kind="stable") + 1
    begins = np.searchsorted(parents[below - 1], np.arange(len(nodes) + 1))
    shared = int(_shared_quartets(children, common, below, begins))
    resolved = _resolved_quartets(common[-1].tolist(), below.tolist(), begins.tolist())
    return 1 - shared / resolved if resolved else math.nan


def grf(children: Array, reference: Reference) -> float:
    """The share of the reference's splits that the tree lacks."""
    packed = np.packbits(reference.members, axis=1, bitorder="little")
    everything, *groups = (int.from_bytes(row.tobytes(), "little") for row in packed)
    expected = {
        split_of(group, everything)
        for group in groups
        if 1 < group.bit_count() < everything.bit_count() - 1
    }
    leaves = [everything & 1 << at for at in range(len(children) + 1)]
    found = {split_of(group, everything) for group in leaf_sets(children, leaves)}
    return len(expected - found) / len(expected) if expected else math.nan


def _resolved_quartets(sizes: list[int], below: list[int], begins: list[int]) -> int:
    """Twice their number: each ab|cd has one node that parts a, b and cd, and one for c, d, ab."""
    total = 0
    for node, size in enumerate(sizes):
        parts = [sizes[child] for child in below[begins[node] : begins[node + 1]]]
        parts.append(sizes[0] - size)
        within = sum(math.comb(part, 2) for part in parts)
        for part in parts:
            pairs = math.comb(part, 2)
            total += pairs * (math.comb(sizes[0] - part, 2) - (within - pairs))
    return total


@kernel
def _shared_quartets(children: Array, common: Array, below: Array, begins: Array) -> np.int64:
    """Twice their number, counted as in `_resolved_quartets` over pairs of nodes.

    A node of the tree parts the lists into A, B and C, and a branch of a reference node holds a, b
    and c of each. Both nodes claim the quartets with a pair in that branch's share of A, and a list
    each of B and C in two other branches: C(a, 2) ((|B| - b) (|C| - c) + b c - sum of b c over all
    branches). Likewise for pairs in B and in C.
    """
    leaves, width = len(children) + 1, common.shape[1]
    for row in range(len(children)):
        for node in range(width):
            common[leaves + row, node] = (
                common[children[row, 0], node] + common[children[row, 1], node]
            )
    total = np.int64(0)
    for row in range(len(children)):
        left, right, whole = common[children[row, 0]], common[children[row, 1]], common[-1]
        all_a, all_b = np.int64(left[0]), np.int64(right[0])
        all_c = whole[0] - all_a - all_b
        for node in range(width):
            ab = ac = bc = pairs_a = pairs_b = pairs_c = np.int64(0)
            # The reference node's branches: its inner children, then the one towards the root.
            for at in range(begins[node], begins[node + 1] + 1):
                if at < begins[node + 1]:
                    a, b = np.int64(left[below[at]]), np.int64(right[below[at]])
                    c = whole[below[at]] - a - b
                else:
                    a, b = all_a - left[node], all_b - right[node]
                    c = whole[0] - whole[node] - a - b
                in_a, in_b, in_c = a * (a - 1) // 2, b * (b - 1) // 2, c * (c - 1) // 2
                total += in_a * ((all_b - b) * (all_c - c) + b * c)
                total += in_b * ((all_a - a) * (all_c - c) + a * c)
                total += in_c * ((all_a - a) * (all_b - b) + a * b)
                ab, ac, bc = ab + a * b, ac + a * c, bc + b * c
                pairs_a, pairs_b, pairs_c = pairs_a + in_a, pairs_b + in_b, pairs_c + in_c
            total -= pairs_a * bc + pairs_b * ac + pairs_c * ab
    return total
