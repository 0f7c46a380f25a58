"""Letting the workflow rerun only the steps that an edit concerns.

Snakemake decides what to run before it runs anything. So the word list is read while the jobs are
planned, and each step gets a mark: a file named after a hash of just what the step reads. The jobs
get the words from a pickle, and read neither the list nor Glottolog again.
Snakemake imports this, so the heavy libraries wait until the list has changed.
"""

import hashlib
import json
import logging
import pickle
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexiphy.studies.data import DATA
from lexiphy.studies.stamps import dated_if_new, user_files
from lexiphy.support.files import atomic, naming, read_json, write_json
from lexiphy.support.fingerprint import file_digest, fingerprint
from lexiphy.survey.settings import Settings
from lexiphy.survey.steps import STEPS

if TYPE_CHECKING:
    from lexiphy.survey.plan import Plan

_FOLDER = Path(".snakemake/analysis")
_PLANNER = Path(__file__).with_name("analyse.py")


def cached_plan(
    study: str, given: Mapping[str, Any], code_of: Callable[[Path], str]
) -> dict[str, Any]:
    """The `Plan.summary` of a study in the config."""
    settings = Settings.of(given)
    files = [*settings.other_files(), *filter(None, [settings.reference_file])]
    files += [] if settings.data in DATA else user_files(settings.data, {})
    with naming(settings.data):
        digests = [(code_of if file.suffix == ".py" else file_digest)(file) for file in files]
    source, folder = _hash([given, digests, code_of(_PLANNER)]), _FOLDER / _hash(study)
    path = folder / "plan.json"
    if path.is_file() and (kept := read_json(path)).get("source") == source and kept["is_final"]:
        return kept
    from lexiphy.survey.analyse import plan_of

    plan = plan_of(settings)
    summary = plan.summary() | {"given": given, "source": source}
    _keep(plan, _kept_file(folder, summary))
    write_json(path, summary)
    return summary


def planned(mark: Path) -> "Plan":
    """The plan that a step's mark belongs to, with its words as they were read for it."""
    from lexiphy.survey.analyse import plan_of

    summary = read_json(mark.parents[1] / "plan.json")
    path = _kept_file(mark.parents[1], summary)
    with suppress(Exception):  # unpickling a damaged file can raise anything
        return pickle.loads(path.read_bytes())
    _keep(plan := plan_of(Settings.of(summary["given"]), level=logging.INFO), path)
    return plan


def _kept_file(folder: Path, summary: Mapping[str, Any]) -> Path:
    """Named after the libraries too: under conda, the jobs' are not Snakemake's."""
    return folder / f"{_hash([summary, fingerprint(_PLANNER)])}.pickle"


def _keep(plan: "Plan", path: Path) -> None:
    for earlier in path.parent.glob("*.pickle"):
        earlier.unlink(missing_ok=True)
    with atomic(path) as scratch:
        scratch.write_bytes(pickle.dumps(plan))


def mark(study: str, name: str, plan: Mapping[str, Any]) -> Path:
    """A step's mark. It lies beside the study's present plan, which is no input itself."""
    step, folder = STEPS[name], _FOLDER / _hash(study)
    keys = step.settings if name != "page" else list(plan["settings"])
    read = [plan["aspects"][aspect] for aspect in step.aspects], [plan["settings"][k] for k in keys]
    return dated_if_new(folder / name, _hash(read), "")


def _hash(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]
