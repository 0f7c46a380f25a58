"""A section of the report: a folder of figure and table files, and an index of them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from lexiphy.report.page import INDEX
from lexiphy.report.style import save_figure, set_style
from lexiphy.report.tables import cell_texts, latex, numeric_columns, paper_parts
from lexiphy.support.files import atomic_folder, write_json, write_table, write_text

_SHOWN_ROWS = 1500
# The columns whose cells are measures, methods or scores. Elsewhere, Ned is a language.
_NAMING = ("measure", "method", "score", "other", "better", "worse", "family_measure")


def words_in(texts: Iterable[str]) -> list[str]:
    """The words of our own sentences, for the page to explain those that are terms."""
    return list(dict.fromkeys(re.findall(r"[\w-]+", " ".join(texts))))


class Section:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.blocks: list[dict[str, Any]] = []

    def note(self, text: str) -> None:
        self.blocks.append({"kind": "note", "text": text})

    def table(
        self,
        name: str,
        title: str,
        text: str,
        table: pd.DataFrame,
        digits: int = 3,
        *,
        best: pd.DataFrame | None = None,
        names: Mapping[str, str] | None = None,
        total: bool = False,
        words: Iterable[str] = (),
    ) -> None:
        """Add a table. The page explains the measures, methods and scores in it, and `words`.

        `best` is true for the cells to mark. `names` replaces the first column's codes except in
        the TSV file. With `total`, the last row stays last however the reader sorts.
        """
        write_table(self._folder / f"{name}.tsv", table)
        if names:
            table = table.replace({table.columns[0]: names})
        write_text(self._folder / f"{name}.tex", latex(table, digits))
        shown, numeric = table[:_SHOWN_ROWS], numeric_columns(table)
        columns, rows = list(map(str, table.columns)), cell_texts(shown, digits)
        marks = pd.DataFrame(best).reindex(index=shown.index, columns=shown.columns).eq(True)
        named = [row[at] for at, column in enumerate(columns) if column in _NAMING for row in rows]
        keys = max(1, numeric.index(True)) if any(numeric) else 1
        self.blocks.append(
            {
                "kind": "table", "name": name, "title": title, "text": text, "size": len(table),
                "columns": columns, "numeric": numeric, "rows": rows,
                "best": [row.nonzero()[0].tolist() for row in marks.to_numpy()],
                "total": total and len(shown) == len(table),
                "parts": paper_parts(columns, rows, keys),
                "words": list(dict.fromkeys([*words, *columns, *named])),
            }
        )  # fmt: skip

    def links(self, title: str, text: str, groups: Mapping[str, Mapping[str, Path]]) -> None:
        """Add links to files of the workflow: a line for each group, a text for each file."""
        paths = {name: {key: str(own[key]) for key in own} for name, own in groups.items()}
        self.blocks.append({"kind": "links", "title": title, "text": text, "groups": paths})

    def verdict(self, topic: str, verdict: str, citation: str, points: list[str]) -> None:
        """Add a paper's verdict to the opening of the report."""
        self.blocks.append(
            {
                "kind": "verdict", "topic": topic, "verdict": verdict, "citation": citation,
                "points": points, "words": words_in(points),
            }
        )  # fmt: skip

    def standing(self, topic: str, score: str, means: pd.Series, text: str, digits: int) -> None:
        """Tell the opening of the report who leads here. `means` starts with the best."""
        if len(means := means.dropna()) > 1:
            (first, high), (second, low) = means.head(2).items()
            self.blocks.append(
                {
                    "kind": "standing", "topic": topic, "order": list(means.index),
                    "text": f"{first} {high:.{digits}f}, then {second} {low:.{digits}f} ({text}).",
                    "score": score, "words": [score, *words_in([text])],
                }
            )  # fmt: skip

    def figure(self, name: str, title: str, text: str, figure: Figure) -> None:
        for kind in ("svg", "pdf"):
            save_figure(figure, self._folder / f"{name}.{kind}", kind)
            figure.set_layout_engine("none")  # laid out once is enough
        self.blocks.append({"kind": "figure", "name": name, "title": title, "text": text})


@contextmanager
def section_in(folder: Path, figure_width: float = 7, font_size: float = 8) -> Iterator[Section]:
    set_style(figure_width, font_size)
    with atomic_folder(folder) as scratch:
        section = Section(scratch)
        yield section
        write_json(scratch / INDEX, section.blocks)
