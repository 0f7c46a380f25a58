"""A tree against a reference: a classification, or any other tree."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from Bio.Phylo.BaseTree import Clade, Tree

from lexiphy.evaluation.reference import path_labels, reference_tree
from lexiphy.evaluation.tree_distances import gqd, grf
from lexiphy.support.errors import LexiphyError, some
from lexiphy.support.files import StrPath
from lexiphy.trees.read_tree import read_tree
from lexiphy.trees.walk import leaves_of, top_down
from lexiphy.wordlists.concepts import key

FEWEST = 4  # languages that make a quartet


class TreeComparison(NamedTuple):
    """Attributes:
    languages: How many both trees have. The rest is about those alone.
    gqd: The share of the reference's resolved quartets that the tree lacks; NaN if it has none.
    grf: Likewise for its splits.
    differences: The groups that are `only_in` the `reference`, and those of the `tree` that
        contradict it: their `name`, `support` and `languages`.
    tree, reference: Both, on the shared languages.
    """

    languages: int
    gqd: float
    grf: float
    differences: pd.DataFrame
    tree: Tree
    reference: Tree


def compare_trees(
    tree: Tree | StrPath, reference: Tree | StrPath | Mapping[str, str] | pd.Series
) -> TreeComparison:
    """The generalised quartet and Robinson-Foulds distances (Pompei et al. 2011), and the groups
    that differ. Where the reference is silent, nothing counts against the tree.

    Args:
        tree: A binary tree, or its Newick file.
        reference: Any tree, its Newick file, or each language's path, such as `Uralic,Finnic`.

    >>> words = lexiphy.read_wordlist("examples/words.tsv")
    >>> tree = lexiphy.build_tree(lexiphy.distance_matrix(words))
    >>> found = lexiphy.compare_trees(tree, words.languages["ethnologue"])
    >>> found.languages, found.gqd < 0.1
    (31, True)
    """
    tree, reference = _as_tree(tree), _as_tree(reference)
    own = {_plain(leaf.name): leaf.name for leaf in leaves_of(tree.root)}
    theirs = {leaf.name: own.get(_plain(leaf.name)) for leaf in leaves_of(reference.root)}
    if len(shared := {name for name in theirs.values() if name}) < FEWEST:
        raise LexiphyError(
            f"the trees share {len(shared)} language(s), and a comparison needs {FEWEST}; "
            f"the reference has {some(theirs, 5)}"
        )
    tree = _pruned(tree, {name: name for name in shared})
    reference = _pruned(reference, {name: own for name, own in theirs.items() if own})
    names = [leaf.name for leaf in leaves_of(tree.root)]
    children, expected = _joins(tree), reference_tree(_paths(reference, names))
    differences = _differences(tree, reference, frozenset(names))
    scores = gqd(children, expected), grf(children, expected)
    return TreeComparison(len(names), *scores, differences, tree, reference)


def classification_tree(names: Sequence[str], paths: Sequence[str]) -> Tree:
    """An expert classification as a tree without lengths. Lists without a path are left out.

    A group's name is spelt as in the first path that has it.
    """
    reference = reference_tree(paths)
    nodes = [Clade() for _ in reference.parents]
    for node, parent in zip(nodes[1:], reference.parents[1:], strict=True):
        nodes[parent].clades.append(node)
    for name, path, line in zip(names, paths, reference.ancestors, strict=True):
        for at, label in zip(line[1:], path_labels(path), strict=False):
            nodes[at].name = nodes[at].name or label
        if line[0] == 0:
            nodes[line.max()].clades.append(Clade(name=name))
    for node in reversed(nodes):
        if len(node.clades) == 1:
            node.name, node.clades = node.clades[0].name, node.clades[0].clades
    return Tree(nodes[0])


def check_paths(languages: pd.DataFrame, column: str) -> None:
    """Refuse a reference that is a column of the languages, if that column is empty."""
    if not any(languages[column]):
        raise LexiphyError(f"no language has a Glottocode or a column for the reference {column}")


def _plain(name: str | None) -> str:
    return key((name or "").replace("_", " "))


def _as_tree(given: Tree | StrPath | Mapping[str, str] | pd.Series) -> Tree:
    if isinstance(given, Tree):
        return given
    if not isinstance(given, Mapping | pd.Series):
        return read_tree(Path(given))
    paths = dict(given.items())
    return classification_tree(list(paths), list(paths.values()))


def _pruned(tree: Tree, names: Mapping[str, str]) -> Tree:
    """A copy with these leaves, each once under its new name, and no node with one child."""
    copies: dict[Clade, Clade] = {}
    seen = set()
    for clade in reversed(top_down(tree.root)):
        children = [copies[child] for child in clade.clades if child in copies]
        if len(children) == 1:
            copies[clade] = only = children[0]
            if clade.branch_length is not None and only.branch_length is not None:
                only.branch_length += clade.branch_length
        elif children:
            copies[clade] = Clade(clade.branch_length, clade.name, children, clade.confidence)
        elif not clade.clades and clade.name in names and names[clade.name] not in seen:
            copies[clade] = Clade(clade.branch_length, names[clade.name])
            seen.add(names[clade.name])
    return type(tree)(copies[tree.root], rooted=tree.rooted)


def _joins(tree: Tree) -> np.ndarray:
    nodes = {leaf: at for at, leaf in enumerate(leaves_of(tree.root))}
    size, joins = len(nodes), list[tuple[int, int]]()
    for clade in reversed(top_down(tree.root)):
        if len(clade.clades) > 2 + (clade is tree.root):
            raise LexiphyError(
                "the first tree must be binary; only the reference may be unresolved"
            )
        for child in clade.clades[1:]:
            joins.append((nodes.get(clade, nodes[clade.clades[0]]), nodes[child]))
            nodes[clade] = size + len(joins) - 1
    return np.array(joins, np.int64)


def _paths(tree: Tree, names: list[str]) -> list[str]:
    above = {tree.root: "root"}
    for at, clade in enumerate(top_down(tree.root)):
        above |= {c: f"{above[clade]},{at}.{n}" for n, c in enumerate(clade.clades)}
    paths = {leaf.name: above[leaf] for leaf in leaves_of(tree.root)}
    return [paths[name] for name in names]


def _groups(tree: Tree, everyone: frozenset[str]) -> dict[frozenset[str], Clade]:
    """Each inner branch once, as the languages under it."""
    under: dict[Clade, frozenset[str]] = {}
    groups = {}
    for clade in reversed(top_down(tree.root)):
        below = [under[child] for child in clade.clades] or [frozenset([clade.name])]
        group = under[clade] = frozenset().union(*below)
        if 1 < len(group) < len(everyone) - 1 and everyone - group not in groups:
            groups[group] = clade
    return groups


def _differences(tree: Tree, reference: Tree, everyone: frozenset[str]) -> pd.DataFrame:
    ours, theirs = _groups(tree, everyone), _groups(reference, everyone)
    lacking = [group for group in theirs if group not in ours and everyone - group not in ours]

    def contradicts(one: frozenset[str], other: frozenset[str]) -> bool:
        return bool(one & other and one - other and other - one and one | other != everyone)

    rows = [("reference", group, theirs[group]) for group in lacking]
    rows += [("tree", g, ours[g]) for g in ours if any(contradicts(g, other) for other in lacking)]
    rows.sort(key=lambda row: (row[0], len(row[1]), sorted(row[1])))
    return pd.DataFrame(
        [(side, c.name or "", c.confidence, ", ".join(sorted(group))) for side, group, c in rows],
        columns=["only_in", "name", "support", "languages"],
    ).astype({"support": float})
