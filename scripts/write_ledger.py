"""Set the papers' printed values and claims beside ours."""

from lexiphy.report.ledger import ledger_section
from lexiphy.report.section import section_in
from lexiphy.studies.job import Job, run_job
from lexiphy.support.files import write_table


def main(job: Job) -> None:
    with section_in(job.outputs.section, **job.settings["look"]) as section:
        ledger = ledger_section(section, dict(job.settings["studies"]), job.inputs.tables)
    write_table(job.outputs.ledger, ledger)


if __name__ == "__main__":
    run_job(main)
