"""ALINE's multivalued phonetic features (Kondrak 2000, 2002), with the figures of NLTK's port."""

from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from lexiphy.sounds import asjpcode
from lexiphy.sounds.ipa import is_mark


class Sound(NamedTuple):
    """A segment's features, each from 0 to 1 but for a vowel's place."""

    place: float
    manner: float
    syllabic: float
    voice: float
    nasal: float
    retroflex: float
    lateral: float
    aspirated: float
    back: float
    round: float


# How much each feature counts, between two vowels and between any other two sounds.
VOWEL_SALIENCE = Sound(40, 50, 5, 5, 20, 10, 10, aspirated=0, back=2, round=2)
CONSONANT_SALIENCE = VOWEL_SALIENCE._replace(aspirated=5, back=0, round=0)

VOWEL_PLACE, _DENTAL = -1.0, 0.9
_STOP, _AFFRICATE, _FRICATIVE = 1.0, 0.9, 0.85
_FRONT, _CENTRAL, _BACK = "iyeøɛœæaɶʏ", "äɐɨʉəɜɞɘɵ", "uoɔʌɒɑɯʊɤ"
_VOWELS = _FRONT + _CENTRAL + _BACK
_NASALS = "mɱnɳɲŋɴ"
_PLACES = {
    1.0: "pbmʙɸβw",  # bilabial, labiovelar
    0.95: "ɱfvʋ",  # labiodental
    _DENTAL: "θð",
    0.85: "tdnrɾszɬɮɹlɫ",  # alveolar
    0.8: "ʈɖɳɽʂʐɻɭ",  # retroflex
    0.75: "ʃʒǃ",  # palato-alveolar
    0.7: "cɟɲçʝjʎ",  # palatal
    0.6: "kgŋxɣɰʟ",  # velar
    0.5: "qɢɴʀχʁ",  # uvular
    0.3: "ħʕ",  # pharyngeal
    0.1: "ʔhɦ",  # glottal
    VOWEL_PLACE: _VOWELS,
}
_MANNERS = {
    _STOP: "pbtdʈɖcɟkgqɢʔǃ" + _NASALS,
    _FRICATIVE: "ɸβfvθðszʃʒʂʐçʝxɣχʁħʕhɦɬɮ",
    0.7: "ʙrʀ",  # trill
    0.65: "ɾɽ",  # tap
    0.6: "ʋɹɻjɰwlɫɭʎʟ",  # approximant
    0.5: _VOWELS,
}
_LETTERS = {
    letter: Sound(
        place=place,
        manner=next(manner for manner, own in _MANNERS.items() if letter in own),
        syllabic=letter in _VOWELS,
        voice=letter not in "ptʈckqʔǃɸfθsʃʂçxχħhɬ",
        nasal=letter in _NASALS,
        retroflex=letter in "ʈɖɳrɽʂʐɻɭ",
        lateral=letter in "ɬɮlɫɭʎʟ",
        aspirated=0,
        back=(letter in _FRONT) + (letter in _CENTRAL) / 2,
        round=letter in "yøœɶʏʉɞɵuoɔɒʊ",
    )
    for place, letters in _PLACES.items()
    for letter in letters
}
_MARKS = {
    "ʰ": {"aspirated": 1}, "ʱ": {"aspirated": 1}, "˞": {"retroflex": 1},
    "\u0303": {"nasal": 1}, "\u0329": {"syllabic": 1}, "\u0325": {"voice": 0},
    "\u030a": {"voice": 0},
}  # fmt: skip


@lru_cache(maxsize=10_000)
def sound_of(segment: str) -> Sound | None:
    """The features of an IPA segment; None for a tone, a boundary or an unknown letter.

    A segment is its first letter, but for an affricate and a consonant with `h`.
    """
    letters = [sound for character in normalize("NFC", segment) for sound in _letters(character)]
    if not letters:
        return None
    sound, *rest = letters
    if rest and sound.manner == _STOP and not sound.nasal and _releases(sound, rest[0]):
        sound = rest[0]._replace(manner=_AFFRICATE, voice=sound.voice)
    if _LETTERS["h"] in rest and sound != _LETTERS["h"] and sound.place != VOWEL_PLACE:
        sound = sound._replace(aspirated=1)
    for mark in normalize("NFD", segment):
        sound = sound._replace(**_MARKS.get(mark, {}))
        if mark == "\u032a" and sound.place != VOWEL_PLACE:
            sound = sound._replace(place=_DENTAL)
    return sound


def _releases(stop: Sound, following: Sound) -> bool:
    return following.manner == _FRICATIVE and abs(following.place - stop.place) < 0.11


def _letters(character: str) -> list[Sound]:
    """A letter that the chart lacks counts as the usual sound of its ASJPcode symbol."""
    if is_mark(character):
        return []
    for letter in (character, normalize("NFD", character)[0]):
        if letter in _LETTERS:
            return [_LETTERS[letter]]
    if asjpcode.unknown_letters(character):
        return []
    usual = "".join(asjpcode.to_ipa(asjpcode.from_segments((character,))))
    return [_LETTERS[letter] for letter in usual if letter in _LETTERS]
