import pytest

from lexiphy import LexiphyError, read_wordlist
from lexiphy.wordlists.cells import BadCell, split_cell


@pytest.mark.parametrize(
    ("cell", "forms"),
    [
        ("pata; kumi / sole ~ sola", "pata kumi sole sola"),
        ("kai ⪤ kaima || rol", "kai kaima rol"),
        ("/pata/, /kumi/", "pata kumi"),
        ("/pata/ ~ /kumi/", "pata kumi"),
        ("[pata] (rare, old), [kumi]", "pata kumi"),
        ("[[pata]]", "pata"),
        ('"pata", “kumi”', "pata kumi"),
        ("li /sɛp/ lɔ", "li sɛp lɔ"),
        ("pa(t)a", "paa"),
        ("ka[ʔ]", "ka"),
        ("pa.ta", "pa.ta"),
        ("-an", "-an"),
        ("ni-, mesao-", "ni- mesao-"),
        ("kumi, pat-", "kumi pat-"),
        ("%pata, kumi (loan), sole (< Spanish), rolo < Thai, ni", "%pata %kumi %sole %rolo ni"),
        ("pata (Thai loan), kumi [<Lao], sole (borrowed from Malay)", "%pata %kumi %sole"),
        *((mark, "") for mark in ("-", "—", "?", "#", "n/a", "NA", "XXX", "(unknown)", "–; *")),
    ],
)
def test_synonyms_and_loans(cell, forms):
    assert ["%" * word.loan + word.form for word in split_cell(cell)] == forms.split()


@pytest.mark.parametrize(
    "note",
    [
        "(a kind (small) of fish)", "[archaic]", "{old}", "<water>", "<Lao>", "⟨eye⟩", "'a stone'",
        "‘stone, rock’", "“loan”", '"to borrow"', "«pierre»", "（古）", "< *handuz", "< pa + ta",
        "(< PGmc *fiskaz)", "(< Old Norse)", "(no loan)", "(not borrowed)", "(loan?)",
        "(possibly < Thai)", "(loan translation)", "cf. kumi", "pl. bapata", "= little dog",
        "> Thai", "?",
    ],
)  # fmt: skip
def test_all_else_is_a_comment_and_no_loan(note):
    assert split_cell(f"pɔta {note}") == [("pɔta", False, note)]


@pytest.mark.parametrize(
    ("cell", "comment"),
    [
        ("water [wɔtə]", "water"),
        ("wåter [wɔtə] (old)", "wåter (old)"),
        ("water /wɔtə/", "water"),
        ("/wɔtə/ [wɔːtʰə]", "[wɔːtʰə]"),
        ("wɔtə / ba-", "ba-"),
        ("wɔtə, -en", "-en"),
        ("wɔtə, (kumi)", "(kumi)"),
        ("wɔtə, pl. bawɔtə", "pl. bawɔtə"),
        ("*wɔtə?", "* ?"),
    ],
)
def test_nothing_beside_the_word_is_lost(cell, comment):
    assert split_cell(cell) == [("wɔtə", False, comment)]


@pytest.mark.parametrize("cell", ["pa(ta", "pata]", "#REF!", "#N/A", "1.0", "2024-03-01 00:00:00"])
def test_what_is_no_word_is_a_bad_cell(cell):
    with pytest.raises(BadCell):
        split_cell(cell)


def test_a_question_mark_inside_a_word_shows_glottal_stops(write):
    words = read_wordlist(write("Gloss,Alu,Beri\nsun,pa?a,pɔ?\nmoon,tu?,tuŋ\n"))
    assert list(words.words["form"]) == ["paʔa", "pɔ", "tuʔ", "tuŋ"]


def test_a_profile_settles_question_marks(cases, run, write):
    path = cases / "question-mark/words.csv"
    with pytest.raises(LexiphyError, match="cell B2.*glottal stop.*--orthography"):
        read_wordlist(path)
    profile = write("Grapheme\tIPA\n?\tʔ\n", "profile.tsv")
    assert run("distances", path, "-m", "LDN", "--orthography", profile).table()["Beri"][0] == 0


def test_a_cell_may_span_lines(write):
    text = 'Gloss;Alu;Beri\nsun;"pata,\nkumi,\nrol";pada\nmoon;"ki\t(old,\nrare)";kira\n'
    forms = list(read_wordlist(write(text)).words["form"])
    assert forms == ["pata", "kumi", "rol", "pada", "ki", "kira"]
