"""Names for formats and file systems that allow only some."""

import re
import unicodedata
from collections.abc import Sequence
from functools import partial


def safe_labels(names: Sequence[str], barred: str, longest: int = 99) -> dict[str, str]:
    """A label for each name, distinct even in letter case, with `_` for the pattern `barred`.

    A name that is fine as it stands keeps its spelling.
    """

    def cleaned(name: str) -> str:
        if re.search(barred, "é"):
            name = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name))
        return re.sub(barred, "_", name)[:longest] or "_"

    labels: dict[str, str] = {}
    taken: set[str] = set()
    for name in sorted(names, key=lambda name: cleaned(name) != name):
        label, number = cleaned(name), 1
        while label.casefold() in taken:
            number += 1
            label = f"{cleaned(name)[: longest - len(str(number)) - 1]}_{number}"
        labels[name] = label
        taken.add(label.casefold())
    return {name: labels[name] for name in names}


def distinct_labels(texts: Sequence[str], barred: str = "(?!)", fold: bool = False) -> list[str]:
    """The texts with `_` for the pattern `barred`, and a number after any that has come before.

    With `fold`, letter case does not tell two apart.
    """
    labels = list(map(partial(re.compile(barred).sub, "_"), texts))
    same = str.casefold if fold else str
    taken = set(map(same, labels))
    numbers: dict[str, int] = {}
    for at, label in enumerate(labels if len(taken) < len(labels) else ()):
        if same(label) in numbers:
            while same(labels[at]) in taken:
                numbers[same(label)] += 1
                labels[at] = f"{label}_{numbers[same(label)]}"
            taken.add(same(labels[at]))
        numbers.setdefault(same(label), 1)
    return labels


def file_stems(names: Sequence[str]) -> dict[str, str]:
    return safe_labels(names, r"^[.-]|[^\w.-]", 60)
