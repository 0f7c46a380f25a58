"""From a Wordlist to the arrays of `EncodedLists`."""

import logging
from collections.abc import Sequence
from itertools import chain

import numpy as np
import pandas as pd

from lexiphy.distances.coverage import report_sparse
from lexiphy.distances.lists import CONCEPT, LIST, EncodedLists
from lexiphy.sounds.ipa import Segments
from lexiphy.support import limits
from lexiphy.wordlists.selection import drops_loans, first_synonyms
from lexiphy.wordlists.transcribe import transcribe
from lexiphy.wordlists.wordlist import Wordlist


def encode(
    wordlist: Wordlist, sounds: str = "asjp", synonyms: int = 2, loans: str = "drop"
) -> EncodedLists:
    """Take each concept's first synonyms, drop the loans among them, and number the segments.

    Messages count the words left out, and name the languages that share too few concepts.
    """
    words = first_synonyms(wordlist, synonyms).words
    _report_left_out(wordlist, words, synonyms, loans)
    lists = _number(wordlist, words, sounds, loans)
    report_sparse(wordlist.names, lists.attested)
    return lists


def encode_after(
    reference: Wordlist, wordlist: Wordlist, synonyms: int, loans: str
) -> EncodedLists:
    """The reference's lists and then the word list's, both in ASJPcode and on the same concepts.

    Only the word list's own words are counted as left out.
    """
    theirs, mine = (first_synonyms(each, synonyms).words for each in (reference, wordlist))
    _report_left_out(wordlist, mine, synonyms, loans)
    # The mark keeps the two sets of names apart.
    words = pd.concat([theirs, mine.assign(language="\t" + mine["language"])], join="inner")
    names = [*reference.names, *(f"\t{name}" for name in wordlist.names)]
    both = Wordlist.build(words, pd.DataFrame(index=names), wordlist.concepts, "asjp")
    return _number(both, both.words, "asjp", loans)


def _report_left_out(wordlist: Wordlist, words: pd.DataFrame, synonyms: int, loans: str) -> None:
    compared = wordlist.words["concept"].isin(wordlist.concepts) & ~wordlist.words["spelling"]
    surplus, dropped = int(compared.sum()) - len(words), words["loan"].sum() * drops_loans(loans)
    if surplus or dropped:
        logging.getLogger("lexiphy").info(
            "Left out %d word(s): %d repeated or past the first %d synonym(s), %d loan(s).",
            surplus + dropped, surplus, synonyms, dropped,
        )  # fmt: skip


def _number(wordlist: Wordlist, words: pd.DataFrame, sounds: str, loans: str) -> EncodedLists:
    dropped = words["loan"].to_numpy(bool) & drops_loans(loans)
    indexes, distinct = transcribe(words, wordlist.transcription, sounds)
    return assemble(wordlist, words, np.where(dropped, -1, indexes), distinct)


def assemble(
    wordlist: Wordlist, words: pd.DataFrame, indexes: np.ndarray, distinct: Sequence[Segments]
) -> EncodedLists:
    """`indexes` gives each row of `words` its place in `distinct`, or -1 for a dropped loan."""
    limits.GRID_CELLS.check(len(wordlist.languages) * len(wordlist.concepts))
    language = wordlist.languages.index.get_indexer(words["language"])
    concept = pd.Index(wordlist.concepts).get_indexer(words["concept"])
    lengths = np.fromiter(map(len, distinct), np.int64, len(distinct))
    kept = (indexes >= 0) & (lengths[indexes] > 0)
    used = np.flatnonzero(np.bincount(indexes[kept], minlength=len(distinct)))
    rank = np.zeros(len(distinct), np.int64)
    rank[used] = np.arange(len(used))
    segments = list(chain.from_iterable(map(distinct.__getitem__, used.tolist())))
    code_of = {symbol: code for code, symbol in enumerate(sorted(set(segments)))}
    uses = np.column_stack([language, concept, rank[indexes]])[kept].astype(np.int32)
    borrowed = np.zeros((len(wordlist.languages), len(wordlist.concepts)), bool)
    borrowed[language[indexes < 0], concept[indexes < 0]] = True
    borrowed[uses[:, LIST], uses[:, CONCEPT]] = False
    return EncodedLists(
        symbols=np.array(list(code_of), str),
        concepts=np.array(wordlist.concepts, str),
        codes=np.fromiter(map(code_of.__getitem__, segments), np.uint32, len(segments)),
        starts=np.concatenate([[0], lengths[used].cumsum()]),
        uses=uses[np.lexsort((uses[:, CONCEPT], uses[:, LIST]))],
        borrowed=borrowed,
    ).with_sorted_words(by_ending=True)
