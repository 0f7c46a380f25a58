# One section of a study's report: its figures and tables in every format.
rule draw_section:
    input:
        unpack(lambda wildcards: sections_of(wildcards.study)[wildcards.section][0]),
    output:
        section=report(
            directory("results/report/studies/{study}/{section}"),
            patterns=["{name}.svg", "{name}.tsv"],
            category="{study}",
            subcategory="{section}",
        ),
    log:
        "logs/draw_section/{study}.{section}.log",
    wildcard_constraints:
        section="[a-z]+",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **BY_INPUT,
    params:
        **job(
            "draw_section",
            lambda wildcards: {
                "section": wildcards.section,
                "look": LOOK,
                "options": sections_of(wildcards.study)[wildcards.section][1],
            },
        ),
    shell:
        RUN


# The printed values and claims beside ours, for the studies run as in a paper.
rule write_ledger:
    input:
        tables=[
            f"results/{study['kind']}/{name}/{file}"
            for name, study in AS_IN_PAPER.items()
            for file in LEDGER_FILES[study["kind"]]
        ],
    output:
        section=report(
            directory("results/report/ledger"), patterns=["{name}.tsv"], category="Ledger"
        ),
        ledger="results/report/ledger.tsv",
    log:
        "logs/write_ledger/ledger.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **SMALL,
    params:
        **job(
            "write_ledger", lambda wildcards: {"studies": list(AS_IN_PAPER.items()), "look": LOOK}
        ),
    shell:
        RUN


# The page.
rule assemble_report:
    input:
        ledger=["results/report/ledger"] if AS_IN_PAPER else [],
        sections=[
            f"results/report/studies/{name}/{section}"
            for name in REPORTED
            for section in sections_of(name)
        ],
        results=[
            *["results/report/ledger.tsv"] * bool(AS_IN_PAPER),
            *(path for name in REPORTED for path in results_of(name) if path.endswith(".tsv")),
        ],
        data=lambda wildcards: files_of(*reported_sources()),
    output:
        page=report("results/report/index.html", category="Report"),
    log:
        "logs/assemble_report/index.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **SMALL,
    params:
        **job(
            "assemble_report",
            lambda wildcards: {
                "title": CONFIG["report"]["title"],
                "seed": CONFIG["seed"],
                "custom_measures": CONFIG["custom_measures"],
                "studies": list(REPORTED.items()),
            },
        ),
    shell:
        RUN
