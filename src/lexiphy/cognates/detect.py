"""Finding the cognate sets of a word list."""

import logging
from dataclasses import replace

import numpy as np
import pandas as pd

from lexiphy.cognates.alignments import align_members
from lexiphy.cognates.encoded import EncodedWords
from lexiphy.cognates.find import find_sets
from lexiphy.cognates.labels import check_judged as check_judged
from lexiphy.cognates.registry import (
    DEFAULT_METHOD,
    DEFAULT_RUNS,
    MethodChoice,
    cognate_method,
    method_name,
)
from lexiphy.support.errors import LexiphyError
from lexiphy.wordlists.judgments import make_room, to_columns
from lexiphy.wordlists.wordlist import Wordlist
from lexiphy.wordlists.write import long_table, with_numbers


def detect_cognates(
    wordlist: Wordlist,
    method: MethodChoice = DEFAULT_METHOD,
    threshold: float | None = None,
    runs: int | str = DEFAULT_RUNS,
    seed: int = 1,
    threads: int | None = None,
) -> pd.DataFrame:
    """Group each concept's words into cognate sets, and align each set.

    Returns one row per word, in input order: `language`, `concept`, `form`, `cognate_set`
    (numbered from 1 over the whole list; none for a spelling), `alignment` and, where the method
    has one, `confidence`. The list's own columns follow, its sets as `own_cognate_set`.
    """
    judged = with_detected_sets(wordlist, method, threshold, runs, seed, threads)
    return with_numbers(long_table(judged))


def with_detected_sets(
    wordlist: Wordlist,
    method: MethodChoice = DEFAULT_METHOD,
    threshold: float | None = None,
    runs: int | str = DEFAULT_RUNS,
    seed: int = 1,
    threads: int | None = None,
    align: bool = True,
) -> Wordlist:
    """The word list with a method's sets as its judgments; its own become columns of the words."""
    if wordlist.words["spelling"].all():
        raise LexiphyError("the word list has no words")
    if wordlist.words["concept"].nunique() < (least := cognate_method(method).least_concepts):
        logging.getLogger("lexiphy").warning(
            "%s misses many cognates in a list of under %d concepts; `combined` does not.",
            method_name(method),
            least,
        )
    encoded = EncodedWords.of(wordlist)
    sets = find_sets(encoded, method, threshold, runs, seed, threads)
    order, words = np.argsort(encoded.rows), _with_own_sets(wordlist)
    labels = pd.Series(pd.factorize(sets.labels[order])[0] + 1).astype(str)
    prefix = "set-"
    # A CLDF dataset keeps the table of its own sets, so the new ones need other names.
    while wordlist.judgments["cognate_set"].isin(prefix + labels).any():
        prefix = f"new-{prefix}"
    judgments = pd.DataFrame(
        {"word": encoded.rows[order], "cognate_set": prefix + labels, "label": labels}
    )
    if align:
        rows = align_members(
            encoded.sounds, encoded.spellings, encoded.forms, sets.labels, encoded.languages
        )
        judgments["alignment"] = np.array(rows, object)[order]
    if sets.confidence is not None:
        words["confidence"] = pd.Series(sets.confidence.round(3), encoded.rows)
    return replace(wordlist, words=words).with_judgments(judgments)


def _with_own_sets(wordlist: Wordlist) -> pd.DataFrame:
    """The words, with all that belongs to their present judgments in columns `own_…`."""
    words, own = wordlist.words.copy(), to_columns(wordlist)
    if "partial_sets" in own and "cognate_set" not in own:
        own = {"cognate_set": words["cognate_set"].tolist()} | own
    if "confidence" in words:
        own["confidence"] = words.pop("confidence").tolist()
    for name, cells in own.items():
        words = make_room(words, f"own_{name}").assign(**{f"own_{name}": cells})
    return words
