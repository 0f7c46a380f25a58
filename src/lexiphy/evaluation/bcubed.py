"""B-Cubed precision, recall and F (Bagga & Baldwin 1998)."""

from typing import NamedTuple

import numpy as np

from lexiphy.wordlists.wordlist import Wordlist

Array = np.ndarray


class BCubed(NamedTuple):
    precision: float
    recall: float
    fscore: float


class Gold(NamedTuple):
    """A word list's own sets. Two words are cognate if they have any set in common.

    Words with the very same sets have the same number in `codes`, and a word in none has -1.
    `overlaps` has a row for each two numbers that share a set, in both orders.
    """

    codes: Array
    overlaps: Array

    @classmethod
    def of(cls, wordlist: Wordlist) -> "Gold":
        members, codes = wordlist.memberships(), np.full(len(wordlist.words), -1)
        if members["word"].is_unique:
            codes[members["word"]] = members["set"]
            return cls(codes, np.empty((0, 2), int))
        sets = members.sort_values("set").groupby("word")["set"].agg(tuple)
        codes[sets.index] = sets.factorize()[0]
        kinds = members.assign(code=codes[members["word"]])[["set", "code"]].drop_duplicates()
        pairs = np.unique(kinds.merge(kinds, on="set")[["code_x", "code_y"]].to_numpy(), axis=0)
        return cls(codes, pairs[pairs[:, 0] != pairs[:, 1]])

    def take(self, rows: Array) -> "Gold":
        return self._replace(codes=self.codes[rows])

    def score(self, found: Array) -> BCubed:
        return bcubed(self.codes, found, self.overlaps)


def bcubed(gold: Array, found: Array, overlaps: Array | None = None) -> BCubed:
    """From two arrays of set numbers, averaged over the items whose gold number is not -1.

    An item's precision is the share of its found set that is cognate with it, and its recall the
    share of its cognates that are in its found set. `overlaps` is as in `Gold`.
    """
    gold, found = gold[gold >= 0], found[gold >= 0]
    if not len(gold):
        return BCubed(np.nan, np.nan, np.nan)
    width = int(found.max()) + 1
    cells, sizes = np.unique(gold * width + found, return_counts=True)
    right, cognates = sizes, np.bincount(gold)
    if overlaps is not None and len(overlaps):
        from scipy.sparse import csr_array, eye_array

        kinds = max(len(cognates), int(overlaps.max()) + 1)
        links = csr_array((np.ones(len(overlaps)), overlaps.T), (kinds, kinds)) + eye_array(kinds)
        table = links @ csr_array((sizes, np.divmod(cells, width)), (kinds, width))
        right, cognates = table[np.divmod(cells, width)], table.sum(axis=1)
    precision = float((sizes * right / np.bincount(found)[cells % width]).sum() / len(gold))
    recall = float((sizes * right / cognates[cells // width]).sum() / len(gold))
    return BCubed(precision, recall, 2 * precision * recall / (precision + recall))
