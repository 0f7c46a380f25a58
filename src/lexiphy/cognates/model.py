"""The small networks of the `combined` detector, and their JSON file."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexiphy.cognates.evidence import CONTEXT, SIMILARITY
from lexiphy.cognates.regularity import REGULARITY
from lexiphy.support.compiled import kernel
from lexiphy.support.files import StrPath, damaged, read_json, write_text
from lexiphy.support.threads import run_all

Array = np.ndarray
EVIDENCE = (*SIMILARITY, *CONTEXT, *REGULARITY)
FIRST_REGULARITY = len(SIMILARITY + CONTEXT)
_BLOCK = 1 << 14
# What the files of version 0.1 call these rows.
_RELEASED_NAMES = {
    "degree": "company",
    "shared_neighbours": "shared_company",
    "best_synonym": "rival",
}


class Network(NamedTuple):
    """The log-odds are unit 0 plus the other units, each squashed and weighted by `output`.

    `weights` has a row for each kind of evidence and a last one of constants, and a column for
    each unit.
    """

    weights: Array
    output: Array

    def probabilities(self, evidence: Array, threads: int | None = 1) -> Array:
        out = np.empty(evidence.shape[1], np.float32)
        given = self.weights.astype(np.float32), self.output.astype(np.float32), evidence
        starts = range(0, len(out), _BLOCK)
        run_all(
            lambda at: _probabilities(*given, at, out[at : at + _BLOCK]), starts, threads, "Scoring"
        )
        return out


class Model(NamedTuple):
    first: Network  # from `SIMILARITY` alone
    second: Network  # from all the `EVIDENCE`


@kernel
def _probabilities(weights: Array, output: Array, evidence: Array, start: int, out: Array) -> None:
    """p = 1 / (1 + exp(-z)), with z = u₀ + Σ outputₖ uₖ / √(1 + uₖ²) and u = weightsᵀ evidence."""
    unit, one = np.empty(len(out), np.float32), np.float32(1)
    for column in range(weights.shape[1]):
        unit[:] = weights[-1, column]
        for kind in range(len(weights) - 1):
            source, weight = evidence[kind, start:], weights[kind, column]
            for at in range(len(out)):
                unit[at] += weight * source[at]
        for at in range(len(out)):
            value = unit[at]
            out[at] = (
                out[at] + output[column - 1] * value / np.sqrt(one + value * value)
                if column
                else value
            )
    for at in range(len(out)):
        out[at] = one / (one + np.exp(-out[at]))


def _names(network: Network) -> Sequence[str]:
    return [*EVIDENCE[: len(network.weights) - 1], "constant"]


def write_model(path: StrPath, model: Model) -> None:
    stages = []
    for stage, network in model._asdict().items():
        rows = dict(zip(_names(network), network.weights, strict=True)) | {"output": network.output}
        lines = (f'    "{name}": {json.dumps(row.tolist())}' for name, row in rows.items())
        stages.append(f'  "{stage}": {{\n' + ",\n".join(lines) + "\n  }")
    write_text(path, "{\n" + ",\n".join(stages) + "\n}\n")


def _row(stage: dict[str, list[float]], name: str) -> list[float]:
    return stage[name if name in stage else _RELEASED_NAMES[name]]


def read_model(path: StrPath) -> Model:
    stages = read_json(path)
    try:
        return Model(
            *(
                Network(
                    np.array([_row(stages[stage], n) for n in (*names, "constant")]),
                    np.array(stages[stage]["output"]),
                )
                for stage, names in (("first", SIMILARITY), ("second", EVIDENCE))
            )
        )
    except (KeyError, TypeError, ValueError) as error:
        raise damaged(path) from error


@cache
def shipped_model() -> Model:
    return read_model(Path(__file__).with_name("model.json"))


@cache
def linear_model(name: str) -> dict[str, float]:
    """The shipped weights of `morphemes` or `placement`, by the names of the evidence."""
    return read_json(Path(__file__).with_name("linear.json"))[name]
