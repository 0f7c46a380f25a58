import json
import os
import shutil

import numpy as np
import pytest
from helpers import NAME, newick, process, rerun_outputs, tsv
from scipy.spatial.distance import squareform

from lexiphy import distance_matrix, read_wordlist

A = "results/classification/a"


def test_the_results_are_the_librarys(built):
    words, folder = read_wordlist(built.path / "my words.tsv"), built.path / A
    assert list(tsv(folder / "lists.tsv")["name"]) == words.names
    matrix = np.load(folder / "distances/LDND.npy")
    assert matrix.dtype == np.float32 and np.array_equal(squareform(matrix), distance_matrix(words))
    trees = {path.stem: newick(path.read_text()) for path in folder.glob("trees/LDND.nj/*.nwk")}
    assert len(trees) == 5 and "_._Tur_kic" in trees
    assert NAME in [leaf.name for leaf in trees["Uralic"].get_terminals()]


def test_a_users_measure_is_scored_and_tested_with_the_others(built):
    assert list(tsv(built.path / A / "summary.tsv")["measure"]) == ["LDND", "CONS", "CONSD"]
    tests = tsv(built.path / A / "tests.tsv").query("score == 'rw'")
    assert {*tests["better"], *tests["worse"]} == {"LDND", "CONS", "CONSD"}


def test_lint_is_clean_and_comments_and_dates_rerun_nothing(project):
    assert project.run("--lint").code == 0
    for path in [*project.path.glob("s[rc]*/**/*.py"), project.path / "my_measure.py"]:
        path.write_text("# A comment.\n" + path.read_text().replace('"""', '"""Reworded. ', 1))
    (project.path / "my words.tsv").touch()
    result = project.run()
    assert "Nothing to be done" in result.out + result.err


def reruns(project):
    return {path.removeprefix("results/") for path in rerun_outputs(project.run("-n"))} - {
        "report/index.html"
    }


def test_a_setting_reruns_only_what_depends_on_it(project):
    project.configure(lambda config: config["classification"]["a"].update(alpha=0.5))
    assert reruns(project) == {"classification/a/tests.tsv", "report/studies/a/tests"}
    project.configure(lambda config: config.update(report={"font_size": 9}))
    assert {path.split("/")[0] for path in reruns(project)} == {"report"}
    project.configure(lambda config: config["sample_size"]["b"].update(thresholds={"sca": 0.3}))
    assert {path for path in reruns(project) if "/work/" in path} == {
        "sample_size/b/work/sca.samples.json",
        "sample_size/b/work/sca.pair-0.json",
    }


@pytest.mark.parametrize(
    ("file", "matrices"),
    [("src/lexiphy/evaluation/gamma.py", set()), ("my_measure.py", {"CONS.npy", "CONSD.npy"})],
)
def test_an_edit_of_code_reruns_only_what_depends_on_it(project, file, matrices):
    with (project.path / file).open("a") as source:
        source.write("EDITED = True\n")
    found = reruns(project)
    assert "classification/a/scores.tsv" in found
    assert {
        path.split("/")[-1] for path in found if ".npy" in path or "sample_size" in path
    } == matrices


def test_an_edit_of_code_that_only_a_registry_names_reruns_its_jobs(project):
    with (project.path / "src/lexiphy/distances/custom.py").open("a") as source:
        source.write("EDITED = True\n")
    assert "classification/a/distances/CONS.npy" in reruns(project)


def test_a_new_version_of_a_library_reruns_the_jobs_that_use_it(project, write):
    site = write("Name: linse\nVersion: 9\n", "linse-9.dist-info/METADATA").parents[1]
    path = os.pathsep.join(filter(None, [str(site), os.environ.get("PYTHONPATH")]))
    assert f"{A}/lists.tsv" in rerun_outputs(project.run("-n", env={"PYTHONPATH": path}))


