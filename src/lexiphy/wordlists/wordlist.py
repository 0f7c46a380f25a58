"""The one type that every reader yields and every method takes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from html import escape
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
import pandas as pd

from lexiphy.support import limits
from lexiphy.support.errors import unknown
from lexiphy.wordlists.problems import Problem

if TYPE_CHECKING:
    from lexiphy.wordlists.cldf_files import CldfFiles
    from lexiphy.wordlists.layouts.layout import Layout

Transcription = Literal["ipa", "asjp"]

WORD_COLUMNS = {
    "segments": "",
    "cognate_set": "",
    "loan": False,
    "spelling": False,
    "line": 0,
    "column": 0,
}
LANGUAGE_COLUMNS = {
    "family": "",
    "genus": "",
    "ethnologue": "",
    "glottolog": "",
    "latitude": np.nan,
    "longitude": np.nan,
    "speakers": 0,
    "wals": "",
    "iso": "",
    "glottocode": "",
    "id": "",
}
CONCEPT_COLUMNS = {"concepticon_id": "", "id": ""}
JUDGMENT_COLUMNS = {
    "word": 0,
    "cognate_set": "",
    "label": "",
    "morpheme": 0,
    "doubt": False,
    "alignment": "",
}


def with_defaults(table: pd.DataFrame, defaults: Mapping[str, Any]) -> pd.DataFrame:
    return table.assign(**{name: value for name, value in defaults.items() if name not in table})


@dataclass(frozen=True, eq=False, repr=False)
class Wordlist:
    """Words for concepts in languages, and which of them are cognate.

    Each table also has the other columns of its file, as text.

    Attributes:
        words: One row per word, repeats included, in file order and indexed from 0: `language`,
            `concept`, `form`, `segments` (the file's own, joined by spaces, or empty), `loan`,
            `spelling` (true if the form says nothing of its sounds), `line` and, in a wide sheet,
            `column`; where the file has them, `id`, `comment` and `source`. `cognate_set` sums up
            the `judgments`: the names of the word's sets, joined by commas.
        languages: One row per language, with or without words, indexed by name:
            `LANGUAGE_COLUMNS`. `ethnologue` and `glottolog` are comma-separated paths.
        concepts: The concepts that distances use. An ASJP file may have words for others too.
        concept_table: One row for every concept, indexed by gloss: `CONCEPT_COLUMNS`.
        judgments: One row for each `word` (its row in `words`) in each `cognate_set`, whose name
            holds in the whole list; the file's own `label` may hold only within the concept.
            `morpheme` counts from 1, and is 0 for the whole word: sets of morphemes are apart
            from sets of words. Also `doubt` and `alignment`. An empty name is no set.
        transcription: What the forms are written in.
        problems: What the reader found odd.
        cldf: The files of the CLDF dataset that the list was read from.
        blanks: The rows of a long table that hold something, but no word.
        layout: How the table that the list was read from is laid out.
    """

    words: pd.DataFrame
    languages: pd.DataFrame
    concepts: tuple[str, ...]
    concept_table: pd.DataFrame
    judgments: pd.DataFrame
    transcription: Transcription = "ipa"
    problems: tuple[Problem, ...] = ()
    cldf: "CldfFiles | None" = None
    blanks: pd.DataFrame = field(default_factory=pd.DataFrame)
    layout: "Layout | None" = None

    @classmethod
    def build(
        cls,
        words: pd.DataFrame,
        languages: pd.DataFrame | None = None,
        concepts: Iterable[str] | None = None,
        transcription: Transcription = "ipa",
        problems: Iterable[Problem] = (),
        concept_table: pd.DataFrame | None = None,
    ) -> "Wordlist":
        """From a table with at least `language`, `concept` and `form`; the rest gets defaults.

        A column `cognate_set` gives each word one set, by a name that holds in the whole list.
        """
        if languages is None:
            languages = pd.DataFrame(index=pd.Index(words["language"].unique()))
        spoken_of = words["concept"].unique()
        concepts = tuple(spoken_of if concepts is None else concepts)
        if concept_table is None:
            concept_table = pd.DataFrame(index=list(dict.fromkeys([*concepts, *spoken_of])))
        limits.LISTS.check(len(languages))
        limits.CONCEPTS.check(len(concepts))
        names = words.get("cognate_set", pd.Series([], dtype=str)).astype(str).to_numpy()
        judged = np.flatnonzero(names != "")
        judgments = {"word": judged, "cognate_set": names[judged], "label": names[judged]}
        return cls(
            with_defaults(words, WORD_COLUMNS).reset_index(drop=True),
            with_defaults(languages, LANGUAGE_COLUMNS).rename_axis("name"),
            concepts,
            with_defaults(concept_table, CONCEPT_COLUMNS).rename_axis("name"),
            with_defaults(pd.DataFrame(judgments), JUDGMENT_COLUMNS),
            transcription,
            tuple(problems),
        )

    def __repr__(self) -> str:
        sets = self.memberships()["set"].nunique()
        return (
            f"<Wordlist of {len(self.words):,} words: {len(self.languages):,} languages, "
            f"{len(self.concepts):,} concepts, {sets:,} cognate sets>"
        )

    def _repr_html_(self) -> str:
        """For notebooks: the first concepts in the first languages."""
        names, glosses = self.names[:8], list(self.concepts[:10])
        words = self.words[self.words["language"].isin(names) & self.words["concept"].isin(glosses)]
        cells = words.groupby(["concept", "language"])["form"].agg(", ".join).unstack()
        table = cells.reindex(index=glosses, columns=names).to_html(na_rep="", index_names=False)
        return f"<p>{escape(repr(self)[1:-1])}</p>\n{table}"

    @property
    def names(self) -> list[str]:
        return self.languages.index.tolist()

    def groups_by(self, column: str) -> dict[str, str]:
        """Each language's value in a column of `languages`, if it has one. Case does not matter."""
        table = self.languages.astype(object).fillna("").astype(str)
        filled = [name for name in table if any(table[name])]
        for name in sorted(filled, key=lambda name: name != column):
            if name.casefold() == column.casefold():
                return {language: text for language, text in table[name].items() if text}
        raise unknown("column of the languages", column, filled)

    def with_judgments(self, judgments: pd.DataFrame) -> "Wordlist":
        """The same words with other judgments."""
        judgments = with_defaults(judgments, JUDGMENT_COLUMNS)
        judgments = judgments.sort_values(["word", "morpheme"], kind="stable", ignore_index=True)
        changed = replace(self, judgments=judgments)
        counted, names = changed.memberships(), [""] * len(self.words)
        for word, name in zip(counted["word"].tolist(), counted["name"].tolist(), strict=True):
            names[word] = f"{names[word]}, {name}" if names[word] else name
        return replace(changed, words=self.words.assign(cognate_set=names))

    def memberships(self) -> pd.DataFrame:
        """The judgments that count: each `word` once for each `set` (a number) with its `name`.

        Where most of a concept's words with sets of morphemes are also judged as wholes, that is
        the verdict on them, and the morphemes do not count. Their sets stay within a concept.
        The index is that of `judgments`.
        """
        judged = self.judgments[self.judgments["cognate_set"] != ""]
        partial, word = judged["morpheme"].to_numpy() > 0, judged["word"].to_numpy()
        concept = pd.factorize(self.words["concept"])[0][word]
        also_whole = np.where(np.isin(word, word[~partial]), 1, -1)
        undecided = np.flatnonzero(np.bincount(concept, also_whole * partial) <= 0)
        names = pd.factorize(judged["cognate_set"])[0]
        sets = names + (concept + 1) * partial * len(judged)
        table = pd.DataFrame({"word": word, "set": sets, "name": judged["cognate_set"]})
        table = table[~partial | np.isin(concept, undecided)].drop_duplicates(["word", "set"])
        return table.assign(set=pd.factorize(table["set"])[0])

    def take(self, keep: pd.Series | np.ndarray) -> "Wordlist":
        """The words where `keep` is true, with their judgments."""
        keep = np.asarray(keep, bool)
        judgments = self.judgments[keep[self.judgments["word"]]].reset_index(drop=True)
        judgments["word"] = (keep.cumsum() - 1)[judgments["word"]]
        return replace(self, words=self.words[keep].reset_index(drop=True), judgments=judgments)

    def select(
        self, languages: Iterable[str] | None = None, concepts: Iterable[str] | None = None
    ) -> "Wordlist":
        """Only these languages and concepts, in the order given; words keep their order."""
        chosen = self.languages if languages is None else self.languages.loc[list(languages)]
        table = self.concept_table if concepts is None else self.concept_table.loc[list(concepts)]

        def wanted(rows: pd.DataFrame) -> pd.Series:
            return rows["language"].isin(chosen.index) & rows["concept"].isin(table.index)

        return replace(
            self.take(wanted(self.words)),
            languages=chosen,
            concepts=self.concepts if concepts is None else tuple(table.index),
            concept_table=table,
            blanks=self.blanks[wanted(self.blanks)] if len(self.blanks) else self.blanks,
        )
