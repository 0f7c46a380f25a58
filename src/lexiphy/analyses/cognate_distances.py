"""Distances between languages from their cognate sets."""

import numpy as np
import pandas as pd

from lexiphy.cognates.labels import check_judged
from lexiphy.cognates.registry import OWN, PROBABILITIES, code_file, parse_cognate_method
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


def by_cognates(
    wordlist: Wordlist, source: str, loans: str, seed: int, threads: int | None
) -> Comparison:
    """By the list's `own` sets, by those that a method finds, or by `combined-probabilities`."""
    if _is_probabilities(source):
        from lexiphy.analyses.probability_distances import compare_probabilities

        return compare_probabilities(wordlist, loans, threads)
    if source == OWN:
        check_judged(wordlist)
    else:
        from lexiphy.cognates.detect import with_detected_sets

        wordlist = with_detected_sets(wordlist, source, seed=seed, threads=threads, align=False)
    return compare_cognates(wordlist, loans)


def _is_probabilities(source: object) -> bool:
    """Also refuses an unknown name, with all the choices."""
    if not isinstance(source, str) or code_file(source):
        return False
    return parse_cognate_method(source.lower(), [OWN, PROBABILITIES]) == PROBABILITIES


def with_morpheme_sets(
    wordlist: Wordlist, method: str | None, seed: int = 1, threads: int | None = None
) -> Wordlist:
    """The list with only the sets of morphemes that distances count: its `own`, or a method's.

    Two words are then cognate if they share any morpheme but an affix.
    """
    from lexiphy.cognates.by_morpheme import by_morpheme
    from lexiphy.cognates.detect import with_detected_sets

    if method is None or _is_probabilities(method):
        raise LexiphyError("--partial needs --cognates own, or a method such as combined")
    if method != OWN:
        wordlist = with_detected_sets(
            wordlist, method, seed=seed, threads=threads, align=False, partial=True
        )
    return by_morpheme(wordlist, affixes=False)
