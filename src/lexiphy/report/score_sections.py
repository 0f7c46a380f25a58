"""The scores of a classification study's measures."""

from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from lexiphy.distances.registry import SMOOTH, find_measure
from lexiphy.evaluation.registry import PAPER_SCORES, SCORES, column_of, score_of
from lexiphy.evaluation.significance import mean_interval, sign_test
from lexiphy.evaluation.summary import direction, score_names, summarise
from lexiphy.report.section import Section
from lexiphy.report.style import COLOURS, new_figure
from lexiphy.studies.tuning import TUNING_FAMILIES
from lexiphy.support.errors import some
from lexiphy.support.files import read_table

_BASELINE = "LDND"
_RANKED_TREES = "nj"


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
    section.table("summary", title, _meanings(score_names(scores)), summarise(scores))
    headlines = (column_of(name, _RANKED_TREES) for name in SCORES if SCORES[name].headline)
    if shown := [column for column in headlines if column in scores]:
        text = "Means over families, with 95% bootstrap intervals."
        section.figure("ranking", "The measures, ranked", text, _ranking(scores, shown, seed))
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
        section.table("gains", f"Gains over {_BASELINE}", text, gains(scores, tuned_on))


def _meanings(columns: list[str]) -> str:
    used = set(map(score_of, columns))
    return " ".join(
        f"{name}: {score.about}{'; lower is better' * score.lower_is_better}."
        for name, score in SCORES.items()
        if score in used
    )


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


def _ranking(scores: pd.DataFrame, shown: list[str], seed: int) -> Figure:
    """One order for all panels, by the mean rank, so that a measure is one row."""
    means = summarise(scores).set_index("measure")[shown]
    order = (
        (means * list(map(direction, shown))).rank().mean(axis=1).sort_values(kind="stable").index
    )
    figure = new_figure(1.15 * len(order) + 5)
    panels = figure.subplots(1, len(shown), sharey=True, squeeze=False)[0]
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
    return figure


def families_section(section: Section, scores_file: Path) -> None:
    scores = read_table(scores_file)
    for number, score in sorted((SCORES[name].paper_table, name) for name in PAPER_SCORES):
        table = scores.pivot(index="family", columns="measure", values=score).dropna(how="all")
        table = table[table.mean().sort_values(ascending=False, kind="stable").index]
        if len(table):
            title = f"{score} by family (Rama & Borin, Table {number})"
            section.table(score, title, "The best measure comes first.", table.reset_index())
        if len(table) and SCORES[score].bounded:
            text = f"Families where {score} is undefined are left out."
            section.figure(
                f"{score}-heat-map", f"{score} by family and measure", text, _heat_map(table, score)
            )


def _heat_map(table: pd.DataFrame, score: str) -> Figure:
    table = table.loc[table.mean(axis=1).sort_values(ascending=False, kind="stable").index]
    figure = new_figure(max(8, len(table)) + 3 + 0.55 * max(map(len, table.columns)))
    axes = figure.subplots()
    cells = axes.pcolormesh(np.ma.masked_invalid(table.to_numpy(float)), cmap="cividis", vmax=1)
    axes.set_xticks(np.arange(table.shape[1]) + 0.5, table.columns, rotation=90)
    axes.set_yticks(np.arange(len(table)) + 0.5, [name[:30] for name in table.index])
    axes.invert_yaxis()
    figure.colorbar(cells, label=score, aspect=max(10, len(table)))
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
    section.table("groups", "Classification from scratch", text, read_table(groups_file))
