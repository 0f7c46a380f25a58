"""Turning a practical spelling into IPA segments, by an orthography profile."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

import pandas as pd

from lexiphy.sounds.ipa import is_mark
from lexiphy.sounds.reading import Reading, respell
from lexiphy.sounds.signs import STAND_INS
from lexiphy.support.errors import LexiphyError
from lexiphy.wordlists.grid import read_rows
from lexiphy.wordlists.judgments import make_room
from lexiphy.wordlists.problems import Problem, place, places
from lexiphy.wordlists.profile_draft import UNDECIDED, draft_profile
from lexiphy.wordlists.respelling import GLUE, cut, reading_problem, readings_of
from lexiphy.wordlists.wordlist import Wordlist

# The s of a profile is not the s in š, which is a letter of its own.
_WHOLE_LETTER = "(?!{})".format(
    "|".join(f"(?<={sign[0]}){sign[1]}" for sign in [*STAND_INS, "c\u0327"] if len(sign) == 2)
)


class _Piece(NamedTuple):
    """A stretch of a form, and its IPA if the profile lists it."""

    start: int
    end: int
    sounds: str | None


class _Profile:
    def __init__(self, rows: Mapping[str, str]) -> None:
        order = sorted(rows, key=lambda grapheme: (grapheme[0] != "^", -len(grapheme)))
        self._letters = set("".join(rows))
        self._sounds = [_glued(rows[grapheme]) for grapheme in order]
        choices = "|".join(f"({_pattern(grapheme)})" for grapheme in order) or "(?!)"
        self._pattern = re.compile(f"(?:{choices}){_WHOLE_LETTER}")

    def pieces(self, text: str, fixed: set[int]) -> Iterator[_Piece]:
        """A capital counts as its small letter, unless the profile has it or it is `fixed`."""
        letters = (c if c in self._letters or i in fixed else c.lower() for i, c in enumerate(text))
        done = 0
        for found in self._pattern.finditer("".join(letters)):
            if done < found.start():
                yield _Piece(done, found.start(), None)
            yield _Piece(*found.span(), self._sounds[(found.lastindex or 0) - 1])
            done = found.end()
        if done < len(text):
            yield _Piece(done, len(text), None)


def _pattern(grapheme: str) -> str:
    """Profiles mark a word's edges with ^ and $."""
    inner = grapheme.removeprefix("^").removesuffix("$")
    return r"(?<!\S)" * (grapheme[0] == "^") + re.escape(inner) + r"(?!\S)" * (grapheme[-1] == "$")


def _glued(cell: str) -> str:
    """A cell's segments as text that is cut into just those."""
    segments = []
    for segment in cell.split():
        text = ""
        for character in "" if segment == "NULL" else normalize("NFD", segment):
            is_next_letter = not is_mark(character) and not all(map(is_mark, text))
            text += GLUE * is_next_letter + character
        segments.append(text)
    return ".".join(filter(None, segments))


def _joined(pieces: list[_Piece], read: str) -> str:
    """Two graphemes are two segments, but a modifier joins its sound. The rest is IPA."""
    text, after_letter = "", False
    for start, end, sounds in pieces:
        if sounds is None:
            text, after_letter = text + read[start:end], False
        elif sounds:
            has_letter = not all(map(is_mark, sounds))
            is_apart = has_letter and (after_letter or is_mark(sounds[0]))
            text, after_letter = text + "." * is_apart + sounds, has_letter
    return text


def _load(path: Path) -> dict[str, str]:
    header, *rows = [row.cells for row in read_rows(path)] or [[]]
    titles = [title.casefold().removesuffix("s") for title in header]
    if "grapheme" not in titles or len(titles) < 2:
        raise LexiphyError(f"the profile {path} needs the columns Grapheme and IPA")
    source = titles.index("grapheme")
    target = titles.index("ipa") if "ipa" in titles else 1 - min(source, 1)
    padded = (cells + [""] * len(titles) for cells in rows)
    return {normalize("NFD", cells[source]): cells[target] for cells in padded if cells[source]}


