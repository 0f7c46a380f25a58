"""A `?` on a word: a doubt, a glottal stop, or a letter that the file's encoding lost."""

import re
from collections import Counter
from typing import Literal

import pandas as pd

from lexiphy.wordlists.cells import outside_notes

Meaning = Literal["doubt", "glottal stop", "lost", "unclear"]

_LETTER = r"[^\s\d,;/~?*#.<>()\[\]-]"
_ATTACHED = re.compile(rf"(?<={_LETTER})\?|\?(?={_LETTER})|(?<=\d)\?")
_INSIDE = re.compile(rf"{_LETTER}-?\?+-?{_LETTER}")
_BEYOND_WINDOWS = re.compile("[\u0250-\u02c5\u014b]")
CHOOSE = (
    "Write ʔ for a glottal stop and (?) for a doubt, or give an --orthography profile that reads ? "
    "as ʔ or as NULL"
)


def meanings(
    forms: pd.Series, languages: pd.Series, empty_cells: Counter[str]
) -> dict[int, Meaning]:
    """For each cell that has a `?` on a word, what it stands for in that language.

    Nobody doubts the middle of a word, so a mark there shows a letter. It is a glottal stop if the
    file holds IPA letters, and so was not saved without them.
    """
    texts = forms.tolist()
    bare = {at: outside_notes(text) for at, text in enumerate(texts) if "?" in text}
    marked = [at for at, text in bare.items() if _ATTACHED.search(text)]
    if not marked:
        return {}
    has_ipa = any(map(_BEYOND_WINDOWS.search, texts))
    inside = {at for at in marked if _INSIDE.search(bare[at])}
    sizes, found = languages.value_counts(), dict[int, Meaning]()
    for language, group in pd.Series(marked).groupby(languages.to_numpy()[marked]):
        cells = group.tolist()
        meaning: Meaning = "doubt"
        if inside.intersection(cells) or len(inside) > 1 and len(cells) > 2:
            meaning = "glottal stop" if has_ipa else "lost"
        elif len(cells) > max(2, 0.1 * (sizes[language] + empty_cells[language])):
            meaning = "unclear"
        found |= dict.fromkeys(cells, meaning)
    return found


def replaced(cell: str, letter: str) -> str:
    """The cell with a letter for each `?` that stands on a word."""
    places = {found.start() for found in _ATTACHED.finditer(outside_notes(cell))}
    return "".join(letter if at in places else character for at, character in enumerate(cell))
