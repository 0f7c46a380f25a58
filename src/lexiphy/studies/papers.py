"""Whether a study is run as in one of the two papers, so that their numbers can be compared."""

from collections.abc import Mapping
from typing import Any

from lexiphy.distances.registry import PAPER_MEASURES

LIST_METHODS = ("turchin", "ned", "sca", "lexstat")
_RAMA_BORIN = {
    "data": "asjp-14",
    "min_family_size": 10,
    "synonyms": 2,
    "loans": "drop",
    "reference": "ethnologue",
    "new_since": None,
}


def follows_paper(study: Mapping[str, Any]) -> bool:
    if study["kind"] == "sample_size":
        return (
            study["data"] == "list-IDS"
            and 50 % study["step"] == 0
            and set(LIST_METHODS) <= set(study["methods"])
        )
    return (
        study["kind"] == "classification"
        and all(study.get(key) == value for key, value in _RAMA_BORIN.items())
        and study["min_words"] in (0, 28)  # the paper says 28, and its counts fit 0
        and set(study["exclude"]) == {"creoles", "artificial", "ancient"}
        and set(PAPER_MEASURES) <= set(study["measures"])
    )
