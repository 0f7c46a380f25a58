"""The results of the studies of many data sets, in which each family counts once."""

from pathlib import Path

import pandas as pd
from matplotlib.axes import Axes

from lexiphy.cognates.registry import COGNATE_METHODS, OWN
from lexiphy.evaluation.over_families import overall_means
from lexiphy.evaluation.registry import score_of
from lexiphy.report.cognate_sections import method_styles
from lexiphy.report.section import Section
from lexiphy.report.style import COLOURS, new_figure, with_legend
from lexiphy.report.tables import best_of_columns
from lexiphy.studies.detector import MORPHEME_TRAINING
from lexiphy.support.errors import some
from lexiphy.support.files import read_table

_MEANS = (
    "Each family counts once, with the mean of its data sets. low and high bound a 95% bootstrap "
    "interval over families; mean_of_sets counts each data set once instead."
)
_TESTS = (
    "Each two methods: the mean gain with its 95% interval, the families won and lost, and a "
    "two-sided sign test. q allows for the number of tests; significant means q is at most {}."
)
_B_CUBED = {"fscore": "F over words (%)", "partial_fscore": "F over morphemes (%)"}


def overall_section(
    section: Section, families_file: Path, means_file: Path, tests_file: Path, alpha: float
) -> None:
    families, means, tests = _in_percent(families_file, means_file, tests_file)
    _comparison(section, families, means, tests, _B_CUBED, alpha, 1)


def agreement_section(
    section: Section,
    scores_file: Path,
    families_file: Path,
    means_file: Path,
    tests_file: Path,
    alpha: float,
) -> None:
    families, means, tests = map(read_table, (families_file, means_file, tests_file))
    titles = {
        score: score.replace("gqd_", "GQD of the trees by ") for score in means["score"].unique()
    }
    section.note(
        f"A name in capitals is a word measure. The others are distances from cognates: {OWN} "
        "from the data's own sets, and combined-probabilities from combined before it makes sets."
    )
    _verdict(section, means[means["score"] == "gamma"], tests[tests["score"] == "gamma"])
    _comparison(section, families, means, tests, titles, alpha, 3)
    scores = read_table(scores_file)
    text = "A score is empty where the classification resolves too little."
    section.table("scores", "Scores by data set", text, scores)


def morphemes_section(section: Section, partial_file: Path) -> None:
    scores = read_table(partial_file)
    if scores.empty:
        section.note("No data set has sets of morphemes, so none are scored.")
        return
    seen = scores["data"][scores["data"].isin(MORPHEME_TRAINING) & (scores["method"] == "combined")]
    if len(seen):
        section.note(
            f"combined's weights for morphemes were fitted on {some(seen, 50)}, so its F over "
            "morphemes there may be too high."
        )
    ranked = scores.groupby("method")["fscore"].mean().sort_values(ascending=False, kind="stable")
    table = _wide(scores.assign(value=100 * scores["fscore"]), ["data"], ranked.index.tolist())
    section.table("partial", "F over morphemes (%) by data set", "", table, 1, best=_best(table, 1))


def sweep_section(section: Section, sweep_file: Path, seed: int) -> None:
    sweep = read_table(sweep_file)
    sweep = sweep.assign(score="fscore", value=100 * sweep["fscore"])
    means = overall_means(
        sweep.sort_values("threshold", kind="stable"), seed, ["method", "threshold"]
    )
    figure = new_figure(24)
    axes = figure.subplots()
    _lines(axes, means, "threshold")
    for method, rows in means.groupby("method"):
        default = rows[rows["threshold"] == COGNATE_METHODS[str(method)].threshold]
        axes.plot(default["threshold"], default["mean"], "ko", markersize=10, fillstyle="none")
    axes.set(xlabel="threshold", ylabel=_B_CUBED["fscore"])
    text = (
        "Means over families; a ring marks a method's default. The peak of a curve is chosen on "
        "the data that it is scored on, so it flatters the method."
    )
    section.figure("sweep", "F by threshold", text, with_legend(figure))
    table = means.sort_values(["method", "threshold"])
    section.table("thresholds", "F (%) by threshold", _MEANS, table, 2)


def sizes_section(
    section: Section, families_file: Path, means_file: Path, tests_file: Path, alpha: float
) -> None:
    _, means, tests = map(_with_items, _in_percent(families_file, means_file, tests_file))
    section.note(f"{means['data_sets'].max()} of the data sets have enough concepts, and are used.")
    labels = {"recall": "recall (%)", "fscore": "F (%)", "loss": "loss of F (points)"}
    figure = new_figure(44)
    for axes, (score, label) in zip(figure.subplots(3, sharex=True), labels.items(), strict=True):
        _lines(axes, means[means["score"] == score], "items", bands=True)
        axes.set_ylabel(label)
    figure.axes[-1].set_xlabel("concepts in the sample")
    text = (
        "Means over families, with 95% intervals. The loss is how much more the sets found in the "
        "whole list score on a sample's concepts: it is 0 for a method that judges each alone."
    )
    section.figure("sizes", "How many concepts are enough?", text, with_legend(figure))
    section.table("means", "Scores (%) by sample size", _MEANS, means, 2)
    tests = tests[tests["score"] == "fscore"].drop(columns="score")
    section.table("tests", "Differences in F by sample size", _TESTS.format(alpha), tests)


