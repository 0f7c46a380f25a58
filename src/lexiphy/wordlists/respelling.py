"""Reading a word list's forms by the habits that the list as a whole shows."""

from collections.abc import Iterator
from dataclasses import replace
from unicodedata import normalize

import pandas as pd

from lexiphy.sounds import asjpcode, ipa
from lexiphy.sounds.habits import find_readings, lines
from lexiphy.sounds.reading import Reading, respell
from lexiphy.wordlists.morphemes import with_plus_signs
from lexiphy.wordlists.problems import Problem, places
from lexiphy.wordlists.wordlist import Wordlist

# A tie that holds a segment together while a word is cut, and is then taken off.
GLUE = ipa.TIES[1]
_HOW_TO_CHOOSE = (
    "Say which in an orthography profile: draft one with `lexiphy profile`, fill in the rows "
    "marked ?, and pass it with --orthography"
)


def uncut(words: pd.DataFrame) -> pd.DataFrame:
    """The words whose sounds are read from their forms."""
    return words[(words["segments"] == "") & ~words["spelling"]]


def readings_of(words: pd.DataFrame) -> list[Reading]:
    return find_readings(words["language"].tolist(), words["form"].tolist())


def cut(text: str) -> str:
    """IPA text as segments joined by spaces. An affricate is one, and so is a run of vowels."""
    segments = ipa.segment(asjpcode.tie_affricates(with_plus_signs(text), GLUE), diphthongs=True)
    return normalize("NFC", " ".join(segments).replace(GLUE, ""))


def respelt_segments(forms: list[str], readings: list[Reading]) -> dict[str, str]:
    texts = respell(lines(forms), readings).split("\n")[1:-1]
    return dict(zip(dict.fromkeys(forms), map(cut, texts), strict=True))


def with_readings(wordlist: Wordlist) -> Wordlist:
    """The list with segments for its words, if it uses a sign in a way of its own.

    All its words get them or none: among words with segments, one without is a spelling.
    """
    words = uncut(wordlist.words)
    readings = readings_of(words) if wordlist.transcription == "ipa" else []
    if not any(reading.sound for reading in readings):
        return wordlist
    forms = one_line_forms(words)
    found = forms.map(respelt_segments(forms.tolist(), readings))
    segments = found.reindex(wordlist.words.index).fillna(wordlist.words["segments"])
    return replace(wordlist, words=wordlist.words.assign(segments=segments))


def one_line_forms(words: pd.DataFrame) -> pd.Series:
    return words["form"].str.replace("\n", " ")


def uses(readings: list[Reading], forms: list[str]) -> Iterator[tuple[Reading, list[int]]]:
    """Each reading, with the positions of the forms that it is about."""
    text = _one_text(forms) if readings else ""
    for reading in readings:
        positions, at, counted = {}, -1, 0
        for found in reading.pattern.finditer(text):
            at, counted = at + text.count("\0", counted, found.start()), found.start()
            positions[at] = True
        if positions:
            yield reading, list(positions)


def without_signs(readings: list[Reading], forms: list[str]) -> list[str]:
    """The forms with a break in place of each sign that a reading accounts for."""
    if not readings:
        return forms
    text = _one_text(forms)
    for reading in readings:
        text = reading.pattern.sub(".", text)
    return text.split("\0")[1:-1]


def _one_text(forms: list[str]) -> str:
    """Decomposed, with each form between line breaks, as patterns expect, and after a NUL."""
    return normalize("NFD", "\n\0\n".join(["", *(form.replace("\0", "") for form in forms), ""]))


def reading_problem(reading: Reading, words: pd.DataFrame) -> Problem:
    """The note or the refusal for a reading, given the words that it is about."""
    where = f"{len(words):,} word(s), such as '{words['form'].iloc[0]}'"
    if reading.doubtful:
        message = f"{reading.sign} could be {reading.meaning} ({where}). {_HOW_TO_CHOOSE}"
    else:
        message = f"{reading.sign} is read as {reading.meaning} ({where})"
    kind = "ambiguous sign" if reading.doubtful else "sign read by its use"
    return Problem(places(words[:1])[0], message, reading.doubtful, kind)
