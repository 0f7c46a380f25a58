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
from common import show  # noqa: E402

from lexiphy.cognates.detect import with_detected_sets  # noqa: E402
from lexiphy.cognates.linear_training import train_morphemes  # noqa: E402
from lexiphy.evaluation.bcubed import evaluate_cognates  # noqa: E402
from lexiphy.sounds.ipa import given_segments  # noqa: E402
from lexiphy.studies.data import DATA  # noqa: E402
from lexiphy.studies.detector import MORPHEME_TRAINING  # noqa: E402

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


def gain(words, first):
    """In F over the other languages, when every second one keeps the experts' sets."""
    is_kept = words.words["language"].isin(words.names[first::2]).to_numpy()
    given = words.with_judgments(words.judgments[is_kept[words.judgments["word"]]])
    found = (with_detected_sets(given, keep=keep, align=False, threads=1) for keep in (False, True))
    plain, kept = (evaluate_cognates(words.take(~is_kept), f.take(~is_kept)).fscore for f in found)
    return 100 * (kept - plain)


def keep():
    gains = []
    for name in DATA:
        is_lexibank = not name.startswith(("asjp-", "list-", "lgg-", "glottolog-"))
        if is_lexibank and len((words := judged_wholes(read(name))).words):
            gains.append([gain(words, first) for first in (0, 1)])
            show(f"{name}: gain from --keep", fmean(gains[-1]))
    for half, values in zip(("odd", "even"), zip(*gains, strict=True), strict=True):
        show(f"mean of {len(gains)}, keeping the {half} languages", fmean(values))


def partial():
    scores = []
    for name in PARTIAL:
        weights = train_morphemes([read(other) for other in MORPHEME_TRAINING if other != name])
        with patch("lexiphy.cognates.combined.linear_model", return_value=weights):
            found = with_detected_sets(read(name), partial=True, align=False, threads=1)
        scores.append(100 * evaluate_cognates(read(name), found).fscore)
        show(f"{name}: F over morphemes, by a model without it", scores[-1])
    show("mean", fmean(scores))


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
