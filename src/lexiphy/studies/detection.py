"""A study's cognate method, from a job's settings."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from lexiphy.cognates.detect import check_judged
from lexiphy.cognates.lexicon import Lexicon
from lexiphy.cognates.methods import find_sets
from lexiphy.cognates.model import read_model
from lexiphy.evaluation.bcubed import BCubed, Gold
from lexiphy.wordlists.wordlist import Wordlist

Detector = Callable[[Lexicon], np.ndarray]


def detector(settings: Mapping[str, Any], model: str | None = None, threads: int = 1) -> Detector:
    """`model` is the file of a model to use in place of the shipped one."""
    options = {key: settings[key] for key in ("method", "threshold", "runs", "seed")}
    trained = read_model(model) if model else None
    return lambda lexicon: find_sets(lexicon, threads=threads, model=trained, **options).labels


def score_whole(wordlist: Wordlist, detect: Detector) -> BCubed:
    check_judged(wordlist)
    lexicon = Lexicon.of(wordlist)
    return Gold.of(wordlist).take(lexicon.rows).score(detect(lexicon))
