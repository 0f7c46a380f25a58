"""The measures by name, each with its implementation and its traits.

This module is light, so that the command's help can follow it: an implementation is named as
`module:name`, and imported on first use.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any, NamedTuple

from lexiphy.support.errors import LexiphyError, unknown


class Kind(Enum):
    """What a measure compares, which decides what its implementation is."""

    WORD = "a function from `EncodedLists` to a `WordDistance`; it gets a D variant"
    PROFILE = "a function from a profile's size, ranks and shares to `Terms`"
    CALIBRATED = "the `Settings` of an alignment with learned weights"


class Entry(NamedTuple):
    """Attributes:
    cost: The work for two words of m and n segments, or for two profiles of G n-grams.
    in_paper: Whether Rama & Borin's tables have it, with its D variant.
    asjp_only: Whether it knows the sounds, and so needs ASJPcode.
    tuned: Whether its settings were chosen on the tuning families.
    pair_seconds: About the CPU time for two lists, from which jobs are sized.
    """

    kind: Kind
    implementation: str
    cost: str = ""
    in_paper: bool = False
    asjp_only: bool = False
    tuned: bool = False
    pair_seconds: float = 1.3e-7

    @property
    def by_concept(self) -> bool:
        return self.kind is not Kind.PROFILE

    @property
    def weighted(self) -> bool:
        """Whether it takes learned weights between sounds."""
        return self.kind is Kind.CALIBRATED


_ALIGNS: dict[str, Any] = {"cost": "O(mn)", "asjp_only": True, "pair_seconds": 1e-6}
MEASURES = {
    "IDENT": Entry(Kind.WORD, "lexiphy.distances.features:ident", "O(min(m, n))", in_paper=True),
    "PREFIX": Entry(Kind.WORD, "lexiphy.distances.features:prefix", "O(min(m, n))", in_paper=True),
    "DICE": Entry(Kind.WORD, "lexiphy.distances.features:dice", "O(m + n)", in_paper=True),
    "LCS": Entry(Kind.WORD, "lexiphy.distances.edits:lcs", "O(mn)", in_paper=True),
    "TRIGRAM": Entry(Kind.WORD, "lexiphy.distances.features:trigram", "O(m + n)", in_paper=True),
    "XDICE": Entry(Kind.WORD, "lexiphy.distances.features:xdice", "O(m + n)", in_paper=True),
    "JCD": Entry(Kind.WORD, "lexiphy.distances.features:jcd", "O(m + n)", in_paper=True),
    "LDN": Entry(Kind.WORD, "lexiphy.distances.edits:ldn", "O(mn)", in_paper=True),
    "ALINE": Entry(Kind.WORD, "lexiphy.distances.aline:Aline", **_ALIGNS),
    "PMI": Entry(Kind.CALIBRATED, "lexiphy.distances.calibrated:PMI", tuned=True, **_ALIGNS),
    "CALIGN": Entry(Kind.CALIBRATED, "lexiphy.distances.calibrated:CALIGN", tuned=True, **_ALIGNS),
    "OUT_OF_RANK": Entry(Kind.PROFILE, "lexiphy.distances.profiles:out_of_rank", "O(G)"),
    "JACCARD": Entry(Kind.PROFILE, "lexiphy.distances.profiles:jaccard", "O(G)"),
    "PROFILE_DICE": Entry(Kind.PROFILE, "lexiphy.distances.profiles:dice", "O(G)"),
    "MANHATTAN": Entry(Kind.PROFILE, "lexiphy.distances.profiles:manhattan", "O(G)"),
    "EUCLIDEAN": Entry(Kind.PROFILE, "lexiphy.distances.profiles:euclidean", "O(G)"),
    "CROSS_ENTROPY": Entry(Kind.PROFILE, "lexiphy.distances.profiles:cross_entropy", "O(G)"),
    "KL": Entry(Kind.PROFILE, "lexiphy.distances.profiles:kullback_leibler", "O(G)"),
}
_CUSTOM = Entry(Kind.WORD, "lexiphy.distances.custom:Custom")
PAPER_MEASURES = tuple(
    base + suffix for base, entry in MEASURES.items() if entry.in_paper for suffix in ("", "D")
)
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

    @property
    def entry(self) -> Entry:
        return MEASURES[self.base] if self.function is None else _CUSTOM

    @property
    def cost(self) -> str:
        """The work for two lists of C concepts; empty if it is not known."""
        if not (self.entry.cost and self.entry.by_concept):
            return self.entry.cost
        return f"{self.entry.cost} x C" + " x C" * (self.by_chance or self.entry.weighted)


def measure_names(profile_suffix: str = "") -> list[str]:
    """Every built-in measure, with the D variants."""
    suffixes = {Kind.WORD: ("", "D"), Kind.CALIBRATED: ("",), Kind.PROFILE: (profile_suffix,)}
    return [base + suffix for base, entry in MEASURES.items() for suffix in suffixes[entry.kind]]


def find_measure(name: str, custom: Mapping[str, Any] | None = None) -> Measure | None:
    """The measure of a name such as `LDND`, `JACCARD-n5-g200` or `CALIGN-smooth`, in any case."""
    functions = {key.upper(): function for key, function in (custom or {}).items()}
    kinds = {base: entry.kind for base, entry in MEASURES.items()}
    kinds |= dict.fromkeys(functions, _CUSTOM.kind)
    text = name.upper().removesuffix(SMOOTH.upper())
    smooth = text != name.upper()
    for base in (text, text.removesuffix("D")):
        if kinds.get(base) is Kind.WORD:
            return Measure(base, base != text, smooth, function=functions.get(base))
    if kinds.get(text) is Kind.CALIBRATED:
        return Measure(text, smooth=smooth)
    if (profile := _PROFILE.fullmatch(text)) and kinds.get(profile[1]) is Kind.PROFILE:
        return Measure(profile[1], False, smooth, int(profile[2] or 5), int(profile[3] or 200))
    return None


def parse_measure(name: str, custom: Mapping[str, Any] | None = None) -> Measure:
    """`find_measure`, with a message for an unknown name."""
    if measure := find_measure(name, custom):
        return measure
    raise unknown("measure", name, [*measure_names("-n5-g200"), *map(str.upper, custom or {})])


def over_chance(measure: Measure) -> Measure:
    """The variant that allows for chance likeness, which may be the measure itself."""
    if not measure.entry.by_concept:
        raise LexiphyError(f"{measure.base} ignores concepts, so it has no by_chance variant")
    return replace(measure, by_chance=measure.entry.kind is Kind.WORD)


def check_custom_name(name: str) -> None:
    """A user's word measure may replace one of ours outside the paper, so that a new built-in
    breaks no config."""
    taken = {*PAPER_MEASURES, *(b for b, entry in MEASURES.items() if entry.kind is not Kind.WORD)}
    if {name.upper(), f"{name.upper()}D"} & taken:
        raise LexiphyError(f"'{name}' would hide a built-in measure: choose another name")


def check_sounds(measure: Measure, sounds: str) -> None:
    if measure.entry.asjp_only and sounds != "asjp":
        raise LexiphyError(
            f"{measure.base} has weights for ASJPcode only, not for sounds '{sounds}'"
        )
