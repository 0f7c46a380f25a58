"""Write one family's tree from the index of trees."""

from lexiphy.studies.job import Job, run_job
from lexiphy.support.errors import unknown
from lexiphy.support.files import read_json, write_text


def main(job: Job) -> None:
    trees = {tree["file"]: tree["newick"] for tree in read_json(job.inputs.trees).values()}
    if (family := job.settings["family"]) not in trees:
        raise unknown("family", family, trees)
    write_text(job.outputs.tree, trees[family])


if __name__ == "__main__":
    run_job(main)
