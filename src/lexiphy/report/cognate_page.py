"""Cognate sets as one offline page, on which they can be searched, checked and corrected."""

import hashlib
import json
from pathlib import Path, PurePath

from lexiphy.report.cognate_data import page_data
from lexiphy.report.page import render
from lexiphy.wordlists.wordlist import Wordlist

_HERE = Path(__file__).parent
_SCRIPTS = (
    "templates/cognates_model.js",
    "templates/cognates_views.js",
    "templates/cognates_controls.js",
)
# Dolgopolsky's classes.
_COLOURS = {
    "P": "labial obstruents: p b f",
    "T": "dental stops: t d θ",
    "S": "sibilants: s z ʃ",
    "K": "velars and affricates: k g ts",
    "M": "m",
    "N": "other nasals: n ŋ",
    "R": "liquids: r l",
    "W": "w v",
    "J": "j",
    "H": "laryngeals: h ʔ",
    "V": "vowels",
    "1": "tones and boundaries",
}


def cognate_page(wordlist: Wordlist, name: str, method: str | None = None) -> str:
    """The HTML of the page, for a list's sets of whole words, of morphemes, or both.

    Args:
        wordlist: The words with their sets, whether its own or detected. Sets without an
            alignment are aligned. A column `confidence` orders the words to check.
        name: What the page calls its input.
        method: What made the sets, if the page is to say so.

    Example:
        >>> html = cognate_page(lexiphy.read_wordlist("examples/sheet.csv"), "sheet.csv")
        >>> "<title>Cognate sets of sheet.csv</title>" in html
        True
    """
    data = json.dumps(page_data(wordlist), ensure_ascii=False, separators=(",", ":"))
    return render(
        "templates/cognates.html",
        title=f"Cognate sets of {name}",
        method=method,
        colours=_COLOURS,
        data=data.replace("<", "\\u003c"),
        key=hashlib.sha256(json.dumps([name, data]).encode()).hexdigest()[:20],
        file=f"{PurePath(name).stem.removesuffix('-corrected') or 'words'}-corrected.tsv",
        own_style=(_HERE / "templates/cognates.css").read_text("utf-8"),
        script="\n".join((_HERE / script).read_text("utf-8") for script in _SCRIPTS),
    )
