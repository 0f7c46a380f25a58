"""Reading a study's data, and choosing its lists."""

import logging
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from lexiphy.studies.data import DATA, verify
from lexiphy.studies.glottolog import completed_from_glottolog
from lexiphy.studies.subsets import select
from lexiphy.support.errors import LexiphyError, some, unknown
from lexiphy.wordlists.problems import log_problems
from lexiphy.wordlists.read import read_wordlist
from lexiphy.wordlists.selection import exclusions, first_synonyms
from lexiphy.wordlists.wordlist import Wordlist


def read_data(source: Mapping[str, Any]) -> Wordlist:
    """Read `path` with the options `read` and `select`, keeping only `languages` if there are any.

    A registered data set, `name`, is checked first.
    """
    path = Path(source["path"])
    for file in DATA.get(source["name"], []):
        verify(path.with_name(Path(file.path).name), file)
    wordlist = read_wordlist(path, **source["read"])
    log_problems(wordlist.problems, logging.INFO if source["name"] in DATA else logging.WARNING)
    wordlist = select(wordlist, **source.get("select", {}))
    if source.get("glottolog"):
        wordlist = completed_from_glottolog(wordlist)
    languages = source.get("languages")
    for language in set(languages or ()) - set(wordlist.names):
        raise unknown(f"language in {source['name']}", language, wordlist.names)
    return wordlist.select(languages) if languages else wordlist


def select_lists(
    wordlist: Wordlist,
    exclude: Collection[str],
    min_words: int,
    min_family_size: int,
    synonyms: int,
    loans: str,
    earlier: Wordlist | None = None,
) -> tuple[Wordlist, pd.DataFrame]:
    """The lists that pass the filters and are not in `earlier`, and why each other was dropped."""
    wordlist = first_synonyms(wordlist, synonyms)
    old = _already_in(wordlist, first_synonyms(earlier, synonyms)) if earlier else set()
    reasons = exclusions(wordlist, exclude, min_words, min_family_size, loans, old)
    dropped = reasons[reasons != ""]
    if (kept := len(reasons) - len(dropped)) < 2:
        counts = some(f"{count:,} x {reason}" for reason, count in dropped.value_counts().items())
        raise LexiphyError(
            f"{kept} of {len(reasons):,} lists are left; a study needs two"
            + f" ({counts}): relax exclude, min_words or min_family_size" * bool(counts)
        )
    return wordlist.select(reasons.index[reasons == ""]), dropped.reset_index()


def _already_in(wordlist: Wordlist, earlier: Wordlist) -> set[str]:
    """Lists with a name of the earlier release or, renamed, with most words of a list of it."""
    word = ["concept", "form"]
    fresh = wordlist.words[~wordlist.words["language"].isin(earlier.names)]
    common = fresh[["language", *word]].merge(earlier.words[["language", *word]], on=word)
    most = common.groupby(["language_x", "language_y"]).size().groupby(level=0).max()
    share = most / fresh["language"].value_counts()
    return {*earlier.names, *share.index[share > 0.9]}
