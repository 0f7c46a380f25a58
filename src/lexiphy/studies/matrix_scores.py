"""The scores of a classification study, for a matrix in memory."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from lexiphy.studies.family_scores import score_families
from lexiphy.studies.family_trees import family_trees
from lexiphy.studies.stored import Labels
from lexiphy.support.errors import LexiphyError, some, unknown
from lexiphy.support.matrices import to_condensed
from lexiphy.trees.build import check_distances
from lexiphy.trees.registry import parse_tree_method
from lexiphy.wordlists.wordlist import Wordlist

_REFERENCES = ("ethnologue", "glottolog")


def score_distances(
    matrix: pd.DataFrame,
    languages: Wordlist | pd.DataFrame,
    *,
    reference: str = "ethnologue",
    trees: str | Sequence[str] = ("nj",),
    threads: int | None = None,
) -> pd.DataFrame:
    """How well distances agree with a known classification: a row of scores for each family.

    The columns are `lists`, `dist`, `rw`, `gamma`, `gamma_triplet` and `auc`, then `gqd_METHOD`
    and `grf_METHOD` for each tree method; docs/methods.md defines them. A score is NaN where the
    classification says too little. `.mean()` gives a study's summary.

    Args:
        matrix: A square table of distances, with NaN where one is undefined.
        languages: A word list, or a table indexed by name with any of the columns `family`,
            `genus`, `ethnologue` and `glottolog`. The last two hold paths, as `Uralic,Finnic`.
        reference: The column of paths to score against.
        trees: The tree methods whose trees are scored.
        threads: By default, one for each core.

    >>> words = lexiphy.read_wordlist("examples/words.tsv")
    >>> scores = lexiphy.score_distances(lexiphy.distance_matrix(words), words)
    >>> bool(scores.at["Indo-European", "gamma"] > 0.8)
    True
    """
    if reference not in _REFERENCES:
        raise unknown("reference", reference, _REFERENCES)
    methods = list(map(parse_tree_method, [trees] if isinstance(trees, str) else trees))
    condensed = _condensed(matrix)
    table = languages.languages if isinstance(languages, Wordlist) else languages
    labels = _labels(matrix.index, table)
    built = {method: family_trees(condensed, labels, method, threads) for method in methods}
    rows = score_families(condensed, labels, reference, built, threads)
    return pd.DataFrame(rows).set_index("family")


def _condensed(matrix: pd.DataFrame) -> np.ndarray:
    if list(matrix.index) != list(matrix.columns):
        raise LexiphyError("the matrix must have the same names on its rows and columns")
    try:
        square = matrix.to_numpy(np.float32)
    except (TypeError, ValueError) as error:
        raise LexiphyError(f"the matrix must hold numbers only: {error}") from error
    check_distances(np.where(np.isnan(square), 0, square), list(map(str, matrix.index)))
    return to_condensed(square)


def _labels(names: pd.Index, table: pd.DataFrame) -> Labels:
    if len(twice := table.index[table.index.duplicated()]):
        raise LexiphyError(f"the table of languages repeats {some(twice.unique())}")
    if len(missing := names.difference(table.index)):
        raise LexiphyError(f"the table of languages lacks {some(missing)}")
    known = table.reindex(index=names.rename("name"), columns=Labels._fields[1:])
    return Labels.of(known.astype(object).fillna(""))
