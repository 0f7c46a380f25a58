"""Matching a user's glosses to ASJP's concepts."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import cache, lru_cache
from typing import NamedTuple
from unicodedata import normalize

from lexiphy.support.errors import LexiphyError, unknown
from lexiphy.wordlists.concept_sets import ADJECTIVES, BY_SET, VERBS, linked_glosses, set_names
from lexiphy.wordlists.concept_sets import ASJP_40 as ASJP_40
from lexiphy.wordlists.concept_sets import SWADESH as SWADESH

_BY_KEY = {concept.casefold(): concept for concept in SWADESH}
# An item number, and the star that marks ASJP's 40.
_NUMBERED = re.compile(r"\*?\s*(?:(\d{1,4})(?:[.):]\s*|\s+)(?=\D))?\*?\s*(.*?)\s*\*?")
_REPEATED = re.compile(r" \(\d+\)$")
_PARTS_OF_SPEECH = {
    "noun": "n|noun|subst|person/thing",
    "verb": r"vb?|verb|to|v\.? ?(?:i|t|itr|intr|tr)|(?:in)?tr(?:ans(?:itive)?)?(?: verb)?"
    "|action/process",
    "adjective": "adj|adjective|property",
}
# Qualifiers that leave a concept what it is: `fish (sg.)`, but not `ear (of corn)`.
_HARMLESS = re.compile(r"\s*[(\[](?:sg|singular|1sg|2sg|1pl)\.?[)\]]")
_QUALIFIER = re.compile(r"\s*[(\[]([^)\]]*)[)\]]|(?:, ?| )(\w+)$")
_OPENINGS = {"to be ": "adjective", "to ": "verb", "the ": "noun", "a ": "noun", "an ": "noun"}
# Beside these, `you` is the plural and `lie` may be a falsehood.
_CLEARER = {"thou": "you", "lie down": "lie"}
_OVERRIDE, _ID, _NUMBER, _SPELLING, _LINKED = range(5)


class Match(NamedTuple):
    concept: str
    how: str


Ranked = tuple[tuple[int, int], Match]


@lru_cache(maxsize=4096)
def key(text: str) -> str:
    """What two spellings of one name share: case, spacing, width and a final stop do not matter."""
    plain = re.sub("[\u200b\u2060\u00ad]", "", normalize("NFKC", text))
    return " ".join(plain.casefold().split()).rstrip(".")


def bare(gloss: str) -> str:
    """A gloss without number, article, `to` or brackets: those that share it may be one concept."""
    text = _unnumbered(key(gloss).replace("_", " "))[1]
    return re.sub(r"^(?:to|the|an?) |\s*[(\[].*?[)\]]", "", text)


@lru_cache(maxsize=4096)
def is_basic(gloss: str) -> bool:
    return bare(gloss) in _BY_KEY


def part_of_speech(label: str) -> str:
    """`noun`, `verb` or `adjective` for a label such as `v.t.`; else an empty string."""
    text = key(label)
    return next(
        (name for name, labels in _PARTS_OF_SPEECH.items() if re.fullmatch(labels, text)), ""
    )


def match_glosses(
    glosses: Iterable[str],
    overrides: Mapping[str, str] | None = None,
    language: str = "en",
    ids: Mapping[str, str] | None = None,
    parts_of_speech: Mapping[str, str] | None = None,
) -> dict[str, Match]:
    """Give each Swadesh concept the one gloss that fits it best, if any does.

    `overrides` maps a gloss to a concept, or to an empty string to leave the gloss out. `ids` maps
    a gloss to its Concepticon ID, and `parts_of_speech` to a label such as `n.`.
    """
    spelt = {key(gloss): gloss for gloss in glosses}
    chosen = _checked(overrides or {}, spelt)
    numbers_count = _has_asjp_numbers(spelt)
    candidates: list[tuple[tuple[int, int], str, Match]] = []
    for text, gloss in spelt.items():
        found: Ranked | None
        number, words = _unnumbered(text)
        if text in chosen:
            found = ((_OVERRIDE, 0), Match(chosen[text], "override")) if chosen[text] else None
        elif name := _set_name((ids or {}).get(gloss, "")):
            found = _by_set(name, _ID, "Concepticon ID of")
        elif numbers_count and 1 <= number <= len(SWADESH):
            found = (_NUMBER, 0), Match(SWADESH[number - 1], "item number")
        else:
            label = part_of_speech((parts_of_speech or {}).get(gloss, ""))
            found = _by_words(_REPEATED.sub("", words), label, language)
        if found:
            candidates.append((found[0], gloss, found[1]))
    best: dict[str, tuple[str, Match]] = {}
    for _, gloss, match in sorted(candidates, key=lambda candidate: candidate[0]):
        best.setdefault(match.concept, (gloss, match))
    return dict(best.values())


def _checked(overrides: Mapping[str, str], spelt: Mapping[str, str]) -> dict[str, str]:
    chosen = {key(gloss): key(concept) for gloss, concept in overrides.items()}
    for gloss, concept in chosen.items():
        if gloss not in spelt:
            raise unknown("gloss", gloss, spelt.values())
        if concept and concept not in _BY_KEY:
            raise unknown("ASJP concept", concept, SWADESH)
        if concept and list(chosen.values()).count(concept) > 1:
            raise LexiphyError(f"several glosses are matched to '{concept}': keep one")
    return {gloss: _BY_KEY.get(concept, "") for gloss, concept in chosen.items()}


def _unnumbered(text: str) -> tuple[int, str]:
    """A gloss's item number, or 0, and the rest without stars."""
    found = _NUMBERED.fullmatch(text)
    return (int(found[1] or 0), found[2]) if found else (0, text)


