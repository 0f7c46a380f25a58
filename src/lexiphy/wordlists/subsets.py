"""Choosing languages and concepts: by name, from a file, by group, or by coverage."""

import logging
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from lexiphy.support.errors import LexiphyError, some, unknown
from lexiphy.support.files import StrPath, naming
from lexiphy.wordlists.concepts import key

if TYPE_CHECKING:
    import pandas as pd

    from lexiphy.wordlists.wordlist import Wordlist

_GROUPINGS = r"(?i)family|genus|group|branch|clade|^ethnologue$|^glottolog$"


@dataclass(frozen=True)
class Selection:
    """The options of `lexiphy.select`."""

    languages: Sequence[str] = ()
    languages_from: StrPath | None = None
    families: Sequence[str] = ()
    without_languages: Sequence[str] = ()
    concepts: Sequence[str] = ()
    concepts_from: StrPath | None = None
    without_concepts: Sequence[str] = ()
    min_concepts: float = 0
    min_languages: float = 0

    def files(self) -> list[Path]:
        return [Path(file) for file in (self.languages_from, self.concepts_from) if file]

    def apply(self, wordlist: "Wordlist", classified: Callable[[], "Wordlist"]) -> "Wordlist":
        """`classified` gives the list with more groups, should it lack one of the `families`."""
        if not any(vars(self).values()):
            return wordlist
        table = wordlist.languages
        named = _named("language", table, self.languages, self.languages_from)
        for group in _texts(self.families):
            named.update(_members(table, group) or _members(classified().languages, group, True))
        languages = (named or set(table.index)) - _named("language", table, self.without_languages)
        table = wordlist.concept_table
        concepts = _named("concept", table, self.concepts, self.concepts_from) or set(table.index)
        concepts -= _named("concept", table, self.without_concepts)
        words = wordlist.words[["language", "concept"]].drop_duplicates()
        words = words[words["language"].isin(languages) & words["concept"].isin(concepts)]
        compared = words[words["concept"].isin(wordlist.concepts)]
        whole = len(concepts.intersection(wordlist.concepts))
        if self.min_concepts:
            languages &= _frequent(compared["language"], self.min_concepts, whole)
        words = words[words["language"].isin(languages)]
        if self.min_languages:
            concepts &= _frequent(words["concept"], self.min_languages, len(languages))
        return _only(wordlist, languages, concepts)


def _texts(names: Iterable[object]) -> list[str]:
    return [names] if isinstance(names, str) else list(map(str, names))


def _named(
    kind: str, table: "pd.DataFrame", names: Iterable[str], file: StrPath | None = None
) -> set[str]:
    from lexiphy.wordlists.grid import read_text

    texts = _texts(names)
    if file:
        with naming(file):
            lines = [line.strip() for line in read_text(Path(file)).split("\n") if line.strip()]
            if not lines:
                raise LexiphyError(f"it names no {kind}")
        texts += lines
    known = {key(id_): name for name, id_ in table["id"].items() if id_}
    known |= {key(name): name for name in table.index}
    for text in texts:
        if key(text) not in known:
            raise unknown(kind, text, table.index)
    return {known[key(text)] for text in texts}


def _members(languages: "pd.DataFrame", group: str, must: bool = False) -> list[str]:
    """The languages whose family, genus, subgroup or classification has this group."""
    columns = [name for name in languages if re.search(_GROUPINGS, name)]
    groups = {
        name: [part.strip() for cell in cells for part in [cell, *re.split("[,;>]", cell)] if part]
        for name, *cells in languages[columns].astype(str).itertuples()
    }
    found = [name for name, own in groups.items() if key(group) in map(key, own)]
    if must and not found:
        known = [part for own in groups.values() for part in own if "," not in part]
        if not known:
            raise LexiphyError("the word list does not say what families its languages are in")
        raise unknown("family or subgroup", group, known)
    return found


def _frequent(values: "pd.Series", least: float, whole: int) -> set[str]:
    if not least >= 0:
        raise LexiphyError(f"a least coverage must be a count or a share, not {least}")
    counts = values.value_counts()
    return set(counts.index[counts >= (least * whole - 1e-9 if least < 1 else least)])


def _only(wordlist: "Wordlist", languages: set[str], concepts: set[str]) -> "Wordlist":
    chosen = wordlist.select(
        [name for name in wordlist.names if name in languages],
        [gloss for gloss in wordlist.concept_table.index if gloss in concepts],
    )
    if chosen.words.empty:
        raise LexiphyError("the selection leaves no word: see `lexiphy coverage`")
    compared = tuple(gloss for gloss in wordlist.concepts if gloss in concepts)
    left = [name for name in wordlist.names if name not in languages]
    logging.getLogger("lexiphy").info(
        "Selected %d of %d languages%s, and %d of %d concepts.",
        len(languages), len(wordlist.names), f" (not {some(left, 5)})" * bool(left),
        len(compared), len(wordlist.concepts),
    )  # fmt: skip
    return replace(chosen, concepts=compared)
