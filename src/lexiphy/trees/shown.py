"""A Biopython tree that shows itself in a notebook."""

import io
from html import escape

from Bio.Phylo import draw_ascii
from Bio.Phylo.BaseTree import Tree

from lexiphy.trees.walk import leaves_of

_MOST_SHOWN = 300


class ShownTree(Tree):
    def _repr_html_(self) -> str:
        count, text = len(leaves_of(self.root)), io.StringIO()
        if 1 < count <= _MOST_SHOWN:
            draw_ascii(self, text, 100)
        kind = "A rooted" if self.rooted else "An unrooted"
        return f"<p>{kind} tree of {count:,} languages</p>\n<pre>{escape(text.getvalue())}</pre>"
