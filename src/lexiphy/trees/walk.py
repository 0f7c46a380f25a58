"""Visiting a Biopython tree without recursion, which deep trees would exhaust."""

from copy import copy
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from Bio.Phylo.BaseTree import Clade, Tree


def top_down(root: "Clade") -> list["Clade"]:
    """Every clade before its children, with the leaves in drawing order."""
    order, pending = [], [root]
    while pending:
        order.append(clade := pending.pop())
        pending += reversed(clade.clades)
    return order


def leaves_of(root: "Clade") -> list["Clade"]:
    return [clade for clade in top_down(root) if not clade.clades]


def has_lengths(root: "Clade") -> bool:
    return any(clade.branch_length for clade in top_down(root)[1:])


def copy_of(tree: "Tree") -> "Tree":
    """A tree that can be rearranged without changing this one."""
    copies = {clade: copy(clade) for clade in top_down(tree.root)}
    for clade in copies.values():
        clade.clades = [copies[child] for child in clade.clades]
    result = copy(tree)
    result.root = copies[tree.root]
    return result
