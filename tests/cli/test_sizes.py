"""Input past a limit is refused before any matrix, detection or bootstrap."""

import tracemalloc

import pytest

from lexiphy.analyses import probability_distances
from lexiphy.cognates import detect
from lexiphy.distances.matrix import Comparison
from lexiphy.survey.study import Study


def table(languages, concepts=2):
    """Each language has two words, however many concepts there are."""
    rows = (
        f"L{n // 2}\tc{n % concepts}\tpa+ta+ka\t{n % 3 * (n < 9) or ''}\n"
        for n in range(2 * languages)
    )
    return "language\tconcept\tform\tcognate_set\n" + "".join(rows)


@pytest.fixture
def no_work(monkeypatch, tmp_path):
    def fail(*_, **__):
        raise AssertionError("the work began")

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Comparison, "condensed", fail)
    monkeypatch.setattr(detect, "find_sets", fail)
    monkeypatch.setattr(probability_distances, "cognate_probabilities", fail)
    monkeypatch.setattr(Study, "run", fail)


@pytest.mark.parametrize(
    ("size", "line", "limit"),
    [
        ((601,), "distances --network", "600"),
        ((601,), "distances --network --cognates combined -o out.pdf", "600"),
        ((1001,), "tree --method biopython_nj", "1,000"),
        ((1001,), "tree --method wpgma --cognates combined", "1,000"),
        ((1001,), "classify --method biopython_nj", "1,000"),
        ((1001,), "analyse --method biopython_nj --reference none", "1,000"),
        ((1501,), "distances --survey -o out.svg", "1,500"),
        ((1501,), "tree --bootstrap 10 -o out.svg", "1,500"),
        ((16_384,), "distances -o out.xlsx", "16,383"),
        ((20_001,), "distances --survey", "20,000"),
        ((20_001,), "tree --cognates sca --partial", "20,000"),
        ((20_001,), "classify", "20,000"),
        ((50_001,), "distances --cognates combined-probabilities", "50,000"),
        ((10_000, 10_001), "tree --cognates sca", "100,000,000"),
        ((10_000, 10_001), "coverage", "100,000,000"),
        ((5,), "tree --cognates combined --bootstrap 1000001", "1,000,000"),
        ((1000, 501), "tree --bootstrap 10", "500,000,000"),
        ((1000, 501), "tree --cognates combined --partial --bootstrap 10", "500,000,000"),
        ((1000, 501), "analyse --reference none", "500,000,000"),
        ((2501,), "analyse --reference none --bootstrap 0", "2,500"),
        ((16_384,), "analyse --reference none --bootstrap 0", "16,383"),
        ((2400, 3), "cognates --partial", "20,000,000"),
        ((2400,), "cognates --partial", "5,000"),
        ((5000,), "cognates --method sca --disagreements out.tsv", "2,500"),
    ],
)
def test_a_limit_comes_before_the_work(run, write, no_work, size, line, limit):
    result = run(*line.split(), write(table(*size)))
    assert result.code == 2 and result.err.endswith(f"the limit is {limit}\n")


def test_languages_without_words_do_not_count(run, write):
    names = [f"L{n}" for n in range(700)]
    rows = [
        ["concept", *names],
        ["dog", "kuta", "kuti", "pes", "pas"],
        ["two", *["ba", "bi", "do", "du"]],
    ]
    sheet = write("".join("\t".join(row) + "\n" for row in rows))
    assert "NTAX=4" in run("distances", sheet, "--layout", "columns", "--network").out


def test_checking_a_sparse_list_takes_no_room_for_its_gaps(run, write):
    path = write(table(3000, 6000))
    run("check", write(table(3), "small.tsv"))  # imports do not count
    tracemalloc.start()
    result, peak = run("check", path), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "3000 language(s) share under 20" in result.err and peak < 3000 * 6000
