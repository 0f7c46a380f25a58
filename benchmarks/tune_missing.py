"""Choose CALIGN's `noise` and `unrelated`, so that thinning a list leaves its distances alone.

The lists are those of the tuning families of ASJP v14. Pairs are grouped by their distance, and
the settings minimise the squared mean shifts of the groups.
"""

from dataclasses import replace

import numpy as np
from scipy.optimize import least_squares
from tune_calign import tuning_families

from lexiphy.distances.calibrated import CALIGN, CalibratedComparer, distance_of
from lexiphy.distances.weights import shipped_weights
from lexiphy.support.matrices import to_condensed

KEPT, REPEATS = (0.3, 0.4, 0.5, 0.7), 8
LEVELS = (0.3, 0.5, 0.65, 0.75, 0.82, 0.87)


def means_and_counts(lists):
    comparer = CalibratedComparer(lists, shipped_weights(), CALIGN._replace(floor=0.0))
    everyone = range(len(lists))
    return [to_condensed(table(everyone, everyone)) for table in (comparer.tile, comparer.shared)]


def thinned(lists, share, by_word, generator):
    """Keep a share of the words, or of the cells with all their synonyms."""
    cells = generator.random(lists.borrowed.shape)[lists.uses[:, 0], lists.uses[:, 1]]
    draws = generator.random(len(lists.uses)) if by_word else cells
    return replace(lists, uses=lists.uses[draws < share])


def main():
    generator = np.random.default_rng(1)
    families = [lists for lists, _, _ in tuning_families(generator)]
    whole = np.hstack([means_and_counts(lists) for lists in families])
    samples = [
        np.hstack([means_and_counts(thinned(x, share, repeat % 2, generator)) for x in families])
        for share in KEPT
        for repeat in range(REPEATS)
    ]
    levels = np.digitize(whole[0], LEVELS)

    def shifts(values):
        settings = CALIGN._replace(noise=values[0], unrelated=values[1])
        with np.errstate(divide="ignore", invalid="ignore"):
            moved = [distance_of(*sample, settings) for sample in samples]
        moved = np.reshape(moved - distance_of(*whole, settings), (len(KEPT), REPEATS, -1))
        return np.array([np.nanmean(moved[..., levels == at], (1, 2)) for at in np.unique(levels)])

    best = least_squares(lambda values: shifts(values).ravel(), (0.5, 0.85)).x.round(2)
    print(f"Mean shifts: a row for each level of distance, a column for keeping {KEPT}")
    for values in ((0, 1), best):
        print(f"noise={values[0]}, unrelated={values[1]}\n{shifts(values).round(3)}")


if __name__ == "__main__":
    main()
