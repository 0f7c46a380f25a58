"""Refusing a word list that a later step could not take, before any earlier one is done."""

from lexiphy.cognates.registry import MethodChoice, cognate_method
from lexiphy.distances.registry import parse_measure
from lexiphy.support import limits
from lexiphy.support.errors import LexiphyError
from lexiphy.trees.registry import TREE_METHODS, parse_tree_method
from lexiphy.wordlists.wordlist import Wordlist


def compared_lists(wordlist: Wordlist) -> int:
    """How many languages have a word that could be compared, by its sounds or by its set."""
    words = wordlist.words
    return words["language"][~words["spelling"] | (words["cognate_set"] != "")].nunique()


def check_lists(wordlist: Wordlist, *applying: limits.Limit | None) -> None:
    """Check the number of lists against each limit, and against what any distances need."""
    count = compared_lists(wordlist)
    for limit in filter(None, applying):
        limit.check(count)
    limits.GRID_CELLS.check(count * len(wordlist.concepts))


def check_replicates(replicates: int) -> None:
    if replicates < 0:
        raise LexiphyError(f"a bootstrap cannot have {replicates} replicates")
    limits.REPLICATES.check(replicates, "the bootstrap")


def check_tree(wordlist: Wordlist, method: str, replicates: int, measure: object = None) -> None:
    """A profile measure stores nothing for its bootstrap; every other `measure` does."""
    check_replicates(replicates)
    check_lists(wordlist, TREE_METHODS[parse_tree_method(method)].most_lists)
    if replicates and (not isinstance(measure, str) or parse_measure(measure).entry.by_concept):
        limits.BOOTSTRAP_CELLS.check(compared_lists(wordlist) ** 2 * len(wordlist.concepts))


def check_detection(
    wordlist: Wordlist,
    method: MethodChoice,
    keep: bool = False,
    partial: bool = False,
    syllables: bool = False,
) -> None:
    """For a detection that follows other work, or that has two passes: words, then morphemes."""
    from lexiphy.cognates.encoded import EncodedWords
    from lexiphy.cognates.labels import judged_kinds
    from lexiphy.cognates.word_probabilities import check_size
    from lexiphy.wordlists.syllables import with_syllables

    if wordlist.words["spelling"].all():
        return
    entry, kept = cognate_method(method), judged_kinds(wordlist) if keep else set()
    by_morpheme = partial or syllables or True in kept
    wordlist = with_syllables(wordlist) if syllables else wordlist
    encoded = (EncodedWords.of_morphemes if by_morpheme else EncodedWords.of)(wordlist)
    pairs = int(encoded.pair_index.first_pair[-1])  # the index has limits of its own
    if entry.trained or entry.uses_runs:
        limits.COGNATE_LANGUAGES.check(encoded.language_count)
    if entry.trained:
        check_size(encoded)
    if entry.trained and (kept or by_morpheme):
        limits.KEPT_PAIRS.check(pairs)
