"""Scoring distances of any kind on each of many data sets, against its classification."""

import logging
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from lexiphy.evaluation.registry import column_of
from lexiphy.studies.many_sets import data_labels
from lexiphy.studies.matrix_scores import score_distances
from lexiphy.studies.selection import read_data
from lexiphy.support.errors import LexiphyError
from lexiphy.wordlists.wordlist import Wordlist

# From a word list and its source to some matrices, each with its name.
Matrices = Callable[[Wordlist, Mapping[str, Any]], Iterable[tuple[str, pd.DataFrame]]]
_FEWEST_LANGUAGES = 3  # gamma compares triplets


def score_sets(
    settings: Mapping[str, Any], matrices: Matrices, threads: int
) -> list[dict[str, Any]]:
    """Gamma and GQD for each source and matrix, over the languages that the reference places."""
    reference, trees, rows = settings["reference"], settings["trees"], []
    columns = ["gamma", *(column_of("gqd", method) for method in trees)]
    for source in settings["sources"]:
        words = read_data(source)
        paths = words.languages.loc[words.languages[reference] != "", [reference]]
        if len(paths) < _FEWEST_LANGUAGES:
            logging.getLogger("lexiphy").warning(
                "%s is left out: %s places too few of its languages.", source["name"], reference
            )
            continue
        labels = data_labels(source["name"], words) | {"languages": len(paths)}
        for name, matrix in matrices(words, source):
            placed = matrix.reindex(index=paths.index, columns=paths.index)
            placed = placed.mask(np.eye(len(paths), dtype=bool), 0)
            scores = score_distances(
                placed, paths, reference=reference, trees=trees, threads=threads
            )
            rows.append(labels | {"method": name} | scores.iloc[0][columns].to_dict())
    if not rows:
        raise LexiphyError(
            f"no data set has {_FEWEST_LANGUAGES} languages with a place in {reference}: "
            "give them Glottocodes or a classification, or choose another reference"
        )
    return rows
