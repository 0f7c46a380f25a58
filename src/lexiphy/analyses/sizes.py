"""Refusing a word list that a later step could not take, before any earlier one is done."""

from lexiphy.distances.registry import parse_measure
from lexiphy.support import limits
from lexiphy.support.errors import LexiphyError
from lexiphy.trees.registry import parse_tree_method
from lexiphy.wordlists.wordlist import Wordlist


def compared_lists(wordlist: Wordlist) -> int:
    """How many languages have a word that could be compared, by its sounds or by its set."""
    words = wordlist.words
    return words["language"][~words["spelling"] | (words["cognate_set"] != "")].nunique()


def check_lists(wordlist: Wordlist, *applying: limits.Limit | None) -> None:
    for limit in filter(None, applying):
        limit.check(compared_lists(wordlist))


def check_replicates(replicates: int) -> None:
    if replicates < 0:
        raise LexiphyError(f"a bootstrap cannot have {replicates} replicates")
    limits.REPLICATES.check(replicates, "the bootstrap")


def check_tree(wordlist: Wordlist, method: str, replicates: int, measure: object = None) -> None:
    """A profile measure stores nothing for its bootstrap; every other `measure` does."""
    parse_tree_method(method)
    check_replicates(replicates)
    limits.TREE_LISTS.check(count := compared_lists(wordlist))
    if replicates and (not isinstance(measure, str) or parse_measure(measure).entry.by_concept):
        limits.BOOTSTRAP_CELLS.check(count * count * len(wordlist.concepts))
