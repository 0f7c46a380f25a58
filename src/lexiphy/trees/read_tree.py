"""Reading a tree that any program wrote.

Biopython's reader takes an apostrophe off the start or end of a quoted name.
"""

import re
from pathlib import Path

from Bio.Phylo.BaseTree import Clade, Tree

from lexiphy.support.errors import LexiphyError
from lexiphy.support.files import naming
from lexiphy.trees.shown import ShownTree
from lexiphy.wordlists.grid import read_text

_TOKEN = re.compile(r"\[[^\]]*\]|'(?:[^']|'')*'|[(),;]|:[^(),;\[]*|[^(),;:\[\s][^(),;:\[]*")
_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")


def read_tree(path: Path) -> Tree:
    """The first tree of a Newick file. A root with two branches is taken as meant."""
    with naming(path):
        open_ = [root := Clade()]  # the clade that is being read, and those around it
        for token in map(str.strip, _TOKEN.findall(read_text(path))):
            if token == ";":
                break
            if token in ",)" and len(open_) < 2:
                raise LexiphyError(f"this is no Newick tree: a {token} stands outside its brackets")
            if token in ",)":
                open_.pop()
            if token in "(,":
                open_[-1].clades.append(child := Clade())
                open_.append(child)
            elif token[0] not in ")[":
                _describe(open_[-1], token)
        if len(open_) > 1 or not root.clades:
            raise LexiphyError("this is no Newick tree: its brackets do not close")
    return ShownTree(root, rooted=len(root.clades) == 2)


def _describe(clade: Clade, token: str) -> None:
    if token[0] == ":":
        if not _NUMBER.fullmatch(length := token[1:].strip()):
            raise LexiphyError(f"this is no Newick tree: '{length[:20]}' is no branch length")
        clade.branch_length = float(length)
    elif clade.clades and _NUMBER.fullmatch(token):
        clade.confidence = float(token)
    else:
        clade.name = token[1:-1].replace("''", "'") if token[0] == token[-1] == "'" else token
