"""The files of a CLDF dataset, with every cell as the text that it is."""

import csv
import io
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
from csvw import Dialect, TableGroup
from pycldf import Dataset

from lexiphy.support.errors import LexiphyError
from lexiphy.support.files import naming
from lexiphy.wordlists.grid import decode, read_bytes

_CORE = ("FormTable", "LanguageTable", "ParameterTable", "CognateTable")


class Table(NamedTuple):
    """`cells` is indexed by line. `names` leads from a CLDF property or a column to the column."""

    cells: pd.DataFrame
    names: dict[str, str]
    columns: dict[str, Any]  # as csvw describes them

    def find(self, *candidates: str) -> str | None:
        return next((self.names[name] for name in candidates if name in self.names), None)


class CldfFiles(NamedTuple):
    """`contents` has every file but the metadata, under its path from there."""

    dataset: Dataset
    contents: dict[str, bytes]

    def __reduce__(self) -> tuple[Any, ...]:
        """csvw's objects cannot be unpickled or copied, but can be built from their JSON."""
        return _rebuilt, (type(self.dataset), self.dataset.tablegroup.asdict(), self.contents)

    def core_tables(self) -> list[Any]:
        return [self.dataset[name] for name in _CORE if name in self.dataset]

    def table(self, name: str) -> Table | None:
        """A table by its component or its file name."""
        if name not in self.dataset:
            return None
        table = self.dataset[name]
        url, columns = table.url.string, {c.name: c for c in table.tableSchema.columns}
        dialect = table.dialect or self.dataset.tablegroup.dialect or Dialect()
        with naming(url):
            stored = url if url in self.contents else f"{url}.zip"
            cells = _cells(
                decode(self.contents[stored], stored, dialect.encoding or "utf-8"), dialect, columns
            )
        names = {name: name for name in cells} | {
            term: name for name, column in columns.items() if (term := term_of(column))
        }
        return Table(cells, {key: name for key, name in names.items() if name in cells}, columns)


def _rebuilt(
    module: type[Dataset], metadata: dict[str, Any], contents: dict[str, bytes]
) -> CldfFiles:
    return CldfFiles(module(TableGroup.fromvalue(metadata)), contents)


def term_of(column: Any) -> str:
    """The CLDF property of a column, as `#form`, or an empty string."""
    url = column.propertyUrl.uri if column.propertyUrl else ""
    return "#" + url.rpartition("#")[2] if "cldf.clld.org" in url else ""


def _cells(text: str, dialect: Dialect, columns: dict[str, Any]) -> pd.DataFrame:
    reader = csv.reader(io.StringIO(text, newline=""), **dialect.as_python_formatting_parameters())
    rows, prefix = {}, dialect.commentPrefix
    try:
        for cells in reader:
            is_comment = prefix and cells and cells[0].startswith(prefix)
            if reader.line_num > dialect.skipRows and any(cells) and not is_comment:
                rows[reader.line_num] = cells[dialect.skipColumns :]
    except csv.Error as error:
        raise LexiphyError(f"line {reader.line_num}: {error}") from error
    titles = {str(column.titles): name for name, column in columns.items()}
    header = rows.pop(min(rows)) if dialect.header and rows else list(columns)
    header = [title if title in columns else titles.get(title, title) for title in header]
    if len(set(header)) < len(header):
        raise LexiphyError("two columns have the same name")
    for line, cells in rows.items():
        if any(cells[len(header) :]):
            raise LexiphyError(f"line {line}: more cells than the header has")
        if len(cells) != len(header):
            rows[line] = (cells + [""] * len(header))[: len(header)]
    return pd.DataFrame(list(rows.values()), list(rows), header, dtype=str)


def open_dataset(metadata: Path) -> Dataset:
    try:
        dataset = Dataset.from_metadata(metadata)
        tables = [table.url.string for table in dataset.tables]
    except Exception as error:  # pycldf passes on whatever the malformed JSON provokes
        raise LexiphyError(f"not CLDF metadata ({error})") from error
    if any("://" in url for url in tables):
        raise LexiphyError("the dataset's tables are on the web: download them first")
    return dataset


def stored_files(dataset: Dataset) -> list[str]:
    """The paths, from the metadata, of the tables and the sources. Any of them may be zipped."""
    folder, bibliography = Path(dataset.directory), str(dataset.properties.get("dc:source") or "")
    names = [table.url.string for table in dataset.tables] + [bibliography or "sources.bib"]
    names = [
        f"{name}.zip"
        if not (folder / name).exists() and (folder / f"{name}.zip").exists()
        else name
        for name in names
    ]
    return names if (folder / names[-1]).is_file() else names[:-1]


def dataset_files(metadata: Path) -> list[Path]:
    """The metadata file and all that it names."""
    return [metadata, *(metadata.parent / name for name in stored_files(open_dataset(metadata)))]


def load_files(metadata: Path) -> CldfFiles:
    dataset = open_dataset(metadata)
    if "FormTable" not in dataset:
        raise LexiphyError("this CLDF dataset has no FormTable, so it is not a word list")
    return CldfFiles(dataset, {n: read_bytes(metadata.parent / n) for n in stored_files(dataset)})
