"""Reading tables with one word to a row, as LingPy and EDICTOR also write them."""

from itertools import compress

import pandas as pd

from lexiphy.support.errors import LexiphyError
from lexiphy.wordlists.entries import Entries
from lexiphy.wordlists.grid import Row, check_padding
from lexiphy.wordlists.headers import CONCEPT_FACTS, LANGUAGE_FACTS, model_names, squeeze
from lexiphy.wordlists.layouts.layout import Layout
from lexiphy.wordlists.lingpy import with_own_labels
from lexiphy.wordlists.wordlist import Wordlist

_LIST_WIDE = ("cogid", "cogids", "cognatesetid")


def read_long(rows: list[Row], layout: Layout, name: str, entries: Entries) -> Wordlist:
    """Without a language column, the rows are of one language, `name`."""
    roles = _positions(layout)
    header = next((row.cells for row in rows if layout.rows.get(row.line) == "header"), None)
    titles = header or [""] * max(len(row.cells) for row in rows)
    width = max(len(titles), *layout.columns)
    titles = titles + [""] * (width - len(titles))
    for role in {"language", "concept"}.intersection(layout.rows.values()):
        if role not in roles:
            roles[role], titles, width = width, [*titles, ""], width + 1
        rows = _under_headings(rows, layout, role, roles[role])
    if "concept" not in roles or not {"form", "segments"} & roles.keys():
        raise LexiphyError("the layout of a long table needs a concept column and a form column")
    rows = _body(rows, layout, titles, entries)
    if not entries.is_stated and _declares_asjp(titles, rows, roles):
        entries.transcription = "asjp"
    names = model_names(titles, roles)
    skipped = [at for at, role in layout.columns.items() if role == "skip"]
    entries.skip((n, at, c[at - 1]) for at in skipped for n, c in rows if any(c[at - 1 : at]))
    table = _table(rows, names, titles, roles, skipped)
    table["line"] = [row.line for row in rows]
    for role, default in (("language", name), ("form", "")):
        if role not in roles:
            table[role] = default
    table = _with_names(table, rows, {r: titles[at] or r for r, at in roles.items()}, entries)
    for kind, facts in (("language", LANGUAGE_FACTS), ("concept", CONCEPT_FACTS)):
        table = _without_facts(table, kind, facts, entries)
    for labels, scope in (("cognate_set", "cognate_scope"), ("partial_sets", "partial_scope")):
        if labels in roles and squeeze(titles[roles[labels]]) in _LIST_WIDE:
            table[scope] = "list"
    return entries.wordlist(with_own_labels(table))


def _table(
    rows: list[Row], names: list[str], titles: list[str], roles: dict[str, int], skipped: list[int]
) -> pd.DataFrame:
    """The columns that have a role, a title or any text."""
    used = {at for at, name in enumerate(names) if titles[at] or name in roles}
    if len(used) < len(names):
        used.update(at for _, cells in rows for at in compress(range(len(names)), cells))
    kept = [at for at in sorted(used) if at + 1 not in skipped and names[at] != "alphabet"]
    check_padding(rows, len(kept))
    columns = {
        names[at]: pd.array([cells[at] if at < len(cells) else "" for _, cells in rows], "str")
        for at in kept
    }
    return pd.DataFrame(columns, pd.RangeIndex(len(rows)), copy=False)


def _positions(layout: Layout) -> dict[str, int]:
    roles: dict[str, int] = {}
    for at, role in layout.columns.items():
        if role not in ("about", "skip") and roles.setdefault(role, at - 1) != at - 1:
            raise LexiphyError(f"a long table can have only one {role} column")
    return roles


def _under_headings(rows: list[Row], layout: Layout, role: str, column: int) -> list[Row]:
    """A row with the `role` gives its first cell to the column of the rows that follow."""
    found, name = [], ""
    for line, cells in rows:
        if is_heading := layout.rows.get(line) == role:
            name = next(filter(None, cells))
        if line in layout.rows and not is_heading:
            found.append(Row(line, cells))
        elif sum(map(bool, cells)) > is_heading:
            cells = cells + [""] * (column + 1 - len(cells))
            found.append(Row(line, [*cells[:column], cells[column] or name, *cells[column + 1 :]]))
    return found


def _body(rows: list[Row], layout: Layout, titles: list[str], entries: Entries) -> list[Row]:
    """The rows of words: not the header again, nor what LingPy's format makes a comment."""
    body, width, has_ids = [], len(titles), layout.columns.get(1) == "id"
    header, first = [squeeze(title) for title in titles if title], titles[0].casefold()
    for row in rows:
        line, cells = row
        role = layout.rows.get(line)
        if role == "skip":
            entries.skip((line, at, text) for at, text in enumerate(cells, 1) if text)
        elif role == "header" or row.is_comment():
            continue
        elif has_ids and cells[0][:1] == "#":
            entries.report(line, 0, "the row is commented out: skipped", "row commented out")
        elif len(cells) > width and any(cells[width:]):
            at = next(at for at, text in enumerate(cells, 1) if at > width and text)
            if at > width + 1 and sum(map(bool, cells)) == 1:
                entries.skip([(line, at, cells[at - 1])])
            else:
                message = "more cells than the header has: quote a cell that holds the separator"
                entries.report(line, 0, message, "row too long", "bad cell")
        elif cells[0].casefold() != first or header != [squeeze(c) for c in cells if c]:
            body.append(row)
    return body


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
            entries.report(
                row["line"], 0, f"the column '{column}' is empty", "unnamed word", "bad cell"
            )
        else:
            entries.skip((row["line"], at, text) for at, text in enumerate(cells, 1) if text)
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


def _declares_asjp(titles: list[str], rows: list[Row], roles: dict[str, int]) -> bool:
    if "form" in roles and squeeze(titles[roles["form"]]).startswith("asjp"):
        return True
    return "alphabet" in roles and bool(rows) and "asjp" in rows[0].cells[roles["alphabet"] :][:1]
