"""Smooth a matrix."""

from lexiphy.distances.smoothing import smooth
from lexiphy.studies.job import Job, run_job
from lexiphy.studies.stored import load_labels
from lexiphy.support.matrices import load_condensed, save_condensed
from lexiphy.trees.order import by_name


def main(job: Job) -> None:
    order = by_name(load_labels(job.inputs.lists).name)
    smoothed = smooth(load_condensed(job.inputs.matrix), order=order)
    save_condensed(job.outputs.matrix, len(smoothed), [smoothed])


if __name__ == "__main__":
    run_job(main)
