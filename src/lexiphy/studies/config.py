"""Checking the workflow's config against its schema, and filling in the defaults.

Snakemake imports this before any job runs, so it must stay light.
"""

import math
from collections.abc import Callable, Mapping
from copy import deepcopy
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from jsonschema import Draft202012Validator, FormatChecker

from lexiphy.cognates.registry import (
    COGNATE_METHODS,
    OWN,
    PROBABILITIES,
    check_custom_method,
    parse_cognate_method,
    parse_runs,
)
from lexiphy.distances.registry import check_custom_name, check_sounds, parse_measure
from lexiphy.studies.data import DATA, is_asjp_release
from lexiphy.studies.packaged import WORKFLOW
from lexiphy.support.errors import LexiphyError, unknown
from lexiphy.trees.registry import parse_tree_method

Config = dict[str, Any]
KINDS = ("analysis", "classification", "sample_size", "cognate_detection", "classification_sets",
         "sample_size_sets")  # fmt: skip
_NO_FILTERS = {"exclude": [], "min_words": 0, "min_family_size": 0}
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


@cache
def _packaged(name: str) -> Config:
    return yaml.load((WORKFLOW / "config" / name).read_text("utf-8"), _LOADER)


def resolve(config: Mapping[str, Any]) -> Config:
    """The user's config with its defaults, and the packaged studies that it does not replace."""
    schema, packaged = _packaged("schema.yaml"), _packaged("config.yaml")
    given = deepcopy(dict(config))
    _check_numbers(given, "config")
    _validate(given, schema)
    own = [name for kind in KINDS for name in given.get(kind, {})]
    for name in own:
        if [other.casefold() for other in own].count(name.casefold()) > 1:
            raise LexiphyError(f"config: two studies are named '{name}'")
    for kind in KINDS:
        kept = {name: study for name, study in packaged.get(kind, {}).items() if name not in own}
        given[kind] = given.get(kind, {}) | deepcopy(kept)
    for name, study in given["classification"].items():
        if "data" in study and not is_asjp_release(study["data"]):
            given["classification"][name] = _NO_FILTERS | study
    resolved = _with_defaults(given, schema)
    for name, study in resolved["cognate_detection"].items():
        if "methods" not in given["cognate_detection"][name]:
            study["methods"] = [m for m in study["methods"] if COGNATE_METHODS[m].is_installed()]
    resolved.setdefault("studies", own or packaged["studies"])
    for name in resolved["studies"]:
        _check_study(resolved, name)
    return resolved


def kind_of(config: Config, name: str) -> str:
    for kind in KINDS:
        if name in config[kind]:
            return kind
    raise unknown("study", name, [study for kind in KINDS for study in config[kind]])


def _check_study(config: Config, name: str) -> None:
    try:
        kind = kind_of(config, name)
        study = config[kind][name]
        for data in study["data"] if isinstance(study["data"], list) else [study["data"]]:
            if data not in DATA and not Path(data).exists():
                raise unknown("data set or file", data, DATA)
        for measure in study.get("measures", []):
            check_sounds(parse_measure(measure, config["custom_measures"]), study["sounds"])
        if stray := sorted(set(study.get("sweep", {})) - set(study.get("methods", []))):
            raise LexiphyError(f"sweep: {stray[0]} is not among the study's methods")
    except LexiphyError as error:
        raise LexiphyError(f"config: studies: {name}: {error}") from error


def check_keys(path: Path) -> None:
    """Refuse a key that comes twice in a YAML file, where the last would win in silence."""
    nodes = [yaml.compose(path.read_bytes(), _LOADER)]
    for node in nodes:
        seen = set()
        for key, value in node.value if isinstance(node, yaml.MappingNode) else ():
            if (text := str(key.value)) in seen and text != "<<":
                raise LexiphyError(f"{path}: line {key.start_mark.line + 1}: '{text}' comes twice")
            seen.add(text)
            nodes += [value] * (value not in nodes)


def _check_numbers(value: object, where: str) -> None:
    """A schema's bounds let `.nan` pass."""
    if isinstance(value, float) and not math.isfinite(value):
        raise LexiphyError(f"{where}: {value} is not a number")
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            _check_numbers(item, f"{where}: {key}")


def _validate(config: Config, schema: Config) -> None:
    custom = config.get("custom_measures")
    known = {str(name): "" for name in custom} if isinstance(custom, dict) else {}
    methods = config.get("custom_methods")
    detectors = list(map(str, methods)) if isinstance(methods, dict) else []
    registries: dict[str, Callable[[Any], object]] = {
        "measure": lambda name: parse_measure(name, known),
        "tree method": parse_tree_method,
        "cognate method": lambda name: _exact_method(name, detectors),
        "source of cognates": lambda name: _exact_method(name, [*detectors, OWN, PROBABILITIES]),
        "method with a threshold": lambda name: _check_has_threshold(name, detectors),
        "custom method": _check_custom_method,
        "custom name": check_custom_name,
        "runs": parse_runs,
    }
    checker = FormatChecker(formats=[])
    for format_, check in registries.items():
        checker.checks(format_, LexiphyError)(lambda value, check=check: check(str(value)) or True)
    for error in Draft202012Validator(schema, format_checker=checker).iter_errors(config):
        where = ".".join(map(str, error.absolute_path))
        raise LexiphyError(f"config: {where}{': ' * bool(where)}{_explain(error)}")


def _exact_method(name: str, custom: list[str]) -> None:
    if parse_cognate_method(name, custom) != name:
        raise unknown("cognate method", name, COGNATE_METHODS)


def _check_custom_method(name: str) -> None:
    check_custom_method(name)
    if name.lower() == PROBABILITIES:
        raise LexiphyError(f"'{name}' is a built-in name: choose another")


def _check_has_threshold(name: str, custom: list[str]) -> None:
    _exact_method(name, custom)
    if name in custom or COGNATE_METHODS[name].threshold is None:
        raise LexiphyError(f"{name} takes no threshold")


def _explain(error: Any) -> object:
    if error.validator == "additionalProperties":
        known = error.schema["properties"]
        return unknown("key", next(str(key) for key in error.instance if key not in known), known)
    if error.validator == "enum":
        return unknown("value", str(error.instance), error.validator_value)
    return error.cause or error.message


def _with_defaults(value: Any, schema: Config) -> Any:
    if not isinstance(value, dict):
        return int(value) if schema.get("type") == "integer" else value
    keys = schema.get("properties", {})
    value = {key: deepcopy(keys[key]["default"]) for key in keys if "default" in keys[key]} | value
    return {
        key: _with_defaults(item, keys.get(key) or schema["additionalProperties"])
        for key, item in value.items()
    }
