"""The papers' printed values beside ours."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from lexiphy.distances.registry import PAPER_MEASURES
from lexiphy.evaluation.registry import PAPER_SCORES
from lexiphy.evaluation.summary import correlations, summarise
from lexiphy.report.claims import list_claims, rama_borin_claims
from lexiphy.report.section import Section
from lexiphy.support.files import read_table

Entry = tuple[str, str, str, float, float]  # table, row, column, printed, ours

_HERE = Path(__file__).parent
_RHO = {("gamma", "dist"): 0.30, ("gamma", "rw"): 0.95, ("dist", "rw"): 0.32}
_LISTS = 4743
_COGNATES = {
    ("Albanian", "English"): 14, ("Albanian", "French"): 20, ("Albanian", "German"): 20,
    ("English", "French"): 46, ("English", "German"): 111, ("French", "German"): 46,
}  # fmt: skip
_COLUMNS = ["paper", "study", "table", "row", "column", "printed", "ours"]
_KNOWN = (
    "Rama & Borin's tables come from a program that departs from their text, above all in counting "
    "a concept that has only loans as a perfect match in every measure but JCD and JCDD. A study "
    "marked published follows that program, and one marked defined the text. Their list counts "
    "fit min_words: 0, though the text says 28. The gamma of a few families differs for no known "
    "reason. List gives no thresholds, and his random samples are not ours."
)


def ledger_section(
    section: Section, studies: Mapping[str, Mapping[str, Any]], files: Sequence[Path]
) -> pd.DataFrame:
    """Fill the section, and return every printed value beside ours."""
    tables = {(path.parent.name, path.stem): read_table(path) for path in files}
    entries, claims = [], []
    for name, study in studies.items():
        if study["kind"] == "classification":
            scores = tables[name, "scores"]
            scores = scores.loc[
                scores["measure"].isin(PAPER_MEASURES),
                ["measure", "family", "lists", *PAPER_SCORES],
            ]
            paper, label = "Rama & Borin", f"{name} ({study['conventions']})"
            values, found = _rama_borin(scores), rama_borin_claims(scores, study["alpha"])
        else:
            paper, label = "List", name
            values, found = (
                _list(tables[name, "summary"], tables[name, "overlap"]),
                list_claims(tables[name, "summary"]),
            )
        entries += [(paper, label, *entry) for entry in values]
        claims += [(paper, label, *claim) for claim in found]
    ledger = pd.DataFrame(entries, columns=_COLUMNS).astype({"printed": float, "ours": float})
    ledger["difference"] = ledger["ours"] - ledger["printed"]
    section.note(_KNOWN)
    _show_claims(
        section, pd.DataFrame(claims, columns=["paper", "study", "claim", "reproduced", "evidence"])
    )
    _show_values(section, ledger)
    return ledger


def _rama_borin(scores: pd.DataFrame) -> Iterator[Entry]:
    sizes, summary = scores.groupby("family")["lists"].first(), summarise(scores)
    yield "Table 1", "all", "lists", _LISTS, sizes.sum()
    for family, printed in read_table(_HERE / "printed/rama_borin_table1.tsv").to_numpy():
        yield "Table 1", family, "lists", printed, sizes.get(family)
    means = summary.set_index("measure")
    for row in read_table(_HERE / "printed/rama_borin_table2.tsv").to_dict("records"):
        for score in PAPER_SCORES:
            yield "Table 2", row["measure"], score, row[score], means.at[row["measure"], score]
    for score, other, rho in correlations(summary).to_numpy():
        yield "Table 3", f"{score}, {other}", "rho", _RHO[score, other], rho
    cells = scores.set_index(["family", "measure"]).to_dict()
    for table, score, family, measure, printed in read_table(
        _HERE / "printed/rama_borin_families.tsv"
    ).to_numpy():
        yield (
            f"Table {table}",
            f"{family}, {measure}",
            score,
            printed,
            cells[score].get((family, measure)),
        )


def _list(summary: pd.DataFrame, overlap: pd.DataFrame) -> Iterator[Entry]:
    counts = {tuple(sorted((a, b))): count for a, b, count in overlap.to_numpy()}
    if counts.keys() >= _COGNATES.keys():
        for pair, printed in _COGNATES.items():
            yield "Table 1", ", ".join(pair), "cognates", printed, counts[pair]
    recall = summary.set_index(["items", "method"])["recall"]
    for row in read_table(_HERE / "printed/list_table2.tsv").to_dict("records"):
        items = row.pop("items")
        for method, printed in row.items():
            yield (
                "Table 2",
                f"{items} concepts, {method}",
                "recall",
                printed,
                100 * recall[items, method],
            )


def _show_claims(section: Section, claims: pd.DataFrame) -> None:
    claims["verdict"] = (
        claims["reproduced"].map({True: "reproduced: ", False: "not reproduced: "})
        + claims["evidence"]
    )
    for paper, rows in claims.groupby("paper", sort=False):
        table = rows.pivot(index="claim", columns="study", values="verdict").loc[
            rows["claim"].unique()
        ]
        section.table(
            f"claims-{paper.split()[0].lower()}", f"Claims of {paper}", "", table.reset_index()
        )


def _show_values(section: Section, ledger: pd.DataFrame) -> None:
    ledger = ledger.assign(gap=ledger["difference"].abs())
    rows = [
        (
            *key,
            len(part),
            part["gap"].median(),
            part["gap"].max(),
            part["row"][part["gap"].idxmax()] if part["gap"].any() else "",
        )
        for key, part in ledger.groupby(["paper", "table", "column", "study"], sort=False)
    ]
    columns = [
        "paper",
        "table",
        "column",
        "study",
        "values",
        "median gap",
        "largest gap",
        "largest at",
    ]
    closeness = pd.DataFrame(rows, columns=columns).sort_values(columns[:3], kind="stable")
    section.table(
        "closeness", "How close each table is", "A gap is an absolute difference.", closeness
    )
    for (paper, table), part in ledger.groupby(["paper", "table"], sort=False):
        key = ["row", "column", "printed"]
        wide = part[key].drop_duplicates()
        for study, own in part.groupby("study", sort=False):
            own = own.rename(columns={"ours": study, "difference": f"difference in {study}"})
            wide = wide.merge(
                own[[*key, study, f"difference in {study}"]].drop_duplicates(key), "left", key
            )
        name = f"{paper.split()[0]}-{table}".lower().replace(" ", "")
        section.table(
            name, f"{paper}, {table}: printed and ours", "", wide, 0 if table == "Table 1" else 3
        )
