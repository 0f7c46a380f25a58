# The config, and the helpers that the rules share.
import json
import os
import re
import shlex
import sys
from functools import cache, partial
from pathlib import Path

ROOT = Path(workflow.basedir)
if (ROOT / "src").is_dir():  # a checkout runs its own code, whatever is installed
    sys.path.insert(0, str(ROOT / "src"))

from lexiphy.cognates.registry import OWN, code_file, cognate_method
from lexiphy.distances.registry import SMOOTH, parse_measure
from lexiphy.studies import resources
from lexiphy.studies.config import KINDS, PROBABILITIES, check_keys, kind_of, resolve
from lexiphy.studies.data import DATA
from lexiphy.studies.detector import LEFT_OUT, MORPHEME_TRAINING, TRAINING
from lexiphy.studies.launch import ONE_THREAD, job_environment, start_job_server
from lexiphy.studies.papers import follows_paper
from lexiphy.studies.stamps import stamp, user_files
from lexiphy.studies.tuning import TUNING_DATA
from lexiphy.support.errors import LexiphyError
from lexiphy.support.fingerprint import fingerprint
from lexiphy.survey.caching import cached_plan, mark
from lexiphy.survey.steps import STEPS, needed_by

if not workflow.config_settings.configfiles:

    configfile: next(filter(Path.exists, [Path("config/config.yaml"), ROOT / "config/config.yaml"]))


def checked(function, *arguments):
    """Call a function; a user's mistake ends the run with one line."""
    try:
        return function(*arguments)
    except LexiphyError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)


for file in workflow.configfiles:
    checked(check_keys, Path(file))
CONFIG = checked(resolve, config)
USES_CONDA = any(
    str(method) == "conda" for method in workflow.deployment_settings.deployment_method
)
os.environ.update(checked(job_environment, USES_CONDA))

ENVIRONMENT = "../envs/lexiphy.yaml"
# Each job runs a script. Snakemake's own script directive breaks under a path with a space.
RUN = "".join(f"{name}={value} " for name, value in ONE_THREAD.items()) + (
    'PYTHONPATH="$LEXIPHY_PYTHONPATH" "$LEXIPHY_PYTHON"'
    ' ${{LEXIPHY_SERVER:+-I -S "$LEXIPHY_CLIENT"}}'
    ' "$LEXIPHY_SCRIPTS/{params.script}.py" --log {log:q} --threads {threads}'
    " --settings={params.settings:q} --inputs={params.inputs:q} --outputs={params.outputs:q}"
)


onstart:
    # Under conda, in a container and on a cluster, a job's Python is not this one.
    if workflow.local_exec and not workflow.deployment_settings.deployment_method:
        start_job_server()
    # Snakemake's default limit on submissions is for clusters. Its timers wake the scheduler once
    # a second for each job so far, which takes much of a core.
    limit = workflow.scheduling_settings.max_jobs_per_timespan
    if workflow.local_exec and limit and (limit.max_jobs, limit.timespan) == (100, 1):
        workflow.scheduler.job_rate_limiter = None


code_of, stamp_of = cache(fingerprint), cache(stamp)


def by_content(*paths):
    """A user's files as inputs. New content reruns the job, whatever its date; a new date does not."""
    return [str(checked(stamp_of, Path(path))) for path in paths]


def job(script, settings=lambda wildcards: {}):
    """A rule's params. They hash its code and hold its settings, so an edit of either reruns it."""
    return {
        "script": script,
        # A conda environment has its own libraries, and Snakemake watches its file.
        "code": lambda wildcards: code_of(ROOT / "scripts" / f"{script}.py", not USES_CONDA),
        "settings": lambda wildcards: json.dumps(checked(settings, wildcards), sort_keys=True),
        # The script gets the files that have a name: `job.inputs.NAME`, `job.outputs.NAME`.
        "inputs": lambda wildcards, input: json.dumps(dict(input.items())),
        "outputs": lambda wildcards, output: json.dumps(dict(output.items())),
    }


def any_of(names):
    return "|".join(map(re.escape, names)) or "(?!)"


wildcard_constraints:
    study=any_of(name for kind in KINDS for name in CONFIG[kind]),
    measure=r"[\w-]+",
    first=r"[\w-]+",
    method=r"[\w-]+",
    part=r"\d+",


def study_of(wildcards):
    return CONFIG[kind_of(CONFIG, wildcards.study)][wildcards.study]


def picked(*keys):
    """Settings of a rule: some keys of its study, and its wildcards."""
    return lambda wildcards: {key: study_of(wildcards).get(key) for key in keys} | dict(
        wildcards.items()
    )


def for_each(pattern, key, wildcard):
    """Input files: a pattern for each entry of one of the study's lists."""
    return lambda wildcards: [
        pattern.format(**dict(wildcards.items()), **{wildcard: entry})
        for entry in study_of(wildcards)[key]
    ]


def needs(estimate, wildcards):
    """A job's needs, from the families of its study. Until the lists are selected, there are none."""
    families = resources.families_in(Path(f"results/classification/{wildcards.study}/lists.tsv"))
    if estimate is resources.distances:
        pair_seconds = measure_of(wildcards).entry.pair_seconds
        return estimate(families, pair_seconds, CONFIG["matrix_parts"])
    return estimate(families)


def sized(estimate):
    """Memory and run time; each retry doubles them."""
    return {
        "mem_mb": lambda wildcards, attempt: needs(estimate, wildcards).mem_mb << attempt - 1,
        "runtime": lambda wildcards, attempt: needs(estimate, wildcards).minutes << attempt - 1,
    }


def threads_for(estimate):
    return lambda wildcards, input: needs(estimate, wildcards).threads


def side_by_side(most):
    """Threads for a rule that has a job for each method. Much of such a job is Python, which runs
    on one core, so a small machine does better with more jobs than with more threads."""

    def threads(wildcards):
        is_local = workflow.is_main_process and workflow.local_exec
        cores = workflow.resource_settings.cores
        return max(1, min(most, cores // 4)) if is_local and cores else most

    return threads


# For the rules whose needs follow the size of their input files.
BY_INPUT = {
    "mem_mb": lambda wildcards, input, attempt: resources.reading(input).mem_mb << attempt - 1,
    "runtime": lambda wildcards, input, attempt: resources.reading(input).minutes << attempt - 1,
}
SMALL = {
    "mem_mb": lambda wildcards, attempt: 600 << attempt - 1,
    "runtime": lambda wildcards, attempt: 10 << attempt - 1,
}
