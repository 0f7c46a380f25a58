"""Classification from scratch, as Rama & Borin propose it: families first, then a tree in each."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd
from Bio.Phylo.BaseTree import Tree

from lexiphy.analyses.cuts import Cut, chance_cut, evidence_for
from lexiphy.distances.encode import encode
from lexiphy.distances.matrix import Comparison
from lexiphy.distances.prepare import prepare
from lexiphy.distances.registry import parse_measure
from lexiphy.distances.smoothing import unsquared
from lexiphy.support import limits
from lexiphy.support.errors import LexiphyError
from lexiphy.support.matrices import side
from lexiphy.trees.joins import upgma
from lexiphy.trees.order import by_name, reordered
from lexiphy.trees.registry import check_tree_size, parse_tree_method
from lexiphy.trees.subtree import Subtree, subtree
from lexiphy.wordlists.selection import with_words
from lexiphy.wordlists.wordlist import Wordlist

Array = np.ndarray


def find_groups(
    condensed: Array, cuts: Sequence[Cut], order: Array | None = None
) -> Iterator[Array]:
    """For each cut of the UPGMA tree, each list's group, numbered from 1 with the largest first.

    Ties go to the list that is earlier in `order`.
    """
    size = side(condensed)
    limits.TREE_LISTS.check(size)
    order = np.arange(size) if order is None else order
    children, heights = _cluster(reordered(condensed, order), max(cut.height for cut in cuts))
    for cut in cuts:
        plain = unsquared(heights, cut.unit) if cut.unit else heights
        limit = np.full(len(children), cut.height)
        if cut.chance and cut.margin:
            with np.errstate(divide="ignore"):
                limit -= cut.margin / np.sqrt(evidence_for(children, plain, cut.chance, order))
        tops, joined = list(range(2 * size - 1)), (plain <= limit).tolist()
        for node, (left, right) in reversed(list(enumerate(children, size))):
            if tops[node] != node or joined[node - size]:
                tops[left] = tops[right] = tops[node]
        numbers = {top: at for at, (top, _) in enumerate(Counter(tops[:size]).most_common(), 1)}
        yield np.array([numbers[top] for top in tops[:size]])[np.argsort(order)]


def _cluster(condensed: Array, highest_cut: float) -> tuple[list[list[int]], Array]:
    """UPGMA's joins, and the mean distance at each."""
    gaps = np.isnan(condensed)
    if gaps.all():
        return [], np.empty(0)
    # Lists that cannot be compared are no evidence for a family.
    joins = upgma(np.where(gaps, max(np.nanmax(condensed), 2 * highest_cut), condensed))
    children, heights = joins.children.tolist(), [0.0] * side(condensed)
    for (left, _), length in zip(children, joins.lengths[:, 0].tolist(), strict=True):
        heights.append(heights[left] + 2 * length)
    return children, np.array(heights[side(condensed) :])


def groups_and_trees(
    first: Array, second: Array, cuts: Sequence[Cut], names: Sequence[str], method: str
) -> tuple[list[Array], list[Subtree]]:
    """The groups of each cut of the `first` matrix, and from the `second`, a tree for each group
    of the first cut."""
    found = list(find_groups(first, cuts, by_name(names)))
    members = (np.flatnonzero(found[0] == group) for group in range(1, found[0].max() + 1))
    return found, [subtree(second, own, names, method) for own in members]


class Classification(NamedTuple):
    """Each language's number in `groups`, from 1 with the largest first, and each group's tree."""

    groups: pd.Series
    trees: list[Tree]


def classify(
    wordlist: Wordlist,
    family_measure: str = "CALIGN",
    tree_measure: str = "CALIGN",
    *,
    threshold: float | None = None,
    method: str = "nj",
    synonyms: int = 2,
    loans: str = "drop",
    seed: int = 1,
    threads: int | None = None,
) -> Classification:
    """Group the languages into families, then build a tree inside each.

    Args:
        wordlist: The words. `synonyms` and `loans` are as in `distance_matrix`.
        family_measure: The measure that finds the families.
        tree_measure: The measure for their trees, which `method` builds.
        threshold: The greatest mean distance within a family. By default it follows from chance.
        seed: The same seed gives the same result, whatever `threads` is.

    >>> groups = lexiphy.classify(lexiphy.read_wordlist("examples/words.tsv")).groups
    >>> bool(groups["English"] == groups["German"] != groups["Finnish"])
    True
    """
    if threshold is not None and not threshold >= 0:
        raise LexiphyError(f"the threshold must be a number from 0 up, not {threshold}")
    first, second = parse_measure(family_measure), parse_measure(tree_measure)
    method, wordlist = parse_tree_method(method), with_words(wordlist)
    check_tree_size(method, len(names := wordlist.names))
    lists = encode(wordlist, "asjp", synonyms, loans)
    if threshold is None:
        cut = chance_cut(lists, partial(prepare, measure=first), seed, by_name(names), first.smooth)
    else:
        cut = Cut(threshold)
    matrices = {
        measure: Comparison(names, prepare(lists, measure), measure.smooth).condensed(threads)
        for measure in {first, second}
    }
    (groups,), trees = groups_and_trees(matrices[first], matrices[second], [cut], names, method)
    numbers = pd.Series(groups, pd.Index(names, name="language"), name="group")
    return Classification(numbers, [each.tree for each in trees])
