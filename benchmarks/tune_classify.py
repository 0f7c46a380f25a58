"""Choose the two constants of `classify` on the tuning families of ASJP v14.

The merit is the B-Cubed F of their lists, averaged over two measures and three seeds. F jumps
when two large families merge, so each setting is also averaged with its neighbours in the row.
A lower `fall` guards better against chance, so the lowest wins that is about as good as the best.
"""

from functools import partial

import numpy as np
import pandas as pd
from common import asjp

from lexiphy.analyses.classify import find_groups
from lexiphy.analyses.cuts import chance_cut, cut_at
from lexiphy.distances.condensed import condensed
from lexiphy.distances.encode import encode
from lexiphy.distances.prepare import prepare
from lexiphy.distances.registry import parse_measure
from lexiphy.evaluation.bcubed import bcubed
from lexiphy.trees.order import by_name

MEASURES, SEEDS = ("CALIGN", "LDND"), (1, 2, 3)
TOLERANCE = 0.005
FALLS, DEVIATIONS = (1, 2, 3, 4, 5, 6), np.arange(16) / 10


def fscores(words, name):
    lists, order = encode(words), by_name(words.names)
    ready = partial(prepare, measure=parse_measure(name))
    cuts = [
        cut_at(chance._replace(fall=fall), deviations)
        for chance in (chance_cut(lists, ready, seed, order).chance for seed in SEEDS)
        for fall in FALLS
        for deviations in DEVIATIONS
    ]
    families = words.languages["family"].factorize()[0]
    found = find_groups(condensed(ready(lists), None), cuts, order)
    scores = [bcubed(families, groups).fscore for groups in found]
    return np.reshape(scores, (len(SEEDS), len(FALLS), -1)).mean(axis=0)


def main():
    words = asjp()
    family = words.languages["family"]
    words = words.select(family.index[family.isin(sorted(set(family))[::2])])
    table = pd.DataFrame(np.mean([fscores(words, x) for x in MEASURES], 0), FALLS, DEVIATIONS)
    print(table.rename_axis(index="fall", columns="deviations").round(3).to_string())
    steady = table.T.rolling(3, center=True).mean().T
    fall = steady.index[steady.max(axis=1) >= steady.max(axis=None) - TOLERANCE][0]
    print(f"DEVIATIONS, FALL = {steady.loc[fall].idxmax()}, {fall}")


if __name__ == "__main__":
    main()
