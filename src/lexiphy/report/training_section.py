"""A warning where `combined` is scored on data that it has learned from."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from lexiphy.report.section import Section
from lexiphy.studies.detector import LEFT_OUT, TRAINING
from lexiphy.support.errors import some


def training_section(
    section: Section, data: Sequence[Path], sources: Sequence[Mapping[str, Any]]
) -> None:
    # Only this section reads word lists, so the others need not wait for the readers.
    from lexiphy.cognates.seen import seen_note
    from lexiphy.studies.selection import read_data

    if left_out := [source["name"] for source in sources if source["name"] in LEFT_OUT]:
        section.note(
            f"For {some(left_out, 50)}, combined uses a model trained without the data's family."
        )
    for source in sources:
        without = [name for name, own in TRAINING.items() if own == LEFT_OUT.get(source["name"])]
        if note := seen_note(read_data(source), without):
            section.note(f"{source['name']}: {note}")
