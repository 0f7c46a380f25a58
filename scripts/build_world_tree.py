"""Build one tree of all the lists."""

import numpy as np

from lexiphy.studies.family_trees import tree_of
from lexiphy.studies.job import Job, run_job
from lexiphy.studies.stored import load_labels
from lexiphy.support.files import write_text
from lexiphy.support.matrices import load_condensed


def main(job: Job) -> None:
    names, distances = load_labels(job.inputs.lists).name, load_condensed(job.inputs.matrix)
    tree = tree_of(distances, np.arange(len(names)), names, job.settings["method"])
    write_text(job.outputs.tree, tree["newick"])


if __name__ == "__main__":
    run_job(main)
