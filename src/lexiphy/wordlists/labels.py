"""Cognate labels as people type them: `1`, `1, 2`, `1 or 2`, `1?`."""

import re
from typing import NamedTuple
from unicodedata import normalize
from urllib.parse import quote

from lexiphy.wordlists.cells import is_missing

_WIDE_DIGIT = re.compile("^[０-９]")
_OR = re.compile(r"\s+or\s+", re.IGNORECASE)
_SHORT = r"(?:-?\d+(?:\.0)?|[^\W\d]{1,2})\??"
_SHORT_RUN = re.compile(rf"{_SHORT}(?:(?:\s*[/+]\s*|\s+){_SHORT})+")
_DOUBT = re.compile(r"^\?+\s*|\s*(?:\?+|\(\?\))$|^\((?=\w+\)$)")


class Label(NamedTuple):
    text: str
    doubt: bool = False


def is_label(text: str) -> bool:
    """Whether a text names a set, unlike `0`, `?` or `-`."""
    return not is_missing(text) and text.strip("#") != ""


def parse_labels(cell: str, gloss: str = "") -> list[Label]:
    """The sets that a cell names. A label may hold its `gloss`, with whatever commas that has."""
    cell = normalize("NFKC", cell) if _WIDE_DIGIT.search(cell) else cell
    if cell.isalnum():
        return [Label(cell)] if is_label(cell) else []
    if not is_label(cell):
        return []
    shielded = cell.replace(gloss, "\0") if re.search(r"[,;&?]| or ", gloss) else cell
    labels = []
    for part in map(str.strip, re.split("[,;&]", shielded)):
        options = _OR.split(part)
        for option in options:
            for text in re.split(r"[\s/+]+", option) if _SHORT_RUN.fullmatch(option) else [option]:
                bare = _DOUBT.sub("", text)
                bare = bare.removesuffix(")") if text[:1] == "(" != bare[:1] else bare
                name = re.sub(r"^(-?\d+)\.0(?:E\+00)?$", r"\1", bare).replace("\0", gloss)
                if is_label(name):
                    labels.append(Label(name, bare != text or len(options) > 1))
    return labels


def deal_labels(cell: str, synonyms: int) -> list[str]:
    """A cell's labels for each of its synonyms: one each if they are as many, else all for all."""
    parts = re.split(r"\s*[,;&/]\s*", cell)
    return parts if len(parts) == synonyms else [cell] * synonyms


def label_text(label: str, gloss: str = "", spaces: bool = True) -> str:
    """A label as it can stand in a cell: escaped as in a URL if it would read as something else."""
    is_safe = parse_labels(label, gloss) == [Label(label)] and (spaces or " " not in label)
    return label if is_safe else quote(label, safe="")
