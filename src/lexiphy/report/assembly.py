"""The report as one self-contained HTML page."""

import hashlib
import os
import platform
from base64 import b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

import yaml

from lexiphy.report.chapters import LEDGER, heading
from lexiphy.report.glossary import explained
from lexiphy.report.page import INDEX, render
from lexiphy.report.standings import overall
from lexiphy.support.files import read_json
from lexiphy.support.version import __version__

Block = dict[str, Any]

_LIBRARIES = (
    "snakemake", "numba", "numpy", "scipy", "pandas", "biopython", "linse", "infomap", "matplotlib",
)  # fmt: skip


@dataclass
class Chapter:
    """`study` is empty for the ledger, and `files` are the addresses of its results."""

    study: str
    title: str
    purpose: str
    files: list[str] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)


def report_page(
    folder: Path,
    sections: Sequence[Path],
    results: Sequence[Path],
    data: Sequence[Path],
    title: str,
    seed: int,
    custom_measures: Mapping[str, str],
    studies: Sequence[tuple[str, dict[str, Any]]],
) -> str:
    """The page that will stand in `folder`, from the folders of its sections.

    `results` are the files to link, each in the folder of its study or in `folder`.
    """
    chapters = _chapters(folder, sections, results, dict(studies))
    verdicts, standings = _taken(chapters, "verdict"), _taken(chapters, "standing")
    winners, words = [], [word for verdict in verdicts for word in verdict["words"]]
    for topic in dict.fromkeys(standing["topic"] for standing in standings):
        own = [standing for standing in standings if standing["topic"] == topic]
        leaders = [name for standing in own for name in standing["order"][:2]]
        words += [*leaders, *(word for standing in own for word in standing["words"])]
        winners.append((topic, *overall(own), own))
    opening = {"words": words}
    _explain([opening])
    # Most readers jump to a chapter, past the terms of the opening.
    _explain([block for chapter in chapters for block in chapter.blocks])
    config: dict[str, Any] = {"studies": [name for name, _ in studies], "seed": seed}
    config |= {"custom_measures": custom_measures} if custom_measures else {}
    for name, study in studies:
        config.setdefault(study.pop("kind"), {})[name] = study
    versions = {"lexiphy": __version__, "Python": platform.python_version()}
    versions |= {name: each.version for name in _LIBRARIES for each in distributions(name=name)}
    return render(
        "templates/report.html",
        title=title,
        verdicts=verdicts,
        winners=winners,
        opening=opening,
        chapters=chapters,
        versions=versions,
        seed=seed,
        checksums={path: hashlib.sha256(path.read_bytes()).hexdigest() for path in data},
        config=yaml.safe_dump(config, sort_keys=False, allow_unicode=True, default_flow_style=None),
    )


def _chapters(
    folder: Path, sections: Sequence[Path], results: Sequence[Path], studies: Mapping[str, Any]
) -> list[Chapter]:
    def address(path: Path | str) -> str:
        return Path(os.path.relpath(path, folder)).as_posix()

    def study_of(path: Path) -> str:
        return "" if path.parent == folder else path.parent.name

    chapters = {
        name: Chapter(name, *(heading(studies[name]) if name else LEDGER))
        for name in map(study_of, sections)
    }
    for path in results:
        chapters[study_of(path)].files.append(address(path))
    for section in sections:
        for block in read_json(section / INDEX):
            if block["kind"] in ("figure", "table"):
                block["link"] = address(section / block["name"])
            if block["kind"] == "figure":
                block["image"] = b64encode((section / f"{block['name']}.svg").read_bytes()).decode()
            for label, files in block.get("groups", {}).items():
                block["groups"][label] = {text: address(path) for text, path in files.items()}
            chapters[study_of(section)].blocks.append(block)
    return list(chapters.values())


def _taken(chapters: Sequence[Chapter], kind: str) -> list[Block]:
    """Move the blocks of a kind out of their chapters, whose numbers they keep."""
    found = []
    for number, chapter in enumerate(chapters, 1):
        found += [block | {"chapter": number} for block in chapter.blocks if block["kind"] == kind]
        chapter.blocks = [block for block in chapter.blocks if block["kind"] != kind]
    return found


def _explain(blocks: Sequence[Block]) -> None:
    """Give each block the `terms` that first appear in it, and `hints` for all its names."""
    known: set[str] = set()
    for block in blocks:
        found = {word: terms for word in block.get("words", []) if (terms := explained(word))}
        block["hints"] = {
            word: "\n".join(f"{term}: {text}" for term, text in terms.items())
            for word, terms in found.items()
        }
        every = {term: text for terms in found.values() for term, text in terms.items()}
        block["terms"] = {term: text for term, text in every.items() if term not in known}
        known |= set(every)
