"""Finding the layout of a wide sheet, on the assumption that its languages are in columns."""

import re
from collections import Counter
from itertools import pairwise
from statistics import median

import numpy as np

from lexiphy.support.errors import LexiphyError, some
from lexiphy.wordlists.concepts import is_basic, key
from lexiphy.wordlists.headers import CONCEPT_FACTS, role_of, split_title, squeeze
from lexiphy.wordlists.layouts import evidence
from lexiphy.wordlists.layouts.edges import ALSO_LANGUAGES, GLOSS_LANGUAGES, EdgeFinder
from lexiphy.wordlists.layouts.evidence import (
    LETTER,
    NUMBER,
    TEXT,
    capitalised,
    other_script,
    phonetic,
    spread,
)
from lexiphy.wordlists.layouts.labels import find_labels, find_row_per_set, labels_come_first
from lexiphy.wordlists.layouts.layout import Layout, Roles, option
from lexiphy.wordlists.layouts.sheet import Sheet
from lexiphy.wordlists.layouts.stated import UNNAMED

_ABOUT_A_WORD = ("cognate_set", "loan", "comment", "segments")


class WideFinder(EdgeFinder):
    """Gives every row and column a role."""

    def __init__(self, sheet: Sheet, rows: Roles, columns: Roles) -> None:
        super().__init__(sheet, rows, columns)
        self._find_blocks()
        self._skip_margins()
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

    def _find_blocks(self) -> None:
        """The glosses start again where their title does, or the languages. So may the names."""
        titles = [squeeze(title) for title in self.cells[self.names].tolist()]
        body = self.rows == ""
        is_wordy = self.text[body].sum(axis=0) > self.filled[body].sum(axis=0) / 2
        after = [at for at in range(self.glosses + 1, len(titles)) if is_wordy[at]]
        corner, seen = titles[self.glosses], set()
        for at, following in pairwise(after) if body.any() else ():
            starts_again = titles[following] in seen and titles[at] not in seen
            is_first = titles[following] == titles[after[0]] != "" and not role_of(
                titles[following]
            )
            is_copy = (self.cells[body, at] == self.cells[body, self.glosses]).mean() > 0.9
            is_copy = is_copy and not titles[following] and self.filled[body, at].sum() > 3
            is_titled = titles[at] == corner != "" and phonetic(self._column(at, body)) < 0.1
            if is_titled or is_copy or starts_again and is_first:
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

    def _skip_margins(self) -> None:
        """A title or a footnote may stand in line with the names, but has nothing under it."""
        others = np.arange(len(self.rows)) != self.names
        used = [self.glosses, *np.flatnonzero(self.sheet.classes[others].any(axis=0)).tolist()]
        for margin in (self.columns[: min(used)], self.columns[max(used) + 1 :]):
            margin[margin == ""] = "skip"

    def _judge_columns(self) -> None:
        body = self.rows == ""
        headers = [self.names, *np.flatnonzero(self.rows == "header").tolist()]
        titles = self.cells[self.names].tolist()
        counts = Counter(map(key, titles))
        stems = Counter(key(split_title(title)[0]) for title in titles)
        open_ = np.flatnonzero(self.columns == "").tolist()
        samples = {at: list(spread(self._column(at, body), 60)) for at in open_}
        usual = median([_mean_length(texts) for texts in samples.values() if texts] or [0])
        is_edge, before = True, -1
        for at in reversed(open_) if self.is_mirrored else open_:
            is_edge &= self.columns[before] != "" or not samples.get(before)
            before = at
            if is_edge and at > self.glosses and labels_come_first(self.sheet.classes[body, at:].T):
                is_edge = False
            stem, role = split_title(titles[at])
            is_paired = stems[key(stem)] > 1 if stem else counts[key(titles[at])] > 1
            if len(headers) > 1 and role_of(under := self.cells[headers[-1], at]):
                role, is_paired = role_of(under), (self.cells[headers[-1]] == under).sum() > 1
            if key(titles[at]) in ALSO_LANGUAGES and self.text[body, at].any():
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
        is_translation = corner in GLOSS_LANGUAGES or phonetic(self.words) > 0.2 and len(texts) > 9
        return (
            column < self.glosses
            and not self.is_mirrored
            or key(title) in GLOSS_LANGUAGES
            and is_translation
        )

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
