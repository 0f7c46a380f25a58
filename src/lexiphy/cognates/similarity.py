"""The methods that look at two words alone: Turchin, NED, SCA and ALINE."""

import numpy as np

from lexiphy.alignment.pairwise import (
    OVERLAP,
    Sequences,
    align,
    distance,
    self_score,
    workspace,
)
from lexiphy.cognates.columns import SCA_TABLE
from lexiphy.cognates.encoded import EncodedWords, PairIndex, as_ipa, pair_place
from lexiphy.distances import aline
from lexiphy.distances.edits import word_matrix
from lexiphy.sounds.classes import UNKNOWN, sound_class
from lexiphy.support.compiled import kernel
from lexiphy.support.threads import run_all

Array = np.ndarray


def turchin_sets(encoded: EncodedWords) -> Array:
    """Words are cognate if their first two consonant classes agree; a first vowel counts as H."""
    sounds = encoded.sounds
    classes = [sound_class(segment, "dolgo") for segment in sounds.inventory]
    classes = [s if c == UNKNOWN else c for s, c in zip(sounds.inventory, classes, strict=True)]
    flat, starts = [classes[code] for code in sounds.codes.tolist()], sounds.classes.starts.tolist()
    keys = [
        (flat[start].replace("V", "H"), *[c for c in flat[start + 1 : end] if c != "V"][:1])
        for start, end in zip(starts, starts[1:], strict=False)
    ]
    firsts: dict[tuple, int] = {}
    words = zip(encoded.concepts.tolist(), encoded.forms.tolist(), strict=True)
    return np.array([firsts.setdefault((c, keys[form]), at) for at, (c, form) in enumerate(words)])


def ned_distances(encoded: EncodedWords, threads: int | None) -> Array:
    out, sounds, index = encoded.for_pairs(), encoded.sounds, encoded.pair_index
    words = sounds.codes, sounds.classes.starts, len(sounds.inventory)
    by_length = np.lexsort((np.diff(sounds.classes.starts)[encoded.forms], encoded.concepts))
    forms = encoded.forms[by_length].astype(np.uint32)
    runs = encoded.concept_runs()
    run_all(lambda run: _ned(*words, index, by_length, forms, *run, out), runs, threads, "NED")
    return out


def sca_distances(encoded: EncodedWords, threads: int | None) -> Array:
    out = encoded.for_pairs()
    given = SCA_TABLE, encoded.sounds.classes, encoded.longest, encoded.pair_index
    run_all(lambda run: _sca(*given, *run, out), encoded.concept_runs(), threads, "SCA")
    return out


def aline_distances(encoded: EncodedWords, threads: int | None) -> Array:
    out, words = (
        encoded.for_pairs(),
        aline.encode_words(as_ipa(encoded.spellings, encoded.transcription)),
    )
    given = words, encoded.pair_index, encoded.forms.astype(np.uint32)
    run_all(lambda run: _aline(*given, *run, out), encoded.concept_runs(), threads, "ALINE")
    return out


@kernel
def _aline(
    words: aline.AlineWords, index: PairIndex, forms: Array, first: int, last: int, out: Array
) -> None:
    """d(v, w) = 1 - 2 S(v, w) / (S(v, v) + S(w, w)), with S the score of `distances.aline`."""
    for concept in range(first, last):
        start, end = index.first_word[concept], index.first_word[concept + 1]
        matrix = aline.word_matrix(words, forms[start:end], forms[start:end])
        for a in range(start, end):
            for b in range(a + 1, end):
                out[pair_place(index, concept, a, b)] = matrix[a - start, b - start]


@kernel
def _ned(
    codes: Array, starts: Array, symbols: int, index: PairIndex, words: Array, forms: Array,
    first: int, last: int, out: Array,
) -> None:  # fmt: skip
    """d(v, w) = Levenshtein(v, w) / max(|v|, |w|)."""
    for concept in range(first, last):
        start, end = index.first_word[concept], index.first_word[concept + 1]
        matrix = word_matrix(codes, starts, symbols, False, forms[start:end], forms[start:end])
        for i, a in enumerate(words[start:end]):
            for j, b in enumerate(words[start:end]):
                if a < b:
                    out[pair_place(index, concept, a, b)] = matrix[i, j]


@kernel
def _sca(
    table: Array,
    classes: Sequences,
    longest: int,
    index: PairIndex,
    first: int,
    last: int,
    out: Array,
) -> None:
    """d(v, w) = 1 - 2 S(v, w) / (S(v, v) + S(w, w)), with S the best semi-global score."""
    moves, row, _ = workspace(longest)
    at = index.first_pair[first]
    for concept in range(first, last):
        forms = index.forms[index.first_word[concept] : index.first_word[concept + 1]]
        for i, a in enumerate(forms):
            own = self_score(table, classes, a)
            for b in forms[i + 1 :]:
                score = align(table, classes, a, b, OVERLAP, moves, row)[0]
                out[at] = distance(score, own + self_score(table, classes, b))
                at += 1
