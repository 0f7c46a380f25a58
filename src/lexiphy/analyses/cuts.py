"""Where to cut a tree into families, so that unrelated lists stay apart."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lexiphy.distances.comparers import Comparer, ConceptComparer
from lexiphy.distances.lists import EncodedLists
from lexiphy.distances.smoothing import unit_of
from lexiphy.support.errors import LexiphyError
from lexiphy.support.matrices import pair_count, to_condensed

Array = np.ndarray

_SHUFFLED_LISTS = 300
_FALSE_FAMILIES = 0.01  # the share of runs on unrelated lists that may join any two
_TAIL = 0.01  # the share of chance pairs from which rarer ones are extrapolated
# Chosen by benchmarks/tune_classify.py on every other family of ASJP v14; see `Chance`.
DEVIATIONS, FALL = 0.6, 4.0


class Chance(NamedTuple):
    """What a measure gives for unrelated lists.

    Attributes:
        mean, deviation: Of the distance of two lists that share `concepts` concepts.
        reach: How far below the mean the closest of all pairs may fall.
        attested: By list and concept, whether there is a word.
        fall: Relatives resemble a stranger by the same accidents. The correlation of their
            distances to it is taken as (1 - their own distance / mean) ** fall.
    """

    mean: float
    deviation: float
    reach: float
    concepts: float
    attested: Array
    fall: float = FALL


class Cut(NamedTuple):
    """Two clusters join up to a mean distance of `height - margin / √evidence`.

    Attributes:
        chance: With a margin, what gives the evidence: the number of independent pairs of lists.
        unit: For a smoothed matrix, that of the plain one, on whose scale the cut is. Else 0.
    """

    height: float
    margin: float = 0.0
    chance: Chance | None = None
    unit: float = 0.0


def chance_cut(
    lists: EncodedLists,
    prepare: Callable[[EncodedLists], Comparer],
    seed: int,
    order: Array | None = None,
    smoothed: bool = False,
) -> Cut:
    """The cut for a measure, from its distances between the lists with their concepts shuffled.

    With `order` from `by_name`, the order of the lists does not matter.
    """
    generator = np.random.default_rng(seed)
    chosen = generator.permutation(len(lists) if order is None else order)[:_SHUFFLED_LISTS]
    sample = lists.take(chosen).with_sorted_concepts()
    sources, shuffled = np.resize(np.arange(len(sample)), _SHUFFLED_LISTS), range(_SHUFFLED_LISTS)
    comparer = prepare(sample.take(sources, generator))
    if not isinstance(comparer, ConceptComparer):
        raise LexiphyError(
            "a profile measure ignores concepts, so it has no chance level to cut at"
        )
    distances = comparer.tile(shuffled, shuffled).astype(np.float32).astype(float)
    usable = (sources[:, None] < sources) & np.isfinite(distances)
    if not usable.any():
        return Cut(-1.0)
    shared = comparer.shared(shuffled, shuffled)[usable].astype(float)
    mean = np.average(distances[usable], weights=shared)
    # A mean over fewer concepts strays further, so each pair is put on the typical pair's scale.
    below = (mean - distances[usable]) * np.sqrt(shared / shared.mean())
    reach = _reach(below, _FALSE_FAMILIES / pair_count(len(lists)))
    cut = cut_at(Chance(mean, below.std(), reach, shared.mean(), lists.attested))
    if not smoothed:
        return cut
    plain = prepare(sample).tile(range(len(sample)), range(len(sample)))
    return cut._replace(unit=unit_of(to_condensed(plain).astype(np.float32)))


def _reach(values: Array, probability: float) -> float:
    """The value exceeded with a probability that may be too small for the sample to show.

    The largest values are extended as an exponential tail. That of a mean of bounded terms
    falls faster, so this errs on the high side.
    """
    start = np.quantile(values, 1 - _TAIL)
    excess = values[values > start] - start
    if not len(excess):
        return float(start)
    return start + excess.mean() * max(0, np.log(len(excess) / len(values) / probability))


def cut_at(chance: Chance, deviations: float = DEVIATIONS) -> Cut:
    """One pair of lists must be beyond the reach of chance. With endless evidence, clusters must
    still be `deviations` below its mean, since all languages are slightly alike."""
    least = deviations * chance.deviation
    # The last term keeps lists apart where chance never varies, as it may under IDENT.
    return Cut(chance.mean - least - 1e-6, max(0, chance.reach - least), chance)


def evidence_for(children: list[list[int]], heights: Array, chance: Chance, order: Array) -> Array:
    """For each join, how many independent pairs of typical lists its mean distance is worth.

    That is the concepts shared between the two clusters, over each one's design effect: the mean
    sum of a member's correlations with all members. Ten copies of a list count as one.
    """
    words = list(chance.attested[order].astype(np.int64))
    sizes, correlations, evidence = [1] * len(order), [1.0] * len(order), []
    for (a, b), height in zip(children, heights.tolist(), strict=True):
        effects = correlations[a] / sizes[a] * correlations[b] / sizes[b]
        evidence.append(words[a] @ words[b] / chance.concepts / effects)
        between = (1 - height / chance.mean) ** chance.fall if height < chance.mean else 0
        correlations.append(correlations[a] + correlations[b] + 2 * sizes[a] * sizes[b] * between)
        sizes.append(sizes[a] + sizes[b])
        words.append(words[a] + words[b])
    return np.array(evidence)
