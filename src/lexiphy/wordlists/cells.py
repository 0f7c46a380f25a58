"""From a cell, as a linguist types it, to its words."""

import re
from typing import NamedTuple

from lexiphy.support import limits
from lexiphy.wordlists.loans import marks_a_loan

MISSING_MARKS = (
    r"[-–—−?*#.…_/∅Ø0\s]*|N/?A|n/a|n\.a\.?|NaN|NULL|XX|XXX|xxx"
    r"|(?i:no data|no entry|missing|unknown|not attested)"
)
UNCALCULATED = "#UNCALCULATED!"  # stands for a workbook's formula that has no value
_MISSING = re.compile(MISSING_MARKS)
_MAY_START_MISSING = frozenset("-–—−?*#.…_/∅Ø0 \t\n\xa0NnXxMmUu")
_ERROR = re.compile(r"#(?:[A-Z/0]+[!?]|N/A|NV|GETTING_DATA)|Err:\d+")
_NUMBER = re.compile(r"[-+]?\d[\d.,:/ T-]*")
_REMARK = r"(?:cf|lit|pl|sg|du|fem|masc|var|dial|arch|obs|e\.g|i\.e|intr|tr|incl|excl)\.(?!\S)"
_MARKED = re.compile(r"[,;/~()\[\]{}<>⟨⟩〈〉（）【】%*?#\"“”„‘«‹←⪤|\n]|\s['=–—]|\.(?!\S)")
_BRACKETS = r"\([^()]*\)|\{[^{}]*\}|⟨[^⟨⟩]*⟩|〈[^〈〉]*〉|（[^（）]*）|【[^【】]*】|<(?!\s)[^<>]*>"
_QUOTES = r"\"[^\"]*\"|[“„][^“”]*[”“]|«[^»]*»|‹[^›]*›"
# An apostrophe is also a letter, so these count only around plain text after a word.
_SINGLE_QUOTES = r"(?<=\s)(?:‘[^’]*’|'[ -&(-~]{2,}')(?![^\s,;/(.\0])"
_NOTES = re.compile(f"{_BRACKETS}|{_QUOTES}|{_SINGLE_QUOTES}")
_ASJP_NOTES = re.compile(_BRACKETS)
_TAIL = re.compile(
    rf"(?:(?<=[\s\0])[<>←]|<(?=\s?[A-Z*])|(?<=\s)[=–—]\s(?=[A-Za-z]{{3}})|(?<=\s){_REMARK})[^,;\n]*"
)
_LEAD = re.compile(rf"\s*({_REMARK})")
_HELD = re.compile(r"\0(\d+)\0")
_AFTER_A_WORD = r"(?=(?:\s|\?|\0\d+\0)*(?:$|[,;~\n]|\[|/\S+/))"
_PHONEMIC = re.compile(rf"(?<![^\s,;~%*])/([^/\s,;][^/]*)/{_AFTER_A_WORD}")
_PHONETIC = re.compile(r"\[+([^\[\]]*)\]+")
_IPA = re.compile("[ɐ-˿ŋðθæø]")
_SEPARATOR = re.compile(r"[,;/~⪤\n]|(?<=\s)\|\|?(?=\s)|\|\|(?=\s)")
_ASJP_SEPARATOR = re.compile(r"[,;/\n]| ~ ")
_AFFIX = re.compile(
    r"[-=](?:\w\W*){1,2}|(?:\w[^\w-]*){1,2}[-=]|-[aeiou]\w[aeiou]|[aeiou]\w[aeiou]-"
)


class Word(NamedTuple):
    form: str
    loan: bool = False
    comment: str = ""


class BadCell(ValueError):
    """Its arguments are what is wrong, and the kind of problem."""


def is_missing(cell: str) -> bool:
    return not cell or cell[0] in _MAY_START_MISSING and bool(_MISSING.fullmatch(cell))


def check_for_error(cell: str) -> None:
    """Raises BadCell if a spreadsheet has put an error in the place of what was typed."""
    if cell == UNCALCULATED:
        message = "a formula with no value: open the workbook in a spreadsheet, and save it"
        raise BadCell(message, "formula with no value")
    if _ERROR.fullmatch(cell):
        raise BadCell(f"a spreadsheet replaced this by the error {cell}", "spreadsheet error")


def outside_notes(cell: str) -> str:
    """The cell with spaces in place of whatever stands in brackets or quotes."""
    return _NOTES.sub(lambda note: " " * len(note[0]), cell)


def split_cell(cell: str, asjp: bool = False) -> list[Word]:
    """The synonyms in a cell, each with all else that was written beside it. Raises BadCell."""
    if cell.isalpha():
        return [] if is_missing(cell) else [Word(cell)]
    if is_missing(cell):
        return []
    check_for_error(cell)
    if not asjp and _NUMBER.fullmatch(cell):
        raise BadCell(f"'{cell[:60]}' is a number or a date, not a word", "number for a word")
    if not _MARKED.search(cell) and cell[0] != "-":
        return [Word(cell)]
    if len(cell) > limits.CELL_CHARACTERS.most:
        message = f"'{cell[:40]}…' has over {limits.CELL_CHARACTERS.most:,} characters"
        raise BadCell(message, "cell too long")
    return _Cell(cell, asjp).words()


