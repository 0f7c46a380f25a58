"""Sound correspondences, counted in one round of alignments, as odds for the next.

A reflex is a sound in one language. The odds of a pair of sounds rise with the share of
their occurrences in which they face each other in the other cognate sets.
"""

from typing import NamedTuple

import numpy as np

from lexiphy.alignment.model import Traits
from lexiphy.alignment.posterior import ODDS
from lexiphy.support.compiled import inlined, kernel

Array = np.ndarray

_MOST_REFLEXES = 8_000  # the commonest; their table of counts then takes 128 MB
_RARE = 0  # stands for a gap, and for every reflex that is not counted
_STRENGTH = 15.0


class Correspondences(NamedTuple):
    """`reflexes` and `columns` run in step with the sounds of the words."""

    languages: Array  # of each word
    reflexes: Array
    columns: Array  # in the round that was counted
    together: Array  # reflex by reflex: the columns that hold both
    met: Array  # reflex by language: its columns in sets where that language has a word
    strength: float


def no_correspondences() -> Correspondences:
    none, table = np.zeros(0, np.int64), np.zeros((0, 0), np.uint16)
    return Correspondences(none, none, none, table, table, 0.0)


def count_correspondences(
    words: Traits, languages: Array, set_starts: Array, columns: Array
) -> Correspondences:
    """Set s has the words `set_starts[s]:set_starts[s + 1]`, and their sounds are in `columns`."""
    keys = np.repeat(languages, np.diff(words.starts)) * (words.codes.max() + 1) + words.codes
    _, reflexes, counts = np.unique(keys, return_inverse=True, return_counts=True)
    least = np.sort(counts)[-_MOST_REFLEXES - 1] if len(counts) > _MOST_REFLEXES else 1
    is_counted = counts > least
    reflexes = (is_counted.cumsum() * is_counted)[reflexes]
    size = int(is_counted.sum()) + 1
    together, met = (np.zeros((size, n), np.uint16) for n in (size, languages.max() + 1))
    found = Correspondences(languages, reflexes, columns.copy(), together, met, _STRENGTH)
    _count(found, words.starts, set_starts)
    return found


@kernel
def _count(found: Correspondences, starts: Array, set_starts: Array) -> None:
    """Only a language's first word in a set counts, so that synonyms prove nothing."""
    last_set = np.full(found.met.shape[1], -1)
    for number in range(len(set_starts) - 1):
        first, last, count = set_starts[number], set_starts[number + 1], 0
        width = found.columns[starts[first] : starts[last]].max() + 1
        sites = np.full((width, last - first), _RARE)
        languages = np.empty(last - first, np.int64)
        for word in range(first, last):
            if last_set[found.languages[word]] != number:
                last_set[found.languages[word]], languages[count] = number, found.languages[word]
                for at in range(starts[word], starts[word + 1]):
                    sites[found.columns[at], count] = found.reflexes[at]
                count += 1
        for site in sites:
            for reflex in site[:count]:
                for other in range(count if reflex != _RARE else 0):
                    if found.met[reflex, languages[other]] < 0xFFFF:
                        found.met[reflex, languages[other]] += 1
                        found.together[reflex, site[other]] += 1


@inlined
def favour_regular(
    found: Correspondences, starts: Array, first: int, second: int, room: Array
) -> None:
    """Multiply the odds of two words' sounds. What their own set added to the counts is ignored."""
    language, other = found.languages[first], found.languages[second]
    for i, a in enumerate(range(starts[first], starts[first + 1] if language != other else 0)):
        for j, b in enumerate(range(starts[second], starts[second + 1])):
            x, y = found.reflexes[a], found.reflexes[b]
            elsewhere = np.int64(found.together[x, y]) - int(found.columns[a] == found.columns[b])
            if elsewhere > 0 and y != _RARE:
                chances = float(found.met[x, other]) * float(found.met[y, language])
                room[ODDS, i, j] *= 1 + found.strength * elsewhere * elsewhere / chances
