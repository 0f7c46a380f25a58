"""What a user can say about a file, where the file itself leaves doubt."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from lexiphy.support.errors import LexiphyError, unknown
from lexiphy.support.files import StrPath
from lexiphy.wordlists.layouts.layout import KINDS, Kind, Layout

_FLAGS = {"columns": "--column", "rows": "--row"}


@dataclass(frozen=True)
class ReadOptions:
    """Attributes:
    transcription: `ipa` or `asjp`. Tables are IPA unless they say otherwise.
    layout: `long` (a word per row), wide with languages in `columns` or in `rows`, or a whole
        `Layout` or its file.
    sheet: The sheet of a workbook.
    encoding: For text that is neither UTF-8, UTF-16 nor Windows-1252.
    columns: The columns that have a role, by header or letter: `{"form": "Response"}`.
    orthography: An orthography profile that turns the forms into IPA.
    rows: The rows that have a role, by number or title: `{"skip": "1-3"}`.
    skip_bad_cells: Leave out the cells that cannot be read, with a note, instead of stopping.
    """

    transcription: Literal["ipa", "asjp"] | None = None
    layout: Layout | StrPath | None = None
    sheet: str | None = None
    encoding: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    orthography: StrPath | None = None
    rows: Mapping[str, str | int] = field(default_factory=dict)
    skip_bad_cells: bool = False

    def __post_init__(self) -> None:
        if self.transcription not in (None, "ipa", "asjp"):
            raise unknown("transcription", str(self.transcription), ["ipa", "asjp"])
        if (path := self.layout_file) and not path.suffix and not path.is_file():
            raise unknown("layout", str(self.layout), [*KINDS, "FILE.yaml"])

    @property
    def kind(self) -> Kind | None:
        return next((kind for kind in KINDS if kind == self.layout), None)

    @property
    def layout_file(self) -> Path | None:
        if self.layout is None or self.kind or isinstance(self.layout, Layout):
            return None
        return Path(self.layout)

    def allow(self, what: str, *names: str) -> None:
        """Refuse any option but these, which are all that can have an effect on `what`."""
        for name, value in vars(self).items():
            if value and name not in names:
                flag = _FLAGS.get(name, f"--{name.replace('_', '-')}")
                raise LexiphyError(f"{flag} has no effect on {what}")
