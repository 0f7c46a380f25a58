"""Reading a sheet with languages along one edge and concepts along the other, by its layout."""

from bisect import bisect
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import pandas as pd

from lexiphy.support.errors import LexiphyError
from lexiphy.wordlists.concepts import key
from lexiphy.wordlists.entries import Entries, Level
from lexiphy.wordlists.headers import (
    CONCEPT_FACTS,
    LANGUAGE_FACTS,
    fact_name,
    role_of,
    split_title,
    squeeze,
)
from lexiphy.wordlists.layouts.evidence import EMPTY, NUMBER
from lexiphy.wordlists.layouts.layout import COMPANIONS, Layout, option, place_name
from lexiphy.wordlists.layouts.sheet import Sheet
from lexiphy.wordlists.same_gloss import Concepts
from lexiphy.wordlists.wordlist import Wordlist

_WORDS = ("words", "synonyms")


@dataclass
class _Block:
    """The rows under one row of names, or the columns after one column of glosses."""

    edge: int
    words: list[int]
    companions: dict[int, tuple[str, int]]  # the role, and the words that it goes with
    descriptions: list[int]


def read_wide(sheet: Sheet, layout: Layout, entries: Entries) -> Wordlist:
    return _Reader(sheet, layout, entries).read()


class _Reader:
    """Ticks off each cell that it uses, so that the others can be reported."""

    def __init__(self, sheet: Sheet, layout: Layout, entries: Entries) -> None:
        self.sheet, self.cells, self.entries = sheet, sheet.cells, entries
        self.rows, self.columns = (
            [getattr(layout, axis).get(at, "words") for at in numbers.tolist()]
            for axis, numbers in zip(sheet.axes, (sheet.rows, sheet.columns), strict=True)
        )
        for role, roles, axis in zip(
            ("language", "concept"), (self.rows, self.columns), sheet.axes, strict=True
        ):
            if role not in roles:
                raise LexiphyError(f"in the layout, none of the filled {axis} is the {role}")
        self.used = sheet.classes < NUMBER
        self.concepts = Concepts(entries)

    def read(self) -> Wordlist:
        downs = _blocks(self.rows, "language", self.cells[:, self.columns.index("concept")])
        acrosses = _blocks(self.columns, "concept", self.cells[self.rows.index("language")])
        tables = [self._read_block(down, across) for down in downs for across in acrosses]
        headings = np.ix_(
            [role not in (*_WORDS, *COMPANIONS, "skip") for role in self.rows],
            [role not in (*_WORDS, *COMPANIONS, "skip") for role in self.columns],
        )
        self.used[headings] = True
        self.used[[role == "header" for role in self.rows]] = True
        lines, columns = self.sheet.places(*np.nonzero(~self.used))
        self.entries.skip(
            zip(lines.tolist(), columns.tolist(), self.cells[~self.used], strict=True)
        )
        return self.entries.wordlist(pd.concat(tables, ignore_index=True).fillna(""))

    def _place(self, row: int, column: int) -> tuple[int, int]:
        line, at = self.sheet.places(row, column)
        return int(line), int(at)

    def _read_block(self, down: _Block, across: _Block) -> pd.DataFrame:
        filled = self.sheet.classes[np.ix_(down.words, across.words)] >= NUMBER
        languages = self._languages(down, across, filled)
        concepts = self._concepts(down, across, filled, set(languages.values()))
        self._describe("language", languages, down, across)
        self._describe("concept", concepts, across, down)
        rows, columns = np.array(list(concepts), int), np.array(list(languages), int)
        names, glosses = (np.array(list(of.values()), object) for of in (languages, concepts))
        about = self._about(down, across, rows, columns)
        self.used[np.ix_(rows, columns)] = True
        told = self.sheet.classes[np.ix_(rows, columns)] != EMPTY
        for _, cells in about:
            told |= cells != ""
        for name, count in zip(names, (~told).sum(axis=0).tolist(), strict=True):
            self.entries.empty_cells[name] += count
        down_at, across_at = np.nonzero(told)
        at = rows[down_at], columns[across_at]
        line, column = self.sheet.places(*at)
        table = {
            "language": names[across_at],
            "concept": glosses[down_at],
            "form": self.cells[at],
            **{role: cells[told] for role, cells in about},
        }
        return pd.DataFrame(table, dtype=str).assign(line=line, column=column)

    def _about(
        self, down: _Block, across: _Block, rows: np.ndarray, columns: np.ndarray
    ) -> list[tuple[str, np.ndarray]]:
        """For each kind of companion, a cell for each cell of words."""
        found: dict[str, np.ndarray] = defaultdict(
            lambda: np.full((len(rows), len(columns)), "", object)
        )
        for block, own, others, turn in (
            (down, rows, columns, False),
            (across, columns, rows, True),
        ):
            cells, used = (self.cells.T, self.used.T) if turn else (self.cells, self.used)
            position = {line: at for at, line in enumerate(own.tolist())}
            for line, (role, owner) in block.companions.items():
                if owner in position:
                    target = (found[role].T if turn else found[role])[position[owner]]
                    texts = cells[line, others]
                    target += np.where((target != "") & (texts != ""), "; " + texts, texts)
                    used[line, others] = True
        for at in across.descriptions:
            if self.columns[at] == "shared_cognate_set":
                has_word = self.sheet.classes[np.ix_(rows, columns)] >= NUMBER
                found["cognate_set"] = np.where(has_word, self.cells[rows, at][:, None], "")
                self.used[rows, at] = True
        return list(found.items())

    def _languages(self, down: _Block, across: _Block, filled: np.ndarray) -> dict[int, str]:
        languages: dict[int, str] = {}
        name, seen = "", set()
        for at, has_words in zip(across.words, map(np.any, filled.T), strict=True):
            source = _source_of_name(self.cells[down.edge], self.columns, at)
            text, place = self.cells[down.edge, source], self._place(down.edge, source)
            stem, role = split_title(text)
            if text and self.columns[at] == "words":
                name = self.entries.name(
                    "language", stem if stem and role == "form" else text, *place
                )
                if name in seen:
                    message = f"'{text}' comes twice: its words are synonyms"
                    self.entries.report(*place, message, "repeated language")
            elif self.columns[at] == "words" or not name:
                if has_words:
                    row = down.words[filled[:, across.words.index(at)].argmax()]
                    self._unnamed("language", row, at, self._place(row, at))
                    self.used[down.words, at] = True
                continue
            languages[at] = name
            seen.add(name)
            self.used[down.edge, [at, source]] = True
        return languages

    def _concepts(
        self, down: _Block, across: _Block, filled: np.ndarray, languages: set[str]
    ) -> dict[int, str]:
        shared = [at for at in across.descriptions if self.columns[at] == "shared_cognate_set"]
        glosses = self.cells[:, across.edge]
        self.concepts.start_block(glosses[down.words].tolist(), languages)
        concepts: dict[int, str] = {}
        name = ""
        for at, cells in zip(down.words, filled, strict=True):
            source = _source_of_name(glosses, self.rows, at)
            gloss, place = glosses[source], self._place(source, across.edge)
            self.used[[at, source], across.edge] = True
            label = self.cells[at, shared[0]] if shared else None
            if not cells.any():
                if gloss:
                    self.entries.report(
                        *place, f"no words for '{gloss[:40]}'", "gloss without words"
                    )
                continue
            if gloss and (self.rows[at] == "words" or not name):
                name = self.concepts.name(gloss, label, *place)
            elif not name or self.rows[at] == "words" and not label:
                self._unnamed("concept", at, across.words[cells.argmax()], place)
                self.used[at, across.words] = True
                continue
            concepts[at] = name
        return concepts

    def _unnamed(self, kind: str, row: int, column: int, place: tuple[int, int]) -> None:
        axis = self.sheet.axes[kind == "language"]
        number = self.sheet.columns[column] if kind == "language" else self.sheet.rows[row]
        synonyms = option("synonyms", number, axis)
        message = (
            f"'{self.cells[row, column][:40]}' has no {kind}. If {place_name(number, axis)} goes "
            f"on from the one before, say {synonyms} (or =unnamed for all such); the roles comment "
            f"and skip work likewise. Else add the {kind}, or quote a cell that holds the separator"
        )
        # A cell too many may have pushed the row's words under the wrong names.
        level: Level = "error" if axis == "columns" else "bad cell"
        self.entries.report(*place, message, f"words without a {kind}", level)

    def _describe(self, kind: str, names: dict[int, str], own: _Block, other: _Block) -> None:
        """Keep the descriptions of each language or concept, and what heads its companions."""
        turn = kind == "concept"
        cells, used = (self.cells.T, self.used.T) if turn else (self.cells, self.used)
        roles, numbers = (
            (self.columns, self.sheet.columns) if turn else (self.rows, self.sheet.rows)
        )
        owners = {at: at for at in names} | {
            at: owner for at, (_, owner) in other.companions.items() if owner in names
        }
        for line in (own.edge, *own.descriptions):
            title = self._title(line, other.edge, turn) or place_name(
                numbers[line], self.sheet.axes[turn]
            )
            is_fact = roles[line] in (*LANGUAGE_FACTS, *CONCEPT_FACTS)
            fact = roles[line] if is_fact else fact_name(title)
            for at, owner in owners.items() if roles[line] != "shared_cognate_set" else ():
                text = cells[line, at]
                if used[line, at]:
                    continue
                used[line, at] = True
                if at != owner and (
                    squeeze(text) == squeeze(cells[line, owner])
                    or role_of(text)
                    or split_title(text)[1]
                ):
                    continue
                name = fact if at == owner else f"{fact_name(title)} 2"
                place = self._place(at, line) if turn else self._place(line, at)
                self.entries.describe(kind, names[owner], name, text, *place, join=not is_fact)

    def _title(self, line: int, edge: int, turn: bool) -> str:
        """A description's heading: where it meets the names or glosses, or else near there."""
        cells = self.cells[:, line] if turn else self.cells[line]
        others = self.rows if turn else self.columns
        heads = [at for at, role in enumerate(others[:20]) if role not in (*_WORDS, *COMPANIONS)]
        return cells[edge] or next(
            (cells[at] for at in heads if others[at] != "skip" and cells[at]), ""
        )


