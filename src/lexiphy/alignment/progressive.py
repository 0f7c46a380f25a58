"""Sets of words in the columns that keep the most probable pairs of sounds together.

Each word is added to the alignment of those before it. It is compared only with the first few
words in each column, the witnesses, so time grows with the words and not with their pairs. Then
each witness is placed once more.

All of this is one kernel that allocates nothing and calls only leaves, which compiles quickly.
"""

from typing import NamedTuple

import numpy as np

from lexiphy.alignment.posterior import LINK, ODDS, pair_workspace, to_probabilities
from lexiphy.support.compiled import inlined, kernel

Array = np.ndarray

# What a row of `sounds` holds. The last three are those of `feedback.Correspondences`.
KIND, LETTER, CODE, IS_TONE, AWAITS_TONE, REFLEX, LANGUAGE, SITE = FIELDS = range(8)
# A column's tally for each sound of a word; both are counted from 1.
_MOVE, _SUM, _GREATEST, _BEST = range(4)
_COUNT, _TONES = range(2)  # at sound 0: the column's witnesses, and those with a tone in it
_SOUND, _COLUMN = 1, 2  # a move takes one of them, or both
_HOPELESS = 1e-3  # odds that no correspondence can save, so that none is looked up
_LOG_PER_BIT = np.log(2) / 2**23
_WORDS_AT_ONCE = 20_000  # Ctrl-C is heard between calls


class Settings(NamedTuple):
    """A sound joins a column if `mean link + strongest * greatest link` passes `least`."""

    least: float = 0.15
    strongest: float = 0.5
    log_odds: float = 0.05  # a link is a pair's probability, plus so much of its log odds
    regularity: float = 10.0  # the odds of a correspondence without exceptions
    crossing: float = 2.0  # the cost of another syllable's tone inside a syllable
    witnesses: int = 8  # for each column
    core: int = 16  # a witness after so many is heard only if a column has no other
    passes: int = 2


class Evidence(NamedTuple):
    sounds: Array
    odds: Array  # kind by kind
    likeness: Array
    run: float
    skip: float
    counts: Array  # of correspondences


def find_columns(evidence: Evidence, settings: Settings, starts: Array, set_starts: Array) -> Array:
    """The column of each sound, numbered through all the sets.

    Word w has the sounds `starts[w]:starts[w + 1]`, and set s the words from `set_starts[s]`.
    """
    columns, longest = np.empty(starts[-1], np.uint32), np.diff(starts).max()
    pair, room, done = pair_workspace(longest), 4 * longest, 0
    while done < len(set_starts) - 1:
        end = np.searchsorted(set_starts, set_starts[done] + _WORDS_AT_ONCE) + 1
        some = set_starts[done:end]
        tallies, witnesses = np.zeros((room, longest + 1, 4)), np.empty(len(starts), np.int64)
        places = np.empty((2, room), np.int64)
        count = _align(evidence, settings, starts, some, pair, tallies, places, witnesses, columns)
        done, room = done + count, room if count == len(some) - 1 else 2 * room
    firsts = starts[set_starts]
    widths = np.maximum.reduceat(columns, firsts[:-1]).astype(np.int64) + 1
    through = columns + np.repeat(widths.cumsum() - widths, np.diff(firsts))
    return ((np.bincount(through) > 0).cumsum() - 1)[through]


@kernel
def _align(
    evidence: Evidence,
    settings: Settings,
    starts: Array,
    set_starts: Array,
    pair: Array,
    tallies: Array,
    places: Array,
    witnesses: Array,
    columns: Array,
) -> int:
    """Return the number of sets done: all, unless one has more columns than `tallies` has room."""
    sounds = evidence.sounds
    for number in range(len(set_starts) - 1):
        first = set_starts[number]
        size = set_starts[number + 1] - first
        width = count = 0
        for turn in range(size * settings.passes if size > 2 else size):
            if turn % size >= count and turn >= size:
                continue
            word = first + turn if turn < size else witnesses[turn % size]
            b, n = starts[word], starts[word + 1] - starts[word]
            if width + n >= len(tallies):
                return number
            _clear(tallies, width, n)
            for each in range(count):
                a, end = starts[witnesses[each]], starts[witnesses[each] + 1]
                wanted = settings.witnesses if each < settings.core else 1
                if a != b and _fewest(tallies, columns, a, end) < wanted:
                    _fill_odds(evidence, settings.regularity, a, end - a, b, n, pair)
                    to_probabilities(pair, end - a, n, evidence.run, evidence.skip)
                    _tally(pair, settings.log_odds, sounds, columns, a, end - a, n, tallies)
            wider = _best_places(tallies, width, sounds, b, n, settings, places)
            if wider > width:
                for at in range(starts[first], starts[first + min(turn, size)]):
                    columns[at] = wider - places[0, columns[at]]
            for j in range(n):
                columns[b + j] = wider - places[1, j]
            wanted = settings.witnesses if count < settings.core else 2
            if turn < size and (wider > width or _fewest(tallies, columns, b, b + n) < wanted):
                witnesses[count] = word
                count += 1
            width = wider
    return len(set_starts) - 1


