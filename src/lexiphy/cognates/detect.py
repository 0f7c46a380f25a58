"""Finding the cognate sets of a word list."""

import logging
from dataclasses import replace

import pandas as pd

from lexiphy.cognates.alignments import with_all_alignments
from lexiphy.cognates.encoded import EncodedWords
from lexiphy.cognates.find import find_sets
from lexiphy.cognates.kept import keeping
from lexiphy.cognates.labels import check_judged as check_judged
from lexiphy.cognates.labels import judged_kinds
from lexiphy.cognates.recording import new_judgments, with_confidence, without_own_sets
from lexiphy.cognates.registry import (
    DEFAULT_METHOD,
    DEFAULT_RUNS,
    MethodChoice,
    cognate_method,
    method_name,
)
from lexiphy.support.errors import LexiphyError
from lexiphy.wordlists.syllables import with_syllables
from lexiphy.wordlists.wordlist import Wordlist
from lexiphy.wordlists.write import long_table, with_numbers

_LOG = logging.getLogger("lexiphy")


def detect_cognates(
    wordlist: Wordlist,
    method: MethodChoice = DEFAULT_METHOD,
    threshold: float | None = None,
    runs: int | str = DEFAULT_RUNS,
    seed: int = 1,
    threads: int | None = None,
    *,
    keep: bool = False,
    partial: bool = False,
    syllables: bool = False,
) -> pd.DataFrame:
    """Group each concept's words into cognate sets, and align each set.

    Args:
        wordlist: The words.
        method: A method's name, or a function from a table of words (`language`, `concept`,
            `form`, `segments`) to one label for each row.
        threshold: Higher joins more words; each method has its own default.
        runs: LexStat's chance pairs for each pair of languages, or `all`.
        seed: The same seed gives the same result.
        threads: How many cores to use; all by default.
        keep: Leave the list's own sets as they are, and place the words that have none.
        partial: Also label and align each morpheme, in `partial_sets` and `partial_alignment`.
        syllables: Like `partial`, with each syllable of a tone-marked list as a morpheme.

    Returns:
        One row for each word, in input order: `language`, `concept`, `form`, `cognate_set`
        (numbered from 1 over the whole list; none for a spelling), `alignment` and, where the
        method has one, `confidence`. The list's own columns follow; without `keep`, its sets as
        `own_cognate_set`.

    Example:
        >>> rows = {"language": [*"ABC"], "concept": "dog", "form": ["hund", "hond", "pes"]}
        >>> detect_cognates(Wordlist.build(pd.DataFrame(rows)))["cognate_set"].tolist()
        [1, 1, 2]
    """
    judged = with_detected_sets(
        wordlist, method, threshold, runs, seed, threads,
        keep=keep, partial=partial, syllables=syllables, whole_too=True,
    )  # fmt: skip
    return with_numbers(long_table(judged))


def with_detected_sets(
    wordlist: Wordlist,
    method: MethodChoice = DEFAULT_METHOD,
    threshold: float | None = None,
    runs: int | str = DEFAULT_RUNS,
    seed: int = 1,
    threads: int | None = None,
    align: bool = True,
    *,
    keep: bool = False,
    partial: bool = False,
    syllables: bool = False,
    whole_too: bool = False,
) -> Wordlist:
    """`detect_cognates`, with the sets as the list's judgments.

    `partial` gives only sets of morphemes, unless `whole_too`. `keep` completes each kind of set
    that the list has; without it, the list's own become columns of the words.
    """
    _check(wordlist, method)
    wordlist, partial = with_syllables(wordlist) if syllables else wordlist, partial or syllables
    own = judged_kinds(wordlist) if keep else set()
    if keep and not own:
        _LOG.warning("The word list has no cognate sets to keep, so all are detected.")
    kinds = own | {True} if partial else own or {False}
    judged = wordlist if own else without_own_sets(wordlist)
    tiers, confidences = [], []
    for by_morpheme in sorted(kinds | {False} if partial and whole_too else kinds):
        encoded = _encode(wordlist, by_morpheme)
        encoded = keeping(wordlist, encoded) if own else encoded
        sets = find_sets(encoded, method, threshold, runs, seed, threads)
        tiers.append(new_judgments(wordlist, encoded, sets.labels, bool(own)))
        confidences.append((encoded, sets.confidence))
    judged = replace(judged, words=with_confidence(judged.words, confidences))
    judged = _recorded(judged, pd.concat(tiers))
    return with_all_alignments(judged) if align else judged


def _check(wordlist: Wordlist, method: MethodChoice) -> None:
    if wordlist.words["spelling"].all():
        raise LexiphyError("the word list has no words")
    if wordlist.words["concept"].nunique() < (least := cognate_method(method).least_concepts):
        _LOG.warning(
            "%s misses many cognates in a list of under %d concepts; `combined` does not.",
            method_name(method),
            least,
        )


def _encode(wordlist: Wordlist, by_morpheme: bool) -> EncodedWords:
    if not by_morpheme:
        return EncodedWords.of(wordlist)
    encoded = EncodedWords.of_morphemes(wordlist)
    if encoded.morphemes.max() == 1:
        _LOG.warning(
            "No word has a boundary, so each is one morpheme. Mark them in IPA with + or -, or "
            "use --syllables for a list with tones."
        )
    return encoded


def _recorded(wordlist: Wordlist, new: pd.DataFrame) -> Wordlist:
    """The list with the new judgments beside those that it still has."""
    old, keys = wordlist.judgments, ["word", "morpheme"]
    if len(old):
        old = old[~pd.MultiIndex.from_frame(old[keys]).isin(pd.MultiIndex.from_frame(new[keys]))]
        new = pd.concat([old, new.reindex(columns=old.columns, fill_value="")])
    return wordlist.with_judgments(new)
