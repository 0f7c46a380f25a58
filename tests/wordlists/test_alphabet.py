"""Signs that are read by their use in a list. The words are invented; results are by hand."""

import pytest
from helpers import wordlist
from hypothesis import given
from hypothesis import strategies as st

from lexiphy import LexiphyError, read_wordlist
from lexiphy.wordlists.alphabet import character_report, sound_problems
from lexiphy.wordlists.conversion import in_asjpcode
from lexiphy.wordlists.respelling import with_readings
from lexiphy.wordlists.write import long_table


def listed(forms, transcription="ipa"):
    return wordlist([("A", f"c{at}", form) for at, form in enumerate(forms.split())], transcription)


def codes(words):
    return " ".join(in_asjpcode(with_readings(words)).words["form"])


@pytest.mark.parametrize("name", ["americanist", "diacritics", "sinological"])
def test_other_alphabets(cases, name):
    words = with_readings(read_wordlist(cases / f"other-alphabets/{name}.csv"))
    first, second = (codes(words.select([language])) for language in words.names)
    assert first == second


@pytest.mark.parametrize(
    ("forms", "code", "said"),
    [
        ("'ama ta'a ma' k'a", '7ama ta7a ma7 k"a', "the glottal stop"),
        ("ka'ta 'pata ma'na", "kata pata mana", "stress"),
        ("k'a kw'a ts'u", 'k"a kw"a c"u', "an ejective"),
        ("k'a⁵⁵ ts'u³¹", "kh~a ch~u", "aspiration"),
        ("ta7a 7ama", "ta7a 7ama", "7 is read as the glottal stop"),
        ("ma55 ta21", "ma ta", "a tone"),
        ("haQpa Futo hoNʃa", "ha7pa puto hoNSa", "the nasal ɴ"),
        ("šaya čay yaca", "Saya Cay yaca", "the glide j"),
        ("šïp čäk", "S3p CEk", "not in plain IPA"),
        ("klʋ̏ rʋ́", "klo ro", "the vowel ɤ"),
        ("kaya taya maya", "kaia taia maia", "not the glide j"),
        ("tüp", "tup", "not an umlaut"),
        ("řaǧa", "raga", "an accent on a consonant"),
        ("ṭap", "tap", "ignore"),
        ("shap ɔsha kash", "shap osha kash", "two sounds"),
    ],
)
def test_a_sign_is_read_by_its_use_and_never_in_silence(forms, code, said):
    words = listed(forms)
    problems = list(sound_problems(words, False))
    assert codes(words) == code
    assert any(said in problem.message for problem in problems)
    assert all(problem.kind and not problem.fatal for problem in problems)


def test_a_few_odd_words_do_not_change_how_the_others_are_read():
    plain = [a + b + c + d for a in "ptkmn" for b in "aeiou" for c in "lrsnm" for d in "aeiou"]
    words = listed(" ".join(["'ama ta'a ma' ša tya tüp", *plain]))
    assert codes(words).startswith("7ama ta7a ma7 Sa tia tup ")


@pytest.mark.parametrize("forms", ["m'a l'u n'i", "kɔSi tɔSu mɔSa"])
def test_an_ambiguous_sign_is_refused_until_a_profile_settles_it(write, forms):
    path = write("concept,form\n" + "".join(f"{form},{form}\n" for form in forms.split()))
    with pytest.raises(LexiphyError, match=r"line 2: .* could be .*lexiphy profile"):
        read_wordlist(path)
    words = read_wordlist(path, orthography=write("Grapheme,IPA\n',ʲ\nS,ʃ\n", "profile.csv"))
    assert words.words["segments"][0] in ("mʲ a", "k ɔ ʃ i")


def test_the_report_gives_each_odd_character_its_count_and_reading():
    words = listed("'aša ta'a ma' še pa€ kʰaːŋ")
    assert character_report(words) == [
        "an apostrophe in 3 word(s): the glottal stop ʔ, since it stands where stress would not",
        "š (U+0161) in 2 word(s): ʃ",
        "€ (U+20AC) in 1 word(s): a sound that matches only itself",
    ]
    assert character_report(with_readings(words)) == character_report(words)
    assert character_report(listed("kh~a é", "asjp")) == ["é (U+00E9) in 1 word(s): skipped"]


SYLLABLES = st.tuples(
    st.sampled_from(["p", "tʰ", "kʼ", "ʔ", "tʃ", "ŋ", "ᵐb", "j"]), st.sampled_from("aəiɔ")
).map("".join)
WORDS = st.lists(st.lists(SYLLABLES, min_size=1, max_size=3).map("".join), min_size=1, max_size=8)


@given(WORDS)
def test_plain_ipa_is_left_alone(forms):
    words = listed(" ".join(forms))
    assert with_readings(words) is words
    assert character_report(words) == [] == list(sound_problems(words, False))


@given(WORDS)
def test_typed_stand_ins_give_the_sounds_of_the_ipa(forms):
    text = " ".join([*forms, "ʔapa taʔa paʔ"])
    typed = text.replace("ʔ", "'").replace("ʼ", "'").replace("tʃ", "č").replace("ə", "ǝ")
    assert codes(listed(f"{typed} k'a")) == codes(listed(f"{text} kʼa"))


def test_a_reading_survives_in_a_part_of_the_written_list(tmp_path):
    words = with_readings(listed("'ama ta'a ma' pa")).select(concepts=["c1", "c3"])
    long_table(words).to_csv(tmp_path / "part.tsv", sep="\t", index=False)
    assert codes(read_wordlist(tmp_path / "part.tsv")) == "ta7a pa"
