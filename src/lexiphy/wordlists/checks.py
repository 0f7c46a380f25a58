"""Problems that show only in a table as a whole."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import pandas as pd

from lexiphy.sounds import ipa
from lexiphy.support.errors import some
from lexiphy.wordlists.alphabet import sound_problems
from lexiphy.wordlists.concepts import bare
from lexiphy.wordlists.problems import Problem, places
from lexiphy.wordlists.respelling import with_readings
from lexiphy.wordlists.wordlist import Wordlist


def check_table(wordlist: Wordlist, alphabet_stated: bool) -> Wordlist:
    """The word list with its further problems, and with pre-cut forms taken as segments."""
    words = wordlist.words
    if wordlist.transcription == "ipa" and _is_precut(words):
        words = words.assign(segments=words["form"])
    problems = [
        *wordlist.problems,
        *sound_problems(replace(wordlist, words=words), alphabet_stated),
        *_spellings(words),
        *_repeats(words),
        *_lone_glosses(wordlist),
    ]
    spoken = set(words["language"].unique())
    problems += [
        Problem("", f"{name} has no words", kind="language without words")
        for name in wordlist.names
        if name not in spoken
    ]
    return with_readings(replace(wordlist, words=words, problems=tuple(problems)))


def _places_by(words: pd.DataFrame, columns: list[str]) -> dict[tuple[str, ...], list[str]]:
    """The places of the values that several rows have."""
    rows, found = words[words.duplicated(columns, keep=False)], defaultdict(list)
    for values, at in zip(rows[columns].to_numpy().tolist(), places(rows), strict=True):
        found[tuple(values)].append(at)
    return found


def _is_precut(words: pd.DataFrame) -> bool:
    """Whether the forms are written as `p a t a`."""
    forms = [form.split() for form in words["form"][:200]]
    pieces = [piece for form in forms for piece in form]
    return (
        (words["segments"] == "").all()
        and len(pieces) > 2 * len(forms)
        and sum(len(ipa.segment(piece, merge=True)) <= 1 for piece in pieces) > 0.8 * len(pieces)
    )


def _spellings(words: pd.DataFrame) -> Iterator[Problem]:
    if len(rows := words[words["spelling"]]):
        yield Problem(
            places(rows[:1])[0],
            f"{len(rows):,} form(s) without segments, such as '{rows['form'].iloc[0]}', are taken "
            "for spellings: sounds are not compared for them, unless --orthography covers them",
            kind="forms taken for spellings",
        )


def _repeats(words: pd.DataFrame) -> Iterator[Problem]:
    word = ["language", "concept", "form"]
    for (_, _, form), (first, *others) in _places_by(words, word).items():
        yield Problem(
            first,
            f"'{form}' is repeated at {some(others)}; distances count it once",
            kind="repeated word",
        )
    if "id" in words:
        rows = words[words["id"] != ""].drop_duplicates(["id", "line"])
        for (id_,), (first, *others) in _places_by(rows, ["id"]).items():
            yield Problem(
                first,
                f"ID {id_} is used again at {some(others)}; all rows are kept",
                kind="repeated ID",
            )


def _lone_glosses(wordlist: Wordlist) -> Iterator[Problem]:
    """Glosses that one language alone has are often misspelt; they are never merged unasked."""
    if len(wordlist.names) < 2:
        return
    pairs = wordlist.words.drop_duplicates(["concept", "language"])
    lone = pairs[~pairs.duplicated("concept", keep=False)]
    alike: dict[str, list[str]] = defaultdict(list)
    for concept in wordlist.concepts:
        alike[bare(concept)].append(concept)
    for concept, language, at in zip(lone["concept"], lone["language"], places(lone), strict=True):
        others = some(f"'{other}'" for other in alike[bare(concept)] if other != concept)
        hint = f"; it is kept apart from {others}" if others else ""
        yield Problem(
            at,
            f"only {language} has '{concept}', so it matches nothing{hint}",
            kind="concept of one language",
        )
