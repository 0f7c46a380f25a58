"""Choosing a table's layout, or refusing where two fit."""

from dataclasses import replace

from lexiphy.support.errors import LexiphyError, some
from lexiphy.wordlists.grid import Row
from lexiphy.wordlists.layouts.evidence import MARGIN
from lexiphy.wordlists.layouts.headed import find_headed
from lexiphy.wordlists.layouts.layout import KINDS, Kind, Layout, Roles, known_roles
from lexiphy.wordlists.layouts.long import find_long
from lexiphy.wordlists.layouts.sheet import Sheet
from lexiphy.wordlists.layouts.stated import UNNAMED, stated_roles
from lexiphy.wordlists.layouts.wide import WideFinder
from lexiphy.wordlists.options import ReadOptions


def find_layout(rows: list[Row], options: ReadOptions) -> tuple[Layout, Sheet | None]:
    """The layout that the options and the cells leave, and the `Sheet` if one had to be made."""
    row_roles = stated_roles(options.rows, "rows", rows)
    column_roles = stated_roles(options.columns, "columns", rows)
    if isinstance(saved := options.layout, Layout):
        return _overruled(saved, row_roles, column_roles), None
    kinds = _kinds_left(options.kind, row_roles, column_roles)
    if "long" in kinds and rows and not row_roles and (found := find_headed(rows, column_roles)):
        return found, None
    if "long" in kinds and (found := find_long(rows, row_roles, column_roles, kinds == ["long"])):
        return found, None
    sheet = Sheet.of(rows)
    finders, errors = [], []
    for kind in kinds:
        if kind != "long":
            stated = (row_roles, column_roles) if kind == "columns" else (column_roles, row_roles)
            try:
                finders.append(WideFinder(sheet.with_languages_in(kind), *stated))
            except LexiphyError as error:
                errors.append(error)
    if not finders:
        raise errors[0]
    best = finders[0] if len(finders) == 1 else _better(*finders)
    if options.kind is None and (doubt := best.doubt()):
        raise LexiphyError(f"line {best.sheet.places(best.names, best.glosses)[0]}: {doubt}")
    return best.layout(), sheet


def _kinds_left(kind: Kind | None, rows: Roles, columns: Roles) -> list[Kind]:
    """The kinds of layout that have the stated roles."""

    def misfits(kind: Kind) -> int:
        is_wide_only = kind == "long" and UNNAMED in (*rows, *columns)
        in_rows = set(rows.values()).difference(known_roles(kind, "rows"))
        in_columns = set(columns.values()).difference(known_roles(kind, "columns"))
        return is_wide_only + len(in_rows) + len(in_columns)

    kinds = [kind] if kind else list(KINDS)
    if fitting := [kind for kind in kinds if not misfits(kind)]:
        return fitting
    Layout(min(kinds, key=misfits), rows, columns)  # names the role that does not fit
    raise LexiphyError("`unnamed` is for wide sheets, so it has no effect")


def _overruled(saved: Layout, rows: Roles, columns: Roles) -> Layout:
    """A role that only one column can have moves to the one that is stated."""
    if UNNAMED in (*rows, *columns):
        raise LexiphyError("`unnamed` has no effect beside a layout file: name the places")
    moved = set(columns.values()) - {"about", "skip"} if saved.kind == "long" else set()
    kept = {at: role for at, role in saved.columns.items() if role not in moved}
    return replace(saved, rows={**saved.rows, **rows}, columns=kept | columns)


def _better(one: WideFinder, other: WideFinder) -> WideFinder:
    lead = one.support() - other.support()
    if abs(lead) >= MARGIN:
        return one if lead > 0 else other
    choices = (
        f"--layout {finder.sheet.kind} if the languages are {some(finder.languages(), 3)}"
        for finder in (one, other)
    )
    line = one.sheet.rows[one.names]
    raise LexiphyError(f"line {line}: two layouts fit. Say {', or '.join(choices)}")
