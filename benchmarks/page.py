"""The page of cognate sets at 200 languages by 200 concepts, in Chromium."""

import shutil
import tempfile
from pathlib import Path

from common import seconds, show
from playwright.sync_api import sync_playwright
from simulate import family

from lexiphy.report.cognate_page import cognate_page

ACTIONS = {
    "show a concept": "change({concept: 5})",
    "move a word": "edit({members: [5], to: NEW_SET})",
    "undo": "byId('undo').click()",
    "search": "byId('search').value = 'pa'; render()",
    "show the queue": "location.hash = '#queue'; arrive()",
    "show the patterns": "location.hash = '#patterns'; arrive()",
    "show the largest pattern": "location.hash = '#patterns/0/1'; arrive()",
    "make the table to save": "work.table()",
}

with tempfile.TemporaryDirectory() as folder, sync_playwright() as driver:
    path, words = Path(folder) / "page.html", family(200, 200)
    show(
        "align and write", seconds(lambda: path.write_text(cognate_page(words, "x"), "utf-8")), "s"
    )
    show("size", path.stat().st_size / 1e6, "MB")
    page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
    show("open", seconds(lambda: page.goto(path.as_uri())), "s")
    for name, code in ACTIONS.items():
        laid_out = f"() => {{ {code}; document.body.offsetHeight }}"
        show(name, seconds(lambda code=laid_out: page.evaluate(code)), "s")
