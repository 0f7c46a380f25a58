"""Fitting the two linear models that `combined` adds for morphemes and for kept sets."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lexiphy.cognates.detailed import DETAILS, detailed
from lexiphy.cognates.encoded import EncodedWords, pair_words
from lexiphy.cognates.fitting import fit_network
from lexiphy.cognates.kept import own_sets
from lexiphy.cognates.model import shipped_model
from lexiphy.cognates.morpheme_evidence import MORPHEME
from lexiphy.cognates.placement import PLACEMENT, Candidates, fit_placement
from lexiphy.cognates.teaching import learn_correspondences
from lexiphy.wordlists.wordlist import Wordlist

# These tell more about a data set and its authors than about two morphemes.
_UNUSED = ("by_sounds", "synonyms", "relatedness", "uncertainty", "stability")
# Experts differ much on morphemes, so only what they agree on should be learned.
_MORPHEME_PENALTY, _PAIRS = 0.04, 20_000
_PLACEMENT_PENALTY, _WORDS = 5.0, 2_500


def train_morphemes(lists: Sequence[Wordlist], threads: int = 1) -> dict[str, float]:
    """Weights by name, from word lists with sets of morphemes. Each list counts alike."""
    names = [*DETAILS, *MORPHEME]
    used = [at for at, name in enumerate(names) if name not in _UNUSED]
    inputs, cognate = [], []
    for wordlist in lists:
        encoded = EncodedWords.of_morphemes(wordlist)
        gold, (first, second) = own_sets(wordlist, encoded), pair_words(encoded.pair_index)
        is_judged = (gold[first] >= 0) & (gold[second] >= 0)
        shares = is_judged * (encoded.rows[first] != encoded.rows[second])
        shares = shares / np.bincount(encoded.concepts)[encoded.concepts[first]]
        pairs = np.random.default_rng(1).choice(len(shares), _PAIRS, p=shares / shares.sum())
        inputs.append(detailed(encoded, shipped_model(), threads).evidence[:, pairs][used])
        cognate.append(gold[first[pairs]] == gold[second[pairs]])
    given = np.hstack(inputs), np.concatenate(cognate), 0, _MORPHEME_PENALTY
    network = fit_network(*given, np.random.default_rng(1), even_odds=True)
    fitted = [*(names[at] for at in used), "constant"]
    return dict(zip(fitted, network.weights[:, 0].tolist(), strict=True))


def train_placement(lists: Sequence[Wordlist], threads: int = 1) -> dict[str, float]:
    """Weights by name. Every second language of a list is placed in the others' sets."""
    generator, model, offset = np.random.default_rng(1), shipped_model(), 0
    samples, truth = [], []
    for wordlist in lists:
        whole = EncodedWords.of(wordlist)
        gold = own_sets(wordlist, whole)
        for half in (0, 1):
            is_new = whole.languages % 2 == half
            encoded = replace(whole, kept=np.where(is_new, -1, gold))
            found, _ = learn_correspondences(encoded, model, threads)
            drawn = is_new & (gold >= 0) & (generator.random(len(gold)) < _WORDS / len(gold))
            found = found.take(drawn[found.words])
            truth.append(gold[found.words])
            samples.append(found._replace(words=found.words + offset))
            offset += len(gold)
    joined = Candidates(*map(np.concatenate, zip(*samples, strict=True)))
    prior = np.zeros(len(PLACEMENT))
    weights = fit_placement(joined, np.concatenate(truth), prior, _PLACEMENT_PENALTY)
    return dict(zip(PLACEMENT, weights.round(4).tolist(), strict=True))
