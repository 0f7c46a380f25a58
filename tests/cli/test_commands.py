import subprocess
import sys

import openpyxl
import pytest
from helpers import EXAMPLE, ROOT, branches, process, triples, tsv

from lexiphy import read_wordlist

SHEET = ROOT / "examples/sheet.csv"


def test_help_loads_no_heavy_library():
    code = "import sys, lexiphy.cli.main; print({'numpy', 'pandas', 'numba'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
    assert "nearest" in process("--help").out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["distances", "nothing.tsv"], "nothing.tsv"),
        (["distances"], "name an INPUT"),
        (["distances", EXAMPLE, "-m", "LDNDD"], "did you mean 'LDND'"),
        (["distances", EXAMPLE, "-m", "CALIGN", "--sounds", "written"], "ASJPcode only"),
        (["distances", EXAMPLE, "-o", "out.docx"], "no known extension"),
        (["distances", EXAMPLE, "--format", "xlsx"], "add -o"),
        (["distances", EXAMPLE, "--threads", "0"], "threads"),
        (["tree", EXAMPLE, "--outgroup", "Finish"], "did you mean 'Finnish'"),
        (["tree", "--matrix", EXAMPLE, "--bootstrap", "9"], "--matrix takes the place"),
        (["cognates", SHEET, "--evaluate"], "no cognate column"),
        (["cognates", SHEET, "--runs", "many"], "whole number"),
        (["convert", SHEET, "--format", "nexus"], "no cognate sets"),
        (["classify", SHEET, "--family-measure", "KL"], "no chance level"),
    ],
)
def test_a_mistake_gets_a_message(run, arguments, message):
    result = run(*arguments)
    assert (result.code, result.out) == (2, "") and message in result.err


LEAST = {
    "one word": "A,I,pa",
    "an empty list": "A,I,pa\nB,I,",
    "only loans": "A,I,%pa\nB,I,%ba",
    "equal words": "A,I,pa\nB,I,pa",
    "no sounds": "A,I,⁵\nB,you,§\nB,I,ku",
}
ALONE, UNDEFINED, EQUAL = "A\nA\t0\n", "A\t0\t\nB\t\t0\n", "A\t0\t0\nB\t0\t0\n"
APART, NO_TREE = "A\t1\t(A:0);\nB\t2\t(B:0);\n", "error: no distance between A and B"
# What each command shows for the inputs of LEAST, in turn.
SHOWN = {
    "distances -m CALIGN-smooth": [ALONE, ALONE, UNDEFINED, EQUAL, UNDEFINED],
    "distances -m ALINE": [ALONE, ALONE, UNDEFINED, EQUAL, UNDEFINED],
    "distances -m KL": [ALONE, ALONE, UNDEFINED, EQUAL, UNDEFINED],
    "distances -m JCDD": [ALONE, ALONE, UNDEFINED, UNDEFINED, UNDEFINED],
    "classify": ["A\t1\t(A:0);\n", "A\t1\t(A:0);\n", APART, APART, APART],
    "tree -m LDN --bootstrap 5 --midpoint": ["(A:0);", "(A:0);", NO_TREE, "(A:0,B:0);", NO_TREE],
    "cognates --format html": ['"pa"', '"pa"', 'ba"', '"pa"', '"ku"'],
    "convert --format asjp": ["\tpa //", "\tpa //", "\t%ba //", "\tpa //", "\tku //"],
}


@pytest.mark.parametrize("least", LEAST)
@pytest.mark.parametrize("command", SHOWN)
def test_the_least_inputs(run, write, command, least):
    shown = dict(zip(LEAST, SHOWN[command], strict=True))[least]
    result = run(*command.split(), write(f"language,concept,form\n{LEAST[least]}\n"))
    if shown == NO_TREE:
        assert (result.code, result.out) == (2, "") and shown in result.err
    else:
        assert result.code == 0 and shown in result.out, result.err


def test_check_lists_every_problem_at_once(run, write):
    result = run("check", "--all", write("gloss,A,B\nwater,pa(ta,pa€a\n,ku,mi\nfire,sole,so]le\n"))
    assert result.code == 2
    assert all(f"cell {cell}:" in result.out for cell in ("B2", "C2", "A3", "C4"))


