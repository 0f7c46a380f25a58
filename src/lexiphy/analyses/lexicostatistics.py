"""The survey table: the percentage of cognates that each two languages share."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from lexiphy.analyses.cognate_distances import by_cognates
from lexiphy.analyses.sizes import check_lists
from lexiphy.cognates.registry import OWN
from lexiphy.support import limits
from lexiphy.trees.build import build_tree
from lexiphy.trees.joins import bridge_gaps
from lexiphy.trees.rooting import root_at_midpoint
from lexiphy.trees.walk import leaves_of
from lexiphy.wordlists.wordlist import Wordlist


class SurveyTable(NamedTuple):
    """Two square tables: the `percent` of shared cognates, and of how many `items` (concepts)."""

    percent: pd.DataFrame
    items: pd.DataFrame


def survey_table(
    wordlist: Wordlist,
    order: Sequence[str] | None = None,
    loans: str = "drop",
    *,
    cognates: str = OWN,
    seed: int = 1,
    threads: int | None = None,
) -> SurveyTable:
    """Of the concepts that two languages both have, the percentage with cognate words.

    Args:
        wordlist: The words.
        order: The languages to put first. By default all stand in the order of their own tree.
        loans: `drop` or `keep`.
        cognates: The list's `own` sets, those that a method finds, or `combined-probabilities`
            for the expected percentage.
        seed: The same seed gives the same result, whatever `threads` is.

    >>> table = lexiphy.survey_table(lexiphy.read_wordlist("examples/words.tsv"))
    >>> bool(table.percent.loc["German", "Dutch"] > 90 > table.percent.loc["German", "French"])
    True
    """
    check_lists(wordlist, limits.TREE_LISTS if order is None else limits.SQUARE_LISTS)
    comparison = by_cognates(wordlist, cognates, loans, seed, threads)
    distances = comparison.frame(threads)
    has = comparison.comparer.lists.attested.astype(np.float32)
    if order is None:
        tree = build_tree(pd.DataFrame(bridge_gaps(distances.to_numpy()), *distances.axes))
        root_at_midpoint(tree)
        order = [leaf.name for leaf in leaves_of(tree.root)]
    names = [name for name in dict.fromkeys([*order, *comparison.names]) if name in distances]
    items = pd.DataFrame((has @ has.T).astype(int), *distances.axes)
    percent = (100 - 100 * distances.astype(float)).round(1)
    return SurveyTable(percent.loc[names, names], items.loc[names, names])
