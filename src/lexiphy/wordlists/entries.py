"""Gathering a table's entries into a Wordlist, whatever the table's layout."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from lexiphy.wordlists.cells import Word, is_flagged, is_missing, is_yes_or_no, split_cell
from lexiphy.wordlists.concepts import key
from lexiphy.wordlists.judgments import from_columns, is_judgment_column, to_columns
from lexiphy.wordlists.labels import deal_labels
from lexiphy.wordlists.problems import Problem, place
from lexiphy.wordlists.wordlist import LANGUAGE_COLUMNS, Transcription, Wordlist, with_defaults

_SPREADSHEET_ERROR = re.compile(r"#(?:NAME\?|VALUE!|REF!|DIV/0!|ERROR!)|Err:\d+")
_COORDINATE = re.compile(r"([-+]?\d+(?:[.,]\d+)?(?:e-\d+)?)\s*°?\s*([NSEW]?)")
_NUMBERS = ("latitude", "longitude", "speakers")


def each_distinct(column: pd.Series, function: Any) -> np.ndarray:
    """A function's value for each cell, computed once for each distinct one."""
    codes, distinct = pd.factorize(column)
    return np.fromiter(map(function, distinct.tolist()), object, len(distinct))[codes]


class Entries:
    """Names that differ only in case or spacing are one name, spelt as it first was."""

    def __init__(self, transcription: Transcription) -> None:
        self.transcription = transcription
        self.problems: list[Problem] = []
        self.facts: dict[str, dict[str, dict[str, Any]]] = {"language": {}, "concept": {}}
        self._spellings: dict[str, dict[str, str]] = {"language": {}, "concept": {}}

    def name(self, kind: str, text: str, line: int) -> str:
        """The `language` or `concept` that a text stands for."""
        known = self._spellings[kind]
        if text not in known:
            name = known[text] = known.setdefault(f"\0{key(text)}", " ".join(text.split()))
            self.facts[kind].setdefault(name, {})
            if name != text:
                self.report(line, 0, f"{kind} '{text}' is read as '{name}'")
        return known[text]

    def report(self, line: int, column: int, message: str, fatal: bool = False) -> None:
        self.problems.append(Problem(place(line, column), message, fatal))

    def describe(
        self, kind: str, name: str, fact: str, text: str, line: int, column: int = 0
    ) -> bool:
        """Record a fact about a language or a concept. False if it is malformed, or a second."""
        if (
            not text
            or fact in LANGUAGE_COLUMNS
            and fact != "id"
            and text != "0"
            and is_missing(text)
        ):
            return True
        value: str | float = text
        if fact == "glottolog" and re.fullmatch(r"[a-z0-9]{4}\d{4}", text):
            fact = "glottocode"
        if fact in _NUMBERS and kind == "language":
            digits = re.sub(r"[ ,]", "", text) if fact == "speakers" else text.replace("−", "-")
            if not (number := _COORDINATE.fullmatch(digits)) or abs(_value(number)) > 1e12:
                self.report(line, column, f"'{text}' is not a number: {fact} left out")
                return False
            value = _value(number)
        first = self.facts[kind][name].setdefault(fact, value)
        if differs := first != value and key(str(first)) != key(str(value)):
            self.report(line, column, f"{name} has the {fact} '{first}', but here '{text}'")
        return not differs

    def wordlist(self, table: pd.DataFrame) -> Wordlist:
        """From one row for each cell of words: `language`, `concept`, `form`, `line`, and any more.

        With its own `segments`, a cell is one word as it stands. So is a cell without any where
        most have them: a spelling.
        """
        table = with_defaults(table, {"segments": "", "column": 0}).reset_index(drop=True)
        is_cut = ~each_distinct(table["segments"], is_missing).astype(bool)
        is_filled = ~each_distinct(table["form"], is_missing).astype(bool)
        mostly_cut = is_cut.sum() > (is_filled & ~is_cut).sum()
        table = table.assign(
            segments=table["segments"].where(is_cut, ""), spelling=mostly_cut & ~is_cut
        )
        if mostly_cut:
            is_filled |= ((table["form"] != "") & (table.get("id", "") != "")).to_numpy()
            counts, words = is_cut | is_filled, table[is_cut | is_filled].reset_index(drop=True)
            words = _with_marks(words, np.zeros(len(words), bool))
        else:
            counts, words = self._synonyms(table, is_cut)
        unwritten = words["form"] == ""
        words.loc[unwritten, "form"] = words["segments"][unwritten].str.replace(" ", "")
        labels = words[list(filter(is_judgment_column, words))]
        wordlist = self._build(words.drop(columns=labels.columns))
        if len(labels.columns):
            wordlist = judged(wordlist, from_columns(wordlist, labels))
        blanks = table[counts == 0].drop(columns=["form", "segments", "spelling", "line", "column"])
        told = blanks.drop(columns=["language", "concept", "cognate_scope"], errors="ignore")
        has_more = told.map(lambda text: not is_missing(text)).any(axis=1)
        return replace(wordlist, blanks=blanks[has_more])

    def _synonyms(self, table: pd.DataFrame, is_cut: np.ndarray) -> tuple[np.ndarray, pd.DataFrame]:
        """How many words each row has, and a row for each of them."""
        troubles: dict[str, tuple[str, bool]] = {}
        cells = each_distinct(table["form"].mask(is_cut, ""), lambda c: self._split(c, troubles))
        for at in np.flatnonzero(is_cut).tolist():
            cells[at] = [Word(table["form"].iat[at])]
        troubled = table[table["form"].isin(list(troubles)) & ~is_cut]
        for cell, line, column in troubled[["form", "line", "column"]].itertuples(index=False):
            self.report(line, column, *troubles[cell])
        counts = np.fromiter(map(len, cells), int, len(cells))
        words = table.loc[table.index.repeat(counts)].reset_index(drop=True)
        found = list(chain.from_iterable(cells))
        words["form"] = pd.Series([word.form for word in found], dtype=str)
        if any(notes := [word.comment for word in found]):
            given = words["comment"].tolist() if "comment" in words else [""] * len(notes)
            words["comment"] = [f"{a} {b}".strip() for a, b in zip(notes, given, strict=True)]
        if "cognate_set" in words and counts.max(initial=0) > 1:
            words["cognate_set"] = [
                label
                for cell, count in zip(table["cognate_set"].tolist(), counts.tolist(), strict=True)
                for label in ([cell] if count == 1 else deal_labels(cell, count))
            ]
        return counts, _with_marks(words, np.array([word.loan for word in found], bool))

    def _split(self, cell: str, troubles: dict[str, tuple[str, bool]]) -> list[Word]:
        if _SPREADSHEET_ERROR.fullmatch(cell):
            troubles[cell] = f"a spreadsheet replaced this word by {cell}", True
            return []
        try:
            words = split_cell(cell, self.transcription == "asjp")
        except ValueError as error:
            troubles[cell] = f"{error} in '{cell[:60]}'", True
            return []
        if not words and not is_missing(cell):
            troubles[cell] = f"'{cell[:60]}' holds no word: read as missing", False
        return words

    def _build(self, words: pd.DataFrame) -> Wordlist:
        languages, concepts = self._table("language"), self._table("concept")
        compared = concepts.pop("compared").str.lower() if "compared" in concepts else None
        names = concepts.index if compared is None else concepts.index[compared != "false"]
        return Wordlist.build(words, languages, names, self.transcription, self.problems, concepts)

    def _table(self, kind: str) -> pd.DataFrame:
        table = pd.DataFrame(list(self.facts[kind].values()), index=list(self.facts[kind]))
        defaults = dict.fromkeys(table, "") | (LANGUAGE_COLUMNS if kind == "language" else {})
        table = table.fillna({fact: defaults[fact] for fact in table})
        if (order := f"{kind}_order") in table:
            ranks = pd.to_numeric(table.pop(order), errors="coerce")
            table = table.iloc[np.argsort(ranks.to_numpy(), kind="stable")]
        return table


