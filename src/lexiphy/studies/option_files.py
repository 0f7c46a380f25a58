"""The files that the options for reading a word list name."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any


def option_files(read: Mapping[str, Any]) -> list[Path]:
    """The profile and the saved layout among the options for reading."""
    layout = None if read.get("layout") in ("long", "columns", "rows") else read.get("layout")
    names = read.get("orthography"), layout
    return [Path(name) for name in names if name and isinstance(name, str | Path)]
