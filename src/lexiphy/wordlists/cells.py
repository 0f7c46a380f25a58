"""From a cell, as a linguist types it, to its words."""

import re
from typing import NamedTuple

_MISSING = re.compile(
    r"[-–—−?*.…_/∅Ø0\s]*|N/?A|n/a|n\.a\.?|NaN|NULL|XX|XXX|xxx|#N/A"
    r"|(?i:no data|no entry|missing|unknown|not attested)"
)
_PLAIN = re.compile(r"[^,;/~()\[\]{}<>⟨⟩%*?\"“”\n]*")
_BRACKETS = re.compile(r"\([^()]*\)|\{[^{}]*\}|⟨[^⟨⟩]*⟩|<[^<>]*>")
_NOTE = re.compile(_BRACKETS.pattern + r"|(?<=\s)<[^,;]*")  # `< Thai` names a source
_PHONEMIC = re.compile(r"(?<![^\s,;~%*])/([^/\s,;][^/]*)/(?![^\s,;~?\0])")
_PHONETIC = re.compile(r"\[([^\[\]]*)\]")
_LOAN_NOTE = re.compile(r"(?i)^\W*(?:loan|borrow|lw\b|<)|^\W*\w+ loan")
_YES = frozenset(["1", "true", "yes", "y", "t", "x", "+", "%", "loan", "borrowed", "wahr", "vrai"])
_NO = frozenset(
    ["", "0", "false", "no", "n", "f", "-", "?", "na", "n/a", "falsch", "faux", "falso"]
)
_NOT_A_YES = re.compile(
    r"^(?:no\b|not\b|non|native|inherit|0\.0|unknown|unclear|possib|maybe|perhaps)|\?$"
)


class Word(NamedTuple):
    form: str
    loan: bool = False
    comment: str = ""


def is_missing(cell: str) -> bool:
    return not cell or bool(_MISSING.fullmatch(cell))


def is_flagged(cell: str) -> bool:
    """Whether a loan column says yes. It may name the donor language instead."""
    text = cell.casefold()
    return text in _YES or text not in _NO and not _NOT_A_YES.search(text)


def is_yes_or_no(cell: str) -> bool:
    return cell.casefold() in _YES or cell.casefold() in _NO - {"?"}


def split_cell(cell: str, asjp: bool = False) -> list[Word]:
    """The synonyms in a cell, without brackets and marks. Raises ValueError at a stray bracket."""
    if is_missing(cell):
        return []
    if _PLAIN.fullmatch(cell):
        return [Word(cell)]
    # Each comment leaves a NUL behind, so that it can go with the synonym that it follows.
    text, notes = _without_comments(cell.partition("//")[0] if asjp else cell)
    words: list[Word] = []
    for part in re.split(r"[,;/\n]| ~ " if asjp else r"[,;/~\n]", text):
        own = [notes.pop(0) for _ in range(part.count("\0"))]
        form = " ".join(part.replace("\0", "").replace("%", "").split())
        if not asjp:
            form = form.strip('?"“” ').lstrip("* ")
        loan = "%" in part or any(_LOAN_NOTE.search(note) for note in own)
        if not is_missing(form):
            words.append(Word(form, loan, " ".join(own)))
    return words


def _without_comments(text: str) -> tuple[str, list[str]]:
    """Square brackets and slashes hold the word itself, unless it stands outside them."""
    outside = _BRACKETS.sub("", _PHONETIC.sub("", text))
    if _PHONEMIC.search(outside):
        text = _PHONETIC.sub(r"(\1)", text)
        text = _keep_enclosed(text, _PHONEMIC)
    else:
        pieces = re.split(r"([,;](?![^\[(]*[\])]))", text)
        text = "".join(map(_settle_square_brackets, pieces))
    while re.search(r"\([^()]*\([^()]*\)", text):
        text = re.sub(r"(\([^()]*)\(([^()]*)\)", r"\1\2", text)
    notes = _NOTE.findall(text)
    text = _NOTE.sub("\0", text)
    if stray := re.search(r"[()\[\]{}⟨⟩]", text):
        raise ValueError(f"the bracket {stray[0]} has no partner")
    return text, notes


def _settle_square_brackets(text: str) -> str:
    outside = re.sub(r"[\W\d_]", "", _BRACKETS.sub("", _PHONETIC.sub("", text)))
    inside = "".join(_PHONETIC.findall(text))
    is_transcription = not outside or outside.isascii() and re.search("[ɐ-˿ŋðθæø]", inside)
    if inside and is_transcription:
        return _keep_enclosed(text, _PHONETIC)
    return _PHONETIC.sub(r"(\1)", text)


def _keep_enclosed(text: str, enclosed: re.Pattern[str]) -> str:
    """Keep the enclosed words and the comments; spelling outside them goes."""
    kept = []
    for found in re.finditer(f"{enclosed.pattern}|{_BRACKETS.pattern}|%", text):
        kept.append(found[1] if found[1] is not None else found[0])
        after = text[found.end() :].lstrip()
        if found[0] != "%" and not _BRACKETS.match(after):
            kept.append(",")
    return "".join(kept)
