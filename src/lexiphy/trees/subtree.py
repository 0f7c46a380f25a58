"""The tree of some of a large matrix's lists."""

import logging
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from Bio.Phylo.BaseTree import Tree

from lexiphy.support.matrices import to_square
from lexiphy.trees.build import to_tree
from lexiphy.trees.joins import Joins, fill_gaps, join
from lexiphy.trees.order import by_name
from lexiphy.trees.registry import check_tree_size


class Subtree(NamedTuple):
    members: np.ndarray
    joins: Joins
    tree: Tree


def subtree(
    condensed: np.ndarray, members: np.ndarray, names: Sequence[str] | np.ndarray, method: str
) -> Subtree:
    """`members` are positions in `names`. Undefined distances are estimated."""
    check_tree_size(method, len(members))
    own = [str(names[member]) for member in members.tolist()]
    joins = join(fill_gaps(to_square(condensed, members)), method, by_name(own))
    tree, negative = to_tree(joins, own)
    if negative:
        log = logging.getLogger("lexiphy")
        log.debug("Set %d negative length(s) to 0 in the tree of %s.", negative, own[0])
    return Subtree(members, joins, tree)
