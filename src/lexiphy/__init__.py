"""From word lists to language trees and cognate sets, reproducibly."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from lexiphy.support.version import __version__ as __version__

if TYPE_CHECKING:
    from lexiphy.analyses.classify import classify as classify
    from lexiphy.analyses.compare_trees import compare_trees as compare_trees
    from lexiphy.analyses.language_tree import bootstrap_tree as bootstrap_tree
    from lexiphy.analyses.lexicostatistics import survey_table as survey_table
    from lexiphy.analyses.patterns import correspondence_patterns as correspondence_patterns
    from lexiphy.analyses.probability_distances import (
        probability_distances as probability_distances,
    )
    from lexiphy.cognates.detect import detect_cognates as detect_cognates
    from lexiphy.cognates.disagreements import cognate_disagreements as cognate_disagreements
    from lexiphy.distances.matrix import distance_matrix as distance_matrix
    from lexiphy.evaluation.bcubed import evaluate_cognates as evaluate_cognates
    from lexiphy.io.nearest import nearest as nearest
    from lexiphy.io.trees import draw_tree as draw_tree
    from lexiphy.io.trees import write_tree as write_tree
    from lexiphy.io.wordlists import read_wordlist as read_wordlist
    from lexiphy.io.wordlists import write_wordlist as write_wordlist
    from lexiphy.report.cognate_page import cognate_page as cognate_page
    from lexiphy.studies.launch import run_workflow as run_workflow
    from lexiphy.studies.matrix_scores import score_distances as score_distances
    from lexiphy.studies.subsets import select as select
    from lexiphy.support.errors import LexiphyError as LexiphyError
    from lexiphy.survey.analyse import analyse as analyse
    from lexiphy.trees.build import build_tree as build_tree
    from lexiphy.trees.neighbornet import delta_scores as delta_scores
    from lexiphy.trees.neighbornet import neighbor_net as neighbor_net
    from lexiphy.wordlists.coverage import coverage as coverage
    from lexiphy.wordlists.wordlist import Wordlist as Wordlist

# Loaded on first use, so that `lexiphy --help` waits for neither pandas nor numba.
_HOMES = {
    "LexiphyError": "support.errors",
    "Wordlist": "wordlists.wordlist",
    "analyse": "survey.analyse",
    "bootstrap_tree": "analyses.language_tree",
    "build_tree": "trees.build",
    "classify": "analyses.classify",
    "cognate_disagreements": "cognates.disagreements",
    "cognate_page": "report.cognate_page",
    "compare_trees": "analyses.compare_trees",
    "correspondence_patterns": "analyses.patterns",
    "coverage": "wordlists.coverage",
    "delta_scores": "trees.neighbornet",
    "detect_cognates": "cognates.detect",
    "distance_matrix": "distances.matrix",
    "draw_tree": "io.trees",
    "evaluate_cognates": "evaluation.bcubed",
    "nearest": "io.nearest",
    "neighbor_net": "trees.neighbornet",
    "probability_distances": "analyses.probability_distances",
    "read_wordlist": "io.wordlists",
    "run_workflow": "studies.launch",
    "score_distances": "studies.matrix_scores",
    "select": "studies.subsets",
    "survey_table": "analyses.lexicostatistics",
    "write_tree": "io.trees",
    "write_wordlist": "io.wordlists",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'lexiphy' has no attribute {name!r}")
    return getattr(import_module(f"lexiphy.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
