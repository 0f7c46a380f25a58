"""The scores of a classification study's measures."""

from collections.abc import Mapping
from pathlib import Path
from typing import cast

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from lexiphy.distances.registry import SMOOTH, find_measure
from lexiphy.evaluation.registry import PAPER_SCORES, SCORES, column_of, score_of
from lexiphy.evaluation.significance import mean_interval, sign_test
from lexiphy.evaluation.summary import direction, score_names, summarise
from lexiphy.report.families import family_names
from lexiphy.report.section import Section
from lexiphy.report.style import (
    COLOURS,
    figure_ems,
    new_figure,
    panel_grid,
    styled_size,
    text_width,
)
from lexiphy.report.tables import best_of_columns, best_of_rows
from lexiphy.studies.tuning import TUNING_FAMILIES
from lexiphy.support.errors import some
from lexiphy.support.files import read_table

_BASELINE = "LDND"
_RANKED_TREES = "nj"
_RANKED_BY = "gamma"


def ranking_section(
    section: Section, scores_file: Path, rho_file: Path, seed: int, tuned_on: bool
) -> None:
    scores = read_table(scores_file)
    if undefined := [name for name in score_names(scores) if scores[name].isna().all()]:
        section.note(
            f"Left out for want of a classification: {some(undefined)}. "
            "dist and auc need two families, rw two genera in a family, and the others a "
            "classification path."
        )
    scores = scores.drop(columns=undefined)
    if not score_names(scores):
        return
    title = "Mean scores over families (Rama & Borin, Table 2)"
    by = _RANKED_BY if _RANKED_BY in scores else score_names(scores)[0]
    summary = _sorted_means(scores, by)
    best = best_of_columns(summary, {name: direction(name) for name in score_names(scores)})
    section.table("summary", title, f"The best by {by} comes first.", summary, best=best)
    _tell_standing(section, scores, by, tuned_on)
    headlines = (column_of(name, _RANKED_TREES) for name in SCORES if SCORES[name].headline)
    if shown := [column for column in headlines if column in scores]:
        text = f"Means over families, with 95% bootstrap intervals, in the order of {by}."
        figure = _ranking(scores, summary.set_index("measure")[shown], seed)
        section.figure("ranking", "The measures, ranked", text, figure)
    rho = read_table(rho_file).dropna()
    if len(rho):
        title = "Rank correlations (Rama & Borin, Table 3)"
        section.table("correlations", title, "Spearman's rho over the measures' means.", rho, 2)
    if _BASELINE in set(scores["measure"]) and any(map(_is_tuned, scores["measure"].unique())):
        text = "Mean gains over families, and the one-sided sign test of each."
        if tuned_on:
            text += (
                f" Settings were chosen on the tuning families ({', '.join(TUNING_FAMILIES)}); the"
                " others are held out. The sound weights were learned from the words of both."
            )
        _show_gains(section, text, gains(scores, tuned_on))


def _show_gains(section: Section, text: str, table: pd.DataFrame) -> None:
    """The largest gain comes first among those in one score on the same families."""
    blocks = table.groupby(["families", "score"], sort=False).ngroup()
    gain = table["change"].astype(float) * table["score"].map(direction).astype(float)
    best = (gain == gain.groupby(blocks).transform("max")).to_frame("value")
    table = table.iloc[np.lexsort((-gain, blocks))]
    section.table("gains", f"Gains over {_BASELINE}", text, table, best=best)


def _sorted_means(scores: pd.DataFrame, by: str) -> pd.DataFrame:
    return summarise(scores).sort_values(by, ascending=direction(by) < 0, kind="stable")


def _tell_standing(section: Section, scores: pd.DataFrame, by: str, tuned_on: bool) -> None:
    """A tuned measure competes only on the families that it was not tuned on."""
    held_out = tuned_on and any(map(_is_tuned, scores["measure"].unique()))
    if held_out:
        scores = scores[~scores["family"].isin(TUNING_FAMILIES)]
    means = _sorted_means(scores, by).set_index("measure")[by].dropna()
    if len(means) < 2:
        return
    table = scores.pivot(index="family", columns="measure", values=by).dropna(how="all")
    wins, losses, p = sign_test(*(table[name] * direction(by) for name in means.index[:2]))
    families = "held-out " * held_out + ("family" if len(table) == 1 else "families")
    text = f"mean {by} over {len(table)} {families}; wins {wins}, losses {losses}, p = {p:.2g}"
    section.standing("distance measure", by, means, text, 3)


def _is_tuned(name: str) -> bool:
    """Whether a measure has settings that were chosen on the tuning families."""
    measure = find_measure(name)
    return name.lower().endswith(SMOOTH) or bool(measure and measure.entry.tuned)


