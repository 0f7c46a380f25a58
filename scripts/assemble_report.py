"""Put the sections together as one page."""

from lexiphy.report.page import report_page
from lexiphy.studies.job import Job, run_job
from lexiphy.support.files import write_text


def main(job: Job) -> None:
    page, sections = job.outputs.page, [*job.inputs.ledger, *job.inputs.sections]
    write_text(page, report_page(page.parent, sections, job.inputs.data, **job.settings))


if __name__ == "__main__":
    run_job(main)
