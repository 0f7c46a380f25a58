"""What a job may need, from the size of its input. The estimates leave room for slow machines."""

import csv
from collections import Counter
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lexiphy.studies.job import input_file

_BASE_MB = 600  # Python, pandas, and numba while it compiles
_MOST_THREADS = 32


class Needs(NamedTuple):
    mem_mb: int
    minutes: int
    threads: int


def _needs(extra_bytes: float, seconds: float, most_threads: int = 1) -> Needs:
    """`seconds` is the CPU time on a current core. Each thread should get two of them."""
    threads = max(1, min(most_threads, int(seconds / 2)))
    return Needs(_BASE_MB + int(extra_bytes / 1e6), 10 + int(10 * seconds / 60), threads)


def families_in(lists: Path) -> list[int]:
    """The sizes of the families in a lists.tsv, or none before it is written."""
    return _families(lists, lists.stat().st_mtime_ns) if lists.is_file() else []


@cache
def _families(lists: Path, _version: int) -> list[int]:
    with lists.open(encoding="utf-8", errors="replace", newline="") as file:
        return list(
            Counter(row.get("family") for row in csv.DictReader(file, delimiter="\t")).values()
        )


def distances(families: list[int], pair_seconds: float, parts: int) -> Needs:
    lists = sum(families)
    seconds = lists**2 / 2 / parts * pair_seconds
    threads = _needs(0, seconds, _MOST_THREADS).threads
    return _needs(lists * 2e4 + threads * 8e7, seconds, _MOST_THREADS)


def scores(families: list[int]) -> Needs:
    """The matrix is mapped into memory, and the two largest families are scored at once."""
    lists, largest = sum(families), max(families, default=0)
    return _needs(2 * lists**2 + 20 * largest**2, lists**2 * 2e-8, 2)


def trees(families: list[int]) -> Needs:
    largest = max(families, default=0)
    return _needs(2 * sum(families) ** 2 + 40 * largest**2, sum(n**2 for n in families) * 1e-7, 2)


def whole_matrix(families: list[int]) -> Needs:
    return _needs(24 * sum(families) ** 2, sum(families) ** 2 * 2e-7)


def reading(files: Iterable[str]) -> Needs:
    """For a job that holds its input files in memory, text as Python objects."""
    growth = {".zip": 200, ".xlsx": 200, ".npy": 1, ".npz": 2}
    paths = filter(Path.is_file, map(input_file, files))
    size = sum(path.stat().st_size * growth.get(path.suffix, 50) for path in paths)
    return _needs(size, size * 1e-6)
