"""What cells say about the row or column that they stand in."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations, pairwise
from statistics import fmean
from typing import TypeVar

from lexiphy.wordlists.cells import MISSING_MARKS
from lexiphy.wordlists.concept_sets import linked_glosses
from lexiphy.wordlists.concepts import bare, is_basic

T = TypeVar("T")

EMPTY, MISSING, NUMBER, LETTER, TEXT = range(5)
_NUMBER = r"[-−+'#(]?[A-Z]{0,2}\d[\d.,:]*(?:[a-z]|(?<=\d\.\d)[a-f\d]+|\s*°?\s*[NSEW]?|%)\)?\??"
_LETTER = r"(?:[a-z]|[A-Z]{1,2})\??"
_AND = r"(?:\s*[,;&/+~-]\s*| or | )"
_CLASS = re.compile(
    rf"(0)|({MISSING_MARKS})|((?>{_NUMBER})(?:{_AND}(?>{_NUMBER}))*)|({_LETTER}(?:"
    rf"(?:\s*[,;&/+]\s*| or ){_LETTER})*)"
)
_CLASS_OF_GROUP = {1: NUMBER, 2: MISSING, 3: NUMBER, 4: LETTER}
_IPA = re.compile("[ɐ-ʻʽ-˿ŋðθæβχ\u0329-\u033c\u0361ᴀ-ᶿ⁰-ⁿ¹²³]|[a-z][1-5]{2}")
_OTHER_SCRIPT = re.compile("[\u0400-\u1aff\u2e80-\ua6ff\uac00-\ud7ff]")
MARGIN = 2  # the lead in `support` that decides between two layouts
_SAMPLE = 200
_GLOSSED_IN = ("en", "es", "fr", "de", "pt", "ru", "zh")


def cell_class(text: str) -> int:
    """Labels and item numbers are `NUMBER` (`1&2`, `003a`) or `LETTER`; the rest is `TEXT`."""
    found = _CLASS.fullmatch(text)
    return EMPTY if not text else _CLASS_OF_GROUP[found.lastindex or 0] if found else TEXT


def spread(items: Sequence[T], most: int = _SAMPLE) -> Sequence[T]:
    """About `most` items from all over. The odd step does not keep time with alternating rows."""
    return items[:: len(items) // most | 1]


def share(test: Callable[[str], object], texts: Sequence[str]) -> float:
    sample = spread(texts)
    return sum(map(bool, map(test, sample))) / max(len(sample), 1)


def mostly(texts: Sequence[str], *classes: int) -> bool:
    """Whether most of the texts are of these classes."""
    return share(lambda text: cell_class(text) in classes, texts) > 0.6


def capitalised(texts: Sequence[str]) -> float:
    return share(lambda text: text.lstrip("'*(")[:1].isupper(), texts)


def phonetic(texts: Sequence[str]) -> float:
    """The share of the texts that have a sign which spellings rarely have."""
    return share(_IPA.search, texts)


def other_script(texts: Sequence[str]) -> float:
    return share(_OTHER_SCRIPT.match, texts)


def basic(texts: Iterable[str]) -> int:
    """How many different texts, among the first thousand, are English glosses of Swadesh's list."""
    return sum(map(is_basic, list(dict.fromkeys(texts))[:1000]))


def in_concepticon(texts: Sequence[str]) -> int:
    """How many of the texts are glosses in one language, if at least a third are."""
    sample = [bare(text) for text in spread(texts)]
    count = max(sum(text in linked_glosses(code) for text in sample) for code in _GLOSSED_IN)
    return count if count > 2 and 3 * count >= len(sample) else 0


def likeness(first: str, second: str) -> float:
    """Dice's coefficient of the letter pairs."""
    one, other = (set(pairwise(f"^{text[:20].replace(' ', '')}$")) for text in (first, second))
    return 2 * len(one & other) / (len(one) + len(other))


def resemblance(groups: Sequence[Sequence[str]]) -> tuple[float, int]:
    """The mean likeness of neighbours within the groups, and from how many pairs."""
    pairs = [pair for group in spread(groups, 30) for pair in spread(list(pairwise(group)), 8)]
    return fmean([likeness(*pair) for pair in pairs] or [0]), len(pairs)


def labels_fit(groups: Sequence[Sequence[tuple[str, str]]]) -> bool:
    """Whether, in groups of (word, label) for a concept, words with one label are more alike."""
    same: list[float] = []
    different: list[float] = []
    for group in spread(groups, 40):
        for (one, label), (other, other_label) in combinations(spread(group, 6), 2):
            (same if label == other_label else different).append(likeness(one, other))
    if len(same) < 3 or len(different) < 10:
        return len(different) < 30
    return fmean(same) > fmean(different) + 0.05


def count_from_zero(groups: Sequence[Sequence[tuple[str, str]]]) -> bool:
    """Whether `0` is the first set of nearly every concept, not the mark of unjudged words."""
    groups = [
        [(word, label.removesuffix(".0")) for word, label in group] for group in groups if group
    ]
    zeros = [[word for word, label in group if label == "0"] for group in groups]
    if not groups or sum(map(bool, zeros)) < 0.9 * len(groups):
        return False
    others = [
        [own[0], word]
        for own, group in zip(zeros, groups, strict=True)
        for word, label in group
        if own and label != "0"
    ]
    return bool(others) and resemblance(zeros)[0] > resemblance(others)[0] + 0.15


def support(
    names: Sequence[str],
    glosses: Sequence[str],
    by_concept: Sequence[Sequence[str]],
    by_language: Sequence[Sequence[str]],
) -> int:
    """Points for taking `names` as the languages and `glosses` as the concepts, not the reverse.

    Known glosses weigh most, then that words for one concept resemble each other. Capitals and
    the table's shape decide only together, since two points are needed.
    """
    in_glosses, in_names = basic(glosses), basic(names)
    if max(in_glosses, in_names) < 2 and len(glosses) + len(names) > 5:
        in_glosses, in_names = in_concepticon(glosses), in_concepticon(names)
    points = 6 * (in_glosses >= max(2, 3 * in_names))
    (across, pairs), (down, other_pairs) = resemblance(by_concept), resemblance(by_language)
    if min(pairs, other_pairs) >= 12 and across > down + 0.12:
        points += 5 if across > down + 0.2 and pairs >= 100 else 3
    points += capitalised(names) > capitalised(glosses) + 0.5
    return points + (len(glosses) >= max(30, 3 * len(names)))