@inlined
def _clear(tallies: Array, width: int, n: int) -> None:
    for i in range(width + 1):
        for j in range(n + 1):
            tallies[i, j, _SUM] = tallies[i, j, _GREATEST] = 0.0
        tallies[i, 0, _COUNT] = tallies[i, 0, _TONES] = 0.0


@inlined
def _fewest(tallies: Array, columns: Array, start: int, end: int) -> float:
    """The least number of witnesses that one of these sounds' columns has had."""
    fewest = np.inf
    for at in range(start, end):
        fewest = min(fewest, tallies[columns[at] + 1, 0, _COUNT])
    return fewest


@inlined
def _fill_odds(
    evidence: Evidence, regularity: float, a: int, m: int, b: int, n: int, pair: Array
) -> None:
    """The odds of m sounds from `a` and n from `b`. Their own column is no correspondence."""
    sounds, odds, likeness, _, _, counts = evidence
    has_counts = sounds[a, LANGUAGE] != sounds[b, LANGUAGE]  # in the first round all are 0
    for i in range(m):
        x = sounds[a + i]
        for j in range(n):
            y = sounds[b + j]
            alike = (x[LETTER] == y[LETTER]) + (x[CODE] == y[CODE])
            value = odds[x[KIND], y[KIND]] * likeness[alike]
            if has_counts and value > _HOPELESS:
                elsewhere = counts[x[REFLEX], y[REFLEX]] - (1.0 if x[SITE] == y[SITE] else 0.0)
                if elsewhere > 0:
                    share = elsewhere / counts[x[REFLEX], y[LANGUAGE]]
                    value *= 1 + regularity * share * elsewhere / counts[y[REFLEX], x[LANGUAGE]]
            pair[i + 1, j + 1, ODDS] = value


@inlined
def _rough_log(value: float) -> float:
    """Within 0.03, from the bits of a float, and -88 for 0. The exact one takes much longer."""
    return np.float32(value).view(np.int32) * _LOG_PER_BIT - 88.0


@inlined
def _tally(
    pair: Array,
    log_odds: float,
    sounds: Array,
    columns: Array,
    a: int,
    m: int,
    n: int,
    tallies: Array,
) -> None:
    """Add the links of a witness, with m sounds from `a`, to its columns."""
    for i in range(m):
        column = columns[a + i] + 1
        tallies[column, 0, _COUNT] += 1
        tallies[column, 0, _TONES] += sounds[a + i, IS_TONE]
        for j in range(1, n + 1):
            link = pair[i + 1, j, LINK] + log_odds * _rough_log(pair[i + 1, j, ODDS])
            tallies[column, j, _SUM] += link
            tallies[column, j, _GREATEST] = max(tallies[column, j, _GREATEST], link)


@inlined
def _best_places(
    tallies: Array, width: int, sounds: Array, b: int, n: int, settings: Settings, places: Array
) -> int:
    """Return the new width with the greatest sum of gains.

    `places` gets how far from the end each column now stands, and each of the n sounds from `b`.
    """
    least, strongest = settings.least, settings.strongest
    for i in range(width):
        count = max(tallies[i + 1, 0, _COUNT], 1.0)
        crossing = settings.crossing if tallies[i + 1, 0, _TONES] else 0.0
        best = 0.0
        for j in range(1, n + 1):
            link = tallies[i + 1, j, _SUM] / count + strongest * tallies[i + 1, j, _GREATEST]
            paired = tallies[i, j - 1, _BEST] + np.sqrt(count) * (link - least)
            passed = tallies[i, j, _BEST] - crossing * sounds[b + j - 1, AWAITS_TONE]
            move = _COLUMN + (paired > passed) if max(paired, passed) > best else _SOUND
            tallies[i + 1, j, _BEST] = best = max(best, max(paired, passed))
            tallies[i + 1, j, _MOVE] = move
    wider = 0
    while width + n:
        move = _COLUMN if not n else int(tallies[width, n, _MOVE]) if width else _SOUND
        wider += 1
        if move & _COLUMN:
            width -= 1
            places[0, width] = wider
        if move & _SOUND:
            n -= 1
            places[1, n] = wider
    return wider
