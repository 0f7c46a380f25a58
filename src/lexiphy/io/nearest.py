"""The search for relatives, with its reference read from any source."""

from pathlib import Path

import pandas as pd

from lexiphy.analyses.nearest import nearest as search
from lexiphy.io.wordlists import read_wordlist
from lexiphy.support.files import StrPath
from lexiphy.wordlists.conversion import chosen_concepts
from lexiphy.wordlists.wordlist import Wordlist


def nearest(
    wordlist: Wordlist,
    reference: Wordlist | StrPath = "asjp-18",
    measure: str = "LDND",
    top: int = 10,
    *,
    matches: StrPath | None = None,
    gloss_language: str = "en",
    synonyms: int = 2,
    loans: str = "drop",
    seed: int = 1,
    threads: int | None = None,
) -> pd.DataFrame:
    """The closest lists of a reference to each language, tested against chance.

    docs/commands.md explains the columns. Trust only the rows that are `significant`.

    Args:
        wordlist: Your words.
        reference: An ASJP release, or any word list.
        measure: A word measure, PMI or CALIGN. `synonyms` and `loans` are as in `distance_matrix`.
        top: How many matches for each language.
        matches: Your own table of glosses and ASJP's concepts.
        gloss_language: The language of the glosses.
        seed: The same seed gives the same result, whatever `threads` is.

    >>> words = lexiphy.select(lexiphy.read_wordlist("examples/sheet.csv"), languages=["Czech"])
    >>> lexiphy.nearest(words, "examples/words.tsv", top=1)["match"].tolist()
    ['Czech']
    """
    chosen = chosen_concepts(wordlist, Path(matches) if matches else None, gloss_language)
    lists = reference if isinstance(reference, Wordlist) else read_wordlist(reference)
    return search(wordlist, lists, measure, top, chosen, synonyms, loans, seed, threads)
