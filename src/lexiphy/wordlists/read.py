"""Reading a word list of any format."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from lexiphy.support.errors import LexiphyError, some, unknown
from lexiphy.support.files import StrPath, naming
from lexiphy.wordlists.asjp import is_asjp, parse_asjp
from lexiphy.wordlists.checks import check_table
from lexiphy.wordlists.entries import join_sheets
from lexiphy.wordlists.grid import WORKBOOKS, read_sheets, read_text, split_rows
from lexiphy.wordlists.options import ReadOptions
from lexiphy.wordlists.problems import Problem
from lexiphy.wordlists.table import read_table
from lexiphy.wordlists.wordlist import Wordlist


def read_wordlist(path: StrPath, **options: Any) -> Wordlist:
    """Read ASJP text, CLDF, LingPy TSV, or a long or wide CSV, TSV or workbook.

    The options are `transcription`, `layout`, `sheet`, `encoding`, `columns` and `orthography`:
    see `ReadOptions`. Minor problems are listed in the result's `problems`.

    Raises:
        LexiphyError: naming the place of every problem that would make the result wrong.
    """
    wordlist = inspect_wordlist(path, ReadOptions(**options))
    if fatal := [str(problem) for problem in wordlist.problems if problem.fatal]:
        more = f"\n  and {len(fatal) - 20} more: see `lexiphy check`" if fatal[20:] else ""
        raise LexiphyError(f"{path}: " + "\n  ".join(fatal[:20]) + more)
    return wordlist


def inspect_wordlist(path: StrPath, options: ReadOptions) -> Wordlist:
    """Like `read_wordlist`, but fatal problems are listed along with the others."""
    with naming(path):
        wordlist = _read(Path(path), options)
    if wordlist.words.empty:
        empty = Problem("", "no words found", fatal=True)
        return replace(wordlist, problems=(*wordlist.problems, empty))
    return wordlist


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


def _read(path: Path, options: ReadOptions) -> Wordlist:
    if metadata := _cldf_metadata(path):
        from lexiphy.wordlists.cldf import read_cldf
        from lexiphy.wordlists.cldf_files import load_files

        wordlist = read_cldf(load_files(metadata), options.transcription)
    elif path.suffix.lower() in WORKBOOKS:
        wordlist = _read_workbook(path, options)
    elif is_asjp(text := read_text(path, options.encoding)):
        return parse_asjp(text)
    else:
        wordlist = read_table(split_rows(text), path.stem, options)
    if options.orthography:
        from lexiphy.wordlists.orthography import apply_profile

        wordlist = apply_profile(wordlist, Path(options.orthography))
    return check_table(wordlist, options.transcription is not None)


def _read_workbook(path: Path, options: ReadOptions) -> Wordlist:
    """The sheet that was asked for, the only one with a word list, or a sheet for each language."""
    sheets = read_sheets(path)
    if options.sheet is not None:
        if options.sheet not in sheets:
            raise unknown("sheet", options.sheet, sheets)
        sheets = {options.sheet: sheets[options.sheet]}
    found, errors = {}, []
    for name, rows in sheets.items():
        try:
            wordlist = read_table(rows, name, options)
        except LexiphyError as error:
            errors.append(f"sheet '{name}': {error}")
            continue
        if len(sheets) == 1 or len(wordlist.words) and len(wordlist.concepts) > 1:
            found[name] = wordlist
    if not found:
        raise LexiphyError("; ".join(errors) or "no sheet holds a word list")
    if len(found) > 1 and all(wordlist.names == [name] for name, wordlist in found.items()):
        return join_sheets(found)
    if len(found) > 1:
        raise LexiphyError(f"several sheets hold a word list ({some(found)}): choose with --sheet")
    return next(iter(found.values()))
