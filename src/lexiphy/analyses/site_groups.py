"""Grouping alignment sites into correspondence patterns.

The first round is a greedy clique cover, as in List (2019): sites share a pattern only if no
language has two sounds in it. Later rounds start from the patterns that recur, and let a site join
one in spite of a few exceptions.
"""

from typing import NamedTuple

import numpy as np

from lexiphy.analyses.sites import GAP_CODE, POSITIONS, Sites
from lexiphy.support.compiled import kernel

Array = np.ndarray

_ROUNDS = 3  # after the first
_ESTABLISHED = 3  # sites, for a pattern to go into the next round
_AGREEMENTS = 4  # for each exception that a site may have
_UNKNOWN = -1


class Votes(NamedTuple):
    """How many sites of a pattern have a sound in a language: sorted so, the commonest first."""

    pattern: Array
    language: Array
    sound: Array
    sites: Array
    is_reflex: Array  # no other sound has more

    def take(self, keep: Array) -> "Votes":
        return Votes(*(values[keep] for values in self))


def count_votes(sites: Sites, patterns: Array, keep: Array) -> Votes:
    """Count the cells that `keep` marks. `patterns` has a number for each site."""
    shape = len(patterns), len(sites.languages), len(sites.sounds)
    site, language, sound = (sites.cells[name][keep] for name in ("site", "language", "sound"))
    slots = patterns[site] * shape[1] + language
    keys, counts = np.unique(slots * shape[2] + sound, return_counts=True)
    order = np.argsort(keys // shape[2] * (len(patterns) + 1) - counts, kind="stable")
    (slots, sound), counts = np.divmod(keys[order], shape[2]), counts[order]
    opens = np.diff(slots, prepend=-1) != 0
    most = counts[opens][opens.cumsum() - 1]
    return Votes(*np.divmod(slots, max(shape[1], 1)), sound, counts, counts == most)


def group_sites(sites: Sites) -> Array:
    """The pattern of each site, numbered from 0 by falling size; many are alone in theirs."""
    keep = sites.cells["first"] & sites.cells["evidence"]
    reflexes, count = sites.reflexes(keep), len(sites.languages)
    positions, filled = sites.table["position"].to_numpy(), np.diff(reflexes[0])

    def established(patterns: Array) -> tuple[Votes, Array]:
        """One reflex for each language in the patterns that recur enough, and their positions."""
        recurs = np.bincount(patterns)[patterns] >= _ESTABLISHED
        votes = count_votes(sites, patterns, keep & recurs[sites.cells["site"]])
        firsts = np.diff(votes.pattern * count + votes.language, prepend=-1) != 0
        return votes.take(firsts), positions[np.unique(patterns, return_index=True)[1]]

    patterns = np.arange(len(filled))
    patterns = _by_size(_cover(reflexes, positions, *established(patterns), count, count), filled)
    for _ in range(_ROUNDS):
        patterns = _by_size(_merged(*established(patterns), count)[patterns], filled)
        labels = _cover(reflexes, positions, *established(patterns), count, _AGREEMENTS)
        patterns = _by_size(labels, filled)
    return patterns


def _merged(votes: Votes, positions: Array, count: int) -> Array:
    """Join the patterns that differ only in reflexes that are attested once."""
    votes = votes.take(votes.sites > 1)
    starts = np.searchsorted(votes.pattern, np.arange(len(positions) + 1))
    reflexes, nothing = (starts, votes.language, votes.sound), votes.take(votes.sites < 0)
    return _cover(reflexes, positions, nothing, positions, count, count)


def _cover(
    reflexes: tuple[Array, Array, Array],
    positions: Array,
    known: Votes,
    known_positions: Array,
    count: int,
    needed: int,
) -> Array:
    """A label for each site, the fullest first, given `known` patterns in `count` languages."""
    filled = np.diff(reflexes[0])
    order, labels = np.argsort(-filled, kind="stable"), np.arange(-len(filled), 0)
    for position in range(len(POSITIONS)):
        group = order[(positions[order] == position) & (filled[order] > 1)]
        own = known.take(known_positions[known.pattern] == position)
        patterns, columns = np.unique(own.pattern, return_inverse=True)
        table = np.full((count, len(patterns) + len(group)), _UNKNOWN, np.int32)
        table[own.language, columns] = own.sound
        places = _place(*reflexes, group, table, len(patterns), needed)
        labels[group] = places * len(POSITIONS) + position
    return labels


def _by_size(labels: Array, filled: Array) -> Array:
    _, labels, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    return np.argsort(np.lexsort((-np.bincount(labels, filled), -sizes)))[labels]


@kernel
def _place(
    starts: Array,
    languages: Array,
    sounds: Array,
    group: Array,
    table: Array,
    count: int,
    needed: int,
) -> Array:
    """Give each site the pattern that fits it best, the earliest in a tie, or else a new one.

    `table` has the reflexes of `count` patterns, language by pattern, and room for the new ones.
    A site fits if it agrees in two languages, in one of them by a sound, and in `needed` for each
    in which it differs.
    """
    places, tallies = np.empty(len(group), np.int64), np.empty((3, table.shape[1]), np.int32)
    agreements, shared, by_sound = tallies[0], tallies[1], tallies[2]
    for number, site in enumerate(group):
        for pattern in range(count):
            agreements[pattern] = shared[pattern] = by_sound[pattern] = 0
        for at in range(starts[site], starts[site + 1]):
            row, sound = table[languages[at]], np.int32(sounds[at])
            for pattern in range(count):
                agreements[pattern] += row[pattern] == sound
                shared[pattern] += row[pattern] != _UNKNOWN
                by_sound[pattern] |= (row[pattern] == sound) & (sound != GAP_CODE)
        best, place = 0, count
        for pattern in range(count):
            agreed, exceptions = agreements[pattern], shared[pattern] - agreements[pattern]
            fits = by_sound[pattern] and agreed >= max(2, needed * exceptions)
            if fits and agreed - 2 * exceptions > best:
                best, place = agreed - 2 * exceptions, pattern
        places[number], count = place, max(count, place + 1)
        for at in range(starts[site], starts[site + 1]):
            if table[languages[at], place] == _UNKNOWN:
                table[languages[at], place] = sounds[at]
    return places
