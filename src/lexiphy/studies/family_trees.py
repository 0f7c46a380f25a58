"""A tree for each family of a classification study."""

from pathlib import Path
from typing import Any

import numpy as np

from lexiphy.studies.stored import Labels
from lexiphy.support.files import atomic_folder, write_json
from lexiphy.support.labels import file_stems
from lexiphy.support.threads import run_all
from lexiphy.trees.newick import to_newick
from lexiphy.trees.subtree import subtree


def tree_of(
    condensed: np.ndarray, members: np.ndarray, names: np.ndarray, method: str
) -> dict[str, Any]:
    """The `newick` text and the `joins` of some lists' tree."""
    _, joins, tree = subtree(condensed, members, names, method)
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
