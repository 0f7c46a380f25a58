"""A method's sets as a word list's judgments and columns."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from lexiphy.cognates.encoded import EncodedWords
from lexiphy.cognates.kept import own_judgments
from lexiphy.wordlists.judgments import make_room, to_columns
from lexiphy.wordlists.morphemes import morpheme_spans
from lexiphy.wordlists.wordlist import JUDGMENT_COLUMNS, Wordlist, with_defaults

Array = np.ndarray


def without_own_sets(wordlist: Wordlist) -> Wordlist:
    """The list with all that belongs to its judgments in columns `own_…` of the words."""
    words, own = wordlist.words.copy(), to_columns(wordlist)
    if "partial_sets" in own and "cognate_set" not in own:
        own = {"cognate_set": words["cognate_set"].tolist()} | own
    if "confidence" in words:
        own["confidence"] = words.pop("confidence").tolist()
    for name, cells in own.items():
        words = make_room(words, f"own_{name}").assign(**{f"own_{name}": cells})
    return replace(wordlist, words=words, judgments=wordlist.judgments[:0])


def new_judgments(
    wordlist: Wordlist, encoded: EncodedWords, labels: Array, keep: bool
) -> pd.DataFrame:
    """A judgment for each encoded word that is not kept.

    One that joins a kept set gets its name and label. New sets are numbered in the order of the
    file, and with `keep` after the file's highest number.
    """
    own, is_partial = wordlist.judgments, encoded.whole is not None
    order = np.lexsort((encoded.morphemes, encoded.rows))
    joined = np.full(len(labels), -1)
    if encoded.kept is not None:
        order, members = order[encoded.kept[order] < 0], encoded.kept >= 0
        joined[labels[members]] = own_judgments(wordlist, encoded)[members]
    joined = joined[labels[order]]
    numbers, distinct = pd.factorize(labels[order][joined < 0])
    first = 1 + keep * _highest(own["label"][(own["morpheme"] > 0) == is_partial])
    texts = [str(number) for number in range(first, first + len(distinct))]
    # A CLDF dataset keeps the table of its own sets, so the new ones need other names.
    prefix, taken = "part-" if is_partial else "set-", set(own["cognate_set"].tolist())
    while not taken.isdisjoint(prefix + text for text in texts):
        prefix = f"new-{prefix}"
    table = {"word": encoded.rows[order], "morpheme": encoded.morphemes[order]}
    for name, fresh in (("cognate_set", [prefix + text for text in texts]), ("label", texts)):
        table[name] = cells = np.empty(len(order), object)
        cells[joined < 0] = np.array(fresh, object)[numbers]
        cells[joined >= 0] = own[name].iloc[joined[joined >= 0]]
    judgments = pd.DataFrame(table).astype({"cognate_set": str, "label": str})
    if encoded.whole and len(empty := _empty_morphemes(encoded.whole, own if keep else own[:0])):
        judgments = pd.concat([judgments, empty])
    return with_defaults(judgments, JUDGMENT_COLUMNS)


def _highest(labels: pd.Series) -> int:
    found = (re.fullmatch(r"-?([0-9]{1,15})", label) for label in labels.unique())
    return max((int(number[1]) for number in found if number), default=0)


def _empty_morphemes(words: EncodedWords, kept: pd.DataFrame) -> pd.DataFrame:
    """A boundary with no sound beside it, as in `+ l a`, has a place in the labels but no set."""
    empty = {
        form: [
            number
            for number, span in enumerate(spans, 1)
            if not span and (any(spans) or number > 1)
        ]
        for form, spans in enumerate(map(morpheme_spans, words.spellings))
        if not all(spans)
    }
    judged = set(zip(kept["word"], kept["morpheme"], strict=True)) if empty else set()
    places = [
        (row, number)
        for row, form in zip(words.rows.tolist(), words.forms.tolist(), strict=True)
        for number in empty.get(form, ())
        if (row, number) not in judged
    ]
    return pd.DataFrame(places, columns=["word", "morpheme"]).assign(cognate_set="", label="")


def with_confidence(
    words: pd.DataFrame, found: Sequence[tuple[EncodedWords, Array | None]]
) -> pd.DataFrame:
    """A word's `confidence` is the lowest of its new judgments. A kept word keeps the file's."""
    lowest = np.full(len(words), np.nan)
    for encoded, confidence in found:
        if confidence is None:
            return words
        is_new = slice(None) if encoded.kept is None else encoded.kept < 0
        np.fmin.at(lowest, encoded.rows[is_new], confidence[is_new].round(3))
    if "confidence" in words:
        own = pd.to_numeric(cells := words["confidence"], errors="coerce")
        if (own.between(0, 1) | cells.isna() | (cells == "")).all():
            lowest = np.where(np.isnan(lowest), own, lowest)
        else:
            words = make_room(words, "own_confidence").assign(own_confidence=cells)
    return words.assign(confidence=lowest)
