"""Random word lists, through every format and back."""

import pandas as pd
import pytest
from helpers import essence, validates
from hypothesis import given, settings
from hypothesis import strategies as st

from lexiphy import Wordlist, read_wordlist
from lexiphy.cli.main import main
from lexiphy.wordlists.cldf_write import write_cldf
from lexiphy.wordlists.labels import parse_labels

texts = st.text("ab é=+-'\"#,;(|?/0", min_size=1, max_size=5).map(
    lambda t: " ".join(f"{t}x".split())
)
morphemes = st.lists(
    st.lists(st.sampled_from(["p", "a", "tʃ", "ŋ/n", "iː"]), min_size=1, max_size=3),
    min_size=1,
    max_size=3,
)
sets = st.lists(
    st.tuples(st.sampled_from(["1", "2", "17", "hand-1", "B", "b"]), st.booleans()),
    max_size=2,
    unique_by=lambda each: each[0],
)


@st.composite
def wordlists(draw):
    languages, concepts = (draw(st.lists(texts, min_size=1, max_size=3, unique=True)) for _ in "ab")
    words, judgments = [], []
    for word in range(draw(st.integers(1, 8))):
        parts = draw(morphemes)
        words.append(
            {
                "language": draw(st.sampled_from(languages)),
                "concept": draw(st.sampled_from(concepts)),
                "form": draw(texts),
                "segments": " + ".join(map(" ".join, parts)),
                "loan": draw(st.booleans()),
                "id": f"w{word}",
                "comment": draw(texts),
                "Tone": draw(texts),
            }
        )
        for morpheme in range(len(parts) + 1):
            judgments += [(word, name, name, morpheme, doubt) for name, doubt in draw(sets)]
    kinds = draw(st.sampled_from([{False}, {True}, {False, True}]))
    judgments = [row for row in judgments if (row[3] > 0) in kinds]
    wordlist = Wordlist.build(pd.DataFrame(words))
    columns = ["word", "cognate_set", "label", "morpheme", "doubt"]
    return (
        wordlist.with_judgments(pd.DataFrame(judgments, columns=columns)) if judgments else wordlist
    )


@settings(max_examples=30)
@pytest.mark.parametrize("suffix", [".tsv", ".csv", ".xlsx", ".qlc"])
@given(wordlists())
def test_there_and_back(tmp_path_factory, suffix, wordlist):
    first, other = tmp_path_factory.mktemp("cldf"), tmp_path_factory.mktemp("other")
    write_cldf(wordlist, first / "cldf-metadata.json")
    assert main(["convert", str(first), "-o", str(other / f"a{suffix}")]) == 0
    assert main(["convert", str(other / f"a{suffix}"), "-o", str(other / "back")]) == 0
    for path in (first, other / f"a{suffix}", other / "back"):
        read = read_wordlist(path)
        assert essence(read) == essence(wordlist)
        assert read.words[["comment", "Tone"]].equals(wordlist.words[["comment", "Tone"]])
    assert validates(other / "back/cldf-metadata.json")


@pytest.mark.parametrize(
    ("cell", "labels"),
    [
        ("1, 2", "1|2"), ("1 or 2", "1?|2?"), ("1?", "1?"), ("(1)", "1?"), ("1&2", "1|2"),
        ("1/2", "1|2"), ("a b", "a|b"), ("2.0", "2"), ("-4", "-4"), ("hand 1", "hand 1"),
        ("arm/hand-1", "arm/hand-1"), ("094.1e80", "094.1e80"), ("bad, evil:1", "bad, evil:1"),
        ("0", ""), ("?", ""), ("*", ""), ("#", ""),
    ],
)  # fmt: skip
def test_labels(cell, labels):
    found = parse_labels(cell, "bad, evil")
    assert "|".join(label.text + "?" * label.doubt for label in found) == labels
