"""Score one cognate method on whole word lists."""

from lexiphy.studies.detection import detector, score_whole
from lexiphy.studies.job import Job, run_job
from lexiphy.studies.selection import read_data
from lexiphy.support.files import write_json


def main(job: Job) -> None:
    rows = []
    for source in job.settings["sources"]:
        scores = score_whole(
            read_data(source), detector(job.settings, source["model"], job.threads)
        )
        rows.append({"data": source["name"], "method": job.settings["method"], **scores._asdict()})
    write_json(job.outputs.scores, rows)


if __name__ == "__main__":
    run_job(main)
