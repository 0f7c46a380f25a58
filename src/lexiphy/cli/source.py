"""A command's input: the argument, the options for reading it, and the reading."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from lexiphy.io.wordlists import locate_source
from lexiphy.support.errors import LexiphyError
from lexiphy.wordlists.options import ReadOptions
from lexiphy.wordlists.subsets import Selection

if TYPE_CHECKING:
    from lexiphy.wordlists.wordlist import Wordlist


@dataclass
class Source:
    name: str | None
    options: ReadOptions
    selection: Selection = Selection()

    def named(self) -> str:
        if self.name is None:
            raise LexiphyError("name an INPUT: a word list, or a data set such as asjp-14")
        return self.name

    @cached_property
    def path(self) -> Path:
        return locate_source(self.named())

    def files(self) -> list[Path]:
        """What no output may overwrite."""
        from lexiphy.wordlists.read import source_files

        others = filter(None, [self.options.orthography, self.options.layout_file])
        return [*source_files(self.path), *map(Path, others), *self.selection.files()]

    def read(self) -> "Wordlist":
        from lexiphy.wordlists.problems import log_problems
        from lexiphy.wordlists.read import read_wordlist

        wordlist = read_wordlist(self.path, **vars(self.options))
        log_problems(wordlist.problems)
        return self.select(wordlist)

    def select(self, wordlist: "Wordlist") -> "Wordlist":
        if not any(vars(self.selection).values()):
            return wordlist
        from lexiphy.studies.subsets import select

        return select(wordlist, **vars(self.selection))


def _source(
    input: Annotated[
        str | None, Argument(metavar="INPUT", help="A word list, or a data set such as asjp-14.")
    ] = None,
    transcription: Annotated[
        str | None, Option(metavar="ipa|asjp", help="What a table's words are written in (ipa).")
    ] = None,
    layout: Annotated[
        str | None,
        Option(
            metavar="long|columns|rows|FILE",
            help="One word per row, languages in columns or rows, or a saved layout.",
        ),
    ] = None,
    column: Annotated[
        list[str] | None,
        Option(
            metavar="ROLE=HEADER|LETTERS",
            help="Give columns a role: language, concept, form, cognate_set, skip, …",
        ),
    ] = None,
    row: Annotated[
        list[str] | None,
        Option(metavar="ROLE=NUMBERS", help="Give rows a role: header, language, skip, …"),
    ] = None,
    sheet: Annotated[str | None, Option(help="The sheet of a workbook.")] = None,
    encoding: Annotated[str | None, Option(help="If not UTF-8, UTF-16 or Windows-1252.")] = None,
    orthography: Annotated[
        Path | None, Option(help="An orthography profile, for words in a practical spelling.")
    ] = None,
    skip_bad_cells: Annotated[
        bool, Option("--skip-bad-cells", help="List the cells that cannot be read, and go on.")
    ] = False,
) -> Source:
    columns, rows = _roles(column, "--column"), _roles(row, "--row")
    options = (transcription, layout, sheet, encoding, columns, orthography, rows, skip_bad_cells)
    return Source(input, ReadOptions(*options))  # type: ignore[arg-type]


_Names = list[str] | None


def _selection(
    language: Annotated[_Names, Option(metavar="NAME", help="Keep it; repeat for several.")] = None,
    languages_from: Annotated[
        Path | None, Option(help="Keep those in a file, one to a line.")
    ] = None,
    family: Annotated[_Names, Option(metavar="NAME", help="Keep a family or subgroup.")] = None,
    without_language: Annotated[_Names, Option(metavar="NAME", help="Leave it out.")] = None,
    concept: Annotated[_Names, Option(metavar="GLOSS", help="Keep it; repeat for several.")] = None,
    concepts_from: Annotated[
        Path | None, Option(help="Keep those in a file, one to a line.")
    ] = None,
    without_concept: Annotated[_Names, Option(metavar="GLOSS", help="Leave it out.")] = None,
    min_concepts: Annotated[
        float, Option(min=0, metavar="N", help="The fewest that a language needs, or a share.")
    ] = 0,
    min_languages: Annotated[
        float, Option(min=0, metavar="N", help="The fewest that a concept needs, or a share.")
    ] = 0,
) -> Selection:
    return Selection(
        language or (), languages_from, family or (), without_language or (),
        concept or (), concepts_from, without_concept or (), min_concepts, min_languages,
    )  # fmt: skip


def _roles(pairs: list[str] | None, flag: str) -> dict[str, str]:
    roles: dict[str, str] = {}
    for pair in pairs or []:
        role, _, places = pair.partition("=")
        if not places:
            raise LexiphyError(f"{flag} takes a role and its place, as in skip=…, not '{pair}'")
        roles[role] = f"{roles[role]},{places}" if role in roles else places
    return roles


def reads_input(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the parameters of `_source` and `_selection`, in place of `source`."""
    reading, choosing = (inspect.signature(part).parameters for part in (_source, _selection))
    shared = {**reading, **choosing}
    own = list(inspect.signature(command).parameters.values())[1:]

    @wraps(command)
    def with_source(**values: Any) -> None:
        source = _source(**{name: values.pop(name) for name in reading})
        source.selection = _selection(**{name: values.pop(name) for name in choosing})
        command(source, **values)

    parameters = [*own, *shared.values()]
    with_source.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    with_source.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return with_source
