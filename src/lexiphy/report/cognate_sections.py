"""The results of the cognate studies."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib.axes import Axes

from lexiphy.cognates.registry import COGNATE_METHODS, DEFAULT_METHOD
from lexiphy.report.section import Section
from lexiphy.report.style import new_figure, series_styles, with_legend
from lexiphy.report.tables import best_of_rows
from lexiphy.studies.curves import SCORES
from lexiphy.support.files import read_table

_TABLE_SIZES = (50, 100, 200, 300, 400, 500)
_TOPIC = "cognate method"
_TITLES = {"precision": "precision (%)", "recall": "recall (%)", "fscore": "F (%)"}


def samples_section(section: Section, summary_file: Path, overlap_file: Path) -> None:
    summary = read_table(summary_file)
    text = "The concepts for which two languages have cognate words, by the data's own judgments."
    overlap = read_table(overlap_file)
    overlap = overlap.sort_values(overlap.columns[-1], ascending=False, kind="stable")
    section.table("overlap", "Shared cognates (List, Table 1)", text, overlap)
    sizes = set(summary["items"])
    shown = summary[
        summary["items"].isin(_TABLE_SIZES if len(sizes & {*_TABLE_SIZES}) > 2 else sizes)
    ]
    for score in ("recall", "precision", "fscore"):
        table = (
            100
            * shown.pivot(index="items", columns="method", values=score)[summary["method"].unique()]
        )
        title = f"B-Cubed {_TITLES[score]} by sample size" + " (List, Table 2)" * (
            score == "recall"
        )
        table = table.reset_index()
        section.table(score, title, "", table, 2, best=best_of_rows(table), words=[score])
    largest = summary[summary["items"] == max(sizes)].set_index("method")["fscore"]
    text = f"F with {max(sizes)} concepts"
    section.standing(_TOPIC, "fscore", 100 * largest.sort_values(ascending=False), text, 1)
    figure = new_figure(44)
    for axes, score in zip(
        figure.subplots(3, sharex=True), ("recall", "precision", "fscore"), strict=True
    ):
        _curves(axes, summary, score, spread=True)
        axes.set_ylabel(_TITLES[score])
    figure.axes[-1].set_xlabel("concepts in the sample")
    text = (
        "Means over the samples, in a band of one standard deviation. The paper shows recall alone."
    )
    section.figure(
        "sample-size", "Scores by sample size (List, Figure 1)", text, with_legend(figure)
    )


def pairs_section(section: Section, curves_file: Path, plateaus_file: Path) -> None:
    curves = read_table(curves_file)
    pairs = curves.groupby("pair", sort=False)
    figure = new_figure(12 * len(pairs) + 3)
    for panels, (pair, rows) in zip(
        figure.subplots(len(pairs), 2, squeeze=False), pairs, strict=True
    ):
        for axes, score in zip(panels, ("recall", "fscore"), strict=True):
            _curves(axes, rows, score, spread=False)
            axes.set(title=pair, ylabel=_TITLES[score])
            axes.locator_params(axis="x", nbins=4)
    figure.supxlabel("concepts in the sample", fontsize="medium")
    section.figure(
        "pairs", "Single pairs of languages", "Means over the samples.", with_legend(figure)
    )
    text = (
        "stable_from is the size from which the curve stays within half a point of its final "
        "value. Small samples also differ by the luck of the draw. learned_from leaves that out: "
        "from there, a sample scores within half a point of what the whole list finds for the "
        "same concepts."
    )
    section.table("plateaus", "How many concepts are enough?", text, read_table(plateaus_file))


def methods_section(section: Section, scores_file: Path) -> None:
    scores = read_table(scores_file)
    scores[SCORES] *= 100
    table = scores.pivot(index="data", columns="method", values="fscore")
    means = table.mean().sort_values(ascending=False, kind="stable")
    table = table.loc[scores["data"].unique(), means.index]
    text = f"mean F over {len(table)} data set{'s' * (len(table) > 1)}"
    section.standing(_TOPIC, "fscore", means, text, 1)
    table = pd.concat([table, means.to_frame("mean").T]).rename_axis("data")
    title, rows = "Cognate detection by data set", table.reset_index()
    text = "B-Cubed F (%). The best method comes first."
    section.table("fscore", title, text, rows, 2, best=best_of_rows(rows), total=True, words=SCORES)
    figure = new_figure(1.6 * len(table) + 8)
    axes = figure.subplots()
    for method in table:
        look: dict = _styles(table)[method] | {
            "linestyle": "",
            "fillstyle": "full" if method == DEFAULT_METHOD else "none",
        }
        axes.plot(table[method], range(len(table)), label=method, markersize=5, **look)
    axes.set_yticks(range(len(table)), [name[-30:] for name in table.index])
    axes.set(xlabel=_TITLES["fscore"], ylim=(len(table) - 0.5, -0.5))
    axes.grid(axis="y", color="#e4e4e4")
    section.figure("methods", "The methods compared", "", with_legend(figure))
    scores = scores.sort_values(["data", "fscore"], ascending=[True, False])
    best = scores[SCORES] == scores.groupby("data")[SCORES].transform("max")
    section.table("scores", "Precision, recall and F (%)", "", scores, 2, best=best)


def _styles(methods: Iterable[Any]) -> dict[str, dict[str, Any]]:
    """A registered method looks the same in every figure; a user's own come after them."""
    first = ["sca", "lexstat", "ned", DEFAULT_METHOD]
    return series_styles([*dict.fromkeys([*first, *COGNATE_METHODS, *methods])])


def _curves(axes: Axes, table: pd.DataFrame, score: str, spread: bool) -> None:
    for method, rows in table.groupby("method", sort=False):
        values, look = 100 * rows[score], _styles(table["method"])[method]
        every = max(1, len(rows) // 10)
        axes.plot(
            rows["items"],
            values,
            label=method,
            linewidth=1,
            markersize=3.5,
            markevery=every,
            **look,
        )
        if spread:
            margin = 100 * rows[f"{score}_sd"].fillna(0)
            axes.fill_between(
                rows["items"],
                values - margin,
                (values + margin).clip(upper=100),
                color=look["color"],
                alpha=0.12,
                linewidth=0,
            )
    axes.grid(color="#e4e4e4")
