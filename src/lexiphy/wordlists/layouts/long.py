"""Finding the layout of a table with a word in each row."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import islice, permutations, zip_longest

from lexiphy.support.errors import LexiphyError, some
from lexiphy.wordlists.cells import is_missing
from lexiphy.wordlists.concepts import key
from lexiphy.wordlists.grid import Row, check_padding
from lexiphy.wordlists.headers import find_roles, role_of, squeeze
from lexiphy.wordlists.layouts import evidence
from lexiphy.wordlists.layouts.evidence import LETTER, NUMBER, TEXT, basic, share
from lexiphy.wordlists.layouts.layout import Layout, Roles, option

_KEYS = frozenset(["language", "concept", "form", "segments"])
_TITLE_ROWS = 100
_WIDEST = 40  # without telling headers, a table with more columns is wide
_LONGEST = 20_000


class _Columns:
    """The cells under a header, and which columns depend on which."""

    def __init__(self, rows: Sequence[Row], width: int) -> None:
        filled = [row.cells for row in rows if any(row.cells[1:])]
        reach = min(width, max(map(len, filled), default=0))
        check_padding(rows, reach)
        self.cells = [list(column) for column in islice(zip_longest(*filled, fillvalue=""), reach)]
        self.cells += [[""] * len(filled)] * (width - reach)
        self.size = len(filled)

    def distinct(self, *columns: int) -> int:
        return len(set(zip(*(self.cells[at] for at in columns), strict=True)))

    def filled(self, column: int) -> list[str]:
        return [text for text in evidence.spread(self.cells[column], 2000) if not is_missing(text)]

    def holds(self, column: int, *classes: int) -> bool:
        return evidence.mostly(self.filled(column), *classes)

    def follows(self, column: int, other: int) -> bool:
        """Whether `other` all but settles what `column` holds."""
        return self.distinct(column, other) <= 1.1 * self.distinct(other)

    def are_crossed(self, one: int, other: int) -> bool:
        """Whether each value of one comes with most of the other's, and mostly just once."""
        counts, pairs = (self.distinct(one), self.distinct(other)), self.distinct(one, other)
        is_dense = pairs >= 0.3 * counts[0] * counts[1] and pairs >= 0.5 * self.size
        return is_dense and pairs >= 1.5 * max(counts)

    def grouped(self, by: int, *columns: int) -> list[list[tuple[str, ...]]]:
        groups = defaultdict(list)
        for group, *cells in zip(*(self.cells[at] for at in (by, *columns)), strict=True):
            if all(cells):
                groups[group].append(tuple(cells))
        return list(groups.values())

    def labelled_words(self, roles: dict[str, int], labels: int) -> list[list[tuple[str, str]]]:
        return self.grouped(roles["concept"], roles["form"], labels)  # type: ignore[return-value]

    def from_zero(self, roles: dict[str, int]) -> bool:
        has_zero = not {"0", "0.0"}.isdisjoint(self.cells[roles["cognate_set"]])
        return has_zero and evidence.count_from_zero(
            self.labelled_words(roles, roles["cognate_set"])
        )

    def support(self, language: int, concept: int, form: int) -> int:
        names, glosses = (list(dict.fromkeys(self.cells[at])) for at in (language, concept))
        words = (
            [[word for (word,) in group] for group in self.grouped(by, form)]
            for by in (concept, language)
        )
        return evidence.support(names, glosses, *words)


