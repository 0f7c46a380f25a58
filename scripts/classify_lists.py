"""Group the lists into families, and build a tree of each."""

from lexiphy.analyses.cuts import chance_cut
from lexiphy.studies.grouping import classify_study
from lexiphy.studies.job import Job, run_job
from lexiphy.studies.measures import preparer
from lexiphy.studies.stored import load_labels, load_lists
from lexiphy.support.files import write_json, write_table, write_text
from lexiphy.support.matrices import load_condensed
from lexiphy.trees.order import by_name


def main(job: Job) -> None:
    arrays, settings = job.inputs.lists, job.settings
    labels, smoothed = load_labels(arrays), settings["measure"]["smooth"]
    cut = chance_cut(
        load_lists(arrays), preparer(settings), settings["seed"], by_name(labels.name), smoothed
    )
    first, second = map(load_condensed, (job.inputs.family_matrix, job.inputs.tree_matrix))
    groups, trees, scores = classify_study(first, second, cut, labels, settings["reference"])
    write_table(job.outputs.groups, groups)
    write_text(job.outputs.trees, trees)
    names = dict(zip(("family_measure", "tree_measure"), settings["names"], strict=True))
    write_json(job.outputs.scores, [names | scores])


if __name__ == "__main__":
    run_job(main)
