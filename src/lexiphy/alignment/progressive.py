"""One set of words in the columns that keep the most probable pairs of sounds together.

Groups of words are joined from the most alike to the least, and each word is then placed once more.
"""

from typing import NamedTuple

import numpy as np

from lexiphy.alignment.feedback import Correspondences, favour_regular
from lexiphy.alignment.model import Odds, Traits
from lexiphy.alignment.posterior import LINKS, ODDS, fill_odds, pair_workspace, to_probabilities
from lexiphy.sounds.prosody import TONE, VOWEL
from lexiphy.support.compiled import inlined, kernel

Array = np.ndarray

_COUNT, _SUM, _GREATEST = range(3)


class Settings(NamedTuple):
    """Two columns become one if `mean link + strongest * greatest link` passes `least`."""

    least: float = 0.25
    strongest: float = 0.3
    log_odds: float = 0.05  # a link is a pair's probability, plus so much of its log odds
    core: int = 250  # a larger set is aligned on this many sounds, and its other words are added


class Evidence(NamedTuple):
    odds: Odds
    words: Traits
    correspondences: Correspondences
    settings: Settings


@inlined
def _compare(evidence: Evidence, first: int, second: int, room: Array) -> None:
    """Set `room[LINKS]` to the links between the sounds of two words."""
    starts = evidence.words.starts
    fill_odds(evidence.odds, evidence.words, first, second, room)
    if evidence.correspondences.strength:
        favour_regular(evidence.correspondences, starts, first, second, room)
    m, n = starts[first + 1] - starts[first], starts[second + 1] - starts[second]
    to_probabilities(room, m, n, evidence.odds.run)
    for i in range(m):
        for j in range(n):
            log_odds = np.log(np.float32(room[ODDS, i, j] + 1e-37))
            room[LINKS, i, j] += evidence.settings.log_odds * log_odds


@inlined
def _note(tallies: Array, i: int, j: int, link: float) -> None:
    tallies[i, j, _COUNT] += 1
    tallies[i, j, _SUM] += link
    tallies[i, j, _GREATEST] = max(tallies[i, j, _GREATEST], link)


@kernel
def _links(evidence: Evidence, members: Array, starts: Array, core: int, room: Array) -> Array:
    """The links between every two sounds of the first `core` words."""
    links = np.zeros((starts[core], starts[core]), np.float32)
    for first in range(core):
        for second in range(first):
            _compare(evidence, members[first], members[second], room)
            for i, a in enumerate(range(starts[first], starts[first + 1])):
                for j, b in enumerate(range(starts[second], starts[second + 1])):
                    links[a, b] = links[b, a] = room[LINKS, i, j]
    return links


@kernel
def _best_columns(tallies: Array, settings: Settings) -> tuple[Array, Array]:
    """The new place of each column of two alignments, for the greatest sum of gains."""
    m, n, _ = tallies.shape
    best = np.zeros((m + 1, n + 1))
    for i in range(m):
        for j in range(n):
            count, total = max(tallies[i, j, _COUNT], 1.0), tallies[i, j, _SUM]
            link = total / count + settings.strongest * tallies[i, j, _GREATEST]
            gain = np.sqrt(count) * (link - settings.least)
            best[i + 1, j + 1] = max(best[i, j] + gain, best[i, j + 1], best[i + 1, j])
    left, right = np.empty(m, np.int64), np.empty(n, np.int64)
    i, j, place = m, n, m + n
    while i or j:
        place -= 1
        skips_right = j > 0 and best[i, j] == best[i, j - 1]
        skips_left = not skips_right and i > 0 and best[i, j] == best[i - 1, j]
        if not skips_right:
            i -= 1
            left[i] = place
        if not skips_left:
            j -= 1
            right[j] = place
    for i in range(m):
        left[i] -= place
    for j in range(n):
        right[j] -= place
    return left, right


@kernel
def _sounds_in(groups: Array, group: int, starts: Array, columns: Array) -> tuple[Array, int]:
    """The sounds of a group of words, and its width once its empty columns are closed."""
    sounds, count, width = np.empty(starts[len(groups)], np.int64), 0, 0
    for word in range(len(groups)):
        for at in range(starts[word], starts[word + 1] if groups[word] == group else 0):
            sounds[count], count, width = at, count + 1, max(width, columns[at] + 1)
    before = np.zeros(width + 1, np.int64)
    for at in sounds[:count]:
        before[columns[at] + 1] = 1
    for column in range(width):
        before[column + 1] += before[column]
    for at in sounds[:count]:
        columns[at] = before[columns[at]]
    return sounds[:count], before[width]


@kernel
def _join(
    links: Array,
    starts: Array,
    groups: Array,
    pair: tuple[int, int],
    settings: Settings,
    columns: Array,
) -> None:
    """Align two groups of words, and make the second a part of the first."""
    ours, m = _sounds_in(groups, pair[0], starts, columns)
    theirs, n = _sounds_in(groups, pair[1], starts, columns)
    tallies = np.zeros((m, n, 3))
    for b in theirs:
        for a in ours:
            _note(tallies, columns[a], columns[b], float(links[b, a]))
    left, right = _best_columns(tallies, settings)
    for a in ours:
        columns[a] = left[columns[a]]
    for b in theirs:
        columns[b] = right[columns[b]]
    for word in range(len(groups)):
        groups[word] = pair[0] if groups[word] == pair[1] else groups[word]


