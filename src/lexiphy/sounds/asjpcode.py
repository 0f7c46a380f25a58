"""ASJPcode (Brown et al. 2008): its segments, and conversion from and to IPA."""

import re
from functools import lru_cache
from unicodedata import normalize

from lexiphy.sounds.ipa import (
    BOUNDARIES,
    PRENASALS,
    TIES,
    TONE_MARKS,
    Segments,
    is_mark,
    segment,
)
from lexiphy.sounds.signs import tidy

CONSONANTS = "pbfvmw8tdszcnrlSZCjT5ykgxNqXh7L4G!"
VOWELS = "ieE3auo"
SYMBOLS = CONSONANTS + VOWELS
MODIFIERS = '"*~$'
NASAL_TRACE = "∼"  # Lexibank's segment for the nasality of the vowel before it

_LETTERS = {
    "p": "pɸ", "b": "bβɓʙ", "f": "f", "v": "vʋⱱ", "m": "mɱ", "w": "wɰʍ", "8": "θð",
    "t": "tʈ", "d": "dɖɗ", "s": "s", "z": "z", "c": "ʦʣ", "n": "nɳ", "r": "rɾɽɹʀɻɺ", "l": "l",
    "S": "ʃʂɕçɧ", "Z": "ʒʐʑʝ", "C": "ʧʨ", "j": "ʤʥ", "T": "cɟʄȶȡ", "5": "ɲȵ", "y": "jɥ",
    "k": "k", "g": "gɠ", "x": "xɣ", "N": "ŋɴ", "q": "q", "X": "χʁħʕʜʢ", "h": "hɦ", "7": "ʔʡ",
    "L": "ɬɮɭʎʟɫłȴ", "G": "ɢʛ", "!": "ǃǀǁǂʘ",
    "i": "iɪyʏɿʅʮʯıɩ", "e": "eø", "E": "ɛæœɶᴇ", "3": "əɨʉɘɵɜɚɞɝ", "a": "aɐᴀ", "u": "uʊɯɷᴜ",
    "o": "oɔɑɒʌɤ",
}  # fmt: skip
_SYMBOL_OF = {letter: symbol for symbol, letters in _LETTERS.items() for letter in letters}
_AFFRICATES = {
    "ts": "c", "dz": "c",
    "tʃ": "C", "tɕ": "C", "tʂ": "C", "ʈʂ": "C", "ȶɕ": "C",
    "dʒ": "j", "dʑ": "j", "dʐ": "j", "ɖʐ": "j", "ȡʑ": "j",
}  # fmt: skip
# Marks that leave a stop the first half of an affricate: all but a tie and "unreleased".
_INNER = "[\u0300-\u0319\u031b-\u035bː]*"
AFFRICATE = "|".join(f"{pair[0]}{_INNER}{pair[1]}" for pair in [*_AFFRICATES, "tɬ", "dɮ"])
_UNTIED = re.compile(AFFRICATE)
_SPLIT_AFFRICATE = re.compile(f"([tʈȶdɖȡ])\\1?((?:{_INNER}[ʲʷ]?))([szʃʒɕʑʂʐ])")
_UNIT = re.compile("|".join([*_AFFRICATES, "c\u0327", "n\u032a", "."]), re.DOTALL)
_SPECIAL = _AFFRICATES | {"c\u0327": "S", "n\u032a": "4"}
_SECONDARY = {"ʰ": "h", "ʱ": "h", "ʷ": "w", "ʲ": "y"}
_LEADING = dict(zip(PRENASALS + "ʰʱˀ", "mmnn5NNhh7", strict=True))

_REPRESENTATIVE = str.maketrans(
    {
        "8": "θ", "c": "ts", "S": "ʃ", "Z": "ʒ", "C": "tʃ", "j": "dʒ", "T": "c", "5": "ɲ",
        "4": "n̪", "y": "j", "N": "ŋ", "G": "ɢ", "X": "χ", "7": "ʔ", "L": "ɬ", "!": "ǃ", "E": "ɛ",
        "3": "ə", '"': "ʼ", "*": "\u0303", "~": "", "$": "",
    }
)  # fmt: skip
_UNMODIFIED = re.compile(f"[{SYMBOLS}]*")


