import subprocess
import sys

from helpers import ROOT
from simulate import family

from lexiphy import detect_cognates
from lexiphy.evaluation.bcubed import bcubed
from lexiphy.wordlists.judgments import label_codes


def test_large_sets_do_not_chain_together():
    words = family(60, 200)
    gold = label_codes(words.words["cognate_set"])
    scores = {
        m: bcubed(gold, detect_cognates(words, m)["cognate_set"].to_numpy())
        for m in ("sca", "combined")
    }
    assert scores["combined"].precision > 0.93
    assert scores["combined"].fscore > max(0.95, scores["sca"].fscore)


def test_200_languages_by_200_concepts_fit_in_2_gb():
    code = (
        "import lexiphy, resource, simulate;"
        "lexiphy.detect_cognates(simulate.family(200, 200), 'lexstat');"
        "print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)"
    )
    peak = int(subprocess.check_output([sys.executable, "-c", code], cwd=ROOT / "benchmarks"))
    assert peak * (1 if sys.platform == "darwin" else 1024) < 2e9
