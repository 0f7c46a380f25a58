"""The closest reference lists to each of a user's, and whether they are closer than chance."""

import logging
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from lexiphy.distances.condensed import runs
from lexiphy.distances.coverage import report_short
from lexiphy.distances.encode import encode_after
from lexiphy.distances.lists import EncodedLists
from lexiphy.distances.prepare import prepare
from lexiphy.distances.registry import Measure, parse_measure
from lexiphy.distances.sums import sum_over_shared
from lexiphy.support.errors import LexiphyError, some
from lexiphy.support.threads import run_all
from lexiphy.trees.order import by_name
from lexiphy.wordlists.conversion import on_asjp_concepts
from lexiphy.wordlists.wordlist import Wordlist

Array = np.ndarray

SHUFFLES, ALPHA = 99, 0.01
# A candidate must have this share of a list's concepts: ASJP's 28 of 40.
_COVERAGE = 0.7
_AT_ONCE = 20
_COLUMNS = [
    "language", "rank", "match", "family", "distance", "concepts", "p", "significant",
    "genus", "classification",
]  # fmt: skip


def nearest(
    wordlist: Wordlist,
    reference: Wordlist,
    measure: str = "LDND",
    top: int = 10,
    matches: Mapping[str, str] | None = None,
    synonyms: int = 2,
    loans: str = "drop",
    seed: int = 1,
    threads: int | None = None,
) -> pd.DataFrame:
    """Rank the reference lists for each language. `matches` maps glosses to ASJP's concepts.

    `p` is the share of searches with the language's concepts shuffled whose very best match was
    as good, so it allows for the number of lists searched.
    """
    parsed = parse_measure(measure)
    if parsed.smooth or not parsed.entry.by_concept:
        raise LexiphyError(
            f"nearest needs a measure that compares two lists by concept, not {measure}"
        )
    mine, theirs = on_asjp_concepts(wordlist, matches), on_asjp_concepts(reference)
    concepts = [concept for concept in theirs.concepts if concept in mine.concepts]
    if not concepts:
        raise LexiphyError("no gloss matches a concept of the reference: see `lexiphy concepts`")
    log = logging.getLogger("lexiphy")
    lacking = [concept for concept in theirs.concepts if concept not in concepts]
    log.info("Comparing %d of the reference's %d concepts.", len(concepts), len(theirs.concepts))
    if lacking:
        log.info("No gloss matches %s: see `lexiphy concepts`.", some(lacking))
    theirs, mine = (replace(each, concepts=tuple(concepts)) for each in (theirs, mine))
    lists, count = encode_after(theirs, mine, synonyms, loans), len(reference.names)
    report_short(mine.names, lists.attested[count:].sum(axis=1), "the reference")
    rows: list[tuple] = []
    candidates = by_name(reference.names)
    for first in range(0, len(mine.names), _AT_ONCE):
        names = mine.names[first : first + _AT_ONCE]
        batch = count + first + np.arange(len(names))
        results = _search(
            lists, count, batch, parsed, np.random.default_rng([seed, first]), threads
        )
        for name, (distances, shared, p) in zip(names, results, strict=True):
            ranked = candidates[np.argsort(distances[candidates], kind="stable")]
            ranked = ranked[: min(top, np.isfinite(distances).sum())]
            for rank, at in enumerate(ranked, 1):
                found = reference.languages.iloc[at]
                rows.append(
                    (name, rank, found.name, found["family"], round(float(distances[at]), 6),
                     int(shared[at]), p[at], p[at] <= ALPHA, found["genus"], found["ethnologue"])
                )  # fmt: skip
            if not len(ranked):
                log.warning("%s shares too few concepts with every reference list.", name)
                rows.append((name, None, "", "", np.nan, 0, np.nan, False, "", ""))
    return pd.DataFrame(rows, columns=_COLUMNS).astype({"rank": "Int64"})


def _search(
    lists: EncodedLists, count: int, batch: Array, measure: Measure, generator: np.random.Generator,
    threads: int | None,
) -> list[tuple[Array, Array, Array]]:  # fmt: skip
    """For each list of the batch: its distances, shared concepts and p for the first `count`."""
    real = lists.take(np.concatenate([np.arange(count), batch]))
    comparer = prepare(real.followed_by(lists.take(np.tile(batch, SHUFFLES), generator)), measure)
    blocks, columns = runs(count, len(comparer.lists)), runs(0, count)
    tasks = [(rows, run) for rows in blocks for run in columns]
    tiles = run_all(lambda at: comparer.tile(*at).astype(np.float32), tasks, threads, "Searching")
    table = np.block([tiles[at : at + len(columns)] for at in range(0, len(tiles), len(columns))])
    has = lists.attested.astype(np.float32)
    results = []
    for at, shared in enumerate(sum_over_shared(has[batch], has[:count].T.copy())):
        distances = table[at :: len(batch)]
        eligible = (shared >= _COVERAGE * shared.max()) & np.isfinite(distances).all(axis=0)
        p = np.ones(count)
        if eligible.any():
            p[eligible] = _chance(distances[:, eligible], shared[eligible])
        results.append((np.where(eligible, distances[0], np.inf), shared, p))
    return results


def _chance(distances: Array, shared: Array) -> Array:
    """Row 0 is the real list's. In a large reference most lists are unrelated, and its median
    takes out the slight likeness that sound symbolism gives all languages."""
    centre = np.median(distances, axis=1, keepdims=True)
    if distances.shape[1] < 1000:
        centre[:] = centre[1:].mean()
    evidence = (centre - distances) * np.sqrt(shared)
    best = np.sort(evidence[1:].max(axis=1))
    return (1 + len(best) - np.searchsorted(best, evidence[0] - 1e-6)) / (1 + len(best))
