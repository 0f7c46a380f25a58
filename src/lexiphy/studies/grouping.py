"""Classification from scratch, scored against the known families."""

import numpy as np
import pandas as pd

from lexiphy.analyses.classify import groups_and_trees
from lexiphy.analyses.cuts import Cut
from lexiphy.evaluation.bcubed import bcubed
from lexiphy.evaluation.reference import reference_tree
from lexiphy.evaluation.tree_distances import gqd
from lexiphy.studies.stored import Labels
from lexiphy.trees.newick import to_newick
from lexiphy.wordlists.judgments import label_codes

Array = np.ndarray
_SCORED_GROUP = 10  # the fewest lists of a group whose tree is scored


def classify_study(
    first: Array, second: Array, cut: Cut, labels: Labels, reference: str
) -> tuple[pd.DataFrame, list[str], dict[str, float]]:
    """Each list's group, each group's NJ tree, and the scores.

    `best_fscore` is that of the best of 41 flat cuts, which only the known families can pick.
    """
    heights = np.linspace(cut.height - cut.margin / 2, cut.height, 41)
    flat = [Cut(height, unit=cut.unit) for height in heights]
    (groups, *others), trees = groups_and_trees(
        first, second, [cut, *flat], labels.name.tolist(), "nj"
    )
    families = label_codes(pd.Series(labels.family))
    paths = getattr(labels, reference)
    distances = [
        gqd(tree.joins.children, reference_tree(paths[tree.members].tolist()))
        for tree in trees
        if len(tree.members) >= _SCORED_GROUP
    ]
    scores = {
        "groups": int(groups.max()),
        **bcubed(families, groups)._asdict(),
        "best_fscore": max(bcubed(families, other).fscore for other in [groups, *others]),
        "gqd": pd.Series(distances, dtype=float).mean(),
    }
    table = pd.DataFrame({"name": labels.name, "group": groups, "family": labels.family})
    return table, [to_newick(each.tree) for each in trees], scores
