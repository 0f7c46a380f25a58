"""Put a checked copy of a registered data set into resources/."""

import shutil

from lexiphy.studies.data import File, fetch_all
from lexiphy.studies.job import Job, run_job
from lexiphy.support.files import atomic


def main(job: Job) -> None:
    # The first file is the rule's output, so it comes last.
    for path in reversed(fetch_all([File(*file) for file in job.settings["files"]])):
        with atomic(job.outputs.data.with_name(path.name)) as scratch:
            shutil.copyfile(path, scratch)


if __name__ == "__main__":
    run_job(main)
