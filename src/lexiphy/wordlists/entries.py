"""Gathering a table's entries into a Wordlist, whatever the table's layout."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import chain
from typing import Any, Literal

import numpy as np
import pandas as pd

from lexiphy.support.ragged import take_runs
from lexiphy.wordlists import question_marks
from lexiphy.wordlists.cells import BadCell, Word, check_for_error, is_missing, split_cell
from lexiphy.wordlists.concepts import key
from lexiphy.wordlists.judgments import from_columns, is_judgment_column, to_columns
from lexiphy.wordlists.labels import deal_labels
from lexiphy.wordlists.loans import is_flagged, is_yes_or_no
from lexiphy.wordlists.problems import Problem, place
from lexiphy.wordlists.wordlist import LANGUAGE_COLUMNS, Transcription, Wordlist, with_defaults

Level = Literal["note", "bad cell", "error"]
_Trouble = tuple[str, str, Level]

_ZERO = re.compile(r"(?<![\w.])0(?:\.0)?(?![\w.])")
_KEPT = "\ue000"  # stands for a `?` that is a letter while a cell is split
_COORDINATE = re.compile(r"([-+]?\d+(?:[.,]\d+)?(?:[eE][-+]\d+)?)\s*°?\s*([NSEW]?)")
_NUMBERS = ("latitude", "longitude", "speakers")


def each_distinct(column: pd.Series, function: Any) -> np.ndarray:
    """A function's value for each cell, computed once for each distinct one."""
    codes, distinct = pd.factorize(column)
    return np.fromiter(map(function, distinct.tolist()), object, len(distinct))[codes]


