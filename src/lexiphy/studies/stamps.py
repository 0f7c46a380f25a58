"""Making Snakemake judge a user's file by its content.

Snakemake looks at a file's content only if its date is new, and only up to a megabyte; a date in
the future fails the job. So a rule takes a stamp in place of the file. It is named after the
content, and holds the path.
"""

import hashlib
import os
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from lexiphy.studies.job import STAMPS
from lexiphy.studies.option_files import option_files
from lexiphy.support.files import naming, write_text
from lexiphy.support.fingerprint import file_digest, fingerprint


def user_files(data: str, read: Mapping[str, Any]) -> list[Path]:
    """Every file that reading a word list with these options opens."""
    return _data_files(Path(data)) + option_files(read)


@cache
def _data_files(path: Path) -> list[Path]:
    if path.is_dir() or path.suffix.lower() == ".json" or path.name == "forms.csv":
        from lexiphy.wordlists.read import source_files  # slow to import, and only CLDF needs it

        return source_files(path)
    return [path]


def stamp(path: Path) -> Path:
    """The stamp of a file, or of a Python file with all that it imports."""
    with naming(path):
        digest = fingerprint(path) if path.suffix == ".py" else file_digest(path)[:16]
    name = re.sub(r"[^\w.]", "_", path.name[-40:])  # for Snakemake's messages
    folder = STAMPS / f"{name}-{hashlib.sha256(os.fsencode(path)).hexdigest()[:12]}"
    return dated_if_new(folder, digest, str(path))


def dated_if_new(folder: Path, digest: str, text: str) -> Path:
    """The file named `digest`. Content that comes back gets a new date, for runs by dates."""
    latest = max(folder.glob("[!.]*"), key=lambda file: file.stat().st_mtime_ns, default=None)
    if latest != folder / digest:
        write_text(folder / digest, text)
    return folder / digest
