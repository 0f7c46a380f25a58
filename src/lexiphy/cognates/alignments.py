"""The alignments of a word list's cognate sets. The kernels load only if one must be made."""

import logging

import numpy as np
import pandas as pd

from lexiphy.sounds.ipa import Segments
from lexiphy.wordlists.fit import misfits
from lexiphy.wordlists.morphemes import morpheme_spans, slice_positions
from lexiphy.wordlists.transcribe import transcribe
from lexiphy.wordlists.wordlist import JUDGMENT_COLUMNS, Wordlist

Array = np.ndarray


def with_fitting_alignments(wordlist: Wordlist) -> Wordlist:
    """Align anew each set that its alignment no longer fits, as after a word was moved."""
    return _realigned(wordlist, _stale(wordlist))


def with_all_alignments(wordlist: Wordlist) -> Wordlist:
    """Also align each set in which a word has no row."""
    judgments, sets = wordlist.judgments, _sets(wordlist.judgments)
    spelt = wordlist.words["spelling"].to_numpy()[judgments["word"]]
    lacking = (judgments["alignment"] == "") & (judgments["cognate_set"] != "") & ~spelt
    return _realigned(wordlist, _stale(wordlist) | np.isin(sets, sets[lacking]))


def _sets(judgments: pd.DataFrame) -> Array:
    return 2 * pd.factorize(judgments["cognate_set"])[0] + (judgments["morpheme"].to_numpy() > 0)


def _stale(wordlist: Wordlist) -> Array:
    if (stale := misfits(wordlist, wordlist.judgments)).any():
        logging.getLogger("lexiphy").info(
            "Aligned %d set(s) anew, as the file's alignment does not fit their words.",
            len(set(_sets(wordlist.judgments)[stale])),
        )
    return stale


def _realigned(wordlist: Wordlist, chosen: Array) -> Wordlist:
    if not chosen.any():
        return wordlist
    judgments = wordlist.judgments.copy()
    if wordlist.cldf and any(judgments["alignment"][chosen]):  # as published, so worth keeping
        judgments["own_alignment"] = judgments["alignment"].where(chosen, "")
    judgments.loc[chosen, "alignment"] = ""
    # The sets that keep their alignments still show which sounds correspond.
    is_spelt = wordlist.words["spelling"].to_numpy()[judgments["word"]]
    is_member, is_partial = (judgments["cognate_set"] != "") & ~is_spelt, judgments["morpheme"] > 0
    for tier in (is_member & is_partial, is_member & ~is_partial):
        if (tier & chosen).any():
            judgments.loc[tier & chosen, "alignment"] = _rows(wordlist, judgments[tier])
    return wordlist.with_judgments(judgments)


def _rows(wordlist: Wordlist, members: pd.DataFrame) -> pd.Series:
    """The row of each judgment in a new alignment of its set."""
    from lexiphy.alignment.multiple import align_sets
    from lexiphy.cognates.encoded import sounds_of

    words = wordlist.words.loc[members["word"]]
    forms, distinct = transcribe(words, wordlist.transcription, "cognates")
    if members["morpheme"].any():
        slices = members.get("slice", [""] * len(members))
        parts = map(_part, (distinct[form] for form in forms), members["morpheme"], slices)
        forms, found = pd.factorize(pd.Series(parts))
        distinct = list(found)
    spellings = [segments or ("?",) for segments in distinct]
    languages = pd.factorize(words["language"], sort=True)[0]
    sounds = sounds_of(spellings, wordlist.transcription)
    rows = align_sets(sounds, spellings, forms, _sets(members), languages)
    return pd.Series(rows, members.index, str)


def _part(segments: Segments, morpheme: int, slice_: str) -> Segments:
    spans = morpheme_spans(segments)
    is_sliced = slice_ and not slice_.strip("0123456789: ")
    places = slice_positions(slice_) if is_sliced else spans[min(morpheme, len(spans)) - 1]
    return tuple(segments[at] for at in places if at < len(segments))


def aligned_words(wordlist: Wordlist) -> pd.DataFrame:
    """A row for each word in each of its sets, with its `alignment`. One in no set stands alone."""
    words, members = wordlist.words, wordlist.memberships()
    judgments = wordlist.judgments.loc[members.index]
    is_own = members.groupby(judgments["label"])["set"].transform("nunique") == 1
    names = judgments["label"].where(is_own, members["name"])
    sets = pd.DataFrame({"cognate_set": names, "alignment": judgments["alignment"]})
    table = words.filter(["language", "concept", "form", "confidence"])
    table = table.join(sets.set_axis(members["word"]))[lambda t: ~words["spelling"][t.index]]
    if len(alone := words.loc[table.index[table["cognate_set"].isna()]]):
        forms, distinct = transcribe(alone, wordlist.transcription, "cognates")
        table.loc[alone.index, "alignment"] = [" ".join(distinct[form]) for form in forms]
        table.loc[alone.index, "cognate_set"] = [f"none ({row + 1})" for row in alone.index]
    table["alignment"] = _without_brackets(table["alignment"])
    return table.reset_index(drop=True)


def aligned_members(wordlist: Wordlist, partial: bool) -> pd.DataFrame:
    """The judgments that put a whole word, or else a morpheme, in a set; and the word's names."""
    judgments = wordlist.judgments
    members = judgments[(judgments["cognate_set"] != "") & ((judgments["morpheme"] > 0) == partial)]
    members = members[list(JUDGMENT_COLUMNS)].assign(
        alignment=_without_brackets(members["alignment"])
    )
    return members.join(wordlist.words[["language", "concept", "form"]], on="word")


def _without_brackets(rows: pd.Series) -> pd.Series:
    """EDICTOR's brackets are no columns."""
    plain = {row: " ".join(c for c in row.split() if c not in "()") for row in rows.unique()}
    return rows.map(plain).astype(str)
