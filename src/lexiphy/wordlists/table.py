"""Finding a table's header and layout."""

from lexiphy.support.errors import LexiphyError, some, unknown
from lexiphy.wordlists.concepts import key
from lexiphy.wordlists.grid import Row
from lexiphy.wordlists.headers import LANGUAGE_FACTS, find_roles, role_of, squeeze
from lexiphy.wordlists.long_table import missing_column, read_long
from lexiphy.wordlists.options import ReadOptions
from lexiphy.wordlists.wide_table import first_text_column, guess_layout, read_wide
from lexiphy.wordlists.wordlist import Wordlist

_TITLE_ROWS = 100


def read_table(rows: list[Row], name: str, options: ReadOptions) -> Wordlist:
    """Read rows of cells in any layout. `name` names the language of a one-language table."""
    at = _find_header(rows, options)
    header = rows[at]
    for title in options.columns.values():
        if squeeze(title) not in map(squeeze, header.cells):
            raise unknown("column", title, filter(None, header.cells))
    roles = find_roles(header.cells, options.columns)
    body = [row for row in rows[at + 1 :] if not _is_aside(row, header, roles)]
    if options.layout == "long" or options.layout is None and _is_long(header, roles):
        if "language" not in roles and _repeats(body, roles.get("concept")):
            raise missing_column(header, "language")
        return read_long(header, body, roles, name, options.transcription)
    rows = rows[: at + 1] + body
    layout = options.layout or (
        "columns" if "concept" in roles else "rows" if "language" in roles else None
    )
    edge = roles.get("concept" if layout == "columns" else "language")
    guess = guess_layout(rows, at)
    if options.layout is None and guess and "concept" not in roles:
        # A corner cell `Language` may label the row of names beside it, not the column below.
        layout, edge = guess[0], edge if guess[0] == layout else guess[1]
    if layout is None:
        raise LexiphyError(
            f"line {header.line}: no column is called language or concept. Add such a header, or "
            "say where the languages are with --layout columns or --layout rows"
        )
    if layout == "rows" and not (options.layout or guess) and {"form", "segments"} & roles.keys():
        raise missing_column(header, "concept")
    edge = first_text_column(body) if edge is None else edge
    return read_wide(rows, at, edge, layout, options.transcription, options.layout is not None)


def _find_header(rows: list[Row], options: ReadOptions) -> int:
    """The first row that names a key column, or else the first that is about full."""
    filled = [sum(map(bool, row.cells)) for row in rows[:_TITLE_ROWS]]
    if max(filled, default=0) < 2:
        raise LexiphyError("no table found: a word list needs a header and at least two columns")
    usual = sorted(filled)[len(filled) // 2]
    named = []
    for at, row in enumerate(rows[:_TITLE_ROWS]):
        roles = find_roles(row.cells, options.columns)
        keys = len({"language", "concept", "form", "segments"} & roles.keys())
        if keys > 1:
            return at
        if keys and filled[at] >= max(2, usual * 0.6) and "form" not in roles:
            named.append(at)
    full = [
        at
        for at, count in enumerate(filled)
        if count >= max(2, max(filled) - 2, usual * 0.6)
        and role_of(next(filter(None, rows[at].cells))) not in LANGUAGE_FACTS
    ]
    # Far below the top, `meaning` or `language` is a gloss and not a header.
    return next((at for at in named if sum(row < at for row in full) < 4), full[0] if full else 0)


def _is_aside(row: Row, header: Row, roles: dict[str, int]) -> bool:
    """Whether a row is a comment, or the header again."""
    first = row.cells[0]
    if first[:1] == "#":
        return roles.get("id") == 0 or not any(row.cells[1:])
    return first.casefold() == header.cells[0].casefold() and (
        list(map(key, filter(None, row.cells))) == list(map(key, filter(None, header.cells)))
    )


def _is_long(header: Row, roles: dict[str, int]) -> bool:
    if "concept" not in roles or not {"language", "form", "segments"} & roles.keys():
        return False
    others = [title for title in header.cells if title and not role_of(title)]
    if "language" not in roles and len(others) > 1:
        raise LexiphyError(
            f"line {header.line}: are {some(others)} languages? Say --layout columns if so. "
            "If not, say --layout long, with any --column language=HEADER"
        )
    return True


def _repeats(rows: list[Row], column: int | None) -> bool:
    """Whether most concepts come twice or more, as they do for several languages."""
    if column is None:
        return False
    concepts = [key(cells[column]) for _, cells in rows if column < len(cells)]
    return len(set(concepts)) <= len(concepts) / 2
