import shutil

import openpyxl
import pytest
import yaml
from helpers import EXAMPLE, NAME, ROOT, newick, process, rerun_outputs, tsv, wordlist

from lexiphy import LexiphyError, analyse, read_wordlist, survey_table
from lexiphy.support.fingerprint import fingerprint
from lexiphy.survey.caching import cached_plan, mark, planned

FILES = {
    "coverage.tsv", "cognates.xlsx", "cognates.html", "distances.tsv", "similarity.xlsx",
    "tree.nwk", "tree.pdf", "network.pdf", "map.pdf", "comparison.tsv", "beast.nex", "mrbayes.nex",
    "index.html",
}  # fmt: skip
STUDY = {"data": "words.tsv", "select": {"families": ["Germanic", "Slavic"]}, "bootstrap": 20}


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def test_the_survey_table_by_hand(write):
    rows = "A,x,pa,1\nB,x,pa,1\nC,x,ku,2\nA,y,mi,1\nB,y,so,2\nC,y,mi,1\nA,z,ta,1\nB,z,ta,1\n"
    table = survey_table(read_wordlist(write(f"language,concept,form,cognacy\n{rows}")), "CBA")
    assert table.percent.to_numpy().tolist() == [[100, 0, 50], [0, 100, 66.7], [50, 66.7, 100]]
    assert table.items.to_numpy().tolist() == [[2, 2, 2], [2, 3, 3], [2, 3, 3]]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("analysis")
    (folder / "words.tsv").write_text(EXAMPLE.read_text())
    assert workflow(folder, STUDY).code == 0
    return folder


def workflow(folder, study, *options):
    (folder / "study.yaml").write_text(yaml.safe_dump({"analysis": {"s": study}}))
    return process("run", "--configfile", "study.yaml", *options, cwd=folder)


def rerun(folder, study):
    outputs = rerun_outputs(workflow(folder, study, "--dry-run"))
    return {name.removeprefix("results/analysis/s/") for name in outputs}


def test_the_command_and_the_config_give_the_same_files(project, run, monkeypatch):
    monkeypatch.chdir(project)
    options = ["--family", "Germanic", "--family", "Slavic", "--bootstrap", 20]
    assert run("analyse", "words.tsv", "-o", "by hand", *options).code == 0
    ours, theirs = files_in(project / "by hand"), files_in(project / "results/analysis/s")
    assert ours.keys() >= FILES and [name for name in theirs if theirs[name] != ours[name]] == []
    assert tsv(project / "by hand/comparison.tsv").columns.tolist() == [
        "reference", "languages", "gqd", "grf",
    ]  # fmt: skip


def test_an_edit_reruns_only_what_follows_from_it(project):
    assert rerun(project, STUDY) == set()
    assert rerun(project, STUDY | {"colours": {"Group 1": "teal"}}) == {
        "tree.pdf", "network.pdf", "map.pdf", "comparison.pdf", "index.html",
    }  # fmt: skip
    by_words = STUDY | {"measure": "LDND"}
    assert workflow(project, by_words).code == 0
    (project / "words.tsv").write_text(EXAMPLE.read_text().replace("aɪ\t1\t", "aɪ\t999\t", 1))
    assert rerun(project, by_words) == {
        "cognates.xlsx", "similarity.xlsx", "similarity.pdf", "beast.nex", "index.html",
    }  # fmt: skip


def test_a_sheet_without_sets_or_places(run, write, tmp_path):
    path = write((ROOT / "examples/sheet.csv").read_text().replace("Dutch", NAME), "sheet.csv")
    result = run("analyse", path, "-o", tmp_path / "s", "--outgroup", "Finnish", "--bootstrap", 50)
    assert result.code == 0 and "No map" in result.err
    assert files_in(tmp_path / "s").keys() & FILES == FILES - {"map.pdf", "comparison.tsv"}
    tree = newick((tmp_path / "s/tree.nwk").read_text())
    germanic = tree.common_ancestor("English", "German", "Swedish", NAME)
    assert germanic.count_terminals() == 4 and len(tree.root.clades) == 2
    page = (tmp_path / "s/index.html").read_text()
    assert NAME not in page and "rooted on Finnish" in page and "Saitou, N." in page
    book = openpyxl.load_workbook(tmp_path / "s/similarity.xlsx")
    assert book.sheetnames == ["percent cognate", "items compared"]
    assert book["items compared"]["C2"].value in (38, 39, 40)


def test_pairs_that_share_no_concept_are_estimated_and_named(write, tmp_path):
    text = "Gloss,A,B,C,D\nsun,pa,pa,ba,\nmoon,ku,gu,ku,\nfire,,mi,mi,me\nwater,,so,su,so\n"
    page = analyse(write(text), tmp_path / "s", measure="LDN", bootstrap=5).read_text()
    assert "1 pair(s) share no concept" in page and "A and D" in page
    assert tsv(tmp_path / "s/distances.tsv", index_col=0).isna().to_numpy().sum() == 2
    assert newick((tmp_path / "s/tree.nwk").read_text()).count_terminals() == 4


