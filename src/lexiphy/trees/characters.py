"""Cognate sets as binary characters, in the NEXUS that BEAST, MrBayes and IQ-TREE read."""

import logging
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lexiphy.support.errors import LexiphyError, some
from lexiphy.support.labels import safe_labels
from lexiphy.wordlists.judgments import set_numbers
from lexiphy.wordlists.wordlist import Wordlist

Array = np.ndarray

_STANDARD = 'STANDARD SYMBOLS="01"'
_KEY_LINES = 500  # BEAST's stack overflows on some thousands of lines of comments in a row


class _Characters(NamedTuple):
    """Attributes:
    labels: One for each row of `states`.
    states: Bytes: `0`, `1`, or `?` where a language has no judged word for the concept.
    concepts: The label of each column's concept.
    meanings: What each column is within its concept.
    """

    labels: Array
    states: Array
    concepts: Array
    meanings: Array

    def columns(self, chosen: Array) -> "_Characters":
        return _Characters(
            self.labels, self.states[:, chosen], self.concepts[chosen], self.meanings[chosen]
        )


def character_labels(wordlist: Wordlist) -> dict[str, str]:
    """Each language's label in character files, and in the NEXUS tree that goes with them.

    MrBayes takes no quoted names, and BEAST takes the quotes for part of the name.
    """
    return safe_labels(wordlist.names, r"^\d|[^A-Za-z0-9_]")


def character_lines(
    wordlist: Wordlist, ascertainment: bool = False, drop_loans: bool = True
) -> Iterator[str]:
    """One character for each set, in the order of their numbers.

    A language without a judged word for the set's concept has `?`; a dropped loan is no word.
    With `ascertainment`, the first character is 0 throughout, as BEAST's correction for unseen
    sets expects if all concepts are one partition.
    """
    characters = _characters(wordlist, drop_loans)
    states = np.insert(characters.states, [0] * ascertainment, b"0", axis=1)
    yield from _data_block(characters.labels, states, _STANDARD)
    yield from _key(characters, 1 + ascertainment)


def beast_lines(wordlist: Wordlist, drop_loans: bool = True) -> Iterator[str]:
    """NEXUS for BEAST 2, with a character set for each concept.

    Each set starts with an ascertainment column: 0, or `?` where the language lacks the concept.

    Args:
        wordlist: With cognate sets. A language with no word in any set is left out, with a note.
        drop_loans: Whether a word that is marked as a loan counts as no word.

    Example:
        >>> Path("beast.nex").write_text("".join(beast_lines(words)))  # doctest: +SKIP
    """
    characters = _by_concept(wordlist, drop_loans)
    firsts = np.sort(np.unique(characters.concepts, return_index=True)[1])
    characters = characters.columns(np.insert(np.arange(len(characters.concepts)), firsts, firsts))
    starts = firsts + np.arange(len(firsts))
    characters.states[:, starts] = np.where(characters.states[:, starts] == b"?", b"?", b"0")
    characters.meanings[starts] = "ascertainment"
    yield from _data_block(characters.labels, characters.states, _STANDARD)
    yield "BEGIN ASSUMPTIONS;\n"
    for start, end in zip(starts, [*starts[1:], len(characters.concepts)], strict=True):
        yield f"    CHARSET {characters.concepts[start]} = {start + 1}-{end};\n"
    yield "END;\n"
    yield from _key(characters)


def mrbayes_lines(wordlist: Wordlist, drop_loans: bool = True) -> Iterator[str]:
    """NEXUS for MrBayes: restriction data, corrected for the sets that no language has.

    Args:
        wordlist, drop_loans: As for `beast_lines`.

    Example:
        >>> Path("mrbayes.nex").write_text("".join(mrbayes_lines(words)))  # doctest: +SKIP
    """
    characters = _by_concept(wordlist, drop_loans)
    yield from _data_block(characters.labels, characters.states, "RESTRICTION")
    yield "BEGIN MRBAYES;\n    lset coding=noabsencesites rates=gamma;\nEND;\n"
    yield from _key(characters)


def _characters(wordlist: Wordlist, drop_loans: bool) -> _Characters:
    members = wordlist.memberships()
    judgments = wordlist.judgments.loc[members.index]
    kinds = (judgments["morpheme"] > 0).astype(str)
    words = members.assign(
        number=set_numbers(judgments.assign(cognate_set=members["name"] + kinds))
    )
    words = words.join(wordlist.words[["language", "concept", "loan"]], on="word")
    words = words[~(words["loan"] & drop_loans)]
    if words.empty:
        raise LexiphyError("the word list has no cognate sets: find some with `lexiphy cognates`")
    language = wordlist.languages.index.get_indexer(words["language"])
    concept, concepts = words["concept"].factorize()
    sets, character = np.unique(
        np.column_stack([words["number"], concept]), axis=0, return_inverse=True
    )
    has = np.zeros((len(wordlist.names), len(concepts)), bool)
    has[language, concept] = True
    states = np.where(has[:, sets[:, 1]], b"0", b"?")
    states[language, character] = b"1"
    return _Characters(
        np.array(list(character_labels(wordlist).values()), object),
        states,
        np.array(list(safe_labels(list(concepts), r"[^A-Za-z0-9_]").values()), object)[sets[:, 1]],
        np.array([f"set {number}" for number in sets[:, 0]], object),
    )


def _by_concept(wordlist: Wordlist, drop_loans: bool) -> _Characters:
    """Each concept's columns together, for the languages that have any."""
    characters = _characters(wordlist, drop_loans)
    known = (characters.states != b"?").any(axis=1)
    if not known.all():
        logging.getLogger("lexiphy").warning(
            "The characters leave out %d language(s) with no word in a cognate set: %s.",
            (~known).sum(),
            some(wordlist.languages.index[~known]),
        )
    _, firsts, concept = np.unique(characters.concepts, return_index=True, return_inverse=True)
    characters = characters.columns(np.argsort(firsts[concept], kind="stable"))
    return characters._replace(labels=characters.labels[known], states=characters.states[known])


def _data_block(labels: Array, states: Array, datatype: str) -> Iterator[str]:
    yield f"#NEXUS\nBEGIN DATA;\n    DIMENSIONS NTAX={len(labels)} NCHAR={states.shape[1]};\n"
    yield f"    FORMAT DATATYPE={datatype} MISSING=? GAP=-;\n    MATRIX\n"
    width = max(map(len, labels))
    for label, row in zip(labels, states, strict=True):
        yield f"{label:{width}}  {row.tobytes().decode()}\n"
    yield "    ;\nEND;\n"


def _key(characters: _Characters, first: int = 1) -> Iterator[str]:
    pairs = zip(characters.concepts, characters.meanings, strict=True)
    comments = [f"[character {at}: {', '.join(pair)}]" for at, pair in enumerate(pairs, first)]
    step = math.ceil(len(comments) / _KEY_LINES)
    for start in range(0, len(comments), step):
        yield " ".join(comments[start : start + step]) + "\n"
