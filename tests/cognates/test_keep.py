"""Keeping a user's own sets."""

from io import StringIO

import numpy as np
import pandas as pd
import pytest
from helpers import tsv
from simulate import family

from lexiphy import detect_cognates, read_wordlist
from lexiphy.cognates.detect import with_detected_sets
from lexiphy.cognates.disagreements import cognate_disagreements
from lexiphy.cognates.registry import COGNATE_METHODS
from lexiphy.evaluation.bcubed import evaluate_cognates

SHEET = """language\tconcept\tform\tcognate_set
A\thand\thant\t7
B\thand\thant\tb
C\thand\truka\t7
D\thand\truka\t
E\thand\tmilo\t?
F\thand\tmilo\t0
A\tdog\tpes\t7?
B\tdog\tpes\t
C\tdog\tkuri\t2, 3
"""


def by_first_sound(table):
    return table["form"].str[0]


@pytest.fixture(scope="module")
def invented():
    return family(12, 60)


def only(words, rows):
    return words.with_judgments(words.judgments[np.asarray(rows)[words.judgments["word"]]])


@pytest.mark.parametrize("method", [m for m in COGNATE_METHODS if "lexstat" not in m])
def test_labels_stay_and_new_sets_follow_the_highest(write, method):
    found = detect_cognates(read_wordlist(write(SHEET)), method, keep=True)
    assert list(found["cognate_set"]) == ["7", "b", "7", "7", "8", "8", "7?", "7", "2, 3"]
    assert "own_cognate_set" not in found and all(found["alignment"])


@pytest.mark.parametrize("method", [*COGNATE_METHODS, by_first_sound])
def test_no_method_changes_or_joins_kept_sets(invented, method):
    generator = np.random.default_rng(1)
    # Sets drawn at random, which any method would like to overrule.
    labels = invented.words["concept"] + generator.choice([*"abc"], len(invented.words))
    given = invented.with_judgments(invented.judgments.assign(cognate_set=labels, label=labels))
    is_kept = generator.random(len(labels)) < 0.5
    given = only(given, is_kept)
    found = with_detected_sets(given, method, keep=True, align=False, threads=1).words
    assert found["cognate_set"][is_kept].equals(labels[is_kept]) and all(found["cognate_set"])
    assert found.groupby("cognate_set")["concept"].nunique().max() == 1
    again = with_detected_sets(given, method, keep=True, align=False, threads=3).words
    assert again.equals(found)


def test_a_second_run_changes_nothing(run, write):
    first = run("cognates", write(SHEET), "--keep").out
    assert run("cognates", write(first, "first.tsv"), "--keep").out == first


def test_kept_sets_teach_a_correspondence():
    """B has changed every consonant and most words. The user has found most of the cognates."""
    generator = np.random.default_rng(1)
    forms = ["".join(generator.choice(list(k)) for k in ("ptkmns", "aiu") * 2) for _ in range(400)]
    change = str.maketrans("ptkmnsaiu", "lhwsgbuai")
    rows = [
        (language, f"c{at}", form, (f"{at + 1}" + language * (at >= 60)) * (at >= 10))
        for at, word in enumerate(forms)
        for language, form in (("A", word), ("B", forms[at - (at >= 60)].translate(change)))
    ]
    words = read_wordlist(pd.DataFrame(rows, columns=["language", "concept", "form", "cogid"]))
    sets = [detect_cognates(words, keep=keep)["cognate_set"][:20].nunique() for keep in (0, 1)]
    assert sets[0] >= 18 and sets[1] == 10


def test_planted_mistakes_lead_the_disagreements(invented):
    judgments, words = invented.judgments.copy(), invented.words
    sizes = words.groupby("cognate_set")["form"].transform("size")
    planted = words[sizes >= 6].drop_duplicates("concept").index[:8]
    judgments.loc[planted, ["cognate_set", "label"]] = [[f"wrong{at}"] * 2 for at in planted]
    table = cognate_disagreements(invented.with_judgments(judgments))
    assert table["probability"].is_monotonic_decreasing
    top = table[:10].set_index("cognate_set")["suggested_set"]
    assert [top.get(f"wrong{at}") for at in planted] == list(words["cognate_set"][planted])


def test_the_command_writes_the_disagreements(run, write, tmp_path):
    path, table = write(SHEET), tmp_path / "check.tsv"
    result = run("cognates", path, "--keep", "--disagreements", table)
    assert list(pd.read_csv(StringIO(result.out), sep="\t")["cognate_set"][:3]) == [*"7b7"]
    disputed = tsv(table, dtype=str).set_index("language")["suggested_set"]
    assert (disputed["A"], disputed["B"], disputed["C"]) == ("b", "7", "a set of its own")
    assert run("cognates", path, "--keep", "--evaluate").code == 2
    assert "same file" in run("cognates", path, "--disagreements", table, "-o", table).err


def test_keeping_half_of_the_languages_helps_the_others(data):
    words = read_wordlist(data / "cldf/galuciotupi")
    is_kept = words.words["language"].isin(words.names[::2])
    plain, kept = (
        evaluate_cognates(words.take(~is_kept), found.take(~is_kept)).fscore
        for found in (
            with_detected_sets(only(words, is_kept), keep=keep, align=False) for keep in (0, 1)
        )
    )
    assert kept > plain + 0.04
