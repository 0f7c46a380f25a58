"""Finding the layout of a wide sheet, on the assumption that its languages are in columns."""

import re
from collections import Counter
from itertools import pairwise
from statistics import median

import numpy as np

from lexiphy.support.errors import LexiphyError, some
from lexiphy.wordlists.concepts import is_basic, key
from lexiphy.wordlists.headers import CONCEPT_FACTS, LANGUAGE_FACTS, role_of, split_title, squeeze
from lexiphy.wordlists.layouts import evidence
from lexiphy.wordlists.layouts.evidence import (
    LETTER,
    NUMBER,
    TEXT,
    basic,
    capitalised,
    other_script,
    phonetic,
    spread,
)
from lexiphy.wordlists.layouts.labels import find_labels, find_row_per_set, labels_come_first
from lexiphy.wordlists.layouts.layout import Layout, Roles, option
from lexiphy.wordlists.layouts.sheet import Sheet
from lexiphy.wordlists.layouts.stated import UNNAMED

_HEAD = 100
# Languages that glosses are often given in. A column so headed may be either.
_GLOSS_LANGUAGES = frozenset(
    """english eng en spanish español espanol castellano french français francais german deutsch
    portuguese português portugues russian chinese mandarin indonesian malay tokpisin bislama
    swahili hausa hindi nepali thai japanese arabic dutch""".split()  # noqa: SIM905
)
# Headers of numbers that are also short for languages, such as Latin and Norwegian.
_ALSO_LANGUAGES = frozenset(["lat", "lon", "no", "nr", "num", "n", "id"])
_ABOUT_A_WORD = ("cognate_set", "loan", "comment", "segments")


