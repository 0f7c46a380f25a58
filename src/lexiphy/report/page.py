"""The report as one self-contained HTML page."""

import hashlib
import platform
from base64 import b64encode
from collections.abc import Mapping, Sequence
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

import yaml
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from lexiphy.support.files import read_json
from lexiphy.support.version import __version__

INDEX = "section.json"
_LIBRARIES = (
    "snakemake",
    "numba",
    "numpy",
    "scipy",
    "pandas",
    "biopython",
    "linse",
    "infomap",
    "matplotlib",
)
_HERE = Path(__file__).parent


def render(template: str, **values: Any) -> str:
    """Fill a template; every value is escaped."""
    pages = Environment(
        loader=FileSystemLoader(_HERE),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    style = (_HERE / "templates/page.css").read_text("utf-8")
    frame = pages.get_template("templates/page.html")
    return pages.get_template(template).render(frame=frame, style=style, **values)


def report_page(
    folder: Path,
    sections: Sequence[Path],
    data: Sequence[Path],
    title: str,
    seed: int,
    custom_measures: Mapping[str, str],
    studies: Sequence[tuple[str, dict[str, Any]]],
) -> str:
    """The page that will stand in `folder`, from the folders of its sections."""
    chapters: dict[str, list[dict[str, Any]]] = {}
    for section in sections:
        name = "The papers, checked" if section.parent == folder else section.parent.name
        for block in read_json(section / INDEX):
            if block["kind"] != "note":
                block["link"] = f"{section.relative_to(folder).as_posix()}/{block['name']}"
            if block["kind"] == "figure":
                block["image"] = b64encode((section / f"{block['name']}.svg").read_bytes()).decode()
            chapters.setdefault(name, []).append(block)
    config: dict[str, Any] = {"studies": [name for name, _ in studies], "seed": seed}
    config |= {"custom_measures": custom_measures} if custom_measures else {}
    for name, study in studies:
        config.setdefault(study.pop("kind"), {})[name] = study
    versions = {"lexiphy": __version__, "Python": platform.python_version()}
    versions |= {name: each.version for name in _LIBRARIES for each in distributions(name=name)}
    return render(
        "templates/report.html",
        title=title,
        chapters=chapters,
        versions=versions,
        seed=seed,
        checksums={path: hashlib.sha256(path.read_bytes()).hexdigest() for path in data},
        config=yaml.safe_dump(config, sort_keys=False, allow_unicode=True, default_flow_style=None),
    )
