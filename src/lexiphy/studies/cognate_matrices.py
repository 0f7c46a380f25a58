"""A study's distances from cognates: the experts', a method's, or `combined`'s probabilities."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from lexiphy.analyses.cognate_distances import compare_cognates
from lexiphy.analyses.probability_distances import probability_distances
from lexiphy.cognates.encoded import EncodedWords
from lexiphy.cognates.labels import check_judged
from lexiphy.cognates.model import shipped_model
from lexiphy.cognates.registry import OWN, PROBABILITIES
from lexiphy.studies.detection import detector, with_found_sets
from lexiphy.wordlists.wordlist import Wordlist


def cognate_matrix(
    words: Wordlist, settings: Mapping[str, Any], without: str | None, threads: int
) -> pd.DataFrame:
    """`without` is a family that a trained method must not have learned from."""
    if settings["cognates"] == PROBABILITIES:
        return probability_distances(words, threads=threads, model=shipped_model(without))
    if settings["cognates"] == OWN:
        check_judged(words)
    else:
        encoded = EncodedWords.of(words)
        words = with_found_sets(words, encoded, detector(settings, without, threads)(encoded))
    return compare_cognates(words).frame(threads)
