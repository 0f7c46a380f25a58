"""Letting the workflow rerun only the steps that an edit concerns.

Snakemake decides what to run before it runs anything. So the word list is read while the jobs are
planned, and each step gets a mark: a file named after a hash of just what the step reads.
Snakemake imports this, so the heavy libraries wait until the list has changed.
"""

import hashlib
import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from lexiphy.studies.data import DATA
from lexiphy.studies.stamps import dated_if_new, user_files
from lexiphy.support.files import naming, read_json, write_json
from lexiphy.support.fingerprint import file_digest
from lexiphy.survey.settings import Settings
from lexiphy.survey.steps import STEPS

_FOLDER = Path(".snakemake/analysis")


def cached_plan(given: Mapping[str, Any], code_of: Callable[[Path], str]) -> dict[str, Any]:
    """The `Plan.summary` of a study in the config."""
    settings = Settings.of(given)
    files = [*settings.other_files(), *filter(None, [settings.reference_file])]
    files += [] if settings.data in DATA else user_files(settings.data, {})
    with naming(settings.data):
        digests = [(code_of if file.suffix == ".py" else file_digest)(file) for file in files]
    path = (
        _FOLDER / f"{_hash([given, digests, code_of(Path(__file__).with_name('analyse.py'))])}.json"
    )
    if path.is_file() and (plan := read_json(path))["is_final"]:
        return plan
    from lexiphy.survey.analyse import plan_of

    write_json(path, plan := plan_of(settings).summary() | {"given": given})
    return plan


def mark(study: str, name: str, plan: Mapping[str, Any]) -> Path:
    """A step's mark. It lies beside the study's present settings, which are no input themselves."""
    step, folder = STEPS[name], _FOLDER / _hash(study)
    keys = step.settings if name != "page" else list(plan["settings"])
    read = [plan["aspects"][aspect] for aspect in step.aspects], [plan["settings"][k] for k in keys]
    if not (current := folder / "settings.json").is_file() or read_json(current) != plan["given"]:
        write_json(current, plan["given"])
    return dated_if_new(folder / name, _hash(read), "")


def planned_settings(mark: Path) -> Settings:
    return Settings.of(read_json(mark.parents[1] / "settings.json"))


def _hash(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]
