"""The scores of a family by name, each with its implementation and its traits."""

from typing import NamedTuple


class Score(NamedTuple):
    """Attributes:
    implementation: `module:function`, imported on first use. The function takes a `Family`; for
        a score `of_tree`, it takes a tree's `Joins.children` and the family's `Reference`.
    about: What a report says that it is.
    of_tree: It judges a tree, and has a column `NAME_METHOD` for each tree method.
    paper_table: The number of Rama & Borin's table of it by family; 0 if they have none.
    headline: A report ranks the measures by it.
    bounded: It cannot exceed 1, so that families can be set side by side.
    needs_family: It means nothing for lists of no known family.
    """

    implementation: str
    about: str
    lower_is_better: bool = False
    of_tree: bool = False
    paper_table: int = 0
    headline: bool = True
    bounded: bool = True
    needs_family: bool = False


SCORES = {
    "dist": Score(
        "lexiphy.evaluation.families:dist",
        "how far a family stands apart from the other lists, in standard deviations",
        paper_table=5,
        bounded=False,
        needs_family=True,
    ),
    "rw": Score("lexiphy.evaluation.families:rw", "agreement with its genera", paper_table=7),
    "gamma": Score(
        "lexiphy.evaluation.families:gamma", "agreement with its expert tree", paper_table=6
    ),
    "gamma_triplet": Score(
        "lexiphy.evaluation.families:gamma_triplet",
        "gamma with one comparison for each triplet",
        headline=False,
    ),
    "auc": Score(
        "lexiphy.evaluation.families:auc",
        "how often a pair inside the family is closer than one that leads out",
        needs_family=True,
    ),
    "gqd": Score(
        "lexiphy.evaluation.tree_distances:gqd",
        "the share of the expert tree's quartets that the inferred tree lacks",
        lower_is_better=True,
        of_tree=True,
    ),
    "grf": Score(
        "lexiphy.evaluation.tree_distances:grf",
        "the share of the expert tree's splits that the inferred tree lacks",
        lower_is_better=True,
        of_tree=True,
        headline=False,
    ),
}
PAPER_SCORES = [name for name, score in SCORES.items() if score.paper_table]


def column_of(name: str, method: str) -> str:
    """A score's column in a table of scores, for the trees of a method."""
    return f"{name}_{method}" if SCORES[name].of_tree else name


def score_of(column: str) -> Score:
    """The entry behind a column such as `rw` or `gqd_biopython_nj`."""
    return SCORES[max((name for name in SCORES if f"{column}_".startswith(f"{name}_")), key=len)]
