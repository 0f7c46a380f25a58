"""A measure, a tree method and a score, as a maintainer would add them."""

import numpy as np

from lexiphy.distances.custom import Custom


def first_sound(lists):
    return Custom(lists, lambda a, b: float(a[0] != b[0]))


def comb(square, order):
    """Each language in turn joins those before it."""
    size = len(order)
    children = np.array([[size + at - 2 if at > 1 else 0, at] for at in range(1, size)])
    return children, np.ones(children.shape)


def widest(family):
    return float(family.inside.max())
