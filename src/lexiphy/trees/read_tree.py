"""Reading a tree that any program wrote."""

import io
from pathlib import Path

from Bio.Phylo import NewickIO
from Bio.Phylo.BaseTree import Tree

from lexiphy.support.errors import LexiphyError
from lexiphy.support.files import naming
from lexiphy.trees.shown import ShownTree


def read_tree(path: Path) -> Tree:
    """The first tree of a Newick file. A root with two branches is taken as meant."""
    with naming(path):
        try:
            tree = next(NewickIO.parse(io.StringIO(path.read_text("utf-8-sig"))))
        except (NewickIO.NewickError, StopIteration, ValueError) as error:
            raise LexiphyError(f"this is no Newick tree in UTF-8 ({error})") from error
        if not tree.root.clades:
            raise LexiphyError("this is no Newick tree: it has no brackets")
    return ShownTree(tree.root, rooted=len(tree.root.clades) == 2)
