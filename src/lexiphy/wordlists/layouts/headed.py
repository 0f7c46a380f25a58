"""Long tables that name each language, or each concept, only once: at the head of its rows."""

from lexiphy.support.errors import LexiphyError, some
from lexiphy.wordlists.grid import Row
from lexiphy.wordlists.headers import find_roles
from lexiphy.wordlists.layouts import evidence
from lexiphy.wordlists.layouts.evidence import LETTER, NUMBER, TEXT, mostly
from lexiphy.wordlists.layouts.layout import Layout, Roles, option

_WIDEST = 5
_OTHER = {"language": "concept", "concept": "language"}


def find_headed(rows: list[Row], stated: Roles) -> Layout | None:
    """The first cell of a block names it, and another column has the same texts in most blocks."""
    width = max(len(row.cells) for row in rows[:1000])
    if width > _WIDEST or any(len(row.cells) > width for row in rows):
        return None
    roles = find_roles(rows[0].cells)
    header, body = (rows[:1], rows[1:]) if {"concept", "language"} & roles.keys() else ([], rows)
    body = [row if len(row.cells) == width else row.padded(width) for row in body]
    heads = [
        row for row in body if row.cells[0] and not any(row.cells[1:]) and not row.is_comment()
    ]
    is_inline = len(heads) < 2
    heads = [row for row in body if row.cells[0]] if is_inline else heads
    if not 2 <= len(heads) < len(body) / 2 or heads[0] != body[0]:
        return None
    blocks = _blocks(body, heads)
    columns = [[cells[at] for block in blocks for cells in block] for at in range(width)]
    texts = [at for at in range(is_inline, width) if mostly(columns[at], TEXT)]
    if len(texts) != 2 or len(set(columns[texts[0]])) > 0.6 * len(columns[0]):
        return None
    found = {texts[1] + 1: "form"} | _labels(blocks, columns, texts)
    key = stated.get(texts[0] + 1) or _key([row.cells[0] for row in heads], blocks, *texts)
    if key not in _OTHER:
        return None
    found |= {texts[0] + 1: key} | ({1: _OTHER[key]} if is_inline else {})
    lines = {row.line: "header" for row in header} | {row.line: _OTHER[key] for row in heads}
    return Layout("long", lines, found | stated)


def _blocks(body: list[Row], heads: list[Row]) -> list[list[list[str]]]:
    starts, blocks = {row.line for row in heads}, list[list[list[str]]]()
    for line, cells in body:
        blocks += [[]] if line in starts else []
        blocks[-1] += [cells] * any(cells[1:])
    return blocks


def _labels(blocks: list[list[list[str]]], columns: list[list[str]], texts: list[int]) -> Roles:
    for at, cells in enumerate(columns):
        groups = [[(row[texts[1]], row[at]) for row in block] for block in blocks]
        repeats = sum(len({label for _, label in group}) for group in groups) < 0.9 * len(cells)
        if mostly(cells, NUMBER, LETTER) and repeats and evidence.labels_fit(groups):
            return {at + 1: "cognate_set"}
    return {}


def _key(heads: list[str], blocks: list[list[list[str]]], column: int, form: int) -> str:
    """Whether the column has the languages or the concepts."""
    by_text: dict[str, list[str]] = {}
    for cells in (cells for block in blocks for cells in block):
        by_text.setdefault(cells[column], []).append(cells[form])
    inner, outer = list(by_text.values()), [[cells[form] for cells in block] for block in blocks]
    lead = evidence.support(list(by_text), heads, outer, inner)
    lead -= evidence.support(heads, list(by_text), inner, outer)
    if abs(lead) < evidence.MARGIN:
        as_names, as_glosses = (option(role, column + 1, "columns") for role in _OTHER)
        raise LexiphyError(
            f"two layouts fit. Say {as_names} if the languages are {some(by_text, 3)}, "
            f"or {as_glosses} if they are {some(heads, 3)}"
        )
    return "language" if lead > 0 else "concept"
