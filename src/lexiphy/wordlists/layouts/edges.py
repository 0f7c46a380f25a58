"""Finding a wide sheet's row of names and column of glosses, and what stands around them."""

import numpy as np

from lexiphy.support.errors import LexiphyError
from lexiphy.wordlists.concepts import is_basic, key
from lexiphy.wordlists.headers import LANGUAGE_FACTS, role_of, split_title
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
from lexiphy.wordlists.layouts.labels import labels_come_first
from lexiphy.wordlists.layouts.layout import Roles
from lexiphy.wordlists.layouts.sheet import Sheet

_HEAD = 100
# Languages that glosses are often given in. A column so headed may be either.
GLOSS_LANGUAGES = frozenset(
    """english eng en spanish español espanol castellano french français francais german deutsch
    portuguese português portugues russian chinese mandarin indonesian malay tokpisin bislama
    swahili hausa hindi nepali thai japanese arabic dutch""".split()  # noqa: SIM905
)
# Headers of numbers that are also short for languages, such as Latin and Norwegian.
ALSO_LANGUAGES = frozenset(["lat", "lon", "no", "nr", "num", "n", "id"])


class EdgeFinder:
    """Gives roles to the rows above the words, starting from those that the user stated.

    Attributes:
        rows, columns: The roles so far; an empty one is undecided.
        names: The row of the languages' names.
        glosses: The column of the concepts' glosses.
        words: A sample of the cells that seem to be words.
    """

    def __init__(self, sheet: Sheet, rows: Roles, columns: Roles) -> None:
        self.sheet, self.cells, self.stated = sheet, sheet.cells, (rows, columns)
        self.rows = np.array([rows.get(at, "") for at in sheet.rows.tolist()], object)
        self.columns = np.array([columns.get(at, "") for at in sheet.columns.tolist()], object)
        self.filled, self.text = sheet.classes >= NUMBER, sheet.classes == TEXT
        self._find_names_and_glosses()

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
        self.is_mirrored = not wordy[self.glosses + 1 :].any() and wordy[: self.glosses].any()
        wordy[: self.glosses] &= self.is_mirrored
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

        def merit(at: int) -> tuple[bool, ...]:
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
                phonetic(texts) < 0.1,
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
        last = len(self.rows) - 1
        if (
            (stated[0] > last / 2 + 2 or stated[0] == last)
            if len(stated)
            else self._has_names_last(wordy)
        ):
            return [stated[0] if len(stated) else last]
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

    def _has_names_last(self, wordy: np.ndarray) -> bool:
        """As in a sheet that runs from right to left."""
        top = [text for at in range(min(3, len(self.rows) - 1)) for text in self._row(at, wordy)]
        names = self._row(len(self.rows) - 1, wordy)
        is_top_like_words = capitalised(top) < 0.1 and phonetic(top) > 0.2
        return is_top_like_words and capitalised(names) > 0.8 and self._as_names(-1, wordy)[1]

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
                lambda text: role_of(text) and key(text) not in ALSO_LANGUAGES, names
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
        is_heading = not title or bool(role_of(title)) or key(title) in GLOSS_LANGUAGES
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
