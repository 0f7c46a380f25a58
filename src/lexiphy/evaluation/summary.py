"""Measures' mean scores over families."""

from itertools import combinations

import pandas as pd

from lexiphy.evaluation.registry import score_of

_CORRELATED = ["gamma", "dist", "rw"]  # Rama & Borin's Table 3, in its order


def score_names(scores: pd.DataFrame) -> list[str]:
    return [name for name in scores if name not in ("measure", "family", "lists")]


def direction(score: str) -> int:
    """1 where more is better, -1 where less is."""
    return -1 if score_of(score).lower_is_better else 1


def summarise(scores: pd.DataFrame) -> pd.DataFrame:
    """Each score's mean over the families where it is defined."""
    return scores.groupby("measure", sort=False)[score_names(scores)].mean().reset_index()


def correlations(summary: pd.DataFrame) -> pd.DataFrame:
    """Spearman's rho between the paper's three scores, over the measures' means."""
    rho = summary[_CORRELATED].astype(float).corr("spearman", min_periods=3)
    rows = [(a, b, rho.at[a, b]) for a, b in combinations(rho, 2)]
    return pd.DataFrame(rows, columns=["score", "other", "rho"])
