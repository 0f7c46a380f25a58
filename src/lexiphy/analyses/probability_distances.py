"""Distances between languages from `combined`'s probabilities, with no decision on any set."""

import numpy as np
import pandas as pd

from lexiphy.analyses.sizes import check_lists
from lexiphy.cognates.combined import cognate_probabilities
from lexiphy.cognates.encoded import EncodedWords
from lexiphy.cognates.model import Model, shipped_model
from lexiphy.distances.comparers import AddConcept, ConceptComparer
from lexiphy.distances.coverage import report_sparse
from lexiphy.distances.encode import assemble
from lexiphy.distances.matrix import Comparison
from lexiphy.support import limits
from lexiphy.wordlists.selection import drops_loans, with_words
from lexiphy.wordlists.wordlist import Wordlist

Array = np.ndarray


def probability_distances(
    wordlist: Wordlist, loans: str = "drop", threads: int | None = None, model: Model | None = None
) -> pd.DataFrame:
    """The expected share of two languages' common concepts for which their words are not cognate.

    Of synonyms, the likeliest pair counts. The distance is NaN where no concept is shared.

    Args:
        wordlist: The words; their own cognate sets are not used.
        loans: `drop` or `keep`.
        threads: By default, one for each core.
        model: A model of `combined` in place of the shipped one.

    >>> matrix = probability_distances(lexiphy.read_wordlist("examples/sheet.csv"))
    >>> bool(matrix.loc["German", "Dutch"] < matrix.loc["German", "French"])
    True
    """
    check_lists(wordlist, limits.SQUARE_LISTS)
    return compare_probabilities(wordlist, loans, threads, model).frame(threads)


def compare_probabilities(
    wordlist: Wordlist, loans: str = "drop", threads: int | None = None, model: Model | None = None
) -> Comparison:
    """`probability_distances`, ready for a bootstrap, which keeps each pair's probability."""
    without_loans, wordlist = drops_loans(loans), with_words(wordlist)
    encoded = EncodedWords.of(wordlist)
    probabilities = cognate_probabilities(encoded, model or shipped_model(), threads)
    comparer = ProbabilityComparer(wordlist, encoded, probabilities, without_loans)
    report_sparse(wordlist.names, comparer.lists.attested)
    return Comparison(wordlist.names, comparer)


class ProbabilityComparer(ConceptComparer):
    """d(A, B) = the mean over shared concepts of 1 - max p(a, b)."""

    def __init__(
        self, wordlist: Wordlist, encoded: EncodedWords, probabilities: Array, without_loans: bool
    ) -> None:
        words = wordlist.words.loc[encoded.rows].assign(at=np.arange(len(encoded.rows)))
        words = words[words["concept"].isin(wordlist.concepts)]
        dropped = (words["loan"] & without_loans).to_numpy()
        super().__init__(assemble(wordlist, words, np.where(dropped, -1, 0), [("word",)]))
        self._encoded, self._probabilities = encoded, probabilities
        words = words[~dropped]
        positions = words.groupby("concept")["at"].apply(np.asarray).to_dict()
        self._words = [positions.get(name, np.empty(0, int)) for name in wordlist.concepts]
        self._list_of = wordlist.languages.index.get_indexer(
            wordlist.words["language"][encoded.rows]
        )

    def concept_accumulator(self, rows: range, columns: range) -> AddConcept:
        def add(concept: int, out: Array) -> None:
            left, left_starts, left_lists = self._words_of(concept, rows)
            right, right_starts, right_lists = self._words_of(concept, columns)
            if len(left) and len(right):
                by_row = np.maximum.reduceat(self._between(left, right), left_starts)
                likeliest = np.maximum.reduceat(by_row, right_starts, axis=1)
                out[np.ix_(left_lists, right_lists)] += 1 - likeliest

        return add

    def _words_of(self, concept: int, run: range) -> tuple[Array, Array, Array]:
        """A concept's words in a run of lists, where each list's start, and which list that is."""
        lists = self._list_of[self._words[concept]] - run.start
        inside = (lists >= 0) & (lists < len(run))
        starts = np.flatnonzero(np.diff(lists[inside], prepend=-1))
        return self._words[concept][inside], starts, lists[inside][starts]

    def _between(self, left: Array, right: Array) -> Array:
        """The probabilities for words of one concept; 1 for a word and itself."""
        first, second = np.broadcast_arrays(left[:, None], right)
        found, differ = np.ones(first.shape, np.float32), first != second
        found[differ] = self._probabilities[self._encoded.places(first[differ], second[differ])]
        return found
