"""`lexiphy distances`."""

from pathlib import Path
from typing import TYPE_CHECKING

from lexiphy.cli.options import (
    Format,
    FromCognates,
    Loans,
    Matrix,
    MeasureName,
    Out,
    Seed,
    Sounds,
    Synonyms,
    Threads,
)
from lexiphy.io.output import TABLES, Formats, Output
from lexiphy.cli.source import Source, reads_input
from lexiphy.distances.registry import parse_measure
from lexiphy.support.errors import LexiphyError

if TYPE_CHECKING:
    import pandas as pd

    from lexiphy.distances.matrix import Comparison

_FORMATS: Formats = {
    **TABLES,
    "phylip": [".phy", ".phylip"],
    "phylip-strict": [],
    "nexus": [".nex", ".nexus"],
    "mega": [".meg"],
}


@reads_input
def distances(
    source: Source,
    measure: MeasureName = None,
    cognates: FromCognates = None,
    matrix: Matrix = None,
    output: Out = None,
    format: Format = None,
    sounds: Sounds = "asjp",
    synonyms: Synonyms = 2,
    loans: Loans = "drop",
    threads: Threads = None,
    seed: Seed = 1,
) -> None:
    """Write the square matrix of distances between the languages.

    Formats: tsv, csv, xlsx, phylip (.phy), phylip-strict, nexus (.nex) and mega (.meg).
    """
    out = Output(output, format, _FORMATS, [matrix] if matrix else source.files())
    if matrix:
        _write(given_matrix(matrix, source.name, measure, cognates), out)
    else:
        _write(
            comparison_of(source, measure, cognates, sounds, synonyms, loans, threads, seed).frame(
                threads
            ),
            out,
        )


def given_matrix(path: Path, *conflicting: object) -> "pd.DataFrame":
    from lexiphy.trees.read_matrix import read_matrix

    if any(conflicting):
        raise LexiphyError("--matrix takes the place of INPUT, and of the options that need words")
    return read_matrix(path)


def comparison_of(
    source: Source, measure: str | None, cognates: str | None, sounds: str, synonyms: int,
    loans: str, threads: int | None, seed: int,
) -> "Comparison":  # fmt: skip
    if cognates is None:
        from lexiphy.distances.matrix import compare

        parse_measure(measure or "LDND")
        return compare(source.read(), measure or "LDND", sounds, synonyms, loans)
    if measure:
        raise LexiphyError("--cognates takes the place of --measure: give only one")
    from lexiphy.analyses.cognate_distances import compare_cognates
    from lexiphy.cognates.detect import check_judged, with_detected_sets

    wordlist = source.read()
    if cognates == "own":
        check_judged(wordlist)
    else:
        wordlist = with_detected_sets(wordlist, cognates, seed=seed, threads=threads, align=False)
    return compare_cognates(wordlist, loans)


def _write(frame: "pd.DataFrame", out: Output) -> None:
    from lexiphy.trees import matrix_files

    names, square = list(frame.index), frame.to_numpy()
    if out.format == "xlsx":
        out.table(frame.astype(float).round(7).reset_index(names="language", allow_duplicates=True))
    elif out.format == "nexus":
        out.text(matrix_files.nexus_lines(names, square))
    elif out.format == "mega":
        labels = matrix_files.mega_labels(names)
        out.text(matrix_files.mega_lines(labels, square), labels)
    elif out.format.startswith("phylip"):
        labels = matrix_files.phylip_labels(names, strict=out.format != "phylip")
        out.text(matrix_files.phylip_lines(labels, square), labels)
    else:
        out.text(matrix_files.table_lines(names, square, "," if out.format == "csv" else "\t"))