def test_a_list_of_nearly_all_spellings_is_not_planned_for(tmp_path, caplog):
    rows = [
        (name, f"c{n}", "ptks"[(n + at) % 4] + "a")
        for at, name in enumerate("ABCD")
        for n in range(20)
    ]
    words = wordlist(rows)
    words.words["spelling"] = (words.words["language"] == "D") & (words.words["concept"] != "c0")
    with pytest.raises(LexiphyError, match="language 'D'"):
        analyse(words, tmp_path, measure="LDN", outgroup=["D"])
    assert not (tmp_path / "coverage.tsv").exists()
    assert "No network" in analyse(words, tmp_path, measure="LDN", bootstrap=0).read_text()
    assert caplog.text.count("hardly any but spellings") == 1


def test_the_steps_get_the_words_that_were_read_for_the_plan(write, tmp_path, monkeypatch, cases):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(cases / "cldf-keep", "words")
    step = mark(
        "s", "coverage", cached_plan("s", {"data": "words", "reference": "none"}, fingerprint)
    )
    forms = read_wordlist("words").words["form"].tolist()
    (kept,) = tmp_path.glob(".snakemake/analysis/*/*.pickle")
    shutil.move("words", "away")
    assert planned(step).wordlist.words["form"].tolist() == forms
    shutil.move("away", "words")
    kept.write_bytes(kept.read_bytes()[:-30])
    assert planned(step).wordlist.words["form"].tolist() == forms


def test_corrections_in_the_folder_are_never_overwritten(write, tmp_path):
    path, folder = write("Gloss,A,B\nsun,pa,ba\nmoon,ku,gu\n"), tmp_path / "s"
    for _ in range(2):
        analyse(path, folder, measure="LDN", bootstrap=0)
    with pytest.raises(LexiphyError, match="cognates.xlsx is an input"):
        analyse(folder / "cognates.xlsx", folder)
    (folder / "cognates.xlsx").write_bytes(b"corrected")
    with pytest.raises(LexiphyError, match="did not write cognates.xlsx"):
        analyse(path, folder)
    assert (folder / "cognates.xlsx").read_bytes() == b"corrected"


def test_glottolog_is_the_default_reference_or_a_note(data, run, tmp_path, monkeypatch):
    options = "analyse", data / "cldf/dravlex", "--bootstrap", 0, "--min-concepts", 95
    assert run(*options, "-o", tmp_path / "a").code == 0
    assert tsv(tmp_path / "a/comparison.tsv")["reference"][0] == "glottolog"

    def offline(files):
        raise LexiphyError("the download failed")

    monkeypatch.setattr("lexiphy.studies.glottolog.fetch_all", offline)
    result = run(*options, "-o", tmp_path / "a")
    assert result.code == 0 and "Glottolog is left out" in result.err
    assert not (tmp_path / "a/comparison.tsv").exists()


@pytest.mark.parametrize(
    ("arguments", "name", "start"),
    [
        ("distances --survey", "t.xlsx", b"PK"),
        ("distances --network", "n.nex", b"#NEXUS"),
        ("distances --network", "n.tsv", b"language\tdelta"),
        ("tree --map --colour-by genus", "m.pdf", b"%PDF"),
        ("tree --compare ethnologue", "c.tsv", b"reference\tlanguages\tgqd\tgrf\nethnologue\t31\t"),
        ("tree --compare ethnologue", "c.svg", b"<?xml"),
    ],
)
def test_each_part_singly(run, tmp_path, arguments, name, start):
    assert run(*arguments.split(), EXAMPLE, "-o", tmp_path / name).code == 0
    assert (tmp_path / name).read_bytes().startswith(start)


def test_a_users_own_detector_and_measure(tmp_path):
    (tmp_path / "words.tsv").write_text("Gloss,A,B,C\nsun,pa,pi,ba\nmoon,ku,gu,ko\n")
    code = "def far(a, b): return 0.25\ndef first(words): return [w[%d] for w in words['form']]\n"
    config = {
        "custom_measures": {"far": "own.py:far"},
        "custom_methods": {"first": "own.py:first"},
        "analysis": {"s": {"data": "words.tsv", "measure": "far", "cognate_method": "first"}},
    }
    (tmp_path / "study.yaml").write_text(yaml.safe_dump(config))
    targets = [f"results/analysis/s/{name}" for name in ("cognates.xlsx", "distances.tsv")]
    for position, labels in ((0, [1, 1, 2, 3, 4, 3]), (1, [1, 2, 1, 3, 3, 4])):
        (tmp_path / "own.py").write_text(code % position)
        result = process("run", *targets, "--configfile", "study.yaml", cwd=tmp_path)
        assert result.code == 0, result.err
        assert (
            read_wordlist(tmp_path / targets[0]).judgments["label"].astype(int).tolist() == labels
        )
    assert tsv(tmp_path / targets[1], index_col=0)["A"]["B"] == 0.25
