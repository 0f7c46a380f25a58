import subprocess
import sys

import pytest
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


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_200_languages_by_200_concepts_fit_in_2_gb():
    """By Linux's own record: getrusage would report this process's peak."""
    code = (
        "import lexiphy, simulate;"
        "lexiphy.detect_cognates(simulate.family(200, 200), 'lexstat');"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    peak = int(subprocess.check_output([sys.executable, "-c", code], cwd=ROOT / "benchmarks"))
    assert peak * 1024 < 2e9
