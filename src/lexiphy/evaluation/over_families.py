"""Comparing methods over many data sets, where each family counts once.

A family's data sets share languages and often sources, so they are not independent evidence.
A table of scores has the columns `data`, `family`, `method`, `score` and `value`.
"""

from collections.abc import Collection, Sequence
from itertools import combinations

import pandas as pd
from scipy import stats

from lexiphy.evaluation.significance import mean_interval, sign_test

_MEANS = ["data_sets", "families", "mean", "low", "high", "mean_of_sets"]
_TESTS = ["score", "better", "worse", "gain", "low", "high", "wins", "losses", "p"]


def comparable(scores: pd.DataFrame) -> pd.DataFrame:
    """Without each data set's scores that are undefined for any method."""
    undefined = scores["value"].isna().groupby([scores["data"], scores["score"]]).transform("any")
    return scores[~undefined]


def family_means(scores: pd.DataFrame, by: Sequence[str] = ("score", "method")) -> pd.DataFrame:
    """Each family's mean `value` over its `data_sets`."""
    groups = comparable(scores).groupby([*by, "family"], sort=False)["value"]
    return groups.agg(data_sets="size", value="mean").reset_index()


def overall_means(
    scores: pd.DataFrame, seed: int, by: Sequence[str] = ("score", "method")
) -> pd.DataFrame:
    """The mean of the families' means, with its 95% interval, and the plain mean of the sets."""
    rows = []
    for keys, group in family_means(scores, by).groupby(list(by), sort=False):
        values, sets = group["value"], group["data_sets"]
        means = values.mean(), *_interval(values, seed), (values * sets).sum() / sets.sum()
        rows.append((*keys, sets.sum(), len(values), *means))
    return pd.DataFrame(rows, columns=[*by, *_MEANS])


def paired_tests(
    scores: pd.DataFrame, lower_is_better: Collection[str], alpha: float, seed: int
) -> pd.DataFrame:
    """For each score and each two methods, the mean gain with its interval, and a sign test.

    The test is two-sided, since the data say which is the better. `q` is Benjamini-Hochberg's,
    over one score's tests.
    """
    rows = []
    for score, group in family_means(scores).groupby("score", sort=False):
        table = group.pivot(index="family", columns="method", values="value")
        table *= -1 if score in lower_is_better else 1
        for a, b in combinations(table.mean().sort_values(ascending=False, kind="stable").index, 2):
            wins, losses, _ = sign_test(table[a], table[b])
            p = stats.binomtest(wins, wins + losses).pvalue if wins + losses else 1.0
            gains = table[a] - table[b]
            rows.append((score, a, b, gains.mean(), *_interval(gains, seed), wins, losses, p))
    tests = pd.DataFrame(rows, columns=_TESTS)
    tests["q"] = tests.groupby("score")["p"].transform(stats.false_discovery_control)
    return tests.assign(significant=(tests["q"] <= alpha) & (tests["wins"] > tests["losses"]))


def _interval(values: pd.Series, seed: int) -> tuple[float, float]:
    """One family has no spread to show."""
    return mean_interval(values, seed) if len(values) > 1 else (float("nan"), float("nan"))
