"""A word list's words as segments, in the alphabet that a method needs."""

from collections.abc import Callable
from itertools import groupby

import numpy as np
import pandas as pd

from lexiphy.sounds import asjpcode, ipa
from lexiphy.sounds.ipa import Segments
from lexiphy.support import limits
from lexiphy.support.errors import unknown
from lexiphy.wordlists.morphemes import with_plus_signs
from lexiphy.wordlists.problems import place
from lexiphy.wordlists.wordlist import Transcription

Cutter = Callable[[str, str], Segments]


def _asjp_as_written(form: str, given: str) -> Segments:
    return asjpcode.split(given or form)


def _ipa_as_asjp(form: str, given: str) -> Segments:
    return asjpcode.from_segments(ipa.given_segments(given)) if given else asjpcode.from_ipa(form)


def _ipa_as_written(form: str, given: str) -> Segments:
    segments = ipa.given_segments(given) if given else ipa.segment(form)
    return tuple(segment for segment in segments if segment not in ipa.BOUNDARIES)


def _ipa_for_cognates(form: str, given: str) -> Segments:
    return (
        ipa.given_segments(given)
        if given
        else ipa.segment(with_plus_signs(form.lower()), merge=True)
    )


def _asjp_for_cognates(form: str, given: str) -> Segments:
    """Runs of vowels and doubled consonants merge, as they do in IPA."""
    runs = groupby(_asjp_as_written(form, given), lambda s: s[0] in asjpcode.VOWELS or s)
    return tuple("".join(run) for _, run in runs)


_CUTTERS: dict[str, dict[Transcription, Cutter]] = {
    "asjp": {"ipa": _ipa_as_asjp, "asjp": _asjp_as_written},
    "written": {"ipa": _ipa_as_written, "asjp": _asjp_as_written},
    "cognates": {"ipa": _ipa_for_cognates, "asjp": _asjp_for_cognates},
}


def transcribe(
    words: pd.DataFrame, transcription: Transcription, sounds: str
) -> tuple[np.ndarray, list[Segments]]:
    """Each row's index among the distinct segment sequences, and those sequences.

    `sounds` is `asjp` (reduced to ASJPcode), `written`, or `cognates` (vowel runs merged).
    """
    if sounds not in _CUTTERS:
        raise unknown("sounds", sounds, ["asjp", "written"])
    cut = _CUTTERS[sounds][transcription]
    spellings: dict[tuple[str, str], int] = {}
    distinct: dict[Segments, int] = {}
    indexes: list[int] = []
    for spelling in zip(words["form"].tolist(), words["segments"].tolist(), strict=True):
        index = spellings.get(spelling)
        if index is None:
            segments = cut(*spelling)
            if len(segments) > limits.WORD_SEGMENTS.most:
                where = place(*words[["line", "column"]].iloc[len(indexes)])
                limits.WORD_SEGMENTS.check(len(segments), where)
            index = spellings[spelling] = distinct.setdefault(segments, len(distinct))
        indexes.append(index)
    return np.array(indexes, np.int64), list(distinct)
