"""Names around an unrooted tree or a network, in the equal-angle layout.

There the n tips point in n evenly spaced directions, clockwise, and each has a wedge of 2π/n to
itself.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexiphy.report.drawing import GAP, SIZE, Array, Drawing, direction, line_height, name_widths
from lexiphy.report.palette import Palette

_LEAST_RADIUS = 60.0
_BISECTIONS = 7


class Tips(NamedTuple):
    """Attributes:
    names: In clockwise order.
    places: In units of distance.
    angles: The direction of each tip.
    edges: Pairs of points: the lines that a name could run into.
    """

    names: Sequence[str]
    places: Array
    angles: Array
    edges: Array


def ring_radius(names: Sequence[str], room: float, slack: float = 1.0) -> float:
    """The radius that fills the room, or the least at which names on a circle do not meet."""
    needed = slack * line_height(names) / 2 / math.tan(math.pi / max(len(names), 3))
    return max(room / 2 - name_widths(names).max(), needed, _LEAST_RADIUS)


def name_tips(drawing: Drawing, tips: Tips, palette: Palette, room: float) -> float:
    """Write the names, and give the scale at which to draw the rest: points for a distance of 1.

    A few names stand at their tips. Many stand on a ring, since that takes less room.
    """
    line = line_height(tips.names)
    clearance = line / 2 / math.tan(math.pi / max(len(tips.names), 3))
    if clearance < 0.2 * min(room, 500):
        scale, places = _at_tips(tips, room, line, clearance)
        angles = tips.angles
    else:
        scale, places, angles = _on_ring(tips, room, line)
    for name, tip, place, angle in zip(tips.names, tips.places, places, angles, strict=True):
        drawing.name(name, scale * tip, place, angle, palette.mark(name))
    return scale


def add_scale_bar(drawing: Drawing, scale: float) -> None:
    """Under the lower left corner."""
    low, high = drawing.bounds()
    drawing.scale_bar(low - (0, SIZE), scale, (high[0] - low[0]) / 5)


def _at_tips(tips: Tips, room: float, line: float, clearance: float) -> tuple[float, Array]:
    """The largest scale at which the names still fit, and their places."""
    points, ways = tips.edges.reshape(-1, 2), direction(tips.angles)
    extent = np.ptp(points, axis=0).max() or 1.0
    low, high = 2 * _LEAST_RADIUS / extent, room / extent
    lengths = name_widths(tips.names)[:, None] * ways
    for _ in range(_BISECTIONS):
        scale = (low + high) / 2
        places = _pushed(tips, scale, line, clearance)
        size = np.ptp(np.vstack([scale * points, places + lengths]), axis=0) + line
        low, high = (scale, high) if (size <= (room, 1.2 * room)).all() else (low, scale)
    return low, _pushed(tips, low, line, clearance)


def _pushed(tips: Tips, scale: float, line: float, clearance: float) -> Array:
    """Each name moves outwards until it is clear of all edges and of the other names' paths.

    At `clearance` from its tip, its own wedge is wide enough for it.
    """
    starts, ways = scale * tips.places, direction(tips.angles)
    paths = np.stack([starts, starts + (clearance + name_widths(tips.names)[:, None]) * ways], 1)
    steps = np.linspace(0, clearance, 2 + int(clearance / 4))
    places = []
    for at, (start, way) in enumerate(zip(starts, ways, strict=True)):
        points = start + (steps[:, None] + GAP) * way
        blocked = _distances(points, np.delete(paths, at, axis=0)) < line
        blocked |= _distances(points, scale * tips.edges) < min(line / 2, GAP - 0.1)
        free = min(np.flatnonzero(blocked).max(initial=-1) + 1, len(steps) - 1)
        places.append(start + steps[free] * way)
    return np.array(places)


def _distances(points: Array, segments: Array) -> Array:
    """From each point to the nearest segment."""
    start, end = (segments[:, side, 0] + 1j * segments[:, side, 1] for side in (0, 1))
    offsets, step = (points[:, 0] + 1j * points[:, 1])[:, None] - start, end - start
    shares = np.clip((offsets * step.conj()).real / np.maximum(abs(step) ** 2, 1e-12), 0, 1)
    return abs(offsets - shares * step).min(axis=1, initial=np.inf)


def _on_ring(tips: Tips, room: float, line: float) -> tuple[float, Array, Array]:
    """Each name stands as near as it can to where its tip points. Gives scale, places, angles."""
    points, radius = tips.edges.reshape(-1, 2), ring_radius(tips.names, room, 1.06)
    centre = (points.min(axis=0) + points.max(axis=0)) / 2
    scale = 0.96 * radius / (np.hypot(*(points - centre).T).max() or 1.0)
    offsets = scale * (tips.places - centre)
    aside = (offsets * direction(tips.angles + math.pi / 2)).sum(axis=1)
    wanted = tips.angles + np.arcsin(aside / radius)
    angles = -_spread(-wanted, 2 * math.atan(line / 2 / radius))
    return scale, scale * centre + radius * direction(angles), angles


def _spread(angles: Array, gap: float) -> Array:
    """Rising angles near to these that are at least `gap` apart, all the way round."""
    count = len(angles)
    steps = gap * np.arange(3 * count)
    slack = np.concatenate([angles - math.tau, angles, angles + math.tau]) - steps
    forwards, backwards = np.maximum.accumulate(slack), np.minimum.accumulate(slack[::-1])[::-1]
    return ((forwards + backwards) / 2 + steps)[count : 2 * count]
