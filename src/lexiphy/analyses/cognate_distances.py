"""Distances between languages from their cognate sets."""

import numpy as np
import pandas as pd

from lexiphy.cognates.registry import OWN
from lexiphy.distances.comparers import WordComparer
from lexiphy.distances.coverage import report_sparse
from lexiphy.distances.encode import assemble
from lexiphy.distances.features import ident
from lexiphy.distances.matrix import Comparison
from lexiphy.support.errors import LexiphyError
from lexiphy.wordlists.selection import drops_loans, with_words
from lexiphy.wordlists.wordlist import Wordlist


def compare_cognates(wordlist: Wordlist, loans: str = "drop") -> Comparison:
    """The share of two languages' common concepts for which their words have no set in common.

    A word in no set is left out.
    """
    wordlist = with_words(wordlist, wordlist.words["cognate_set"] != "")
    words = wordlist.memberships().join(wordlist.words[["language", "concept", "loan"]], on="word")
    words = words[words["concept"].isin(wordlist.concepts)]
    codes, sets = pd.factorize(words["set"])
    indexes = np.where(words["loan"] & drops_loans(loans), -1, codes)
    lists = assemble(wordlist, words, indexes, [(str(label),) for label in sets])
    report_sparse(wordlist.names, lists.attested)
    comparer = WordComparer(lists, ident(lists), closest_synonyms=True)
    return Comparison(wordlist.names, comparer)


def with_morpheme_sets(
    wordlist: Wordlist, method: str | None, seed: int = 1, threads: int | None = None
) -> Wordlist:
    """The list with only the sets of morphemes that distances count: its `own`, or a method's.

    Two words are then cognate if they share any morpheme but an affix.
    """
    from lexiphy.cognates.by_morpheme import by_morpheme
    from lexiphy.cognates.detect import with_detected_sets

    if method is None:
        raise LexiphyError("--partial needs --cognates own, or a method such as combined")
    if method != OWN:
        wordlist = with_detected_sets(
            wordlist, method, seed=seed, threads=threads, align=False, partial=True
        )
    return by_morpheme(wordlist, affixes=False)
