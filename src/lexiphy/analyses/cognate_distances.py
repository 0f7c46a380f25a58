"""Distances between languages from their cognate sets."""

import numpy as np
import pandas as pd

from lexiphy.distances.comparers import WordComparer
from lexiphy.distances.coverage import report_sparse
from lexiphy.distances.encode import assemble
from lexiphy.distances.features import ident
from lexiphy.distances.matrix import Comparison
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
