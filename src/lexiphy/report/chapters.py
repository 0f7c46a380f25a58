"""The title and the purpose of a study's chapter, from its settings."""

from collections.abc import Mapping
from pathlib import PurePath
from typing import Any

from lexiphy.distances.registry import Kind, find_measure
from lexiphy.studies.data import is_asjp_release
from lexiphy.studies.papers import follows_paper

LEDGER = (
    "The papers, checked",
    "Each claim of the papers is decided by computation, and each printed value set beside ours.",
)
_OVER_DATA_SETS = {
    "cognate_detection": (
        "Cognate detection on",
        "Which method comes closest to the data's own cognate sets, given the whole of each list?",
    ),
    "classification_sets": (
        "Distances and trees on",
        "Which distances, from words or from cognate sets, agree best with the experts' trees?",
    ),
    "sample_size_sets": (
        "Sample size in",
        "How many concepts does cognate detection need? Each method runs on samples of each list.",
    ),
}
_CLASSIFIES = "recovers the families and the experts' classification"


def heading(study: Mapping[str, Any]) -> tuple[str, str]:
    data = _data_name(study["data"])
    if study["kind"] == "classification":
        return _classification(study, data)
    if study["kind"] == "sample_size":
        title = "List's study of sample size" if follows_paper(study) else f"Sample size in {data}"
        return title, (
            "How many concepts does cognate detection need? Each method runs on random samples "
            f"of the concepts of {data}, and is scored against the data's own cognate sets."
        )
    title, purpose = _OVER_DATA_SETS[study["kind"]]
    return f"{title} {data}", purpose


def _data_name(data: str | list[str]) -> str:
    if not isinstance(data, str):
        return _data_name(data[0]) if len(data) == 1 else f"{len(data)} data sets"
    return data.upper().replace("-", " ") if is_asjp_release(data) else PurePath(data).name


def _classification(study: Mapping[str, Any], data: str) -> tuple[str, str]:
    kinds = {measure.entry.kind for measure in map(find_measure, study["measures"]) if measure}
    purpose = f"Which of {len(study['measures'])} distance measures best {_CLASSIFIES}?"
    if len(study["measures"]) == 1:
        purpose = f"How well {study['measures'][0]} {_CLASSIFIES}."
    is_published = study["conventions"] == "published"
    if is_published:
        purpose += " Measures follow the program behind Rama & Borin's tables, not their text."
    if follows_paper(study):
        title = f"Rama & Borin's study, {paper_reading(study)}"
    elif study.get("new_since"):
        title = f"The lists that are new in {data}"
        purpose += f" Only lists that {_data_name(study['new_since'])} lacks are used."
    elif Kind.PROFILE in kinds:
        title = f"N-gram profiles on {data}"
    elif Kind.CALIBRATED in kinds:
        title = f"Learned sound weights on {data}"
    else:
        title = f"Distance measures on {data}"
    return title, purpose


def paper_reading(study: Mapping[str, Any]) -> str:
    return "as their program ran" if study["conventions"] == "published" else "as their text says"
