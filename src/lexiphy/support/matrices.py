"""Symmetric matrices in SciPy's condensed order, and their files."""

import zlib
from collections.abc import Iterable
from math import isqrt
from typing import Any

import numpy as np

from lexiphy.support.files import StrPath, atomic, damaged

Array = np.ndarray
_SEAL = b"crc32:"
_ROWS_AT_ONCE = 64


def pair_count(size: int) -> int:
    return size * (size - 1) // 2


def side(condensed: Array) -> int:
    return (1 + isqrt(1 + 8 * len(condensed))) // 2


def pair_index(row: Any, column: Any, size: Any) -> Any:
    """The place of a pair with row < column; each may be an array.

    A kernel calls `inlined(pair_index)`.
    """
    return row * (2 * size - row - 1) // 2 - row - 1 + column


def row_start(row: int, size: int) -> int:
    return pair_index(row, row + 1, size)


def to_square(condensed: Array, members: Array | None = None) -> Array:
    """The square matrix, or its rows and columns for some members, given in rising order."""
    size = side(condensed)
    members = np.arange(size) if members is None else members
    square = np.zeros((len(members), len(members)), condensed.dtype)
    for row, member in enumerate(members.tolist()):
        values = condensed[pair_index(member, members[row + 1 :], size)]
        square[row, row + 1 :] = square[row + 1 :, row] = values
    return square


def submatrix(square: Array, order: Array) -> Array:
    """A float64 copy of some rows and columns, made without a second one of that size."""
    result = np.empty((len(order), len(order)))
    for first in range(0, len(order), _ROWS_AT_ONCE):
        some = slice(first, first + _ROWS_AT_ONCE)
        result[some] = square[order[some]].take(order, axis=1)
    return result


def to_condensed(square: Array) -> Array:
    return np.concatenate([square[row, row + 1 :] for row in range(len(square))])


def save_condensed(path: StrPath, length: int, pieces: Iterable[Array]) -> None:
    """Write float32 pieces as one .npy file. A checksum follows the data; NumPy ignores it."""
    checksum = 0
    with atomic(path) as scratch, scratch.open("wb") as file:
        header = {"descr": "<f4", "fortran_order": False, "shape": (length,)}
        np.lib.format.write_array_header_1_0(file, header)
        for piece in pieces:
            data = np.ascontiguousarray(piece, "<f4").data
            checksum = zlib.crc32(data, checksum)
            file.write(data)
        file.write(_SEAL + checksum.to_bytes(4))


def load_condensed(path: StrPath) -> Array:
    """Map a file of `save_condensed` into memory, read-only, after checking it."""
    try:
        values = np.load(path, mmap_mode="r")
    except Exception as error:  # a damaged header fails in any of NumPy's parsers
        raise damaged(path) from error
    with open(path, "rb") as file:
        file.seek(values.offset + values.nbytes)
        if values.dtype != "<f4" or file.read() != _SEAL + zlib.crc32(values.data).to_bytes(4):
            raise damaged(path)
    return np.asarray(values)
