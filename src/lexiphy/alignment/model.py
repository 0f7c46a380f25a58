"""The odds that two sounds of related words belong in one column, before any correspondences.

The log odds are a sum of weighted features of the two sounds and of their places in their words.
`benchmarks/tune_alignment.py` fits the weights to word lists under CC BY 4.0. The priors in
`conventions` are added afterwards.
"""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from lexiphy.alignment.conventions import SCA_UNIT, class_odds, role_odds, roles_of
from lexiphy.alignment.sequences import Sounds
from lexiphy.sounds.classes import SCA_CLASSES, sca_scores
from lexiphy.sounds.prosody import BOUNDARY, GROUPS, LABELS, TONE, VOWEL

Array = np.ndarray
Features = dict[str, float]

WEIGHTS_FILE = Path(__file__).parent / "model.json"
_SYLLABIC = BOUNDARY + 1  # is added to the sonority of a syllabic consonant
_MANNERS = list(product((False, True), range(_SYLLABIC)))
_PLACES = list(product(range(len(LABELS)), (False, True), (False, True)))


class Traits(NamedTuple):
    """Word w is `starts[w]:starts[w + 1]` of the other arrays."""

    starts: Array
    classes: Array
    sonority: Array
    places: Array  # the prosodic label, and whether the sound opens or closes a morpheme
    roles: Array  # in `conventions`
    letters: Array
    codes: Array


class Odds(NamedTuple):
    """Tables whose entries multiply."""

    classes: Array
    sonority: Array
    places: Array
    roles: Array
    likeness: Array  # different letters, one letter with other marks, the same sound
    run: float  # for a pair that directly follows another
    skip: float  # for a sound in a gap between two pairs


def traits_of(sounds: Sounds) -> Traits:
    starts, codes = sounds.classes.starts, sounds.codes.astype(np.int64)
    spelt = [normalize("NFD", sound) for sound in sounds.inventory]
    letters = np.array([ord(sound[0]) for sound in spelt], np.int64)
    syllabic = np.array(["\u0329" in sound or "\u030d" in sound for sound in spelt], bool)
    opens, closes = (np.roll(sounds.sonority >= TONE, step) for step in (1, -1))
    opens[starts[:-1]] = closes[starts[1:] - 1] = True
    return Traits(
        starts.astype(np.int64),
        sounds.classes.symbols.astype(np.int64),
        sounds.sonority + _SYLLABIC * syllabic[codes],
        4 * sounds.classes.labels.astype(np.int64) + 2 * opens + closes,
        roles_of(sounds.classes.symbols, sounds.sonority, opens, closes),
        letters[codes],
        codes,
    )


def kinds_and_odds(odds: Odds, traits: Traits) -> tuple[Array, Array]:
    """Each sound's kind (its class, sonority, place and roles), and the odds of every two kinds."""
    kinds = np.zeros(len(traits.codes), np.int64)
    for table, values in zip(odds[:4], traits[1:5], strict=True):
        keys = kinds * len(table) + values
        kinds = ((np.bincount(keys) > 0).cumsum() - 1)[keys]
    examples = np.empty(kinds.max() + 1, np.int64)
    examples[kinds] = np.arange(len(kinds))
    joint = np.ones((len(examples), len(examples)))
    for table, values in zip(odds[:4], traits[1:5], strict=True):
        joint *= table[values[examples]].take(values[examples], axis=1)
    return kinds, joint


def features() -> list[list[Features]]:
    """For each fitted table of `Odds`, the features of its entries, row by row."""
    return [
        list(_class_features()),
        list(_manner_features()),
        list(_place_features()),
        [{}, {"same letter": 1}, {"same letter": 1, "same sound": 1}],
        [{"run": 1}, {"skip": 1}],
    ]


def _class_features() -> Iterator[Features]:
    scores = sca_scores() / SCA_UNIT
    for (i, a), (j, b) in product(enumerate(SCA_CLASSES), repeat=2):
        yield {
            "sca": scores[i, j],
            "same class": a == b,
            f"classes {min(a, b)} {max(a, b)}": 1,
            **Counter([f"class {a}", f"class {b}"]),
        }


def _manner_features() -> Iterator[Features]:
    for (syllabic, a), (also_syllabic, b) in product(_MANNERS, _MANNERS):
        yield {
            "pair": 1,
            f"sonority {min(a, b)} {max(a, b)}": 1,
            "same sonority": a == b,
            f"{syllabic + also_syllabic} syllabic": 1,
            "syllabic and vowel": (syllabic and b == VOWEL) or (also_syllabic and a == VOWEL),
        }


def _place_features() -> Iterator[Features]:
    for (a, opens, closes), (b, also_opens, also_closes) in product(_PLACES, _PLACES):
        yield {
            f"labels {LABELS[min(a, b)]} {LABELS[max(a, b)]}": 1,
            "same label": a == b,
            "same part of the syllable": GROUPS[a] == GROUPS[b],
            f"{opens + also_opens} initial": 1,
            f"{closes + also_closes} final": 1,
            **Counter([f"label {LABELS[a]}", f"label {LABELS[b]}"]),
        }


def odds_from(weights: Mapping[str, float]) -> Odds:
    """A tone faces only a tone, and a boundary only a boundary, whatever the weights."""
    classes, sonority, places, likeness, steps = (
        np.exp([sum(weights.get(name, 0) * x for name, x in entry.items()) for entry in table])
        for table in features()
    )
    sonority = sonority.reshape(len(_MANNERS), -1)
    for rank in (TONE, BOUNDARY):
        others = np.arange(len(sonority)) != rank
        sonority[rank, others] = sonority[others, rank] = 0
    classes, places = classes.reshape(len(SCA_CLASSES), -1), places.reshape(len(_PLACES), -1)
    return Odds(classes * class_odds(), sonority, places, role_odds(), likeness, *steps.tolist())


@cache
def fitted_odds() -> Odds:
    return odds_from(json.loads(WEIGHTS_FILE.read_text("utf-8")))
