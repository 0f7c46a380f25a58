"""A tree for each family of a classification study."""

import logging
from pathlib import Path
from typing import Any

import numpy as np

from lexiphy.studies.stored import Labels
from lexiphy.support import limits
from lexiphy.support.files import atomic_folder, write_json
from lexiphy.support.labels import file_stems
from lexiphy.support.matrices import to_square
from lexiphy.support.threads import run_all
from lexiphy.trees.build import to_tree
from lexiphy.trees.joins import fill_gaps, join
from lexiphy.trees.newick import to_newick
from lexiphy.trees.order import by_name


def tree_of(
    condensed: np.ndarray, members: np.ndarray, names: np.ndarray, method: str
) -> dict[str, Any]:
    """The `newick` text and the `joins` of some lists' tree."""
    limits.TREE_LISTS.check(len(members))
    joins = join(fill_gaps(to_square(condensed, members)), method, by_name(names[members]))
    tree, negative = to_tree(joins, names[members].tolist())
    if negative:
        log = logging.getLogger("lexiphy")
        log.info("Set %d negative length(s) to 0 in the tree of %s.", negative, names[members[0]])
    return {"newick": to_newick(tree), "joins": joins.to_lists()}


def family_trees(
    condensed: np.ndarray, labels: Labels, method: str, threads: int | None
) -> dict[str, dict[str, Any]]:
    """`tree_of` each family."""
    families = labels.families()
    trees = run_all(
        lambda members: tree_of(condensed, members, labels.name, method),
        list(families.values()),
        threads,
        "Trees",
    )
    return dict(zip(families, trees, strict=True))


def write_family_trees(
    index: Path, condensed: np.ndarray, labels: Labels, method: str, threads: int
) -> None:
    """Fill the folder of `index` with a Newick file for each family; `index` has them all."""
    trees = family_trees(condensed, labels, method, threads)
    stems = file_stems(list(trees))
    records = {family: tree | {"file": stems[family]} for family, tree in trees.items()}
    with atomic_folder(index.parent) as folder:
        write_json(folder / index.name, records)
        for record in records.values():
            (folder / f"{record['file']}.nwk").write_bytes(record["newick"].encode())
