# lexiphy's workflow. `snakemake --cores all` builds the configured studies and their report.
from snakemake.utils import min_version

min_version("9.27")


include: "rules/common.smk"
include: "rules/settings.smk"
include: "rules/targets.smk"
include: "rules/data.smk"
include: "rules/distances.smk"
include: "rules/trees.smk"
include: "rules/scores.smk"
include: "rules/cognates.smk"
include: "rules/many_sets.smk"
include: "rules/analysis.smk"
include: "rules/report.smk"


rule all:
    default_target: True
    input:
        [path for study in CONFIG["studies"] for path in results_of(study)],
        rules.assemble_report.output if REPORTED else [],
