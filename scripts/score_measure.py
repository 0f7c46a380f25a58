"""Score one measure on each family."""

from lexiphy.studies.family_scores import score_families
from lexiphy.studies.job import Job, run_job
from lexiphy.studies.stored import load_labels
from lexiphy.support.files import read_json, write_json
from lexiphy.support.matrices import load_condensed


def main(job: Job) -> None:
    matrix, labels = load_condensed(job.inputs.matrix), load_labels(job.inputs.lists)
    trees = dict(zip(job.settings["trees"], map(read_json, job.inputs.trees), strict=True))
    rows = score_families(matrix, labels, job.settings["reference"], trees, job.threads)
    write_json(job.outputs.scores, [{"measure": job.settings["measure"], **row} for row in rows])


if __name__ == "__main__":
    run_job(main)
