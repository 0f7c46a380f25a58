# One measure's scores for each family, with those of its trees.
rule score_measure:
    input:
        lists=rules.select_lists.output.arrays,
        matrix="results/classification/{study}/distances/{measure}.npy",
        trees=for_each(
            "results/classification/{study}/trees/{measure}.{method}/.trees.json",
            "trees",
            "method",
        ),
    output:
        scores="results/classification/{study}/work/{measure}.scores.json",
    log:
        "logs/score_measure/{study}.{measure}.log",
    conda:
        ENVIRONMENT
    threads: threads_for(resources.scores)
    resources:
        **sized(resources.scores),
    params:
        **job("score_measure", picked("reference", "trees")),
    shell:
        RUN


# All the scores, their means, and the rank correlations of the means.
rule summarise_scores:
    input:
        measures=for_each(
            "results/classification/{study}/work/{measure}.scores.json", "measures", "measure"
        ),
    output:
        scores="results/classification/{study}/scores.tsv",
        summary="results/classification/{study}/summary.tsv",
        correlations="results/classification/{study}/correlations.tsv",
    log:
        "logs/summarise_scores/{study}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **SMALL,
    params:
        **job("summarise_scores", picked("measures")),
    shell:
        RUN


# Sign tests, with control of the false discovery rate.
rule test_measures:
    input:
        scores=rules.summarise_scores.output.scores,
    output:
        tests="results/classification/{study}/tests.tsv",
    log:
        "logs/test_measures/{study}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **SMALL,
    params:
        **job("test_measures", picked("alpha")),
    shell:
        RUN
