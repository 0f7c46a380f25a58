import pandas as pd
import pytest
from helpers import EXAMPLE

import lexiphy
from lexiphy import LexiphyError, read_wordlist, select

PATCHY = 'Gloss,A,B,C\nsun,pa,pa,ba\nmoon,ku,ku,\nfire,mi,,\nwater,"so, su",so,\n'


def test_languages_by_name_file_and_group(example, write):
    file = write("\ufeffczech\r\n\r\nFinnish\r\n", "names.txt")
    chosen = select(example, languages=["French"], languages_from=file, families=["germanic"])
    genera = example.languages["genus"]
    wanted = {"French", "Czech", "Finnish", *genera.index[genera == "Germanic"]}
    assert chosen.names == [name for name in example.names if name in wanted]
    assert set(chosen.words["language"]) == wanted
    with pytest.raises(LexiphyError, match="did you mean 'Germanic'"):
        select(example, families=["Germanik"])


def test_least_coverage_is_a_count_or_a_share(write):
    words = read_wordlist(write(PATCHY))
    assert (
        select(words, min_concepts=3).names == select(words, min_concepts=0.75).names == ["A", "B"]
    )
    assert select(words, min_concepts=2, min_languages=2).concepts == ("sun", "moon", "water")
    with pytest.raises(LexiphyError, match="leaves no word"):
        select(words, min_concepts=5)


def test_coverage_shows_what_a_cut_would_gain(run, write):
    assert run("coverage", write(PATCHY)).table().to_numpy().tolist() == [
        ["C", 1, 1, 1, "B", 3, 1],
        ["B", 3, 3, 1, "C", 2, 3],
        ["A", 4, 5, 1, "C", 1, 4],
    ]


@pytest.mark.parametrize("command", ["convert", "distances", "cognates", "classify", "coverage"])
def test_every_command_selects(run, command):
    result = run(command, EXAMPLE, "--family", "Germanic", "--without-language", "Dutch")
    assert "German" in result.out and "Dutch" not in result.out and "French" not in result.out


def test_a_subgroup_of_glottolog(data):
    chosen = select(read_wordlist("dravlex"), families=["North Dravidian"])
    assert chosen.names == ["Brahui", "Kurukh", "Malto"]


def test_a_dataframe_reads_as_its_file_does(example):
    frame = pd.read_csv(EXAMPLE, sep="\t", keep_default_na=False, na_values=[""])
    assert read_wordlist(frame).words.equals(example.words)
    wide = pd.DataFrame({"A": ["pa", None], "B": ["ba", "ku"]}, ["sun", "moon"])
    assert read_wordlist(wide).words["form"].tolist() == ["pa", "ba", "ku"]


def test_a_list_and_a_tree_show_themselves_as_text(write):
    words = read_wordlist(write("Gloss,<b>A,B,C\nsun,pa,pa,ba\nmoon,ku,gu,ko\n"))
    for shown in (words, lexiphy.build_tree(lexiphy.distance_matrix(words, "LDN"))):
        assert "&lt;b&gt;A" in shown._repr_html_() and "3 languages" in shown._repr_html_()
