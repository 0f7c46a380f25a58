"""Reading tables with one word to a row, as LingPy and EDICTOR also write them."""

import pandas as pd

from lexiphy.support.errors import LexiphyError, some
from lexiphy.wordlists.entries import Entries
from lexiphy.wordlists.grid import Row
from lexiphy.wordlists.headers import CONCEPT_FACTS, LANGUAGE_FACTS, model_names, role_of, squeeze
from lexiphy.wordlists.lingpy import with_own_labels
from lexiphy.wordlists.wordlist import Transcription, Wordlist


def read_long(
    header: Row,
    rows: list[Row],
    roles: dict[str, int],
    name: str,
    transcription: Transcription | None,
) -> Wordlist:
    """Read the rows under a header. Without a language column they are one language, `name`."""
    titles, width = header.cells, len(header.cells)
    roles = _with_form(header, roles)
    entries = Entries(transcription or _declared(titles, rows, roles))
    for line, cells in rows:
        if len(cells) > width and any(cells[width:]):
            message = "more cells than the header has: quote a cell that holds the separator"
            entries.report(line, 0, message, fatal=True)
    table = pd.DataFrame(
        [cells if len(cells) == width else (cells + [""] * width)[:width] for _, cells in rows],
        columns=model_names(titles, roles),
        dtype=str,
    )
    unused = [n for n, title in zip(table, titles, strict=True) if not title and not any(table[n])]
    table = table.drop(columns=[*unused, "alphabet"], errors="ignore")
    table["line"] = [row.line for row in rows]
    for role, default in (("language", name), ("form", "")):
        table[role] = table.get(role, default)
    table = _with_names(table, rows, {role: titles[at] for role, at in roles.items()}, entries)
    for kind, facts in (("language", LANGUAGE_FACTS), ("concept", CONCEPT_FACTS)):
        table = _without_facts(table, kind, facts, entries)
    for labels, scope in (("cognate_set", "cognate_scope"), ("partial_sets", "partial_scope")):
        if labels in roles and squeeze(titles[roles[labels]]) in (
            "cogid",
            "cogids",
            "cognatesetid",
        ):
            table[scope] = "list"
    return entries.wordlist(with_own_labels(table))


def _with_names(
    table: pd.DataFrame, rows: list[Row], titles: dict[str, str], entries: Entries
) -> pd.DataFrame:
    """The rows that have a language and a concept, each in its one spelling."""
    lacking = (table["language"] == "") | (table["concept"] == "")
    for at, row in table[lacking].iterrows():
        cells = rows[at].cells
        is_title = sum(map(bool, cells)) == 1 and cells[0] and len(table.columns) > 3
        if (row["form"] or row.get("segments")) and not is_title:
            column = titles["concept" if row["language"] else "language"]
            entries.report(row["line"], 0, f"the column '{column}' is empty", fatal=True)
        else:
            entries.report(row["line"], 0, "no word in this row: skipped")
    table = table[~lacking]
    for kind in ("language", "concept"):
        firsts = table[[kind, "line"]].drop_duplicates(kind).to_numpy()
        names = {text: entries.name(kind, text, line) for text, line in firsts}
        if any(text != name for text, name in names.items()):
            table[kind] = table[kind].map(names)
    return table


def _without_facts(
    table: pd.DataFrame, kind: str, facts: tuple[str, ...], entries: Entries
) -> pd.DataFrame:
    """Move what describes a language or a concept to it. What varies also stays with the words."""
    columns = [name for name in table if name in facts or name.startswith(f"{kind}:")]
    told = table[[kind, "line", *columns]].drop_duplicates([kind, *columns]) if columns else table
    for column in columns:
        fact, rows = column.removeprefix(f"{kind}:"), told.drop_duplicates([kind, column])
        cells = rows[[kind, column, "line"]].to_numpy().tolist()
        if all([entries.describe(kind, name, fact, text, line) for name, text, line in cells]):  # noqa: C419
            table = table.drop(columns=column)
        else:
            table = table.rename(columns={column: f"{fact} in file"})
    return table


def _with_form(header: Row, roles: dict[str, int]) -> dict[str, int]:
    """A lone column of unknown name beside language and concept can only be the words."""
    if "concept" not in roles:
        raise missing_column(header, "concept")
    if "form" in roles or "segments" in roles:
        return roles
    others = [
        at
        for at, title in enumerate(header.cells)
        if title and not role_of(title) and at not in roles.values()
    ]
    if len(others) != 1:
        raise missing_column(header, "form")
    return roles | {"form": others[0]}


def missing_column(header: Row, role: str) -> LexiphyError:
    return LexiphyError(
        f"line {header.line}: no {role} column among {some(filter(None, header.cells))}; "
        f"name it with --column {role}=HEADER"
    )


def _declared(titles: list[str], rows: list[Row], roles: dict[str, int]) -> Transcription:
    if "form" in roles and squeeze(titles[roles["form"]]).startswith("asjp"):
        return "asjp"
    if "alphabet" in roles and rows and "asjp" in rows[0].cells[roles["alphabet"] :][:1]:
        return "asjp"
    return "ipa"
