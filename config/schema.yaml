$schema: "https://json-schema.org/draft/2020-12/schema"
description: >-
  The config of the lexiphy workflow; docs/config.md explains each key. A `format` names the
  registry that a value must be in. Defaults are filled in from here.
type: object
additionalProperties: false
properties:
  studies: {type: array, uniqueItems: true, items: {type: string}}
  seed: {type: integer, minimum: 0, default: 1}
  matrix_parts: {type: integer, minimum: 1, maximum: 1000, default: 1}
  custom_measures:
    type: object
    default: {}
    propertyNames: {type: string, pattern: "^[A-Za-z][A-Za-z0-9_]*$", format: custom name}
    additionalProperties: {type: string, pattern: '\.py:\w+$'}
  custom_methods:
    type: object
    default: {}
    propertyNames: {type: string, pattern: "^[A-Za-z][A-Za-z0-9_-]*$", format: custom method}
    additionalProperties: {type: string, pattern: '\.py:\w+$'}
  report:
    type: object
    default: {}
    additionalProperties: false
    properties:
      title: {type: string, default: lexiphy report}
      figure_width: {type: number, minimum: 3, maximum: 20, default: 7}
      font_size: {type: number, minimum: 5, maximum: 14, default: 8}

  classification:
    type: object
    default: {}
    propertyNames: &study_name {type: string, pattern: '^\w[\w .+-]{0,99}$'}
    additionalProperties:
      type: object
      additionalProperties: false
      properties:
        data: {type: string, minLength: 1, default: asjp-14}
        read: &read
          type: object
          default: {}
          additionalProperties: false
          properties:
            transcription: {enum: [ipa, asjp]}
            layout: {type: string, minLength: 1}
            sheet: {type: string}
            encoding: {type: string}
            orthography: {type: string}
            columns: {type: object, additionalProperties: {type: string}}
            rows: {type: object, additionalProperties: {type: [string, integer]}}
            skip_bad_cells: {type: boolean}
        select: &select
          type: object
          default: {}
          additionalProperties: false
          properties:
            languages: &names {type: array, items: {type: [string, number]}}
            languages_from: {type: string}
            families: *names
            without_languages: *names
            concepts: *names
            concepts_from: {type: string}
            without_concepts: *names
            min_concepts: {type: number, minimum: 0}
            min_languages: {type: number, minimum: 0}
        # The defaults of the three filters are for ASJP's releases; a user's file has none.
        exclude:
          type: array
          items: {enum: [creoles, artificial, ancient]}
          default: [creoles, artificial, ancient]
        min_words: {type: integer, minimum: 0, default: 28}
        min_family_size: {type: integer, minimum: 0, default: 10}
        new_since: {type: string, minLength: 1}
        synonyms: {type: integer, minimum: 1, default: 2}
        loans: {enum: [drop, keep], default: drop}
        sounds: {enum: [asjp, written], default: asjp}
        conventions: {enum: [defined, published], default: defined}
        weights: {enum: [shipped, learned], default: shipped}
        measures:
          type: array
          minItems: 1
          uniqueItems: true
          items: &measure {type: string, format: measure}
          default: [IDENT, IDENTD, PREFIX, PREFIXD, DICE, DICED, LCS, LCSD, TRIGRAM, TRIGRAMD,
                    XDICE, XDICED, JCD, JCDD, LDN, LDND]
        trees:
          type: array
          uniqueItems: true
          items: {type: string, format: tree method}
          default: [nj, upgma]
        reference: {enum: [ethnologue, glottolog], default: ethnologue}
        alpha: &alpha {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1, default: 0.05}
        classify:
          type: array
          default: []
          items: {type: array, minItems: 2, maxItems: 2, items: *measure}
        draw: {type: array, uniqueItems: true, items: {type: string}, default: []}

  sample_size:
    type: object
    default: {}
    propertyNames: *study_name
    additionalProperties:
      type: object
      additionalProperties: false
      properties:
        data: {type: string, minLength: 1, default: list-IDS}
        read: *read
        select: *select
        step: {type: integer, minimum: 1, default: 5}
        samples: {type: integer, minimum: 1, default: 5}
        methods: &methods
          type: array
          minItems: 1
          uniqueItems: true
          items: {type: string, format: cognate method}
          default: [turchin, ned, sca, lexstat]
        runs: &runs {type: [integer, string], format: runs, default: 1000}
        thresholds: &thresholds
          type: object
          default: {}
          propertyNames: {type: string, format: method with a threshold}
          additionalProperties: {type: number, minimum: 0}
        pairs:
          type: array
          default: []
          items:
            type: object
            additionalProperties: false
            required: [languages]
            properties:
              languages: {type: array, minItems: 2, maxItems: 2, uniqueItems: true, items: {type: string}}
              data: {type: string, minLength: 1}
        pair_samples: {type: integer, minimum: 1, default: 20}
        overlap:
          type: object
          default: {}
          additionalProperties: false
          properties:
            languages: {type: array, minItems: 2, uniqueItems: true, items: {type: string}}
            data: {type: string, minLength: 1}

  cognate_detection:
    type: object
    default: {}
    propertyNames: *study_name
    additionalProperties:
      type: object
      additionalProperties: false
      required: [data]
      properties:
        data: &data_sets {type: array, minItems: 1, uniqueItems: true, items: {type: string, minLength: 1}}
        read: *read
        select: *select
        methods:
          <<: *methods
          default: [turchin, ned, sca, aline, lexstat, lexstat-infomap, combined]
        runs: *runs
        thresholds: *thresholds
        sweep:
          <<: *thresholds
          additionalProperties:
            {type: array, minItems: 1, maxItems: 200, uniqueItems: true, items: {type: number, minimum: 0}}
        partial: {type: boolean, default: false}
        alpha: *alpha

  classification_sets:
    type: object
    default: {}
    propertyNames: *study_name
    additionalProperties:
      type: object
      additionalProperties: false
      required: [data]
      properties:
        data: *data_sets
        read: *read
        select: *select
        measures: {type: array, minItems: 1, uniqueItems: true, items: *measure, default: [LDN, LDND, CALIGN]}
        sounds: {enum: [asjp, written], default: asjp}
        cognates:
          type: array
          uniqueItems: true
          items: {type: string, format: source of cognates}
          default: [own, combined, combined-probabilities]
        runs: *runs
        thresholds: *thresholds
        trees: {type: array, uniqueItems: true, items: {type: string, format: tree method}, default: [nj]}
        reference: {enum: [ethnologue, glottolog], default: glottolog}
        alpha: *alpha

  sample_size_sets:
    type: object
    default: {}
    propertyNames: *study_name
    additionalProperties:
      type: object
      additionalProperties: false
      required: [data]
      properties:
        data: *data_sets
        read: *read
        select: *select
        sizes:
          type: array
          minItems: 1
          uniqueItems: true
          items: {type: integer, minimum: 1}
          default: [25, 50, 100, 150, 200]
        samples: {type: integer, minimum: 1, default: 5}
        methods: *methods
        runs: *runs
        thresholds: *thresholds
        alpha: *alpha

  # Its defaults are those of the command, in survey/settings.py.
  analysis:
    type: object
    default: {}
    propertyNames: *study_name
    additionalProperties:
      type: object
      additionalProperties: false
      required: [data]
      properties:
        data: {type: string, minLength: 1}
        read: *read
        select: *select
        cognates: {enum: [auto, own, keep, detect]}
        cognate_method: {type: string, format: cognate method}
        threshold: {type: number, minimum: 0}
        partial: {type: boolean}
        measure: {type: string}
        sounds: {enum: [asjp, written]}
        synonyms: {type: integer, minimum: 1}
        loans: {enum: [drop, keep]}
        method: {type: string, format: tree method}
        bootstrap: {type: integer, minimum: 0, maximum: 1000000}
        outgroup: {type: [string, array], items: {type: string}}
        reference: {type: string, minLength: 1}
        shape: {type: string}
        colour_by: {type: string}
        colours: {type: object, additionalProperties: {type: string}}
        collapse: {type: number, minimum: 0, maximum: 100}
        figure_width: {type: number, minimum: 3, maximum: 20}
