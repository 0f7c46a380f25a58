"""`lexiphy classify`."""

import logging
from functools import partial
from typing import Annotated

from typer import Option

from lexiphy.cli.options import Format, Loans, Out, Seed, Synonyms, Threads, TreeMethod
from lexiphy.io.output import TABLES, Output
from lexiphy.cli.source import Source, reads_input
from lexiphy.distances.registry import parse_measure
from lexiphy.support import limits
from lexiphy.trees.registry import parse_tree_method


@reads_input
def classify(
    source: Source,
    family_measure: Annotated[str, Option(help="The measure that finds the families.")] = "CALIGN",
    tree_measure: Annotated[str, Option(help="The measure for the tree of each.")] = "CALIGN",
    threshold: Annotated[
        float | None,
        Option(help="The greatest mean distance within a family.  [default: from chance]"),
    ] = None,
    method: TreeMethod = "nj",
    output: Out = None,
    format: Format = None,
    synonyms: Synonyms = 2,
    loans: Loans = "drop",
    threads: Threads = None,
    seed: Seed = 1,
) -> None:
    """Group the languages into families, then build a tree inside each.

    A table (tsv, csv, xlsx) has each language's group, and each group's tree on its first row.
    Newick (.nwk) has one tree to a line.
    """
    import pandas as pd

    from lexiphy.analyses.classify import find_groups, group_trees
    from lexiphy.analyses.cuts import Cut, chance_cut
    from lexiphy.distances.encode import encode
    from lexiphy.distances.matrix import Comparison
    from lexiphy.distances.prepare import prepare
    from lexiphy.evaluation.bcubed import bcubed
    from lexiphy.trees.order import by_name
    from lexiphy.wordlists.judgments import label_codes
    from lexiphy.wordlists.selection import with_words

    out = Output(output, format, {**TABLES, "newick": [".nwk", ".newick", ".tre"]}, source.files())
    first, second = parse_measure(family_measure), parse_measure(tree_measure)
    method, wordlist = parse_tree_method(method), with_words(source.read())
    limits.TREE_LISTS.check(len(names := wordlist.names))
    lists, order = encode(wordlist, "asjp", synonyms, loans), by_name(names)
    cut = (
        chance_cut(lists, partial(prepare, measure=first), seed, order, first.smooth)
        if threshold is None
        else Cut(threshold)
    )
    matrices = {
        measure: Comparison(names, prepare(lists, measure), measure.smooth).condensed(threads)
        for measure in {first, second}
    }
    (groups,) = find_groups(matrices[first], [cut], order)
    trees = [tree.newick for tree in group_trees(matrices[second], groups, names, method)]
    if out.format == "newick":
        out.text(trees)
    else:
        table = pd.DataFrame({"language": names, "group": groups, "tree": ""})
        table = table.sort_values("group", kind="stable")
        table.loc[~table["group"].duplicated(), "tree"] = [tree.strip() for tree in trees]
        out.table(table)
    log, families = logging.getLogger("lexiphy"), label_codes(wordlist.languages["family"])
    log.info("%d group(s).", len(trees))
    if families.max() >= 0:
        scores = bcubed(families, groups)
        log.info(
            "B-Cubed against the file's families: precision %.4f, recall %.4f, F %.4f", *scores
        )