def find_long(rows: list[Row], row_roles: Roles, stated: Roles, is_long: bool) -> Layout | None:
    """The layout, or None if the table is not long. With `is_long`, the user says that it is."""
    if {"language", "concept"} & set(row_roles.values()):  # these rows head a wide sheet, or blocks
        return Layout("long", row_roles, stated) if is_long else None
    rows = [row for row in rows if row_roles.get(row.line) != "skip"]
    at, is_header = _first_row(rows, row_roles, stated)
    titles = rows[at].cells
    roles = _stated_first(titles if is_header else [], stated)
    keys = _KEYS.intersection(roles)
    is_told = keys > {"language", "concept"}
    is_too_wide = len(titles) > _WIDEST and len(keys) < 2
    if not is_long and (is_too_wide or basic(titles) > max(3, len(titles) // 8)):
        return None
    body = rows[at + 1 :]
    table = _Columns(
        evidence.spread(body, 2000) if is_told else body[:_LONGEST], max(len(titles), *stated, 0)
    )
    if not is_long and is_header and _is_wide_after_all(titles, roles, body):
        return None
    if not is_told:
        if not is_long and "concept" not in roles and len(titles) > max(5, table.size):
            return None
        roles.pop("other", None)
        taken = {*roles.values(), *(column - 1 for column in stated)}
        free = [column for column in range(len(titles)) if column not in taken]
        if not _complete(roles, free, table, rows[at], is_long):
            return None
        if not is_header and not _starts_with_data(titles, roles, table, row_roles, rows[at]):
            is_header = True
            roles = {r: c for r, c in find_roles(titles).items() if c not in roles.values()} | roles
        if not is_header:
            _name_the_rest(roles, [at for at in free if at not in roles.values()], table)
    if not {"concept", "form"} & set(stated.values()):
        _swap_if_reversed(roles, table)
    above = {row.line: "skip" for row in rows[:at] if not row.is_comment()}
    header = {rows[at].line: "header"} if is_header else {}
    columns = {column + 1: role for role, column in roles.items() if role != "other"}
    others = {line: role for line, role in (above | header | row_roles).items() if role != "words"}
    is_lingpy = "cognate_set" in roles and "id" in squeeze(
        "".join(titles[roles["cognate_set"] :][:1])
    )
    from_zero = {"form", "cognate_set"} <= roles.keys() and not is_lingpy and table.from_zero(roles)
    return Layout("long", others, columns | stated, zero_is_a_label=from_zero)


def _first_row(rows: list[Row], row_roles: Roles, stated: Roles) -> tuple[int, bool]:
    """Where the table starts, and whether that row is known to be a header."""
    for at, row in enumerate(rows if row_roles else []):
        if row_roles.get(row.line) == "header":
            return at, True
    top = rows[:_TITLE_ROWS]
    filled = [sum(map(bool, row.cells)) for row in top]
    if max(filled, default=0) < 2:
        raise LexiphyError("no table found: a word list needs a header and at least two columns")
    usual = sorted(filled)[len(filled) // 2]
    full = [at for at, count in enumerate(filled) if count >= max(2, usual * 0.7)] or [0]
    keys = [len(_KEYS.intersection(map(role_of, row.cells[: 2 * _WIDEST]))) for row in top]
    for least, reach in ((2, len(top)), (1, full[:3][-1] + 1)):
        for at in range(reach):
            if keys[at] >= least and (least > 1 or at in full and not _is_data(rows, at)):
                return at, True
    widest = max(filled[at] for at in full[:3])
    return next(at for at in full if filled[at] >= widest - (widest > 3)), False


def _is_data(rows: list[Row], at: int) -> bool:
    """Whether a row's one telling cell is a gloss: it comes again below, or a header is above."""
    cells = rows[at].cells
    column = next(column for column, cell in enumerate(cells) if role_of(cell) in _KEYS)
    if role_of(cells[column]) == "form" and any(sum(map(bool, row.cells)) > 2 for row in rows[:at]):
        return True
    again = [
        row
        for row in rows[:at] + rows[at + 1 : 2000]
        if row.cells[column : column + 1] == [cells[column]]
    ]
    return len(again) > 0 and not any(row.cells == cells for row in again) and len(cells) < 9


def _is_wide_after_all(titles: list[str], roles: dict[str, int], body: list[Row]) -> bool:
    """`word`, `langue` and `meaning` are glosses too. Among many others, the cells must agree.

    A header `IPA` that repeats stands under the names of languages.
    """
    distinct = list(dict.fromkeys(filter(None, titles)))
    if "language" not in roles and "form" in roles and titles.count(titles[roles["form"]]) > 1:
        return True
    if sum(role_of(title) == "cognate_set" for title in titles) > 2 + len(distinct) / 9:
        return len(distinct) < sum(map(bool, titles)) - 1
    unknown = [title for title in distinct if not role_of(title)]
    if len(unknown) <= max(2, len(distinct) / 2) or len(body) < 2:
        return False
    if "language" not in roles:
        return len(roles) > 1 and evidence.in_concepticon(unknown) > 0.6 * len(unknown)
    table, language = _Columns(body[:_LONGEST], len(titles)), roles["language"]
    others = _own(roles, "concept") or range(len(titles))
    is_crossed = any(table.are_crossed(language, at) for at in others)
    if table.size > len(titles) and (is_crossed or table.distinct(language) <= table.size / 10):
        return False
    return not is_crossed or evidence.in_concepticon(unknown) > 0.6 * len(unknown)


def _stated_first(titles: list[str], stated: Roles) -> dict[str, int]:
    """The position of each role's column."""
    chosen = {role: at - 1 for at, role in stated.items() if role not in ("about", "skip")}
    left = ["" if at in stated else title for at, title in enumerate(titles, 1)]
    return find_roles(left) | chosen


def _complete(
    roles: dict[str, int], free: list[int], table: _Columns, header: Row, is_long: bool
) -> bool:
    """Find the key columns that no header names. False if the table is not long."""
    has_form = bool({"form", "segments"} & roles.keys())
    texts = [at for at in free if table.holds(at, TEXT) and not _are_glottocodes(table, at)]
    spare = len(texts) - ("concept" not in roles) - (not has_form)
    names = texts + [at for at in free if spare <= 0 and table.holds(at, LETTER)]
    names = [at for at in names if share(is_missing, table.cells[at]) < 0.05]
    pairs = [
        pair
        for pair in permutations(dict.fromkeys([*_own(roles, "language", "concept"), *names]), 2)
        if roles.get("language", pair[0]) == pair[0] and roles.get("concept", pair[1]) == pair[1]
        if {"language", "concept"} <= roles.keys() or table.are_crossed(*pair)
        if pair[1] in texts or "concept" in roles
    ]
    is_plain = has_form or is_long or "language" in roles or len(texts) <= 2 + 3 * (table.size > 5)
    if pairs and is_plain:
        if not has_form:
            roles["form"] = _form(texts, pairs[0], table, header)
        roles["language"], roles["concept"] = _best(
            pairs, _own(roles, "form", "segments")[0], table
        )
        return True
    if "language" in roles and not is_long and not (has_form and len(texts) <= 2):
        return False
    if "concept" not in roles and (has_form or is_long):
        glosses = [at for at in texts if basic(table.cells[at]) >= max(2, table.size / 10)]
        if not glosses and not is_long and len(texts) + (table.size < len(header.cells)) > 2:
            return False
        if not glosses:
            raise _missing(header, "concept")
        roles["concept"] = glosses[0]
    if not (has_form or is_long):
        return False
    if not has_form:
        roles["form"] = _form(texts, (roles["concept"],), table, header)
    return "language" in roles or _is_one_language(roles, texts, table, header, is_long)


def _is_one_language(
    roles: dict[str, int], texts: list[int], table: _Columns, header: Row, is_long: bool
) -> bool:
    if table.size > 1 and len(set(map(key, table.cells[roles["concept"]]))) <= table.size / 2:
        raise _missing(header, "language")
    others = [header.cells[at] for at in texts if at not in roles.values()]
    others = [title for title in others if title and not role_of(title)]
    if len(others) > 1 and not is_long:
        raise LexiphyError(
            f"line {header.line}: are {some(others)} languages? Say --layout columns if so, "
            "--layout rows if they are concepts, or --layout long if the table is of one language"
        )
    return True


def _own(roles: dict[str, int], *wanted: str) -> list[int]:
    return [roles[role] for role in wanted if role in roles]


def _form(texts: list[int], keys: tuple[int, ...], table: _Columns, header: Row) -> int:
    """The one column that can hold the words, or that is plainly the phonetic one."""
    left = [at for at in texts if at not in keys and role_of(header.cells[at]) in ("", "other")]
    if len(left) > 1:
        left = [at for at in left if share(is_missing, table.cells[at]) < 0.5]
        left = [at for at in left if len(keys) < 2 or not any(table.follows(at, k) for k in keys)]
    phonetic = [at for at in left if evidence.phonetic(table.filled(at)) > 0.1]
    for candidates in (left, phonetic):
        if len(candidates) == 1:
            return candidates[0]
    raise _missing(header, "form", left)


def _best(pairs: list[tuple[int, int]], form: int, table: _Columns) -> tuple[int, int]:
    """Which of two crossed columns has the languages, and which the concepts."""
    pairs = [pair for pair in pairs if form not in pair] or pairs
    if len(pairs) == 1:
        return pairs[0]
    points = {pair: table.support(pair[0], pair[1], form) for pair in pairs[:30]}
    best = max(points, key=points.__getitem__)
    if points[best] - points.get((best[1], best[0]), -2) < 2:
        choices = (
            f"{option('language', one + 1, 'columns')} {option('concept', other + 1, 'columns')} "
            f"if the languages are {some(dict.fromkeys(table.cells[one]), 3)}"
            for one, other in (best, (best[1], best[0]))
        )
        raise LexiphyError(f"two layouts fit. Say {', or '.join(choices)}")
    return best


def _starts_with_data(
    cells: list[str], roles: dict[str, int], table: _Columns, row_roles: Roles, row: Row
) -> bool:
    """A header's cells do not come again below it."""
    again = any(cells[at] in table.cells[at] for at in _own(roles, "language", "concept"))
    return again or row_roles.get(row.line) == "words"


def _name_the_rest(roles: dict[str, int], free: list[int], table: _Columns) -> None:
    """Without a header, only Glottocodes and cognate labels can be known by their cells."""
    for at in free if {"language", "form"} <= roles.keys() else []:
        if _are_glottocodes(table, at):
            roles.setdefault("glottocode", at)
        elif (
            table.holds(at, NUMBER, LETTER)
            and not any(table.follows(at, roles[role]) for role in ("language", "concept"))
            and table.distinct(at, roles["concept"]) < 0.9 * table.size
            and evidence.labels_fit(table.labelled_words(roles, at))
        ):
            roles.setdefault("cognate_set", at)


def _are_glottocodes(table: _Columns, column: int) -> bool:
    return share(re.compile(r"[a-z]{4}\d{4}").fullmatch, table.filled(column)) > 0.6


def _swap_if_reversed(roles: dict[str, int], table: _Columns) -> None:
    """To some authors, `Word` is the meaning and `Gloss` its translation."""
    if "form" in roles:
        glosses, forms = table.cells[roles["concept"]], table.cells[roles["form"]]
        is_unlike = len(set(glosses)) > 1.5 * len(set(forms)) or (
            evidence.phonetic(glosses) > evidence.phonetic(forms) + 0.2
        )
        if is_unlike and basic(forms) >= max(3, 3 * basic(glosses)):
            roles["concept"], roles["form"] = roles["form"], roles["concept"]


def _missing(header: Row, role: str, candidates: Sequence[int] = ()) -> LexiphyError:
    choices = [f"{option(role, at + 1, 'columns')} ({header.cells[at]})" for at in candidates]
    return LexiphyError(
        f"line {header.line}: no {role} column among {some(filter(None, header.cells))}; "
        f"name it with {' or '.join(choices[:4]) or f'--column {role}=HEADER'}"
    )
