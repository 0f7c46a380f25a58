"""Sound correspondence patterns across all the languages of a word list (List 2019)."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from lexiphy.analyses.reflex_prediction import predict_rows
from lexiphy.analyses.site_groups import Votes, count_votes, group_sites
from lexiphy.analyses.sites import POSITIONS, Sites
from lexiphy.cognates.alignments import aligned_members, with_all_alignments
from lexiphy.cognates.labels import check_judged
from lexiphy.support.errors import LexiphyError
from lexiphy.wordlists.wordlist import Transcription, Wordlist

Array = np.ndarray

_EXAMPLES = 5


@dataclass(frozen=True, eq=False)
class Patterns:
    """The patterns of some aligned sets. Those that recur are numbered from 1, commonest first.

    Attributes:
        members: The words or morphemes, as `aligned_members` gives them.
        sites: The columns of their alignments.
        groups: The pattern of each site, from 0, whether or not it recurs.
    """

    members: pd.DataFrame
    sites: Sites
    groups: Array

    @classmethod
    def of(cls, members: pd.DataFrame, transcription: Transcription = "ipa") -> "Patterns":
        sites = Sites.of(members, transcription)
        return cls(members, sites, group_sites(sites))

    @cached_property
    def _sizes(self) -> Array:
        sizes = np.bincount(self.groups)
        return sizes[sizes > 1]

    @cached_property
    def _votes(self) -> Votes:
        cells = self.sites.cells
        votes = count_votes(self.sites, self.groups, cells["first"] & cells["evidence"])
        return votes.take(votes.is_reflex & (votes.pattern < len(self._sizes)))

    @cached_property
    def reflexes(self) -> pd.DataFrame:
        """Pattern by language: the commonest sound, `a/e` for a tie, and nothing if unattested."""
        votes = self._votes
        table = np.full((len(self._sizes), len(self.sites.languages)), "", object)
        sounds = self.sites.sounds[votes.sound]
        for row, column, sound in zip(votes.pattern, votes.language, sounds, strict=True):
            table[row, column] += f"/{sound}" if table[row, column] else sound
        numbers = pd.RangeIndex(1, len(table) + 1, name="pattern")
        return pd.DataFrame(table, numbers, self.sites.languages, str)

    @cached_property
    def positions(self) -> Array:
        """Each pattern's position in the word."""
        firsts = np.unique(self.groups, return_index=True)[1][: len(self._sizes)]
        return np.array(POSITIONS, object)[self.sites.table["position"].to_numpy()[firsts]]

    @cached_property
    def cells(self) -> pd.DataFrame:
        """Each sound in a pattern: its `member`, its `column` from 0, and if it is `regular`."""
        cells, votes = self.sites.cells, self._votes
        patterns = self.groups[cells["site"]]
        shape = len(self.groups) + 1, len(self.sites.languages) + 1, len(self.sites.sounds)
        keys = np.ravel_multi_index((patterns, cells["language"], cells["sound"]), shape)
        regular = np.isin(keys, np.ravel_multi_index(votes[:3], shape))
        table = pd.DataFrame({"pattern": patterns + 1, **cells, "regular": regular})
        attested = np.isin(keys // shape[2], votes.pattern * shape[1] + votes.language)
        return table[cells["evidence"] & attested].sort_values(
            ["pattern", "site", "language", "member"]
        )

    def table(self) -> pd.DataFrame:
        """One row for each pattern, with a column for each language.

        `count` is the number of alignment columns; `words` show the pattern, `exceptions` break it.
        """
        cells = self.cells.assign(concept=self.members["concept"].to_numpy()[self.cells["member"]])
        concepts = cells.drop_duplicates("site").drop_duplicates(["pattern", "concept"])
        examples = concepts.groupby("pattern").head(_EXAMPLES).groupby("pattern")["concept"]
        regular = cells.groupby("pattern")["regular"]
        facts = pd.DataFrame(
            {"position": self.positions, "count": self._sizes}, self.reflexes.index
        )
        facts = facts.assign(words=regular.sum(), exceptions=regular.size() - regular.sum())
        facts = facts.assign(examples=examples.agg("; ".join)).reset_index()
        languages = self.reflexes.rename(columns={name: f"language:{name}" for name in facts})
        return facts.join(languages, on="pattern")

    def words(self) -> pd.DataFrame:
        """One row for each word in each pattern, with its `sound` and the `expected` one."""
        cells = self.cells
        members, rows = self.members.iloc[cells["member"]], cells["pattern"].to_numpy() - 1
        table = {
            "pattern": rows + 1,
            "position": self.positions[rows],
            "count": self._sizes[rows],
            "cognate_set": members["label"].to_numpy(),
            **{n: members[n].to_numpy() for n in ("concept", "language", "form", "alignment")},
            "column": cells["column"].to_numpy() + 1,
            "sound": self.sites.sounds[cells["sound"]],
            "expected": self.reflexes.to_numpy()[rows, cells["language"]],
            "regular": np.where(cells["regular"], "yes", "no"),
        }
        return pd.DataFrame(table)

    def predict(self, wanted: pd.DataFrame) -> list[str]:
        """The aligned word to expect for each `cognate_set` (of `members`) and `language`."""
        return predict_rows(self.sites, self.groups, wanted) if len(wanted) else []


def correspondence_patterns(wordlist: Wordlist, partial: bool | None = None) -> Patterns:
    """Find the sound correspondences that recur in a list's cognate sets.

    Args:
        wordlist: A list with cognate sets. Those without an alignment are aligned.
        partial: Whether to use the sets of morphemes. By default they are used if there are any.

    Example:
        >>> words = {"language": ["Latin", "English"] * 2, "concept": ["foot"] * 2 + ["fish"] * 2}
        >>> words |= {"form": ["ped", "fut", "pisk", "fiʃ"], "cognate_set": [1, 1, 2, 2]}
        >>> patterns = correspondence_patterns(lexiphy.read_wordlist(pd.DataFrame(words)))
        >>> patterns.table()[["position", "count", "Latin", "English"]].to_numpy().tolist()
        [['initial consonant', 2, 'p', 'f']]
    """
    check_judged(wordlist)
    judgments = wordlist.judgments
    kinds = set(judgments["morpheme"][judgments["cognate_set"] != ""] > 0)
    partial = True in kinds if partial is None else partial
    if partial not in kinds:
        raise LexiphyError(
            f"the word list has no sets of {'morphemes' if partial else 'whole words'}"
        )
    members = aligned_members(with_all_alignments(wordlist), partial)
    return Patterns.of(members, wordlist.transcription)
