"""The rules that the small project of the other tests does not reach."""

import json

import numpy as np
import pytest
from helpers import ROOT, expected, process, tsv

from lexiphy import read_wordlist
from lexiphy.cognates.find import find_sets
from lexiphy.cognates.model import shipped_model
from lexiphy.studies.data import locate
from lexiphy.studies.detection import score_whole
from lexiphy.studies.detector import TRAINING
from lexiphy.support.files import write_table


@pytest.fixture
def build(write, tmp_path):
    def run(config, *arguments):
        write(config, "config/config.yaml")
        result = process("run", *arguments, cwd=tmp_path)
        assert result.code == 0, result.err
        return tmp_path / "results"

    return run


def test_combined_is_never_scored_on_its_training_data(build, data):
    folder = "cognate_detection/g"
    results = build(
        "cognate_detection: {g: {data: [list-OUG], methods: [turchin, combined]}}",
        f"results/{folder}/summary.tsv",
        "results/detector/seen.json",
    )
    words = read_wordlist(locate("list-OUG"))
    own, shipped = (
        score_whole(words, lambda w, m=model: find_sets(w, "combined", model=m).labels).fscore
        for model in (shipped_model("Uralic"), None)
    )
    summary = tsv(results / folder / "summary.tsv", index_col=0)["fscore"]
    assert summary["combined"] == pytest.approx(own, abs=1e-6) != shipped
    lingpy = expected("lingpy_scores.tsv").set_index(["dataset", "method"])["fscore"]
    assert 100 * summary["turchin"] == pytest.approx(lingpy["OUG", "turchin"], abs=1)
    seen = (results / "detector/seen.json").read_bytes()
    assert seen == (ROOT / "src/lexiphy/cognates/models/seen.json").read_bytes()


def test_a_model_without_a_family_reads_none_of_its_lists(write, tmp_path, data):
    write("seed: 1", "config/config.yaml")
    plan = process("run", "-n", "results/detector/without-Uralic.json", cwd=tmp_path)
    read = {name for name in TRAINING if f"/{name}/" in plan.out + plan.err}
    assert plan.code == 0 and set(TRAINING) - read == {"zhivlovobugrian"}


def test_learned_weights_reach_the_measure(build, write):
    # In 40 pairs of lists, the second has h for p, and a word of its own for every other concept.
    generator, rows = np.random.default_rng(1), ["language,concept,form"]

    def word():
        return "".join(generator.choice(list(kind)) for kind in ("ptkmnsl", "aiu") * 2)

    for pair, concept in np.ndindex(40, 40):
        first = word()
        second = first.replace("p", "h") if concept % 2 else word()
        rows += [f"a{pair},c{concept},{first}", f"b{pair},c{concept},{second}"]
    write("\n".join(rows), "words.csv")
    studies = {w: {"data": "words.csv", "weights": w} for w in ("learned", "shipped")}
    targets = [f"results/classification/{name}/distances/PMI.npy" for name in studies]
    results = build(json.dumps({"classification": studies}), *targets)
    weights = tsv(results / "classification/learned/weights.tsv", index_col=0)
    assert weights["p"]["h"] > 2 > 0 > weights["t"]["h"]
    learned, shipped = (np.load(results.parent / target)[0] for target in targets)
    assert learned < shipped


def test_the_ledger_of_stored_scores(build, write, tmp_path):
    scores = expected("asjp14_published_scores.tsv")
    write_table(tmp_path / "results/classification/asjp14_published/scores.tsv", scores)
    write("name\tfamily\nTAMIL\tDra\n", "results/classification/asjp14_published/lists.tsv")
    results = build(
        "studies: [asjp14_published]",
        "results/report/ledger.tsv",
        "--allowed-rules",
        "write_ledger",
    )
    ledger = tsv(results / "report/ledger.tsv").query("table == 'Table 2' and column == 'rw'")
    assert len(ledger) == 16 and ledger["difference"].abs().max() < 0.006
    assert (results / "report/ledger/claims-rama.tsv").is_file()
