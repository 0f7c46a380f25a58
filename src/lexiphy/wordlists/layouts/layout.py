"""A table's layout as a value, as a few lines of text, and as a file."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, get_args

from lexiphy.support.errors import LexiphyError, some, unknown
from lexiphy.support.files import naming
from lexiphy.wordlists.headers import CONCEPT_FACTS, LANGUAGE_FACTS, ROLES
from lexiphy.wordlists.problems import column_letters, column_number

Kind = Literal["long", "columns", "rows"]
Axis = Literal["rows", "columns"]
Roles = dict[int, str]

KINDS: dict[Kind, str] = {
    "long": "a word in each row",
    "columns": "languages in columns",
    "rows": "languages in rows",
}
# In a wide sheet, these say more about the words in another row or column.
COMPANIONS = ("cognate_set", "next_cognate_set", "loan", "comment", "segments")
_EITHER_WAY = ("words", "synonyms", "about", "skip", *COMPANIONS)
_BESIDE_LANGUAGES = ("concept", "shared_cognate_set", *CONCEPT_FACTS, *_EITHER_WAY)
_BESIDE_CONCEPTS = ("language", "header", *LANGUAGE_FACTS, *_EITHER_WAY)
_ROLES = {
    ("long", "rows"): ("header", "words", "skip", "language", "concept"),
    ("long", "columns"): (*ROLES, "about", "skip"),
    ("columns", "rows"): _BESIDE_CONCEPTS,
    ("columns", "columns"): _BESIDE_LANGUAGES,
    ("rows", "rows"): _BESIDE_LANGUAGES,
    ("rows", "columns"): _BESIDE_CONCEPTS,
}
_LAST = {"rows": 10_000_000, "columns": 100_000}
_RANGE = {
    axis: re.compile(rf"({end})(?:\s*-\s*({end})(?:/([1-9]\d?))?)?")
    for axis, end in (("rows", r"[1-9]\d{0,7}"), ("columns", "[A-Z]{1,4}"))
}


@dataclass(frozen=True)
class Layout:
    """What each row and column of a table holds. Both count from 1.

    Attributes:
        kind: `long`, or wide with the languages in `columns` or in `rows`.
        rows: The role of each row, unless it holds words.
        columns: Likewise. A long table keeps a column without a role under its header.
        sheet: The sheet, if the workbook has several.
        zero_is_a_label: Whether `0` names a cognate set. Usually it says that there is none.
    """

    kind: Kind
    rows: Mapping[int, str] = field(default_factory=dict)
    columns: Mapping[int, str] = field(default_factory=dict)
    sheet: str | None = None
    zero_is_a_label: bool = False

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise unknown("layout", str(self.kind), KINDS)
        for axis in get_args(Axis):
            known = known_roles(self.kind, axis)
            for role in sorted(set(getattr(self, axis).values()) - set(known)):
                raise unknown(f"role for {axis}, with {KINDS[self.kind]},", role, known)

    def ranges(self, axis: Axis) -> dict[str, list[str]]:
        """For each role, its places as text such as `D-H/2`."""
        places: dict[str, list[int]] = {}
        for at, role in sorted(getattr(self, axis).items()):
            places.setdefault(role, []).append(at)
        return {role: _as_ranges(found, axis) for role, found in places.items()}

    def __str__(self) -> str:
        lines = [KINDS[self.kind] + (f", on the sheet '{self.sheet}'" if self.sheet else "")]
        for axis in get_args(Axis):
            if parts := [f"{role}={some(found, 4)}" for role, found in self.ranges(axis).items()]:
                lines.append(f"  {axis}: {'; '.join(parts)}")
        return "\n".join(lines + ["  cognate labels count from 0"] * self.zero_is_a_label)

    def to_yaml(self) -> str:
        import yaml

        axes = {
            axis: {role: ", ".join(found) for role, found in self.ranges(axis).items()}
            for axis in get_args(Axis)
        }
        content = {name: value for name, value in (vars(self) | axes).items() if value}
        return (
            "# A layout for lexiphy's --layout. D-H/2 is every second column from D to H.\n"
            + yaml.safe_dump(content, sort_keys=False, allow_unicode=True)
        )

    @classmethod
    def load(cls, path: Path) -> "Layout":
        """Read a file that `to_yaml` wrote, and that the user may have edited."""
        import yaml

        with naming(path):
            try:
                content = yaml.load(path.read_bytes(), yaml.BaseLoader)
            except yaml.YAMLError as error:
                raise LexiphyError(" ".join(f"this is not YAML: {error}".split())) from error
            if not isinstance(content, dict) or not isinstance(content.get("kind"), str):
                raise LexiphyError("a layout file needs a `kind`: see `check --save-layout`")
            for name in content.keys() - cls.__annotations__:
                raise unknown("key", name, cls.__annotations__)
            if (zero := str(content.get("zero_is_a_label", "false")).lower()) not in (
                "true",
                "false",
            ):
                raise unknown("value of zero_is_a_label", zero, ["true", "false"])
            axes = [_loaded_roles(content.get(axis) or {}, axis) for axis in get_args(Axis)]
            sheet = str(content.get("sheet", "")) or None
            return cls(content["kind"], axes[0], axes[1], sheet, zero == "true")


def known_roles(kind: Kind, axis: Axis) -> tuple[str, ...]:
    return _ROLES[kind, axis]


def parse_range(text: str, axis: Axis) -> range | None:
    """The places in `3`, `3-9`, or `D-H/2` for every second one. None if it is no such text."""
    if not (found := _RANGE[axis].fullmatch(text.strip())):
        return None
    number = int if axis == "rows" else column_number
    first, last = number(found[1]), number(found[2] or found[1])
    return range(first, last + 1, int(found[3] or 1)) if first <= last <= _LAST[axis] else None


def assign(roles: Roles, places: Iterable[int], role: str, axis: Axis) -> None:
    for at in places:
        if roles.setdefault(at, role) != role:
            raise LexiphyError(f"{place_name(at, axis)} cannot be both {roles[at]} and {role}")


def place_name(at: int, axis: Axis) -> str:
    return f"row {at}" if axis == "rows" else f"column {column_letters(at)}"


def option(role: str, at: int, axis: Axis) -> str:
    """The option that gives a row or a column a role, ready to paste."""
    return f"--row {role}={at}" if axis == "rows" else f"--column {role}=@{column_letters(at)}"


def _loaded_roles(content: object, axis: Axis) -> Roles:
    if not isinstance(content, dict):
        raise LexiphyError(f"`{axis}` must give each role its places")
    roles: Roles = {}
    for role, places in content.items():
        for text in map(str, places) if isinstance(places, list) else str(places).split(","):
            if not (found := parse_range(text, axis)):
                raise LexiphyError(f"{role}: '{text.strip()}' is not a range of {axis}")
            assign(roles, found, role, axis)
    return roles


def _as_ranges(places: list[int], axis: Axis) -> list[str]:
    name = str if axis == "rows" else column_letters
    ranges, start = [], 0
    while start < len(places):
        end = start + 1
        step = places[end] - places[start] if end < len(places) else 0
        while end < len(places) and places[end] - places[end - 1] == step:
            end += 1
        if end - start < (2 if step == 1 else 3) or step > 99:
            end = start + 1
        last = f"-{name(places[end - 1])}" + f"/{step}" * (step > 1) if end - start > 1 else ""
        ranges.append(name(places[start]) + last)
        start = end
    return ranges
