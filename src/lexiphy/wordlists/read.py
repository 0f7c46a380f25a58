"""Reading a word list of any format."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from lexiphy.support.errors import LexiphyError, some, unknown
from lexiphy.support.files import StrPath, naming
from lexiphy.wordlists.asjp import is_asjp, parse_asjp
from lexiphy.wordlists.checks import check_table
from lexiphy.wordlists.entries import join_sheets
from lexiphy.wordlists.grid import WORKBOOKS, Row, read_text, split_rows
from lexiphy.wordlists.layouts.layout import Layout
from lexiphy.wordlists.options import ReadOptions
from lexiphy.wordlists.problems import Problem, by_kind, one_line
from lexiphy.wordlists.table import read_table
from lexiphy.wordlists.wordlist import Wordlist
from lexiphy.wordlists.workbooks import frame_rows, read_sheets

_ANY_FORMAT = ("transcription", "orthography", "skip_bad_cells")
_ANY_TABLE = (*_ANY_FORMAT, "layout", "columns", "rows")


def read_wordlist(source: StrPath | pd.DataFrame, **options: Any) -> Wordlist:
    """Raises a LexiphyError that names each kind of fatal problem, and its places."""
    for name in options.keys() - ReadOptions.__annotations__:
        raise unknown("option", name, ReadOptions.__annotations__)
    wordlist = inspect_wordlist(source, ReadOptions(**options))
    if fatal := [problem for problem in wordlist.problems if problem.fatal]:
        lines = list(map(one_line, by_kind(fatal)))
        if all(problem.bad_cell for problem in fatal):
            lines.append(f"Mend the {len(fatal):,} bad cell(s), or go on without: --skip-bad-cells")
        raise LexiphyError(f"{_name(source)}: " + "\n  ".join(lines))
    return wordlist


def _name(source: StrPath | pd.DataFrame) -> StrPath:
    return "the DataFrame" if isinstance(source, pd.DataFrame) else source


def inspect_wordlist(source: StrPath | pd.DataFrame, options: ReadOptions) -> Wordlist:
    """Like `read_wordlist`, but fatal problems are listed along with the others."""
    if options.layout_file:
        options = replace(options, layout=Layout.load(options.layout_file))
    with naming(_name(source)), _without_collections():
        wordlist = _read(source if isinstance(source, pd.DataFrame) else Path(source), options)
    problems = [
        problem._replace(fatal=False) if problem.bad_cell and options.skip_bad_cells else problem
        for problem in wordlist.problems
    ]
    if wordlist.words.empty:
        problems.append(Problem("", "no words found", fatal=True))
    return replace(wordlist, problems=tuple(problems))


@contextmanager
def _without_collections() -> Iterator[None]:
    """Looking for cycles among a table's many small lists would take a third of the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def source_files(path: Path) -> list[Path]:
    """Every file that reading `path` opens."""
    with naming(path):
        if metadata := _cldf_metadata(path):
            from lexiphy.wordlists.cldf_files import dataset_files

            return dataset_files(metadata)
    return [path]


def _cldf_metadata(path: Path) -> Path | None:
    """The metadata file of the CLDF dataset that a path stands for, if it stands for one."""
    if path.is_dir():
        found = sorted(path.glob("*metadata.json")) or sorted(path.glob("cldf/*metadata.json"))
        if len(found) != 1:
            raise LexiphyError(f"a folder must hold one CLDF metadata file, not {len(found)}")
        return found[0]
    if path.name == "forms.csv":
        return min(path.parent.glob("*metadata.json"), default=None)
    return path if path.suffix.lower() == ".json" and path.stat() else None


def _read(path: Path | pd.DataFrame, options: ReadOptions) -> Wordlist:
    if isinstance(path, pd.DataFrame):
        options.allow("a DataFrame", *_ANY_TABLE)
        wordlist = read_table(frame_rows(path), "words", options)
    elif metadata := _cldf_metadata(path):
        from lexiphy.wordlists.cldf import read_cldf
        from lexiphy.wordlists.cldf_files import load_files

        options.allow("CLDF", *_ANY_FORMAT)
        wordlist = read_cldf(load_files(metadata), options.transcription)
    elif path.suffix.lower() in WORKBOOKS:
        options.allow("a workbook", *_ANY_TABLE, "sheet")
        wordlist = _read_workbook(path, options)
    elif is_asjp(text := read_text(path, options.encoding)):
        stated = ["transcription"] * (options.transcription == "asjp")
        options.allow("ASJP text", "encoding", "skip_bad_cells", *stated)
        return parse_asjp(text)
    else:
        options.allow("a text file", *_ANY_TABLE, "encoding")
        wordlist = read_table(split_rows(text), path.stem, options)
    if options.orthography:
        from lexiphy.wordlists.orthography import apply_profile

        wordlist = apply_profile(wordlist, Path(options.orthography))
    return check_table(wordlist, options.transcription is not None)


def _read_workbook(path: Path, options: ReadOptions) -> Wordlist:
    """The sheet that was asked for, the only one with a word list, or a sheet for each language."""
    sheets = read_sheets(path)
    is_one_of_several = len(sheets) > 1
    asked = options.sheet or (options.layout.sheet if isinstance(options.layout, Layout) else None)
    if asked is not None:
        if asked not in sheets:
            raise unknown("sheet", asked, sheets)
        sheets = {asked: sheets[asked]}
    found, errors = _read_sheets(sheets, options)
    notes = [
        Problem(
            f"sheet '{name}'", "skipped, since no word list was found in it", kind="skipped sheet"
        )
        for name in errors
    ]
    (name, wordlist), *others = found.items()
    layout = wordlist.layout
    if others:
        if any(wordlist.names != [name] for name, wordlist in found.items()):
            raise LexiphyError(
                f"several sheets hold a word list ({some(found)}): choose with --sheet"
            )
        wordlist = join_sheets(found)
        layout = layout if all(other.layout == layout for _, other in others) else None
    elif is_one_of_several and layout:
        layout = replace(layout, sheet=name)
    return replace(wordlist, layout=layout, problems=(*wordlist.problems, *notes))


def _read_sheets(
    sheets: dict[str, list[Row]], options: ReadOptions
) -> tuple[dict[str, Wordlist], dict[str, str]]:
    """The sheets that hold a word list, and why the others do not. Those must be the smaller."""
    found, errors = {}, {}
    for name, rows in sheets.items():
        try:
            wordlist = read_table(rows, name, options)
        except LexiphyError as error:
            errors[name] = str(error)
            continue
        if len(sheets) == 1 or len(wordlist.words) and len(wordlist.concepts) > 1:
            found[name] = wordlist
        else:
            errors[name] = "no word list"
    sizes = {name: sum(sum(map(bool, row.cells)) for row in rows) for name, rows in sheets.items()}
    least = max((sizes[name] for name in found), default=0)
    if larger := [name for name in errors if sizes[name] >= least]:
        advice = f". To read only '{next(iter(found))}', name it with --sheet" if found else ""
        raise LexiphyError("; ".join(f"sheet '{name}': {errors[name]}" for name in larger) + advice)
    if not found:
        raise LexiphyError("no sheet holds a word list")
    return found, errors
