"""Writing and drawing a tree, its map and its comparison, in any format."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexiphy.io.output import TABLES, Format, Output, figure_formats
from lexiphy.support.files import StrPath

if TYPE_CHECKING:
    import pandas as pd
    from Bio.Phylo.BaseTree import Tree
    from matplotlib.figure import Figure

    from lexiphy.analyses.compare_trees import TreeComparison


def draw_tree(
    tree: "Tree",
    path: StrPath | None = None,
    *,
    shape: str = "rectangular",
    groups: "Mapping[str, str] | pd.Series | None" = None,
    colours: Mapping[str, str] | None = None,
    collapse: float | None = None,
    width: float | None = None,
    caption: str | None = None,
) -> "Figure":
    """A matplotlib figure of a tree, with its support values.

    Args:
        tree: A Biopython tree. One without a root is drawn from its midpoint.
        path: Also save it here, as `.svg`, `.pdf` or `.png`.
        shape: `rectangular`, `circular` or `unrooted`.
        groups: Each language's group, such as `words.languages["genus"]`, to colour it by.
        colours: A group's colour.
        collapse: Draw no branch whose support is lower.
        width: In inches.
        caption: In place of the one that says how the tree is rooted.

    >>> words = lexiphy.read_wordlist("examples/sheet.csv")
    >>> tree = lexiphy.bootstrap_tree(words)
    >>> figure = lexiphy.draw_tree(tree, "tree.pdf", groups=words.languages["family"], width=3.3)
    >>> float(figure.get_figwidth())
    3.3
    """
    from lexiphy.report.tree_plot import tree_figure

    out = None if path is None else Output(Path(path), None, figure_formats(lambda same: same), [])
    named = None if groups is None else {name: str(g) for name, g in groups.items() if g and g == g}
    figure = tree_figure(
        tree, shape=shape, groups=named, colours=colours, collapse=collapse, width=width,
        caption=caption,
    )  # fmt: skip
    if out:
        out.write(figure)
    return figure


def write_tree(tree: "Tree", path: StrPath, format: str | None = None) -> None:
    """Write a tree with every name quoted as other programs need it.

    Args:
        tree: A Biopython tree.
        path: Its extension picks the format.
        format: `newick` or `nexus`.

    >>> words = lexiphy.read_wordlist("examples/sheet.csv")
    >>> lexiphy.write_tree(lexiphy.bootstrap_tree(words), "tree.nwk")
    >>> lexiphy.compare_trees("tree.nwk", "tree.nwk").gqd
    0.0
    """
    Output(Path(path), format, TREE_FORMATS, []).write(tree)


def _newick(tree: "Tree", out: Output) -> None:
    from lexiphy.trees.newick import to_newick

    out.text(to_newick(tree))


def _nexus(tree: "Tree", out: Output, labels: Mapping[str, str] | None = None) -> None:
    from lexiphy.trees.newick import to_nexus

    out.text(to_nexus(tree, labels), labels)


TREE_FORMATS = {
    "newick": Format([".nwk", ".newick", ".tre", ".tree", ".txt", ""], _newick),
    "nexus": Format([".nex", ".nexus"], _nexus),
    **figure_formats(draw_tree),
}


def root_caption(tree: "Tree", shape: str, outgroup: Any, method: str) -> str | None:
    """How a tree got its root: by its outgroup, by its `method`, or else at the midpoint."""
    from lexiphy.report.tree_plot import root_name

    return f"Rooted {root_name(outgroup, method)}" if tree.rooted and shape != "unrooted" else None


def _map(languages: "pd.DataFrame", **look: Any) -> "Figure":
    from lexiphy.report.map_plot import map_figure

    return map_figure(languages, **look)


MAP_FORMATS = figure_formats(_map)


def reference_name(reference: str) -> str:
    names = {"glottolog": "Glottolog", "ethnologue": "the list's own classification"}
    return names.get(reference, Path(reference).name)


def _scores(found: "TreeComparison", out: Output, reference: str, **look: Any) -> None:
    import pandas as pd

    row = {"reference": reference, "languages": found.languages, "gqd": found.gqd, "grf": found.grf}
    out.table(pd.DataFrame([row]))


def faced_trees(found: "TreeComparison", reference: str, **look: Any) -> "Figure":
    from lexiphy.report.tree_plot import faced_trees_figure

    title = reference_name(reference)
    titles = "This study", title if Path(reference).suffix else title[0].upper() + title[1:]
    return faced_trees_figure(found.tree, found.reference, titles, **look)


COMPARISON_FORMATS = {
    **{name: Format(entry.suffixes, _scores) for name, entry in TABLES.items()},
    **figure_formats(faced_trees),
}
