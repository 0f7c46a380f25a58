"""Putting a word list on ASJP's terms: its concepts and its code."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from lexiphy.support.errors import LexiphyError
from lexiphy.support.files import naming
from lexiphy.wordlists.concepts import SWADESH, Match, match_glosses
from lexiphy.wordlists.grid import read_rows
from lexiphy.wordlists.transcribe import transcribe
from lexiphy.wordlists.wordlist import Wordlist

_PART_OF_SPEECH = re.compile(
    r"(?i)(?:concept\W)?(?:p\W?o\W?s\W?|part.?of.?speech|word.?class|(?:lexical|ontological).?category)"
)


def match_concepts(
    wordlist: Wordlist, overrides: Path | None = None, language: str = "en"
) -> dict[str, Match]:
    """Match the glosses. `overrides` is a table with the columns `gloss` and `concept`."""
    glosses = wordlist.concept_table.index
    ids = wordlist.concept_table["concepticon_id"].fillna("").astype(str).to_dict()
    facts = (language, ids, _parts_of_speech(wordlist))
    if overrides is None:
        return match_glosses(glosses, None, *facts)
    with naming(overrides):
        rows = [[*row.cells, ""] for row in read_rows(overrides)]
        if not rows or [title.lower() for title in rows[0][:2]] != ["gloss", "concept"]:
            raise LexiphyError("the first two columns must be gloss and concept")
        return match_glosses(glosses, {row[0]: row[1] for row in rows[1:]}, *facts)


def _parts_of_speech(wordlist: Wordlist) -> dict[str, str]:
    """Each gloss's label, from a column of the concepts, or the commonest among its words."""
    for name in filter(_PART_OF_SPEECH.fullmatch, wordlist.concept_table):
        return wordlist.concept_table[name].fillna("").astype(str).to_dict()
    for name in filter(_PART_OF_SPEECH.fullmatch, wordlist.words):
        labelled = wordlist.words[wordlist.words[name].fillna("") != ""]
        pairs = Counter(zip(labelled["concept"], labelled[name].astype(str), strict=True))
        return dict(pair for pair, _ in reversed(pairs.most_common()))
    return {}


def on_asjp_concepts(wordlist: Wordlist, matches: Mapping[str, str] | None = None) -> Wordlist:
    """The words whose gloss has a match, under ASJP's name for it and in ASJPcode.

    `matches` maps glosses to concepts; by default it is what `match_concepts` finds.
    """
    if matches is None:
        matches = {gloss: match.concept for gloss, match in match_concepts(wordlist).items()}
    matched = wordlist.take(
        wordlist.words["concept"].isin(list(matches)) & ~wordlist.words["spelling"]
    )
    words = matched.words.assign(concept=matched.words["concept"].map(matches))
    table = wordlist.concept_table.filter(list(matches), axis=0).rename(index=matches)
    compared = {matches.get(gloss) for gloss in wordlist.concepts}
    concepts = tuple(concept for concept in SWADESH if concept in compared)
    return in_asjpcode(replace(matched, words=words, concepts=concepts, concept_table=table))


def in_asjpcode(wordlist: Wordlist) -> Wordlist:
    if wordlist.transcription == "asjp":
        return wordlist
    indexes, distinct = transcribe(wordlist.words, "ipa", "asjp")
    forms = ["".join(segments) for segments in distinct]
    words = wordlist.words.assign(form=[forms[index] for index in indexes], segments="")
    return replace(wordlist, words=words, transcription="asjp")


def chosen_concepts(wordlist: Wordlist, overrides: Path | None, language: str) -> dict[str, str]:
    """ASJP's concept for each gloss that matches one."""
    return {gloss: m.concept for gloss, m in match_concepts(wordlist, overrides, language).items()}
