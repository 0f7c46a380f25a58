"""The signs of some words that are not plain IPA, and what each is read as."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple
from unicodedata import category, normalize

from lexiphy.sounds.asjpcode import NASAL_TRACE, from_ipa, unknown_letters
from lexiphy.sounds.ipa import TONE_MARKS, is_mark
from lexiphy.sounds.signs import APOSTROPHES, LOOK_ALIKES, PLAIN, STAND_INS, tidy

Fate = Literal["harmless", "stand-in", "ignored", "unknown"]

_MARKED = [sign for sign in STAND_INS if len(sign) == 2]
_SOUNDS = STAND_INS | {"ʻ": "ʰ after a consonant, else ʔ"}
_IGNORED = "a mark that ASJPcode and sound classes ignore"


class Sign(NamedTuple):
    """A sign, decomposed; the positions of the words that have it; and its reading."""

    text: str
    words: list[int]
    fate: Fate
    meaning: str

    @property
    def shown(self) -> str:
        return shown(self.text)

    @property
    def code(self) -> str:
        return " ".join(f"U+{ord(character):04X}" for character in normalize("NFC", self.text))


def shown(sign: str) -> str:
    return "◌" * (category(sign[0]) == "Mn") + normalize("NFC", sign)


def odd_signs(words: Sequence[str]) -> Iterator[Sign]:
    """In the order of their code points. A sign comes twice if some words read it otherwise."""
    text = normalize("NFD", "\0".join(words))
    characters = set(text) - {"\0"}
    marked = [sign for sign in _MARKED if sign[1] in characters and sign in text]
    singles = characters - PLAIN
    if not marked and not singles:
        return
    whole = text.split("\0")
    # A mark that is part of a letter, as in ç and x̣, is not reported on its own.
    rest = re.sub("|".join(["c\u0327", *marked]), "", text).split("\0")
    for sign in sorted([*marked, *singles]):
        found = [at for at, word in enumerate(whole if sign in marked else rest) if sign in word]
        if sign in STAND_INS and sign not in APOSTROPHES:
            left = {at for at in found if sign not in LOOK_ALIKES and sign in tidy(whole[at])}
            if replaced := [at for at in found if at not in left]:
                fate: Fate = "harmless" if sign in LOOK_ALIKES else "stand-in"
                yield Sign(sign, replaced, fate, _stand_in(sign))
            found = sorted(left)
        if found:
            yield Sign(sign, found, *_other(sign))


def _stand_in(sign: str) -> str:
    sound = _SOUNDS[sign]
    return {"": "nothing", "-": "a break"}.get(sound) or shown(sound)


def _other(sign: str) -> tuple[Fate, str]:
    if sign in APOSTROPHES:
        return "stand-in", "part of a consonant that it follows, and not as a glottal stop"
    if sign in TONE_MARKS:
        return "harmless", "a tone"
    if sign == NASAL_TRACE:
        return "harmless", "the nasality of the vowel before it"
    if sign.isspace():
        return "harmless", "a space"
    if unknown_letters(sign) or sign in STAND_INS and not is_mark(sign):  # in its own script
        return "unknown", "a sound that matches only itself"
    if is_mark(sign):
        return "ignored", _IGNORED
    if sign.isupper():
        return "harmless", shown(tidy(sign.lower()))
    return "stand-in", f"ASJPcode's {''.join(from_ipa(sign))}"
