"""The text format of the ASJP database and its programs."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from lexiphy.support.errors import LexiphyError
from lexiphy.wordlists.concepts import ASJP_40, SWADESH
from lexiphy.wordlists.problems import Problem, place
from lexiphy.wordlists.wordlist import Wordlist

_HEADER = re.compile(r"([^\t{]+)\{([^|}]*)\|?([^@}]*)@?([^}]*)")
_ITEM = re.compile(r"\s*(\d{1,4})\.?[ \t]*([^\t]*?) *\t\s*(.*)")
# An item typed without a tab: the gloss is one word, perhaps with `to` or a bracket.
_SPACED_ITEM = re.compile(r"\s*(\d{1,4})\.? +((?:to )?[A-Za-z]+(?: ?\(.*?\))?)(?: +|$)(.*)")
_PROPERTIES = re.compile(r"[ \t]+\d(?:\s*$|\s+[-.\d]|\s{20})")
_PREAMBLE_ITEM = re.compile(r" *(\d{1,4}) {2,}[^\d\s].*")
_LIST_START = re.compile(r"^[^\t{\n]+\{[^\n]*\n(?:[^\n]*\n){0,3}? *\d+\.?[ \t]+\w", re.MULTILINE)
_MISSING = frozenset(["", "XXX", "xxx", "XX"])
_NUMBER_OF = {concept: number for number, concept in enumerate(SWADESH, 1)}


def is_asjp(text: str) -> bool:
    return bool(_LIST_START.search(text[:20_000]))


def parse_asjp(text: str) -> Wordlist:
    """Read a release, or any file of lists with or without a preamble."""
    lines = text.split("\n")
    starts = [at for at, line in enumerate(lines) if "{" in line and _is_header(line)]
    if not starts:
        raise LexiphyError("no ASJP list found: each starts with a line such as NAME{Fam.GENUS|…}")
    problems: list[Problem] = []
    languages: dict[str, dict[str, Any]] = {}
    words: list[tuple[str, str, str, bool, int]] = []
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        name, language = _header(lines[start])
        if name in languages:
            message = f"a second list is named {name}"
            problems.append(Problem(place(start + 1), message, kind="repeated name"))
            name = f"{name}_line{start + 1}"
        languages[name] = language
        first = next((at for at in range(start + 1, end) if lines[at].strip()), end)
        if first < end and _PROPERTIES.match(lines[first]):
            language.update(_properties(lines[first], first + 1, problems))
            first += 1
        words += _words(name, lines[first:end], first + 1, problems)
    numbers = [int(m[1]) for m in map(_PREAMBLE_ITEM.fullmatch, lines[: starts[0]]) if m]
    return Wordlist.build(
        pd.DataFrame(words, columns=["language", "concept", "form", "loan", "line"]),
        pd.DataFrame.from_dict(languages, orient="index"),
        dict.fromkeys(map(_concept, numbers)) or ASJP_40,
        "asjp",
        problems,
    )


def _is_header(line: str) -> bool:
    return bool(_HEADER.match(line)) and not _SPACED_ITEM.match(line)


def _concept(number: int) -> str:
    return SWADESH[number - 1] if 1 <= number <= len(SWADESH) else f"item {number}"


def _header(line: str) -> tuple[str, dict[str, Any]]:
    name, wals, ethnologue, glottolog = (part.strip() for part in _HEADER.findall(line)[0])
    family, _, genus = wals.partition(".")
    return name, {
        "family": family,
        "genus": genus,
        "ethnologue": ethnologue.partition("\t")[0],
        "glottolog": glottolog.partition("\t")[0],
        **_properties("", 0, []),
    }


def _properties(line: str, number: int, problems: list[Problem]) -> dict[str, Any]:
    def field(name: str, start: int, end: int, absent: float) -> float:
        text = line[start:end].strip()
        if re.fullmatch(r"-?(?:\d+\.?\d*|\.\d+)", text):
            return float(text)
        if text:
            message = f"'{text}' is no {name}: left out"
            problems.append(Problem(place(number), message, kind="not a number"))
        return absent

    return {
        "latitude": field("latitude", 3, 10, np.nan),
        "longitude": field("longitude", 10, 18, np.nan),
        "speakers": int(field("number of speakers", 18, 30, 0)),
        "wals": line[33:36].strip(),
        "iso": line[39:42].strip(),
    }


def _words(
    name: str, lines: list[str], first: int, problems: list[Problem]
) -> Iterator[tuple[str, str, str, bool, int]]:
    seen: set[int] = set()
    misnumbered: list[int] = []
    for at, line in enumerate(lines, first):
        item = _ITEM.match(line)
        if not item or "//" in item[2]:
            item = _SPACED_ITEM.match(line)
        if not item:
            if line.strip():
                message = f"not an item, skipped: {line.strip()[:40]}"
                problems.append(Problem(place(at), message, kind="skipped line"))
            continue
        number, gloss, forms = int(item[1]), item[2], item[3].partition("//")[0]
        if not gloss and "\t" in forms.rstrip():
            gloss, forms = forms.split("\t", 1)
        if number in seen:
            message = f"{name} repeats item {number}: the first is kept"
            problems.append(Problem(place(at), message, kind="repeated item"))
            continue
        seen.add(number)
        if _NUMBER_OF.get(gloss, number) != number:
            misnumbered.append(at)
        for form in forms.split(","):
            word = form.replace("%", "").strip()
            if word.rstrip("/ \t") in _MISSING:
                continue
            if "/" in word:
                message = f"only // starts a comment, so '{word}' is read as sounds"
                problems.append(Problem(place(at), message, kind="single slash"))
            yield name, _concept(number), word, "%" in form, at
    if misnumbered:
        message = f"{name} has {len(misnumbered)} item(s) whose number and gloss disagree"
        at = misnumbered[0]
        problems.append(
            Problem(place(at), f"{message}: the number counts", kind="misnumbered item")
        )
