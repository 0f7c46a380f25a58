"""What marks a word as a loan: a column, or a note beside it."""

import re

_YES = frozenset(["1", "true", "yes", "y", "t", "x", "+", "%", "loan", "borrowed", "wahr", "vrai"])
_NO = frozenset(
    ["", "0", "false", "no", "n", "f", "-", "?", "na", "n/a", "falsch", "faux", "falso"]
)
_NOT_A_YES = re.compile(
    r"^(?:no\b|not\b|non|native|inherit|0\.0|unknown|unclear|possib|maybe|perhaps)|\?$"
)
_LOAN = re.compile(r"(?i)\b(?:loan(?:word)?s?|borrow(?:ed|ing)|borr?|lw)\b")
_DONOR = re.compile(r"(?:[<←]|from )\s*[A-Z]")
_ANCESTOR = re.compile(r"\*|\b(?:[Pp]roto|Pre-|Old|Middle|Common|Ancient|P[A-Z-]|[OM][A-Z])")
_DENIED = re.compile(
    r"(?i)\?|\b(?:no|not|non|never|hardly|unlikely|possibl[ey]|poss|perhaps|maybe|if|whether"
    r"|unclear|doubtful|inherited|native|translation|into|source of|to loan|a loan of)\b|n't"
)


def is_flagged(cell: str) -> bool:
    """Whether a loan column says yes. It may name the donor language instead."""
    text = cell.casefold()
    return text in _YES or text not in _NO and not _NOT_A_YES.search(text)


def is_yes_or_no(cell: str) -> bool:
    return cell.casefold() in _YES or cell.casefold() in _NO - {"?"}


def marks_a_loan(note: str) -> bool:
    """`(loan)`, `(Thai loan)` and `< Thai` do; a spelling, a gloss or an older form does not."""
    is_quoted = note[0] in "'\"‘“„«‹⟨〈" or note[0] == "<" and note[-1] == ">"
    text = note.strip("()[]{}（） ")
    if is_quoted or _DENIED.search(text):
        return False
    return bool(_LOAN.search(text) or _DONOR.match(text) and not _ANCESTOR.search(text))
