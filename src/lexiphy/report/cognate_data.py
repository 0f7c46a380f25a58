"""What the page of cognate sets knows of a word list, as plain values for JSON."""

import csv
import io
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from lexiphy.analyses.patterns import Patterns
from lexiphy.analyses.sites import as_ipa
from lexiphy.cognates.alignments import aligned_members, with_all_alignments
from lexiphy.sounds.classes import SCA_CLASSES, sca_scores, sound_class
from lexiphy.sounds.ipa import Segments
from lexiphy.support.files import FORMULAS, table_text
from lexiphy.wordlists.judgments import LIST_WIDE
from lexiphy.wordlists.labels import label_text
from lexiphy.wordlists.morphemes import morpheme_spans
from lexiphy.wordlists.transcribe import transcribe
from lexiphy.wordlists.wordlist import Wordlist
from lexiphy.wordlists.write import long_table

Json = dict[str, Any]

_NO_PATTERN, _REGULAR, _EXCEPTION = " .!"


def page_data(wordlist: Wordlist) -> Json:
    """The words, a tier for each kind of set, and the table that the page saves."""
    wordlist = with_all_alignments(wordlist)
    words, judgments = wordlist.words, wordlist.judgments
    kinds = sorted(set(judgments["morpheme"][judgments["cognate_set"] != ""] > 0)) or [False]
    table, spellings = long_table(wordlist, wordless=True), _spellings(wordlist)
    tiers = [_tier(wordlist, spellings, partial, list(table)) for partial in kinds]
    needed = [name for tier in tiers for name in (tier["labelColumn"], tier["alignmentColumn"])]
    table = table.assign(**{name: "" for name in needed if name not in table})
    sounds = {s for tier in tiers for row in tier["members"]["row"]["values"] for s in row.split()}
    ipa = {sound: as_ipa(sound, wordlist.transcription) for sound in sorted(sounds)}
    return {
        "words": {name: _coded(words[name]) for name in ("language", "concept", "form", "loan")},
        "confidence": _confidences(words),
        "tiers": tiers,
        "sounds": [
            (sound, sound_class(own, "dolgo"), SCA_CLASSES.index(sound_class(own, "sca")))
            for sound, own in ipa.items()
        ],
        "scores": sca_scores().astype(int).tolist(),
        "table": _cells(table),
        "formula": FORMULAS["\t"],
        "listWide": LIST_WIDE,
    }


def _coded(cells: Any) -> Json:
    codes, values = pd.factorize(np.array(cells, object))
    return {"values": values.tolist(), "codes": codes.tolist()}


def _cells(table: pd.DataFrame) -> list[Json]:
    """Each column, with its title first, as it stands in a TSV file."""
    rows = csv.reader(io.StringIO(table_text(table), newline="\n"), delimiter="\t")
    return [_coded(column) for column in zip(*rows, strict=True)]


def _confidences(words: pd.DataFrame) -> list[float | None] | None:
    """None unless there is such a column, and it holds nothing but numbers from 0 to 1."""
    if "confidence" not in words:
        return None
    numbers = pd.to_numeric(cells := words["confidence"], errors="coerce")
    if not (numbers.between(0, 1) | cells.isna() | (cells == "")).all():
        return None
    return [None if np.isnan(x) else round(x, 3) for x in numbers.astype(float).tolist()]


def _spellings(wordlist: Wordlist) -> list[Segments]:
    """Each word's segments; none for a word whose form says nothing of its sounds."""
    spoken = wordlist.words[~wordlist.words["spelling"]]
    forms, distinct = transcribe(spoken, wordlist.transcription, "cognates")
    found = dict(zip(spoken.index.tolist(), forms.tolist(), strict=True))
    return [distinct[found[word]] if word in found else () for word in range(len(wordlist.words))]


def _tier(wordlist: Wordlist, spellings: list[Segments], partial: bool, titles: list[str]) -> Json:
    """The sets of whole words, or of morphemes. A member is one of those, in one set or none."""
    judged = aligned_members(wordlist, partial).reset_index(drop=True)
    patterns = Patterns.of(judged, wordlist.transcription)
    judged["set"], names = pd.factorize(judged["cognate_set"])
    text, sets = cache(label_text), judged.groupby("set")
    judged["token"] = [
        text(label, "" if partial else gloss, not partial)
        for label, gloss in zip(judged["label"].tolist(), judged["concept"].tolist(), strict=True)
    ]
    judged["marks"] = _marks(patterns)
    members = pd.concat([judged, _unjudged(judged, spellings, partial)])
    members = members.sort_values(["word", "morpheme"], kind="stable")
    has_both = partial and ("partial_alignment" in titles or _has_whole_sets(wordlist))
    return {
        "partial": partial,
        "labelColumn": "partial_sets" if partial else "cognate_set",
        "alignmentColumn": "partial_alignment" if has_both else "alignment",
        "scopeColumn": "partial_scope" if partial else "cognate_scope",
        "members": {
            **{name: members[name].astype(int).tolist() for name in ("word", "morpheme", "set")},
            **{name: _coded(members[name]) for name in ("doubt", "token", "marks")},
            "row": _coded(members["alignment"]),
        },
        "labels": sets["label"].first().tolist(),
        "wide": (sets["concept"].nunique() > 1).tolist(),
        "columns": _columns(patterns, names),
        "positions": patterns.positions.tolist(),
        "reflexes": list(
            map(
                " ".join,
                patterns.reflexes.reindex(
                    columns=wordlist.words["language"].unique(), fill_value=""
                )
                .to_numpy()
                .tolist(),
            )
        ),
    }


def _has_whole_sets(wordlist: Wordlist) -> bool:
    return bool((wordlist.judgments.query("morpheme == 0")["cognate_set"] != "").any())


def _unjudged(judged: pd.DataFrame, spellings: list[Segments], partial: bool) -> pd.DataFrame:
    known = set(zip(judged["word"].tolist(), judged["morpheme"].tolist(), strict=True))
    rows = [
        (word, morpheme, " ".join(sounds[span.start : span.stop]))
        for word, sounds in enumerate(spellings)
        for morpheme, span in (
            enumerate(morpheme_spans(sounds), 1) if partial else [(0, range(len(sounds)))]
        )
        if (word, morpheme) not in known
    ]
    table = pd.DataFrame(rows, columns=["word", "morpheme", "alignment"])
    return table.assign(set=-1, doubt=False, token="", marks="")


def _marks(patterns: Patterns) -> list[str]:
    """For each member, a character for each column: does its sound follow the pattern there?"""
    widths = np.bincount(patterns.sites.cells["member"], minlength=len(patterns.members))
    ends, cells = widths.cumsum(), patterns.cells
    marks = np.full(widths.sum(), _NO_PATTERN)
    places = (ends - widths)[cells["member"]] + cells["column"]
    marks[places] = np.where(cells["regular"], _REGULAR, _EXCEPTION)
    text = "".join(marks.tolist())
    return [text[end - n : end] for end, n in zip(ends.tolist(), widths.tolist(), strict=True)]


def _columns(patterns: Patterns, names: pd.Index) -> list[list[int]]:
    """For each set, the pattern of each column, or 0."""
    numbers = np.where(patterns.groups < len(patterns.positions), patterns.groups + 1, 0)
    columns: dict[str, list[int]] = {name: [] for name in names}
    for name, number in zip(patterns.sites.table["cognate_set"], numbers.tolist(), strict=True):
        columns[name].append(number)
    return list(columns.values())
