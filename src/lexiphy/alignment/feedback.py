"""Sound correspondences, counted in one round of alignments, as odds for the next.

A reflex is a sound in one language. The odds of a pair of sounds rise with the share of
their occurrences in which they face each other in the other cognate sets.
"""

from typing import NamedTuple

import numpy as np

from lexiphy.support.compiled import kernel

Array = np.ndarray

_MOST_REFLEXES = 8_000  # the commonest; their table of counts then takes 128 MB


class Correspondences(NamedTuple):
    """A row of `counts` is a reflex's. Reflex 0 stands for all that are not counted.

    For each reflex, it has the columns that hold both. Then, for each language, it has its
    columns in the sets where that language has a word.
    """

    counts: Array
    reflexes: Array  # of each sound
    languages: Array  # of each sound, as a place in a row of `counts`


def count_correspondences(
    codes: Array, sites: Array, lengths: Array, languages: Array, sets: Array
) -> Correspondences:
    """Only a language's first word in a set counts, so that synonyms prove nothing.

    Args:
        codes, sites: For each sound, its number and its column, numbered through all the sets.
        lengths, languages, sets: Of each word.
    """
    keys = np.repeat(languages, lengths) * (int(codes.max()) + 1) + codes
    _, reflexes, totals = np.unique(keys, return_inverse=True, return_counts=True)
    least = np.sort(totals)[-_MOST_REFLEXES - 1] if len(totals) > _MOST_REFLEXES else 1
    is_counted = totals > least
    reflexes, size = (is_counted.cumsum() * is_counted)[reflexes], is_counted.sum() + 1
    counts = np.zeros((size, size + languages.max() + 1), np.uint16)

    firsts = np.unique(sets * counts.shape[1] + languages, return_index=True)[1]
    is_first = np.bincount(firsts, minlength=len(sets)) > 0
    sounds = np.flatnonzero(np.repeat(is_first, lengths) & (reflexes > 0))
    sounds = sounds[np.argsort(sites[sounds], kind="stable")]
    ours, sites = reflexes[sounds], sites[sounds]
    _count(ours, sites, ours, _starts(sites), counts)
    present, sound_sets = size + languages[firsts], np.repeat(sets, lengths)[sounds]
    _count(ours, sound_sets, present, _starts(sets[firsts]), counts)
    return Correspondences(counts, reflexes, np.repeat(size + languages, lengths))


def _starts(groups: Array) -> Array:
    return np.append(0, np.bincount(groups).cumsum())


@kernel
def _count(reflexes: Array, groups: Array, partners: Array, starts: Array, counts: Array) -> None:
    """Count each reflex with every partner in its group."""
    for at in range(len(reflexes)):
        row = counts[reflexes[at]]
        for other in range(starts[groups[at]], starts[groups[at] + 1]):
            row[partners[other]] += row[partners[other]] < 0xFFFF
