"""Recognising the data that `combined` learned from, whatever a file or its languages are called.

`seen.json` holds no words, only short hashes of half of each training list's longer ones.
"""

import json
import zlib
from collections.abc import Collection, Mapping
from pathlib import Path

from lexiphy.support.errors import some
from lexiphy.support.files import StrPath, read_json, write_text
from lexiphy.wordlists.transcribe import transcribe
from lexiphy.wordlists.wordlist import Wordlist

_FOLDER = Path(__file__).parent
_SHORTEST = 4  # sounds; shorter words recur by chance
# In the registered data, a language that no training list has shares at most a quarter of its
# words with one. The same language from another source mostly shares over 0.4.
_LEAST_SHARE, _LEAST_WORDS = 0.4, 4


def seen_languages(
    wordlist: Wordlist, without: Collection[str] = (), morphemes: bool = False
) -> dict[str, list[str]]:
    """For each training list that has words of these languages, the languages.

    `without` names the training lists that the model in question did not learn from. With
    `morphemes`, those of the model of morphemes count too.
    """
    stored = read_json(_FOLDER / "models/seen.json")
    if morphemes:
        stored |= read_json(_FOLDER / "models/seen_morphemes.json")
    known = {name: set(text.split()) for name, text in stored.items() if name not in without}
    seen: dict[str, list[str]] = {}
    for language, hashes in _hashes(wordlist).items():
        shared = {name: len(hashes & words) for name, words in known.items()}
        if max(shared.values(), default=0) >= max(_LEAST_WORDS, _LEAST_SHARE * len(hashes)):
            # Where one list is a part of another, the part names the source better.
            best = max(shared, key=lambda name: (shared[name], -len(known[name])))
            seen.setdefault(best, []).append(language)
    return seen


def seen_note(wordlist: Wordlist, without: Collection[str] = (), morphemes: bool = False) -> str:
    """What to say beside a score of `combined` on this list; nothing, if the list is new to it."""
    seen = seen_languages(wordlist, without, morphemes)
    languages = [language for found in seen.values() for language in found]
    return bool(seen) * (
        f"combined has learned from this data, so its score may be too high: its training data "
        f"({some(seen)}) has words of {len(languages)} of the {len(wordlist.names)} languages "
        f"({some(languages, 5)})."
    )


def write_seen(path: StrPath, lists: Mapping[str, Wordlist]) -> None:
    hashes = {name: set().union(*_hashes(words).values()) for name, words in lists.items()}
    texts = {name: " ".join(sorted(found)) for name, found in hashes.items()}
    write_text(path, json.dumps(texts, indent=0) + "\n")


def _hashes(wordlist: Wordlist) -> dict[str, set[str]]:
    """Each language's sample. Plain ASJPcode hides most differences of transcription."""
    words = wordlist.words[~wordlist.words["spelling"]]
    forms, spellings = transcribe(words, wordlist.transcription, "asjp")
    codes = [zlib.crc32("".join(sound[0] for sound in word).encode()) for word in spellings]
    hashes: dict[str, set[str]] = {}
    for language, form in zip(words["language"].tolist(), forms.tolist(), strict=True):
        if len(spellings[form]) >= _SHORTEST and codes[form] % 2 == 0:
            hashes.setdefault(language, set()).add(f"{codes[form] >> 8:06x}")
    return hashes