def _source_of_name(titles: np.ndarray, roles: list[str], at: int) -> int:
    """Words that follow their labels, spelling or own glosses may leave the name to those."""
    follows = at > 0 and (
        roles[at - 1] in ("next_cognate_set", "comment")
        or roles[at - 1] == "concept"
        and roles.count("concept") > 1
    )
    return at - 1 if not titles[at] and follows and not role_of(titles[at - 1]) else at


def _blocks(roles: list[str], edge_role: str, titles: np.ndarray) -> list[_Block]:
    """A description goes with the next edge if no words stand between, else with the last."""
    blocks = [_Block(at, [], {}, []) for at, role in enumerate(roles) if role == edge_role]
    current, waiting = 0, list[int]()
    for at, role in enumerate(roles):
        if role in (edge_role, *_WORDS):
            current += role == edge_role and at != blocks[current].edge
            blocks[current].descriptions += waiting
            blocks[current].words += [at] * (role != edge_role)
            waiting = []
        elif role in COMPANIONS:
            blocks[current].companions[at] = role, at
        elif role not in ("skip", "header"):
            waiting.append(at)
    blocks[current].descriptions += waiting
    for block in blocks:
        _find_owners(block, roles, titles)
    return blocks


def _find_owners(block: _Block, roles: list[str], titles: np.ndarray) -> None:
    """`Tamil notes` goes with the nearest `Tamil`; any other companion with the words before it."""
    named = defaultdict(list)
    for at in block.words if block.companions else []:
        named[_subject(titles[_source_of_name(titles, roles, at)])].append(at)
    named.pop("", None)
    for at, (role, _) in block.companions.items():
        position = bisect(block.words, at) - (role != "next_cognate_set")
        near = block.words[position] if 0 <= position < len(block.words) else -1
        owners = named.get(_subject(titles[at]), [near])
        owner = near if near in owners else min(owners, key=lambda other: abs(other - at))
        block.companions[at] = role.removeprefix("next_"), owner


def _subject(title: str) -> str:
    stem, role = split_title(title)
    return key(stem if role else title)
