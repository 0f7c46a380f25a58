"""What a user can say about the study of one word list. Snakemake imports this, so it is light."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lexiphy.cognates.registry import PROBABILITIES, code_file, cognate_method
from lexiphy.distances.registry import check_sounds, parse_measure
from lexiphy.report.registry import parse_shape
from lexiphy.studies.option_files import option_files
from lexiphy.support.errors import LexiphyError, unknown
from lexiphy.trees.registry import parse_tree_method

COGNATE_SOURCES = ("auto", "own", "keep", "detect")


@dataclass(frozen=True)
class Settings:
    """The keys of a study under `analysis` in the config; docs/analysis.md explains each."""

    data: str = ""
    read: Mapping[str, Any] = field(default_factory=dict)
    select: Mapping[str, Any] = field(default_factory=dict)
    cognates: str = "auto"
    cognate_method: str = "combined"
    threshold: float | None = None
    partial: bool = False
    measure: str = "auto"
    sounds: str = "asjp"
    synonyms: int = 2
    loans: str = "drop"
    method: str = "nj"
    bootstrap: int = 1000
    outgroup: Sequence[str] = ()
    reference: str = "auto"
    shape: str = "rectangular"
    colour_by: str | None = None
    colours: Mapping[str, str] = field(default_factory=dict)
    collapse: float | None = None
    figure_width: float | None = None
    seed: int = 1

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> "Settings":
        """Checked as far as is possible without the data."""
        for name in given.keys() - cls.__annotations__:
            raise unknown("setting", name, cls.__annotations__)
        settings = cls(**given)
        if settings.cognates not in COGNATE_SOURCES:
            raise unknown("source of cognates", settings.cognates, COGNATE_SOURCES)
        if settings.measure not in ("auto", "cognates", PROBABILITIES) and not code_file(
            settings.measure
        ):
            check_sounds(parse_measure(settings.measure), settings.sounds)
        cognate_method(settings.cognate_method)
        parse_tree_method(settings.method)
        parse_shape(settings.shape)
        if settings.figure_width is not None and not 3 <= settings.figure_width <= 20:
            raise LexiphyError("a figure's width must be from 3 to 20 inches")
        if settings.reference_file and not settings.reference_file.is_file():
            raise unknown("reference or file", settings.reference, ["auto", "glottolog", "none"])
        return settings

    @property
    def reference_file(self) -> Path | None:
        is_named = self.reference in ("auto", "glottolog", "ethnologue", "none")
        return None if is_named else Path(self.reference)

    def other_files(self) -> list[Path]:
        """The user's files beside the data and the reference."""
        names = [self.select.get("languages_from"), self.select.get("concepts_from")]
        names += [code_file(self.measure), code_file(self.cognate_method)]
        return option_files(self.read) + [Path(name) for name in names if name]
