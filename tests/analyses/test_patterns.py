import logging

import pandas as pd
import pytest
from helpers import tsv
from hypothesis import given
from hypothesis import strategies as st
from patterns import compare

from lexiphy import LexiphyError, Wordlist, read_wordlist
from lexiphy.analyses.patterns import Patterns, correspondence_patterns

# A has p and B has f throughout. So has C h, but for its loan; in two sets it has no word.
WORDS = {
    "one": "pa fa ha pa pa",
    "two": "pi fi hi pi pi",
    "three": "pu fu hu pu pu",
    "loan": "pe fe pe pe pe",
    "five": "po fo . . po",
    "six": "ta ta . ta ta",
    "seven": "ti ti si ti ti",
    "eight": "apa aba aba apa apa",
    "nine": "ipi ibi ibi ipi ipi",
}
ROWS = [
    (language, concept, form, concept)
    for concept, forms in WORDS.items()
    for language, form in zip("ABCDE", forms.split(), strict=True)
    if form != "."
]


def listed(rows):
    return Wordlist.build(
        pd.DataFrame(rows, columns=["language", "concept", "form", "cognate_set"])
    )


@pytest.fixture(scope="module")
def found():
    return correspondence_patterns(listed(ROWS))


def test_patterns_by_hand(found):
    table = found.table()
    consonants = table[table["position"].str.contains("consonant")]
    assert consonants.drop(columns=["pattern", "examples"]).to_numpy().tolist() == [
        ["initial consonant", 5, 22, 1, "p", "f", "h", "p", "p"],
        ["medial consonant", 2, 10, 0, "p", "b", "b", "p", "p"],
        ["initial consonant", 2, 9, 0, "t", "t", "s", "t", "t"],
    ]


def test_every_word_shows_its_pattern_or_breaks_it(found):
    words = found.words()
    assert sorted(words.query("pattern == 1")["form"]) == sorted(
        form for _, concept, form, _ in ROWS if WORDS[concept][0] == "p"
    )
    broken = words.query("regular == 'no'")[["language", "form", "column", "sound", "expected"]]
    assert broken.to_numpy().tolist() == [["C", "pe", 1, "p", "h"]]


def test_an_exception_that_recurs_is_a_pattern():
    loans = [
        (name, f"loan{v}", f"{'f' if name == 'B' else 'p'}{v}", v) for v in "ɛɔ" for name in "ABCDE"
    ]
    table = correspondence_patterns(listed(ROWS + loans)).table()
    assert sorted(table.query("B == 'f'")["C"]) == ["h", "p"] and not table["exceptions"].any()


def test_missing_words_are_predicted(found):
    wanted = pd.DataFrame({"cognate_set": ["five", "six"], "language": "C"})
    assert found.predict(wanted) == ["h o", "s a"]
    with pytest.raises(LexiphyError, match="unknown language 'Z'"):
        found.predict(wanted.assign(language="Z"))


def test_a_missing_morpheme_is_no_sound_change():
    rows = [(a, c, b, c) for c in "xy" for a, b in (("A", "pa+kul"), ("B", "pa+kul"), ("C", "pa"))]
    table = correspondence_patterns(listed(rows)).table().set_index("A")
    assert table["C"].to_dict() == {"p": "p", "a": "a", "k": "", "u": "", "l": ""}
    assert table["position"]["k"] == "initial consonant"


def test_a_files_own_alignments_count_as_they_are_meant(write):
    rows = ["A,x,pan,1,p a (n)/n", "B,x,fa,1,f a -", "A,y,pin,2,p i ( n )", "B,y,fi,2,f i ( - )"]
    path = write("\n".join(["language,concept,form,cognate_set,alignment", *rows]), "words.csv")
    table = correspondence_patterns(read_wordlist(path)).table()
    assert sorted(zip(table["A"], table["B"], strict=True)) == [("n", "-"), ("p", "f")]


def test_lists_with_nothing_to_find():
    lonely = correspondence_patterns(listed(ROWS[:1]))
    assert lonely.table().empty and lonely.words().empty
    with pytest.raises(LexiphyError, match="no sets of morphemes"):
        correspondence_patterns(listed(ROWS), partial=True)
    with pytest.raises(LexiphyError, match="no cognate column"):
        correspondence_patterns(listed([("A", "x", "pa", "")]))


def test_a_language_may_be_called_like_a_column():
    rows = [("count" if row[0] == "A" else row[0], *row[1:]) for row in ROWS]
    first = correspondence_patterns(listed(rows)).table().iloc[0]
    assert (first["count"], first["language:count"]) == (5, "p")


@given(
    st.lists(
        st.tuples(
            *map(st.sampled_from, ("ABCDEF", "stuvwxyz", ["p a", "b a", "- a", "p i", "m -"]))
        ),
        min_size=20,
        max_size=60,
    ),
    st.randoms(),
)
def test_the_tables_agree_and_ignore_the_order_of_rows(rows, generator):
    tables = []
    for each in (rows, generator.sample(rows, len(rows))):
        members = pd.DataFrame(each, columns=["language", "cognate_set", "alignment"])
        names = members["cognate_set"]
        patterns = Patterns.of(members.assign(concept=names, label=names, form=""))
        tables.append(patterns.table())
    assert tables[0].equals(tables[1])
    words = patterns.words()
    for word in words.itertuples():
        assert word.alignment.split()[word.column - 1] == word.sound
        assert (word.sound in word.expected.split("/")) == (word.regular == "yes")
    sites = words.drop_duplicates(["cognate_set", "column"]).groupby("pattern").size()
    assert sites.tolist() == tables[0]["count"].tolist()


def test_the_command_writes_both_tables(run, write, tmp_path):
    path = write("language\tconcept\tform\tcognate_set\n" + "\n".join(map("\t".join, ROWS)))
    command = "cognates", path, "--method", "own", "--patterns", tmp_path / "p.tsv"
    assert run(*command, "--pattern-words", tmp_path / "w.tsv").code == 0
    assert tsv(tmp_path / "p.tsv")["C"][0] == "h"
    assert tsv(tmp_path / "w.tsv").query("regular == 'no'")["concept"].tolist() == ["loan"]
    assert "name the same file" in run(*command, "--pattern-words", tmp_path / "p.tsv").err


def test_kannada_h_faces_tamil_p(data):
    patterns = correspondence_patterns(read_wordlist(data / "cldf/dravlex"))
    first = patterns.table().query("Tamil == 'p' and position == 'initial consonant'").iloc[0]
    assert first["Kannada"] == "h" and first["count"] > 20
    words = patterns.words().query(f"pattern == {first['pattern']} and language == 'Kannada'")
    assert words.set_index("form")["regular"][["he:nu", "pakʂi"]].tolist() == ["yes", "no"]


def test_prediction_beats_lingrex(data, caplog):
    pytest.importorskip("lingrex", reason="needs the extra `dev`")
    caplog.set_level(logging.ERROR)
    scores = compare(read_wordlist(data / "cldf/zhivlovobugrian")).drop("seconds").unstack()
    assert (scores["lexiphy"] > scores["LingRex"]).all() and scores["LingRex"]["cells"] > 40
