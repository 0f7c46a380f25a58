"""Cognate sets as binary characters, in the NEXUS that MrBayes and BEAST read."""

from collections.abc import Iterator

import numpy as np

from lexiphy.support.errors import LexiphyError
from lexiphy.support.labels import safe_labels
from lexiphy.wordlists.judgments import set_numbers
from lexiphy.wordlists.wordlist import Wordlist


def character_labels(wordlist: Wordlist) -> dict[str, str]:
    """MrBayes takes no quoted names."""
    return safe_labels(wordlist.names, r"^\d|[^A-Za-z0-9_]")


def character_lines(
    wordlist: Wordlist, ascertainment: bool = False, drop_loans: bool = True
) -> Iterator[str]:
    """One character for each set, in the order of their numbers.

    A language without a judged word for the set's concept has `?`; a dropped loan is no word.
    With `ascertainment`, the first character is 0 throughout, as BEAST's correction for unseen
    sets expects.
    """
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
    labels = list(character_labels(wordlist).values())
    yield "#NEXUS\nBEGIN DATA;\n"
    yield f"    DIMENSIONS NTAX={len(labels)} NCHAR={len(sets) + ascertainment};\n"
    yield '    FORMAT DATATYPE=STANDARD SYMBOLS="01" MISSING=? GAP=-;\n    MATRIX\n'
    width = max(map(len, labels))
    for label, row in zip(labels, states, strict=True):
        yield f"{label:{width}}  {'0' * ascertainment}{row.tobytes().decode()}\n"
    yield "    ;\nEND;\n"
    names = safe_labels(list(concepts), r"[^A-Za-z0-9_]")
    for at, (number, owner) in enumerate(sets.tolist(), 1 + ascertainment):
        yield f"[character {at}: {names[concepts[owner]]}, set {number}]\n"