def test_an_input_is_never_overwritten(run, write, tmp_path):
    path = write(EXAMPLE.read_bytes())
    (tmp_path / "link.tsv").symlink_to(path)
    for command in ("convert", "distances", "cognates", "classify", "concepts"):
        assert "never overwritten" in run(command, path, "-o", tmp_path / "link.tsv").err
    assert run("convert", path, "-o", tmp_path / "cldf").code == 0
    assert (
        "never overwritten"
        in run("cognates", tmp_path / "cldf", "--format", "cldf", "-o", tmp_path / "cldf").err
    )
    assert path.read_bytes() == EXAMPLE.read_bytes()


@pytest.mark.parametrize(
    "name", ["a.tsv", "a.csv", "a.xlsx", "a.qlc", "a.txt", "a", "b/my-metadata.json"]
)
def test_a_converted_list_gives_the_same_distances(run, tmp_path, name):
    assert run("convert", EXAMPLE, "-o", tmp_path / name).code == 0
    before, after = (
        run("distances", path).table(index_col=0) for path in (EXAMPLE, tmp_path / name)
    )
    assert after.to_numpy().tolist() == before.to_numpy().tolist()


@pytest.mark.parametrize("name", ["a.tsv", "a.txt", "a"])
def test_asjp_lists_survive_conversion(run, write, tmp_path, name):
    path = write(
        "A{F.G|x,y@z}\n 1   10.50  -20.25         100   abc   nan\n"
        '1 I\t"na, %mi, kw~a //\n2 you\tt"u //\n4 this\tki //\n'
        "B{F.G|x@z}\n 1\n1 I\tnE //\n2 you\tdu //\n4 this\tgi //\n"
    )
    assert run("convert", path, "-o", tmp_path / name).code == 0
    before, after = read_wordlist(path), read_wordlist(tmp_path / name)
    assert triples(after) == triples(before)
    assert run("distances", tmp_path / name).out == run("distances", path).out
    facts = ["family", "genus", "ethnologue", "glottolog", "latitude", "iso"]
    assert list(after.languages.loc["A", facts]) == list(before.languages.loc["A", facts])


def test_cldf_with_cognates_validates(run, tmp_path):
    from pycldf import Dataset

    assert run("cognates", EXAMPLE, "-o", tmp_path / "cldf-metadata.json").code == 0
    dataset = Dataset.from_metadata(tmp_path / "cldf-metadata.json")
    assert dataset.validate()
    assert next(iter(dataset["CognateTable"]))["Alignment"]
    assert (
        read_wordlist(tmp_path).words["cognate_set"].nunique()
        == run("cognates", EXAMPLE).table()["cognate_set"].max()
    )


def test_lingpy_opens_our_tsv(run, tmp_path):
    lingpy = pytest.importorskip("lingpy", reason="needs the peer LingPy: install the extra `dev`")
    run("cognates", SHEET, "-o", tmp_path / "sets.qlc")
    opened = lingpy.Alignments(str(tmp_path / "sets.qlc"), ref="cogid")
    assert (opened.width, opened.height, len(opened)) == (10, 40, 401)
    assert list(opened[1, "tokens"]) == ["aɪ"]


@pytest.mark.parametrize("suffix", [".tsv", ".csv", ".xlsx"])
def test_text_never_becomes_a_formula(run, write, tmp_path, suffix):
    path = write("language\tconcept\tform\n=1+1\t@x\t=ka\n-2+3\t@x\tka\n")
    out = tmp_path / f"out{suffix}"
    for command in ("distances", "cognates", "convert"):
        assert run(command, path, "-o", out).code == 0
        if suffix == ".xlsx":
            assert "f" not in {
                cell.data_type for row in openpyxl.load_workbook(out).active for cell in row
            }
        else:
            assert not [
                cell for cell in out.read_text().replace(",", " ").split() if cell[0] in "=@-"
            ]
    assert triples(read_wordlist(out)) == triples(read_wordlist(path))


