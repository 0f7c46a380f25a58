"""`lexiphy tree`."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from lexiphy.cli.distances import given_matrix
from lexiphy.cli.options import (
    ByMorpheme,
    Collapse,
    ColourBy,
    Colours,
    Format,
    FromCognates,
    Loans,
    Matrix,
    MeasureName,
    Out,
    Outgroup,
    Seed,
    Shape,
    Sounds,
    Synonyms,
    Threads,
    TreeMethod,
    Width,
    colour_map,
)
from lexiphy.cli.source import Source, reads_input
from lexiphy.cognates.registry import OWN
from lexiphy.distances.registry import parse_measure
from lexiphy.io.output import FIGURES, Output
from lexiphy.io.trees import COMPARISON_FORMATS, MAP_FORMATS, TREE_FORMATS, root_caption
from lexiphy.report.registry import parse_shape
from lexiphy.support import limits
from lexiphy.support.errors import LexiphyError
from lexiphy.trees.registry import parse_tree_method

if TYPE_CHECKING:
    from Bio.Phylo.BaseTree import Tree

    from lexiphy.wordlists.wordlist import Wordlist


@reads_input
def tree(
    source: Source,
    measure: MeasureName = None,
    cognates: FromCognates = None,
    partial: ByMorpheme = False,
    matrix: Matrix = None,
    method: TreeMethod = "nj",
    bootstrap: Annotated[
        int, Option(min=0, metavar="N", help="Resample the concepts N times.")
    ] = 0,
    outgroup: Outgroup = None,
    midpoint: Annotated[
        bool, Option("--midpoint", help="Root halfway along the longest path.")
    ] = False,
    compare: Annotated[
        str | None,
        Option(metavar="glottolog|ethnologue|FILE", help="Write its comparison with this tree."),
    ] = None,
    is_map: Annotated[bool, Option("--map", help="Draw a map, coloured by its groups.")] = False,
    shape: Shape = "rectangular",
    colour_by: ColourBy = None,
    colour: Colours = None,
    collapse: Collapse = None,
    figure_width: Width = None,
    output: Out = None,
    format: Format = None,
    sounds: Sounds = "asjp",
    synonyms: Synonyms = 2,
    loans: Loans = "drop",
    threads: Threads = None,
    seed: Seed = 1,
) -> None:
    """Build a tree of the languages.

    Formats: newick (.nwk), nexus (.nex), or a drawing (.svg, .pdf, .png). A comparison is a table
    of scores, or a drawing of both trees.
    """
    from lexiphy.analyses.cognate_distances import with_morpheme_sets
    from lexiphy.analyses.language_tree import bootstrap_tree
    from lexiphy.analyses.sizes import check_tree
    from lexiphy.trees.build import build_tree
    from lexiphy.trees.rooting import root_tree

    formats = MAP_FORMATS if is_map else COMPARISON_FORMATS if compare else TREE_FORMATS
    inputs = [matrix] if matrix else source.files()
    out = Output(output, format, formats, [*inputs, Path(compare) if compare else None])
    method, shape, words = parse_tree_method(method), parse_shape(shape), None
    look: dict[str, Any] = {"colours": colour_map(colour) or None, "width": figure_width}
    _check(
        out,
        formats is TREE_FORMATS,
        shape != "rectangular" or collapse,
        [colour_by, *look.values()],
    )
    if is_map and compare or shape == "unrooted" and (outgroup or midpoint):
        raise LexiphyError("--map excludes --compare, and an unrooted drawing has no root")
    if matrix:
        needs_words = is_map or colour_by or compare in ("glottolog", "ethnologue")
        given = given_matrix(matrix, source, measure, cognates, partial, bootstrap, needs_words)
        (out.entry.most_lists or limits.TREE_LISTS).check(len(given))
        built = build_tree(given, method)
        root_tree(built, outgroup or (), midpoint)
    else:
        if measure is not None:
            parse_measure(measure)
        words = _read(source, out, is_map, compare)
        check_tree(words, method, bootstrap, measure)
        if partial:
            words, cognates = with_morpheme_sets(words, cognates, seed, threads), OWN
        look["groups"] = words.groups_by(colour_by) if colour_by else None
        built = bootstrap_tree(
            words, measure, method, bootstrap, cognates=cognates, outgroup=outgroup or (),
            midpoint=midpoint, sounds=sounds, synonyms=synonyms, loans=loans, seed=seed,
            threads=threads,
        )  # fmt: skip
    if compare:
        _write_comparison(built, compare, words, out, look)
    elif words and is_map:
        from lexiphy.trees.groups import tree_groups

        groups = look.pop("groups") or tree_groups(built)
        out.write(
            words.languages.loc[[tip.name for tip in built.get_terminals()]], groups=groups, **look
        )
    elif out.format in FIGURES:
        caption = root_caption(built, shape, outgroup or (), "" if midpoint else method)
        out.write(built, shape=shape, collapse=collapse, caption=caption, **look)
    elif words and out.format == "nexus":
        from lexiphy.trees.characters import character_labels

        out.write(built, character_labels(words))
    else:
        out.write(built)


def _check(out: Output, is_tree: bool, for_trees: object, for_figures: list[object]) -> None:
    if out.format in FIGURES:
        out.file()
    elif for_trees or any(for_figures):
        raise LexiphyError(
            "a shape or a colour is for a drawing: add -o with a .svg, .pdf or .png file"
        )
    if for_trees and not is_tree:
        raise LexiphyError("--shape and --collapse have no effect on a map or a comparison")


def _read(source: Source, out: Output, is_map: bool, compare: str | None) -> "Wordlist":
    from lexiphy.analyses.sizes import check_lists
    from lexiphy.studies.glottolog import completed_from_glottolog

    words = source.read()
    check_lists(words, out.entry.most_lists)
    if is_map or compare == "glottolog":
        words = completed_from_glottolog(words, is_needed=not is_map)
    if compare in ("glottolog", "ethnologue"):
        from lexiphy.analyses.compare_trees import check_paths

        check_paths(words.languages, compare)
    return words


def _write_comparison(
    built: "Tree", reference: str, words: "Wordlist | None", out: Output, look: dict[str, Any]
) -> None:
    from lexiphy.analyses.compare_trees import compare_trees

    is_column = words and reference in ("glottolog", "ethnologue")
    found = compare_trees(built, words.languages[reference] if words and is_column else reference)
    out.write(found, reference=reference, **look)
    for side, name, _, languages in found.differences.to_numpy().tolist():
        logging.getLogger("lexiphy").info(
            "Only in the %s: %s%s", side, name and f"{name}: ", languages
        )
