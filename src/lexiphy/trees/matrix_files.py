"""Distance matrices as the text of TSV, CSV, PHYLIP, NEXUS and MEGA files."""

import csv
import io
from collections.abc import Iterator, Sequence

import numpy as np

from lexiphy.support.files import defuse
from lexiphy.support.labels import safe_labels
from lexiphy.trees.build import check_distances
from lexiphy.trees.newick import quote, taxa_block

Array = np.ndarray


def _numbers(row: Array, separator: str, missing: str, style: str = "%.7f") -> str:
    return (((separator + style) * len(row)) % tuple(row.tolist())).replace("nan", missing)


def table_lines(names: Sequence[str], square: Array, separator: str = "\t") -> Iterator[str]:
    def cells(*texts: str) -> str:
        csv.writer(line := io.StringIO(), delimiter=separator).writerow(
            defuse(text, separator) for text in texts
        )
        return line.getvalue().removesuffix("\r\n")

    yield cells("language", *names) + "\n"
    for name, row in zip(names, square, strict=True):
        yield cells(name) + _numbers(row, separator, "", "%.7g") + "\n"


def phylip_labels(names: Sequence[str], strict: bool) -> dict[str, str]:
    """PHYLIP's own programs take ten plain characters; others, anything without a space."""
    return safe_labels(names, r"[^A-Za-z0-9_.-]", 10) if strict else safe_labels(names, r"\s", 250)


def phylip_lines(labels: dict[str, str], square: Array) -> Iterator[str]:
    check_distances(square, list(labels))
    yield f"{len(labels):5}\n"
    for label, row in zip(labels.values(), square, strict=True):
        yield f"{label:10}{_numbers(row, ' ', '')}\n"


def nexus_lines(names: Sequence[str], square: Array) -> Iterator[str]:
    yield taxa_block([quote(name) for name in names])
    yield f"BEGIN DISTANCES;\n    DIMENSIONS NTAX={len(names)};\n"
    yield "    FORMAT TRIANGLE=BOTH DIAGONAL LABELS MISSING=?;\n    MATRIX\n"
    for name, row in zip(names, square, strict=True):
        yield f"        {quote(name)}{_numbers(row, ' ', '?')}\n"
    yield "    ;\nEND;\n"


def mega_labels(names: Sequence[str]) -> dict[str, str]:
    return safe_labels(names, r"^[_.-]|[^A-Za-z0-9_.-]", 40)


def mega_lines(labels: dict[str, str], square: Array) -> Iterator[str]:
    yield "#mega\n!Title Lexical distances;\n"
    yield f"!Format DataType=Distance DataFormat=LowerLeft NTaxa={len(labels)};\n\n"
    yield from (f"#{label}\n" for label in labels.values())
    yield from (f"{_numbers(row[:at], ' ', '?')}\n" for at, row in enumerate(square))
