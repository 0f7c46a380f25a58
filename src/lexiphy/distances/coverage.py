"""Naming the languages that share too few concepts for their distances to mean much."""

import logging
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from lexiphy.support.errors import some

if TYPE_CHECKING:
    from lexiphy.wordlists.wordlist import Wordlist

Array = np.ndarray

ENOUGH_CONCEPTS = 20  # half of ASJP's list


def report_coverage(wordlist: "Wordlist") -> None:
    """`report_sparse` for a command that computes no distances, and so counts every word."""
    words = wordlist.words[wordlist.words["concept"].isin(wordlist.concepts)]
    cells = words[["language", "concept"]].drop_duplicates()
    languages = wordlist.languages.index.get_indexer(cells["language"])
    _report_cells(wordlist.names, languages, cells["concept"].factorize()[0])


def report_sparse(names: Sequence[str], attested: Array) -> None:
    """Name the languages that share too few concepts, on average, with another.

    `attested` is by language and concept. Lists that are too short in themselves are not averaged
    over, if others remain: they would make a full list look sparse.
    """
    _report_cells(names, *np.nonzero(attested))


def _report_cells(names: Sequence[str], languages: Array, concepts: Array) -> None:
    if len(names) < 2:
        return
    sizes = np.bincount(languages, minlength=len(names))
    full = sizes >= ENOUGH_CONCEPTS
    others = full if full.any() else ~full
    having = np.bincount(concepts, others[languages])
    sums = np.bincount(languages, having[concepts], len(names)) - others * sizes
    counts = others.sum() - others
    shared = np.where(counts, sums / np.maximum(counts, 1), np.inf)
    report_short(names, shared, "another, on average")


def report_short(names: Sequence[str], shared: Array, partner: str) -> None:
    """Name the languages whose number of `shared` concepts is too low, the lowest first."""
    short = sorted(
        (int(shared[at]), names[at]) for at in range(len(names)) if shared[at] < ENOUGH_CONCEPTS
    )
    if short:
        logging.getLogger("lexiphy").warning(
            "%d language(s) share under %d concepts with %s, so their place means little: %s.",
            len(short), ENOUGH_CONCEPTS, partner,
            some((f"{name} ({count})" for count, name in short), 100),
        )  # fmt: skip
