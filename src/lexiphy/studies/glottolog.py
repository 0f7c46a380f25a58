"""Getting Glottolog for a word list."""

import logging

from lexiphy.analyses.glottolog import with_glottolog
from lexiphy.studies.data import DATA, GLOTTOLOG, fetch_all
from lexiphy.support.errors import LexiphyError
from lexiphy.wordlists.wordlist import Wordlist


def completed_from_glottolog(wordlist: Wordlist, is_needed: bool = True) -> Wordlist:
    """The list with Glottolog's paths and coordinates, where it has Glottocodes but lacks them.

    Unless it `is_needed`, a failed download is only a note.
    """
    languages = wordlist.languages
    lacks = (languages["glottolog"] == "") | languages["latitude"].isna()
    if not (lacks & (languages["glottocode"] != "")).any():
        return wordlist
    try:
        files = fetch_all(DATA[GLOTTOLOG])
    except LexiphyError as error:
        if is_needed:
            raise
        logging.getLogger("lexiphy").warning("note: Glottolog is left out: %s", error)
        return wordlist
    return with_glottolog(wordlist, *files)
