"""Finding room for small labels among the lines of a figure."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from lexiphy.report.tree_layout import Point

# Where to try, in label radii and nearest first.
_STEPS = np.array(
    [
        (distance * math.cos(angle), distance * math.sin(angle))
        for distance in np.arange(1.1, 9, 0.5)
        for angle in np.arange(0, math.tau, math.tau / 36)
    ]
)


def free_places(
    anchors: Iterable[Point], lines: Iterable[Sequence[Point]], radius: float
) -> list[Point]:
    """For each anchor, the nearest place where a disc meets no straight line and no earlier disc.

    Where there is none nearby, lines are crossed before labels are.
    """
    from scipy.spatial import KDTree  # slow to import, and most drawings do without

    ink = KDTree(
        np.vstack([np.linspace(a, b, 2 + int(3 * math.dist(a, b) / radius)) for a, b in lines])
    )
    places: list[Point] = []
    for anchor in anchors:
        tried = anchor + radius * _STEPS
        room = np.minimum(ink.query(tried)[0], radius)
        if places:
            room += 10 * np.minimum(KDTree(places).query(tried)[0] - 2 * radius, 0)
        places.append(tuple(tried[room.argmax()]))
    return places