class _Cell:
    """Each note is taken out of the text, and leaves its number between NULs."""

    def __init__(self, cell: str, asjp: bool) -> None:
        self.asjp, self.notes = asjp, list[str]()
        text, _, remark = cell.partition("//") if asjp else (cell, "", "")
        if not asjp:
            text = re.sub(rf"(^|[,;/~]\s*)({_QUOTES})", self._unquoted, text)
        count = 1
        while count:  # the inner brackets first
            text, count = (_ASJP_NOTES if asjp else _NOTES).subn(self._hold, text)
        text = "".join(map(self._transcription, re.split(r"([,;\n](?![^\[]*\]))", text)))
        self.text = _TAIL.sub(self._hold, text) + (self._hold(remark.strip()) if remark else "")
        if stray := re.search(r"[()\[\]{}⟨⟩（）]", self.text):
            message = f"the bracket {stray[0]} has no partner in '{cell[:60]}'"
            raise BadCell(message, "stray bracket")

    @staticmethod
    def _unquoted(found: re.Match[str]) -> str:
        """Quotes around all of a cell, or of each synonym, hold the word."""
        rest = _NOTES.sub("", found.string)
        return found[0] if re.search(r"\w", rest) else found[1] + found[2][1:-1]

    def _hold(self, note: re.Match[str] | str) -> str:
        text = note if isinstance(note, str) else note[0]
        self.notes.append(_HELD.sub(lambda inner: self.notes[int(inner[1])], text).strip())
        return f"\0{len(self.notes) - 1}\0"

    def _transcription(self, text: str) -> str:
        """Slashes or square brackets hold the word itself, if only a spelling stands outside."""
        if _PHONEMIC.search(text):
            return self._enclosed(text, _PHONEMIC)
        outside = re.sub(r"[\W\d_]", "", _PHONETIC.sub("", _TAIL.sub("", text)))
        inside = "".join(re.findall(r"(?<=\s)\[([^\[\]]*)\]", _TAIL.sub("", text)))
        if "[" in text and (not outside or _IPA.search(inside) and not _IPA.search(outside)):
            return self._enclosed(text, _PHONETIC)
        return _PHONETIC.sub(self._hold, text)

    def _enclosed(self, text: str, enclosed: re.Pattern[str]) -> str:
        """Each enclosed word with what follows it as a note; what precedes goes with the first."""
        before, *rest = enclosed.split(text)
        afters = [after.strip(" ~/") for after in rest[1::2]]
        if not afters:
            return text
        afters[0] = f"{before.strip()} {afters[0]}"
        return ",".join(
            word + "".join(map(self._as_note, re.split(r"(\0\d+\0|%)", after)))
            for word, after in zip(rest[::2], afters, strict=True)
        )

    def _as_note(self, text: str) -> str:
        if text.count("[") != text.count("]") or re.search("[()]", text):
            return text  # a stray bracket, to be found later
        return text if text[:1] in ("\0", "%") else self._hold(text) if text.strip() else ""

    def words(self) -> list[Word]:
        parts = list(
            map(self._part, (_ASJP_SEPARATOR if self.asjp else _SEPARATOR).split(self.text))
        )
        has_whole = any(
            form and form[0] != "-" != form[-1] and not _AFFIX.fullmatch(form)
            for form, _, _ in parts
        )
        found: list[tuple[str, bool, list[str]]] = []
        early: list[str] = []
        for form, is_marked, notes in parts:
            if form and not (has_whole and _AFFIX.fullmatch(form)):
                found.append((form, is_marked, early + notes))
                early = []
            else:
                (found[-1][2] if found else early).extend(filter(None, [form, *notes]))
        return [
            Word(form, is_marked or any(map(marks_a_loan, notes)), " ".join(notes))
            for form, is_marked, notes in found
        ]

    def _part(self, part: str) -> tuple[str, bool, list[str]]:
        """A synonym's form, or nothing; whether it has the loan mark; and its notes."""
        notes = [self.notes[int(number)] for number in _HELD.findall(part)]
        form = " ".join(_HELD.sub("", part).replace("%", "").split())
        if not self.asjp and not is_missing(form):
            if lead := _LEAD.match(form):
                form, notes = form[lead.end() :], [lead[1], *notes]
            bare = form.strip('?#*"“” ')
            start, _, end = form.partition(bare) if bare else (form, "", "")
            form, notes = bare, list(filter(None, [start.strip(), end.strip(), *notes]))
            if _NUMBER.fullmatch(form):
                form, notes = "", [form, *notes]
        return "" if is_missing(form) else form, "%" in part, notes
