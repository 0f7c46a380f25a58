"""A study on one offline page."""

from base64 import b64encode
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from lexiphy.distances.coverage import ENOUGH_CONCEPTS
from lexiphy.io.trees import reference_name
from lexiphy.report.page import render
from lexiphy.report.tables import cell_texts, numeric_columns
from lexiphy.support.errors import some
from lexiphy.support.files import read_table
from lexiphy.survey.methods import methods_paragraph
from lexiphy.survey.steps import STEPS
from lexiphy.wordlists.coverage import coverage
from lexiphy.wordlists.problems import by_kind, one_line

if TYPE_CHECKING:
    from lexiphy.survey.study import Study


def study_page(study: "Study") -> str:
    folder, steps = study.folder, study.plan.steps
    files = [name for step in steps for name in STEPS[step].files]
    tables = {"coverage": _table(covered := coverage(study.wordlist))}
    if "network" in steps:
        deltas = read_table(folder / "delta.tsv")
        tables["delta"] = _table(deltas.sort_values(deltas.columns[1], ascending=False))
    agreement = study.agreement if "comparison" in steps else None
    if agreement:
        tables["differences"] = _table(agreement.differences, 0)
    paragraph, references = methods_paragraph(study)
    return render(
        "templates/study.html",
        title=f"A study of {study.name}",
        wordlist=study.wordlist,
        sets=study.judged.memberships()["set"].nunique(),
        settings=study.settings,
        notes=[*_warnings(study, covered), *study.plan.notes],
        problems=[one_line(group) for group in by_kind(study.wordlist.problems)],
        images={
            name[5:-4]: b64encode((folder / name).read_bytes()).decode()
            for name in files
            if name.endswith(".svg")
        },
        files=files,
        tables=tables,
        agreement=agreement,
        reference=reference_name(study.settings.reference),
        paragraph=paragraph,
        references=references,
    )


def _table(table: pd.DataFrame, digits: int = 3) -> dict[str, Any]:
    return {
        "titles": [name.replace("_", " ") for name in table],
        "numeric": numeric_columns(table),
        "rows": cell_texts(table, digits),
    }


def _warnings(study: "Study", covered: pd.DataFrame) -> list[str]:
    matrix, found = study.matrix, []
    if aside := [name for name in study.wordlist.names if name not in matrix.index]:
        found.append(f"Set aside, with no word to compare: {some(aside, 100)}.")
    if len(gaps := np.argwhere(np.triu(matrix.isna().to_numpy()))):
        pairs = some((f"{matrix.index[a]} and {matrix.index[b]}" for a, b in gaps), 12)
        found.append(
            f"{len(gaps):,} pair(s) share no concept. For the tree and the network, their "
            f"distances were estimated through third languages: {pairs}."
        )
    is_sparse = (covered["concepts"] < ENOUGH_CONCEPTS) & covered["language"].isin(matrix.index)
    if is_sparse.any():
        names = some(covered["language"][is_sparse], 100)
        found.append(
            f"With under {ENOUGH_CONCEPTS} concepts, the place of these means little: {names}."
        )
    return found
