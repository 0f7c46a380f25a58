"""List's (2013) experiment: cognate detection on random samples of a list's concepts."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np
import pandas as pd

from lexiphy.cognates.encoded import EncodedWords
from lexiphy.cognates.labels import check_judged
from lexiphy.evaluation.bcubed import Gold
from lexiphy.studies.curves import SCORES
from lexiphy.studies.detection import Detector
from lexiphy.support.threads import run_all
from lexiphy.wordlists.wordlist import Wordlist

Array = np.ndarray


def draw_samples(concepts: int, step: int, samples: int, seed: int) -> Iterator[tuple[int, Array]]:
    """Each sample's number and concepts. A sample is the same whatever others are drawn."""
    return draw_sizes(concepts, [*range(step, concepts, step), concepts], samples, seed)


def draw_sizes(
    concepts: int, sizes: Sequence[int], samples: int, seed: int
) -> Iterator[tuple[int, Array]]:
    """`draw_samples`, of these sizes."""
    for size in sizes:
        for sample in range(1, samples + 1):
            yield sample, np.random.default_rng([seed, size, sample]).permutation(concepts)[:size]


def score_samples(
    wordlist: Wordlist,
    detect: Detector,
    per_concept: bool,
    samples: Sequence[tuple[int, Array]],
    threads: int | None = 1,
) -> pd.DataFrame:
    """B-Cubed on each sample; its concepts are numbered in sorted order.

    A `per_concept` method gives a concept the same sets in any sample, so it runs only once.
    `full_fscore` is what the sets found in the whole list score on the sample's concepts.
    """
    check_judged(wordlist)
    encoded = EncodedWords.of(wordlist)
    gold, whole = Gold.of(wordlist).take(encoded.rows), detect(encoded)

    def row(sample: tuple[int, Array]) -> tuple:
        number, concepts = sample
        keep = np.isin(encoded.concepts, concepts, kind="table")
        full = gold.take(keep).score(whole[keep])
        own = full if per_concept else gold.take(keep).score(detect(encoded.select(keep)))
        return len(concepts), number, *own, full.recall, full.fscore

    rows = run_all(row, samples, threads, "Samples")
    return pd.DataFrame(rows, columns=["items", "sample", *SCORES, "full_recall", "full_fscore"])


def overlap(wordlist: Wordlist) -> pd.DataFrame:
    """For each pair of languages, how many concepts have a cognate set in common."""
    check_judged(wordlist)
    words = wordlist.memberships().join(wordlist.words[["language", "concept"]], on="word")
    sets: dict[str, set[tuple[str, int]]] = {name: set() for name in wordlist.names}
    for language, concept, label in words[["language", "concept", "set"]].to_numpy():
        sets[language].add((concept, label))
    rows = [
        (a, b, len({concept for concept, _ in sets[a] & sets[b]})) for a, b in combinations(sets, 2)
    ]
    return pd.DataFrame(rows, columns=["language", "other", "cognates"])