class Entries:
    """Names that differ only in case or spacing are one name, spelt as it first was."""

    def __init__(
        self,
        transcription: Transcription | None,
        keeps_question_marks: bool = False,
        zero_is_a_label: bool = False,
    ) -> None:
        self.is_stated, self.transcription = transcription is not None, transcription or "ipa"
        self.keeps_question_marks, self.zero_is_a_label = keeps_question_marks, zero_is_a_label
        self.problems: list[Problem] = []
        self.empty_cells: Counter[str] = Counter()  # of each language, which get no row
        self.facts: dict[str, dict[str, dict[str, Any]]] = {"language": {}, "concept": {}}
        self._spellings: dict[str, dict[str, str]] = {"language": {}, "concept": {}}

    def name(self, kind: str, text: str, line: int, column: int = 0) -> str:
        """The `language` or `concept` that a text stands for."""
        known = self._spellings[kind]
        if text not in known:
            name = known[text] = known.setdefault(f"\0{key(text)}", " ".join(text.split()))
            self.facts[kind].setdefault(name, {})
            if name != text:
                self.report(line, column, f"{kind} '{text}' is read as '{name}'", f"respelt {kind}")
            self._check(text, line, column, "error")
        return known[text]

    def _check(self, text: str, line: int, column: int, level: Level) -> bool:
        """Whether a cell is free of a spreadsheet's errors."""
        try:
            check_for_error(text)
        except BadCell as error:
            self.report(line, column, error.args[0], error.args[1], level)
            return False
        return True

    def report(
        self, line: int, column: int, message: str, kind: str, level: Level = "note"
    ) -> None:
        is_fatal = level != "note"
        self.problems.append(
            Problem(place(line, column), message, is_fatal, kind, level == "bad cell")
        )

    def skip(self, cells: Iterable[tuple[int, int, str]]) -> None:
        """Report cells, by line, column and text, that the layout has no use for."""
        for line, column, text in sorted(cells):
            self.report(line, column, f"'{text[:40]}' is skipped", "skipped cell")

    def describe(
        self,
        kind: str,
        name: str,
        fact: str,
        text: str,
        line: int,
        column: int = 0,
        join: bool = False,
    ) -> bool:
        """Record a fact about a language or a concept. False if it is malformed, or a second.

        With `join`, a second is added to the first.
        """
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
                self.report(
                    line, column, f"'{text}' is not a number: {fact} left out", "not a number"
                )
                return False
            value = _value(number)
        first = self.facts[kind][name].setdefault(fact, value)
        if first == value or key(str(first)) == key(str(value)):
            return True
        if not join:
            message = f"{name} has the {fact} '{first}', but here '{text}'"
            self.report(line, column, message, f"second {fact}")
        elif text not in first.split("; "):
            self.facts[kind][name][fact] = f"{first}; {text}"
        return join

    def wordlist(self, table: pd.DataFrame) -> Wordlist:
        """From one row for each cell of words: `language`, `concept`, `form`, `line`, and any more.

        With its own `segments`, a cell is one word as it stands. So is a cell without any where
        most have them: a spelling.
        """
        table = with_defaults(table, {"segments": "", "column": 0}).reset_index(drop=True)
        table = self._without_errors(table)
        if self.zero_is_a_label and "cognate_set" in table:
            table["cognate_set"] = table["cognate_set"].str.replace(_ZERO, "zero", regex=True)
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

    def _without_errors(self, table: pd.DataFrame) -> pd.DataFrame:
        for name in {"form", "segments", "cognate_set", "partial_sets", "loan"}.intersection(table):
            texts = table[name].tolist()
            for at in [at for at, text in enumerate(texts) if text[:1] in "#E" and len(text) > 2]:
                if not self._check(
                    texts[at], table["line"].iat[at], table["column"].iat[at], "bad cell"
                ):
                    table.loc[at, name] = ""
        return table

    def _with_question_marks(self, table: pd.DataFrame, forms: pd.Series) -> list[str]:
        """The cells, with each `?` that is a letter made safe from being read as a doubt."""
        cells = forms.tolist()
        found = question_marks.meanings(forms, table["language"], self.empty_cells)
        for at, meaning in found.items():
            cell, where = cells[at], (table["line"].iat[at], table["column"].iat[at])
            if self.keeps_question_marks:
                cells[at] = question_marks.replaced(cell, _KEPT)
            elif meaning == "glottal stop":
                cells[at] = question_marks.replaced(cell, "ʔ")
                self.report(*where, f"the ? in '{cell[:60]}' is read as ʔ", "? for a glottal stop")
            elif meaning != "doubt":
                why = "it was saved in an encoding without IPA" if meaning == "lost" else "a doubt"
                message = f"the ? in '{cell[:60]}' may be a glottal stop, or {why}. "
                self.report(*where, message + question_marks.CHOOSE, "unclear ?", "bad cell")
                cells[at] = ""
        return cells

    def _synonyms(self, table: pd.DataFrame, is_cut: np.ndarray) -> tuple[np.ndarray, pd.DataFrame]:
        """How many words each row has, and a row for each of them."""
        troubles: dict[str, _Trouble] = {}
        forms = table["form"].mask(is_cut, "") if is_cut.any() else table["form"]
        texts = (
            forms.tolist()
            if self.transcription == "asjp"
            else self._with_question_marks(table, forms)
        )
        codes, distinct = pd.factorize(np.array(texts, object))
        codes[is_cut] = len(distinct) + np.arange(is_cut.sum())
        cells = chain(
            (self._split(text, troubles) for text in distinct),
            ([Word(form)] for form in table["form"][is_cut]),
        )
        counts, found = _words_by_row(cells, codes)
        for at in [at for at, text in enumerate(texts) if text in troubles] if troubles else []:
            self.report(table["line"].iat[at], table["column"].iat[at], *troubles[texts[at]])
        words = table.loc[table.index.repeat(counts)].reset_index(drop=True)
        words["form"] = pd.Series(found["form"], dtype=str)
        if any(notes := found["comment"]):
            given = words["comment"].tolist() if "comment" in words else [""] * len(notes)
            words["comment"] = [f"{a} {b}".strip() for a, b in zip(notes, given, strict=True)]
        if "cognate_set" in words and counts.max(initial=0) > 1:
            words["cognate_set"] = [
                label
                for cell, count in zip(table["cognate_set"].tolist(), counts.tolist(), strict=True)
                for label in ([cell] if count == 1 else deal_labels(cell, count))
            ]
        return counts, _with_marks(words, found["loan"].astype(bool))

    def _split(self, cell: str, troubles: dict[str, _Trouble]) -> list[Word]:
        try:
            words = split_cell(cell, self.transcription == "asjp")
        except BadCell as error:
            troubles[cell] = error.args[0], error.args[1], "bad cell"
            return []
        if not words and re.search(r"\w", cell) and not is_missing(cell):
            troubles[cell] = f"'{cell[:60]}' holds no word: skipped", "cell without a word", "note"
        if _KEPT in cell:
            return [word._replace(form=word.form.replace(_KEPT, "?")) for word in words]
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


def _words_by_row(
    cells: Iterable[list[Word]], codes: np.ndarray
) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    """From the words of each distinct cell, each row's count, and each field of all rows' words.

    Keeping an object for each cell and each word would double the memory of a large table.
    """
    sizes, fields = [], list[object]()
    for words in cells:
        sizes.append(len(words))
        fields.extend(chain.from_iterable(words))
    starts, at = take_runs(np.cumsum([0, *sizes]), codes)
    counts = np.diff(starts)
    columns = np.array(fields, object).reshape(-1, len(Word._fields)).T
    return counts, {name: column[at] for name, column in zip(Word._fields, columns, strict=True)}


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
