"""Multiple alignment of cognate sets, helped by the correspondences that recur in them."""

from collections.abc import Sequence
from itertools import chain, pairwise
from zlib import crc32

import numpy as np

from lexiphy.alignment.conventions import BEFORE_TONE, column_ranks
from lexiphy.alignment.feedback import count_correspondences
from lexiphy.alignment.model import Odds, Traits, fitted_odds, kinds_and_odds, traits_of
from lexiphy.alignment.progressive import (
    AWAITS_TONE,
    CODE,
    FIELDS,
    IS_TONE,
    KIND,
    LANGUAGE,
    LETTER,
    REFLEX,
    SITE,
    Evidence,
    Settings,
    find_columns,
)
from lexiphy.alignment.sequences import Sounds, to_sounds
from lexiphy.sounds.ipa import Segments
from lexiphy.sounds.prosody import TONE
from lexiphy.support.ragged import take_runs

Array = np.ndarray
GAP = "-"
_SETTINGS = Settings()
_DRAFT = Settings(witnesses=1, core=2, passes=1)  # is enough to count the correspondences


def align_words(words: Sequence[Segments]) -> list[list[str]]:
    """The rows of one alignment.

    Args:
        words: IPA words, each as its segments.

    Example:
        >>> align_words([("t", "ɔ", "x", "t", "ə"), ("d", "ɔ", "t", "ə")])[1]
        ['d', 'ɔ', '-', 't', 'ə']
    """
    rows = align_sets(to_sounds(words), words, np.arange(len(words)), np.zeros(len(words), int))
    return [row.split(" ") for row in rows]


def align_sets(
    sounds: Sounds,
    spellings: Sequence[Segments],
    forms: Array,
    sets: Array,
    languages: Array | None = None,
    odds: Odds | None = None,
    settings: Settings = _SETTINGS,
) -> list[str]:
    """Each word's row in the alignment of its set, with spaces. Their order does not matter.

    Args:
        sounds, spellings: The forms as IPA, and as the rows are to show them.
        forms, sets: For each word, the number of its form and of its set.
        languages: Likewise. With them, all is first aligned roughly, and then in favour of the
            sounds that faced each other in the other sets.
        odds, settings: Others than the fitted ones, for tuning.
    """
    if not len(forms):
        return []
    ranks = _ranks(spellings, forms, sets)
    order = np.lexsort((ranks, sets) if languages is None else (languages, ranks, sets))
    opens_set = np.append(True, np.diff(sets[order]) != 0)
    # A word that repeats the one before it is not aligned, but gets the same row.
    is_new = opens_set | np.append(True, np.diff(ranks[order]) != 0)
    originals, distinct = is_new.cumsum() - 1, forms[order[is_new]]
    set_starts = np.flatnonzero(np.append(opens_set[is_new], True))
    traits = traits_of(sounds)
    starts, places = take_runs(traits.starts, distinct)
    words = Traits(starts, *(values[places] for values in traits[1:]))
    evidence = _evidence(words, odds or fitted_odds())
    if languages is not None:
        evidence.sounds[:, SITE] = find_columns(evidence, _DRAFT, starts, set_starts)
        numbers = opens_set.cumsum() - 1
        evidence = _with_correspondences(evidence, starts, originals, languages[order], numbers)
    columns = _by_sonority(words, set_starts, find_columns(evidence, settings, starts, set_starts))
    rows = _rows([spellings[form] for form in distinct.tolist()], starts, set_starts, columns)
    return [rows[at] for at in originals[np.argsort(order)].tolist()]


def _ranks(spellings: Sequence[Segments], forms: Array, sets: Array) -> Array:
    """The order within each set. Like words have one rank.

    Long words come first, to lay out the columns, and of those the commonest. A checksum makes the
    rest a fair sample.
    """
    texts = list(map(" ".join, spellings))
    rank_of = {text: rank for rank, text in enumerate(sorted(set(texts)))}
    ranks = np.array([rank_of[text] for text in texts])[forms]
    keys = sets.astype(np.int64) * len(texts) + ranks
    _, firsts, words, counts = np.unique(keys, True, True, True)
    checksums = np.fromiter(map(crc32, map(str.encode, texts)), np.int64)[forms[firsts]]
    lengths = np.fromiter(map(len, spellings), np.int64)[forms[firsts]]
    return np.argsort(np.lexsort((checksums, -counts, -lengths)))[words]


def _evidence(words: Traits, odds: Odds) -> Evidence:
    sounds = np.zeros((words.starts[-1], len(FIELDS)), np.uint32)
    sounds[:, KIND], table = kinds_and_odds(odds, words)
    sounds[:, LETTER], sounds[:, CODE] = words.letters, words.codes
    sounds[:, IS_TONE] = words.sonority == TONE
    sounds[:, AWAITS_TONE] = words.roles & BEFORE_TONE > 0
    return Evidence(sounds, table, odds.likeness, odds.run, odds.skip, np.zeros((1, 1), np.uint16))


def _with_correspondences(
    evidence: Evidence, starts: Array, originals: Array, languages: Array, sets: Array
) -> Evidence:
    """Every word is counted. One that several languages share is aligned as the first one's."""
    all_starts, places = take_runs(starts, originals)
    sounds, languages = evidence.sounds, languages.astype(np.int64)
    codes, sites = sounds[places, CODE], sounds[places, SITE].astype(np.int64)
    found = count_correspondences(codes, sites, np.diff(all_starts), languages, sets)
    _, firsts = take_runs(all_starts, np.flatnonzero(np.diff(originals, prepend=-1)))
    sounds[:, REFLEX], sounds[:, LANGUAGE] = found.reflexes[firsts], found.languages[firsts]
    return evidence._replace(counts=found.counts)


def _by_sonority(words: Traits, set_starts: Array, columns: Array) -> Array:
    """Put neighbouring columns in the order of their ranks, where no word has a sound in both."""
    goes_on = np.ones(len(columns), bool)
    goes_on[words.starts[1:] - 1] = False
    ranks = column_ranks(words.sonority, goes_on)
    ranks = np.bincount(columns, ranks) / np.bincount(columns)
    ends = np.maximum.reduceat(columns, words.starts[set_starts[:-1]])
    before, after = columns[goes_on], columns[1:][goes_on[:-1]]
    order, places = np.arange(len(ranks)), np.arange(len(ranks))
    while True:
        swaps = ranks[order] > np.roll(ranks[order], -1)
        left = places[before]
        swaps[ends] = swaps[left[left + 1 == places[after]]] = False
        if not len(at := np.flatnonzero(swaps & ~np.roll(swaps, -1))):
            return places[columns]
        order[at], order[at + 1] = order[at + 1], order[at]
        places[order] = np.arange(len(order))


def _rows(spellings: list[Segments], starts: Array, set_starts: Array, columns: Array) -> list[str]:
    ends = np.maximum.reduceat(columns, starts[set_starts[:-1]]) + 1
    sizes = np.diff(set_starts)
    row_ends = np.repeat(np.diff(ends, prepend=0), sizes).cumsum()
    cells = np.full(row_ends[-1], GAP, object)
    places = columns + np.repeat(row_ends - np.repeat(ends, sizes), np.diff(starts))
    cells[places] = np.fromiter(chain.from_iterable(spellings), object, len(places))
    flat = cells.tolist()
    return [" ".join(flat[start:end]) for start, end in pairwise([0, *row_ends.tolist()])]
