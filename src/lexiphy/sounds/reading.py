"""How one word list uses a sign that other lists use otherwise."""

import re
from collections.abc import Iterable
from typing import NamedTuple

VOWEL = "aeiouɐɑɒæɔəǝәɘɛεɜɤɨɪıɯøɵœʉʊυʌʏɿʅAEIOU"
_NOTHING = "\u2060"


class Reading(NamedTuple):
    """Attributes:
    sign: The sign, as a message names it.
    pattern: Where it stands in decomposed text, with a word on each line.
    sound: The IPA letter that replaces it, or nothing if it is only pointed out.
    meaning: What it is read as, and why; or what it could be.
    doubtful: Whether the user must choose.
    """

    sign: str
    pattern: re.Pattern[str]
    sound: str
    meaning: str
    doubtful: bool = False


def respell(text: str, readings: Iterable[Reading]) -> str:
    """Decomposed text with each sign's sound in its place. Every position stays where it was."""
    characters = list(text)
    for reading in reversed(list(readings)):  # so that the first to claim a place keeps it
        for found in reading.pattern.finditer(text) if reading.sound else ():
            characters[found.start() : found.end()] = reading.sound.ljust(len(found[0]), _NOTHING)
    return "".join(characters)


def is_common(count: int, text: str) -> bool:
    """Whether a sign is a habit of the list, and not a slip in a few of its words."""
    return count >= max(3, text.count("\n") / 50)
