"""IPA's own signs, and the signs of other alphabets that mean the same in any word list."""

import re
from string import ascii_lowercase
from unicodedata import normalize

COMBINING = "\u0300-\u036f\u1dc0-\u1dff"
APOSTROPHES = "'’‘ʼ`´"
VOICELESS = "ptkqcsʃɬʈʦʧʨxχʂɕȶƛ"
DIGRAPH = "[ptkqcsx][whlθ]"  # as in kw' and ch', where the apostrophe is about both letters

# The IPA chart, with the ligatures and Sinological letters that are used along with it.
PLAIN = frozenset(
    ascii_lowercase
    + "ɐɑɒæɓʙβɔɕɗɖðəɘɚɛɜɝɞɟʄɡɠɢʛɦɧħɥʜɨɪʝɭɬɫɮʟɱɯɰŋɳɲɴøɵɸθœɶʘɹɺɾɻʀʁɽʂʃʈʉʊʋⱱʌɣɤʍχʎʏʑʐʒʔʡʕʢǀǁǂǃ"
    + "ʦʣʧʤʨʥȶȡȵȴɿʅʮʯᴀᴇ"
    + "ˈˌːˑʼʴʰʱʲʷˠˤ˞ⁿˡˀᵐᶬᶯᶮᵑᶰᵊᶿˣ˥˦˧˨˩ꜛꜜ⁰¹²³⁴⁵⁶⁷⁸⁹"
    + "\u0300\u0301\u0302\u0303\u0304\u0306\u0308\u030a\u030b\u030c\u030d\u030f\u0311\u0318\u0319"
    + "\u031a\u031c\u031d\u031e\u031f\u0320\u0324\u0325\u0329\u032a\u032c\u032f\u0330\u0334\u0339"
    + "\u033a\u033b\u033c\u033d\u035c\u0361\u1dc4\u1dc5\u1dc6\u1dc7\u1dc8\u1dc9"
    + " \n.-+_#‿"
)

# What keyboards and word processors put in place of IPA's signs, with no change of sound.
LOOK_ALIKES = (
    {":": "ː", "꞉": "ː", "ε": "ɛ", "ǝ": "ə", "ә": "ə", "ɡ": "g", "ˁ": "ˤ", "\u0342": "\u0303"}
    | dict.fromkeys("=‐‑–—", "-")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff‿", "")
)
_LETTERS = {
    "!": "ǃ", "@": "ə", "·": "-", "’": "ʼ", "ʾ": "ʔ", "ʿ": "ʕ", "ʸ": "ʲ", "ʹ": "ʲ",
    "ɂ": "ʔ", "Ɂ": "ʔ", "ꞌ": "ʔ", "ƛ": "t͡ɬ", "ʆ": "ɕ", "ʓ": "ʑ", "ᶊ": "ʂ", "ᶎ": "ʐ",
    "ƥ": "ɓ̥", "ƭ": "ɗ̥", "ƙ": "kʼ", "ƞ": "ŋ", "þ": "θ", "ǥ": "ɣ", "ƀ": "β",
    "ᵻ": "ɨ", "ᵿ": "ʉ", "\u0328": "\u0303",
}  # fmt: skip
_MARKED = {
    "s\u030c": "ʃ", "z\u030c": "ʒ", "c\u030c": "t͡ʃ", "j\u030c": "d͡ʒ", "ʒ\u030c": "d͡ʒ",
    "x\u030c": "χ", "x\u0323": "χ", "γ\u0323": "ʁ", "ɣ\u0323": "ʁ", "n\u0303": "ɲ", "n\u0307": "ŋ",
    "s\u0301": "ɕ", "z\u0301": "ʑ", "c\u0301": "t͡ɕ", "ı\u0335": "ɨ", "i\u0335": "ɨ",
    "u\u0335": "ʉ",
}  # fmt: skip
_GREEK = dict(zip("υδγφϕϑαιηο", "ʊðɣɸɸθɑɪŋo", strict=True))
_CYRILLIC = dict(zip("аеорсхуіјѕһӏзєөӡӕ", "aeopcxyijshlɜɛɵʒæ", strict=True))
_GLOTTALISED = dict.fromkeys("\u0313\u0315", "ʼ")
_TURNED = dict.fromkeys("‘ʻʽ", "ʰ")
STAND_INS = LOOK_ALIKES | _LETTERS | _MARKED | _GREEK | _CYRILLIC | _GLOTTALISED | _TURNED

_TYPED = str.maketrans(LOOK_ALIKES | _LETTERS)
_SCRIPTS = (
    (str.maketrans(_GREEK), re.compile(f"(?![{''.join(_GREEK)}βθχ])[α-ω]")),
    (str.maketrans(_CYRILLIC), re.compile(f"(?![{''.join(_CYRILLIC)}])[а-џ]|^[^a-zɐ-ʯ]*$")),
)
# Normalising puts the marks below a letter before those above it.
_WITH_MARK = re.compile(
    "|".join(f"{letter}[\u0316-\u0333]*?{mark}" for letter, mark in map(tuple, _MARKED)),
    re.IGNORECASE,
)
_CONSONANT = f"[{VOICELESS}bdgɢmnŋɲlłrwjʒzθʷʲ][{COMBINING}]*"
_IN_CONTEXT = (
    (re.compile(f"({_CONSONANT})[\u0313\u0315]"), r"\1ʼ"),
    (re.compile("y[\u0313\u0315]"), "jʼ"),
    (re.compile(f"([{VOICELESS}bdgʒzʷʲ][{COMBINING}]*|{DIGRAPH})[‘ʻʽ]"), r"\1ʰ"),
    (re.compile(f"([{VOICELESS}ʷ][{COMBINING}]*|{DIGRAPH})'"), r"\1ʼ"),
    (re.compile("‘"), "ʼ"),
    (re.compile("ʻ"), "ʔ"),  # the ʻokina of Polynesian spellings
    (re.compile("ⁿ(?=[pbɓɸβ])"), "ᵐ"),
    (re.compile("ⁿ(?=[cɟʄ])"), "ᶮ"),
    (re.compile("ⁿ(?=[kgɠxɣ])"), "ᵑ"),
    (re.compile("ⁿ(?=[qɢχ])"), "ᶰ"),
)
_NEEDS_CONTEXT = re.compile("['‘ʻʽⁿ\u0313\u0315]")
_FOREIGN = re.compile(f"[{''.join([*_GREEK, *_CYRILLIC])}]")


def tidy(text: str) -> str:
    """One spelling for each sign: decomposed, and with stand-ins replaced by IPA."""
    text = _WITH_MARK.sub(_unmarked, normalize("NFD", text)).translate(_TYPED)
    if _FOREIGN.search(text):
        for look_alikes, really_that_script in _SCRIPTS:
            text = text if really_that_script.search(text) else text.translate(look_alikes)
    if _NEEDS_CONTEXT.search(text):
        for pattern, sound in _IN_CONTEXT:
            text = pattern.sub(sound, text)
    return text


def _unmarked(found: re.Match[str]) -> str:
    letter, others, mark = found[0][0], found[0][1:-1], found[0][-1]
    return _MARKED.get(letter.lower() + mark, letter + mark) + others
