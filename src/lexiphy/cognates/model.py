"""The networks of the `combined` detector, and their JSON files."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexiphy.cognates.context import CONTEXT
from lexiphy.cognates.evidence import SOUNDS
from lexiphy.cognates.likeness import LIKENESS
from lexiphy.cognates.network import Network
from lexiphy.support.files import StrPath, damaged, read_json, write_text

Array = np.ndarray

_FOLDER = Path(__file__).parent
# The evidence `SOUNDS` in brief: its log-odds, and what else in it matters most.
SUMMARY = ("odds", *(f"component_{number}" for number in range(1, 6)))
_STEPS = 16  # that a byte tells apart in one unit of a summary


class Model(NamedTuple):
    first: Network  # the probabilities by which correspondences are counted
    summary: Network  # a unit for each of `SUMMARY`
    last: Network

    def summarise(self, sounds: Array) -> Array:
        """The rows `SUMMARY`, in one byte each, so that hundreds of millions of pairs fit."""
        units = self.summary.units(sounds)
        units *= _STEPS
        return np.rint(units, out=units).clip(-127, 127, out=units).astype(np.int8)


_INPUTS = {"first": LIKENESS, "summary": SOUNDS, "last": (*SUMMARY, *CONTEXT)}


def unpacked(summary: Array) -> Array:
    return summary * np.float32(1 / _STEPS)


def write_model(path: StrPath, model: Model) -> None:
    stages = []
    for stage, network in model._asdict().items():
        names = [*_INPUTS[stage], "constant"]
        rows = dict(zip(names, network.weights, strict=True)) | {"output": network.output}
        lines = (f'    "{name}": {json.dumps(row.tolist())}' for name, row in rows.items())
        stages.append(f'  "{stage}": {{\n' + ",\n".join(lines) + "\n  }")
    write_text(path, "{\n" + ",\n".join(stages) + "\n}\n")


def read_model(path: StrPath) -> Model:
    stages = read_json(path)
    try:
        return Model(
            *(
                Network(
                    np.array([stages[stage][name] for name in (*names, "constant")]),
                    np.array(stages[stage]["output"]),
                )
                for stage, names in _INPUTS.items()
            )
        )
    except (KeyError, TypeError, ValueError) as error:
        raise damaged(path) from error


@cache
def shipped_model(without: str | None = None) -> Model:
    """The model that has learned from all the training data, or from all but one family."""
    path = _FOLDER / "models/model.json"
    return read_model(path.with_stem(f"without-{without}") if without else path)


@cache
def linear_model(name: str) -> dict[str, float]:
    """The shipped weights of `morphemes` or `placement`, by the names of the evidence."""
    return read_json(_FOLDER / "models/linear.json")[name]
