"""Sheets as people type them: the small cases, and the real ones of the public data."""

import re
import tracemalloc

import pytest
from helpers import triples

from lexiphy import read_wordlist

SHAPES = {
    "asjp-template.xlsx": 0, "labels-below.tsv": 22, "merged-names.xlsx": 22,
    "names-in-row-2.csv": 22, "row-per-set.csv": 22, "stacked-blocks.tsv": 0,
}  # fmt: skip


def ldn(run, path, *options):
    return run("distances", path, "-m", "LDN", *options).table().iloc[0, 2]


@pytest.mark.parametrize(("name", "sets"), SHAPES.items())
def test_every_shape_gives_the_clean_list(run, cases, name, sets):
    clean, read = (read_wordlist(cases / "sheet-shapes" / n) for n in ("clean.csv", name))
    found = {(a, gloss.lstrip("0123456789 "), word) for a, gloss, word in triples(read)}
    assert found <= set(triples(clean)) and len(found) == 48 - (name == "merged-names.xlsx")
    assert read.memberships()["set"].nunique() == sets
    assert ldn(run, cases / "sheet-shapes" / name) == pytest.approx(0.2431, abs=1e-4)


def test_the_asjp_template_describes_languages_and_numbers_concepts(run, cases):
    path = cases / "sheet-shapes/asjp-template.xlsx"
    beri = read_wordlist(path).languages.loc["Beri"]
    assert beri[["iso", "family", "genus", "latitude"]].tolist() == ["qab", "An", "OCEANIC", -8.4]
    assert run("concepts", path).table()["concept"].notna().sum() == 12


@pytest.mark.parametrize("name", ["english.csv", "one-header.csv"])
def test_a_gloss_is_not_the_corner(cases, name):
    words = read_wordlist(cases / "gloss-langue" / name)
    assert words.names == ["Alu", "Beri", "Cado", "Demo"] and len(words.concepts) == 13


def test_one_gloss_twice_is_two_concepts(run, cases):
    path = cases / "same-gloss-twice/words.csv"
    assert len(read_wordlist(path).concepts) == 6 and ldn(run, path) == 0
    assert "'bark' comes again" in run("distances", path).err


@pytest.mark.parametrize(
    "name",
    ["plural-prefix/words.csv"]
    + [f"other-alphabets/{name}.csv" for name in ("americanist", "diacritics", "sinological")],
)
def test_the_same_words_written_differently(run, cases, name):
    assert ldn(run, cases / name) == 0


def test_cells_hold_only_their_words(cases):
    words = read_wordlist(cases / "not-a-loan/words.csv").words
    assert not words["loan"].any() and words["form"][0] == "wɔtə" and len(words) == 12
    assert list(read_wordlist(cases / "slashes/words.csv").words["form"]) == ["li", "sɛp", "lɔ"] * 3


@pytest.mark.parametrize(("name", "cause"), [("error", "#NAME"), ("formula", "with no value")])
def test_a_bad_cell_stops_or_is_listed(run, cases, name, cause):
    path = cases / f"excel-errors/{name}.xlsx"
    stopped, skipped = run("convert", path), run("convert", path, "--skip-bad-cells")
    assert stopped.code == 2 and re.search(f"C3.*{cause}.*\n.*--skip-bad-cells", stopped.err)
    assert len(skipped.table()) == 3 and re.search(f"skipped.*C3.*{cause}", skipped.err)


@pytest.mark.parametrize("options", [[], ["--encoding", "utf-8"]])
def test_one_stray_byte_is_named(run, cases, options):
    result = run("distances", cases / "one-bad-byte/in.csv", *options)
    assert result.code == 2 and "line 3: the byte 0xe9" in result.err


def test_a_far_cell_is_named_and_costs_little(cases):
    tracemalloc.start()
    words = read_wordlist(cases / "stray-cell/Z1048576.xlsx")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(words.words) == 40 and "Z1048576" in str(words.problems[0]) and peak < 50e6


def test_each_kind_of_problem_takes_one_line(run, write):
    rows = "".join(f"{name},c{at},pa\n{name},c{at},pa\n" for at in range(50) for name in "AB")
    path = write(f"language,concept,form\n{rows}A,x,pa(\nB,x,#REF!\nB,x,pa)\n")
    lines = [line for line in run("check", path).out.splitlines() if re.match("error|note", line)]
    assert [line[:5] for line in lines] == ["error", "error", "note:"]
    assert "repeated word: 100 times" in lines[2]
    assert run("check", path, "--all").out.count("is repeated") == 100
    assert run("convert", path, "--skip-bad-cells").err.splitlines()[3:] == [
        "note: repeated word (100): see `lexiphy check`"
    ]


# Languages, concepts (as counted in the file), and whether it has cognate labels.
REAL = {
    "abrahammonpa.tsv": (11, 307, False), "birchallchapacuran.xlsx": (10, 125, True),
    "castrosui.tsv": (16, 608, False), "deepadungpalaung.csv": (16, 100, True),
    "gerarditupi.csv": (40, 245, False), "leeainu.xlsx": (19, 201, True),
    "leejaponic.xlsx": (59, 211, True), "lieberherrkhobwa.csv": (29, 100, True),
    "mannburmish.csv": (7, 391, True), "mcelhanonhuon.tsv": (14, 140, True),
    "othanieljen.csv": (10, 300, False), "sidwellvietic.tsv": (33, 116, True),
    "starostinkaren.csv": (10, 112, True), "wichmannmixezoquean.txt": (10, 115, False),
}  # fmt: skip


def plain(form):
    """Without what the cleaned sets write differently: tone digits, ʔ, spaces and stars."""
    return re.sub(r"[\s_*\d⁰¹²³⁴-⁹]", "", form).replace("?", "ʔ")


@pytest.mark.parametrize("name", REAL)
def test_real_sheets_are_read_with_no_option(data, name):
    words = read_wordlist(data / "sheets" / name, skip_bad_cells=name == "othanieljen.csv")
    assert (len(words.names), len(words.concepts), len(words.judgments) > 0) == REAL[name]
    assert not [problem for problem in words.problems if problem.kind == "skipped cell"]
    if (folder := data / "cldf" / name.partition(".")[0]).is_dir():
        cleaned = read_wordlist(folder)
        ours = set(map(plain, words.words["form"]))
        assert cleaned.words["form"].map(plain).isin(ours).mean() > 0.9
