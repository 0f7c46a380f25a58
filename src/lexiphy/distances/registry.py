"""The measures by name. This module is light, so that the command's help can follow it."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from lexiphy.support.errors import LexiphyError, unknown

WORD_MEASURES = {
    "IDENT": "0 for equal words, else 1",
    "PREFIX": "longest common prefix",
    "DICE": "shared bigrams",
    "LCS": "longest common subsequence",
    "TRIGRAM": "shared trigrams",
    "XDICE": "shared trigrams, less their middle segment",
    "JCD": "Jaccard index of the bigrams",
    "LDN": "Levenshtein distance by the longer length",
}
PROFILE_MEASURES = {
    "OUT_OF_RANK": "summed differences in rank",
    "JACCARD": "Jaccard index of the two sets",
    "PROFILE_DICE": "Dice index of the two sets",
    "MANHATTAN": "summed differences in relative frequency",
    "EUCLIDEAN": "Euclidean distance of the relative frequencies",
    "CROSS_ENTROPY": "mean cross-entropy of the smoothed distributions",
    "KL": "mean Kullback-Leibler divergence of the smoothed distributions",
}
WEIGHTED_MEASURES = {
    "PMI": "alignment with learned weights, ranked against chance pairs",
    "CALIGN": "calibrated alignment",
}
PAPER_MEASURES = tuple(base + suffix for base in WORD_MEASURES for suffix in ("", "D"))
SMOOTH = "-smooth"

_PROFILE = re.compile(r"(\w+?)(?:-N([1-9]\d?))?(?:-G([1-9]\d{0,5}))?")


@dataclass(frozen=True)
class Measure:
    """A parsed name. `function` is a user's word distance, or `FILE.py:NAME` for one."""

    base: str
    by_chance: bool = False
    smooth: bool = False
    longest_ngram: int = 5
    profile_size: int = 200
    function: Callable[..., Any] | str | None = None


def parse_measure(name: str, custom: Mapping[str, Any] | None = None) -> Measure:
    """Read a name such as `LDND`, `JACCARD-n5-g200` or `CALIGN-smooth`, in any letter case."""
    functions = {key.upper(): function for key, function in (custom or {}).items()}
    text = name.upper().removesuffix(SMOOTH.upper())
    smooth = text != name.upper()
    for base in (text, text.removesuffix("D")):
        if base in WORD_MEASURES or base in functions:
            return Measure(base, base != text, smooth, function=functions.get(base))
    if text in WEIGHTED_MEASURES:
        return Measure(text, smooth=smooth)
    if (profile := _PROFILE.fullmatch(text)) and profile[1] in PROFILE_MEASURES:
        return Measure(profile[1], False, smooth, int(profile[2] or 5), int(profile[3] or 200))
    profiles = (f"{base}-n5-g200" for base in PROFILE_MEASURES)
    raise unknown("measure", name, [*PAPER_MEASURES, *WEIGHTED_MEASURES, *profiles, *functions])


def over_chance(measure: Measure) -> Measure:
    """The variant that allows for chance likeness, which may be the measure itself."""
    if measure.base in PROFILE_MEASURES:
        raise LexiphyError(f"{measure.base} ignores concepts, so it has no by_chance variant")
    return measure if measure.base in WEIGHTED_MEASURES else replace(measure, by_chance=True)


def check_custom_name(name: str) -> None:
    taken = {*PAPER_MEASURES, *PROFILE_MEASURES, *WEIGHTED_MEASURES}
    if {name.upper(), f"{name.upper()}D"} & taken:
        raise LexiphyError(f"'{name}' would hide a built-in measure: choose another name")


def check_sounds(measure: Measure, sounds: str) -> None:
    if measure.base in WEIGHTED_MEASURES and sounds != "asjp":
        raise LexiphyError(
            f"{measure.base} has weights for ASJPcode only, not for sounds '{sounds}'"
        )