@kernel
def _align_core(links: Array, starts: Array, core: int, settings: Settings, columns: Array) -> None:
    alike, sizes, groups = np.zeros((core, core)), np.ones(core), np.arange(core)
    for first in range(core):
        for second in range(first):
            total = 0.0
            for a in range(starts[first], starts[first + 1]):
                for b in range(starts[second], starts[second + 1]):
                    total += max(links[a, b], 0) ** 2
            length = starts[first + 1] - starts[first] + starts[second + 1] - starts[second]
            alike[first, second] = alike[second, first] = total / length
    for _ in range(core - 1):
        best, pair = -1.0, (0, 0)
        for first in range(core):
            for second in range(first if sizes[first] else 0):
                if sizes[second] and alike[first, second] > best * sizes[first] * sizes[second]:
                    best = alike[first, second] / (sizes[first] * sizes[second])
                    pair = second, first
        _join(links, starts, groups, pair, settings, columns)
        sizes[pair[0]], sizes[pair[1]] = sizes[pair[0]] + sizes[pair[1]], 0
        for other in range(core):
            alike[other, pair[0]] = alike[pair[0], other] = (
                alike[pair[0], other] + alike[pair[1], other]
            )
    for word in range(core if core > 2 else 0):
        groups[word] = 1
        _join(links, starts, groups, (0, 1), settings, columns)


@kernel
def _add_word(
    evidence: Evidence,
    members: Array,
    starts: Array,
    word: int,
    core: int,
    columns: Array,
    room: Array,
) -> None:
    """Add a word to the alignment of those before it.

    It is compared with the core, and with one word for each column that the core lacks.
    """
    width = 0
    for at in range(starts[word]):
        width = max(width, columns[at] + 1)
    tallies = np.zeros((width, starts[word + 1] - starts[word], 3))
    for other in range(word):
        is_wanted = other < core
        for at in range(starts[other], starts[other + 1]):
            is_wanted |= tallies[columns[at], 0, _COUNT] == 0
        if is_wanted:
            _compare(evidence, members[other], members[word], room)
            for i, at in enumerate(range(starts[other], starts[other + 1])):
                for j in range(tallies.shape[1]):
                    _note(tallies, columns[at], j, room[LINKS, i, j])
    left, right = _best_columns(tallies, evidence.settings)
    for at in range(starts[word]):
        columns[at] = left[columns[at]]
    for j in range(len(right)):
        columns[starts[word] + j] = right[j]


@kernel
def _order_by_sonority(sonority: Array, starts: Array, columns: Array) -> None:
    """Where no word fixes the order of two columns, sonority rises to a vowel and falls after."""
    width = columns.max() + 1
    for _ in range(width):
        ranks, sizes, tied = np.zeros(width), np.zeros(width), np.zeros(width, np.bool_)
        for word in range(len(starts) - 1):
            for at in range(starts[word], starts[word + 1]):
                is_last = at + 1 == starts[word + 1]
                rises = not is_last and sonority[at] < sonority[at + 1] == VOWEL
                rank = 2 * TONE if sonority[at] == TONE else -sonority[at]
                ranks[columns[at]] += sonority[at] if rises or at == starts[word] else rank
                sizes[columns[at]] += 1
                tied[columns[at]] |= not is_last and columns[at + 1] == columns[at] + 1
        swap = 0
        for c in range(1, width):
            if not tied[c - 1] and ranks[c - 1] * sizes[c] > ranks[c] * sizes[c - 1]:
                swap = c
        if not swap:
            return
        for at in range(len(columns)):
            columns[at] += int(columns[at] == swap - 1) - int(columns[at] == swap)


@kernel
def align_set(evidence: Evidence, members: Array, out: Array) -> None:
    """Set `out` to the column of each sound of these words. The first of them are the core."""
    words, starts = evidence.words, np.zeros(len(members) + 1, np.int64)
    core = longest = 0
    for member, word in enumerate(members):
        length = words.starts[word + 1] - words.starts[word]
        starts[member + 1], longest = starts[member] + length, max(longest, length)
        core += starts[member] < evidence.settings.core
    columns, places = np.empty(starts[-1], np.int64), np.empty(starts[-1], np.int64)
    sonority, room = np.empty(starts[-1], np.int64), pair_workspace(longest)
    for member, word in enumerate(members):
        for i, at in enumerate(range(starts[member], starts[member + 1])):
            columns[at], places[at] = i, words.starts[word] + i
            sonority[at] = words.sonority[places[at]]
    links = _links(evidence, members, starts, core, room)
    _align_core(links, starts, core, evidence.settings, columns)
    for word in range(core, len(members)):
        _add_word(evidence, members, starts, word, core, columns, room)
    _order_by_sonority(sonority, starts, columns)
    for at in range(len(columns)):
        out[places[at]] = columns[at]
