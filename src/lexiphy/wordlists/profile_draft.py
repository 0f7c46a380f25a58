"""Drafting an orthography profile: a list's graphemes, each with how it is read."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from unicodedata import normalize

import pandas as pd

from lexiphy.sounds.asjpcode import AFFRICATE, unknown_letters
from lexiphy.sounds.habits import DIGRAPHS
from lexiphy.sounds.inventory import odd_signs
from lexiphy.sounds.ipa import TIES, TONE_MARKS
from lexiphy.sounds.reading import Reading, respell
from lexiphy.sounds.signs import APOSTROPHES, COMBINING, DIGRAPH, VOICELESS
from lexiphy.support.errors import LexiphyError
from lexiphy.wordlists.respelling import cut, readings_of
from lexiphy.wordlists.wordlist import Wordlist

UNDECIDED = "?"

_MARKS = f"(?:[{TIES}]\\S|[{COMBINING}])*"
_GRAPHEME = (
    f"[{''.join(sorted(TONE_MARKS))}]+"
    f"|{DIGRAPH}[{APOSTROPHES}ʻʽ]"
    f"|(?:{AFFRICATE}|[{VOICELESS}]){_MARKS}[{APOSTROPHES}ʻʽ]?"
    f"|[^\\s\\-=+._#^$]{_MARKS}"
)
_EXAMPLES = 3


def draft_profile(wordlist: Wordlist) -> pd.DataFrame:
    """`Grapheme`, `IPA`, `Count`, `Examples` and `Note`: first what needs a look, then the rest.

    `IPA` is how the grapheme is read without a profile, or `?` where it is not. In a list with
    spellings, only those are drafted.
    """
    if wordlist.transcription == "asjp":
        raise LexiphyError("this list is in ASJPcode, which takes no orthography profile")
    words, is_spelt = wordlist.words, wordlist.words["spelling"].any()
    words = words[words["spelling"]] if is_spelt else words
    readings = [] if is_spelt or words["form"].equals(words["segments"]) else readings_of(words)
    uses: dict[str, Counter[tuple[str, Reading | None]]] = defaultdict(Counter)
    examples: dict[str, dict[str, None]] = defaultdict(dict)
    for form, count in Counter(words["form"].tolist()).items():
        for grapheme, read, reading in _graphemes(normalize("NFD", form), readings):
            uses[grapheme][read, reading] += count
            examples[grapheme][form] = None
    rows = []
    for grapheme, counts in uses.items():
        sounds, note = _sounds(grapheme, counts)
        if is_spelt:
            sounds, note = UNDECIDED, "in a spelling"
        shown = ", ".join(list(examples[grapheme])[:_EXAMPLES])
        rows.append((normalize("NFC", grapheme), sounds, counts.total(), shown, note))
    rows.sort(key=lambda row: (row[1] != UNDECIDED, not row[4], -row[2], row[0]))
    return pd.DataFrame(rows, columns=["Grapheme", "IPA", "Count", "Examples", "Note"])


def _graphemes(text: str, readings: list[Reading]) -> Iterator[tuple[str, str, Reading | None]]:
    """Each grapheme, what it is respelt as, and by which reading."""
    read = respell(text, readings)
    signs = {found.start(): each for each in readings for found in each.pattern.finditer(text)}
    digraphs = [each.sign + f"(?![{APOSTROPHES}])" for each in readings if each.sign in DIGRAPHS]
    for found in re.finditer("|".join([*digraphs, _GRAPHEME]), text):
        reading = next((signs[at] for at in range(*found.span()) if at in signs), None)
        grapheme = found[0] if reading else found[0].lower()
        yield grapheme, read[found.start() : found.end()], reading


def _sounds(grapheme: str, uses: Counter[tuple[str, Reading | None]]) -> tuple[str, str]:
    """A grapheme's cells `IPA` and `Note`."""
    read = uses.most_common(1)[0][0][0]
    reading = next((reading for (_, reading), _ in uses.most_common() if reading), None)
    if reading and reading.doubtful:
        return UNDECIDED, f"could be {reading.meaning}"
    # A Cyrillic look-alike is one only beside a Latin letter.
    sounds = cut(f"a {read}").partition("_")[2].strip()
    if unknown_letters(sounds):
        return UNDECIDED, "not IPA"
    notes = [reading.meaning] if reading else [sign.meaning for sign in odd_signs([grapheme])]
    return sounds or "NULL", "read as " + "; ".join(notes) if notes else ""
