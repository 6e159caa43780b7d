title: "spacy-sbd"
description: >-
  Train a sentence splitter on your own corpus, rebuild the bundled models, run the benchmark,
  or reproduce the two papers.
  To set a variable, name the folder too: `spacy project run train . --vars.corpus my.conllu`.
  docs/workflows.md describes them all.

vars:
  # train
  corpus: "assets/sample.txt"  # a file or folder: .txt (a sentence a line), .conllu, .jsonl, .spacy
  dev: ""                      # a corpus to score on; if empty, a fifth of `corpus` is held back
  lang: ""                     # if empty, the language of `base`, or English
  mode: "punctuated"           # or "unpunctuated", for transcripts
  base: ""                     # a model to start from; if empty, the bundled one for `lang`
  scratch: false               # start from random weights
  tagged: ""                   # a tagged corpus, whose counts are added to the lexicon
  tagset: "penn"               # of word/TAG text in `tagged`: penn, brown or ud
  lexicon: ""                  # a lexicon (.npz) to use in place of the starting model's
  epochs: ""                   # if empty, by the size of the corpus
  seed: 0
  output: "training/model-best"
  # bundle, benchmark, papers
  mirror: ""                   # a folder with the public corpora; if empty, they are downloaded
  languages: ""                # the bundled models to rebuild, such as "en de"; if empty, all
  parts: ""                    # what the benchmark measures, such as "speed"; if empty, all

workflows:
  train:
    - convert
    - lexicon
    - fit
    - evaluate

# A command with no outputs always runs. The first two are quick, and write the same bytes for the
# same input, so `fit` is skipped exactly when none of its inputs has changed.
commands:
  - name: "convert"
    help: "Read the corpus, and hold back a part to score on"
    script:
      - >-
        python -m recipes.run recipes.workflow convert --corpus "${vars.corpus}"
        --dev "${vars.dev}" --lang "${vars.lang}" --mode "${vars.mode}"
        --base "${vars.base}" --seed "${vars.seed}"

  - name: "lexicon"
    help: "Count the words of tagged text, for the lexicon"
    script:
      - >-
        python -m recipes.run recipes.workflow lexicon --tagged "${vars.tagged}"
        --tagset "${vars.tagset}" --lexicon "${vars.lexicon}"
    deps:
      - "training/prepared/language.json"

  - name: "fit"
    help: "Train the network, and save a spaCy pipeline"
    script:
      - >-
        python -m recipes.run recipes.workflow fit --mode "${vars.mode}"
        --scratch "${vars.scratch}" --epochs "${vars.epochs}" --seed "${vars.seed}"
        --output "${vars.output}"
    deps:
      - "training/prepared/train.jsonl"
      - "training/prepared/dev.jsonl"
      - "training/prepared/base"
      - "training/prepared/language.json"
      - "training/prepared/tags.json"
      - "training/prepared/lexicons"
      - "recipes/workflow.py"
    outputs:
      - "${vars.output}"
      - "metrics/train.json"

  - name: "evaluate"
    help: "Score the trained pipeline on the held-back part, and show its errors"
    script:
      - >-
        python -m recipes.run spacy_sbd evaluate training/prepared/dev.jsonl
        --model "${vars.output}" --mode "${vars.mode}"
    deps:
      - "training/prepared/dev.jsonl"
      - "${vars.output}"

  - name: "bundle"
    help: "Rebuild the bundled models from their pinned public sources"
    script:
      - 'python -m recipes.run recipes.bundle --mirror "${vars.mirror}" --lang ${vars.languages}'

  - name: "benchmark"
    help: "Score and time spacy-sbd beside other splitters"
    script:
      - 'python -m recipes.run benchmarks --mirror "${vars.mirror}" --only ${vars.parts}'

  - name: "papers"
    help: "Reproduce the tables of both papers, and save the 1994 system in training/palmer-hearst"
    script:
      - 'python -m recipes.run recipes.papers --mirror "${vars.mirror}"'
