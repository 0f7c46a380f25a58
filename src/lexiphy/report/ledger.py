"""The papers' printed values beside ours."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from lexiphy.distances.registry import PAPER_MEASURES
from lexiphy.evaluation.registry import PAPER_SCORES
from lexiphy.evaluation.summary import correlations, summarise
from lexiphy.report.chapters import paper_reading
from lexiphy.report.claims import Claim, list_claims, rama_borin_claims
from lexiphy.report.families import family_names
from lexiphy.report.section import Section, words_in
from lexiphy.report.verdicts import CITATIONS, verdict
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
_OUTCOMES = (
    "Their procedure tests each measure against the next in a ranking, and corrects for the number "
    "of tests. A claim “holds” if that procedure finds it here too. It “holds alone” if its own "
    "sign test is significant, but the procedure does not make that test or loses it in the "
    "correction. It is “reversed” if the opposite is significant. Their tables come from a program "
    "that departs from their text, above all in counting a concept that has only loans as a "
    "perfect match in every measure but JCD and JCDD. A study marked published follows that "
    "program, and one marked defined the text."
)
_FITTED = (
    "The paper gives no thresholds. Those in lexiphy's own config are fitted to its Table 2, so "
    "agreement with that table is not an independent test."
)
_GAPS = (
    "A gap is an absolute difference. Rama & Borin's list counts fit min_words: 0, though their "
    "text says 28, and the gamma of a few families differs for no known reason. List's random "
    "samples are not ours."
)


def ledger_section(
    section: Section, studies: Mapping[str, Mapping[str, Any]], files: Sequence[Path]
) -> pd.DataFrame:
    """Fill the section, and return every printed value beside ours."""
    tables = {(path.parent.name, path.stem): read_table(path) for path in files}
    entries = []
    claims: dict[str, dict[str, list[Claim]]] = {}
    for name, study in studies.items():
        if study["kind"] == "classification":
            scores = tables[name, "scores"]
            scores = scores.loc[
                scores["measure"].isin(PAPER_MEASURES),
                ["measure", "family", "lists", *PAPER_SCORES],
            ]
            paper = "Rama & Borin"
            values, found = _rama_borin(scores), rama_borin_claims(scores, study["alpha"])
        else:
            paper, summary = "List", tables[name, "summary"]
            values, found = _list(summary, tables[name, "overlap"]), list_claims(summary)
        entries += [(paper, _label(name, study), *entry) for entry in values]
        claims.setdefault(paper, {})[name] = list(found)
    ledger = pd.DataFrame(entries, columns=_COLUMNS).astype({"printed": float, "ours": float})
    ledger["difference"] = ledger["ours"] - ledger["printed"]
    for paper, own in claims.items():
        _show_claims(section, paper, own, studies)
    names: dict[str, str] = {}
    for path in files:
        names |= family_names(path) if path.stem == "lists" else {}
    _show_values(section, ledger, names)
    return ledger


def _label(name: str, study: Mapping[str, Any]) -> str:
    return f"{name} ({study['conventions']})" if study["kind"] == "classification" else name


def _reading(study: Mapping[str, Any]) -> str:
    if study["kind"] == "classification":
        return paper_reading(study)
    given = ", ".join(f"{method} {value}" for method, value in study["thresholds"].items())
    return f"with the {f'thresholds {given}' if given else 'default thresholds'}"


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


def _show_claims(
    section: Section,
    paper: str,
    claims: Mapping[str, Sequence[Claim]],
    studies: Mapping[str, Mapping[str, Any]],
) -> None:
    words, points = verdict(claims, {name: _reading(studies[name]) for name in claims})
    section.verdict(paper, words, CITATIONS[paper], points + [_FITTED] * (paper == "List"))
    table = pd.DataFrame(
        {
            _label(name, studies[name]): {c.claim: f"{c.outcome}: {c.evidence}" for c in own}
            for name, own in claims.items()
        }
    ).reset_index(names="claim")
    section.table(
        f"claims-{paper.split()[0].lower()}",
        f"Claims of {paper}",
        _FITTED if paper == "List" else _OUTCOMES,
        table,
        words=words_in(table.to_numpy().flat),
    )


def _show_values(section: Section, ledger: pd.DataFrame, families: Mapping[str, str]) -> None:
    names = {
        row: families[code] + row.removeprefix(code)
        for row in ledger["row"]
        if (code := row.partition(",")[0]) in families
    }
    ledger = ledger.assign(gap=ledger["difference"].abs())
    rows = [
        (
            *key,
            len(part),
            part["gap"].median(),
            part["gap"].max(),
            names.get(row := part["row"][part["gap"].idxmax()], row) if part["gap"].any() else "",
        )
        for key, part in ledger.groupby(["paper", "table", "column", "study"], sort=False)
    ]
    columns = ["paper", "table", "column", "study"]
    columns += ["values", "median gap", "largest gap", "largest at"]
    closeness = pd.DataFrame(rows, columns=columns).sort_values(columns[:3], kind="stable")
    section.table("closeness", "How close each table is", _GAPS, closeness)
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
            name,
            f"{paper}, {table}: printed and ours",
            "",
            wide,
            0 if table == "Table 1" else 3,
            names=names,
        )
