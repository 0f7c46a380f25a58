"""Encoded words as sound classes, for the kernels that align them language pair by pair."""

from typing import NamedTuple

import numpy as np

from lexiphy.alignment.pairwise import PLAIN_WEIGHT, SCALE, Sequences, score_table
from lexiphy.cognates.columns import SCA_TABLE
from lexiphy.cognates.encoded import EncodedWords, PairIndex
from lexiphy.sounds.classes import sca_scores
from lexiphy.sounds.prosody import GROUPS

Array = np.ndarray

_LOCAL = score_table(sca_scores(), gap=-1)


class ClassArrays(NamedTuple):
    """The forms' classes, their scores, and where each language's words for a concept are."""

    classes: Sequences
    symbols: Sequences  # a class in a prosodic group, numbered from 1
    global_table: Array
    local_table: Array
    symbol_scores: Array
    longest: int
    pair_index: PairIndex
    cells: Array  # the first word of each concept and language, and one past a concept's last
    repeated: Array  # for each word, whether its language has its form more than once


def class_arrays(encoded: EncodedWords) -> ClassArrays:
    classes, index, width = encoded.sounds.classes, encoded.pair_index, encoded.language_count + 1
    keys = classes.symbols * len(GROUPS) + GROUPS[classes.labels]
    used = np.bincount(keys) > 0
    class_of = np.concatenate([[0], np.flatnonzero(used) // len(GROUPS)])
    symbols = classes._replace(
        symbols=used.cumsum().astype(np.uint32)[keys],
        weights=np.full_like(classes.weights, PLAIN_WEIGHT),
    )
    scores = (SCA_TABLE + _LOCAL)[class_of][:, class_of].copy() / (2 * SCALE)
    _, spelling, uses = np.unique(
        encoded.forms * width + encoded.languages, return_inverse=True, return_counts=True
    )
    return ClassArrays(
        classes,
        symbols,
        SCA_TABLE,
        _LOCAL,
        scores,
        encoded.longest,
        index,
        encoded.cells,
        uses[spelling] > 1,
    )
