"""Smooth a matrix."""

from lexiphy.distances.smoothing import smooth
from lexiphy.studies.job import Job, run_job
from lexiphy.studies.stored import load_labels
from lexiphy.support.matrices import load_condensed, save_condensed
from lexiphy.trees.order import by_name


def main(job: Job) -> None:
    smoothed = smooth(load_condensed(job.inputs[0]), order=by_name(load_labels(job.inputs[1]).name))
    save_condensed(job.outputs[0], len(smoothed), [smoothed])


if __name__ == "__main__":
    run_job(main)
