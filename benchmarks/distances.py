"""The matrices of ASJP v14 beside RapidFuzz and the release, and neighbour joining.

python benchmarks/distances.py [--release CHECKOUT] [--ratios]
"""

import argparse
import os
import platform
import subprocess
import sys
from functools import partial
from importlib.util import find_spec
from multiprocessing import get_context
from pathlib import Path

import numpy as np
from common import RELEASE, ROOT, asjp, rapidfuzz_seconds, release_checkout, seconds, show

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
AVX2 = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx2,+fma,+bmi,+bmi2,+lzcnt,+popcnt"}
# As `matrix` below, for any checkout. The first 50 lists see to the compiling.
WORKER = """
import sys, time
from common import asjp
from lexiphy.distances.condensed import condensed
from lexiphy.distances.encode import encode
from lexiphy.distances.prepare import prepare
from lexiphy.distances.registry import parse_measure

lists, measure = encode(asjp()), parse_measure(sys.argv[1])
prepare(lists, measure).tile(range(50), range(50))
for _ in range(int(sys.argv[2])):
    start = time.process_time()
    condensed(prepare(lists, measure), 1)
    print(time.process_time() - start)
"""


def elsewhere(checkout, name, repeats, **variables):
    """The least CPU time for a matrix in a process of its own."""
    paths = os.pathsep.join(str(checkout / folder) for folder in ("src", "benchmarks"))
    line = [sys.executable, "-c", WORKER, name, str(repeats)]
    times = subprocess.check_output(line, env=os.environ | {"PYTHONPATH": paths} | variables)
    return min(map(float, times.split()))


def ratios(release):
    show("RapidFuzz cdist", peer := rapidfuzz_seconds(LISTS), "CPU s")
    builds = {"LDND": {}}
    if platform.machine().lower() in ("x86_64", "amd64"):
        builds["LDND, compiled for AVX2 alone"] = AVX2
    for label, variables in builds.items():
        show(label, ours := elsewhere(ROOT, "LDND", 5, **variables), "CPU s")
        show("  RapidFuzz takes", peer / ours, "x")
    before, now = (elsewhere(at, "CALIGN", 2) for at in (release, ROOT))
    show(f"CALIGN, {RELEASE}", before, "CPU s")
    show("CALIGN, now", now, "CPU s")
    show(f"  now / {RELEASE}", now / before)
    return peer


def matrix(name, threads=1):
    return condensed(prepare(LISTS, parse_measure(name)), threads)


def time_of(name, threads=1):
    return seconds(partial(matrix, name, threads))


def neighbour_joining():
    square = to_square(matrix("LDND")).astype(float)
    show("NJ of all 4,633 lists", ours := seconds(lambda: join(square, "nj")), "s")
    for label, groups in (
        ("identical", np.zeros(6000)),
        ("in unrelated pairs", np.arange(6000) // 2),
    ):
        tied = partial(join, (groups[:, None] != groups).astype(np.float32), "nj")
        show(f"NJ of 6,000 lists, {label}", seconds(tied, 1), "s")
    peers = {
        "skbio": lambda library: library.tree.nj(library.DistanceMatrix(square)),
        "anjl": lambda library: library.dynamic_nj(square.astype(np.float32)),
    }
    for name in filter(find_spec, peers):
        show(
            f"{name} on the 4,633, as a multiple",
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


def main(peer):
    show("LDND", ldnd := time_of("LDND"), "s")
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
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", type=Path, help=f"a checkout of {RELEASE}; else from git")
    parser.add_argument("--ratios", action="store_true", help="only LDND's and CALIGN's")
    asked = parser.parse_args()
    with release_checkout(asked.release) as release:
        rapidfuzz = ratios(release)
    if not asked.ratios:
        main(rapidfuzz)
