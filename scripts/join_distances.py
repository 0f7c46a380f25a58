"""Join the parts of a matrix."""

from lexiphy.studies.job import Job, run_job
from lexiphy.support.matrices import load_condensed, save_condensed


def main(job: Job) -> None:
    parts = [load_condensed(path) for path in job.inputs.parts]
    save_condensed(job.outputs.matrix, sum(map(len, parts)), parts)


if __name__ == "__main__":
    run_job(main)
