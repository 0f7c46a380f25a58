"""A study's cognate method, from a job's settings."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from lexiphy.cognates.encoded import EncodedWords
from lexiphy.cognates.find import find_sets
from lexiphy.cognates.labels import check_judged, judged_kinds
from lexiphy.cognates.methods import Sets
from lexiphy.cognates.model import shipped_model
from lexiphy.cognates.recording import new_judgments
from lexiphy.evaluation.bcubed import BCubed, Gold, evaluate_cognates
from lexiphy.wordlists.wordlist import Wordlist

Detector = Callable[[EncodedWords], np.ndarray]


def finder(
    settings: Mapping[str, Any], without: str | None = None, threads: int = 1
) -> Callable[..., Sets]:
    """`without` is a family that a trained method must not have learned from."""
    options = {key: settings[key] for key in ("threshold", "runs", "seed")}
    options["method"] = settings.get("function") or settings["method"]
    model = shipped_model(without) if without else None
    return partial(find_sets, threads=threads, model=model, **options)


def detector(settings: Mapping[str, Any], without: str | None = None, threads: int = 1) -> Detector:
    """`finder`, for the labels alone."""
    find = finder(settings, without, threads)
    return lambda encoded: find(encoded).labels


def with_found_sets(wordlist: Wordlist, encoded: EncodedWords, labels: np.ndarray) -> Wordlist:
    """The list with a method's sets in place of its own."""
    return wordlist.with_judgments(new_judgments(wordlist, encoded, labels, keep=False))


def score_whole(wordlist: Wordlist, detect: Detector) -> BCubed:
    check_judged(wordlist)
    encoded = EncodedWords.of(wordlist)
    return Gold.of(wordlist).take(encoded.rows).score(detect(encoded))


def score_thresholds(
    wordlist: Wordlist, find: Callable[..., Sets], thresholds: Sequence[float]
) -> tuple[BCubed, list[BCubed]]:
    """The scores at the method's own threshold, and at each of some others."""
    check_judged(wordlist)
    encoded = EncodedWords.of(wordlist)
    gold, sets = Gold.of(wordlist).take(encoded.rows), find(encoded)
    cut = sets.cut or (lambda threshold: find(encoded, threshold=threshold).labels)
    return gold.score(sets.labels), [gold.score(cut(threshold)) for threshold in thresholds]


def score_morphemes(wordlist: Wordlist, detect: Detector) -> BCubed | None:
    """B-Cubed over morphemes; None if the list has no sets of them."""
    if True not in judged_kinds(wordlist):
        return None
    encoded = EncodedWords.of_morphemes(wordlist)
    found = with_found_sets(wordlist, encoded, detect(encoded))
    return evaluate_cognates(wordlist, found, partial=True)
