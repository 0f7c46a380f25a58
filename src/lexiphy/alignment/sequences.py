"""IPA words as the sequences that SCA aligns."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from lexiphy.alignment.pairwise import Sequences
from lexiphy.sounds.classes import SCA_CLASSES, sound_class
from lexiphy.sounds.ipa import Segments
from lexiphy.sounds.prosody import label_word
from lexiphy.support.compiled import kernel

Array = np.ndarray


class Sounds(NamedTuple):
    """Words as classes, and in step with them each segment's sonority and own code."""

    classes: Sequences
    sonority: Array
    codes: Array
    inventory: list[str]


def to_sounds(words: Sequence[Segments]) -> Sounds:
    """No word may be empty."""
    segments = list(chain.from_iterable(words))
    code_of = {segment: code for code, segment in enumerate(dict.fromkeys(segments))}
    codes = np.fromiter(map(code_of.__getitem__, segments), np.uint32, len(segments))
    classes = np.array([SCA_CLASSES.index(sound_class(s, "sca")) for s in code_of], np.uint32)
    sonority = np.array([int(sound_class(s, "art")) for s in code_of], np.int64)[codes]
    starts = np.cumsum([0, *map(len, words)])
    return _labelled(starts, classes[codes], sonority, codes, list(code_of))


def without(sounds: Sounds, dropped: Array) -> Sounds:
    """The words less the `dropped` segments. A word that has no others stays whole."""
    starts = sounds.classes.starts
    kept = ~dropped | np.logical_and.reduceat(dropped, starts[:-1]).repeat(np.diff(starts))
    symbols, sonority, codes = (
        sounds.classes.symbols[kept],
        sounds.sonority[kept],
        sounds.codes[kept],
    )
    return _labelled(
        np.append(0, kept.cumsum())[starts], symbols, sonority, codes, sounds.inventory
    )


def _labelled(
    starts: Array, symbols: Array, sonority: Array, codes: Array, inventory: list[str]
) -> Sounds:
    labels, weights = np.empty(len(codes), np.uint8), np.empty(len(codes), np.uint8)
    _label_all(starts, sonority, labels, weights)
    return Sounds(Sequences(starts, symbols, labels, weights), sonority, codes, inventory)


@kernel
def _label_all(starts: Array, sonority: Array, labels: Array, weights: Array) -> None:
    for word in range(len(starts) - 1):
        span = slice(starts[word], starts[word + 1])
        label_word(sonority[span], labels[span], weights[span])
