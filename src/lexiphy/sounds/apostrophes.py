"""What a list's apostrophes are: ejection, aspiration, glottal stops or stress."""

import re
from collections import Counter
from collections.abc import Iterator

from lexiphy.sounds.reading import VOWEL, Reading, is_common
from lexiphy.sounds.signs import APOSTROPHES, COMBINING, DIGRAPH, VOICELESS

_OBSTRUENT = VOICELESS + "ʷ" + VOICELESS[:6].upper()
_MARKS = re.compile(f"[{COMBINING}ː:]")
_TONE = re.compile("[0-9⁰¹²³⁴-⁹˥-˩]")
_SETTING = re.compile(f"(?<=(.))[{APOSTROPHES}](?=(.))", re.DOTALL)


def _after(letters: str, signs: str, negated: bool = False) -> re.Pattern[str]:
    """The signs that follow a digraph, or one of the letters with up to two marks between."""
    behind = [f"[{letters}]{f'[{COMBINING}]' * marks}." for marks in range(3)]
    behind.append(f"{DIGRAPH}.")
    if negated:
        return re.compile(f"[{signs}]" + "".join(f"(?<!{each})" for each in behind))
    return re.compile(f"[{signs}](?:{'|'.join(f'(?<={each})' for each in behind)})")


_TYPED_ON_OBSTRUENT = _after(_OBSTRUENT, "'’`´")
_TURNED_ON_OBSTRUENT = _after(_OBSTRUENT, "‘")
_NOT_BEFORE_CONSONANT = re.compile(f"{_TYPED_ON_OBSTRUENT.pattern}(?![^\\W\\d{VOWEL}])")
_OFF_OBSTRUENT = _after(_OBSTRUENT, APOSTROPHES, negated=True)
# On a consonant, IPA's own ʼ needs no reading.
_ELSEWHERE = re.compile(_OFF_OBSTRUENT.pattern + f"(?<![^{VOWEL}{COMBINING}ː:\\s-]ʼ)")


def apostrophe_readings(text: str) -> Iterator[Reading]:
    """The readings of the apostrophes in decomposed words, each between line breaks."""
    elsewhere = _elsewhere(text) if _ELSEWHERE.search(text) else None
    if _TURNED_ON_OBSTRUENT.search(text):
        yield Reading("‘ after a consonant", _TURNED_ON_OBSTRUENT, "", "aspiration, ʰ")
    if _TYPED_ON_OBSTRUENT.search(text):
        yield _on_obstruent(text, bool(elsewhere and elsewhere.sound == "ʔ"))
    if elsewhere:
        yield elsewhere


def _on_obstruent(text: str, has_glottal_stops: bool) -> Reading:
    def reading(sound: str, meaning: str) -> Reading:
        return Reading("' after a voiceless consonant", _TYPED_ON_OBSTRUENT, sound, meaning)

    words = list(filter(_TYPED_ON_OBSTRUENT.search, text.split("\n")))
    if 2 * sum(bool(_TONE.search(word)) for word in words) > len(words):
        return reading("ʰ", "aspiration, ʰ, as is usual beside tone numbers")
    # No word starts or ends with a cluster such as kʔ where ejectives are absent.
    at_edge = re.compile(f"^[^{VOWEL}]+[{APOSTROPHES}]|[{_OBSTRUENT}][{APOSTROPHES}]$")
    if has_glottal_stops and not any(map(at_edge.search, " ".join(words).split())):
        return reading("ʔ", "the glottal stop ʔ, as elsewhere in this list")
    if not _NOT_BEFORE_CONSONANT.search(text) and re.search(f"\n'[^{VOWEL}]", text):
        return reading("ˈ", "stress, as elsewhere in this list")
    is_read_anyway = not re.search(f"[`´]|[{VOICELESS[:6].upper()}]'", "".join(words))
    return reading("" if is_read_anyway else "ʼ", "an ejective, ʼ")


def _elsewhere(text: str) -> Reading:
    def reading(sound: str, meaning: str, doubtful: bool = False) -> Reading:
        return Reading("an apostrophe", _ELSEWHERE, sound, meaning, doubtful)

    letters = _MARKS.sub("", re.sub(DIGRAPH, "k", text))
    found = Counter(_setting(*pair) for pair in _SETTING.findall(letters))
    del found["on obstruent"]
    total, glottal = found.total(), found["final"] + found["before vowel"]
    is_stress_rare = found["stress"] <= total / 20
    if is_stress_rare and glottal >= max(3, total / 4) and glottal > found["on sonorant"]:
        return reading("ʔ", "the glottal stop ʔ, since it stands where stress would not")
    is_stress = found["stress"] >= total / 5 and found["final"] + found["on sonorant"] <= total / 10
    if is_stress or not is_common(total, text):
        return reading("", "stress or a stray mark, and not a glottal stop")
    return reading("", "a glottal stop (ʔ), stress (ˈ), palatalisation (ʲ) or ejection (ʼ)", True)


def _setting(before: str, after: str) -> str:
    """A stress mark opens a syllable, and so mostly stands before a consonant."""
    if before in _OBSTRUENT:
        return "on obstruent"
    opens_syllable = after.isalpha() and after not in VOWEL
    if before in VOWEL:
        return "unclear" if opens_syllable else "before vowel" if after.isalpha() else "final"
    if not before.isalpha():
        return "stress" if opens_syllable else "before vowel" if after.isalpha() else "unclear"
    return "stress" if opens_syllable else "on sonorant"
