"""Rules that linguists follow in alignments, as factors on the odds of two sounds.

A syllable that is written with its tone is aligned by the template of initial, medial, nucleus,
coda and tone. The factors are round numbers and not fitted, but the rules and their strengths were
chosen on the first half of List's (2014) gold alignments.
"""

import numpy as np

from lexiphy.sounds.classes import SCA_CLASSES, sca_scores
from lexiphy.sounds.prosody import BOUNDARY, TONE, VOWEL

Array = np.ndarray

# A sound's roles are bits. All but the last are found only in a syllable with its own tone.
BEFORE_TONE, ONSET, CODA, INITIAL, MEDIAL, CLOSURE, LABIAL_GLIDE, FINAL_VOWEL = (
    1 << bit for bit in range(8)
)
_STOP, _AFFRICATE, _NASAL, _LIQUID, _GLIDE = 1, 2, 4, 5, 6  # ranks of sonority
SCA_UNIT = 5  # so many of SCA's points are one unit of log odds
_SAME_LIQUID = 8  # in a metathesis, `u r` and `r u`, the liquid keeps its column
_U_AND_V = 100  # one glide gives both, though a vowel and a fricative hardly meet otherwise
_HARDLY_EVER = 1e-4
_RULES = [
    (ONSET, CODA, _HARDLY_EVER),
    (INITIAL, MEDIAL, _HARDLY_EVER),
    (CLOSURE, LABIAL_GLIDE, _HARDLY_EVER),  # w goes with the vowel: `o w` is not `o ŋ`
    (FINAL_VOWEL, FINAL_VOWEL, 1 / 3),  # endings come and go, so both being last proves little
]


def roles_of(classes: Array, sonority: Array, opens: Array, closes: Array) -> Array:
    """`opens` and `closes` mark the sounds beside a tone, a boundary or a word's edge."""
    is_vowel, is_consonant, is_glide = sonority == VOWEL, sonority < VOWEL, sonority == _GLIDE
    follows_vowel, precedes_vowel = np.roll(is_vowel, 1) & ~opens, np.roll(is_vowel, -1) & ~closes
    stretches = opens.cumsum() - 1
    has_tone = np.bincount(stretches, (sonority == TONE) & ~opens) > 0
    is_syllable = has_tone & (np.bincount(stretches, is_vowel & ~follows_vowel) <= 1)
    has_nucleus = np.bincount(stretches, is_vowel) > 0
    template = (
        BEFORE_TONE
        + ONSET * (is_consonant & (precedes_vowel | opens & has_nucleus[stretches]))
        + CODA * (is_consonant & follows_vowel)
        + INITIAL * (opens & (sonority < _GLIDE))
        + MEDIAL * (is_glide & precedes_vowel & ~opens)
        + CLOSURE * ((sonority == _STOP) | (sonority == _AFFRICATE) | (sonority == _NASAL))
        + LABIAL_GLIDE * (is_glide & (classes == SCA_CLASSES.index("W")))
    )
    is_inside = is_syllable[stretches] & (sonority < TONE)
    return template * is_inside + FINAL_VOWEL * (is_vowel & closes)


def column_ranks(sonority: Array, goes_on: Array) -> Array:
    """The order of columns that no word fixes: sonority rises to a vowel, and falls after it.

    A vowel that only some words have begins a new syllable, and so comes after a consonant. But a
    sonorant that is a syllable by itself has lost the vowel before it, as in `z iː b - m`.
    """
    is_onset = goes_on & (sonority < VOWEL) & (np.roll(sonority, -1) == VOWEL)
    rises = ~np.roll(goes_on, 1) | is_onset | (sonority == VOWEL)
    ranks = np.where(rises, sonority, np.where(sonority == TONE, 2 * TONE, -sonority))
    is_sonorant = (sonority == _NASAL) | (sonority == _LIQUID)
    follows_obstruent = np.roll(goes_on & (sonority < _NASAL), 1)
    is_syllabic = (sonority > BOUNDARY) | (is_sonorant & follows_obstruent & ~goes_on)
    return np.where(is_syllabic, VOWEL + 1, ranks)


def class_odds() -> Array:
    """The factor for every two sound classes: SCA's score, and more for liquids, and u with v."""
    table = np.exp(sca_scores() / SCA_UNIT)
    for liquid in map(SCA_CLASSES.index, "LR"):
        table[liquid, liquid] *= _SAME_LIQUID
    u, v = map(SCA_CLASSES.index, "YB")
    table[[u, v], [v, u]] *= _U_AND_V
    return table


def role_odds() -> Array:
    """The factor for every two sets of roles."""
    roles = np.arange(2 * FINAL_VOWEL)
    table = np.ones((len(roles), len(roles)))
    for one, other, factor in _RULES:
        applies = np.outer(roles & one > 0, roles & other > 0)
        table[applies | applies.T] *= factor
    return table
