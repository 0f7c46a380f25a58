"""A hash of what decides a Python file's results: its code, its data and its libraries."""

import hashlib
import sys
from collections.abc import Iterator
from functools import cache
from importlib import metadata
from importlib.machinery import PathFinder
from pathlib import Path

from lexiphy.support.outline import outline

_PACKAGE = Path(__file__).parents[1]
# Asking Python which distribution holds a module takes a tenth of a second.
_DISTRIBUTIONS = {"Bio": "biopython", "bs4": "beautifulsoup4", "yaml": "pyyaml"}
# These fetch, find and measure, and compute nothing.
_NO_EFFECT = {"platformdirs", "pooch", "psutil", "requests"}


def fingerprint(path: Path, libraries: bool = True) -> str:
    """Hash a file with the modules that it imports and the data files that they name, and so on.

    Python and the installed `libraries` count by their versions. lexiphy, and a user's modules,
    count by their code, without comments, docstrings and formatting.
    """
    parts: dict[Path | str, str] = {"": "{}.{}".format(*sys.version_info) * libraries}
    pending: list[Path | str] = [path]
    folder = path.parent
    while pending:
        if (need := pending.pop()) in parts:
            continue
        if isinstance(need, str):
            parts[need] = _version(need) * libraries
        else:
            parts[need], needs = _read(need, _PACKAGE if _is_ours(need) else folder)
            pending += needs
    return hashlib.sha256(" ".join(sorted(filter(None, parts.values()))).encode()).hexdigest()[:16]


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@cache
def _read(path: Path, home: Path) -> tuple[str, set[Path | str]]:
    """A file's name and digest, and the files and libraries that it needs."""
    if path.suffix != ".py":
        return f"{path.name}:{file_digest(path)}", set()
    digest, imports, file_names = outline(path)
    folders = [path.parent] if home == _PACKAGE else [path.parent, Path()]
    named = (folder / name for folder in folders for name in file_names)
    needs: set[Path | str] = set(filter(_is_file, named))
    for name in imports:
        needs.update(_imported(name, path, home))
    return f"{path.name}:{digest}", needs - {Path(__file__)}  # hashing computes no result


def _imported(name: str, importer: Path, home: Path) -> Iterator[Path | str]:
    """What an import leads to. `home` is lexiphy's folder, or that of the user's first file."""
    top, *rest = name.lstrip(".").split(".")
    if level := len(name) - len(name.lstrip(".")):
        yield from _modules(importer.parent.joinpath(*[".."] * (level - 1)).resolve(), top, *rest)
    elif top == "lexiphy":
        found = _modules(_PACKAGE, *rest)
        # A public name is loaded on first use, and may lead anywhere.
        yield from found or ([_PACKAGE / "__init__.py"] if home == _PACKAGE else _everything())
    elif home != _PACKAGE and (found := _modules(home, top, *rest)):
        yield from found
    elif top not in sys.stdlib_module_names and top not in _NO_EFFECT:
        yield top
        if not _version(top) and (spec := PathFinder.find_spec(top)) and spec.origin:
            origin = Path(spec.origin)  # not installed, but on PYTHONPATH
            yield from _modules(origin.parents[origin.stem == "__init__"], top, *rest)


@cache
def _modules(folder: Path, *names: str) -> list[Path]:
    """The files that importing a dotted name from a folder runs."""
    if not names:
        return []
    inner = folder / names[0]
    files = filter(_is_file, (folder / f"{names[0]}.py", inner / "__init__.py"))
    return [*files, *(_modules(inner, *names[1:]) if inner.is_dir() else [])]


def _everything() -> list[Path]:
    return list(_PACKAGE.rglob("*.py"))


@cache
def _is_ours(path: Path) -> bool:
    return path.is_relative_to(_PACKAGE)


@cache
def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # a string that only looks like a name may be too long for one
        return False


@cache
def _version(module: str) -> str:
    try:
        return f"{module}={metadata.version(_DISTRIBUTIONS.get(module, module))}"
    except (metadata.PackageNotFoundError, ValueError):
        return " ".join(f"{name}={metadata.version(name)}" for name in _owners().get(module, []))


_owners = cache(metadata.packages_distributions)
