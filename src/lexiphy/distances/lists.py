"""Word lists as integer arrays: all that the kernels see."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import lcm
from typing import NamedTuple

import numpy as np

LIST, CONCEPT, WORD = range(3)  # the columns of `EncodedLists.uses`


class Vocabulary(NamedTuple):
    """Some distinct words, shortest first, and their uses in a run of lists, in word order."""

    words: np.ndarray
    first_use: np.ndarray  # of each word, and one past the last
    use_word: np.ndarray  # indexes `words`
    use_list: np.ndarray  # counts from the first list of the run
    use_weight: np.ndarray  # 1 / the number of synonyms
    lists: int


@dataclass(frozen=True, eq=False)
class EncodedLists:
    """Attributes:
    symbols: The segments in sorted order; a segment's code is its index.
    concepts: The concepts' names.
    codes, starts: Distinct word w is `codes[starts[w]:starts[w + 1]]`. Shorter words come first.
    uses: A row (list, concept, word) for each word of each list, sorted.
    borrowed: By list and concept, whether there were words but all were dropped as loans.
    """

    symbols: np.ndarray
    concepts: np.ndarray
    codes: np.ndarray
    starts: np.ndarray
    uses: np.ndarray
    borrowed: np.ndarray

    def __len__(self) -> int:
        return len(self.borrowed)

    @cached_property
    def lengths(self) -> np.ndarray:
        return np.diff(self.starts)

    @cached_property
    def longest(self) -> int:
        return int(self.lengths.max(initial=1))

    @cached_property
    def synonyms(self) -> np.ndarray:
        """The number of words by list and concept."""
        cells = self.uses[:, LIST].astype(np.int64) * len(self.concepts) + self.uses[:, CONCEPT]
        return np.bincount(cells, minlength=self.borrowed.size).reshape(self.borrowed.shape)

    @cached_property
    def attested(self) -> np.ndarray:
        """By list and concept, whether there is a word."""
        return self.synonyms > 0

    @cached_property
    def whole_weight(self) -> int:
        """The least factor that makes every use's weight a whole number."""
        return lcm(*(np.flatnonzero(np.bincount(self.synonyms.ravel())[1:]) + 1).tolist())

    def word(self, index: int) -> tuple[str, ...]:
        return tuple(self.symbols[self.codes[self.starts[index] : self.starts[index + 1]]].tolist())

    def take(
        self, indexes: np.ndarray, shuffle: np.random.Generator | None = None
    ) -> "EncodedLists":
        """Some lists, repeats allowed. `shuffle` deals each one's words to its concepts anew."""
        parts = []
        for place, index in enumerate(indexes.tolist()):
            uses = self.uses_of(range(index, index + 1)).copy()
            uses[:, LIST] = place
            if shuffle:
                concepts, each = np.unique(uses[:, CONCEPT], return_inverse=True)
                uses[:, CONCEPT] = shuffle.permutation(concepts)[each]
            parts.append(uses[np.argsort(uses[:, CONCEPT], kind="stable")])
        return replace(self, uses=np.concatenate(parts), borrowed=self.borrowed[indexes])

    def with_sorted_concepts(self) -> "EncodedLists":
        """The same lists with the concepts in the order of their names, and not of a file."""
        order, uses = np.argsort(self.concepts), self.uses.copy()
        uses[:, CONCEPT] = np.argsort(order)[uses[:, CONCEPT]]
        uses, borrowed = (
            uses[np.lexsort((uses[:, CONCEPT], uses[:, LIST]))],
            self.borrowed[:, order],
        )
        return replace(self, concepts=self.concepts[order], uses=uses, borrowed=borrowed)

    def head(self, count: int) -> "EncodedLists":
        """The first lists, without the words that only the others use."""
        uses = self.uses_of(range(count)).copy()
        words, uses[:, WORD] = np.unique(uses[:, WORD], return_inverse=True)
        codes = self.codes[np.isin(np.repeat(np.arange(len(self.lengths)), self.lengths), words)]
        starts = np.concatenate([[0], self.lengths[words].cumsum()])
        return replace(self, codes=codes, starts=starts, uses=uses, borrowed=self.borrowed[:count])

    def followed_by(self, other: "EncodedLists") -> "EncodedLists":
        """These lists and then others that were taken from the same source."""
        uses = np.concatenate([self.uses, other.uses + np.array([len(self), 0, 0], np.int32)])
        return replace(self, uses=uses, borrowed=np.concatenate([self.borrowed, other.borrowed]))

    def vocabulary(self, lists: range) -> Vocabulary:
        """All the words of a run of lists."""
        return self._vocabulary(self.uses_of(lists), lists)

    def concept_vocabularies(self, lists: range) -> list[Vocabulary]:
        uses = self.uses_of(lists)
        uses = uses[np.argsort(uses[:, CONCEPT], kind="stable")]
        ends = np.searchsorted(uses[:, CONCEPT], np.arange(1, len(self.concepts)))
        return [self._vocabulary(part, lists) for part in np.split(uses, ends)]

    def uses_of(self, lists: range) -> np.ndarray:
        return self.uses[self._first_use[lists.start] : self._first_use[lists.stop]]

    @cached_property
    def _first_use(self) -> np.ndarray:
        return np.concatenate([[0], self.synonyms.sum(axis=1).cumsum()])

    def _vocabulary(self, uses: np.ndarray, lists: range) -> Vocabulary:
        uses = uses[np.argsort(uses[:, WORD].astype(np.int64) * len(self) + uses[:, LIST])]
        is_first = np.diff(uses[:, WORD], prepend=-1) != 0
        return Vocabulary(
            uses[is_first, WORD].astype(np.uint32),
            np.append(np.flatnonzero(is_first), len(uses)).astype(np.uint64),
            (is_first.cumsum() - 1).astype(np.uint32),
            (uses[:, LIST] - lists.start).astype(np.uint32),
            1 / self.synonyms[uses[:, LIST], uses[:, CONCEPT]],
            len(lists),
        )
