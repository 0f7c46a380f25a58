"""Choosing the words and lists that enter a comparison, as ASJP does."""

import logging
from collections.abc import Collection

import numpy as np
import pandas as pd

from lexiphy.support.errors import LexiphyError, some, unknown
from lexiphy.wordlists.wordlist import Wordlist

_MOSTLY_SPELLINGS = 0.9


def first_synonyms(wordlist: Wordlist, synonyms: int) -> Wordlist:
    """The first distinct words of each language for each compared concept, less spellings."""
    if synonyms < 1:
        raise LexiphyError(f"synonyms must be at least 1, not {synonyms}")
    words = wordlist.words[["language", "concept", "form", "segments", "loan"]]
    words = words[words["concept"].isin(wordlist.concepts) & ~wordlist.words["spelling"]]
    words = words.drop_duplicates()
    rank = words.groupby(["language", "concept"], sort=False).cumcount()
    return wordlist.take(wordlist.words.index.isin(words.index[rank < synonyms]))


def with_words(wordlist: Wordlist, usable: pd.Series | np.ndarray | None = None) -> Wordlist:
    """Without the languages that have no `usable` word, which are named.

    By default a spelling is none. Nor are the few other words of a language that is nearly all
    spellings: they would share no concept with some languages.
    """
    if usable is None and (is_spelling := wordlist.words["spelling"]).any():
        wordlist = _having(wordlist, ~is_spelling, "with no word to compare")
        shares = wordlist.words.groupby("language")["spelling"].transform("mean")
        wordlist = _having(wordlist, shares <= _MOSTLY_SPELLINGS, "with hardly any but spellings")
    usable = ~wordlist.words["spelling"] if usable is None else usable
    return _having(wordlist, usable, "with no word to compare")


def _having(wordlist: Wordlist, usable: pd.Series | np.ndarray, why_not: str) -> Wordlist:
    has = wordlist.languages.index.isin(wordlist.words["language"][usable].unique())
    if has.all():
        return wordlist
    if not has.any():
        raise LexiphyError("no language has a word that can be compared")
    aside = wordlist.languages.index[~has]
    logging.getLogger("lexiphy").warning(
        "Set aside %d language(s) %s: %s.", len(aside), why_not, some(aside, 100)
    )
    return wordlist.select(wordlist.languages.index[has])


def drops_loans(loans: str) -> bool:
    if loans not in ("drop", "keep"):
        raise unknown("setting for loans", loans, ["drop", "keep"])
    return loans == "drop"


def exclusions(
    wordlist: Wordlist,
    exclude: Collection[str],
    min_words: int,
    min_family_size: int,
    loans: str = "drop",
    old: Collection[str] = (),
) -> pd.Series:
    """Why each list is dropped, or an empty string. Apply `first_synonyms` first."""
    lists, words = wordlist.languages, wordlist.words
    if drops_loans(loans):
        words = words[~words["loan"]]
    counts = words.groupby("language")["concept"].nunique().reindex(lists.index, fill_value=0)
    kinds = {
        "creoles": (lists["family"].isin(["Cre", "Oth"]), "creole, pidgin or mixed language"),
        "artificial": (lists["genus"] == "ARTIFICIAL", "artificial language"),
        "ancient": (lists["speakers"].between(-1700, -2), "proto-language or extinct by 1700"),
    }
    tests = [kinds[kind] for kind in ("artificial", "creoles", "ancient") if kind in exclude]
    tests.append((lists.index.isin(old), "in the earlier release"))
    wordless = ~lists.index.isin(wordlist.words["language"].unique())
    tests += [
        (counts < min_words, f"fewer than {min_words} words"),
        (wordless, "no word to compare"),
    ]
    reasons = pd.Series("", index=lists.index, name="reason")
    for applies, reason in tests:
        reasons[applies & (reasons == "")] = reason
    sizes = lists["family"].map(lists["family"][reasons == ""].value_counts())
    reasons[(reasons == "") & (sizes < min_family_size)] = (
        f"family of fewer than {min_family_size} lists"
    )
    return reasons