def test_bootstrap_is_seeded_and_survives_rooting(run):
    options = "tree", SHEET, "--bootstrap", 200
    unrooted = run(*options)
    support = branches(unrooted.tree(), "confidence")
    assert len(support) == 7 and min(support.values()) < 100
    assert support["Dutch English Finnish French German Italian Spanish Swedish"] == 100
    assert run(*options, "--threads", 1).out == unrooted.out != run(*options, "--seed", 2).out
    assert branches(run(*options, "--outgroup", "French").tree(), "confidence") == support
    assert branches(run(*options, "--midpoint").tree(), "confidence") == support


def test_ties_get_no_false_support(run, write):
    rows = "".join(
        f"{name},{concept},{form}\n"
        for name in "ABCD"
        for concept, form in (("x", "pa"), ("y", "ku"))
    )
    tree = run(
        "tree", write(f"language,concept,form\n{rows}"), "-m", "LDN", "--bootstrap", 300
    ).tree()
    assert list(branches(tree, "confidence").values()) == [pytest.approx(33, abs=10)]


def test_distances_from_cognate_sets(run, cases):
    table = run(
        "distances", cases / "nexus-missing-concept/cognates.tsv", "--cognates", "own"
    ).table(index_col=0)
    assert table.to_numpy().tolist() == [
        [0, 0.5, 1, 0.5],
        [0.5, 0, 1, 0.5],
        [1, 1, 0, 0],
        [0.5, 0.5, 0, 0],
    ]
    assert "French Italian Spanish" in branches(run("tree", SHEET, "--cognates", "combined").tree())


def test_evaluate_and_correspondences(run, write, tmp_path):
    rows = "A\tx\tpata\t1\nB\tx\tfata\t1\nA\ty\tpuli\t2\nB\ty\tfuli\t3\n"
    path = write(f"language\tconcept\tform\tcogid\n{rows}")
    result = run(
        "cognates", path, "--method", "sca", "--evaluate", "--correspondences", tmp_path / "c.tsv"
    )
    assert "precision 0.7500, recall 1.0000, F 0.8571" in result.err
    assert tsv(tmp_path / "c.tsv").to_numpy().tolist() == [
        ["A", "B", "p", "f", 2, "x: pata ~ fata; y: puli ~ fuli"]
    ]


def test_classify_finds_the_examples_families(run, example):
    table = run("classify", EXAMPLE).table(index_col=0)
    groups = table["group"].groupby(example.languages["family"]).unique()
    assert sorted(map(list, groups)) == [[1], [2], [3], [4], [5]]
    assert table["tree"].count() == 5


def test_nearest_tells_relatives_from_strangers(run, example, write, tmp_path):
    lines = EXAMPLE.read_text().splitlines(keepends=True)
    reference = write(
        "".join(line for line in lines if "Indo-European" not in line or line.startswith("Dutch"))
    )
    table = run("nearest", SHEET, "--reference", reference, "--top", 1).table(index_col=0)
    assert list(table.loc["German", ["match", "family", "concepts", "significant"]]) == [
        "Dutch",
        "Indo-European",
        40,
        True,
    ]
    table = run("nearest", EXAMPLE, "--reference", SHEET, "--top", 1, "-m", "CALIGN").table(
        index_col=0
    )
    assert not table["significant"][
        example.languages["family"].isin(["Austronesian", "Afro-Asiatic"])
    ].any()
    overrides = write("gloss\tconcept\nroad\t\n", "matches.tsv")
    assert (
        run("nearest", SHEET, "--reference", reference, "--concepts", overrides)
        .table()["concepts"]
        .max()
        == 39
    )


def test_dravlex(run, data):
    dravlex = data / "cldf/dravlex"
    firsts = run("nearest", dravlex, "--top", 1).table()
    assert len(firsts) == 20 and (firsts["family"] == "Dra").sum() >= 18
    support = branches(run("tree", dravlex, "--bootstrap", 100).tree(), "confidence")
    assert len(support) == 17 and support["Kurukh Malto"] > 90
    assert len(run("cognates", dravlex).table()) == 2127
