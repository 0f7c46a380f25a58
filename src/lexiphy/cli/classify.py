"""`lexiphy classify`."""

import logging
from typing import Annotated

from typer import Option

from lexiphy.cli.options import Format, Loans, Out, Seed, Synonyms, Threads, TreeMethod
from lexiphy.cli.source import Source, reads_input
from lexiphy.io.output import TABLES, TEXT, Output

_FORMATS = {**TABLES, "newick": TEXT._replace(suffixes=[".nwk", ".newick", ".tre"])}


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
    from lexiphy.analyses.classify import classify as find_families
    from lexiphy.evaluation.bcubed import bcubed
    from lexiphy.trees.newick import to_newick
    from lexiphy.wordlists.judgments import label_codes

    out = Output(output, format, _FORMATS, source.files())
    wordlist = source.read()
    groups, trees = find_families(
        wordlist, family_measure, tree_measure, threshold=threshold, method=method,
        synonyms=synonyms, loans=loans, seed=seed, threads=threads,
    )  # fmt: skip
    if out.format == "newick":
        out.text(map(to_newick, trees))
    else:
        table = groups.reset_index().assign(tree="").sort_values("group", kind="stable")
        table.loc[~table["group"].duplicated(), "tree"] = [to_newick(t).strip() for t in trees]
        out.table(table)
    log = logging.getLogger("lexiphy")
    log.info("%d group(s).", len(trees))
    if (families := label_codes(wordlist.languages["family"][groups.index])).max() >= 0:
        scores = bcubed(families, groups.to_numpy())
        log.info(
            "B-Cubed against the file's families: precision %.4f, recall %.4f, F %.4f", *scores
        )
