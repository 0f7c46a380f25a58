# Both papers, and lexiphy's own methods beside them. docs/config.md explains every key.

# What the default target builds, with the report.
studies: [asjp14, asjp14_published, asjp12, ids, asjp14_calign, asjp18_new, gold_sets, test_sets]
seed: 1

classification:
  # Rama & Borin's study, by their written definitions.
  asjp14:
    # A registered name, or the path of any word list.
    data: asjp-14
    exclude: [creoles, artificial, ancient]
    min_words: 28
    min_family_size: 10
    synonyms: 2
    # `published` follows the program behind the paper's tables, where it departs from the text.
    conventions: defined
    measures: [IDENT, IDENTD, PREFIX, PREFIXD, DICE, DICED, LCS, LCSD, TRIGRAM, TRIGRAMD,
               XDICE, XDICED, JCD, JCDD, LDN, LDND]
    trees: [nj, upgma]
    # The expert classification to score against: ethnologue or glottolog.
    reference: ethnologue
    # The false discovery rate of the sign tests.
    alpha: 0.05
    # The families whose trees the report draws.
    draw: [Dra, Sal]

  # The same as it was run for the paper.
  asjp14_published: {data: asjp-14, min_words: 0, conventions: published, draw: [Dra, Sal]}

  # The n-gram profiles: n up to 5, and the G most frequent n-grams.
  asjp12:
    data: asjp-12
    measures: [LDN, LDND,
               OUT_OF_RANK-n5-g100, OUT_OF_RANK-n5-g200, OUT_OF_RANK-n5-g400,
               JACCARD-n5-g100, JACCARD-n5-g200, JACCARD-n5-g400,
               PROFILE_DICE-n5-g100, PROFILE_DICE-n5-g200, PROFILE_DICE-n5-g400,
               MANHATTAN-n5-g100, MANHATTAN-n5-g200, MANHATTAN-n5-g400,
               EUCLIDEAN-n5-g100, EUCLIDEAN-n5-g200, EUCLIDEAN-n5-g400,
               CROSS_ENTROPY-n5-g100, CROSS_ENTROPY-n5-g200, CROSS_ENTROPY-n5-g400,
               KL-n5-g100, KL-n5-g200, KL-n5-g400]
    trees: [nj]
    draw: [Dra]

  # lexiphy's own distances, and classification from scratch.
  asjp14_calign:
    data: asjp-14
    weights: learned
    measures: [LDND, LDND-smooth, PMI, CALIGN, CALIGN-smooth]
    trees: [nj, bionj, upgma]
    # Pairs of a measure that finds the families, and one for the tree of each.
    classify: [[JCDD, LDN], [LDND, LDND], [CALIGN, CALIGN]]
    draw: [Dra]

  # Kondrak's ALINE, which the paper discusses but does not test.
  asjp14_aline: {data: asjp-14, measures: [LDN, LDND, ALINE, ALINED], trees: [nj]}

  # Lists that neither the weights nor the settings have seen.
  asjp18_new:
    data: asjp-18
    new_since: asjp-14
    reference: glottolog
    measures: [LDND, LDND-smooth, PMI, CALIGN, CALIGN-smooth]
    trees: [nj, bionj]

sample_size:
  # List's experiment.
  ids:
    data: list-IDS
    step: 5
    samples: 5
    methods: [turchin, ned, sca, lexstat, combined]
    # LexStat's chance pairs for each pair of languages: a number, or all.
    runs: 1000
    # The paper gives none; these come closest to its Table 2.
    thresholds: {ned: 0.65, sca: 0.37, lexstat: 0.62}
    # The experiment again on single pairs of languages, from close to remote.
    pairs:
      - languages: [German, Dutch]
      - languages: [German, English]
      - languages: [French, English]
      - {languages: [Albanian, English], data: list-KSL}
    # The paper's Table 1.
    overlap: {languages: [Albanian, English, French, German], data: list-KSL}

cognate_detection:
  gold_sets:
    data: [list-BAI, list-GER, list-IDS, list-IEL, list-JAP, list-KSL, list-OUG, list-PAN,
           list-PIE, list-ROM, list-SIN, list-SLV]
  test_sets:
    data: [lgg-Bahnaric, lgg-Chinese, lgg-Huon, lgg-Romance, lgg-Tujia, lgg-Uralic]
