"""The memory for reading follows the words, not the empty space around them."""

import tracemalloc

import pytest
from openpyxl import Workbook

from lexiphy import LexiphyError, read_wordlist
from lexiphy.wordlists.concept_sets import SWADESH

HEADER = ["language", "concept", "form"]
NAMES = [f"Language{n}" for n in range(600)]
GLOSSES = [*SWADESH, *(f"thing {n}" for n in range(500))]


def word(number):
    return "".join("ptkmnslrwb"[int(digit)] + "a" for digit in str(number + 100))


def long_rows(count):
    return [[NAMES[n // 100], GLOSSES[n % 100], word(n)] for n in range(count)]


def text(rows):
    return "".join("\t".join(row) + "\n" for row in rows)


def dense():
    rows = [[gloss, *map(word, range(200 * n, 200 * n + 200))] for n, gloss in enumerate(SWADESH)]
    return [["concept", *NAMES[:200]], *rows]


def sparse():
    cells = [[word(n + at) * (n % 50 == at % 50) for at in range(600)] for n in range(600)]
    return [
        ["concept", *NAMES],
        *([gloss, *row] for gloss, row in zip(GLOSSES, cells, strict=True)),
    ]


def trailing_separators():
    return [HEADER + [""] * 3000, *long_rows(2000)]


def peak(path, **options):
    """The count of words, and the megabytes that reading them took."""
    tracemalloc.start()
    try:
        return len(read_wordlist(path, **options).words), tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("rows", "layout", "words", "most"),
    [
        (dense, "columns", 20_000, 8),
        (sparse, "columns", 7200, 16),
        (trailing_separators, None, 2000, 4),
    ],
)
def test_shapes_of_table(write, rows, layout, words, most):
    read_wordlist(path := write(text(rows())), layout=layout)  # what is loaded once does not count
    found, megabytes = peak(path, layout=layout)
    assert found == words and megabytes < most


def test_a_stray_cell_far_to_the_right_of_a_workbook(tmp_path):
    workbook = Workbook()
    for row in [HEADER, *long_rows(2000)]:
        workbook.active.append(row)
    workbook.active["ZZ2005"] = "stray"
    workbook.save(path := tmp_path / "words.xlsx")
    found, megabytes = peak(path)
    assert found == 2000 and megabytes < 15


@pytest.mark.parametrize("header", [HEADER, ["concept", "Tamil", "Telugu"]])
def test_short_rows_under_a_long_header_are_refused(write, header):
    rows = [header + [f"Note{word(n)}" for n in range(3000)], *long_rows(7000)]
    with pytest.raises(LexiphyError, match="so that its rows line up; the limit is 20,000,000"):
        read_wordlist(write(text(rows)))
