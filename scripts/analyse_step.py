"""Do one step of a linguist's study."""

from pathlib import Path

from lexiphy.studies.job import Job, run_job
from lexiphy.survey.caching import planned
from lexiphy.survey.study import Study


def main(job: Job) -> None:
    folder = Path("results/analysis", job.settings["study"])
    Study(planned(job.inputs.mark), folder, job.threads).run(job.settings["step"])


if __name__ == "__main__":
    run_job(main)