def test_an_edit_with_an_old_or_future_date_gives_the_result_of_a_clean_run(run, write, tmp_path):
    words = write("gloss,A,B,C\nwater,pata,pada,limu\nstone,kumi,kumo,tolo\n", "words.csv")
    assert run("convert", words, "--format", "cldf", "-o", tmp_path / "cldf").code == 0
    write("Grapheme\tIPA\n" + "".join(f"{c}\t{c}\n" for c in "ptdklmaiuo"), "profile.tsv")
    write("from cost import COST\ndef f(a, b):\n    return COST * (a != b)\n", "code/measure.py")
    write("COST = 1\n", "code/cost.py")
    config = "custom_measures: {MINE: 'code/measure.py:f'}\n"
    config += "classification: {a: {data: cldf, read: {orthography: profile.tsv}}}"
    write(config, "config/config.yaml")

    def distances():
        result = process("run", f"{A}/distances/MINE.npy", cwd=tmp_path)
        assert result.code == 0, result.err
        return np.load(tmp_path / A / "distances/MINE.npy").tolist()

    assert distances() == [1, 1, 1]
    for name, old, new, days, wanted in [
        ("code/cost.py", "1", "2", 0, [2, 2, 2]),
        ("profile.tsv", "d\td", "d\tt", -9, [1, 2, 2]),
        ("cldf/forms.csv", "tolo", "kumi", 9, [1, 1, 2]),
    ]:
        date = (path := tmp_path / name).stat().st_mtime + days * 86400
        path.write_text(path.read_text().replace(old, new))
        os.utime(path, (date, date))
        assert distances() == wanted, name


def test_one_core_and_split_matrices_give_the_same_bytes(project):
    before = project.results()
    shutil.rmtree(project.path / "results")
    project.configure(lambda config: config.update(matrix_parts=2))
    assert project.run("--cores", 1).code == 0
    assert project.results() == before
    costs = json.loads(
        (project.path / "logs/compute_distances/a.LDND.1.log").read_text().splitlines()[-1]
    )
    assert costs["threads"] == 1


def test_any_result_is_a_file_target(project):
    tree = project.path / A / "trees/LDND.nj/Uralic.nwk"
    before = tree.read_bytes()
    tree.unlink()
    targets = (
        f"{A}/trees/LDND.nj/Uralic.nwk",
        f"{A}/world/LDND-smooth.upgma.nwk",
        f"{A}/groups/JCDD+LDN.tsv",
    )
    assert project.run(*targets).code == 0
    assert tree.read_bytes() == before
    assert newick((project.path / targets[1]).read_text()).count_terminals() == 31
    assert len(tsv(project.path / targets[2])) == 31


def test_a_typo_gets_one_line(project):
    project.configure(lambda config: config["classification"]["a"].update(mesures=[]))
    result = project.run()
    errors = [line for line in result.err.splitlines() if "mesures" in line or "Traceback" in line]
    assert result.code == 2
    assert errors == [
        "error: config: classification.a: unknown key 'mesures': did you mean 'measures'?"
    ]


def test_a_list_without_a_classification(write, tmp_path):
    write("gloss,A,B,C\nwater,pata,pada,limu\nstone,kumi,kumo,rolo\n", "words.csv")
    write(
        "classification: {mine: {data: words.csv, measures: [LDN], trees: [upgma]}}",
        "config/config.yaml",
    )
    result = process("run", cwd=tmp_path)
    assert result.code == 0, result.err
    assert (
        "Left out for want of a classification"
        in (tmp_path / "results/report/index.html").read_text()
    )
    assert (tmp_path / "results/classification/mine/trees/LDN.upgma/all.nwk").read_text().count(
        ","
    ) == 2


def test_dravlex_goes_to_a_report(write, tmp_path, data):
    write(
        f"classification: {{d: {{data: {data}/cldf/dravlex, measures: [LDND], trees: [nj]}}}}",
        "config/config.yaml",
    )
    assert process("run", cwd=tmp_path).code == 0
    assert "The tree of Dravidian" in (tmp_path / "results/report/index.html").read_text()


def test_the_packaged_studies_plan_their_jobs(tmp_path):
    planned = rerun_outputs(process("run", "-n", cwd=tmp_path))
    assert {"results/classification/asjp14/distances/JCDD.npy", "results/report/ledger"} <= planned