def _decided(rows: Mapping[str, str]) -> dict[str, str]:
    return {grapheme: sounds for grapheme, sounds in rows.items() if sounds != UNDECIDED}


def profile_graphemes(path: Path) -> set[str]:
    """The graphemes that a profile gives a sound or silence, composed (NFC)."""
    return {normalize("NFC", grapheme) for grapheme in _decided(_load(path))}


def apply_profile(wordlist: Wordlist, path: Path) -> Wordlist:
    """Give the words the segments that the profile gives them. What it lacks is read as IPA.

    In a list with spellings, it is only for those, and one that it does not cover stays a spelling.
    """
    words, spelt, rows = wordlist.words, wordlist.words["spelling"], _load(path)
    if spelt.any():
        found, problems = _cut_spellings(words[spelt], _Profile(_decided(rows)))
    elif _says_nothing_new(rows, wordlist):
        return wordlist
    else:
        found, problems = _cut_forms(words, _Profile(_decided(rows)))
    segments = found.reindex(words.index).fillna(words["segments"])
    if len(changed := words[(words["segments"] != "") & (words["segments"] != segments)]):
        message = f"the profile changes the file's own segments of {len(changed):,} word(s)"
        problems.append(Problem(places(changed[:1])[0], message, kind="segments replaced"))
        words = make_room(words, "own_segments").assign(own_segments=words["segments"])
    words = words.assign(segments=segments, spelling=spelt & (segments == ""))
    return replace(wordlist, words=words, problems=(*wordlist.problems, *problems))


def _says_nothing_new(rows: Mapping[str, str], wordlist: Wordlist) -> bool:
    """Whether a profile only repeats how the list is read without one.

    Such a list stays uncut, since each method has its own way to cut a run of vowels.
    """
    draft = draft_profile(wordlist)
    usual = {normalize("NFD", row.Grapheme): row.IPA for row in draft.itertuples()}
    if any(usual.get(grapheme) != sounds for grapheme, sounds in rows.items()):
        return False
    return not any(listed in other for other in usual.keys() - rows.keys() for listed in rows)


def _cut_spellings(words: pd.DataFrame, profile: _Profile) -> tuple[pd.Series, list[Problem]]:
    problems: dict[str, Problem] = {}
    segments: dict[str, str] = {}
    for form, line, column in words.drop_duplicates("form")[["form", "line", "column"]].to_numpy():
        text = normalize("NFD", form)
        pieces = list(profile.pieces(text, set()))
        unlisted = "".join(text[start:end] for start, end, sounds in pieces if sounds is None)
        if lacking := " ".join(sorted(set(unlisted.lower()) - set(" -=+"))):
            message = f"the orthography profile lacks {lacking}, as in '{form}'"
            problem = Problem(place(line, column), message, kind="not in the profile")
            problems.setdefault(lacking, problem)
        segments[form] = "" if lacking else cut(_joined(pieces, text))
    return words["form"].map(segments), list(problems.values())


def _cut_forms(words: pd.DataFrame, profile: _Profile) -> tuple[pd.Series, list[Problem]]:
    is_precut = words["form"].equals(words["segments"])
    readings = [] if is_precut else readings_of(words)
    still_read: dict[Reading, list[str]] = defaultdict(list)
    segments = {}
    for form in words["form"].unique():
        text = normalize("NFD", form)
        signs = [(r, found.start()) for r in readings for found in r.pattern.finditer(text)]
        pieces = list(profile.pieces(text, {at for _, at in signs}))
        for reading, at in signs:
            if any(start <= at < end and sounds is None for start, end, sounds in pieces):
                still_read[reading].append(form)
        joined = _joined(pieces, respell(text, readings))
        segments[form] = _recut(joined) if is_precut else cut(joined)
    problems = [
        reading_problem(reading, words[words["form"].isin(forms)])
        for reading, forms in still_read.items()
    ]
    return words["form"].map(segments), problems


def _recut(text: str) -> str:
    """In a form such as `p a t a`, the spaces are the cuts."""
    return normalize("NFC", text.replace(GLUE, "").replace(".", ""))
