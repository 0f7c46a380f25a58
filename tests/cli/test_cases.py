"""Small inputs with known right results, through the command."""

import pytest
from Bio import Phylo
from commonnexus import Nexus
from helpers import branches, newick, tsv

from lexiphy.trees.splits import add_support, clade_splits

WRITTEN = ("-m", "LDN", "--sounds", "written")


@pytest.mark.parametrize(
    ("path", "options", "ldn", "named"),
    [
        (
            "unknown-symbols/words.tsv",
            WRITTEN,
            5 / 12,
            ["line 5: € (U+20AC)", "line 7: § (U+00A7)"],
        ),
        ("prenasal-affricate/words.tsv", WRITTEN, 1 / 3, []),
        ("empty-cells/empty-form.tsv", WRITTEN, 0.25, []),
        ("duplicates/same-id.tsv", WRITTEN, 0.25, ["ID 2"]),
        ("duplicates/same-row.tsv", WRITTEN, 0.5625, ["line 4", "line 6", "Left out 1 word"]),
        ("gloss-variants/words.tsv", WRITTEN, 0.125, ["apart from 'to eat'", "'bark (of dog)'"]),
        ("awkward-path/last year's field notes/word list (v2).tsv", WRITTEN, 0.25, []),
        ("bom-crlf/words.tsv", WRITTEN, 0.25, []),
        ("asjpcode-modifiers/words.tsv", (*WRITTEN, "--transcription", "asjp"), 1 / 3, []),
        ("ipa-to-asjp/words.tsv", ("-m", "LDN"), 0.4, []),
    ],
)
def test_distances(run, cases, path, options, ldn, named):
    result = run("distances", cases / path, *options)
    assert result.table(index_col=0)["A"]["B"] == pytest.approx(ldn)
    assert [text for text in named if text not in result.err] == []


@pytest.mark.parametrize(
    ("case", "method", "wanted"),
    [
        ("upgma-cluster-size", "upgma", "(((A:0.1,B:0.1):0.1,C:0.2):0.2,(D:0.34,E:0.34):0.06);"),
        ("nj-two-taxa", "nj", "(A:0.3,B:0.3);"),
        ("nj-two-taxa", "upgma", "(A:0.3,B:0.3);"),
        ("nj-negative-branch", "nj", "((A:0,B:0.25):0.25,C:0.2,(D:0.2,E:0.2):0.2);"),
    ],
)
def test_trees(run, cases, case, method, wanted):
    result = run("tree", "--matrix", cases / case / "distances.tsv", "--method", method)
    assert branches(result.tree()) == pytest.approx(branches(newick(wanted)))
    assert method == "nj" or result.tree().distance("B") == pytest.approx(
        newick(wanted).distance("B")
    )
    assert ("Set 1 negative" in result.err) == ("negative" in case)


@pytest.mark.parametrize(
    ("name", "support"),
    [("reference", {"C D E": 75, "D E": 100}), ("reference-unsupported", {"B C E": 0, "B E": 0})],
)
def test_support_on_splits(cases, name, support):
    folder = cases / "support-on-splits"
    tree, replicates = (
        Phylo.read(folder / f"{name}.nwk", "newick"),
        Phylo.parse(folder / "replicates.nwk", "newick"),
    )
    add_support(tree, "ABCDE", (clade_splits(each, "ABCDE").values() for each in replicates))
    assert branches(tree, "confidence") == support


def test_awkward_names(run, cases, tmp_path):
    path = cases / "awkward-names/distances.tsv"
    names = set(tsv(path)["language"])
    assert {leaf.name for leaf in run("tree", "--matrix", path).tree().get_terminals()} == names
    nexus = Nexus(run("tree", "--matrix", path, "--format", "nexus").out)
    leaves = nexus.TREES.translate(nexus.TREES.TREE).get_leaves()
    assert {leaf.unquoted_name for leaf in leaves} == set(nexus.taxa) == names
    matrix = Nexus(
        run("distances", "--matrix", path, "--format", "nexus").out
    ).DISTANCES.get_matrix()
    assert set(matrix) == names and float(matrix["Old Sanu"]["Old_Sanu"]) == 0.4
    for kind in ("phylip", "phylip-strict", "mega"):
        assert run("distances", "--matrix", path, "--format", kind, "-o", tmp_path / kind).code == 0
        table = tsv(tmp_path / f"{kind}.names.tsv")
        assert set(table["name"]) == names and table["label"].is_unique
        assert all(label in (tmp_path / kind).read_text() for label in table["label"])


def test_phylip_shared_prefix(run, cases, tmp_path):
    path = cases / "phylip-shared-prefix/distances.tsv"
    relaxed = run("distances", "--matrix", path, "--format", "phylip").out.splitlines()
    assert [line.split()[0] for line in relaxed] == ["3", "Northern_Kalu", "Northern_Keli", "Sanu"]
    run("distances", "--matrix", path, "--format", "phylip-strict", "-o", tmp_path / "d.phy")
    labels = [line[:10].strip() for line in (tmp_path / "d.phy").read_text().splitlines()[1:]]
    back = tsv(tmp_path / "d.phy.names.tsv", index_col=0)["name"]
    assert list(back[labels]) == ["Northern_Kalu", "Northern_Keli", "Sanu"]


def test_empty_cells(run, cases):
    result = run("distances", cases / "empty-cells/empty-concept.tsv")
    assert result.code == 2
    assert "line 3: the column 'concept' is empty" in result.err and "at line 5" in result.err
    table = run("distances", cases / "empty-cells/wide.csv", *WRITTEN).table(index_col=0)
    assert list(table["A"]) == [0, 0.25, 0.25] and table.isna()["B"]["C"]
    result = run("tree", cases / "empty-cells/wide.csv", *WRITTEN)
    assert result.code == 2 and "between B and C" in result.err


def test_repeated_rows_are_kept(run, cases):
    assert len(run("cognates", cases / "duplicates/same-row.tsv").table()) == 6


@pytest.mark.parametrize(("options", "first"), [((), ""), (("--ascertainment",), "0")])
def test_nexus_missing_concept(run, cases, options, first):
    text = run(
        "convert", cases / "nexus-missing-concept/cognates.tsv", "--format", "nexus", *options
    ).out
    rows = [
        "".join(x or "?" for x in row.values())
        for row in Nexus(text).characters.get_matrix().values()
    ]
    assert rows == [first + row for row in ("1010", "1001", "01??", "0111")]
