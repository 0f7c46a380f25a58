"""From a word list to a tree with support."""

from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd
from Bio.Phylo.BaseTree import Tree

from lexiphy.analyses.bootstrap import add_bootstrap
from lexiphy.analyses.sizes import check_replicates, check_tree
from lexiphy.distances.matrix import Comparison, compare
from lexiphy.support.errors import LexiphyError
from lexiphy.trees.build import build_tree
from lexiphy.trees.joins import fill_gaps
from lexiphy.trees.rooting import root_tree
from lexiphy.wordlists.wordlist import Wordlist


def bootstrap_tree(
    wordlist: Wordlist,
    measure: str | Callable[..., Any] | None = None,
    method: str = "nj",
    replicates: int = 100,
    *,
    cognates: str | None = None,
    outgroup: Sequence[str] = (),
    midpoint: bool = False,
    sounds: str = "asjp",
    synonyms: int = 2,
    loans: str = "drop",
    seed: int = 1,
    threads: int | None = None,
) -> Tree:
    """A Biopython tree. A branch's `confidence` is the percentage of resamples that have it.

    Args:
        wordlist: The words.
        measure: As in `distance_matrix`, and so are `sounds`, `synonyms` and `loans`; LDND if none.
        method: As in `build_tree`.
        replicates: How often the concepts are resampled.
        cognates: In place of a measure, count shared cognates: `own`, or those that a method finds.
            `combined-probabilities` averages that method's probabilities, and makes no sets.
        outgroup: Root the tree on these languages.
        midpoint: Root it halfway along its longest path.
        seed: The same seed gives the same result, whatever `threads` is.

    >>> words = lexiphy.read_wordlist("examples/sheet.csv")
    >>> tree = lexiphy.bootstrap_tree(words, outgroup=["Finnish"])
    >>> tree.common_ancestor("Polish", "Czech").confidence
    100.0
    """
    check_tree(wordlist, method, replicates, measure)
    comparison = comparison_of(wordlist, measure, cognates, sounds, synonyms, loans, seed, threads)
    matrix = comparison.frame(threads)
    return supported_tree(matrix, comparison, method, replicates, outgroup, midpoint, seed, threads)


def supported_tree(
    matrix: pd.DataFrame, comparison: Comparison, method: str, replicates: int,
    outgroup: Sequence[str], midpoint: bool, seed: int, threads: int | None,
) -> Tree:  # fmt: skip
    """The tree of a comparison's matrix, rooted as asked, with the support of its branches."""
    check_replicates(replicates)
    tree = build_tree(matrix, method)
    root_tree(tree, outgroup, midpoint)
    if replicates:
        add_bootstrap(tree, comparison, method, replicates, seed, threads)
    return tree


def comparison_of(
    wordlist: Wordlist, measure: str | Callable[..., Any] | None, cognates: str | None,
    sounds: str, synonyms: int, loans: str, seed: int, threads: int | None,
) -> Comparison:  # fmt: skip
    """By a measure, or else by the share of cognates."""
    if cognates is None:
        return compare(wordlist, "LDND" if measure is None else measure, sounds, synonyms, loans)
    if measure is not None:
        raise LexiphyError("--cognates takes the place of --measure: give only one")
    from lexiphy.analyses.cognate_distances import by_cognates

    return by_cognates(wordlist, cognates, loans, seed, threads)


def without_gaps(matrix: pd.DataFrame) -> pd.DataFrame:
    """The matrix with an estimate for each pair that shares no concept, and a warning."""
    return pd.DataFrame(fill_gaps(matrix.to_numpy()), matrix.index, matrix.columns)
