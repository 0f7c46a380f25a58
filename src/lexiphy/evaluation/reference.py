"""An expert classification as a tree."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np


class Reference(NamedTuple):
    """Node 0 is a virtual root, and a parent comes before its children.

    Attributes:
        parents: Each node's parent; -1 for the root.
        ancestors: Each list's nodes from the root down, padded with -1; all -1 without a path.
        members: By node and list, whether the list is under the node.
    """

    parents: np.ndarray
    ancestors: np.ndarray
    members: np.ndarray


def path_labels(path: str) -> list[str]:
    return list(filter(None, map(str.strip, re.split("[,;>]", path))))


def reference_tree(paths: Sequence[str]) -> Reference:
    """From comma-separated paths. Spaces and case in their labels do not matter."""
    nodes: dict[tuple[int, str], int] = {(-1, ""): 0}
    lines = []
    for path in paths:
        labels = path_labels(re.sub(r"\s", "", path.casefold()))
        line = [0] if labels else []
        for label in labels:
            line.append(nodes.setdefault((line[-1], label), len(nodes)))
        lines.append(line)
    ancestors = np.full((len(lines), max(map(len, lines), default=0) + 1), -1)
    members = np.zeros((len(nodes), len(lines)), bool)
    for at, line in enumerate(lines):
        ancestors[at, : len(line)] = line
        members[line, at] = True
    return Reference(np.array([parent for parent, _ in nodes]), ancestors, members)
