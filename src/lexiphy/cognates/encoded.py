"""A word list as the arrays that cognate detection works on."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from lexiphy.alignment.sequences import Sounds, to_sounds
from lexiphy.cognates.affixes import stems
from lexiphy.sounds import asjpcode
from lexiphy.sounds.ipa import Segments
from lexiphy.support import limits, matrices
from lexiphy.support.compiled import inlined, kernel
from lexiphy.wordlists.morphemes import morpheme_spans
from lexiphy.wordlists.transcribe import transcribe
from lexiphy.wordlists.wordlist import Transcription, Wordlist

Array = np.ndarray
_condensed_place = inlined(matrices.pair_index)


class PairIndex(NamedTuple):
    """Where kernels find the encoded words and their pairs. Values for pairs of words lie in one
    flat array: each concept's condensed matrix in turn."""

    forms: Array
    languages: Array
    first_word: Array  # of each concept, and one past the last
    first_pair: Array  # likewise


@inlined
def pair_place(index: PairIndex, concept: int, first: int, second: int) -> int:
    """Where the value of two words of one concept is, the earlier word first."""
    start = index.first_word[concept]
    size = index.first_word[concept + 1] - start
    return index.first_pair[concept] + _condensed_place(first - start, second - start, size)


@kernel
def pair_words(index: PairIndex) -> Array:
    """Two rows: the earlier and the later word of each pair."""
    words, at = np.empty((2, index.first_pair[-1]), np.int32), 0
    for concept in range(len(index.first_word) - 1):
        for i in range(index.first_word[concept], index.first_word[concept + 1]):
            for j in range(i + 1, index.first_word[concept + 1]):
                words[0, at], words[1, at] = i, j
                at += 1
    return words


def as_ipa(spellings: list[Segments], transcription: Transcription) -> list[Segments]:
    return list(map(asjpcode.to_ipa, spellings)) if transcription == "asjp" else spellings


def sounds_of(spellings: list[Segments], transcription: Transcription) -> Sounds:
    return to_sounds(as_ipa(spellings, transcription))


@dataclass(frozen=True, eq=False)
class EncodedWords:
    """A word list's words as numbers, sorted by concept and language.

    Attributes:
        spellings: The distinct forms' segments, in the list's own `transcription`.
        rows, forms, languages, concepts: For each word, its row in the word list and its numbers.
            Languages and concepts are numbered by name, so no result depends on the file's order.
        morphemes: For each word 0; or, if the "words" are morphemes, their numbers from 1.
        table: The words as the list has them, without any column that may hold a judgment.
        whole: Of morphemes, the words that they make up, in the same order.
        kept: For each word, the first word of the user's set that it must stay in, or -1.
    """

    spellings: list[Segments]
    transcription: Transcription
    rows: Array
    forms: Array
    languages: Array
    concepts: Array
    morphemes: Array
    language_count: int
    table: pd.DataFrame = field(repr=False)
    sounds: Sounds = field(repr=False)
    whole: "EncodedWords | None" = None
    kept: Array | None = None

    @classmethod
    def of(cls, wordlist: Wordlist, affixes: bool = False) -> "EncodedWords":
        """All the words but the spellings; without `affixes`, only their stems."""
        words = wordlist.words[~wordlist.words["spelling"]]
        forms, spellings = transcribe(words, wordlist.transcription, "cognates")
        spellings = [segments or ("?",) for segments in spellings]
        languages, names = pd.factorize(words["language"], sort=True)
        concepts = pd.factorize(words["concept"], sort=True)[0]
        alphabetic = np.argsort(sorted(range(len(spellings)), key=spellings.__getitem__))
        order = np.lexsort((alphabetic[forms], languages, concepts))
        if not affixes:
            forms, spellings = stems(words, forms, spellings)
        rows = words.index.to_numpy()[order]
        return cls(
            spellings, wordlist.transcription, rows, forms[order], languages[order],
            concepts[order], np.zeros_like(rows), len(names),
            words[["language", "concept", "form", "segments", "line", "column"]],
            sounds_of(spellings, wordlist.transcription),
        )  # fmt: skip

    @classmethod
    def of_morphemes(cls, wordlist: Wordlist) -> "EncodedWords":
        """Each morpheme as a word. Those of one word stand together, in their order."""
        whole = cls.of(wordlist, affixes=True)
        numbers: dict[Segments, int] = {}
        parts = [
            [
                (numbers.setdefault(word[span.start : span.stop], len(numbers)), number)
                for number, span in enumerate(morpheme_spans(word), 1)
                if span
            ]
            or [(numbers.setdefault(("?",), len(numbers)), 1)]
            for word in whole.spellings
        ]
        of_words = [parts[form] for form in whole.forms.tolist()]
        forms, morphemes = np.array([part for word in of_words for part in word]).T.copy()
        repeated = whole.select(np.repeat(np.arange(len(of_words)), list(map(len, of_words))))
        sounds = sounds_of(list(numbers), wordlist.transcription)
        return replace(
            repeated, spellings=list(numbers), sounds=sounds, forms=forms, morphemes=morphemes,
            whole=whole,
        )  # fmt: skip

    def select(self, chosen: Array) -> "EncodedWords":
        """Some of a list of whole words, by a mask or by their positions."""
        fields = ("rows", "forms", "languages", "concepts", "morphemes")
        return replace(self, **{name: getattr(self, name)[chosen] for name in fields})

    @cached_property
    def pair_index(self) -> PairIndex:
        first_word = np.flatnonzero(np.diff(self.concepts, prepend=-1, append=-1))
        sizes = np.diff(first_word)
        first_pair = np.concatenate([[0], (sizes * (sizes - 1) // 2).cumsum()])
        limits.CONCEPT_WORDS.check(int(sizes.max(initial=0)))
        limits.WORD_PAIRS.check(int(first_pair[-1]))
        return PairIndex(self.forms, self.languages, first_word, first_pair)

    @cached_property
    def cells(self) -> Array:
        """The first word of each concept and language, and one past a concept's last."""
        limits.COGNATE_LANGUAGES.check(self.language_count)
        sizes, width = np.diff(self.pair_index.first_word), self.language_count + 1
        cell = np.repeat(np.arange(len(sizes)), sizes) * width + self.languages
        return np.searchsorted(cell, np.arange(len(sizes) * width)).reshape(-1, width)

    def places(self, first: Array, second: Array) -> Array:
        """Where the values of these pairs are; each is two words of one concept."""
        index = self.pair_index
        concept = np.searchsorted(index.first_word, first, "right") - 1
        start, sizes = index.first_word[concept], np.diff(index.first_word)[concept]
        earlier, later = np.minimum(first, second) - start, np.maximum(first, second) - start
        return index.first_pair[concept] + matrices.pair_index(earlier, later, sizes)

    @cached_property
    def longest(self) -> int:
        return int(np.diff(self.sounds.classes.starts).max(initial=1))

    def for_pairs(self) -> Array:
        return np.empty(self.pair_index.first_pair[-1], np.float32)

    def concept_runs(self, pairs: int = 20_000) -> list[tuple[int, int]]:
        """Runs of concepts with about so many pairs each, for threads to share."""
        first_pair = self.pair_index.first_pair[:-1]
        cuts = np.flatnonzero(np.diff(first_pair // pairs, prepend=-1)).tolist()
        return list(zip(cuts, [*cuts[1:], len(first_pair)], strict=True))
