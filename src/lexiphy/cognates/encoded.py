"""A word list as the arrays that cognate detection works on."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from lexiphy.alignment.sequences import Sounds, to_sounds
from lexiphy.sounds import asjpcode
from lexiphy.sounds.ipa import Segments
from lexiphy.support import limits
from lexiphy.support.compiled import leaf
from lexiphy.wordlists.transcribe import transcribe
from lexiphy.wordlists.wordlist import Transcription, Wordlist

Array = np.ndarray


class PairIndex(NamedTuple):
    """Where kernels find the encoded words and their pairs. Values for pairs of words lie in one
    flat array: each concept's condensed matrix in turn."""

    forms: Array
    languages: Array
    first_word: Array  # of each concept, and one past the last
    first_pair: Array  # likewise


@leaf
def pair_place(index: PairIndex, concept: int, first: int, second: int) -> int:
    """Where the value of two words of one concept is, the earlier word first."""
    start = index.first_word[concept]
    row, size = first - start, index.first_word[concept + 1] - start
    return index.first_pair[concept] + row * (2 * size - row - 1) // 2 + second - first - 1


def sounds_of(spellings: list[Segments], transcription: Transcription) -> Sounds:
    return to_sounds(
        list(map(asjpcode.to_ipa, spellings)) if transcription == "asjp" else spellings
    )


@dataclass(frozen=True, eq=False)
class EncodedWords:
    """A word list's words as numbers, sorted by concept and language.

    Attributes:
    spellings: The distinct forms' segments, in the list's own transcription.
    sounds: The same forms as IPA sound classes.
    rows, forms, languages, concepts: For each word, its row in the word list and its numbers.
        Languages and concepts are numbered by name, so no result depends on the file's order.
    table: The `language`, `concept` and `form` of each row, for a user's detector.
    """

    spellings: list[Segments]
    sounds: Sounds
    rows: Array
    forms: Array
    languages: Array
    concepts: Array
    language_count: int
    table: pd.DataFrame

    @classmethod
    def of(cls, wordlist: Wordlist) -> "EncodedWords":
        """All the words but the spellings."""
        words = wordlist.words[~wordlist.words["spelling"]]
        forms, spellings = transcribe(words, wordlist.transcription, "cognates")
        spellings = [segments or ("?",) for segments in spellings]
        sounds = sounds_of(spellings, wordlist.transcription)
        languages, names = pd.factorize(words["language"], sort=True)
        concepts = pd.factorize(words["concept"], sort=True)[0]
        alphabetic = np.argsort(sorted(range(len(spellings)), key=spellings.__getitem__))
        order = np.lexsort((alphabetic[forms], languages, concepts))
        rows, count = words.index.to_numpy()[order], len(names)
        numbers = rows, forms[order], languages[order], concepts[order]
        return cls(spellings, sounds, *numbers, count, words[["language", "concept", "form"]])

    def select(self, keep: Array) -> "EncodedWords":
        """The words where `keep` is true."""
        fields = ("rows", "forms", "languages", "concepts")
        return replace(self, **{name: getattr(self, name)[keep] for name in fields})

    @cached_property
    def pair_index(self) -> PairIndex:
        first_word = np.flatnonzero(np.diff(self.concepts, prepend=-1, append=-1))
        sizes = np.diff(first_word)
        first_pair = np.concatenate([[0], (sizes * (sizes - 1) // 2).cumsum()])
        limits.CONCEPT_WORDS.check(int(sizes.max(initial=0)))
        limits.WORD_PAIRS.check(int(first_pair[-1]))
        return PairIndex(self.forms, self.languages, first_word, first_pair)

    @cached_property
    def longest(self) -> int:
        return int(np.diff(self.sounds.classes.starts).max(initial=1))

    def for_pairs(self) -> Array:
        return np.empty(self.pair_index.first_pair[-1], np.float32)

    def concept_runs(self) -> list[tuple[int, int]]:
        """Runs of concepts with a few milliseconds' work each, for threads to share."""
        cuts = np.flatnonzero(
            np.diff(self.pair_index.first_pair[:-1] // 20_000, prepend=-1)
        ).tolist()
        return list(zip(cuts, [*cuts[1:], len(self.pair_index.first_word) - 1], strict=True))
