import pandas as pd
import pytest

from lexiphy.cognates.registry import COGNATE_METHODS
from lexiphy.studies.curves import SCORES, plateaus
from lexiphy.studies.detection import detector, score_whole
from lexiphy.studies.sample_size import draw_samples, score_samples


@pytest.mark.parametrize("method", COGNATE_METHODS)
def test_a_sample_scores_as_if_it_stood_alone(example, method):
    words = example.select(example.names[:8])
    detect = detector({"method": method, "threshold": None, "runs": 100, "seed": 3})
    samples = list(draw_samples(40, 15, 2, seed=1))
    together = score_samples(words, detect, COGNATE_METHODS[method].per_concept, samples, threads=2)
    assert list(together["items"]) == [15, 15, 30, 30, 40, 40]
    for (_, concepts), scores in zip(samples, together[SCORES].to_numpy(), strict=True):
        alone = words.select(concepts=[sorted(words.concepts)[at] for at in concepts])
        assert score_whole(alone, detect) == pytest.approx(scores, abs=1e-12)


def test_a_curve_is_stable_after_its_last_excursion():
    values, full = [0.80, 0.90, 0.89, 0.904, 0.90], [0.9, 0.9, 0.89, 0.9, 0.9]
    curve = {
        "items": [5, 10, 15, 20, 25],
        "recall": values,
        "fscore": values,
        "full_recall": full,
        "full_fscore": full,
    }
    found = plateaus(pd.DataFrame(curve).assign(pair="A-B", method="m"))
    assert found[["stable_from", "learned_from"]].to_numpy().tolist() == [[20, 10]] * 2
