"""`lexiphy tree`."""

from typing import Annotated

from typer import Option

from lexiphy.cli.distances import comparison_of, given_matrix
from lexiphy.cli.options import (
    Format,
    FromCognates,
    Loans,
    Matrix,
    MeasureName,
    Out,
    Seed,
    Sounds,
    Synonyms,
    Threads,
    TreeMethod,
)
from lexiphy.io.output import Formats, Output
from lexiphy.cli.source import Source, reads_input
from lexiphy.report.registry import TREE_SHAPES, parse_shape
from lexiphy.support import limits
from lexiphy.support.errors import LexiphyError
from lexiphy.trees.registry import parse_tree_method

_FORMATS: Formats = {
    "newick": [".nwk", ".newick", ".tre", ".tree", ".txt", ""],
    "nexus": [".nex", ".nexus"],
    "svg": [".svg"],
    "pdf": [".pdf"],
    "png": [".png"],
}


@reads_input
def tree(
    source: Source,
    measure: MeasureName = None,
    cognates: FromCognates = None,
    matrix: Matrix = None,
    method: TreeMethod = "nj",
    bootstrap: Annotated[
        int, Option(min=0, metavar="N", help="Resample the concepts N times.")
    ] = 0,
    outgroup: Annotated[
        list[str] | None, Option(metavar="LANGUAGE", help="Root on it; repeat for several.")
    ] = None,
    midpoint: Annotated[
        bool, Option("--midpoint", help="Root halfway along the longest path.")
    ] = False,
    shape: Annotated[
        str,
        Option(
            metavar="|".join(TREE_SHAPES),
            help="Of a drawing. A rectangular one is rooted at the midpoint unless it has a root.",
        ),
    ] = "rectangular",
    output: Out = None,
    format: Format = None,
    sounds: Sounds = "asjp",
    synonyms: Synonyms = 2,
    loans: Loans = "drop",
    threads: Threads = None,
    seed: Seed = 1,
) -> None:
    """Build a tree of the languages.

    Formats: newick (.nwk), nexus (.nex), or a drawing (.svg, .pdf, .png).
    """
    from lexiphy.trees.build import build_tree
    from lexiphy.trees.newick import to_newick, to_nexus
    from lexiphy.trees.rooting import root_at_midpoint, root_by_outgroup

    out = Output(output, format, _FORMATS, [matrix] if matrix else source.files())
    method, shape = parse_tree_method(method), parse_shape(shape)
    is_drawn = out.format not in ("newick", "nexus")
    if shape != "rectangular" and not is_drawn:
        raise LexiphyError("--shape is for a drawing: add -o with a .svg, .pdf or .png file")
    if shape == "unrooted" and (outgroup or midpoint):
        raise LexiphyError("an unrooted drawing has no root: leave out --outgroup and --midpoint")
    if outgroup and midpoint:
        raise LexiphyError("root by --outgroup or by --midpoint, not by both")
    if matrix:
        built = build_tree(given_matrix(matrix, source.name, measure, cognates, bootstrap), method)
    else:
        comparison = comparison_of(
            source, measure, cognates, sounds, synonyms, loans, threads, seed
        )
        limits.TREE_LISTS.check(len(comparison.names))
        built = build_tree(comparison.frame(threads), method)
    if outgroup:
        root_by_outgroup(built, outgroup)
    elif midpoint:
        root_at_midpoint(built)
    if bootstrap:
        from lexiphy.analyses.bootstrap import add_bootstrap

        add_bootstrap(built, comparison, method, bootstrap, seed, threads)
    if not is_drawn:
        out.text(to_newick(built) if out.format == "newick" else to_nexus(built))
    else:
        from lexiphy.report.style import save_figure
        from lexiphy.report.tree_plot import root_name, tree_figure

        rooted_by = root_name(outgroup or (), "" if midpoint else method)
        save_figure(tree_figure(built, shape, rooted_by), out.file(), out.format)
