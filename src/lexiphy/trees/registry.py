"""The tree methods by name, each with its implementation and its traits."""

from typing import NamedTuple

from lexiphy.support import limits
from lexiphy.support.errors import unknown


class TreeMethod(NamedTuple):
    """`implementation` is `module:function`, and is imported on first use.

    The function takes a square matrix and the rows to use, three or more and in the order that
    settles ties. It returns the `children` and `lengths` of `Joins`; leaf i is row `order[i]`.
    """

    implementation: str
    rooted: bool
    most_lists: limits.Limit = limits.TREE_LISTS


TREE_METHODS = {
    "nj": TreeMethod("lexiphy.trees.neighbours:nj", rooted=False),
    "upgma": TreeMethod("lexiphy.trees.linkage:upgma", rooted=True),
    "bionj": TreeMethod("lexiphy.trees.neighbours:bionj", rooted=False),
    "biopython_nj": TreeMethod("lexiphy.trees.biopython:nj", False, limits.BIOPYTHON_LISTS),
    "wpgma": TreeMethod("lexiphy.trees.biopython:wpgma", True, limits.BIOPYTHON_LISTS),
}


def parse_tree_method(name: str) -> str:
    if name.lower() not in TREE_METHODS:
        raise unknown("tree method", name, TREE_METHODS)
    return name.lower()


def check_tree_size(method: str, lists: int) -> None:
    """Refuse more lists than a method takes. Call it before computing their distances."""
    TREE_METHODS[parse_tree_method(method)].most_lists.check(lists)
