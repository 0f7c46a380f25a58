"""Words as a trie, so that an alignment does the work for a shared beginning only once.

A node extends its parent's prefix by one segment. It is named after the first word with its prefix,
and may overwrite that word's earlier state: all the parent's other children come before it.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lexiphy.distances.lists import EncodedLists, Vocabulary
from lexiphy.support.compiled import inlined, kernel
from lexiphy.support.lanes import SQUARE, WIDTH, convert, load, splat, store, transpose

Array = np.ndarray

# A node is four numbers. Its step holds two, of 16 bits each: see `read_node`.
_WORD, _PARENT, _CODE, _STEP, NODE = range(5)
_PART_SEGMENTS = 2**17  # of the words in one trie


@kernel
def fill_trie(
    codes: Array, starts: Array, words: Array, slots: int, tail: int, nodes: Array, ends: Array
) -> None:
    """List the nodes of words that are sorted by length; there is at most one for each segment.

    Only neighbours of one length share nodes, within a group of `slots`, which is a power of two.
    So word w can keep its state in place w % slots. A word's last node is its own, and stands for
    `tail` segments. `ends[w]` becomes the number of nodes up to the end of w's group.
    """
    first = count = 0
    while first < len(words):
        length, last = starts[words[first] + 1] - starts[words[first]], first + 1
        stem = length - tail if length > tail else 0
        ends[first] = 0  # for now, how many nodes a word shares with the one before
        while last < len(words) and last & (slots - 1):
            shared, mine, before = 0, starts[words[last]], starts[words[last - 1]]
            if starts[words[last] + 1] - mine != length:
                break
            while shared < stem and codes[mine + shared] == codes[before + shared]:
                shared += 1
            ends[last] = shared
            last += 1
        for depth in range(stem + 1):
            parent = last
            for word in range(last - 1, first - 1, -1):
                if ends[word] <= depth:
                    while parent > word or parent > first and ends[parent] >= depth:
                        parent -= 1
                    at = count * NODE
                    nodes[at + _WORD], nodes[at + _PARENT] = word, parent
                    nodes[at + _CODE] = codes[starts[words[word]] + depth]
                    nodes[at + _STEP] = depth << 16 | stem - depth
                    count += 1
        for word in range(first, last):
            ends[word] = count
        first = last


@inlined
def read_node(nodes: Array, node: int) -> tuple[int, int, int, int, int]:
    """Its word, its parent's word, its segment, that segment's position, and the nodes to come."""
    at = np.uint32(node * NODE)
    word, parent, code = nodes[at + _WORD], nodes[at + _PARENT], nodes[at + _CODE]
    step = np.int64(nodes[at + _STEP])
    return np.int64(word), np.int64(parent), np.int64(code), step >> 16, step & 0xFFFF  # type: ignore[return-value]


class Trie(NamedTuple):
    """The `nodes` and `ends` of `fill_trie`, and the words' uses, by list and then by word."""

    words: Array
    nodes: Array
    ends: Array
    first_use: Array  # of each list, and one past the last
    use_word: Array
    use_weight: Array


def tries_of(lists: EncodedLists, vocabulary: Vocabulary, slots: int, tail: int) -> list[Trie]:
    """Consecutive parts of a vocabulary, each small enough for the processor's cache."""
    numbers, tries = lists.lengths[vocabulary.words].cumsum() // _PART_SEGMENTS, []
    for run in pairwise(np.flatnonzero(np.diff(numbers, prepend=-1, append=-2)).tolist()):
        part = vocabulary.part(*run)
        nodes = np.empty(lists.lengths[part.words].sum() * NODE, np.uint32)
        ends = np.empty(len(part.words), np.uint32)
        fill_trie(lists.codes, lists.starts, part.words, slots, tail, nodes, ends)
        order, first_use = part.by_list()
        uses = first_use, part.use_word[order], part.use_weight[order]
        tries.append(Trie(part.words, nodes[: ends[-1] * NODE].copy(), ends, *uses))
    return tries


@inlined
def sum_by_list(
    trie: Trie, count: int, weights: Array | None, values: Array, table: int, sums: Array
) -> None:
    """For each list, sum the vectors of its words among the first `count`.

    The vectors are in `values` from the offset `table` on. `sums` has a square of 64 vectors for
    every 64 lists, and a spare one. A square ends up with a vector for each lane.
    """
    for owner in range(len(trie.first_use) - 1):
        total = splat(sums, 0)
        for use in range(trie.first_use[owner], trie.first_use[owner + 1]):
            if trie.use_word[use] >= count:
                break
            found = convert(sums, load(values, table + trie.use_word[use] * WIDTH))
            total = total + (found if weights is None else found * splat(sums, weights[use]))
        store(sums, owner * WIDTH, total)
    for square in range(0, len(sums) - SQUARE, SQUARE):
        transpose(sums, square, len(sums) - SQUARE)
