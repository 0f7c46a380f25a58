"""One measure's scores for each family of a classification study."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from lexiphy.evaluation.families import score_family
from lexiphy.studies.stored import Labels
from lexiphy.support.threads import run_all
from lexiphy.trees.joins import Joins


def score_families(
    condensed: np.ndarray,
    labels: Labels,
    reference: str,
    trees: Mapping[str, Any],
    threads: int | None,
) -> list[dict[str, Any]]:
    """A row for each family. `trees` has, by method, what `family_trees` gives."""
    families = labels.families()

    def row(family: str) -> dict[str, Any]:
        members = families[family]
        children = {
            method: Joins.from_lists(*records[family]["joins"]).children
            for method, records in trees.items()
        }
        paths = getattr(labels, reference)[members].tolist()
        genera, known = labels.genus[members].tolist(), bool(labels.family[members[0]])
        scores = score_family(condensed, members, genera, paths, children, known)
        return {"family": family, "lists": len(members), **scores}

    return run_all(row, list(families), threads, "Scores")
