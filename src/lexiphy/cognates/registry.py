"""The cognate detection methods by name. A new method is one entry here."""

import re
from collections.abc import Callable, Iterable
from importlib.util import find_spec
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple

from lexiphy.support.errors import LexiphyError, unknown


class CognateMethod(NamedTuple):
    """Attributes:
    implementation: A function from `EncodedWords` and `Settings` to `Sets`, or its address as
        `module:name`, which is imported on first use.
    threshold: The default; None if the method takes none.
    per_concept: A concept's sets do not depend on the other concepts.
    uses_runs: It aligns `runs` chance pairs.
    trained: It has learned from experts' sets, and so must not be scored on them.
    least_concepts: A shorter list gets a warning.
    thread_safe: Several lists may be judged at once.
    takes_table: It is a user's detector, from a table of words to a label for each row.
    needs: The library that it needs, and the extra of lexiphy that installs it.
    """

    implementation: str | Callable[..., Any]
    threshold: float | None = None
    per_concept: bool = False
    uses_runs: bool = False
    trained: bool = False
    least_concepts: int = 0
    thread_safe: bool = True
    takes_table: bool = False
    needs: str = ""

    def is_installed(self) -> bool:
        return not self.needs or find_spec(self.needs) is not None

    def load(self) -> Callable[..., Any]:
        if not self.is_installed():
            raise LexiphyError(f"this method needs an extra: pip install '.[{self.needs}]'")
        found = self.implementation
        return resolve_name(found) if isinstance(found, str) else found


_IN = "lexiphy.cognates.methods:"
COGNATE_METHODS = {
    "turchin": CognateMethod(_IN + "turchin", per_concept=True),
    "ned": CognateMethod(_IN + "ned", 0.75, per_concept=True),
    "sca": CognateMethod(_IN + "sca", 0.45, per_concept=True),
    "aline": CognateMethod(_IN + "aline", 0.40, per_concept=True),
    "lexstat": CognateMethod(_IN + "lexstat", 0.60, uses_runs=True, least_concepts=100),
    "lexstat-infomap": CognateMethod(
        _IN + "lexstat_infomap", 0.55, uses_runs=True, least_concepts=100, needs="infomap"
    ),
    "combined": CognateMethod(_IN + "combined", 0.50, trained=True),
}
DEFAULT_METHOD = "combined"
DEFAULT_RUNS = 1000
OWN = "own"  # in place of a method: the file's own sets
PROBABILITIES = "combined-probabilities"  # likewise, for distances: no sets are made

# A registered name, a user's function, or its address as `FILE.py:NAME`.
MethodChoice = str | Callable[..., Any]


def cognate_method(choice: MethodChoice) -> CognateMethod:
    """The entry of a registered method, or one for a user's detector."""
    if not isinstance(choice, str) and not callable(choice):
        raise LexiphyError(f"a cognate method is a name or a function, not {choice!r}")
    if isinstance(choice, str) and not code_file(choice):
        return COGNATE_METHODS[parse_cognate_method(choice)]

    return CognateMethod(choice, thread_safe=False, takes_table=True)


def code_file(choice: object) -> Path | None:
    """The file of a user's own detector or measure, which is given as `FILE.py:FUNCTION`."""
    is_address = isinstance(choice, str) and re.search(r"\.py:\w+$", choice)
    return Path(str(choice).rpartition(":")[0]) if is_address else None


def method_name(choice: MethodChoice) -> str:
    return choice if isinstance(choice, str) else getattr(choice, "__name__", "your detector")


def parse_cognate_method(name: str, custom: Iterable[str] = ()) -> str:
    """`custom` are the names of a user's detectors."""
    if name in custom:
        return name
    if name.lower() not in COGNATE_METHODS:
        raise unknown("cognate method", name, [*COGNATE_METHODS, *custom])
    return name.lower()


def check_custom_method(name: str) -> None:
    if name.lower() in (*COGNATE_METHODS, OWN):
        raise LexiphyError(f"'{name}' would hide a built-in method: choose another name")


def parse_runs(runs: int | str) -> int:
    """How many chance pairs LexStat aligns for each pair of languages."""
    if str(runs).lower() == "all":
        return 2**62
    if not str(runs).isdecimal() or int(runs) < 1:
        raise LexiphyError(f"runs must be a whole number from 1 up, or 'all', not '{runs}'")
    return min(int(runs), 2**62)