def _value(number: re.Match[str]) -> float:
    return float(number[1].replace(",", ".")) * (-1 if number[2] in ("S", "W") else 1)


def _with_marks(words: pd.DataFrame, loans: np.ndarray) -> pd.DataFrame:
    """`loan` as true or false. What else that column says, such as the donor, is kept."""
    if "loan" in words:
        loans = loans | each_distinct(words["loan"], is_flagged).astype(bool)
        if not (plain := each_distinct(words["loan"], is_yes_or_no).astype(bool)).all():
            words = words.assign(loan_note=words["loan"].mask(plain, words.get("loan_note", "")))
    return words.assign(loan=loans)


def judged(wordlist: Wordlist, judgments: pd.DataFrame) -> Wordlist:
    """The list with a file's judgments. As in LingPy, a negative number marks a loan."""
    negative = each_distinct(
        judgments["label"], lambda text: text[:1] == "-" and text[1:].isdigit()
    )
    borrowed = judgments["word"][negative.astype(bool) & (judgments["morpheme"] == 0)]
    loans = wordlist.words["loan"] | wordlist.words.index.isin(borrowed)
    return replace(wordlist, words=wordlist.words.assign(loan=loans)).with_judgments(judgments)


def join_sheets(sheets: Mapping[str, Wordlist]) -> Wordlist:
    """One word list from sheets that each hold one language, under its name."""
    first = next(iter(sheets.values()))
    entries = Entries(first.transcription)
    for name, sheet in sheets.items():
        entries.problems += [p._replace(place=f"sheet '{name}', {p.place}") for p in sheet.problems]
    words = pd.concat([sheet.words for sheet in sheets.values()], ignore_index=True).fillna("")
    words["concept"] = [
        entries.name("concept", *at) for at in words[["concept", "line"]].to_numpy()
    ]
    languages = pd.concat([sheet.languages for sheet in sheets.values()])
    joined = Wordlist.build(words, languages, None, first.transcription, entries.problems)
    labels = [pd.DataFrame(to_columns(sheet), sheet.words.index) for sheet in sheets.values()]
    return judged(joined, from_columns(joined, pd.concat(labels, ignore_index=True).fillna("")))
