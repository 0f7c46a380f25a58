"""The model of `combined`, applied to every pair of words."""

from collections.abc import Callable

import numpy as np

from lexiphy.cognates.context import gather_context
from lexiphy.cognates.encoded import EncodedWords
from lexiphy.cognates.evidence import gather_sounds, language_pair_words
from lexiphy.cognates.model import SUMMARY, Model, unpacked
from lexiphy.support import limits

Array = np.ndarray

_BLOCK = 8_000  # pairs whose units fit the cache


def check_size(encoded: EncodedWords) -> None:
    limits.COMBINED_WORDS.check(int(np.diff(encoded.pair_index.first_word).max()))
    limits.LANGUAGE_PAIR_WORDS.check(int(language_pair_words(encoded).max()))


def word_probabilities(
    encoded: EncodedWords,
    model: Model,
    threads: int | None,
    weights: Array | None = None,
    take: Callable[[Array, Array], None] = lambda _places, _sounds: None,
) -> Array:
    """Each pair's probability of being cognate. `weights` and `take` are as in `gather_sounds`.

    Sounds are judged by language pair and the context by concept, so a summary of the first waits
    for the second. Nothing else is held for all pairs.
    """
    check_size(encoded)
    pairs = int(encoded.pair_index.first_pair[-1])
    summary = np.empty((pairs, len(SUMMARY)), np.int8)
    whole_rows = summary.view(f"V{len(SUMMARY)}")[:, 0]

    def keep(places: Array, sounds: Array) -> None:
        take(places, sounds)
        whole_rows[places] = model.summarise(sounds).T.copy().view(whole_rows.dtype)[:, 0]

    def finish(run: slice, context: Array) -> Array:
        blocks = (slice(at, at + _BLOCK) for at in range(0, context.shape[1] + 1, _BLOCK))
        inputs = (np.vstack([unpacked(summary[run][at].T), context[:, at]]) for at in blocks)
        return np.concatenate(list(map(model.last.probabilities, inputs)))

    gather_sounds(encoded, model.first, keep, threads, weights)
    # A probability is shorter than a summary, so it overwrites only those that have been used.
    out = summary.ravel()[: 4 * pairs].view(np.float32)
    for run, found in gather_context(encoded, lambda at: unpacked(summary[at, 0]), finish, threads):
        out[run] = found
    return out
