"""Smooth a matrix."""

from lexiphy.distances.smoothing import smooth
from lexiphy.studies.job import Job, run_job
from lexiphy.support.matrices import load_condensed, save_condensed


def main(job: Job) -> None:
    smoothed = smooth(load_condensed(job.inputs.matrix))
    save_condensed(job.outputs.matrix, len(smoothed), [smoothed])


if __name__ == "__main__":
    run_job(main)
