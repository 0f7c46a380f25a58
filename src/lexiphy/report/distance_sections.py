"""The distances of a classification study: how they are spread, and what they cost."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, cast

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from lexiphy.distances.registry import find_measure
from lexiphy.report.section import Section
from lexiphy.report.style import COLOURS, panel_grid, with_legend
from lexiphy.studies.stored import load_labels
from lexiphy.support.files import read_json
from lexiphy.support.matrices import load_condensed, row_start

_MOST_ROWS = 2000
_LOOKS: dict[str, dict[str, Any]] = {
    "between families": {"fill": True, "color": "#bbbbbb"},
    "within a family": {"color": COLOURS[0], "linewidth": 1.3},
}


def distances_section(section: Section, arrays: Path, matrices: Sequence[Path]) -> None:
    names = load_labels(arrays).family
    families, size = np.unique(names, return_inverse=True)[1], len(names)
    rows = [row for row in range(0, size, -(-size // _MOST_ROWS)) if names[row]]
    if len(set(names) - {""}) < 2:
        return
    same = np.concatenate([families[row + 1 :] == families[row] for row in rows])
    panels = panel_grid(len(matrices), width=11, margin=7, height=17)
    for axes, path in zip(panels, matrices, strict=True):
        matrix = load_condensed(path)
        values = np.concatenate(
            [matrix[row_start(row, size) : row_start(row + 1, size)] for row in rows]
        )
        known = np.isfinite(values)
        edges = np.histogram_bin_edges(values[known], 60 if size > 200 else 20)
        for (label, look), chosen in zip(_LOOKS.items(), (~same, same), strict=True):
            counts = np.histogram(values[chosen & known], edges)[0]
            axes.stairs(counts / max(1, counts.sum()), edges, label=label, **look)
        axes.set(xlabel=path.stem, yscale="log")
        axes.yaxis.set_major_formatter("{x:g}")
        axes.yaxis.set_minor_formatter("")
        axes.locator_params(axis="x", nbins=3)
    panels[0].set_ylabel("share of pairs (log scale)")
    figure = with_legend(cast(Figure, panels[0].figure))
    text = "The less the two overlap, the better a measure tells families apart."
    section.figure("distances", "Distances within and between families", text, figure)


def times_section(section: Section, files: Sequence[Path]) -> None:
    seconds: Counter[str] = Counter()
    for path in files:
        seconds[path.name.partition(".")[0]] += read_json(path)
    rows = [
        (name, measure.cost if (measure := find_measure(name)) else "", time)
        for name, time in seconds.items()
    ]
    text = (
        "The work for one pair of lists of C concepts with words of m and n segments, or with "
        "profiles of G n-grams; and the CPU time of the whole matrix in this run."
    )
    table = pd.DataFrame(rows, columns=["measure", "complexity", "seconds"])
    table = table.sort_values("seconds", kind="stable")
    section.table("times", "Cost (Rama & Borin, Table 4)", text, table, 2)
