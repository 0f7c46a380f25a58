import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lexiphy import LexiphyError, read_wordlist
from lexiphy.wordlists.orthography import profile_graphemes


@pytest.fixture
def words(write):
    def make(*forms):
        rows = "".join(f"A\tc{at}\t{form}\n" for at, form in enumerate(forms))
        return write(f"language\tconcept\tform\n{rows}")

    return make


def segments(path, profile):
    return read_wordlist(path, orthography=profile).words["segments"].tolist()


def test_a_profile_lists_only_what_differs_from_ipa(words, write):
    profile = write("Grapheme\tIPA\nng\tŋ\ns\tʃ\nh\tʰ\ne$\tNULL\n", "profile.tsv")
    path = words("Ngatsa", "thaːše ᵐbe", "dʒai")
    assert segments(path, profile) == ["ŋ a tʃ a", "tʰ aː ʃ _ ᵐb", "dʒ ai"]


def test_signs_that_a_profile_leaves_out_are_still_read_by_their_use(words, write):
    path = words("'aca", "ta'a", "ma'")
    profile = write("Grapheme\tIPA\nc\ttʃ\n", "profile.tsv")
    assert segments(path, profile) == ["ʔ a tʃ a", "t a ʔ a", "m a ʔ"]
    (problem,) = read_wordlist(path, orthography=profile).problems
    assert "glottal stop" in problem.message


def test_the_graphemes_of_a_profile(write):
    profile = write("Grapheme\tIPA\nn\u0303\tɲ\n?\tʔ\nh\tNULL\nq\t?\n", "profile.tsv")
    assert profile_graphemes(profile) == {"ñ", "?", "h"}


def test_a_draft_has_counts_and_examples(run, words):
    table = run("profile", words("šaš", "aša", "p€")).table().fillna("")
    assert table.to_numpy().tolist() == [
        ["€", "?", 1, "p€", "not IPA"],
        ["š", "ʃ", 3, "šaš, aša", "read as ʃ"],
        ["a", "a", 3, "šaš, aša", ""],
        ["p", "p", 1, "p€", ""],
    ]


@pytest.mark.parametrize("name", ["draft.tsv", "draft.csv", "draft.xlsx"])
@pytest.mark.parametrize(
    "forms", ["'ama ta'a ma' kw'a", "ša ⁿbai t̠ʃa p@ ma55", "sha Sha ɔsh ash", "ta7a 7ɔ €"]
)
def test_an_unedited_draft_changes_nothing(run, words, tmp_path, forms, name):
    path = words(*forms.split())
    assert run("profile", path, "-o", tmp_path / name).code == 0
    assert read_wordlist(path, orthography=tmp_path / name).words.equals(read_wordlist(path).words)


def test_following_a_refusals_advice(run, words, tmp_path):
    path, draft = words("m'a", "l'ai", "n'it'"), tmp_path / "draft.tsv"
    assert run("profile", path, "-o", draft).code == 0
    with pytest.raises(LexiphyError, match="rows marked"):
        segments(path, draft)
    draft.write_text(draft.read_text().replace("\t?\t", "\tʲ\t").replace("tʼ", "tʲ"))
    assert segments(path, draft) == ["mʲ a", "lʲ a i", "nʲ i tʲ"]


def test_asjpcode_takes_no_profile(run, words):
    result = run("profile", words("kh~a"), "--transcription", "asjp")
    assert result.code == 2 and "ASJPcode" in result.err


SOUNDS = st.sampled_from(["p", "tʃ", "kʰ", "a", "i", "ai", "t s", "ᵐb", "aː"])


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.fixed_dictionaries(
        dict.fromkeys("abg", SOUNDS), optional=dict.fromkeys(["ab", "ba", "gg", "abg"], SOUNDS)
    ),
    st.text("abg", min_size=1, max_size=8),
)
def test_a_full_profile_cuts_as_the_segments_library_does(words, write, rows, form):
    from segments import Profile, Tokenizer

    peer = Tokenizer(Profile(*({"Grapheme": g, "IPA": sounds} for g, sounds in rows.items())))
    table = "Grapheme\tIPA\n" + "".join(f"{g}\t{sounds}\n" for g, sounds in rows.items())
    path = words(form, "b", "g")
    assert segments(path, write(table, "profile.tsv"))[0] == peer(form, column="IPA")