def gains(scores: pd.DataFrame, tuned_on: bool) -> pd.DataFrame:
    names = sorted(set(scores["family"]))
    parts = {"all": names}
    if tuned_on:
        parts = {
            "held out": [name for name in names if name not in TUNING_FAMILIES],
            "tuning": [name for name in names if name in TUNING_FAMILIES],
        }
    shown = [
        name for name in score_names(scores) if score_of(name).headline and score_of(name).bounded
    ]
    rows = []
    for part, families in parts.items():
        if not families:
            continue
        for score in shown:
            table = scores.pivot(index="family", columns="measure", values=score).loc[families]
            base, sign = table.pop(_BASELINE), direction(score)
            for measure in filter(_is_tuned, table):
                own = table[measure]
                test = sign_test(own * sign, base * sign)
                rows.append(
                    (part, score, measure, base.mean(), own.mean(), own.mean() - base.mean(), *test)
                )
    columns = ["families", "score", "measure", _BASELINE, "value", "change", "wins", "losses", "p"]
    return pd.DataFrame(rows, columns=columns)


def _ranking(scores: pd.DataFrame, means: pd.DataFrame, seed: int) -> Figure:
    """A panel for each column of `means`, all in its order, so that a measure is one row."""
    order, shown = means.index[::-1], list(means.columns)
    panels = panel_grid(len(shown), 9, margin=text_width(order) + 2, height=1.15 * len(order) + 5)
    for axes, score in zip(panels, shown, strict=True):
        for row, measure in enumerate(order):
            values = scores[score][scores["measure"] == measure].dropna()
            if len(values):
                axes.plot(mean_interval(values, seed), (row, row), color=COLOURS[0], linewidth=1)
        axes.plot(means[score][order], range(len(order)), "o", color="black", markersize=3)
        axes.set_title(score + ("\n(lower is better)" if direction(score) < 0 else ""))
        axes.set_yticks(range(len(order)), order)
        axes.locator_params(axis="x", nbins=2, min_n_ticks=2)
        axes.grid(axis="y", color="#e4e4e4")
        axes.tick_params(axis="y", length=0)
    return cast(Figure, panels[0].figure)


def families_section(section: Section, scores_file: Path, lists_file: Path) -> None:
    scores, names = read_table(scores_file), family_names(lists_file)
    for number, score in sorted((SCORES[name].paper_table, name) for name in PAPER_SCORES):
        table = scores.pivot(index="family", columns="measure", values=score).dropna(how="all")
        if table.empty:
            continue
        table = table.loc[_best_first(table.mean(axis=1)), _best_first(table.mean())]
        title, rows = f"{score} by family (Rama & Borin, Table {number})", table.reset_index()
        text = "The measure and the family with the highest mean come first."
        section.table(score, title, text, rows, best=best_of_rows(rows), names=names)
        if SCORES[score].bounded:
            text = f"Families where {score} is undefined are left out."
            figure = _heat_map(table, score, names)
            section.figure(f"{score}-heat-map", f"{score} by family and measure", text, figure)


def _best_first(means: pd.Series) -> pd.Index:
    return means.sort_values(ascending=False, kind="stable").index


def _heat_map(table: pd.DataFrame, score: str, names: Mapping[str, str]) -> Figure:
    """In a narrow figure, families keep their codes and then the measures' labels shrink."""
    for shown in (names, {}):
        labels = [shown.get(family, family)[:32] for family in table.index]
        column_ems = (figure_ems() - text_width(labels) - 3) / table.shape[1]
        if column_ems > 1.1:
            break
    figure = new_figure(max(8, len(table)) + 7 + 0.8 * text_width(table.columns))
    axes = figure.subplots()
    cells = axes.pcolormesh(np.ma.masked_invalid(table.to_numpy(float)), cmap="cividis", vmax=1)
    size = styled_size()["font_size"] * min(1, column_ems / 1.1)
    axes.set_xticks(np.arange(table.shape[1]) + 0.5, table.columns, rotation=90, fontsize=size)
    axes.set_yticks(np.arange(len(table)) + 0.5, labels)
    axes.invert_yaxis()
    figure.colorbar(cells, label=score, location="top", aspect=30, pad=0.01, ticks=MaxNLocator(4))
    return figure


def tests_section(section: Section, tests_file: Path, alpha: float) -> None:
    tests = read_table(tests_file)
    if tests.empty:
        return
    text = (
        "Each measure against the next best, by a one-sided sign test over families. q is p after "
        f"Benjamini and Hochberg's correction within one score, and is significant up to {alpha}."
    )
    if len(found := tests[tests["significant"]].drop(columns="significant")):
        section.table("significant", "Significant differences", text, found)
    else:
        section.note(f"No difference between neighbouring measures is significant at {alpha}.")
    section.table("tests", "All sign tests", "" if len(found) else text, tests)


def groups_section(section: Section, groups_file: Path) -> None:
    text = (
        "One measure groups the lists, without being told their families; another gives each group "
        "a tree. Precision, recall and fscore are B-Cubed against the known families. best_fscore "
        "is that of the best cut, which needs them. gqd is the mean over groups of ten or more."
    )
    table = read_table(groups_file).sort_values("fscore", ascending=False, kind="stable")
    best = best_of_columns(table, {"precision": 1, "recall": 1, "fscore": 1, "gqd": -1})
    section.table("groups", "Classification from scratch", text, table, best=best)
    folder = groups_file.with_suffix("")
    files = {
        pair: {"groups": folder / f"{pair}.tsv", "trees": folder / f"{pair}.nwk"}
        for pair in table["family_measure"] + "+" + table["tree_measure"]
    }
    section.links("The groups and their trees", f"In {folder.as_posix()}.", files)