def split(form: str) -> Segments:
    """The segments of an ASJPcode form. Characters outside the code are skipped."""
    if _UNMODIFIED.fullmatch(form):
        return tuple(form)
    segments: list[str] = []
    for character in form:
        if character in SYMBOLS:
            segments.append(character)
        elif character in MODIFIERS and segments:
            reach = {"~": 2, "$": 3}.get(character, 1)
            segments[-reach:] = ["".join(segments[-reach:]) + character]
    return tuple(segments)


def from_ipa(form: str) -> Segments:
    """An IPA form as ASJPcode segments; an affricate is one sound, tied or not."""
    return from_segments(segment(tie_affricates(form)))


def tie_affricates(form: str, tie: str = TIES[0]) -> str:
    return _UNTIED.sub(lambda found: found[0][:-1] + tie + found[0][-1], tidy(form.lower()))


def from_segments(segments: Segments) -> Segments:
    """IPA segments as ASJPcode segments. An unknown letter stays as it is."""
    codes: list[str] = []
    for each in segments:
        if each == NASAL_TRACE and codes and codes[-1] in VOWELS:
            codes[-1] += "*"
        codes += _convert(each)
    return tuple(codes)


def unknown_letters(text: str) -> set[str]:
    """The characters of an IPA text that are neither sounds nor marks."""
    return {
        letter
        for letter in set(tidy(text.lower())) - _SYMBOL_OF.keys()
        if not (_is_silent(letter) or letter.isspace())
    }


def _is_silent(letter: str) -> bool:
    return (
        is_mark(letter)
        or letter in TONE_MARKS
        or letter in BOUNDARIES
        or letter in ".-" + NASAL_TRACE
    )


@lru_cache(maxsize=10_000)
def _convert(sound: str) -> Segments:
    """One IPA segment: its consonants are joined into one segment, its vowels stay apart."""
    text = re.sub(f"[{TIES}]", "", normalize("NFD", sound.lower()))
    leading: list[str] = []
    symbols: list[str] = []
    for unit in _UNIT.findall(_SPLIT_AFFRICATE.sub(r"\1\3\2", text)):
        if symbol := _SPECIAL.get(unit) or _SYMBOL_OF.get(unit):
            if symbols[-1:] != [symbol] or symbol in VOWELS:
                symbols.append(symbol)
        elif not _is_silent(unit):
            symbols.append(unit)
        elif not symbols:
            leading += _LEADING.get(unit, "")
        else:
            _modify(symbols, unit)
    if symbols or not set(leading) & set("h7"):
        symbols = [symbol for symbol in leading if symbol not in symbols[:1]] + symbols
    if len(symbols) > 1 and all(symbol[0] in CONSONANTS for symbol in symbols):
        return ("".join(symbols[:3]) + "~$"[len(symbols) > 2], *symbols[3:])
    return tuple(symbols)


def _modify(symbols: list[str], mark: str) -> None:
    """Add what a mark after the last symbol stands for, if ASJPcode can write it."""
    if symbols[-1][0] in VOWELS:
        symbols[-1] += "*" if mark == "\u0303" and symbols[-1] in VOWELS else ""
    elif mark == "ʼ" or mark == "ˀ" and symbols[-1][0] in "ptkqcCTsS":  # else it may be stød
        symbols[-1] = symbols[-1].rstrip('"') + '"'
    elif (secondary := _SECONDARY.get(mark)) and secondary not in symbols[1:]:
        symbols.append(secondary)


def to_ipa(segments: Segments) -> Segments:
    """Representative IPA for each ASJPcode segment, for the sound-class tables."""
    return tuple(map(_represent, segments))


@lru_cache(maxsize=10_000)
def _represent(code: str) -> str:
    # The tables go by a segment's first letter, which must be the stop of `mb~`, not its nasal.
    if len(code) > 2 and code[0] in "mn5N4" and code[1] in "pbtdcCjTkgqGszSZfv!":
        return "ⁿ" + code[1:].translate(_REPRESENTATIVE)
    if len(code) > 2 and code[0] in "h7" and code[1] in "pbtdcCjTkgqGsSmn5Nlr":
        return "ʰˀ"[code[0] == "7"] + code[1:].translate(_REPRESENTATIVE)
    return normalize("NFC", code.translate(_REPRESENTATIVE))
