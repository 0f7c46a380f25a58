"""Telling a word's marked affixes from its stem.

A boundary does not say which side is the affix, but the list does: an affix recurs in the words
of many concepts, and is seldom a word of its own.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

import numpy as np
import pandas as pd

from lexiphy.sounds.ipa import TONE_MARKS, Segments, is_mark
from lexiphy.wordlists.morphemes import INNER_HYPHEN, morpheme_spans

# In how many of its language's concepts a morpheme must stand to be an affix: in a word with a
# hyphen; in one with a plus, which also joins compounds; and if it is also a word.
_WITH_HYPHEN, _WITH_PLUS, _IF_FREE = 3, 8, 12
_SHORT = 2  # letters: with a hyphen, so short a bound morpheme is an affix however rare it is


def find_affixes(words: pd.DataFrame, segments: Sequence[Segments]) -> dict[int, list[range]]:
    """The spans of the affixes of each word that has a `+`, by the word's position.

    The rarest morpheme of a word, or else the longest, is never one.
    """
    marked = {
        at: [span for span in morpheme_spans(word) if span]
        for at, word in enumerate(segments)
        if "+" in word
    }
    if not marked:
        return {}
    languages, concepts, forms = (words[name].tolist() for name in ("language", "concept", "form"))
    free, uses = set(zip(languages, segments, strict=True)), defaultdict(set)
    for at, spans in marked.items():
        for span in spans:
            uses[languages[at], segments[at][span.start : span.stop]].add(concepts[at])

    def affixes(at: int) -> list[range]:
        word, has_hyphen = segments[at], bool(INNER_HYPHEN.search(forms[at]))
        keys = {span: (languages[at], word[span.start : span.stop]) for span in marked[at]}
        found = []
        for span in sorted(keys, key=lambda s: (len(uses[keys[s]]), -_letters(keys[s][1])))[1:]:
            key = keys[span]
            least = _IF_FREE if key in free else _WITH_HYPHEN if has_hyphen else _WITH_PLUS
            longest = max(_letters(other) for _, other in keys.values())
            is_short = has_hyphen and key not in free and _letters(key[1]) <= _SHORT < longest
            # In a tonal compound, every syllable is a word's worth, and experts count it.
            if not has_hyphen and any(sound[0] in TONE_MARKS for sound in key[1]):
                continue
            is_attached = "+" in word[max(0, span.start - 1) : span.stop + 1]
            if is_attached and (is_short or len(uses[key]) >= least):
                found.append(span)
        return found

    return {at: affixes(at) for at in marked}


def stems(
    words: pd.DataFrame, forms: np.ndarray, spellings: list[Segments]
) -> tuple[np.ndarray, list[Segments]]:
    """What `transcribe` gives, less each word's affixes and hyphens."""
    if not any("+" in spelling for spelling in spellings):
        return forms, spellings
    segments, written = [spellings[form] for form in forms.tolist()], words["form"].tolist()
    for at, spans in find_affixes(words, segments).items():
        left = [s for place, s in enumerate(segments[at]) if not any(place in x for x in spans)]
        parts = [tuple(run) for is_plus, run in groupby(left, "+".__eq__) if not is_plus]
        joint = () if INNER_HYPHEN.search(written[at]) else ("+",)
        segments[at] = sum((joint + part for part in parts), ())[len(joint) :] or segments[at]
    numbers: dict[Segments, int] = {}
    return np.array([numbers.setdefault(word, len(numbers)) for word in segments]), list(numbers)


def _letters(morpheme: Segments) -> int:
    return sum(not is_mark(letter) and letter not in TONE_MARKS for letter in "".join(morpheme))
