"""The matrices of ASJP v14 beside RapidFuzz, and neighbour joining beside its libraries."""

import subprocess
import sys
from functools import partial
from importlib.util import find_spec
from multiprocessing import get_context

import numpy as np
from common import asjp, rapidfuzz_seconds, seconds, show

from lexiphy import distance_matrix
from lexiphy.distances.aline import aline_distances
from lexiphy.distances.condensed import condensed
from lexiphy.distances.encode import encode
from lexiphy.distances.prepare import prepare
from lexiphy.distances.registry import measure_names, parse_measure
from lexiphy.sounds.asjpcode import to_ipa
from lexiphy.support.matrices import to_square
from lexiphy.trees.joins import join

WORDS = asjp()
LISTS = encode(WORDS)


def matrix(name, threads=1):
    return condensed(prepare(LISTS, parse_measure(name)), threads)


def time_of(name, threads=1):
    return seconds(partial(matrix, name, threads))


def neighbour_joining():
    square = to_square(matrix("LDND")).astype(float)
    show("NJ of all 4,633 lists", ours := seconds(lambda: join(square, "nj")), "s")
    peers = {
        "skbio": lambda library: library.tree.nj(library.DistanceMatrix(square)),
        "anjl": lambda library: library.dynamic_nj(square.astype(np.float32)),
    }
    for name in filter(find_spec, peers):
        show(
            f"  {name}, as a multiple",
            seconds(partial(peers[name], __import__(name)), 1) / ours,
            "x",
        )
        show(
            f"  importing {name}",
            seconds(partial(subprocess.run, [sys.executable, "-c", f"import {name}"]), 2),
            "s",
        )


def aline_beside_nltk():
    """On the same 10,000 pairs of words. NLTK gives the alignments, and we give the scores."""
    from nltk.metrics import aline

    chosen = np.random.default_rng(1).permutation(len(LISTS.lengths))[:500]
    words = [to_ipa(LISTS.word(index)) for index in chosen]
    words = [word for word in words if set(word) <= set(aline.feature_matrix)][:100]
    texts = list(map("".join, words))
    peer = seconds(lambda: [aline.align(a, b) for a in texts for b in texts], 1)
    show("NLTK's ALINE on 10,000 pairs of words", peer, "s")
    show("  NLTK / aline_distances", peer / seconds(lambda: aline_distances(words)), "x")


def main():
    show("RapidFuzz cdist", peer := rapidfuzz_seconds(LISTS), "s")
    show("LDND", ldnd := time_of("LDND"), "s")
    show("  RapidFuzz / LDND", peer / ldnd, "x")
    show("  RapidFuzz / (LDN + LDND)", peer / (ldnd + time_of("LDN")), "x")
    through_api = seconds(lambda: distance_matrix(WORDS, "LDND", threads=1))
    show("  RapidFuzz / distance_matrix, from words to a square table", peer / through_api, "x")
    times = {name: time_of(name) for name in measure_names("-g400") if name != "LDND"}
    for name, time in times.items():
        show(f"{name} / LDND", time / ldnd, "x")
    show("ALINED / CALIGN", times["ALINED"] / times["CALIGN"], "x")
    aline_beside_nltk()
    show("gain of two threads", ldnd / time_of("LDND", 2), "x")
    with get_context("fork").Pool(2) as pool:
        show("gain of two processes", 2 * ldnd / max(pool.map(time_of, ["LDND"] * 2, 1)), "x")
    neighbour_joining()


if __name__ == "__main__":
    main()
