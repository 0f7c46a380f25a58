# The word measures on each data set, against its classification.
rule score_measure_sets:
    input:
        data=measure_set_files,
    output:
        scores="results/classification_sets/{study}/work/measures.json",
    log:
        "logs/score_measure_sets/{study}.log",
    conda:
        ENVIRONMENT
    threads: 2
    resources:
        **BY_INPUT,
    params:
        **job("score_measure_sets", measure_set_settings),
    shell:
        RUN


# The same for the distances from the experts' cognates, or from a method's.
rule score_cognate_sets:
    input:
        data=detection_files(cognate_set_settings),
    output:
        scores="results/classification_sets/{study}/work/cognates.{method}.json",
    log:
        "logs/score_cognate_sets/{study}.{method}.log",
    conda:
        ENVIRONMENT
    threads: side_by_side(2)
    resources:
        **BY_INPUT,
    params:
        **job("score_cognate_sets", cognate_set_settings),
    shell:
        RUN


# The distances side by side, over families.
rule compare_distances:
    input:
        measures=rules.score_measure_sets.output.scores,
        cognates=for_each(
            "results/classification_sets/{study}/work/cognates.{method}.json", "cognates", "method"
        ),
    output:
        scores="results/classification_sets/{study}/scores.tsv",
        **comparison_files("classification_sets"),
    log:
        "logs/compare_distances/{study}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **SMALL,
    params:
        **job("compare_distances", comparison_settings),
    shell:
        RUN


# One method on samples of each data set that has enough concepts.
rule score_sample_sets:
    input:
        data=detection_files(sample_set_settings),
    output:
        scores="results/sample_size_sets/{study}/work/{method}.json",
    log:
        "logs/score_sample_sets/{study}.{method}.log",
    conda:
        ENVIRONMENT
    threads: side_by_side(4)
    resources:
        **BY_INPUT,
    params:
        **job("score_sample_sets", sample_set_settings),
    shell:
        RUN


# The methods side by side at each size, over families.
rule compare_sizes:
    input:
        methods=for_each("results/sample_size_sets/{study}/work/{method}.json", "methods", "method"),
    output:
        scores="results/sample_size_sets/{study}/scores.tsv",
        **comparison_files("sample_size_sets"),
    log:
        "logs/compare_sizes/{study}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **SMALL,
    params:
        **job("compare_sizes", comparison_settings),
    shell:
        RUN
