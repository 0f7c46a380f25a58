"""Writing files whole or not at all, and the TSV dialect of lexiphy's own tables."""

import io
import json
import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexiphy.support.errors import LexiphyError

if TYPE_CHECKING:
    import pandas as pd

StrPath = str | os.PathLike[str]

# What a spreadsheet would evaluate. In CSV, which it opens by itself, that is any hyphen before
# more than a number. TSV is for programs, so there suffixes and leading gaps stay as they are.
FORMULAS = {
    "\t": r"'*(?:[=+@]|-.*[(|]|-[\d.]+[-+*/^])",
    ",": r"'*(?:[=+@]|-(?!\d*\.?\d*(?:e-?\d+)?\Z))",
}
_NEEDS_QUOTE = {key: re.compile(f"^(?={text})", re.DOTALL) for key, text in FORMULAS.items()}
_HAS_QUOTE = {key: re.compile(f"^'(?={text})", re.DOTALL) for key, text in FORMULAS.items()}
# A line of a TSV file whose cells have neither quotes nor such apostrophes.
AS_IT_IS = "# Text stands as it is: nothing is quoted."
_NAMES = (
    "name",
    "family",
    "genus",
    "language",
    "other",
    "pair",
    "data",
    "measure",
    "better",
    "worse",
)


def defuse(text: str, separator: str = "\t") -> str:
    """Put an apostrophe before text that a spreadsheet would take for a formula."""
    return _NEEDS_QUOTE[separator].sub("'", text)


def restore(text: str, separator: str = "\t") -> str:
    """Undo `defuse`."""
    return _HAS_QUOTE.get(separator, _HAS_QUOTE[","]).sub("", text)


def real_path(path: StrPath) -> Path:
    """The file that writing to a path would change, through links and folders yet to be made."""
    return Path(os.path.realpath(path))


def is_stream(path: StrPath) -> bool:
    """Whether a path is a device, a pipe or an open file such as /dev/stdout."""
    target = Path(path)
    for _ in range(40):  # the most links that a system follows
        folder = real_path(target.parent)
        if folder.name == "fd" and folder.parts[1] in ("dev", "proc"):
            return True
        if not os.path.islink(target):
            break
        target = folder / os.readlink(target)
    return target.is_char_device() or target.is_fifo()


def put_in_place(scratch: Path, target: Path) -> None:
    """Move a finished file over another, which keeps its mode."""
    if target.is_file():
        shutil.copymode(target, scratch)
    try:
        os.replace(scratch, target)
    except PermissionError:
        check_replaceable(target)
        raise


def check_replaceable(path: Path) -> None:
    """Refuse a file that is write-protected or, as Windows has it, held by another program."""
    if not path.is_file():
        return
    if not os.access(path, os.W_OK):
        raise LexiphyError(f"{path} is write-protected: choose another name")
    try:
        path.open("r+b").close()
    except PermissionError:
        raise LexiphyError(f"{path} is open in another program: close it there") from None


@contextmanager
def scratch_folder(target: Path, name: StrPath | None = None) -> Iterator[Path]:
    """A temporary folder beside a file that is to be written; system errors name that file.

    One from `tempfile` is private, and on Windows a file from it would stay so.
    """
    scratch = target.parent / f".partial-{os.urandom(6).hex()}"
    try:
        scratch.mkdir(parents=True)
        yield scratch
    except OSError as error:
        raise LexiphyError(f"cannot write {name or target}: {error.strerror or error}") from error
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


@contextmanager
def atomic(path: StrPath) -> Iterator[Path]:
    """Yield a scratch path of the same name, which replaces `path` if the block succeeds."""
    if is_stream(path):
        with naming(path, "write"), tempfile.TemporaryDirectory() as folder:
            yield (whole := Path(folder, "output"))
            with whole.open("rb") as source, open(path, "ab") as stream:
                shutil.copyfileobj(source, stream)
        return
    target = real_path(path)
    with scratch_folder(target, path) as scratch:
        yield scratch / target.name
        put_in_place(scratch / target.name, target)


@contextmanager
def atomic_folder(path: StrPath) -> Iterator[Path]:
    """Like `atomic`, for a folder that is replaced whole."""
    with atomic(path) as scratch:
        scratch.mkdir()
        yield scratch
        shutil.rmtree(path, ignore_errors=True)


@contextmanager
def naming(path: StrPath, verb: str = "read") -> Iterator[None]:
    """Put the name of a file into any error."""
    try:
        yield
    except OSError as error:
        raise LexiphyError(f"cannot {verb} {error.filename or path}: {error.strerror}") from error
    except LexiphyError as error:
        raise LexiphyError(f"{path}: {error}") from error


def write_text(path: StrPath, text: str | Iterable[str]) -> None:
    """Write UTF-8 with LF line ends, atomically."""
    with atomic(path) as scratch, scratch.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines([text] if isinstance(text, str) else text)


def write_json(path: StrPath, value: object) -> None:
    write_text(path, json.dumps(value, ensure_ascii=False))


def read_json(path: StrPath) -> Any:
    try:
        return json.loads(Path(path).read_bytes())
    except ValueError as error:
        raise damaged(path) from error


def table_text(table: "pd.DataFrame", separator: str = "\t") -> str:
    """A table as TSV: a header, no index, empty cells for NaN, and no formulas."""
    safe = table.rename(columns=lambda name: defuse(str(name), separator))
    for position, dtype in enumerate(safe.dtypes):
        if dtype.kind == "O":
            cells = safe.iloc[:, position].astype(object)
            texts = {
                cell: defuse(cell, separator) if isinstance(cell, str) else cell
                for cell in set(cells)
            }
            safe.isetitem(position, cells.map(texts))
    return safe.to_csv(sep=separator, index=False, float_format="%.8g", lineterminator="\n")


def write_table(path: StrPath, table: "pd.DataFrame") -> None:
    write_text(path, table_text(table))


def read_table(path: StrPath) -> "pd.DataFrame":
    """Read what `write_table` wrote. Names stay text, even `NA` or `007`."""
    import pandas as pd

    content = Path(path).read_bytes()
    if not content.endswith(b"\n"):
        raise damaged(path)
    try:
        table = pd.read_csv(
            io.BytesIO(content),
            sep="\t",
            converters=dict.fromkeys(_NAMES, restore),
            keep_default_na=False,
            na_values=[""],
        )
    except ValueError as error:
        raise damaged(path) from error
    return table.fillna({name: "" for name in _NAMES if name in table})


def read_records(paths: Iterable[StrPath]) -> "pd.DataFrame":
    """One table from JSON files that each hold a list of rows."""
    import pandas as pd

    return pd.DataFrame([row for path in paths for row in read_json(path)])


def damaged(path: StrPath) -> LexiphyError:
    return LexiphyError(f"{path} is damaged: delete it and run again")
