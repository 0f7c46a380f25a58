"""From the options `rows` and `columns` to the places that they mean."""

from collections.abc import Iterator, Mapping

from lexiphy.support.errors import LexiphyError, unknown
from lexiphy.wordlists.grid import Row
from lexiphy.wordlists.headers import squeeze
from lexiphy.wordlists.layouts.layout import Axis, Roles, assign, parse_range, place_name

# Stands for the rows or columns that hold text but have no name or gloss.
UNNAMED = 0
_REACH = 100


def stated_roles(named: Mapping[str, str | int], axis: Axis, rows: list[Row]) -> Roles:
    """Each role's text is a heading, or headings and ranges parted by commas."""
    roles: Roles = {}
    for role, text in named.items():
        is_heading = "," in str(text) and _headed(str(text), axis, rows)
        for part in [str(text)] if is_heading else str(text).split(","):
            assign(roles, _places(part.strip(), axis, rows), role, axis)
    return roles


def _places(text: str, axis: Axis, rows: list[Row]) -> list[int]:
    span = parse_range(text.removeprefix("@"), axis)
    is_place = span and (axis == "rows" or text.startswith("@"))
    if not is_place and (headed := _headed(text, axis, rows)):
        return headed
    if text == "unnamed":
        return [UNNAMED]
    if not span:
        raise unknown(axis[:-1], text, _headings(axis, rows))
    if axis == "rows":
        found = [row.line for row in rows if row.line in span]
    else:
        filled = {at for row in rows for at, cell in enumerate(row.cells, 1) if cell}
        found = sorted(at for at in filled if at in span)
    if not found:
        raise LexiphyError(f"{place_name(span[0], axis)} is empty, so it can have no role")
    return found


def _headed(text: str, axis: Axis, rows: list[Row]) -> list[int]:
    """Where a heading stands, in the first row or column that has it."""
    wanted = squeeze(text) or text
    for cells in _lines(axis, rows):
        if found := [at for at, cell in cells if cell and (squeeze(cell) or cell) == wanted]:
            return found
    return []


def _lines(axis: Axis, rows: list[Row]) -> Iterator[list[tuple[int, str]]]:
    if axis == "columns":
        return (list(enumerate(row.cells, 1)) for row in rows[:_REACH])
    return (
        [(line, cells[at]) for line, cells in rows[: 50 * _REACH] if at < len(cells)]
        for at in range(10)
    )


def _headings(axis: Axis, rows: list[Row]) -> list[str]:
    lines = [[cell for _, cell in line if cell] for line in _lines(axis, rows)]
    return max(lines[:5], key=len, default=[])
