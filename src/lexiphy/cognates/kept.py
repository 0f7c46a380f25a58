"""A word list's own judgments, as sets of encoded words."""

from dataclasses import replace

import numpy as np
import pandas as pd

from lexiphy.cognates.encoded import EncodedWords
from lexiphy.cognates.labels import first_members
from lexiphy.wordlists.wordlist import Wordlist

Array = np.ndarray


def own_judgments(wordlist: Wordlist, encoded: EncodedWords) -> Array:
    """For each encoded word, the position of its first judgment, sure ones first; or -1."""
    judgments = wordlist.judgments.reset_index(drop=True)
    firsts = judgments[judgments["cognate_set"] != ""].sort_values("doubt", kind="stable")
    firsts = firsts.drop_duplicates(["word", "morpheme"])
    places = pd.MultiIndex.from_frame(firsts[["word", "morpheme"]]).get_indexer(
        pd.MultiIndex.from_arrays([encoded.rows, encoded.morphemes])
    )
    return np.append(firsts.index, -1)[places]


def own_sets(wordlist: Wordlist, encoded: EncodedWords) -> Array:
    """For each encoded word, the first word of its set within its concept; or -1."""
    places = own_judgments(wordlist, encoded)
    names = np.append(pd.factorize(wordlist.judgments["cognate_set"])[0], -1)[places]
    sets = first_members(encoded.concepts * (len(wordlist.judgments) + 1) + names + 1)
    return np.where(places < 0, -1, sets)


def keeping(wordlist: Wordlist, encoded: EncodedWords) -> EncodedWords:
    """The encoded words, bound to the sets that the list has for them."""
    kept = own_sets(wordlist, encoded)
    return replace(encoded, kept=kept) if (kept >= 0).any() else encoded