def _has_asjp_numbers(texts: Collection[str]) -> bool:
    """Whether item numbers are ASJP's. Most questionnaires count in an order of their own."""
    items = [(number, bare(words)) for number, words in map(_unnumbered, texts) if number]
    agree = [SWADESH.index(_BY_KEY[words]) + 1 == n for n, words in items if words in _BY_KEY]
    if len(agree) >= 3:
        return sum(agree) > 0.8 * len(agree)
    of_the_40 = {SWADESH.index(concept) + 1 for concept in ASJP_40}
    starred = {_unnumbered(text)[0] for text in texts if "*" in text} - {0}
    numbers = starred or {number for number, _ in items}
    return len(numbers) >= 10 and numbers <= of_the_40


def _set_name(concepticon_id: str) -> str:
    """The set's name, or an empty string if the ID is none or newer than our Concepticon."""
    found = re.search(r"(\d+)(?:\.0)?$", concepticon_id.strip())
    return set_names().get(found[1], "") if found else ""


def _by_set(name: str, kind: int, how: str) -> Ranked | None:
    if name not in BY_SET:
        return None
    concept, rank = BY_SET[name]
    return (kind, rank), Match(concept, f"{how} {name}")


def _by_words(text: str, label: str, language: str) -> Ranked | None:
    """By spelling, or as a gloss that Concepticon lists word for word: near misses mislead."""
    plain, marked = _without_part_of_speech(_HARMLESS.sub("", text), language == "en")
    if language == "en" and (concept := _CLEARER.get(plain) or _BY_KEY.get(plain)):
        rank = 0 if plain in _CLEARER else 1 if marked or label else 2
        found: Ranked | None = (_SPELLING, rank), Match(concept, "spelling")
    else:
        linked = _most_linked(language)
        found = _by_set(linked.get(text) or linked.get(plain, ""), _LINKED, "Concepticon")
    if not found or not _can_be(found[1].concept, marked):
        return None
    # Many languages say "red" with a verb, and a column of parts of speech may tell so.
    return found if found[1].concept in ADJECTIVES or _can_be(found[1].concept, label) else None


def _without_part_of_speech(text: str, is_english: bool) -> tuple[str, str]:
    """A gloss without what marks its part of speech, and that part."""
    marked = ""
    for found in _QUALIFIER.finditer(text):
        if part := part_of_speech(found[1] or found[2] or ""):
            text, marked = text.replace(found[0], "", 1), part
    for opening, part in _OPENINGS.items() if is_english else ():
        if text.startswith(opening):
            return text.removeprefix(opening), marked or part
    return text, marked


def _can_be(concept: str, part: str) -> bool:
    if concept in VERBS or part == "verb":
        return not part or (concept in VERBS and part == "verb")
    return not (concept in ADJECTIVES and part == "noun")


@cache
def _most_linked(language: str) -> dict[str, str]:
    """The concept set that each gloss has most often been linked to."""
    return {
        key(gloss): max(rows, key=lambda row: row[2])[1]
        for gloss, rows in linked_glosses(language).items()
        if rows
    }