class WideFinder:
    """Gives each row and column a role, starting from those that the user stated.

    Attributes:
        rows, columns: The roles so far; an empty one is undecided.
        names: The row of the languages' names.
        glosses: The column of the concepts' glosses.
    """

    def __init__(self, sheet: Sheet, rows: Roles, columns: Roles) -> None:
        self.sheet, self.cells, self.stated = sheet, sheet.cells, (rows, columns)
        self.rows = np.array([rows.get(at, "") for at in sheet.rows.tolist()], object)
        self.columns = np.array([columns.get(at, "") for at in sheet.columns.tolist()], object)
        self.filled, self.text = sheet.classes >= NUMBER, sheet.classes == TEXT
        self._find_names_and_glosses()
        self._find_blocks()
        self._judge_columns()
        self._judge_rows()
        self.from_zero = find_labels(sheet, self.rows, self.columns, self.names, self.glosses)
        self._judge_the_unnamed()
        find_row_per_set(sheet, self.rows, self.columns, self.names, self.glosses)
        self.rows[self.rows == ""], self.columns[self.columns == ""] = "words", "words"

    def layout(self) -> Layout:
        rows, columns = (
            {at: role for at, role in zip(numbers.tolist(), roles, strict=True) if role != "words"}
            for numbers, roles in ((self.sheet.rows, self.rows), (self.sheet.columns, self.columns))
        )
        kind = self.sheet.kind
        rows, columns = (rows, columns) if kind == "columns" else (columns, rows)
        return Layout(kind, rows, columns, zero_is_a_label=self.from_zero)

    def languages(self) -> list[str]:
        return list(dict.fromkeys(filter(None, self.cells[self.names, self.columns == "words"])))

    def concepts(self) -> list[str]:
        cells = self.cells[np.ix_(self.rows == "words", self.columns == "concept")]
        return list(dict.fromkeys(filter(None, cells.T.ravel())))

    def support(self) -> int:
        """Points for this way round. A corner cell may head its row as well as its column."""
        rows, columns = self.rows == "words", self.columns == "words"
        by_concept = [self._row(at, columns) for at in spread(np.flatnonzero(rows).tolist(), 30)]
        by_language = [
            self._column(at, rows) for at in spread(np.flatnonzero(columns).tolist(), 30)
        ]
        points = evidence.support(self.languages(), self.concepts(), by_concept, by_language)
        corner = {role_of(text) for text in self.cells[: self.names + 1, self.glosses]}
        heads = "concept" if self.sheet.kind == "columns" else "language"
        return points + 2 * (heads in corner) - 3 * (self._looks_wrong() is not None)

    def doubt(self) -> str | None:
        """Why this layout should not be used unasked."""
        glosses = [key(text) for text in self.cells[self.rows == "words", self.glosses] if text]
        is_plain = "shared_cognate_set" not in self.columns and sum(self.rows == "language") == 1
        if is_plain and len(glosses) > 3 and len(set(glosses)) <= len(glosses) / 2:
            return (
                "most concepts come more than once, as in a long table. Name its columns with "
                f"--column language=HEADER, or confirm a wide sheet with --layout {self.sheet.kind}"
            )
        return self._looks_wrong()

    def _looks_wrong(self) -> str | None:
        corner, names = self.cells[self.names, self.glosses], self.languages()
        starts_with_data = is_basic(corner) and key(corner) != "name" and not role_of(corner)
        for role, texts, at, axis, is_data in (
            ("language", names, self.sheet.rows[self.names], 0, starts_with_data),
            ("concept", self.concepts(), self.sheet.columns[self.glosses], 1, False),
        ):
            is_stated = role in self.stated[axis].values()
            if not is_stated and capitalised(texts) < 0.5 and (is_data or phonetic(texts) > 0.3):
                return (
                    f"{some(texts, 3)} look like words, not like {role}s. Add the {role}s, or say "
                    f"where they are, as in {option(role, at, self.sheet.axes[axis])}"
                )
        return None

    def _row(self, row: int, columns: np.ndarray) -> list[str]:
        return self.cells[row, columns & self.filled[row]].tolist()

    def _column(self, column: int, rows: np.ndarray) -> list[str]:
        return self.cells[rows & self.filled[:, column], column].tolist()

    def _find_names_and_glosses(self) -> None:
        """The names stand in the rows above the words, and the glosses in the columns before."""
        rows = (self.rows != "skip") & ((self.sheet.classes > 0).sum(axis=1) > 1)
        texts, filled = self.text[rows].sum(axis=0), self.filled[rows].sum(axis=0)
        for at in np.flatnonzero(texts < filled / 3).tolist() if rows.sum() < 27 else ():
            letters = self.cells[rows & (self.sheet.classes[:, at] == LETTER), at].tolist()
            texts[at] += len(letters) * (len(set(letters)) == len(letters))
        wordy = (texts >= filled / 3) & (texts >= min(2, rows.sum() - 1)) & (texts > 0)
        wordy &= np.isin(self.columns, ["", "words", "concept"])
        if wordy.sum() < 2:
            wordy = (filled > 0) & (self.columns != "skip")
        if wordy.sum() < 2 or rows.sum() < 2:
            raise LexiphyError("no table found: a word list needs a header and a row of words")
        self.glosses = self._gloss_column(rows, wordy)
        self.columns[self.glosses] = "concept"
        wordy[: self.glosses + 1] &= ~wordy[self.glosses + 1 :].any()
        wordy[self.glosses] = False
        texts = self.cells[np.ix_(rows, wordy)][self.text[np.ix_(rows, wordy)]]
        self.words = list(spread(texts))
        self.head = self._head(wordy)
        if not (free := [at for at in self.head if self.rows[at] in ("", "language")]):
            raise LexiphyError("no row is left for the names of the languages")
        self.names = max(free, key=lambda at: self._as_names(at, wordy))
        for at in self.head:
            self.rows[at] = self.rows[at] or self._role_in_head(at, wordy)

    def _gloss_column(self, rows: np.ndarray, wordy: np.ndarray) -> int:
        if "concept" in self.columns:
            return int(np.argmax(self.columns == "concept"))
        top = np.flatnonzero(rows)[:4]
        candidates = np.flatnonzero(self.filled[rows].any(axis=0) & (self.columns == "")).tolist()

        def merit(at: int) -> tuple[bool, float, bool, bool]:
            texts = self._column(at, rows)
            titles = self.cells[top[:2], at].tolist()
            is_titled = any(split_title(title)[1] == "concept" for title in titles)
            count = basic(texts)
            is_english = wordy[at] and count >= max(2, len(set(texts[:1000])) / 25)
            is_full = len(set(texts)) >= 0.2 * rows.sum() and len(texts) >= 0.3 * rows.sum()
            is_other = role_of(titles[0]) not in ("", "concept", "language", "form")
            is_latin = other_script(texts) < 0.5
            return (
                is_titled and wordy[at],
                is_english,
                wordy[at] and is_full and not is_other,
                is_latin,
            )

        return max(dict.fromkeys(candidates[:12] + candidates[-2:]), key=merit)

    def _title(self, row: int) -> str:
        """A row's gloss, or else the text before it."""
        edge = self.cells[row, : self.glosses + 1][self.text[row, : self.glosses + 1]]
        return self.cells[row, self.glosses] or (edge[0] if len(edge) else "")

    def _head(self, wordy: np.ndarray) -> list[int]:
        """The rows down to the first that could be names, and then those unlike the words."""
        stated = np.flatnonzero(self.rows == "language")
        head, is_named = [], False
        for at in range(max(min(len(self.rows) - 1, _HEAD), stated[0] + 1 if len(stated) else 0)):
            if is_named and (
                self.rows[at] == "words"
                or not self._is_unlike_words(at, wordy)
                or labels_come_first(self.sheet.classes[at:, wordy])
            ):
                break
            head.append(at)
            is_named |= at in stated if len(stated) else self._as_names(at, wordy)[1]
        return head if is_named else head[:5]

    def _as_names(self, row: int, wordy: np.ndarray) -> tuple[bool, bool, bool, int, bool]:
        """How well a row would do as the names, for comparison. The second says if it can."""
        cells = self.cells[row, wordy].tolist()
        names = [text for text in cells if text]
        role, distinct = role_of(self._title(row)), set(map(key, names))
        numbers = (self.sheet.classes[row, wordy] == NUMBER).sum()
        is_fit = (
            role not in (*LANGUAGE_FACTS, "comment", "source")
            and len(names) >= 0.3 * len(cells)
            and evidence.share(
                lambda text: role_of(text) and key(text) not in _ALSO_LANGUAGES, names
            )
            < 0.7
            and (numbers < len(names) / 2 or role in ("language", "concept"))
        )
        is_titled = role == "language" or key(self._title(row)) == "name"
        is_latin = other_script(names) < 0.5
        # Nearly as many different names count as equally many, so that the first such row wins.
        many = round(4 * len(distinct) / len(cells)) if len(distinct) * 8 > len(cells) else 0
        return self.rows[row] == "language", is_fit, is_titled, many, is_latin

    def _is_unlike_words(self, row: int, wordy: np.ndarray) -> bool:
        texts, title = self._row(row, wordy), self._title(row)
        if self.rows[row]:
            return True
        if not texts:
            return not is_basic(title) and not self.sheet.classes[row, wordy].any()
        if self._describes(row, wordy) or evidence.share(role_of, texts) > 0.7 and len(texts) > 1:
            return True
        if other_script(texts) > 0.6 > 2 * other_script(self.words):
            return True
        has_capitals = capitalised(texts) > 0.6 and capitalised(self.words) < 0.6
        is_heading = not title or bool(role_of(title)) or key(title) in _GLOSS_LANGUAGES
        return has_capitals and (is_heading or len(texts) > 3 and capitalised(self.words) < 0.15)

    def _describes(self, row: int, columns: np.ndarray, is_late: bool = False) -> str:
        """What a row says of the languages. `family` and `long` are glosses too: the cells tell."""
        title, texts = self._title(row), self._row(row, columns)
        role = role_of(title)
        if texts and (self.sheet.classes[row, columns] == NUMBER).sum() > 0.8 * len(texts):
            role = "longitude" if key(title) == "long" and role_of(title) == "" else role
            return role if role in LANGUAGE_FACTS else "" if is_late and not role else "about"
        has_capitals = capitalised(texts) > max(0.5, capitalised(self.words) + 0.3)
        if role in LANGUAGE_FACTS:
            is_gloss = role in ("family", "genus") and texts and not has_capitals
            return "" if is_gloss and (is_late or phonetic(texts) or title.islower()) else role
        is_no_gloss = role in ("id", "comment", "source") and not title.islower()
        return "about" if role and has_capitals and role != "concept" or is_no_gloss else ""

    def _role_in_head(self, row: int, wordy: np.ndarray) -> str:
        texts = self._row(row, wordy)
        if row == self.names:
            return "language"
        if role := self._describes(row, wordy):
            return role if len(texts) > 1 or role != "about" or row > self.names else "skip"
        titles = [title for title in self.cells[row].tolist() if title]
        if len(titles) > 1 and evidence.share(role_of, titles) >= 0.5:
            return "header"
        is_title = row < self.names and len(set(texts)) <= 1 and len(texts) < 0.6 * wordy.sum()
        return "skip" if is_title or not texts else "about"

    def _find_blocks(self) -> None:
        """The glosses start again where their title does, or the languages. So may the names."""
        titles = [squeeze(title) for title in self.cells[self.names].tolist()]
        body = self.rows == ""
        is_wordy = self.text[body].sum(axis=0) > self.filled[body].sum(axis=0) / 2
        after = [at for at in range(self.glosses + 1, len(titles)) if is_wordy[at]]
        corner, seen = titles[self.glosses], set()
        for at, following in pairwise(after):
            starts_again = titles[following] in seen and titles[at] not in seen
            is_first = titles[following] == titles[after[0]] != "" and not role_of(
                titles[following]
            )
            if titles[at] == corner != "" or starts_again and is_first:
                self.columns[at] = self.columns[at] or "concept"
            elif titles[at]:
                seen.add(titles[at])
        named = self.filled[self.names] & (self.columns == "")
        same = (self.cells[:, named] == self.cells[self.names, named]).sum(axis=1)
        is_again = (same > named.sum() / 2) & (same > 1)
        corners = self.cells[:, self.glosses]
        for at in np.flatnonzero(corners == corners[self.names]).tolist():
            texts = self._row(at, named)
            is_again[at] |= capitalised(texts) > 0.7 and capitalised(self.words) < 0.5
        self.rows[is_again & body] = "language"

    def _judge_columns(self) -> None:
        body = self.rows == ""
        headers = [self.names, *np.flatnonzero(self.rows == "header").tolist()]
        titles = self.cells[self.names].tolist()
        counts = Counter(map(key, titles))
        stems = Counter(key(split_title(title)[0]) for title in titles)
        open_ = np.flatnonzero(self.columns == "").tolist()
        samples = {at: list(spread(self._column(at, body), 60)) for at in open_}
        usual = median([_mean_length(texts) for texts in samples.values() if texts] or [0])
        is_edge = True
        for at in open_:
            is_edge &= self.columns[at - 1] != "" or not samples.get(at - 1)
            if is_edge and at > self.glosses and labels_come_first(self.sheet.classes[body, at:].T):
                is_edge = False
            stem, role = split_title(titles[at])
            under = [role_of(self.cells[row, at]) for row in headers[1:]]
            is_paired = stems[key(stem)] > 1 if stem else counts[key(titles[at])] > 1
            role, is_paired = (under[-1], True) if under and under[-1] else (role, is_paired)
            if key(titles[at]) in _ALSO_LANGUAGES and self.text[body, at].any():
                role = ""
            if role == "cognate_set" and not is_edge and not self.text[body, at].any():
                continue  # `find_labels` tells which words they go with
            if role in _ABOUT_A_WORD and is_paired and not is_edge:
                self.columns[at] = role
            elif role == "form":
                is_spelling = _is_spelling([self.cells[row, at] for row in headers])
                self.columns[at] = "comment" if is_paired and is_spelling else ""
            elif role and (role != "cognate_set" or is_edge) and (not stem or role != "other"):
                self.columns[at] = role if role in CONCEPT_FACTS else "about"
            elif self._is_description(at, samples[at], usual, is_edge):
                self.columns[at] = "about"

    def _is_description(self, column: int, texts: list[str], usual: float, is_edge: bool) -> bool:
        """Item numbers, second glosses, categories and prose."""
        body, title = self.rows == "", self.cells[self.names, column]
        classes = self.sheet.classes[body & self.filled[:, column], column]
        if not texts:
            return False
        if np.isin(classes, [NUMBER, LETTER]).mean() > 0.8:
            return is_edge and (len(texts) > 3 or NUMBER in classes)
        if _mean_length(texts) > max(20, 3 * usual):
            return True
        if other_script(texts) > 0.6 > 2 * other_script(self.words):
            return True
        if (
            len(texts) >= 20
            and len(set(texts)) <= len(texts) / 4
            and (classes == TEXT).mean() > 0.8
        ):
            return True
        if not is_edge or phonetic(texts) > 0.02:
            return False
        corner = key(self.cells[self.names, self.glosses])
        is_translation = corner in _GLOSS_LANGUAGES or phonetic(self.words) > 0.2 and len(texts) > 9
        return column < self.glosses or key(title) in _GLOSS_LANGUAGES and is_translation

    def _judge_rows(self) -> None:
        columns = self.columns == ""
        columns &= self.text[self.rows == ""].any(axis=0)
        has_words = self.sheet.classes[:, columns].sum(axis=1)
        is_wordy = self.text[:, columns].sum(axis=1)
        last = np.flatnonzero(is_wordy).max(initial=0)
        titles = Counter(map(key, self.cells[:, self.glosses].tolist()))
        for at in np.flatnonzero(self.rows == "").tolist():
            title = self._title(at)
            role = role_of(title)
            if not has_words[at]:
                is_gloss = bool(self.cells[at, self.columns == "concept"].any())
                self.rows[at] = "" if is_gloss or self.filled[at].sum() > 1 else "skip"
            elif role == "cognate_set" and not is_wordy[at]:
                continue
            elif role in _ABOUT_A_WORD and titles[key(title)] > 1:
                self.rows[at] = role
            elif role and role != "cognate_set" or key(title) == "long" or at > last + 1:
                self.rows[at] = self._describes(at, columns, is_late=at <= last)

    def _judge_the_unnamed(self) -> None:
        """Text without a name or a gloss is an error for the reader, unless it stands apart."""
        has_name = np.array((self.cells[self.rows == "language"] != "").any(axis=0))
        has_gloss = np.array((self.cells[:, self.columns == "concept"] != "").any(axis=1))
        has_name[1:] |= self.columns[:-1] == "next_cognate_set"
        has_gloss[1:] |= self.rows[:-1] == "next_cognate_set"
        for roles, named, numbers, stated in (
            (self.rows, has_gloss, self.sheet.rows, self.stated[0]),
            (self.columns, has_name, self.sheet.columns, self.stated[1]),
        ):
            unnamed = (roles == "") & ~named
            if UNNAMED in stated and not unnamed.any():
                raise LexiphyError("nothing is unnamed, so that option has no effect")
            roles[unnamed] = stated.get(UNNAMED, "")
            last = np.flatnonzero(named).max(initial=0)
            gaps = np.flatnonzero(np.diff(numbers[last:]) > 1)
            if len(gaps):
                roles[last + gaps[0] + 1 :][roles[last + gaps[0] + 1 :] == ""] = "skip"


def _mean_length(texts: list[str]) -> float:
    return sum(len(text) - text.count(" ") for text in texts) / max(len(texts), 1)


def _is_spelling(titles: list[str]) -> bool:
    return any(re.search(r"(?i)(?:^|[\W_])(?:orth\w*|spelling)\W*$", title) for title in titles)