def _verdict(section: Section, means: pd.DataFrame, tests: pd.DataFrame) -> None:
    """The report names a best distance only if it is significantly ahead of some other."""
    if len(means) < 2:
        return
    ranked = means.set_index("method")["mean"].sort_values(ascending=False, kind="stable")
    beaten = tests["significant"][tests["better"] == ranked.index[0]].sum()
    text = f"significantly ahead of {beaten or 'none'} of the other {len(ranked) - 1}"
    section.note(
        f"Gamma is defined for {means['data_sets'].max()} of the data sets. {ranked.index[0]} has "
        f"the highest mean, and is {text}."
    )
    if beaten:
        section.standing("distance measure", "gamma", ranked, f"mean gamma; {text}", 3)


def _in_percent(*files: Path) -> list[pd.DataFrame]:
    tables = list(map(read_table, files))
    for table in tables:
        columns = ["value", "mean", "mean_of_sets", "gain", "low", "high"]
        table[table.columns.intersection(columns)] *= 100
    return tables


def _with_items(table: pd.DataFrame) -> pd.DataFrame:
    """`fscore_50` as the score `fscore` at 50 `items`."""
    parts = table["score"].astype(str).str.extract(r"(.+)_(\d+)")
    table.insert(1, "items", parts[1].astype(int))
    return table.assign(score=parts[0])


def _comparison(
    section: Section,
    families: pd.DataFrame,
    means: pd.DataFrame,
    tests: pd.DataFrame,
    titles: dict[str, str],
    alpha: float,
    digits: int,
) -> None:
    """For each score: the ranking, the means by family, and the tests."""
    for score in means["score"].unique():
        by_family, ranked, tested = (
            table[table["score"] == score].drop(columns="score")
            for table in (families, means, tests)
        )
        is_error = score not in _B_CUBED and score_of(score).lower_is_better
        ranked, title = ranked.sort_values("mean", ascending=is_error, kind="stable"), titles[score]
        figure = new_figure(1.6 * len(ranked) + 5)
        _ranking(figure.subplots(), ranked, title + ", lower is better" * is_error)
        text = "Means over families, with 95% intervals; the best is at the top."
        section.figure(f"ranking-{score}", f"The ranking by {title}", text, figure)
        name = f"Means over families: {title}"
        section.table(f"means-{score}", name, _MEANS, ranked, digits, words=[score])
        table = _wide(by_family, ["family", "data_sets"], ranked["method"].tolist())
        best = _best(table, 2, -1 if is_error else 1)
        section.table(f"families-{score}", f"By family: {title}", "", table, digits, best=best)
        if len(tested):
            section.table(f"tests-{score}", f"Sign tests: {title}", _TESTS.format(alpha), tested)


def _wide(table: pd.DataFrame, index: list[str], methods: list[str]) -> pd.DataFrame:
    return table.pivot(index=index, columns="method", values="value")[methods].reset_index()


def _best(table: pd.DataFrame, labels: int, direction: int = 1) -> pd.DataFrame:
    """Where each row has its best value, after some columns of labels."""
    values = table.iloc[:, labels:].T
    return best_of_columns(values, dict.fromkeys(values, direction)).T


def _ranking(axes: Axes, means: pd.DataFrame, label: str) -> None:
    places = range(len(means))
    axes.hlines(places, means["low"], means["high"], color=COLOURS[0], linewidth=1)
    axes.plot(means["mean"], places, "o", color=COLOURS[0], markersize=4)
    axes.set_yticks(places, [str(name)[-30:] for name in means["method"]])
    axes.set(xlabel=label, ylim=(len(means) - 0.5, -0.5))
    axes.grid(axis="x", color="#e4e4e4")


def _lines(axes: Axes, means: pd.DataFrame, along: str, bands: bool = False) -> None:
    for method, rows in means.groupby("method", sort=False):
        look = method_styles(means["method"])[str(method)]
        axes.plot(rows[along], rows["mean"], label=method, linewidth=1, markersize=3.5, **look)
        if bands:
            shade = {"color": look["color"], "alpha": 0.12, "linewidth": 0}
            axes.fill_between(rows[along], rows["low"], rows["high"], **shade)
    axes.grid(color="#e4e4e4")
