"""What the studies of many data sets share: a set's labels, and the tables that compare methods."""

from collections.abc import Collection, Mapping
from types import SimpleNamespace
from typing import Any

import pandas as pd

from lexiphy.evaluation.over_families import family_means, overall_means, paired_tests
from lexiphy.support.files import write_table
from lexiphy.wordlists.wordlist import Wordlist

LABELS = ["data", "family", "method"]


def data_labels(name: str, wordlist: Wordlist) -> dict[str, str]:
    """A data set's family is that of most of its languages. If none has one, it stands alone."""
    families = wordlist.languages["family"]
    commonest = families[families != ""].mode()
    return {"data": name, "family": commonest.iloc[0] if len(commonest) else name}


def one_score_a_row(table: pd.DataFrame, scores: list[str]) -> pd.DataFrame:
    return table.melt(LABELS, scores, "score").astype({"value": float})


def write_comparison(
    outputs: SimpleNamespace,
    scores: pd.DataFrame,
    settings: Mapping[str, Any],
    lower_is_better: Collection[str] = (),
) -> None:
    """A job's `families`, `means` and `tests`, from a table with one score in each row."""
    alpha, seed = settings["alpha"], settings["seed"]
    write_table(outputs.families, family_means(scores))
    write_table(outputs.means, overall_means(scores, seed))
    write_table(outputs.tests, paired_tests(scores, lower_is_better, alpha, seed))


def scores_by_size(samples: pd.DataFrame) -> pd.DataFrame:
    """Means over the samples, as the scores `fscore_SIZE`, `recall_SIZE` and `loss_SIZE`.

    The loss is the F that a sample lacks beside the whole list's sets on the same concepts.
    """
    samples = samples.assign(loss=samples["full_fscore"] - samples["fscore"])
    means = samples.groupby([*LABELS, "items"], sort=False)[["fscore", "recall", "loss"]].mean()
    rows = means.reset_index().melt([*LABELS, "items"], var_name="score")
    return rows.assign(score=rows["score"] + "_" + rows["items"].astype(str)).drop(columns="items")
