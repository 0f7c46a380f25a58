"""Where a command's result goes, and in which format."""

import logging
import os
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from filecmp import cmp
from pathlib import Path
from typing import TYPE_CHECKING

from lexiphy.support.errors import LexiphyError, some, unknown
from lexiphy.support.files import (
    is_stream,
    put_in_place,
    real_path,
    scratch_folder,
    table_text,
    write_text,
)

if TYPE_CHECKING:
    import pandas as pd

Formats = Mapping[str, Sequence[str]]
# Each format's extensions. The first format is that of standard output.
TABLES: Formats = {"tsv": [".tsv", ".tab", ".txt", ""], "csv": [".csv"], "xlsx": [".xlsx"]}


class Output:
    """Checked when it is made, so that a mistake shows before the work starts."""

    def __init__(
        self, path: Path | None, name: str | None, formats: Formats, inputs: Iterable[Path | None]
    ) -> None:
        self.path, self._inputs = None if path == Path("-") else path, list(filter(None, inputs))
        by_suffix = {
            suffix: format_ for format_, suffixes in formats.items() for suffix in suffixes
        }
        if name and name.lower() not in formats:
            raise unknown("format", name, formats)
        by_name = self.path and not (is_stream(self.path) and not self.path.suffix)
        if self.path and not name and self.path.suffix.lower() not in by_suffix:
            choices = some(filter(None, by_suffix), 20)
            raise LexiphyError(f"{path} has no known extension: use {choices}, or give --format")
        self.format = (name or "").lower() or (
            by_suffix[self.path.suffix.lower()] if self.path and by_name else next(iter(formats))
        )
        if self.path and self.format != "cldf":
            self.protect(self.path)

    def only_for(self, format_: str, options: Mapping[str, object]) -> None:
        """Refuse options that were given although the format is another."""
        for flag in [
            flag for flag, is_given in options.items() if is_given and self.format != format_
        ]:
            raise LexiphyError(f"{flag} has no effect on {self.format}: it is for {format_}")

    def protect(self, path: Path) -> Path:
        real = real_path(path)
        if real.exists() and any(file.exists() and real.samefile(file) for file in self._inputs):
            raise LexiphyError(f"{path} is an input, and is never overwritten: choose another name")
        if real.is_dir():
            raise LexiphyError(f"{path} is a folder: name a file")
        if real.is_file() and not os.access(real, os.W_OK):
            raise LexiphyError(f"{path} is write-protected: choose another name")
        return path

    def file(self) -> Path:
        if self.path is None:
            raise LexiphyError(f"{self.format} cannot go to standard output: add -o FILE")
        return self.path

    def text(self, text: str | Iterable[str], labels: Mapping[str, str] | None = None) -> None:
        """Write text. If the format changed names into `labels`, a table leads back to them."""
        changed = {name: label for name, label in (labels or {}).items() if name != label}
        names = None
        if changed and self.path and not is_stream(self.path):
            names = self.protect(Path(f"{self.path}.names.tsv"))
            if names.exists() and not names.read_bytes().startswith(b"label\tname\n"):
                raise LexiphyError(f"{names} is in the way, and not lexiphy's: choose another name")
        if self.path:
            write_text(self.path, text)
        else:
            _print([text] if isinstance(text, str) else text)
        log = logging.getLogger("lexiphy")
        if names and labels:
            import pandas as pd

            write_text(
                names, table_text(pd.DataFrame({"label": labels.values(), "name": list(labels)}))
            )
            log.warning(
                "This format cannot hold %d of the names: %s has them.", len(changed), names
            )
        elif changed:
            log.warning(
                "\n".join(f"{label}\tstands for\t{name}" for name, label in changed.items())
            )

    def dataset(self, write: Callable[[Path], None]) -> None:
        """Write a CLDF dataset. It may replace the one of that name, and no other file."""
        from lexiphy.wordlists.cldf_files import dataset_files

        def files_of(metadata: Path) -> set[Path]:
            try:
                return set(map(real_path, dataset_files(metadata)))
            except LexiphyError:
                return set()

        path = self.file()
        if is_stream(path):
            raise LexiphyError("cldf is several files: name a folder with -o")
        metadata = real_path(
            path if path.suffix.lower() == ".json" else path / "cldf-metadata.json"
        )
        others = [other for other in metadata.parent.glob("*metadata.json") if other != metadata]
        own = files_of(self.protect(metadata)).difference(*map(files_of, others)) | {metadata}
        with scratch_folder(metadata) as scratch:
            write(scratch / metadata.name)
            files = sorted(
                filter(Path.is_file, scratch.rglob("*")), key=lambda f: f.name == metadata.name
            )
            moves = {
                f: real_path(self.protect(metadata.parent / f.relative_to(scratch))) for f in files
            }
            for file, target in moves.items():
                if target.exists() and target not in own and not cmp(file, target, shallow=False):
                    raise LexiphyError(
                        f"{target} is in the way, and is not a table of {metadata.name} alone: "
                        "write the dataset into a folder of its own"
                    )
            for file, target in moves.items():
                target.parent.mkdir(parents=True, exist_ok=True)
                put_in_place(file, target)

    def table(self, table: "pd.DataFrame") -> None:
        if self.format == "xlsx":
            from lexiphy.support.workbook import write_workbook

            write_workbook(self.file(), table)
        else:
            self.text(table_text(table, "," if self.format == "csv" else "\t"))


def _print(lines: Iterable[str]) -> None:
    """UTF-8 whatever the terminal's locale, as in a file."""
    try:
        sys.stdout.flush()
        sys.stdout.buffer.writelines(line.encode() for line in lines)
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise LexiphyError(f"cannot write to standard output: {error.strerror}") from error
