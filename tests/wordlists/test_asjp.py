import zipfile

import pytest
from helpers import triples

from lexiphy import LexiphyError, read_wordlist
from lexiphy.studies.selection import select_lists

ODD = """     2    28  1700
(I4,20X,10A1)
   1                    I
   2                    you
  11                    one

p

A(X)/Y{Fam.GEN|Fam,Sub@Fam,Branch}\tRosetta
 1  -22.67   21.75        2500   abc   nan\t
1. I\t\tna, %mi, ko // a comment, with a comma

02 you\txxx //
11 one\tXX
1 I\tagain //
4 this\tki
B{Fam.GEN|Fam’s
 1\t                         -2
1           I\tnE //
2 one\ttu//
11 one pat //
THE END
"""


def test_oddities_are_ordinary(write):
    words = read_wordlist(write(ODD.replace("\n", "\r\n").encode("cp1252"), "lists.txt"))
    assert words.concepts == ("I", "you", "one")
    assert triples(words) == [
        ("A(X)/Y", "I", "ko"), ("A(X)/Y", "I", "mi"), ("A(X)/Y", "I", "na"),
        ("A(X)/Y", "this", "ki"), ("B", "I", "nE"), ("B", "one", "pat"), ("B", "you", "tu"),
    ]  # fmt: skip
    assert list(words.words["form"][words.words["loan"]]) == ["mi"]
    first, second = words.languages.to_dict("records")
    assert (first["glottolog"], first["iso"], first["latitude"]) == ("Fam,Branch", "nan", -22.67)
    assert (second["ethnologue"], second["speakers"]) == ("Fam’s", -2)
    assert [problem.place for problem in words.problems] == ["line 15", "line 22", "line 20"]


def test_a_truncated_archive_is_named(tmp_path):
    path = tmp_path / "lists.zip"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("lists.txt", ODD)
    assert len(read_wordlist(path).names) == 2
    path.write_bytes(path.read_bytes()[:200])
    with pytest.raises(LexiphyError, match="lists.zip: the archive is truncated"):
        read_wordlist(path)


@pytest.mark.parametrize(
    ("release", "read", "kept", "families"),
    [(12, 4336, 3689, 49), (14, 5393, 4633, 50), (18, 7655, 5885, 57)],
)
def test_releases(asjp, release, read, kept, families):
    words = asjp(release)
    chosen, dropped = select_lists(words, ["creoles", "artificial", "ancient"], 28, 10, 2, "drop")
    assert (len(words.names), len(chosen.names), len(dropped)) == (read, kept, read - kept)
    assert chosen.languages["family"].nunique() == families


def test_filters_give_their_reasons(write):
    lists = "".join(
        f"{name}{{{wals}|}}\n 1{speakers:28}\n1 I\t{form} //\n"
        for name, wals, speakers, form in [
            ("A", "F.G", 0, "a"), ("B", "F.G", -1800, "a"), ("Creole", "Cre.X", 0, "a"),
            ("Made", "F.ARTIFICIAL", 0, "a"), ("Old", "F.G", -1700, "a"),
            ("Loans", "F.G", 0, "%a, %b, c"), ("Alone", "H.G", 0, "a"),
        ]
    )  # fmt: skip
    words, exclude = read_wordlist(write(lists)), ["creoles", "artificial", "ancient"]
    kept, dropped = select_lists(words, exclude, 1, 2, 2, "drop")
    assert kept.names == ["A", "B"]
    assert [reason.split()[0] for reason in dropped["reason"]] == [
        "creole,", "artificial", "proto-language", "fewer", "family",
    ]  # fmt: skip
    with pytest.raises(LexiphyError, match="0 of 7 lists are left"):
        select_lists(words, exclude, 5, 2, 2, "drop")


def test_a_renamed_list_is_not_new(example):
    old = example.select(["English", "German"])
    renamed = example.select(["English", "German", "Dutch", "Czech"])
    renamed.words["language"] = renamed.words["language"].replace("German", "Deutsch")
    renamed.languages.index = ["English", "Deutsch", "Dutch", "Czech"]
    assert select_lists(renamed, [], 0, 0, 2, "drop", old)[0].names == ["Dutch", "Czech"]


@pytest.mark.parametrize("missing", ["XXX /", "XXX/", "xxx /  ", "XX / //", "%XXX /", "/"])
def test_a_missing_word_may_end_in_one_slash(write, missing):
    words = read_wordlist(write(f"A{{F.G|}}\n 1\n1 I\tna //\n2 you\t{missing}\n"))
    assert triples(words) == [("A", "I", "na")]
    assert not words.problems
