"""`lexiphy init`."""

import logging
from pathlib import Path
from typing import Annotated

from typer import Argument

from lexiphy.studies.packaged import WORKFLOW
from lexiphy.support.errors import LexiphyError
from lexiphy.support.files import write_text

_FILES = {
    "config/config.yaml": "config/example.yaml",
    "examples/words.tsv": "examples/words.tsv",
    "examples/README.md": "examples/README.md",
    "examples/sheet.csv": "examples/sheet.csv",
    "examples/messy.csv": "examples/messy.csv",
    "profiles/slurm/config.yaml": "profiles/slurm/config.yaml",
}


def init(
    folder: Annotated[Path, Argument(help="[default: here]", show_default=False)] = Path(),
) -> None:
    """Write a starter config, the example word list and a cluster profile."""
    texts = {
        folder / name: (WORKFLOW / source).read_text("utf-8") for name, source in _FILES.items()
    }
    for path, text in texts.items():
        if path.exists() and not (path.is_file() and path.read_bytes() == text.encode()):
            raise LexiphyError(f"{path} exists, and is never overwritten: choose another folder")
    for path, text in texts.items():
        if not path.exists():
            write_text(path, text)
    logging.getLogger("lexiphy").info(
        "Ready. In %s, try `lexiphy analyse examples/words.tsv -o study`. `lexiphy run` does the "
        "studies of config/config.yaml, and redoes only what changes.",
        folder.resolve(),
    )
