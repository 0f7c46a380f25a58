"""Problems with the characters of a word list, and how each odd character is read."""

import re
from collections.abc import Iterator

import pandas as pd

from lexiphy.sounds import asjpcode
from lexiphy.sounds.inventory import Sign, odd_signs
from lexiphy.sounds.reading import Reading
from lexiphy.support import limits
from lexiphy.support.errors import LexiphyError, some
from lexiphy.wordlists.problems import Problem, places
from lexiphy.wordlists.respelling import (
    one_line_forms,
    reading_problem,
    readings_of,
    respelt_segments,
    uncut,
    uses,
    without_signs,
)
from lexiphy.wordlists.transcribe import transcribe
from lexiphy.wordlists.wordlist import Transcription, Wordlist

_ASJP_ONLY = re.compile(f"[{asjpcode.SYMBOLS}{asjpcode.MODIFIERS} ]+")
_ASJP_SIGN = re.compile(r'[a-z][ESZCTNXLG$"]|[a-zA-Z][378][a-zA-Z]')
# What is no sound in a file's own segments: the x of x/y, a silent Ø, and EDICTOR's brackets.
_NO_SOUND = re.compile(r"(?<!\S)(?:\S*/[Ø∅](?!\S)|\S*/|[-.()^$]+(?!\S))")
_MAY_BE_NO_SOUND = frozenset("/()^$")
_COLUMNS = ["language", "form", "segments", "spelling", "line", "column"]


def sound_problems(wordlist: Wordlist, alphabet_stated: bool) -> Iterator[Problem]:
    """What `respelling.with_readings` will assume, and what nothing can read."""
    words = wordlist.words[_COLUMNS][~wordlist.words["spelling"]]
    distinct = words.assign(text=_texts(words)).drop_duplicates("text")
    if wordlist.transcription == "asjp":
        yield from _sign_problems(distinct, _outside_asjpcode(distinct["text"].tolist()))
    elif not alphabet_stated and (refusal := _wrong_alphabet(distinct)):
        yield refusal
    else:
        forms = uncut(words)
        readings = readings_of(forms)
        for reading, found in uses(readings, forms["form"].tolist()):
            if alphabet_stated and reading.sign.isalnum():  # it was asked: IPA, or ASJPcode?
                reading = _as_ipa(reading)
            yield reading_problem(reading, forms.iloc[found])
        yield from _sign_problems(distinct, _signs(distinct, readings))
    yield from _long_words(distinct, wordlist.transcription)


def character_report(wordlist: Wordlist) -> list[str]:
    """A line for each character that is not plain IPA: how many words have it, and its reading."""
    words = wordlist.words[_COLUMNS][~wordlist.words["spelling"]]
    if wordlist.transcription == "asjp":
        return list(map(_line, _outside_asjpcode(_texts(words))))
    if _are_our_segments(words):
        words = words.assign(segments="")
    forms = uncut(words)
    readings = readings_of(forms)
    lines = [
        f"{each.sign} in {len(found):,} word(s): {'could be ' * each.doubtful}{each.meaning}"
        for each, found in uses(readings, forms["form"].tolist())
    ]
    return lines + list(map(_line, _signs(words.assign(text=_texts(words)), readings)))


def _line(sign: Sign) -> str:
    return f"{sign.shown} ({sign.code}) in {len(sign.words):,} word(s): {sign.meaning}"


def _as_ipa(reading: Reading) -> Reading:
    if not reading.doubtful:
        return reading
    meaning = "a tone" if reading.sign.isdigit() else reading.sign.lower()
    return reading._replace(meaning=meaning, doubtful=False)


def _texts(words: pd.DataFrame) -> list[str]:
    pairs = zip(words["segments"].tolist(), words["form"].tolist(), strict=True)
    return [given or form for given, form in pairs]


def _are_our_segments(words: pd.DataFrame) -> bool:
    """Whether `with_readings` gave the words their segments."""
    readings = readings_of(words) if any(words["segments"]) else []
    if not any(reading.sound for reading in readings):
        return False
    forms = one_line_forms(words)
    return forms.map(respelt_segments(forms.tolist(), readings)).equals(words["segments"])


def _signs(words: pd.DataFrame, readings: list[Reading]) -> Iterator[Sign]:
    """The odd signs, less those that a reading accounts for."""
    given = words["segments"].tolist()
    texts = without_signs(readings, words["text"].tolist())
    for at, segments in enumerate(given):
        if segments:
            is_plain = _MAY_BE_NO_SOUND.isdisjoint(segments)
            texts[at] = segments if is_plain else _NO_SOUND.sub("", segments)
    for sign in odd_signs(texts):
        own = sign.text.isupper() and sign.fate == "harmless" and any(given[a] for a in sign.words)
        yield sign._replace(fate="stand-in") if own else sign


def _outside_asjpcode(texts: list[str]) -> Iterator[Sign]:
    for character in sorted(
        set("".join(texts)) - set(asjpcode.SYMBOLS + asjpcode.MODIFIERS + " -")
    ):
        found = [at for at, text in enumerate(texts) if character in text]
        yield Sign(character, found, "unknown", "skipped")


def _sign_problems(words: pd.DataFrame, signs: Iterator[Sign]) -> Iterator[Problem]:
    for sign in signs:
        if sign.fate == "harmless":
            continue
        found = places(words.iloc[sign.words])
        others = f" (also {some(found[1:], 5)})" if found[1:] else ""
        if sign.fate == "unknown":
            is_skipped = sign.meaning == "skipped"
            fate = (
                "is not ASJPcode: skipped" if is_skipped else "is not IPA: it matches only itself"
            )
            message, kind = f"{sign.shown} ({sign.code}) {fate}", "unknown character"
        else:
            message = f"{sign.shown} is read as {sign.meaning}"
            kind = "ignored mark" if sign.fate == "ignored" else "letter of another alphabet"
        yield Problem(found[0], message + others, kind=kind)


def _wrong_alphabet(words: pd.DataFrame) -> Problem | None:
    texts = words["text"].tolist()
    signs = [at for at, text in enumerate(texts) if _ASJP_SIGN.search(text)]
    if len(signs) <= max(1, len(texts) / 20):
        return None
    if sum(bool(_ASJP_ONLY.fullmatch(text)) for text in texts) <= 0.95 * len(texts):
        return None
    advice = "looks like ASJPcode: say --transcription asjp, or else --transcription ipa"
    where = places(words.iloc[signs[:1]])[0]
    return Problem(where, f"'{texts[signs[0]]}' {advice}", True, "unclear alphabet")


def _long_words(words: pd.DataFrame, transcription: Transcription) -> Iterator[Problem]:
    long = words[words["text"].map(len) > limits.WORD_SEGMENTS.most]
    for at in range(len(long)):
        try:
            transcribe(long[at : at + 1], transcription, "written")
        except LexiphyError as error:
            yield Problem("", str(error), True, "word too long")
