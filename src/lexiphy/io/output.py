"""Where a result goes, and in which format."""

import logging
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from filecmp import cmp
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from lexiphy.support import limits
from lexiphy.support.errors import LexiphyError, some, unknown
from lexiphy.support.files import (
    check_replaceable,
    is_stream,
    naming,
    put_in_place,
    real_path,
    scratch_folder,
    table_text,
    write_text,
)

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

FIGURES = ("svg", "pdf", "png")


class Format(NamedTuple):
    """Attributes:
    suffixes: The extensions that pick it.
    write: Takes the content, the `Output` and any settings. It imports what it needs.
    options: The settings that only some formats take, and this one does.
    most_lists: What it can take, to be checked before the content is computed.
    """

    suffixes: Sequence[str]
    write: Callable[..., None]
    options: tuple[str, ...] = ()
    most_lists: limits.Limit | None = None


# By name. The first format is that of standard output.
Formats = Mapping[str, Format]


def _text_table(table: "pd.DataFrame", out: "Output", separator: str) -> None:
    out.text(table_text(table, separator))


def _workbook(table: "pd.DataFrame", out: "Output") -> None:
    from lexiphy.support.workbook import write_workbook

    write_workbook(out.file(), table)


TABLES: Formats = {
    "tsv": Format([".tsv", ".tab", ".txt", ""], partial(_text_table, separator="\t")),
    "csv": Format([".csv"], partial(_text_table, separator=",")),
    "xlsx": Format([".xlsx"], _workbook),
}
TEXT = Format([], lambda text, out: out.text(text))


def figure_formats(
    draw: Callable[..., "Figure"], most_lists: limits.Limit = limits.DRAWN_LISTS
) -> dict[str, Format]:
    """The formats of what `draw` makes of the content and the settings."""

    def write(content: Any, out: "Output", **look: Any) -> None:
        from lexiphy.report.style import save_figure

        save_figure(draw(content, **look), out.file(), out.format)

    return {name: Format([f".{name}"], write, most_lists=most_lists) for name in FIGURES}


class Output:
    """Checked when it is made, so that a mistake shows before the work starts."""

    def __init__(
        self, path: Path | None, name: str | None, formats: Formats, inputs: Iterable[Path | None]
    ) -> None:
        self.path, self._inputs = None if path == Path("-") else path, list(filter(None, inputs))
        by_suffix = {
            suffix: format_ for format_, entry in formats.items() for suffix in entry.suffixes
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
        self.entry = formats[self.format]
        if self.path and self.format != "cldf":
            self.protect(self.path)

    def write(self, content: Any, *settings: Any, **named: Any) -> None:
        self.entry.write(content, self, *settings, **named)

    def protect(self, path: Path) -> Path:
        with naming(path, "write"), suppress(FileNotFoundError):
            path.stat()  # a name that is too long, or a loop of links
        real = real_path(path)
        if real.exists() and any(file.exists() and real.samefile(file) for file in self._inputs):
            raise LexiphyError(f"{path} is an input, and is never overwritten: choose another name")
        if real.is_dir():
            raise LexiphyError(f"{path} is a folder: name a file")
        check_replaceable(path)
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
        TABLES[self.format].write(table, self)


def _print(lines: Iterable[str]) -> None:
    """UTF-8 whatever the terminal's locale, as in a file."""
    if sys.stdout is None:
        raise LexiphyError("cannot write to standard output: it is closed")
    try:
        sys.stdout.flush()
        sys.stdout.buffer.writelines(line.encode() for line in lines)
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise LexiphyError(f"cannot write to standard output: {error.strerror}") from error
