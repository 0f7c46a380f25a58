# The methods on 37 word lists with experts' cognates. docs/lexibank.md has the results, and
# docs/config.md explains every key. To test a detector of your own, name it here and add it to
# `methods` and `cognates`:
#
# custom_methods:
#   mine: examples/my_detector.py:detect

studies: [lexibank_cognates, lexibank_trees, lexibank_sizes]
seed: 1
report:
  title: lexiphy on Lexibank

cognate_detection:
  lexibank_cognates:
    data: &lexibank
      [birchallchapacuran, blumpanotacana, blustaustronesian, bodtkhobwa, cals, crossandean,
       davletshinaztecan, deepadungpalaung, dhakalsouthwesttibetic, dravlex, dunnielex,
       galuciotupi, gaotb, hattorijaponic, hillburmish, houchinese, iecor, kesslersignificance,
       lairgyalrong, leeainu, leejaponic, lieberherrkhobwa, listsamplesize, liusinitic,
       nagarajakhasian, peirosaustroasiatic, pharaocoracholaztecan, sagartst, savelyevturkic,
       sidwellvietic, starostinkaren, starostinpie, tuled, utoaztecan, walworthpolynesian,
       wichmannmixezoquean, zhivlovobugrian]
    methods: [turchin, ned, sca, aline, lexstat, lexstat-infomap, combined]
    # Also score morphemes, where a list has sets of them.
    partial: true
    # Further thresholds to score, by method.
    sweep:
      ned: [0.55, 0.65, 0.7, 0.75, 0.8, 0.85]
      sca: [0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6]
      aline: [0.3, 0.35, 0.4, 0.45, 0.5, 0.55]
      lexstat: [0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8]
      combined: [0.3, 0.4, 0.45, 0.5, 0.55, 0.6, 0.7]

# Rama & Borin's question on full lists in IPA: which distance agrees best with Glottolog?
classification_sets:
  lexibank_trees:
    data: *lexibank
    measures: [LDN, LDND, JCDD, PMI, CALIGN]
    # `own` is the experts' sets.
    cognates: [own, sca, lexstat, combined, combined-probabilities]
    trees: [nj]

# List's question, on the sets that have as many concepts as the greatest size.
sample_size_sets:
  lexibank_sizes:
    data: *lexibank
    sizes: [25, 50, 100, 200]
    samples: 5
    methods: [sca, lexstat, combined]
