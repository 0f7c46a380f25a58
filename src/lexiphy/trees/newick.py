"""Trees as Newick and NEXUS text.

Biopython's writer is recursive and leaves `_` unquoted, which other programs read as a space.
"""

import re
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from lexiphy.trees.walk import leaves_of, top_down

if TYPE_CHECKING:
    from Bio.Phylo.BaseTree import Clade, Tree


def quote(name: str) -> str:
    """A name as one token of Newick or NEXUS."""
    return (
        name if re.fullmatch("[A-Za-z][A-Za-z0-9]*", name) else "'" + name.replace("'", "''") + "'"
    )


def to_newick(tree: "Tree", label: Callable[[str], str] = quote, decimal: bool = False) -> str:
    """With `decimal`, a support of 100 is written as 100.0."""
    texts: dict[Clade, str] = {}
    for clade in reversed(top_down(tree.root)):
        if clade.clades:
            support = "" if clade.confidence is None else f"{clade.confidence:g}"
            support += ".0" * (decimal and support.isdigit())
            text = f"({','.join([texts.pop(child) for child in clade.clades])}){support}"
        else:
            text = label(clade.name)
        length = None if clade is tree.root else clade.branch_length
        texts[clade] = text if length is None else f"{text}:{length:.7g}"
    return texts[tree.root] + ";\n"


def taxa_block(labels: list[str]) -> str:
    names = "".join(f"        {label}\n" for label in labels)
    size = f"    DIMENSIONS NTAX={len(labels)};\n"
    return f"#NEXUS\nBEGIN TAXA;\n{size}    TAXLABELS\n{names}    ;\nEND;\n"


def to_nexus(tree: "Tree", labels: Mapping[str, str] | None = None) -> str:
    """Leaves are numbered, as most programs write them, so only the tables hold names.

    `labels` replace the names. Support has a decimal point, or BEAST takes it for a leaf's number.
    """
    numbers = {leaf.name: str(at) for at, leaf in enumerate(leaves_of(tree.root), 1)}
    tokens = {name: labels[name] if labels else quote(name) for name in numbers}
    table = ",\n".join(f"        {number} {tokens[name]}" for name, number in numbers.items())
    return (
        taxa_block(list(tokens.values()))
        + f"BEGIN TREES;\n    TRANSLATE\n{table}\n    ;\n"
        + f"    TREE tree1 = [&{'R' if tree.rooted else 'U'}] "
        + to_newick(tree, numbers.__getitem__, decimal=True)
        + "END;\n"
    )
