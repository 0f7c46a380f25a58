"""A classification study's lists as one file, which its jobs load without pandas."""

import zipfile
from dataclasses import fields
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lexiphy.distances.lists import EncodedLists
from lexiphy.support.files import StrPath, atomic, damaged

if TYPE_CHECKING:
    import pandas as pd

Array = np.ndarray


class Labels(NamedTuple):
    """Text about each list, in matrix order."""

    name: Array
    family: Array
    genus: Array
    ethnologue: Array
    glottolog: Array

    @classmethod
    def of(cls, languages: "pd.DataFrame") -> "Labels":
        table = languages.reset_index()
        return cls(*(np.array(table[column].tolist(), str) for column in cls._fields))

    def families(self) -> dict[str, Array]:
        """Each family's lists, by name. Those without one are `unclassified`, or else `all`."""
        rest = "unclassified" if (self.family != "").any() else "all"
        return {
            family or rest: np.flatnonzero(self.family == family)
            for family in sorted(set(self.family.tolist()))
        }


def save_study(path: StrPath, lists: EncodedLists, labels: Labels) -> None:
    arrays = {field.name: getattr(lists, field.name) for field in fields(lists)}
    # As bytes, the long classification paths take a quarter of the room.
    texts = {name: np.char.encode(values, "utf-8") for name, values in labels._asdict().items()}
    with atomic(path) as scratch:
        np.savez(scratch, allow_pickle=False, **arrays, **texts)


def _load(path: StrPath, names: list[str]) -> list[Array]:
    try:
        with np.load(path) as file:
            return [file[name] for name in names]
    except (zipfile.BadZipFile, ValueError, KeyError, EOFError) as error:
        raise damaged(path) from error


def load_lists(path: StrPath) -> EncodedLists:
    return EncodedLists(*_load(path, [field.name for field in fields(EncodedLists)]))


def load_labels(path: StrPath) -> Labels:
    return Labels(*(np.char.decode(texts, "utf-8") for texts in _load(path, list(Labels._fields))))
