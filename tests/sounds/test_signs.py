"""Signs that mean the same in any list. Expected values are from the IPA chart, the Americanist
notation's usual equivalents, and ASJPcode's table in Brown et al. (2008)."""

from collections import Counter
from unicodedata import normalize

import pytest
from helpers import wordlist
from hypothesis import given
from hypothesis import strategies as st

from lexiphy import read_wordlist
from lexiphy.sounds import asjpcode, ipa
from lexiphy.sounds.classes import UNKNOWN, sound_class
from lexiphy.sounds.inventory import odd_signs
from lexiphy.sounds.signs import PLAIN, STAND_INS, tidy
from lexiphy.wordlists.alphabet import sound_problems

CODE = set(asjpcode.SYMBOLS + asjpcode.MODIFIERS)


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("šažačaǰaǯa", "ʃaʒatʃadʒadʒa"),
        ("Šañax̣aṅa", "ʃaɲaχaŋa"),
        ("k̓aq̓ʷay̓aƛa", "kʼaqʼʷajʼatɬa"),
        ("kw'ats'a", "kwʼatsʼa"),
        ("ʻakʻat‘a", "ʔakʰatʰa"),
        ("ɂaɁaʆaʓaą", "ʔaʔaɕaʑaã"),
        ("p@t\u0430k\u043e", "pətako"),  # with a Cyrillic a and o
        ("γυδε", "ɣʊðɛ"),
    ],
)
def test_other_alphabets_are_read_as_ipa(typed, plain):
    assert asjpcode.from_ipa(typed) == asjpcode.from_ipa(plain)
    assert not asjpcode.unknown_letters(typed)


@pytest.mark.parametrize("word", ["рука", "φωτια"])
def test_a_word_in_another_script_has_no_look_alikes(word):
    assert tidy(word) == word
    assert {sign.text: sign.fate for sign in odd_signs([word])} == dict.fromkeys(word, "unknown")


@pytest.mark.parametrize(
    ("form", "segments", "code"),
    [
        ("aʰta", "a ʰt a", "a ht~ a"),
        ("tʰa", "tʰ a", "th~ a"),
        ("aˀma", "a ˀm a", "a 7m~ a"),
        ("akˀa", "a kˀ a", 'a k" a'),
        ("ˈᵐba", "ˈᵐb a", "mb~ a"),
        ("aⁿbaⁿdaⁿga", "a ᵐb a ⁿd a ᵑg a", "a mb~ a nd~ a Ng~ a"),
        ("a ʰka", "a _ ʰk a", "a hk~ a"),
    ],
)
def test_a_modifier_goes_with_its_sound(form, segments, code):
    assert ipa.segment(form) == tuple(segments.split())
    assert asjpcode.from_ipa(form) == tuple(code.split())


@given(
    st.sampled_from([("t", "s", "c"), ("d", "z", "c"), ("t", "ʃ", "C"), ("d", "ʑ", "j")]),
    st.text("\u0320\u032a\u0325\u033b", max_size=2),
    st.sampled_from(["", "\u0361"]),
    st.text("\u0320\u032a\u0325ː", max_size=2),
)
def test_no_diacritic_breaks_an_affricate(letters, first, tie, second):
    stop, fricative, code = letters
    sound = stop + first + tie + fricative + second
    assert asjpcode.from_ipa(f"a{sound}a") == ("a", code, "a")
    assert asjpcode.from_segments(ipa.given_segments(sound)) == (code,)


def test_silent_and_nasal_segments_of_lexibank():
    assert ipa.given_segments("p a/Ø !/t") == ("p", "t")
    assert asjpcode.from_segments(("p", "a", "∼")) == ("p", "a*")


@given(st.text([*"pkta'", *(sign for sign in STAND_INS if len(sign) == 1)], max_size=6))
def test_a_stand_in_is_read_alike_in_both_normal_forms(text):
    assert ipa.segment(normalize("NFC", text)) == ipa.segment(normalize("NFD", text))


@given(st.characters(min_codepoint=0x21, max_codepoint=0x2FFF))
def test_a_character_is_plain_ipa_or_is_listed(character):
    word = normalize("NFD", f"pa{character}ta")
    listed = "".join(sign.text for sign in odd_signs([word]))
    assert set(word.replace("c\u0327", "")) <= PLAIN | set(listed)


def test_every_segment_of_the_cldf_sets_is_read_or_reported(data):
    folders = [path for path in (data / "cldf").iterdir() if path.is_dir()]
    assert len(folders) == 37
    segments = Counter()
    for folder in folders:
        segments.update(" ".join(read_wordlist(folder).words["segments"]).split())
    assert len(segments) > 2000
    unread = [segment for segment in [*segments, "€"] if not is_read(segment)]
    assert "€" in unread
    for segment in unread:
        problems = sound_problems(wordlist([("A", "x", "x", segment)]), True)
        assert "unknown character" in [problem.kind for problem in problems], segment


def is_read(segment):
    """After a vowel, since a trace of nasality needs one. Tones and breaks have no ASJPcode."""
    sounds = ipa.given_segments(segment)
    classes = [sound_class(sound, model) for sound in sounds for model in ("sca", "dolgo")]
    code = asjpcode.from_segments(("a", *sounds))
    is_sound = bool(sounds) and classes[0] not in "123456_"
    return UNKNOWN not in classes and set("".join(code)) <= CODE and (code != ("a",)) == is_sound
