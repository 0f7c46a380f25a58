"""Choose CALIGN's settings on the tuning families of ASJP v14."""

import numpy as np
from common import asjp

from lexiphy.distances.calibrated import CalibratedComparer, Settings
from lexiphy.distances.condensed import condensed
from lexiphy.distances.encode import encode
from lexiphy.distances.weights import shipped_weights
from lexiphy.evaluation.gamma import gammas
from lexiphy.evaluation.reference import reference_tree
from lexiphy.evaluation.separation import genus_correlation
from lexiphy.evaluation.tree_distances import gqd
from lexiphy.studies.tuning import TUNING_FAMILIES
from lexiphy.support.matrices import to_square
from lexiphy.trees.joins import join

START = Settings(0.9, 0.8, 0.8, 1.2, 1.0, 0.9, 0.15, 0.15, 0.6, 0.4, 0.03, 1.2)
STEP = Settings(0.1, 0.15, 0.15, 0.15, 0.25, 0.2, 0.06, 0.05, 0.2, 0.15, 0.02, 0.1)
LOW = Settings(0.2, 0.0, 0.0, 0.2, -1.0, 0.0, -0.5, 0.02, -0.9, 0.0, 0.005, 0.5)
HIGH = Settings(1.5, 1.5, 1.5, 2.0, 2.5, 1.6, 0.5, 1.0, 0.9, 1.0, 0.5, 2.0)
LISTS, GENERATIONS, POPULATION = 150, 14, 40
TUNED = 12  # tune_missing.py chooses the rest


def tuning_families(generator):
    words = asjp()
    lists = words.languages
    for family in TUNING_FAMILIES:
        names = lists.index[lists["family"] == family]
        chosen = words.select(names[np.sort(generator.permutation(len(names))[:LISTS])])
        references = [reference_tree(chosen.languages[by]) for by in ("ethnologue", "glottolog")]
        yield encode(chosen), chosen.languages["genus"].factorize()[0], references


def scores(settings, families):
    """Mean RW, gamma and GQD. Two classifications and two tree methods steady the last two."""
    rows = []
    for lists, genera, references in families:
        distances = condensed(CalibratedComparer(lists, shipped_weights(), settings), 1)
        trees = [join(to_square(distances), method).children for method in ("nj", "bionj")]
        rows += [
            (genus_correlation(distances, genera), gammas(distances, tree)[0], gqd(found, tree))
            for tree in references
            for found in trees
        ]
    return np.nanmean(rows, axis=0)


def main():
    """An evolution strategy: it follows the mean of many trials, not one lucky point."""
    generator = np.random.default_rng(1)
    families, centre = list(tuning_families(generator)), np.array(START[:TUNED])
    for _ in range(GENERATIONS):
        steps = generator.normal(size=(POPULATION // 2, TUNED)) * STEP[:TUNED]
        trials = np.clip(centre + np.concatenate([steps, -steps]), LOW[:TUNED], HIGH[:TUNED])
        merit = [scores(Settings(*trial), families) @ (1, 1.5, -1) for trial in trials]
        centre = trials[np.argsort(merit)[-POPULATION // 4 :]].mean(axis=0)
        settings = Settings(*centre.round(2).tolist())
        print(scores(settings, families).round(4), settings, flush=True)


if __name__ == "__main__":
    main()
