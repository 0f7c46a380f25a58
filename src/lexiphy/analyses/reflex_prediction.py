"""Predicting, from correspondence patterns, the word that a language would have in a set."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from lexiphy.analyses.site_groups import count_votes
from lexiphy.analyses.sites import Sites
from lexiphy.support.compiled import kernel
from lexiphy.support.errors import unknown
from lexiphy.support.ragged import take_runs

Array = np.ndarray


class Weights(NamedTuple):
    """A pattern's vote is exp(sum over the site's languages of their closeness times these)."""

    agreement: float = 2.0
    conflict: float = -1.0
    position: float = 1.0  # once, for the same position
    size: float = 0.7  # the power of the number of sites behind a sound
    closeness: float = 3.0  # the power of the share of sites in which two languages agree
    copying: float = 0.3  # the vote of the site's own sounds
    evidence: float = 4.0  # the most that all its languages together count for


def predict_rows(
    sites: Sites, patterns: Array, wanted: pd.DataFrame, weights: Weights | None = None
) -> list[str]:
    """An aligned row for each `cognate_set` and `language` of `wanted`.

    At each site of the set, every pattern votes for the sounds that it has in the language. It
    counts for more the better it agrees with the site, above all in the closest languages.
    """
    names = sites.table["cognate_set"]
    firsts = np.flatnonzero(sites.table["column"].to_numpy() == 0)
    sets = _numbers(wanted["cognate_set"], pd.Index(names.iloc[firsts]), "cognate set")
    starts, asked = take_runs(np.append(firsts, len(names)), sets)
    widths, ends = np.diff(starts), starts[1:]
    targets = np.repeat(_numbers(wanted["language"], sites.languages, "language"), widths)
    reflexes = sites.reflexes(sites.cells["first"])
    votes = count_votes(sites, patterns, sites.cells["first"])
    site_positions, positions = sites.table["position"].to_numpy(), np.zeros(len(names), int)
    positions[patterns] = site_positions
    shares = (
        votes.sites
        / np.bincount(slots := votes.pattern * len(sites.languages) + votes.language, votes.sites)[
            slots
        ]
    )
    keys = votes.language * len(sites.sounds) + votes.sound
    order = np.argsort(keys, kind="stable")
    starts = np.searchsorted(keys[order], np.arange(len(sites.languages) * len(sites.sounds) + 1))
    weights = weights or Weights()
    index = starts, votes.pattern[order], shares[order], votes.sites[order] ** weights.size
    closeness = _agreement(*reflexes, len(sites.languages)) ** weights.closeness
    found = _vote(reflexes, index, closeness, asked, targets, site_positions, positions, weights)
    sounds = sites.sounds[found].tolist()
    return [" ".join(sounds[end - n : end]) for end, n in zip(ends, widths, strict=True)]


def _numbers(names: pd.Series, known: pd.Index, what: str) -> Array:
    numbers = known.get_indexer(names.astype(str))
    for name in names[numbers < 0]:
        raise unknown(what, str(name), known.tolist())
    return numbers


@kernel
def _agreement(starts: Array, languages: Array, sounds: Array, count: int) -> Array:
    same, shared = np.full((count, count), 0.5), np.full((count, count), 2.0)
    for site in range(len(starts) - 1):
        for a in range(starts[site], starts[site + 1]):
            for b in range(starts[site], starts[site + 1]):
                same[languages[a], languages[b]] += sounds[a] == sounds[b]
                shared[languages[a], languages[b]] += 1
    return same / shared


@kernel
def _vote(
    reflexes: tuple[Array, Array, Array],
    index: tuple[Array, Array, Array, Array],
    closeness: Array,
    asked: Array,
    targets: Array,
    site_positions: Array,
    positions: Array,
    weights: Weights,
) -> Array:
    """`index` lists, for each language and sound, its patterns, its share and its vote in each."""
    (starts, languages, sounds), (entries, patterns, shares, sizes) = reflexes, index
    inventory = (len(entries) - 1) // len(closeness)
    found, agreed = np.empty(len(asked), np.int64), np.zeros(len(positions))
    known = np.zeros((len(closeness), patterns.max() + 1), np.bool_)
    for language in range(len(closeness)):
        for entry in range(entries[language * inventory], entries[(language + 1) * inventory]):
            known[language, patterns[entry]] = True
    for number, site in enumerate(asked):
        target, cells = targets[number], range(starts[site], starts[site + 1])
        near = closeness[target][languages[starts[site] : starts[site + 1]]]
        near *= min(weights.evidence, np.sqrt(len(near))) / near.sum()
        totals = np.zeros(inventory)
        agreed[:] = 0
        for k, at in enumerate(cells):
            key = languages[at] * inventory + sounds[at]
            totals[sounds[at]] += weights.copying * near[k]
            for entry in range(entries[key], entries[key + 1]):
                agreed[patterns[entry]] += near[k] * shares[entry]
        for sound in range(inventory):
            key = target * inventory + sound
            for entry in range(entries[key], entries[key + 1]):
                pattern = patterns[entry]
                if agreed[pattern]:
                    shared = 0.0
                    for k, at in enumerate(cells):
                        shared += near[k] * known[languages[at], pattern]
                    fit = weights.agreement * agreed[pattern]
                    fit += weights.conflict * (shared - agreed[pattern])
                    fit += weights.position * (positions[pattern] == site_positions[site])
                    totals[sound] += sizes[entry] * np.exp(fit - weights.agreement * near.sum())
        found[number] = totals.argmax()
    return found
