"""B-Cubed precision, recall and F (Bagga & Baldwin 1998)."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lexiphy.cognates.labels import check_judged, judged_kinds, numbered_sets
from lexiphy.support.errors import LexiphyError
from lexiphy.wordlists.judgments import from_columns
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


def evaluate_cognates(
    wordlist: Wordlist, sets: Wordlist | pd.DataFrame | Any, partial: bool | None = None
) -> BCubed:
    """Score cognate sets against a word list's own, by B-Cubed over the words that it judges.

    Args:
        wordlist: The words, with the experts' sets.
        sets: The table of `detect_cognates`, the same words with other judgments, or one label
            for each word, which holds within its concept.
        partial: Score morphemes in place of words; by default, if both sides have sets of them.

    Returns:
        `precision`, `recall` and `fscore`, each from 0 to 1.

    Example:
        >>> rows = {"language": [*"ABC"], "concept": "dog", "form": ["hund", "hond", "dog"]}
        >>> words = Wordlist.build(pd.DataFrame(rows | {"cognate_set": ["1", "1", "2"]}))
        >>> round(evaluate_cognates(words, [7, 7, 7]).precision, 3)
        0.556
    """
    has_morphemes = (
        True in judged_kinds(sets)
        if isinstance(sets, Wordlist)
        else isinstance(sets, pd.DataFrame) and "partial_sets" in sets
    )
    if partial is None:
        partial = has_morphemes and True in judged_kinds(wordlist)
    elif partial and not (has_morphemes and True in judged_kinds(wordlist)):
        raise LexiphyError("to score morphemes, both the list and the sets need partial_sets")
    return bcubed(*(compared_morphemes if partial else compared_sets)(wordlist, sets))


def compared_sets(wordlist: Wordlist, sets: Any) -> tuple[Array, Array, Array]:
    """The arguments of `bcubed`, for the words that can be scored."""
    check_judged(wordlist)
    concepts, gold = pd.factorize(wordlist.words["concept"])[0], Gold.of(wordlist)
    if isinstance(sets, Wordlist | pd.DataFrame):
        table = sets.words if isinstance(sets, Wordlist) else sets
        _check_same_words(wordlist.words, table)
        if "cognate_set" not in table:
            raise LexiphyError("the table of sets has no column cognate_set")
        sets = table["cognate_set"]
    found, spoken = numbered_sets(sets, concepts), ~wordlist.words["spelling"].to_numpy()
    return gold.codes[spoken], found[spoken], gold.overlaps


def compared_morphemes(wordlist: Wordlist, sets: Wordlist | pd.DataFrame) -> tuple[Array, Array]:
    """The same for morphemes, in the words that both sides cut into equally many.

    Sets are split by concept, and a morpheme in several counts in its first.
    """
    _check_same_words(wordlist.words, sets.words if isinstance(sets, Wordlist) else sets)
    if isinstance(sets, Wordlist):
        found = sets.judgments
    else:
        found = from_columns(wordlist, sets[["partial_sets"]].fillna("").astype(str))

    def labels(judgments: pd.DataFrame) -> pd.DataFrame:
        parts = judgments[judgments["morpheme"] > 0].drop_duplicates(["word", "morpheme"])
        count = parts.groupby("word")["morpheme"].transform("max")
        return parts[["word", "morpheme", "cognate_set"]].assign(count=count)

    both = labels(wordlist.judgments).merge(labels(found), on=["word", "morpheme", "count"])
    both = both[both["cognate_set_x"] != ""]
    concepts = pd.factorize(wordlist.words["concept"])[0][both["word"]]
    gold, detected = (numbered_sets(both[f"cognate_set_{side}"], concepts) for side in "xy")
    return gold, detected


def _check_same_words(words: pd.DataFrame, table: pd.DataFrame) -> None:
    if len(table) != len(words):
        raise LexiphyError(f"the sets have {len(table):,} rows for {len(words):,} words")
    for name in table.columns.intersection(["language", "concept"]):
        if table[name].tolist() != words[name].tolist():
            raise LexiphyError("the sets must have one row for each word of the list, in its order")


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
