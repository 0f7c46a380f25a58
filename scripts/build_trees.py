"""Build a tree for each family."""

from lexiphy.studies.family_trees import write_family_trees
from lexiphy.studies.job import Job, run_job
from lexiphy.studies.stored import load_labels
from lexiphy.support.matrices import load_condensed


def main(job: Job) -> None:
    labels, distances = load_labels(job.inputs.lists), load_condensed(job.inputs.matrix)
    write_family_trees(job.outputs.trees, distances, labels, job.settings["method"], job.threads)


if __name__ == "__main__":
    run_job(main)
