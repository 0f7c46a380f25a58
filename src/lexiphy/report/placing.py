"""Finding room for level labels among the lines and labels of a drawing."""

import math

import numpy as np

from lexiphy.report.drawing import Array, Drawing, Label, Pen, Place, joined
from lexiphy.report.fonts import text_size

_POINTER_FROM = 4.5  # a label further than this from what it names gets a pointer
_CROSSING = 2.0  # a point of line under a label is as bad as this many points of distance
_SPOT = 40.0  # and a pointer through another label, as this many
_MISLEADING = 15.0  # and standing right beside another mark than its own
_TRIED = 400
_SPACE = 0.4  # between two labels in a row, as a share of their height


class Room:
    """Which square points of a rectangle are taken by labels and marks, and which by lines.

    A new label never covers the first kind, and covers a line only to save a long way.
    """

    def __init__(self, drawing: Drawing, low: Array, high: Array) -> None:
        self._drawing, self._low = drawing, low
        self._shape = np.maximum(high - low, 1).astype(int)
        self._taken, self._text, self._ink = np.zeros((3, *self._shape), bool)
        self._marks = np.array([at for own in drawing.marks.values() for at in own]).reshape(-1, 2)
        for pen, lines in drawing.lines.items():
            if not pen.dotted:
                self._fill(self._ink, _along(lines))
        for label in drawing.labels:
            self._cover(label.corners(), self._taken, self._text)
        for mark, places in drawing.marks.items():
            square = mark.size / 2 * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
            for place in places:
                self._cover(place + square, self._taken)

    def write(
        self, label: Label, reach: float, lean: Place = (0, 0), pointer: bool = False
    ) -> bool:
        """Add a label as near to its place as there is room, or say that there is none in reach.

        Of equally near places it takes the one towards `lean`. `pointer` asks for a line to it
        however near it is.
        """
        anchor, size = np.asarray(label.place, float), np.array(text_size(label.text, label.size))
        if (centre := self._best(anchor, size, reach, np.asarray(lean))) is None:
            return False
        label = label._replace(place=centre - (size[0] / 2, 0))
        self._drawing.labels.append(label)
        self._cover(label.corners(), self._taken, self._text)
        line = np.array([anchor, np.clip(anchor, centre - size / 2, centre + size / 2)])
        if pointer or math.dist(*line) > _POINTER_FROM:
            self._drawing.line(line, Pen(label.colour, 0.3))
            self._fill(self._ink, _along([line]))
        return True

    def _best(self, anchor: Array, size: Array, reach: float, lean: Array) -> Array | None:
        box = np.ceil(size + (_SPACE * size[1], 0)).astype(int)
        first = np.maximum(anchor - self._low - box - reach, 0).astype(int)
        last = np.minimum(anchor - self._low + box + reach, self._shape).astype(int)
        if (last - first < box).any():
            return None
        window = np.s_[first[0] : last[0], first[1] : last[1]]
        free = _box_sums(self._taken[window], box) == 0
        if not free.any():
            return None
        centres = np.argwhere(free) + first + box / 2 + self._low
        ways = np.clip(anchor, centres - size / 2, centres + size / 2) - anchor
        costs = np.hypot(*ways.T) + 0.1 * np.hypot(*(centres - anchor - lean * size).T)
        costs += _CROSSING * _box_sums(self._ink[window], box)[free]
        limit = np.partition(costs, min(_TRIED, len(costs) - 1))[:_TRIED].max()
        centres, ways, costs = (values[costs <= limit] for values in (centres, ways, costs))
        pointers = self._cells(anchor + np.linspace(0, 0.95, 24)[:, None, None] * ways)
        costs += _SPOT * self._text[pointers].any(axis=0)
        marks = self._marks[(abs(self._marks - anchor) < reach + 2 * size).all(axis=1)]
        gaps = np.hypot(*np.maximum(abs(marks - centres[:, None]) - size / 2, 0).T)
        beside = gaps.min(axis=0, initial=np.inf) < np.minimum(np.hypot(*ways.T) - 0.5, size[1])
        return centres[(costs + _MISLEADING * beside).argmin()]

    def _cells(self, points: Array) -> tuple[Array, Array]:
        cells = np.clip(points - self._low, 0, self._shape - 1).astype(int)
        return cells[..., 0], cells[..., 1]

    def _fill(self, grid: Array, points: Array) -> None:
        grid[self._cells(points)] = True

    def _cover(self, corners: Array, *grids: Array) -> None:
        along, across = (
            np.linspace(0, side, 2 + int(2 * math.hypot(*side)))
            for side in corners[[1, 3]] - corners[0]
        )
        for grid in grids:
            self._fill(grid, corners[0] + along[:, None] + across)


def _along(lines: list[Array]) -> Array:
    """Points on some lines, less than a point apart."""
    path = joined(lines)
    points, drawn = np.asarray(path.vertices), np.asarray(path.codes)[1:] == path.LINETO
    starts, steps = points[:-1][drawn], np.diff(points, axis=0)[drawn]
    counts = 2 + (1.5 * np.hypot(*steps.T)).astype(int)
    segment = np.repeat(np.arange(len(counts)), counts)
    shares = (np.arange(len(segment)) - (counts.cumsum() - counts)[segment]) / (counts - 1)[segment]
    return starts[segment] + shares[:, None] * steps[segment]


def _box_sums(grid: Array, box: Array) -> Array:
    """The sum of the cells under a box, for each place of its first corner."""
    sums = np.zeros(np.add(grid.shape, 1), np.int32)
    sums[1:, 1:] = grid.cumsum(axis=0, dtype=np.int32).cumsum(axis=1)
    width, height = box
    return (
        sums[width:, height:]
        - sums[:-width, height:]
        - sums[width:, :-height]
        + sums[:-width, :-height]
    )
