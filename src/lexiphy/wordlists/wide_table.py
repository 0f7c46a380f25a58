"""Sheets with languages along one edge and concepts along the other."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

import pandas as pd

from lexiphy.support.errors import LexiphyError
from lexiphy.wordlists.concepts import is_basic, key
from lexiphy.wordlists.entries import Entries
from lexiphy.wordlists.grid import Row
from lexiphy.wordlists.headers import LANGUAGE_FACTS, role_of
from lexiphy.wordlists.wordlist import Transcription, Wordlist

_COMPANION = re.compile(r"(.*?)[\s_:(\[.-]+([^\W_]+(?:[ _](?:set|class|id))?)[)\]]?", re.IGNORECASE)
_ABOUT_A_WORD = ("cognate_set", "loan", "comment")
# Headers of numbers that are also short for languages, such as Latin and Norwegian.
_ALSO_LANGUAGES = frozenset(["lat", "lon", "no", "nr", "num", "n", "id"])
_NUMBER = re.compile(r"[-−+]?[\d., ]+°?\s*[NSEW]?")


class Cell(NamedTuple):
    text: str
    line: int
    column: int


def read_wide(
    rows: list[Row],
    header: int,
    edge: int,
    layout: Literal["columns", "rows"],
    transcription: Transcription | None,
    stated: bool,
) -> Wordlist:
    """Read a sheet whose row `header` and column `edge` hold the names."""
    width = max(len(row.cells) for row in rows)
    if width * len(rows) > 10 * sum(len(row.cells) for row in rows) + 10_000:
        raise LexiphyError("the rows differ too much in length to be one table")
    grid = [
        [Cell(text, line, at) for at, text in enumerate(cells + [""] * (width - len(cells)), 1)]
        for line, cells in rows
    ]
    if layout == "rows":
        grid = [list(column) for column in zip(*grid[header:], strict=True)]
        header, edge = edge, 0
    # From here on, each column is a language.
    entries = Entries(transcription or "ipa")
    languages = _languages(grid[header], grid[header + 1 :], edge, entries)
    glosses: list[str] = []
    cells: list[dict[str, Any]] = []
    for at, row in enumerate(grid):
        label = row[edge] if row[edge].text else next((c for c in row[:edge] if c.text), row[edge])
        role = _role_of_row(label.text, [row[column].text for column in languages], bool(glosses))
        if role in LANGUAGE_FACTS:
            for column, (language, _) in languages.items():
                entries.describe("language", language, role, *row[column])
        elif at > header and role:
            entries.report(label.line, label.column, f"'{label.text}' is not read as a concept")
        elif at > header:
            glosses += _read_row(row, edge, languages, entries, cells)
    if not stated and len(glosses) > 3 and len(set(glosses)) <= len(glosses) / 2:
        raise LexiphyError(
            f"line {rows[0].line}: most concepts come more than once, as in a long table. Name its "
            "columns with --column language=HEADER, or confirm a wide sheet with --layout"
        )
    return entries.wordlist(
        pd.DataFrame(cells or {"language": [], "concept": [], "form": [], "line": []}).fillna("")
    )


def _are_numbers(texts: Iterable[str]) -> bool:
    filled = [text for text in texts if text]
    return bool(filled) and all(map(_NUMBER.fullmatch, filled))


def _role_of_row(label: str, texts: list[str], follows_words: bool) -> str:
    """What a row is, if not a concept. `family` and `long` are glosses too: the cells tell."""
    role, filled = role_of(label), list(filter(None, texts))
    if _are_numbers(filled):
        return "longitude" if key(label) == "long" else role or "other"
    has_capitals = sum(text[0].isupper() for text in filled) > len(filled) / 2
    if role in LANGUAGE_FACTS:
        return role if has_capitals or not follows_words or role not in ("family", "genus") else ""
    return role if has_capitals or role in ("id", "comment") else ""


def _languages(
    header: list[Cell], body: list[list[Cell]], edge: int, entries: Entries
) -> dict[int, tuple[str, dict[str, int]]]:
    """Each language's column, with the columns that hold its cognate sets, loans and notes."""
    languages: dict[int, tuple[str, dict[str, int]]] = {}
    columns: dict[str, int] = {}
    counts = Counter(key(cell.text) for cell in header)
    for at, (title, line, column) in enumerate(header):
        cells = [row[at] for row in body if row[at].text]
        parts = _COMPANION.fullmatch(title)
        owner = columns.get(key(parts[1])) if parts else None
        if at == edge or not (title or cells):
            continue
        if parts and owner is not None and role_of(parts[2]) in _ABOUT_A_WORD:
            languages[owner][1][role_of(parts[2])] = at
        elif role_of(title) in _ABOUT_A_WORD and counts[key(title)] > 1 and languages:
            languages[max(languages)][1][role_of(title)] = at
        elif _is_no_language(title, [cell.text for cell in cells]):
            entries.report(line, column, f"'{title}' is not read as a language")
        elif not title:
            if at > edge and any(row[at].text and row[edge].text for row in body):
                entries.report(*cells[0][1:], "no language is named for this cell", fatal=True)
        else:
            if key(title) in columns:
                entries.report(line, column, f"'{title}' comes twice: its words are synonyms")
            columns[key(title)] = at
            languages[at] = entries.name("language", title, line), {}
    return languages


def _is_no_language(title: str, texts: list[str]) -> bool:
    if key(title) in _ALSO_LANGUAGES:
        return all(re.search(r"\d", text) for text in texts)
    return bool(role_of(title)) or _are_numbers(texts)


def _read_row(
    row: list[Cell],
    edge: int,
    languages: dict[int, tuple[str, dict[str, int]]],
    entries: Entries,
    cells: list[dict[str, Any]],
) -> list[str]:
    """Add one concept's words, and return its name if it has any."""
    gloss = row[edge]
    if not any(row[column].text for column in languages):
        if gloss.text:
            entries.report(gloss.line, gloss.column, f"no words for '{gloss.text[:40]}'")
        return []
    if not gloss.text:
        entries.report(gloss.line, gloss.column, "words without a concept", fatal=True)
        return []
    concept = entries.name("concept", gloss.text, gloss.line)
    for column, (language, companions) in languages.items():
        about = {role: row[at].text for role, at in companions.items()}
        cells.append(
            {
                "language": language,
                "concept": concept,
                "form": row[column].text,
                "line": row[column].line,
                "column": row[column].column,
                **about,
            }
        )
    return [concept]


def guess_layout(rows: list[Row], header: int) -> tuple[Literal["columns", "rows"], int] | None:
    """The layout and edge column of a sheet without a telling corner, from its basic glosses."""
    across = sum(map(is_basic, rows[header].cells))
    down = [
        sum(is_basic(cells[at]) for _, cells in rows[header + 1 :] if at < len(cells))
        for at in range(3)
    ]
    if max(down) >= max(2, 3 * across):
        return "columns", down.index(max(down))
    if across >= max(2, 3 * max(down)):
        return "rows", first_text_column(rows[header + 1 :])
    return None


def first_text_column(rows: list[Row]) -> int:
    """The first column that is neither empty nor a row count."""
    return min(
        (
            next(at for at, text in enumerate([*cells, "end"]) if re.search(r"[^\d.]", text))
            for _, cells in rows
            if sum(map(bool, cells)) > 1
        ),
        default=0,
    )
