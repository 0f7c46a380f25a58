"""Selecting from a word list, with Glottolog's groups where the list lacks them."""

from typing import Any

from lexiphy.studies.glottolog import completed_from_glottolog
from lexiphy.support.errors import unknown
from lexiphy.wordlists.subsets import Selection
from lexiphy.wordlists.wordlist import Wordlist


def select(wordlist: Wordlist, **options: Any) -> Wordlist:
    """Keep some languages and concepts, in their order.

    Args:
        wordlist: The whole list.
        options: `languages` and `concepts` are names or IDs, and `languages_from` and
            `concepts_from` files with one to a line. `families` adds the languages of a family or
            subgroup, the list's own or Glottolog's.
            `without_languages` and `without_concepts` take some out. Then a language
            needs `min_concepts`, and a concept `min_languages`: a count, or a share below 1.

    >>> words = lexiphy.read_wordlist("examples/words.tsv")
    >>> lexiphy.select(words, families=["Germanic"], without_languages=["English"]).names[:2]
    ['German', 'Dutch']
    """
    for name in options.keys() - Selection.__annotations__:
        raise unknown("option", name, Selection.__annotations__)
    return Selection(**options).apply(wordlist, lambda: completed_from_glottolog(wordlist, False))
