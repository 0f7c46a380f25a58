# One method on every sample, so that a new threshold reruns one method only.
rule score_samples:
    input:
        data=detection_files(sample_settings),
    output:
        scores="results/sample_size/{study}/work/{method}.samples.json",
    log:
        "logs/score_samples/{study}.{method}.log",
    conda:
        ENVIRONMENT
    threads: side_by_side(4)
    resources:
        **BY_INPUT,
    params:
        **job("score_samples", sample_settings),
    shell:
        RUN


# List's Table 2 and Figure 1.
rule summarise_samples:
    input:
        methods=for_each(
            "results/sample_size/{study}/work/{method}.samples.json", "methods", "method"
        ),
    output:
        scores="results/sample_size/{study}/scores.tsv",
        summary="results/sample_size/{study}/summary.tsv",
    log:
        "logs/summarise_samples/{study}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **SMALL,
    params:
        **job("summarise_samples", picked("methods")),
    shell:
        RUN


# The experiment on one pair of languages.
rule score_pairs:
    input:
        data=detection_files(pair_settings),
    output:
        scores="results/sample_size/{study}/work/{method}.pair-{part}.json",
    log:
        "logs/score_samples/{study}.{method}.pair-{part}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **BY_INPUT,
    params:
        **job("score_samples", pair_settings),
    shell:
        RUN


# Each pair's curves, and where they level off.
rule summarise_pairs:
    input:
        methods=lambda wildcards: [
            f"results/sample_size/{wildcards.study}/work/{method}.pair-{part}.json"
            for method in study_of(wildcards)["methods"]
            for part in range(len(study_of(wildcards)["pairs"]))
        ],
    output:
        curves="results/sample_size/{study}/pairs.tsv",
        plateaus="results/sample_size/{study}/plateaus.tsv",
    log:
        "logs/summarise_pairs/{study}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **SMALL,
    params:
        **job("summarise_pairs", picked("methods")),
    shell:
        RUN


# List's Table 1.
rule count_cognates:
    input:
        data=lambda wildcards: files_of(overlap_source(wildcards)),
    output:
        overlap="results/sample_size/{study}/overlap.tsv",
    log:
        "logs/count_cognates/{study}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **BY_INPUT,
    params:
        **job("count_cognates", overlap_source),
    shell:
        RUN


# One method on whole word lists with expert cognate sets.
rule score_cognates:
    input:
        data=detection_files(gold_settings),
    output:
        scores="results/cognate_detection/{study}/work/{method}.json",
    log:
        "logs/score_cognates/{study}.{method}.log",
    conda:
        ENVIRONMENT
    threads: side_by_side(2)
    resources:
        **BY_INPUT,
    params:
        **job("score_cognates", gold_settings),
    shell:
        RUN


# All the methods side by side.
rule summarise_cognates:
    input:
        methods=for_each(
            "results/cognate_detection/{study}/work/{method}.json", "methods", "method"
        ),
    output:
        scores="results/cognate_detection/{study}/scores.tsv",
        summary="results/cognate_detection/{study}/summary.tsv",
        sweep="results/cognate_detection/{study}/sweep.tsv",
        partial="results/cognate_detection/{study}/partial.tsv",
        **comparison_files("cognate_detection"),
    log:
        "logs/summarise_cognates/{study}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **SMALL,
    params:
        **job("summarise_cognates", comparison_settings),
    shell:
        RUN


# The models of `combined` as they are shipped: from all the data, and without each family.
rule train_detector:
    input:
        data=lambda wildcards: files_of(*training_sources(wildcards)),
    output:
        model="results/detector/{model}.json",
    log:
        "logs/train_detector/{model}.log",
    wildcard_constraints:
        model=any_of(["model", *(f"without-{family}" for family in TRAINING.values())]),
    conda:
        ENVIRONMENT
    threads: 2
    resources:
        mem_mb=lambda wildcards, attempt: 3000 << attempt - 1,
        runtime=SMALL["runtime"],
    params:
        **job("train_detector", lambda wildcards: {"sources": training_sources(wildcards)}),
    shell:
        RUN


# The weights that `combined` adds for morphemes and for kept sets, as they are shipped.
rule train_linear_models:
    input:
        data=files_of(*map(source, [*TRAINING, *MORPHEME_TRAINING])),
    output:
        weights="results/detector/linear.json",
    log:
        "logs/train_linear_models/linear.log",
    conda:
        ENVIRONMENT
    threads: 2
    resources:
        mem_mb=lambda wildcards, attempt: 2000 << attempt - 1,
        runtime=SMALL["runtime"],
    params:
        **job("train_linear_models", linear_sources),
    shell:
        RUN


# The hashes by which a word list is recognised as training data.
rule hash_training_data:
    input:
        data=lambda wildcards: files_of(*hashed_sources(wildcards)),
    output:
        hashes="results/detector/{seen}.json",
    log:
        "logs/hash_training_data/{seen}.log",
    wildcard_constraints:
        seen="seen|seen_morphemes",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **SMALL,
    params:
        **job("hash_training_data", lambda wildcards: {"sources": hashed_sources(wildcards)}),
    shell:
        RUN
