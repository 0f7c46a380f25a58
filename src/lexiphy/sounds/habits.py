"""The signs whose sound only a word list as a whole can tell."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from unicodedata import normalize

from lexiphy.sounds.apostrophes import apostrophe_readings
from lexiphy.sounds.reading import VOWEL, Reading, is_common
from lexiphy.sounds.signs import APOSTROPHES, COMBINING

_INNER_CAPITAL = re.compile(f"[A-Z](?<=[a-zæ-þŋœɐ-˿{COMBINING}].)")
_CAPITALS = {
    "Q": ("ʔ", "the glottal stop ʔ"),
    "N": ("ɴ", "the nasal ɴ"),
    "V": ("ə", "the vowel ə"),
}
_JAPANESE_F = ("ɸ", "the fricative ɸ, as is usual beside Q")
_AMERICANIST = re.compile("[sczjʒ]\u030c|x\u0323|ƛ")
_UMLAUTS = {"i": "ɨ", "e": "ə", "a": "æ", "o": "ø", "u": "y"}
_PLAIN_Y = re.compile(f"y(?![{COMBINING}ː:])")
_GLIDE_Y = re.compile(f"y(?=[{VOWEL}])|y(?<=[{VOWEL}{COMBINING}ː:].)(?![{COMBINING}ː:])")
_Y_BETWEEN_VOWELS = re.compile(f"y(?<=[{VOWEL}].)(?=[{VOWEL}])")
_PLAIN_J = re.compile("j(?!\u030c)")
_PLAIN_C = re.compile("c(?![\u0301\u030c\u0327\u0361])")

_VOWEL_V = re.compile("ʋ(?=[\u0300-\u0304\u030b\u030c\u030f])")
_UMLAUT = re.compile("[aeiou]\u0308")
# A nasal or a liquid can carry a tone, but not at the start of its syllable.
_ACCENTED_CONSONANT = re.compile(
    f"[\u0300\u0301\u0302\u0304\u0306\u030c]"
    f"(?:(?<=[bdfghkpqtw].)|(?<=[lnr][\u0301\u030c])(?=[{VOWEL}]))"
)
# Each is one sound in many spellings; a list that has the IPA sign means two.
DIGRAPHS = {"ch": "ʃɕʰʧʨ", "sh": "ʃɕʰ", "zh": "ʒʑ", "ng": "ŋ", "ph": "ʰ", "th": "ʰθ", "kh": "ʰx"}


def find_readings(languages: Sequence[str], forms: Sequence[str]) -> list[Reading]:
    """How a list uses apostrophes, capitals, digits and Latin letters, where not as IPA does."""
    text = lines(forms)
    signs = set(text)
    readings = [
        *(apostrophe_readings(text) if signs & set(APOSTROPHES) else ()),
        *(_capitals(text) if any(sign.isupper() for sign in signs) else ()),
        *_digits(text, signs & set("0123456789")),
    ]
    # IPA's values for y, c and ï hold unless the list has shown that it is not in IPA.
    americanist = _AMERICANIST.findall(text) if signs & set("\u030c\u0323ƛ") else []
    is_americanist = len(americanist) > max(1, text.count("\n") / 100)
    glottal_stops = sum(len(each.pattern.findall(text)) for each in readings if each.sound == "ʔ")
    is_spelling = is_americanist or is_common(glottal_stops, text)
    if "y" in signs:
        readings += _y(text, _writers("y", languages, forms) if is_spelling else "")
    if is_spelling:
        readings += _c(_writers("c", languages, forms), is_americanist)
        readings += _vowels(text)
    return [*readings, *_marks(text, signs, is_spelling), *_digraphs(text, signs)]


def lines(forms: Sequence[str]) -> str:
    """The distinct forms, decomposed, each between line breaks."""
    return normalize("NFD", "\n".join(["", *dict.fromkeys(forms), ""]))


def _writers(letter: str, languages: Sequence[str], forms: Sequence[str]) -> str:
    """The forms of the languages that use a letter. A sheet may join several sources."""
    own = defaultdict(list)
    for language, form in zip(languages, forms, strict=True):
        own[language].append(form)
    texts = ("\n".join(each) for each in own.values())
    return lines([text for text in texts if letter in text])


def _capitals(text: str) -> Iterator[Reading]:
    """A capital inside a word is a sound of its own; one that only starts words is not."""
    inner = Counter(_INNER_CAPITAL.findall(text))
    known = _CAPITALS | ({"F": _JAPANESE_F} if "Q" in inner else {})
    inner.update({"F": 0} if "F" in known and "F" in text else {})  # it mostly starts words
    initials = [letter for letter in re.findall("\n([A-Z])", text) if letter not in inner]
    is_capitalised = len(initials) > text.count("\n") / 5
    for letter, count in sorted(inner.items()):
        inside = re.compile(f"{letter}(?<=\\S.)")
        if letter in known:
            yield Reading(letter, inside if is_capitalised else re.compile(letter), *known[letter])
        elif is_common(count, text):
            yield Reading(letter, inside, "", f"a sound of its own, or {letter.lower()}", True)
        else:
            yield Reading(f"{letter} inside a word", inside, "", letter.lower())


def _digits(text: str, digits: set[str]) -> Iterator[Reading]:
    if not digits:
        return
    as_letters = re.compile(r"[0-9](?<=\s.)(?=[^\W\d])")
    if len(digits) == 1:
        as_letters = re.compile(r"[0-9](?=[^\W\d])")
    count = len(as_letters.findall(text))
    if digits == {"7"} and count:
        yield Reading("7", re.compile("7"), "ʔ", "the glottal stop ʔ")
    elif is_common(count, text):
        for digit in sorted(set(as_letters.findall(text))):
            yield Reading(digit, re.compile(digit), "", "a tone, or a letter such as ə or ʔ", True)
    else:
        yield Reading("a digit", re.compile("[0-9]"), "", "a tone")


def _y(text: str, writers: str) -> Iterator[Reading]:
    """`writers` is empty for a list that seems to be in IPA."""
    count = len(_PLAIN_Y.findall(text))
    has_j = len(_PLAIN_J.findall(writers)) > len(_PLAIN_Y.findall(writers)) / 4
    if writers and not has_j and len(_GLIDE_Y.findall(text)) > 0.7 * count > 0:
        yield Reading("y", _PLAIN_Y, "j", "the glide j, since it stands beside vowels")
    elif is_common(len(_Y_BETWEEN_VOWELS.findall(text)), text):
        meaning = "IPA's vowel y, and not the glide j"
        yield Reading("y between vowels", _Y_BETWEEN_VOWELS, "", meaning)


def _c(writers: str, is_americanist: bool) -> Iterator[Reading]:
    if not _PLAIN_C.search(writers):
        return
    if is_americanist and not re.search("t\u0361?s|[ʦɟ]|ch", writers):
        yield Reading("c", _PLAIN_C, "ʦ", "the affricate ts, as is usual beside š and č")
    else:
        yield Reading("c", _PLAIN_C, "", "IPA's palatal stop, and not ts, tʃ or k")


def _vowels(text: str) -> Iterator[Reading]:
    for letter, sound in _UMLAUTS.items():
        if (sign := letter + "\u0308") in text:
            meaning = f"{sound}, since the list is not in plain IPA"
            yield Reading(normalize("NFC", sign), re.compile(sign), sound, meaning)
    if (length := re.compile(f"·(?<=[{VOWEL}{COMBINING}].)")).search(text):
        yield Reading("· after a vowel", length, "ː", "length, ː")


def _marks(text: str, signs: set[str], is_spelling: bool) -> Iterator[Reading]:
    if "ʋ" in signs and 2 * len(_VOWEL_V.findall(text)) > text.count("ʋ"):
        yield Reading("ʋ", re.compile("ʋ"), "ɤ", "the vowel ɤ, since it carries tones")
    if "\u0308" in signs and not is_spelling and _UMLAUT.search(text):
        yield Reading("¨ on a vowel", _UMLAUT, "", "IPA's centralisation, and not an umlaut")
    if _ACCENTED_CONSONANT.search(text):
        meaning = "a tone, and not as part of a letter"
        yield Reading("an accent on a consonant", _ACCENTED_CONSONANT, "", meaning)


def _digraphs(text: str, signs: set[str]) -> Iterator[Reading]:
    for digraph, in_ipa in DIGRAPHS.items():
        if signs.isdisjoint(in_ipa) and is_common(text.count(digraph), text):
            meaning = f"two sounds, {digraph[0]} and {digraph[1]}"
            yield Reading(digraph, re.compile(digraph), "", meaning)
