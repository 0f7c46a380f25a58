"""A word list whose distances, characters and page go by its sets of morphemes."""

import numpy as np

from lexiphy.cognates.affixes import find_affixes
from lexiphy.cognates.labels import judged_kinds
from lexiphy.support.errors import LexiphyError
from lexiphy.wordlists.morphemes import morpheme_spans
from lexiphy.wordlists.transcribe import transcribe
from lexiphy.wordlists.wordlist import Wordlist


def by_morpheme(wordlist: Wordlist, affixes: bool = True) -> Wordlist:
    """The list without its sets of whole words, which would overrule those of morphemes.

    Distances want no `affixes`: to them two words are cognate if they share any set.
    """
    if True not in judged_kinds(wordlist):
        raise LexiphyError("the word list has no sets of morphemes, such as partial_sets or COGIDS")
    judgments = wordlist.judgments[wordlist.judgments["morpheme"] > 0]
    if not affixes:
        words = wordlist.words[~wordlist.words["spelling"]]
        forms, spellings = transcribe(words, wordlist.transcription, "cognates")
        segments = [spellings[form] for form in forms]
        bound = {
            (words.index[at], morpheme_spans(segments[at]).index(span) + 1)
            for at, spans in find_affixes(words, segments).items()
            for span in spans
        }
        places = zip(judgments["word"], judgments["morpheme"], strict=True)
        judgments = judgments[np.array([place not in bound for place in places], bool)]
    return wordlist.with_judgments(judgments)
