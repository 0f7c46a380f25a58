"""A whole study in one call."""

import logging
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from lexiphy.analyses.sizes import check_detection, check_lists, check_tree
from lexiphy.cognates.registry import PROBABILITIES
from lexiphy.io.wordlists import locate_source, read_wordlist
from lexiphy.studies.subsets import select
from lexiphy.support import limits
from lexiphy.support.errors import LexiphyError, some
from lexiphy.support.files import StrPath, naming, read_json, real_path, write_json
from lexiphy.support.fingerprint import file_digest
from lexiphy.survey.plan import Plan, make_plan
from lexiphy.survey.settings import Settings
from lexiphy.survey.steps import STEPS
from lexiphy.wordlists.problems import log_problems
from lexiphy.wordlists.read import source_files
from lexiphy.wordlists.wordlist import Wordlist

_RECORD = "work/.written.json"


def analyse(
    source: StrPath | pd.DataFrame | Wordlist,
    folder: StrPath,
    *,
    threads: int | None = None,
    **settings: Any,
) -> Path:
    """Write the whole study of a word list into a folder, and return the path of its page.

    Args:
        source: A word list, or anything that `read_wordlist` takes.
        folder: An earlier study in it is replaced, unless you have edited one of its files.
        threads: All cores, by default.
        settings: The keys of docs/analysis.md, such as `cognates`, `bootstrap` and `outgroup`.

    >>> page = lexiphy.analyse("examples/sheet.csv", "study", outgroup=["Finnish"], bootstrap=100)
    >>> page.name, page.with_name("tree.pdf").exists()
    ('index.html', True)
    """
    from lexiphy.survey.study import Study

    checked, folder = Settings.of(settings), Path(folder)
    inputs = [*checked.other_files(), *filter(None, [checked.reference_file])]
    if not isinstance(source, pd.DataFrame | Wordlist):
        checked = replace(checked, data=str(source))
        inputs += source_files(locate_source(checked.data))
    written = _replaceable(folder, inputs)
    plan = plan_of(checked, source if isinstance(source, pd.DataFrame | Wordlist) else None)
    for note in plan.notes:
        logging.getLogger("lexiphy").info("%s", note)
    study = Study(plan, folder, threads)
    for step, entry in STEPS.items():
        try:
            if step in plan.steps:
                study.run(step)
            else:
                for name in entry.files:
                    (folder / name).unlink(missing_ok=True)
        finally:
            files = [name for name in entry.files if (folder / name).is_file()]
            written |= {name: file_digest(folder / name) for name in files}
            if written:
                write_json(folder / _RECORD, written)
    return folder / "index.html"


def _check_sizes(plan: Plan) -> None:
    """The limits that single steps would otherwise meet, after the steps before them."""
    wordlist, settings = plan.wordlist, plan.settings
    limits.SHEET_ROWS.check(len(wordlist.words))
    check_lists(wordlist, limits.SHEET_COLUMNS)
    check_tree(wordlist, settings.method, settings.bootstrap)
    if settings.cognates != "own":
        keep = settings.cognates == "keep"
        check_detection(wordlist, settings.cognate_method, keep, settings.partial)
    if settings.measure == PROBABILITIES:
        check_detection(wordlist, "combined")


def plan_of(
    settings: Settings, source: pd.DataFrame | Wordlist | None = None, level: int = logging.WARNING
) -> Plan:
    """Read and select the words, and plan their study. The reader's notes are logged at `level`."""
    if not isinstance(source, Wordlist):
        source = read_wordlist(settings.data if source is None else source, **settings.read)
        log_problems(source.problems, level)
    elif settings.read:
        raise LexiphyError("`read` has no effect on a Wordlist")
    _check_sizes(plan := make_plan(select(source, **settings.select), settings))
    return plan


def _replaceable(folder: Path, inputs: list[Path]) -> dict[str, str]:
    """The digests of the study's files that are there. Each must be as lexiphy left it."""
    with naming(folder, "write"):
        if folder.exists() and not folder.is_dir():
            raise LexiphyError("this is a file: name a folder")
        record = read_json(folder / _RECORD) if (folder / _RECORD).is_file() else {}
        names = [name for step in STEPS.values() for name in step.files if (folder / name).exists()]
        if used := [name for name in names if real_path(folder / name) in map(real_path, inputs)]:
            raise LexiphyError(f"{some(used)} is an input, and is never overwritten: move it out")
        found = {name: file_digest(folder / name) for name in names}
        if edited := [name for name in names if record.get(name) != found[name]]:
            raise LexiphyError(
                f"lexiphy did not write {some(edited)} as it is now, so it is not replaced. "
                "Move it out, or choose another folder"
            )
    return found
