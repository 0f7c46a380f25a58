"""Filling the template of a self-contained HTML page."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

INDEX = "section.json"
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
