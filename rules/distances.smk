if CONFIG["matrix_parts"] == 1:

    # One matrix for each measure.
    rule compute_distances:
        input:
            lists=rules.select_lists.output.arrays,
            measure_files=measure_files,
        output:
            matrix="results/classification/{study}/distances/{measure}.npy",
            seconds="results/classification/{study}/work/{measure}.seconds",
        log:
            "logs/compute_distances/{study}.{measure}.log",
        wildcard_constraints:
            measure=r"[\w-]+(?<!-(?i:smooth))",
        conda:
            ENVIRONMENT
        threads: threads_for(resources.distances)
        resources:
            **sized(resources.distances),
        params:
            **job("compute_distances", measure_settings),
        shell:
            RUN

else:

    # One part of a matrix.
    rule compute_distances:
        input:
            lists=rules.select_lists.output.arrays,
            measure_files=measure_files,
        output:
            matrix=temp("results/classification/{study}/work/{measure}.part{part}.npy"),
            seconds="results/classification/{study}/work/{measure}.part{part}.seconds",
        log:
            "logs/compute_distances/{study}.{measure}.{part}.log",
        conda:
            ENVIRONMENT
        threads: threads_for(resources.distances)
        resources:
            **sized(resources.distances),
        params:
            **job(
                "compute_distances",
                lambda wildcards: measure_settings(wildcards)
                | {"part": int(wildcards.part) - 1, "parts": CONFIG["matrix_parts"]},
            ),
        shell:
            RUN

    # The parts follow each other in the condensed matrix.
    rule join_distances:
        input:
            parts=expand(
                "results/classification/{study}/work/{measure}.part{part}.npy",
                part=range(1, CONFIG["matrix_parts"] + 1),
                allow_missing=True,
            ),
        output:
            matrix="results/classification/{study}/distances/{measure}.npy",
        log:
            "logs/join_distances/{study}.{measure}.log",
        wildcard_constraints:
            measure=r"[\w-]+(?<!-(?i:smooth))",
        conda:
            ENVIRONMENT
        threads: 1
        resources:
            **sized(resources.scores),
        params:
            **job("join_distances"),
        shell:
            RUN


# The suffix -smooth works on a finished matrix.
rule smooth_distances:
    input:
        matrix="results/classification/{study}/distances/{measure}.npy",
        lists=rules.select_lists.output.arrays,
    output:
        matrix="results/classification/{study}/distances/{measure}-smooth.npy",
    log:
        "logs/smooth_distances/{study}.{measure}.log",
    wildcard_constraints:
        measure=r"[\w-]+(?<!-(?i:smooth))",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **sized(resources.whole_matrix),
    params:
        **job("smooth_distances"),
    shell:
        RUN


# The weights of PMI and CALIGN, from the word lists alone.
rule learn_weights:
    input:
        lists=rules.select_lists.output.arrays,
        ldnd="results/classification/{study}/distances/LDND.npy",
    output:
        weights="results/classification/{study}/weights.tsv",
    log:
        "logs/learn_weights/{study}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **sized(resources.scores),
    params:
        **job("learn_weights", lambda wildcards: {"seed": CONFIG["seed"]}),
    shell:
        RUN
