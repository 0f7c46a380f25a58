"""The columns of aligned cognate sets, which List (2019) calls alignment sites."""

from dataclasses import dataclass
from itertools import chain

import numpy as np
import pandas as pd

from lexiphy.alignment.multiple import GAP
from lexiphy.sounds.asjpcode import to_ipa
from lexiphy.sounds.classes import sound_class
from lexiphy.sounds.prosody import BOUNDARY, TONE, VOWEL
from lexiphy.wordlists.wordlist import Transcription

Array = np.ndarray

GAP_CODE = 0
POSITIONS = (
    *(f"{at} {kind}" for kind in ("consonant", "vowel") for at in ("initial", "medial", "final")),
    "tone",
    "boundary",
)
BOUNDARY_POSITION = POSITIONS.index("boundary")
_MISSING_MORPHEME = 3  # so many gaps in a row are no sound change


@dataclass(frozen=True, eq=False)
class Sites:
    """Attributes:
    cells: A row for each sound or gap of each member of a set, sorted by `site` and `language`:
        also its `member`, `column` and `sound`. It is `evidence` unless it stands for a missing
        morpheme or a boundary. A language's `first` member in a set speaks for the language.
    table: A row for each site: its `cognate_set`, `column` and `position` in `POSITIONS`.
    languages, sounds: The names behind the numbers.
    """

    cells: dict[str, Array]
    table: pd.DataFrame
    languages: pd.Index
    sounds: Array

    @classmethod
    def of(cls, members: pd.DataFrame, transcription: Transcription) -> "Sites":
        """From `language`, `cognate_set` and `alignment`. The order of the rows does not matter."""
        texts, distinct = pd.factorize(members["alignment"], sort=True)
        rows = [text.split() for text in distinct.tolist()]
        codes, sounds = pd.factorize(np.array([GAP, *chain.from_iterable(rows)], object))
        meant, sounds = pd.factorize(np.array(list(map(_meant, sounds)), object))
        starts = np.cumsum([1, *map(len, rows)])
        lengths = np.diff(starts)[texts]
        member = np.repeat(np.arange(len(members)), lengths)
        column = np.arange(len(member)) - (lengths.cumsum() - lengths)[member]
        sound = meant[codes][starts[texts][member] + column]
        languages, names = pd.factorize(members["language"], sort=True)
        sets, set_names = pd.factorize(members["cognate_set"], sort=True)
        widths = np.zeros(len(set_names), int)
        np.maximum.at(widths, sets, lengths)
        offsets, site_sets = widths.cumsum() - widths, np.repeat(np.arange(len(widths)), widths)
        site = offsets[sets][member] + column
        sonority = np.array([int(sound_class(as_ipa(s, transcription), "art")) for s in sounds])
        position = _positions(site, member, sound, sonority, len(site_sets))
        evidence = ~_in_long_gap(sound, column) & (position[site] != BOUNDARY_POSITION)
        cells = {"site": site, "language": languages[member], "member": member}
        cells |= {"column": column, "sound": sound, "evidence": evidence}
        order = np.argsort((site * len(names) + cells["language"]) * len(rows) + texts[member])
        cells = {name: values[order] for name, values in cells.items()}
        cells["first"] = np.diff(cells["site"] * len(names) + cells["language"], prepend=-1) != 0
        columns = np.arange(len(site_sets)) - offsets[site_sets]
        table = {"cognate_set": set_names[site_sets], "column": columns, "position": position}
        return cls(cells, pd.DataFrame(table), names, sounds)

    def reflexes(self, keep: Array) -> tuple[Array, Array, Array]:
        """Where each site starts among the cells that `keep` marks, their languages and sounds."""
        starts = np.searchsorted(self.cells["site"][keep], np.arange(len(self.table) + 1))
        return starts, self.cells["language"][keep], self.cells["sound"][keep]


def _meant(cell: str) -> str:
    """CLDF and EDICTOR write `as recorded/as meant`."""
    return cell.rpartition("/")[2] or cell


def as_ipa(cell: str, transcription: Transcription) -> str:
    sound = _meant(cell)
    return to_ipa((sound,))[0] if transcription == "asjp" and sound != GAP else sound


def _in_long_gap(sound: Array, column: Array) -> Array:
    is_gap = sound == GAP_CODE
    runs = (~is_gap | (column == 0)).cumsum()
    return is_gap & (np.bincount(runs, is_gap)[runs] >= _MISSING_MORPHEME)


def _positions(site: Array, member: Array, sound: Array, sonority: Array, count: int) -> Array:
    """For each site, the position that most of its sounds have in their morphemes."""
    there = sound != GAP_CODE
    site, member, ranks = site[there], member[there], sonority[sound[there]]
    opens = (np.diff(member, prepend=-1) != 0) | np.roll(ranks >= TONE, 1)
    closes = (np.diff(member, append=-1) != 0) | np.roll(ranks >= TONE, -1)
    positions = 3 * (ranks == VOWEL) + np.where(opens, 0, np.where(closes, 2, 1))
    positions[ranks == TONE] = POSITIONS.index("tone")
    positions[ranks == BOUNDARY] = BOUNDARY_POSITION
    votes = np.bincount(site * len(POSITIONS) + positions, minlength=count * len(POSITIONS))
    return votes.reshape(count, len(POSITIONS)).argmax(axis=1)
