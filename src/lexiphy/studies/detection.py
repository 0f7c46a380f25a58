"""A study's cognate method, from a job's settings."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from lexiphy.cognates.encoded import EncodedWords
from lexiphy.cognates.find import find_sets
from lexiphy.cognates.labels import check_judged
from lexiphy.cognates.model import read_model
from lexiphy.evaluation.bcubed import BCubed, Gold
from lexiphy.wordlists.wordlist import Wordlist

Detector = Callable[[EncodedWords], np.ndarray]


def detector(settings: Mapping[str, Any], model: str | None = None, threads: int = 1) -> Detector:
    """`model` is the file of a model to use in place of the shipped one."""
    options = {key: settings[key] for key in ("threshold", "runs", "seed")}
    options["method"] = settings.get("function") or settings["method"]
    trained = read_model(model) if model else None
    return lambda encoded: find_sets(encoded, threads=threads, model=trained, **options).labels


def score_whole(wordlist: Wordlist, detect: Detector) -> BCubed:
    check_judged(wordlist)
    encoded = EncodedWords.of(wordlist)
    return Gold.of(wordlist).take(encoded.rows).score(detect(encoded))
