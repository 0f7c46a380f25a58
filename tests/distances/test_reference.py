"""Against the ASJP program, an independent implementation, and the documented gains."""

from functools import cache

import numpy as np
import pandas as pd
import pytest
from helpers import expected

from lexiphy import distance_matrix
from lexiphy.distances.condensed import condensed
from lexiphy.distances.encode import encode
from lexiphy.distances.learning import learn_weights
from lexiphy.distances.matrix import Comparison
from lexiphy.distances.prepare import prepare
from lexiphy.distances.registry import PAPER_MEASURES, parse_measure
from lexiphy.distances.weights import shipped_weights
from lexiphy.studies.family_scores import score_families
from lexiphy.studies.selection import select_lists
from lexiphy.studies.stored import Labels
from lexiphy.studies.tuning import TUNING_FAMILIES


@pytest.fixture(scope="module")
def study(asjp):
    @cache
    def selected(release, min_words):
        words, _ = select_lists(
            asjp(release), ["creoles", "artificial", "ancient"], min_words, 10, 2, "drop"
        )
        return encode(words), Labels.of(words.languages)

    return selected


def scores_of(study, name, release=14, conventions="defined"):
    lists, labels = study(release, 0 if conventions == "published" else 28)
    measure = parse_measure(name)
    matrix = Comparison(
        labels.name, prepare(lists, measure, conventions), measure.smooth
    ).condensed(1)
    return pd.DataFrame(score_families(matrix, labels, "ethnologue", {}, 1)).set_index("family")


def test_ldnd_equals_the_asjp_program(asjp):
    pairs = expected("asjp_sample_ldnd.tsv")
    matrix = distance_matrix(asjp(14).select(sorted({*pairs["a"], *pairs["b"]})), "LDND")
    found = [matrix.at[a, b] for a, b in zip(pairs["a"], pairs["b"], strict=True)]
    assert len(found) == 4950
    np.testing.assert_allclose(found, pairs["ldnd"], atol=1e-4, rtol=0)


@pytest.mark.parametrize(
    ("release", "conventions", "name"),
    [
        *(
            (14, conventions, name)
            for conventions in ("defined", "published")
            for name in PAPER_MEASURES
        ),
        (12, "defined", "LDN"),
        (12, "defined", "LDND"),
    ],
)
def test_scores_equal_an_independent_implementation(study, release, conventions, name):
    wanted = expected(f"asjp{release}_{conventions}_scores.tsv").query("measure == @name")
    wanted = wanted.set_index("family").drop(columns="measure")
    found = scores_of(study, name, release, conventions).loc[wanted.index, wanted.columns]
    assert found.isna().equals(wanted.isna())
    assert found["lists"].equals(wanted["lists"])
    gaps = (found - wanted).abs()
    assert not (gaps["dist"] > np.maximum(0.002, 0.002 * wanted["dist"].abs())).any()
    assert gaps["rw"].max() <= 0.001
    assert gaps["gamma"].max() <= 0.005


def test_the_shipped_weights_are_those_learned_from_v14(study):
    lists, _ = study(14, 28)
    learned = learn_weights(lists, condensed(prepare(lists, parse_measure("LDND")), 1), 1)
    np.testing.assert_allclose(learned, shipped_weights(), atol=0.011)


def test_calign_beats_ldnd_on_the_held_out_families(study):
    """The gains that docs/calign.md reports, rounded down."""
    ldnd, calign, smoothed = (
        scores_of(study, name).drop(list(TUNING_FAMILIES)).mean()
        for name in ("LDND", "CALIGN", "CALIGN-smooth")
    )
    assert ((calign - ldnd)[["rw", "gamma", "auc"]] > [0.08, 0.03, 0.035]).all()
    assert ((smoothed - ldnd)[["rw", "gamma"]] > [0.135, 0.06]).all()
