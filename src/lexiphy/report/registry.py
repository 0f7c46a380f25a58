"""The shapes of a tree's drawing by name."""

from lexiphy.support.errors import unknown

TREE_SHAPES = ("rectangular", "circular", "unrooted")


def parse_shape(name: str) -> str:
    if name.lower() not in TREE_SHAPES:
        raise unknown("shape", name, TREE_SHAPES)
    return name.lower()
