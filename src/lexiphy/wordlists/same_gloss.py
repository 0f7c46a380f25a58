"""Telling the concepts of a wide sheet apart where they have one gloss."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from lexiphy.wordlists.concepts import key
from lexiphy.wordlists.entries import Entries


@dataclass
class _Concept:
    name: str
    block: int
    neighbours: set[str]
    languages: list[set[str]] = field(default_factory=list)  # of each block, which its rows share
    labels: set[str] = field(default_factory=set)


class Concepts:
    """A gloss that comes again, as `bark` does, is another concept, named `bark (2)`.

    It is the same one in a row for another cognate set, in a block of other languages, and in a
    block that repeats most glosses of an earlier one.
    """

    def __init__(self, entries: Entries) -> None:
        self._entries = entries
        self._known: dict[str, list[_Concept]] = defaultdict(list)
        self._block = 0
        self._glosses: set[str] = set()
        self._languages: set[str] = set()
        self._last: _Concept | None = None

    def start_block(self, glosses: list[str], languages: set[str]) -> None:
        self._block += 1
        self._glosses, self._languages = set(map(key, filter(None, glosses))), languages

    def name(self, gloss: str, label: str | None, line: int, column: int) -> str:
        """The concept of a row. `label` is the row's cognate set, if rows are sets."""
        letter = None if label is None else re.sub(r"^\d+(?=\D)", "", label)
        known = self._known[key(gloss)]
        candidates = sorted(known, key=lambda concept: concept is not self._last or letter is None)
        concept = next((concept for concept in candidates if self._goes_on(concept, letter)), None)
        if concept is None:
            text = f"{gloss} ({len(known) + 1})" if known else gloss
            if known:
                message = f"'{gloss}' comes again: read as another concept, '{text}'"
                self._entries.report(line, column, message, "repeated gloss")
            concept = _Concept(self._entries.name("concept", text, line, column), 0, self._glosses)
            known.append(concept)
        elif concept.block != self._block and self._shares_a_language(concept):
            message = f"'{gloss}' is in an earlier block too: its words here are synonyms"
            self._entries.report(line, column, message, "gloss in a repeated block")
        concept.languages += [self._languages] * (concept.block != self._block)
        concept.block, self._last = self._block, concept
        concept.labels.add(letter or "")
        return concept.name

    def _goes_on(self, concept: _Concept, letter: str | None) -> bool:
        if concept.block == self._block:
            return letter is not None and (concept is self._last or letter not in concept.labels)
        is_twin = len(concept.neighbours & self._glosses) > len(self._glosses) / 2
        return is_twin or not self._shares_a_language(concept)

    def _shares_a_language(self, concept: _Concept) -> bool:
        return not all(map(self._languages.isdisjoint, concept.languages))
