"""Cutting IPA text into segments."""

import re
from functools import lru_cache
from unicodedata import category, normalize

from linse.models import DIACRITICS, STRESS, TONES, VOWELS
from linse.segment import ipa

from lexiphy.sounds.signs import COMBINING
from lexiphy.sounds.signs import tidy as tidy

Segments = tuple[str, ...]

BOUNDARIES = frozenset("#_+")
PRENASALS = "ᵐᶬⁿᶯᶮᵑᶰ"
TIES = "\u0361\u035c"
TONE_MARKS = frozenset(tone[-1] for tone in TONES)
VOWEL_LETTERS = frozenset(VOWELS | set("ʮɝ"))
MARKS = frozenset(DIACRITICS - {"!"} | set(STRESS + TIES))

_NOT_CONSONANT = re.escape("".join(sorted(VOWEL_LETTERS | MARKS | TONE_MARKS | BOUNDARIES)))
_CONSONANT = f"[^{_NOT_CONSONANT}.-]"
_NUCLEUS = re.escape("".join(sorted(VOWEL_LETTERS | TONE_MARKS)))
_LEADING = f"[ʰʱˀ{PRENASALS}]"
# What stands before a modifier of the next sound. A prenasal is one wherever it stands, and
# aspiration or glottalisation is one after a vowel or a tone.
_BEFORE_LEADING = re.compile(
    f"[{_NUCLEUS}][{COMBINING}ːˑ]*(?={_LEADING}+{_CONSONANT})"
    f"|(?<!{_LEADING})(?=[{PRENASALS}]{_CONSONANT})|(?<=[ʰʱ])(?=[{PRENASALS}]{_CONSONANT})"
)
_HAS_LEADING = re.compile(_LEADING)
_AFTER_BOUNDARY = re.compile(f"(?<=[#_+])(?=[{re.escape(''.join(sorted(MARKS)))}])")
_ZERO = frozenset("Ø∅")


@lru_cache(maxsize=200_000)
def segment(form: str, merge: bool = False, diphthongs: bool = False) -> Segments:
    """The segments of an IPA form; a space becomes the boundary `_`.

    With `merge`, a run of vowels or a doubled letter is one segment, as cognate detection wants.
    With `diphthongs`, only a run of vowels is.
    """
    # linse hangs every modifier on the sound before it, unless a break comes between.
    text = _AFTER_BOUNDARY.sub(".", "_".join(tidy(form).split()))
    if _HAS_LEADING.search(text):
        text = _BEFORE_LEADING.sub(r"\g<0>.", text)
    if not text.strip(".-"):
        return ()
    segments = ipa(
        text,
        vowels=VOWEL_LETTERS,
        tones=TONE_MARKS,
        merge_vowels=merge or diphthongs,
        merge_geminates=merge,
    )
    return tuple(normalize("NFC", each) for each in _without_lone_marks(segments))


def _without_lone_marks(segments: list[str]) -> list[str]:
    """Marks with no letter, as the first two of `ˈᵐba`, go with the next sound."""
    joined: list[str] = []
    for each in segments:
        if joined and MARKS.issuperset(joined[-1]) and each not in BOUNDARIES:
            joined[-1] += each
        else:
            joined.append(each)
    return joined


def given_segments(text: str) -> Segments:
    """A file's own space-separated segments. Of `x/y`, y is the sound; `x/Ø` is silent."""
    return tuple(filter(None, map(_given, text.split())))


@lru_cache(maxsize=50_000)
def _given(segment: str) -> str:
    written, _, sound = segment.rpartition("/")
    if written and sound in _ZERO:
        return ""
    tidied = tidy(sound)
    if TIES[0] not in sound:  # so that `č` equals the file's own `tʃ`
        tidied = tidied.replace(TIES[0], "")
    return normalize("NFC", tidied) if tidied.strip("-.()^$") else ""


def is_mark(character: str) -> bool:
    """Whether a character only modifies a letter."""
    return character in MARKS or category(character) in ("Mn", "Lm", "Sk")
