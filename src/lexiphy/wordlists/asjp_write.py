"""Writing the input of the ASJP programs."""

import logging
import re
from collections.abc import Iterator, Mapping

import pandas as pd

from lexiphy.sounds import asjpcode
from lexiphy.support.errors import LexiphyError
from lexiphy.support.labels import safe_labels
from lexiphy.wordlists.concepts import ASJP_40, SWADESH
from lexiphy.wordlists.conversion import on_asjp_concepts
from lexiphy.wordlists.wordlist import Wordlist


def asjp_labels(wordlist: Wordlist) -> dict[str, str]:
    return safe_labels(wordlist.names, r"^\d|[^A-Za-z0-9_()/'.-]")


def asjp_lines(wordlist: Wordlist, matches: Mapping[str, str] | None = None) -> Iterator[str]:
    """The input of the ASJP programs, which knows only Swadesh's 100 concepts."""
    converted = on_asjp_concepts(wordlist, matches)
    if converted.words.empty:
        raise LexiphyError("no gloss matches a concept of ASJP: see `lexiphy concepts`")
    if lost := len(wordlist.words) - len(converted.words):
        logging.getLogger("lexiphy").warning(
            "Left out %d word(s) that are spellings, or for concepts that ASJP lacks.", lost
        )
    yield "     2     1  1700     1\n(I4,20X,10A1)\n"
    compared = [
        concept for concept in converted.concepts if concept in ASJP_40
    ] or converted.concepts
    for concept in converted.concepts if wordlist.transcription == "asjp" else compared:
        yield f"{SWADESH.index(concept) + 1:4}{'':20}{concept}\n"
    yield from (f"{symbol}\n" for symbol in [" " * 5, *asjpcode.SYMBOLS, " " * 5, " " * 5])
    items: dict[str, dict[str, list[str]]] = {name: {} for name in wordlist.names}
    fields = (converted.words[name].tolist() for name in ("language", "concept", "form", "loan"))
    for language, concept, form, loan in zip(*fields, strict=True):
        if code := re.sub(f"[^{asjpcode.SYMBOLS}{asjpcode.MODIFIERS} ]", "", form).strip():
            items[language].setdefault(concept, []).append("%" * loan + code)
    labels = asjp_labels(wordlist)
    for name, language in wordlist.languages.to_dict("index").items():
        yield _asjp_header(labels[name], language)
        for number, concept in enumerate(SWADESH, 1):
            if concept in items[name] or concept in compared:
                yield f"{number} {concept}\t{', '.join(items[name].get(concept, ['XXX']))} //\n"
    yield " " * 5 + "\n"


def _asjp_header(label: str, language: dict) -> str:
    family, genus, ethnologue, glottolog = (
        re.sub(r"[\s{}|@]", "_", language[fact])
        for fact in ("family", "genus", "ethnologue", "glottolog")
    )
    place = "".join(
        " " * 8 if pd.isna(language[fact]) else f"{language[fact]:8.2f}"
        for fact in ("latitude", "longitude")
    )
    return (
        f"{label}{{{family.replace('.', '_')}.{genus}|{ethnologue}@{glottolog}}}\n"
        f" 1{place}{int(language['speakers']):12}"
        f"   {language['wals']:3.3}   {language['iso']:3.3}\n"
    )
