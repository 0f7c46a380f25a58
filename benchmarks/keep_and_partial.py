"""The figures for `--keep` and `--partial`. Give `keep`, `partial` or `speed` for one of them."""

import logging
import os
import sys
import time
from dataclasses import replace
from functools import cache
from statistics import fmean
from unittest.mock import patch

os.environ["TQDM_DISABLE"] = "1"
logging.disable(logging.WARNING)

import common  # noqa: E402
import numpy as np  # noqa: E402
from common import show  # noqa: E402

from lexiphy.cognates.detect import with_detected_sets  # noqa: E402
from lexiphy.cognates.linear_training import train_morphemes  # noqa: E402
from lexiphy.cognates.model import shipped_model  # noqa: E402
from lexiphy.evaluation.bcubed import evaluate_cognates  # noqa: E402
from lexiphy.sounds.ipa import given_segments  # noqa: E402
from lexiphy.studies.detector import LEFT_OUT, MORPHEME_TRAINING, TRAINING  # noqa: E402

read = cache(common.read)
PARTIAL = [
    "bodtkhobwa", "deepadungpalaung", "dhakalsouthwesttibetic", "hillburmish", "lairgyalrong",
    "liusinitic",
]  # fmt: skip


def judged_wholes(words):
    """The words that experts put in sets of whole words, with each set split by concept."""
    whole = words.judgments.query("morpheme == 0 and cognate_set != ''")
    concepts = words.words["concept"].to_numpy(str)[whole["word"]]
    words = words.with_judgments(whole.assign(cognate_set=concepts + ":" + whole["cognate_set"]))
    return words.take((words.words["cognate_set"] != "") & ~words.words["spelling"])


def scores(words, first):
    """F over the other languages, before and after every second one keeps the experts' sets."""
    is_kept = words.words["language"].isin(words.names[first::2]).to_numpy()
    given = words.with_judgments(words.judgments[is_kept[words.judgments["word"]]])
    found = (with_detected_sets(given, keep=keep, align=False, threads=1) for keep in (False, True))
    return [100 * evaluate_cognates(words.take(~is_kept), f.take(~is_kept)).fscore for f in found]


def without_family(name):
    return patch("lexiphy.cognates.methods.shipped_model", lambda: shipped_model(LEFT_OUT[name]))


def keep():
    found = []
    for name in TRAINING:
        with without_family(name):
            found.append([scores(judged_wholes(read(name)), first) for first in (0, 1)])
        show(f"{name}: gain from --keep", np.diff(found[-1]).mean())
    for label, value in zip(("without", "with"), np.mean(found, axis=(0, 1)), strict=True):
        show(f"mean F of {len(found)}, {label} --keep", value)


def partial():
    fscores = []
    for name in PARTIAL:
        weights = train_morphemes([read(other) for other in MORPHEME_TRAINING if other != name])
        linear = patch("lexiphy.cognates.detailed.linear_model", return_value=weights)
        with linear, without_family(name):
            found = with_detected_sets(read(name), partial=True, align=False, threads=1)
        fscores.append(100 * evaluate_cognates(read(name), found).fscore)
        show(f"{name}: F over morphemes, by a model without it", fscores[-1])
    show("mean", fmean(fscores))


def cpu_seconds(function, repeats):
    times = []
    for _ in range(repeats):
        start = time.process_time()
        function()
        times.append(time.process_time() - start)
    return min(times)


def lingpy_partial(words):
    from lingpy.compare.partial import Partial

    table = {0: ["doculect", "concept", "ipa", "tokens"]}
    for *row, segments in words.words[["language", "concept", "form", "segments"]].to_numpy():
        table[len(table)] = [*row, list(given_segments(segments))]
    peer = Partial(table)
    peer.get_partial_scorer(runs=1000)
    peer.partial_cluster(method="lexstat", threshold=0.55, cluster_method="upgma")


def speed():
    """Neither side aligns its sets."""
    for name in PARTIAL:
        words = read(name)
        words = replace(words, judgments=words.judgments[:0])
        peer = cpu_seconds(lambda words=words: lingpy_partial(words), 1)
        own = cpu_seconds(
            lambda words=words: with_detected_sets(words, partial=True, align=False, threads=1), 3
        )
        show(f"{name}: LingPy's {peer:.1f} s over our {own:.3f} s", peer / own, "x")


if __name__ == "__main__":
    for part in (keep, partial, speed):
        if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            part()
