"""Compare the distances over the families of many data sets."""

from lexiphy.evaluation.summary import direction
from lexiphy.studies.job import Job, run_job
from lexiphy.studies.many_sets import LABELS, one_score_a_row, write_comparison
from lexiphy.support.files import read_records, write_table


def main(job: Job) -> None:
    table = read_records([job.inputs.measures, *job.inputs.cognates])
    write_table(job.outputs.scores, table)
    scores = table.columns.drop([*LABELS, "languages"]).tolist()
    lower = [score for score in scores if direction(score) < 0]
    write_comparison(job.outputs, one_score_a_row(table, scores), job.settings, lower)


if __name__ == "__main__":
    run_job(main)
