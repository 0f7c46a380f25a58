"""Gather the cognate methods' scores, and compare them over families."""

import pandas as pd

from lexiphy.studies.curves import SCORES
from lexiphy.studies.job import Job, run_job
from lexiphy.studies.many_sets import LABELS, one_score_a_row, write_comparison
from lexiphy.support.files import read_records, write_table


def main(job: Job) -> None:
    rows = read_records(job.inputs.methods)
    whole, parts, sweep = (rows[rows["table"] == name] for name in ("scores", "partial", "sweep"))
    write_table(job.outputs.scores, whole[["data", "method", *SCORES]])
    write_table(
        job.outputs.summary, whole.groupby("method", sort=False)[SCORES].mean().reset_index()
    )
    write_table(job.outputs.partial, parts[[*LABELS, *SCORES]])
    write_table(job.outputs.sweep, sweep.reindex(columns=[*LABELS, "threshold", *SCORES]))
    parts = parts.rename(columns={"fscore": "partial_fscore"})
    scores = [one_score_a_row(whole, ["fscore"]), one_score_a_row(parts, ["partial_fscore"])]
    write_comparison(job.outputs, pd.concat(scores, ignore_index=True), job.settings)


if __name__ == "__main__":
    run_job(main)
