"""Word lists as integer arrays: all that the kernels see."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from math import lcm
from typing import NamedTuple, TypeVar

import numpy as np

from lexiphy.support.ragged import take_runs

Result = TypeVar("Result")
LIST, CONCEPT, WORD = range(3)  # the columns of `EncodedLists.uses`


class Vocabulary(NamedTuple):
    """Some distinct words, shortest first, and their uses in a run of lists, in word order."""

    words: np.ndarray
    first_use: np.ndarray  # of each word, and one past the last
    use_word: np.ndarray  # indexes `words`
    use_list: np.ndarray  # counts from the first list of the run
    use_weight: np.ndarray  # 1 / the number of synonyms
    lists: int

    def part(self, first: int, last: int) -> "Vocabulary":
        """The words from one place up to another, with their uses."""
        begins = self.first_use[first : last + 1]
        uses = slice(begins[0], begins[-1])
        return Vocabulary(
            self.words[first:last], begins - begins[0], self.use_word[uses] - np.uint32(first),
            self.use_list[uses], self.use_weight[uses], self.lists,
        )  # fmt: skip

    def by_list(self) -> tuple[np.ndarray, np.ndarray]:
        """The uses in the order of their lists, and where each list's begin in that order."""
        # NumPy sorts 16-bit numbers by counting.
        order = np.argsort(self.use_list.astype(np.min_scalar_type(self.lists)), kind="stable")
        counts = np.bincount(self.use_list + 1, minlength=self.lists + 1)
        return order, counts.cumsum().astype(np.uint64)


def once_for_each(function: Callable[[Vocabulary], Result]) -> Callable[[Vocabulary], Result]:
    """A cache by identity. It keeps each vocabulary too, so that no other gets its `id`."""
    known: dict[int, tuple[Vocabulary, Result]] = {}

    def cached(vocabulary: Vocabulary) -> Result:
        if id(vocabulary) not in known:
            known[id(vocabulary)] = vocabulary, function(vocabulary)
        return known[id(vocabulary)][1]

    return cached


def _word_order(codes: np.ndarray, starts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The order by length and then by the first few segments, and which words in that order may
    differ from the one before."""
    lengths, bits = np.diff(starts), int(codes.max(initial=1)).bit_length()
    keys, padded = lengths.astype(np.int64), np.append(codes, 0)
    few = min(8, (63 - int(lengths.max(initial=1)).bit_length()) // bits)
    for position in range(few):
        keys = keys << bits | padded[np.where(position < lengths, starts[:-1] + position, -1)]
    order = np.argsort(keys, kind="stable")
    return order, (np.diff(keys[order], prepend=-1) != 0) | (lengths[order] > few)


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

    def backwards(self) -> "EncodedLists":
        """The same lists with each word reversed."""
        mirrors = np.repeat(self.starts[:-1] + self.starts[1:] - 1, self.lengths)
        return replace(self, codes=self.codes[mirrors - np.arange(len(self.codes))])

    def with_sorted_words(self, by_ending: bool = False) -> "EncodedLists":
        """The same lists with their words numbered by length, and then by beginning or ending.

        Short words that are equal get one number.
        """
        codes, uses = (self.backwards() if by_ending else self).codes, self.uses.copy()
        order, is_new = _word_order(codes, self.starts)
        numbers = np.empty_like(order)
        numbers[order] = is_new.cumsum() - 1
        uses[:, WORD], order = numbers[uses[:, WORD]], order[is_new]
        starts, places = take_runs(self.starts, order)
        return replace(self, codes=self.codes[places], starts=starts, uses=uses)

    def head(self, count: int) -> "EncodedLists":
        """The first lists, without the words that only the others use."""
        uses = self.uses_of(range(count)).copy()
        words, uses[:, WORD] = np.unique(uses[:, WORD], return_inverse=True)
        starts, places = take_runs(self.starts, words)
        codes = self.codes[places]
        return replace(self, codes=codes, starts=starts, uses=uses, borrowed=self.borrowed[:count])

    def followed_by(self, other: "EncodedLists") -> "EncodedLists":
        """These lists and then others that were taken from the same source."""
        uses = np.concatenate([self.uses, other.uses + np.array([len(self), 0, 0], np.int32)])
        return replace(self, uses=uses, borrowed=np.concatenate([self.borrowed, other.borrowed]))

    def vocabulary(self, lists: range) -> Vocabulary:
        """All the words of a run of lists."""
        return self._vocabulary(lists, 0)

    def concept_vocabularies(self, lists: range) -> list[Vocabulary]:
        every = self._vocabulary(lists, self.uses_of(lists)[:, CONCEPT])
        uses = self.synonyms[lists.start : lists.stop].sum(axis=0).cumsum()
        ends = every.first_use.searchsorted(uses.astype(np.uint64)).tolist()
        return [every.part(*run) for run in pairwise([0, *ends])]

    def uses_of(self, lists: range) -> np.ndarray:
        return self.uses[self._first_use[lists.start] : self._first_use[lists.stop]]

    @cached_property
    def _first_use(self) -> np.ndarray:
        return np.concatenate([[0], self.synonyms.sum(axis=1).cumsum()])

    def _vocabulary(self, lists: range, groups: np.ndarray | int) -> Vocabulary:
        """The distinct words of each group of the lists' uses, one group after another."""
        uses = self.uses_of(lists)
        keys = np.int64(len(self.lengths)) * groups + uses[:, WORD].astype(np.int64)
        order = np.argsort(keys * len(lists) + uses[:, LIST])
        uses, is_first = uses.take(order, axis=0), np.diff(keys[order], prepend=-1) != 0
        return Vocabulary(
            uses[is_first, WORD].astype(np.uint32),
            np.append(np.flatnonzero(is_first), len(uses)).astype(np.uint64),
            (is_first.cumsum() - 1).astype(np.uint32),
            (uses[:, LIST] - lists.start).astype(np.uint32),
            1 / self.synonyms[uses[:, LIST], uses[:, CONCEPT]],
            len(lists),
        )
