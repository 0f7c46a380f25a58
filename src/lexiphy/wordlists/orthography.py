"""Turning a practical spelling into IPA segments, by an orthography profile."""

from dataclasses import replace
from pathlib import Path
from unicodedata import normalize

from segments import Profile, Tokenizer

from lexiphy.support.errors import LexiphyError
from lexiphy.wordlists.grid import read_rows
from lexiphy.wordlists.judgments import make_room
from lexiphy.wordlists.problems import Problem, place
from lexiphy.wordlists.wordlist import Wordlist

_UNKNOWN = "\ufffd"


def _load(path: Path) -> dict[str, str]:
    header, *rows = [row.cells for row in read_rows(path)] or [[]]
    titles = [title.casefold().removesuffix("s") for title in header]
    if "grapheme" not in titles or len(titles) < 2:
        raise LexiphyError(f"the profile {path} needs the columns Grapheme and IPA")
    source = titles.index("grapheme")
    target = titles.index("ipa") if "ipa" in titles else 1 - min(source, 1)
    padded = (cells + [""] * len(titles) for cells in rows)
    return {normalize("NFD", cells[source]): cells[target] for cells in padded if cells[source]}


def apply_profile(wordlist: Wordlist, path: Path) -> Wordlist:
    """Give the words the segments that the profile gives them; a letter that it lacks is fatal.

    In a list with spellings, it is only for those, and one that it does not cover stays a spelling.
    """
    words, spelt = wordlist.words, wordlist.words["spelling"]
    sounds = _load(path)
    letters = set("".join(sounds))
    sounds = {"-": "NULL", "=": "NULL", "+": "+", "^": "NULL", "$": "NULL"} | sounds
    specs = ({"Grapheme": grapheme, "IPA": ipa or "NULL"} for grapheme, ipa in sounds.items())
    tokenizer = Tokenizer(Profile(*specs), errors_replace=lambda _: _UNKNOWN)
    problems: dict[str, Problem] = {}
    segments: dict[str, str] = {}
    wanted = words[spelt] if spelt.any() else words
    for form, line, column in wanted[["form", "line", "column"]].itertuples(index=False):
        if form not in segments:
            text = "".join(c if c in letters else c.lower() for c in normalize("NFD", form))
            # Profiles mark a word's edges with ^ and $.
            parts = [tokenizer(f"^{word}$", column="IPA").split() for word in text.split()]
            segments[form] = " _ ".join(" ".join(s for s in p if s != "NULL") for p in parts)
            if _UNKNOWN in segments[form]:
                lacking = " ".join(sorted(set(text) - letters - set(" -=+"))) or "some letters"
                message = f"the orthography profile lacks {lacking}, as in '{form}'"
                problems.setdefault(lacking, Problem(place(line, column), message, not spelt.any()))
                segments[form] = ""
    cut = wanted["form"].map(segments).reindex(words.index).fillna(words["segments"])
    if ((words["segments"] != "") & (words["segments"] != cut)).any():
        words = make_room(words, "own_segments").assign(own_segments=words["segments"])
    words = words.assign(segments=cut, spelling=spelt & (cut == ""))
    return replace(wordlist, words=words, problems=(*wordlist.problems, *problems.values()))
