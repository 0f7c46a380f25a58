"""Multiple alignment of cognate sets, helped by the correspondences that recur in them."""

from collections.abc import Sequence
from itertools import pairwise
from zlib import crc32

import numpy as np

from lexiphy.alignment.feedback import count_correspondences, no_correspondences
from lexiphy.alignment.model import Odds, Traits, fitted_odds, traits_of
from lexiphy.alignment.progressive import Evidence, Settings, align_set
from lexiphy.alignment.sequences import Sounds, to_sounds
from lexiphy.sounds.ipa import Segments
from lexiphy.support.compiled import kernel

Array = np.ndarray
GAP = "-"
_SETTINGS = Settings()


def align_words(words: Sequence[Segments]) -> list[list[str]]:
    """The rows of one alignment.

    Args:
        words: IPA words, each as its segments.

    Example:
        >>> align_words([("t", "ɔ", "x", "t", "ə"), ("d", "ɔ", "t", "ə")])[1]
        ['d', 'ɔ', '-', 't', 'ə']
    """
    return align_sets(to_sounds(words), words, np.arange(len(words)), np.zeros(len(words), int))


def align_sets(
    sounds: Sounds,
    spellings: Sequence[Segments],
    forms: Array,
    sets: Array,
    languages: Array | None = None,
    odds: Odds | None = None,
    settings: Settings = _SETTINGS,
) -> list[list[str]]:
    """Each word's row in the alignment of its set. The order of the words does not matter.

    Args:
        sounds, spellings: The forms as IPA, and as the rows are to show them.
        forms, sets: For each word, the number of its form and of its set.
        languages: Likewise. With them, all is aligned a second time, in favour of the sounds that
            faced each other in the other sets.
        odds, settings: Others than the fitted ones, for tuning.
    """
    if not len(forms):
        return []
    # Sorted by a checksum, the first words of a large set are a fair sample of it.
    keys = [(crc32(" ".join(form).encode()), form) for form in spellings]
    rank_of = {key: rank for rank, key in enumerate(sorted(set(keys)))}
    ranks = np.array([rank_of[key] for key in keys])[forms]
    order = np.lexsort((ranks, sets) if languages is None else (languages, ranks, sets))
    opens_set = np.append(True, np.diff(sets[order]) != 0)
    is_new = opens_set | np.append(True, np.diff(ranks[order]) != 0)
    set_starts = np.flatnonzero(np.append(opens_set, True))
    words = _taken(traits_of(sounds), forms[order])
    evidence = Evidence(odds or fitted_odds(), words, no_correspondences(), settings)
    columns = _align_all(evidence, set_starts, is_new)
    if languages is not None:
        found = count_correspondences(words, languages[order].astype(np.int64), set_starts, columns)
        columns = _align_all(evidence._replace(correspondences=found), set_starts, is_new)
    rows = _rows([spellings[form] for form in forms[order].tolist()], words, set_starts, columns)
    return [rows[at] for at in np.argsort(order).tolist()]


def _taken(traits: Traits, forms: Array) -> Traits:
    lengths = np.diff(traits.starts)[forms]
    starts = np.append(0, lengths.cumsum())
    places = np.arange(starts[-1]) + np.repeat(traits.starts[forms] - starts[:-1], lengths)
    return Traits(starts, *(values[places] for values in traits[1:]))


@kernel
def _align_all(evidence: Evidence, set_starts: Array, is_new: Array) -> Array:
    """The column of every sound. A word that repeats the one before it gets the same row."""
    starts = evidence.words.starts
    columns, members = np.empty(starts[-1], np.int64), np.empty(len(is_new), np.int64)
    for number in range(len(set_starts) - 1):
        count = 0
        for word in range(set_starts[number], set_starts[number + 1]):
            members[count] = word
            count += is_new[word]
        align_set(evidence, members[:count], columns)
    for word in range(len(is_new)):
        for at in range(starts[word], 0 if is_new[word] else starts[word + 1]):
            columns[at] = columns[at - starts[word] + starts[word - 1]]
    return columns


def _rows(
    spellings: list[Segments], words: Traits, set_starts: Array, columns: Array
) -> list[list[str]]:
    widths = np.maximum.reduceat(columns, words.starts[set_starts[:-1]]) + 1
    starts = np.append(0, np.repeat(widths, np.diff(set_starts)).cumsum())
    cells = np.full(starts[-1], GAP, object)
    places = columns + np.repeat(starts[:-1], np.diff(words.starts))
    cells[places] = [segment for word in spellings for segment in word]
    flat = cells.tolist()
    return [flat[start:end] for start, end in pairwise(starts.tolist())]
