"""Lines, marks and labels at places in points, before they become a figure.

Everything is laid out for type of `SIZE` points, so a label's room is known before it is drawn.
`report/sheet.py` then scales the whole to the figure's width.
"""

import math
import re
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator

from lexiphy.report.fonts import font_families, text_size
from lexiphy.report.style import GREY

Array = np.ndarray
Place = Sequence[float] | Array

SIZE = 8.0
SMALL = 6.0
GAP = 4.0  # between a tip and its name, with room for a mark
_LONGEST_NAME = 100


class Pen(NamedTuple):
    colour: str = "black"
    width: float = 0.7
    dotted: bool = False


class Mark(NamedTuple):
    colour: str
    shape: str = "o"
    size: float = 4.0


LEADER = Pen(GREY, 0.4, dotted=True)


class Label(NamedTuple):
    """One line of text that starts at a place and runs in a direction, in radians."""

    text: str
    place: Place
    angle: float = 0.0
    colour: str = "black"
    size: float = SIZE

    def corners(self) -> Array:
        width, height = text_size(self.text, self.size)
        along, across = width * direction(self.angle), height * direction(self.angle + math.pi / 2)
        return self.place + np.array([0 * along, along, along + across, across]) - across / 2


class Drawing:
    def __init__(self) -> None:
        self.lines: dict[Pen, list[Array]] = defaultdict(list)
        self.marks: dict[Mark, list[Place]] = defaultdict(list)
        self.labels: list[Label] = []

    def line(self, points: Sequence[Place] | Array, pen: Pen) -> None:
        self.lines[pen].append(np.asarray(points, float))

    def name(self, name: str, tip: Place, place: Place, angle: float, mark: Mark | None) -> None:
        """A tip's mark, and its name just past `place`. Dots lead there from the tip."""
        if math.dist(tip, place) > 1:
            self.line([tip, place], LEADER)
        if mark:
            self.marks[mark].append(tip)
        start = place + GAP * direction(angle)
        self.labels.append(Label(shown(name), start, angle, mark.colour if mark else "black"))

    def bounds(self) -> tuple[Array, Array]:
        """The lower left and the upper right corner of all that is drawn."""
        points = [line for lines in self.lines.values() for line in lines]
        points += [label.corners() for label in self.labels]
        for mark, places in self.marks.items():
            points += [np.array(places) - mark.size / 2, np.array(places) + mark.size / 2]
        stacked = np.vstack(points)
        return stacked.min(axis=0), stacked.max(axis=0)

    def scale_bar(
        self, place: Place, scale: float, most: float, angle: float = 0.0, unit: str = ""
    ) -> None:
        """A round distance of at most `most` points, at `scale` points for a distance of 1."""
        steps = MaxNLocator(1, steps=[1, 2, 5], min_n_ticks=2).tick_values(0, most / scale)
        distance = steps[1] if steps[1] * scale <= most else steps[1] / 2
        end = place + distance * scale * direction(angle)
        self.line([place, end], Pen())
        self.labels.append(Label(f"{distance:g}{unit}", end + GAP * direction(angle), angle))

    def paint(self, axes: Axes, zoom: float) -> None:
        """Put it on axes in which one of the drawing's points measures `zoom` points."""
        for pen, lines in self.lines.items():
            patch = PathPatch(joined(lines), fill=False, color=pen.colour, lw=pen.width * zoom)
            patch.set(linestyle=(0, (1, 3)) if pen.dotted else "-", capstyle="round", clip_on=False)
            patch.set(joinstyle="round", snap=False)
            axes.add_artist(patch)
        for mark, places in self.marks.items():
            dots = Line2D(*np.array(places).T, ls="", marker=mark.shape, color=mark.colour)
            dots.set(markersize=mark.size * zoom, markeredgewidth=0, clip_on=False)
            axes.add_artist(dots)
        for label in self.labels:
            axes.add_artist(_text(label, zoom)).set_clip_on(False)


def _text(label: Label, zoom: float) -> Text:
    """Text that runs leftwards is turned over, so that none is upside down."""
    leftwards = math.cos(label.angle) < -1e-9
    return Text(
        label.place[0],
        label.place[1],
        label.text,
        color=label.colour,
        fontsize=label.size * zoom,
        fontfamily=list(font_families(label.text)),
        rotation=round(math.degrees(label.angle) + 180 * leftwards, 6),
        rotation_mode="anchor",
        horizontalalignment="right" if leftwards else "left",
        verticalalignment="center",
        parse_math=False,
        usetex=False,
    )


def joined(lines: Sequence[Array]) -> Path:
    """Many lines as one path, which is far quicker to draw and to save."""
    sizes = np.array([len(line) for line in lines], int)
    codes = np.full(sizes.sum(), Path.LINETO)
    codes[sizes.cumsum() - sizes] = Path.MOVETO
    return Path(np.vstack([np.empty((0, 2)), *lines]), codes)


def direction(angle: float | Array) -> Array:
    return np.stack([np.cos(angle), np.sin(angle)], axis=-1)


def one_line(text: object) -> str:
    return re.sub("[\x00-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]", " ", str(text))


def shown(name: object) -> str:
    """A name on one line. An endless one keeps its start and its end."""
    text, half = one_line(name), _LONGEST_NAME // 2
    return text if len(text) <= _LONGEST_NAME else f"{text[: half - 1]}…{text[-half:]}"


def name_widths(names: Iterable[str]) -> Array:
    """The points that each name takes beyond its tip."""
    return GAP + np.array([text_size(shown(name), SIZE)[0] for name in names])


def line_height(names: Iterable[str]) -> float:
    """The room across a name that keeps it clear of the next; some scripts are tall."""
    return 1 + max(text_size(shown(name), SIZE)[1] for name in names)


def wrapped(text: str, room: float, size: float = SIZE) -> list[str]:
    """A text as lines of at most `room` points."""
    lines = [text := one_line(text)] if text else []
    while (widest := max((text_size(line, size)[0] for line in lines), default=0)) > room:
        if not (letters := int(max(map(len, lines)) * room / widest)):
            break
        lines = textwrap.wrap(text, letters)
    return lines
