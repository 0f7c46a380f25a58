import pytest

from lexiphy import Wordlist, read_wordlist
from lexiphy.cognates.seen import seen_languages
from lexiphy.studies.data import DATA, locate
from lexiphy.studies.detector import LEFT_OUT, TRAINING


@pytest.mark.parametrize("name", TRAINING)
def test_every_training_list_is_recognised_under_other_names(data, name):
    wordlist = read_wordlist(locate(name))
    part = wordlist.select(wordlist.names[:3], wordlist.concepts[::2]).words
    renamed = part.assign(language="x" + part["language"], concept="x" + part["concept"])
    seen = seen_languages(Wordlist.build(renamed))
    assert {TRAINING[found] for found in seen} == {TRAINING[name]}


@pytest.mark.parametrize("name", [name for name in DATA if name.startswith("lgg-")])
def test_a_test_set_is_new_to_the_model_that_scores_it(data, name):
    without = [other for other, family in TRAINING.items() if family == LEFT_OUT.get(name)]
    assert seen_languages(read_wordlist(locate(name)), without) == {}


def test_evaluate_says_when_combined_has_learned_from_the_data(run, data, write):
    copy = write(locate("list-OUG").read_bytes(), "mine.tsv")
    assert "has learned from this data" in run("cognates", copy, "--evaluate").err
    assert "learned" not in run("cognates", copy, "--evaluate", "--method", "ned").err
    result = run("cognates", "lgg-Tujia", "--evaluate")
    assert "B-Cubed" in result.err and "learned" not in result.err
