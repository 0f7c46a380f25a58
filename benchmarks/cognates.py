"""Cognate detection beside LingPy at 1,000 runs, on one thread."""

import logging
import os

os.environ["TQDM_DISABLE"] = "1"
logging.disable(logging.WARNING)

from common import read, seconds, show  # noqa: E402
from lingpy import LexStat  # noqa: E402

from lexiphy import detect_cognates  # noqa: E402
from lexiphy.cognates.registry import COGNATE_METHODS, DEFAULT_RUNS  # noqa: E402
from lexiphy.studies.detection import detector  # noqa: E402
from lexiphy.studies.sample_size import draw_samples, score_samples  # noqa: E402
from lexiphy.wordlists.transcribe import transcribe  # noqa: E402

THRESHOLDS = {"turchin": None, "ned": 0.65, "sca": 0.37, "lexstat": 0.62}


def lingpy_seconds(wordlist, thresholds):
    words = wordlist.words
    indexes, segments = transcribe(words, "ipa", "cognates")
    table = {0: ["doculect", "concept", "ipa", "tokens"]}
    for row, index in zip(words[["language", "concept", "form"]].to_numpy(), indexes, strict=True):
        table[len(table)] = [*row, list(segments[index])]

    def detect():
        peer = LexStat(table)
        peer.get_scorer(runs=1000)
        for method, threshold in thresholds.items():
            peer.cluster(
                method="edit-dist" if method == "ned" else method, threshold=threshold or 0
            )

    return seconds(detect, 1)


def experiment():
    """LingPy is timed on every 11th of the 550 samples, which have the same mean size."""
    words, samples = read("list-IDS"), list(draw_samples(550, 5, 5, 1))
    concepts = sorted(words.concepts)

    def ours():
        for method, threshold in THRESHOLDS.items():
            detect = detector(
                {"method": method, "threshold": threshold, "runs": DEFAULT_RUNS, "seed": 1}
            )
            score_samples(words, detect, COGNATE_METHODS[method].per_concept, samples)

    subsets = (
        words.select(concepts=[concepts[at] for at in chosen]) for _, chosen in samples[5::11]
    )
    show(
        "the experiment in LingPy",
        peer := 11 * sum(lingpy_seconds(s, THRESHOLDS) for s in subsets),
        "s",
    )
    show("  in lexiphy", own := seconds(ours), "s")
    show("  ratio", peer / own, "x")


def whole(name):
    """lexiphy's time includes the multiple alignments; LingPy's does not."""
    words = read(name)
    show(f"{name}: LexStat in LingPy", peer := lingpy_seconds(words, {"lexstat": 0.6}), "s")
    for method in ("lexstat", "lexstat-infomap", "combined"):
        own = seconds(lambda method=method: detect_cognates(words, method, threads=1))
        show(f"  over detect_cognates with {method} ({own:.2f} s)", peer / own, "x")


if __name__ == "__main__":
    experiment()
    for name in ("lgg-Romance", "lgg-Bahnaric", "lgg-Tujia"):
        whole(name)
