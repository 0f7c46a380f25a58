"""What the benchmarks share: the data, and a stopwatch."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from lexiphy.studies.data import locate
from lexiphy.wordlists.read import read_wordlist
from lexiphy.wordlists.selection import exclusions, first_synonyms

ROOT, RELEASE = Path(__file__).resolve().parents[1], "706a402"


@contextmanager
def release_checkout(given=None):
    """The folder of the release to compare with: the one given, or else a copy from git."""
    with TemporaryDirectory() as unpacked:
        if not given:
            line = ["git", "archive", RELEASE]
            archive = subprocess.check_output(line, cwd=ROOT)
            subprocess.run(["tar", "x", "-C", unpacked], input=archive, check=True)
        yield Path(given or unpacked).resolve()


def read(name):
    return read_wordlist(locate(name))


def asjp(name="asjp-14"):
    """The lists that a study keeps by default."""
    words = first_synonyms(read(name), 2)
    reasons = exclusions(words, ["creoles", "artificial", "ancient"], 28, 10)
    return words.select(reasons.index[reasons == ""])


def seconds(function, repeats=3, clock=time.perf_counter):
    """The least time of some calls; with several, the first also warms the caches."""
    times = []
    for _ in range(repeats):
        start = clock()
        function()
        times.append(clock() - start)
    return min(times)


def show(label, value, unit=""):
    print(f"{label:62}{value:10.2f} {unit}", flush=True)


def rapidfuzz_seconds(lists):
    """RapidFuzz on the edit distances alone: half the square of distinct words, by length."""
    from rapidfuzz.distance import Levenshtein
    from rapidfuzz.process import cdist

    # The commonest segments get the one-byte characters, which RapidFuzz handles fastest.
    rank = np.argsort(np.argsort(-np.bincount(lists.codes)))
    text = "".join(map(chr, rank[lists.codes] + 1))
    words = [text[start:end] for start, end in pairwise(lists.starts.tolist())]

    def half_square():
        for at in range(0, len(words), 1000):
            cdist(words[at : at + 1000], words[at:], scorer=Levenshtein.distance, dtype=np.uint8)

    return seconds(half_square, 2, time.process_time)


def command(*arguments, folder=None, **variables):
    """The seconds that `lexiphy` takes as a whole process."""
    line = [sys.executable, "-m", "lexiphy", *map(str, arguments)]
    options = {"cwd": folder, "env": os.environ | variables, "check": True, "capture_output": True}
    return seconds(lambda: subprocess.run(line, **options), 1)


def job_costs(folder):
    """What each job of a workflow run wrote at the end of its log."""
    return [
        json.loads(log.read_text().splitlines()[-1]) for log in Path(folder).glob("logs/*/*.log")
    ]
