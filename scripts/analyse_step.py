"""Do one step of a linguist's study."""

import logging
from pathlib import Path

from lexiphy.studies.job import Job, run_job
from lexiphy.survey.analyse import plan_of
from lexiphy.survey.caching import planned_settings
from lexiphy.survey.study import Study


def main(job: Job) -> None:
    study = job.settings["study"]
    plan = plan_of(planned_settings(job.inputs.mark), level=logging.INFO)
    Study(plan, Path("results/analysis", study), job.threads).run(job.settings["step"])


if __name__ == "__main__":
    run_job(main)
