site_name: adalyze
site_description: A parser, linter and refactoring library for Ada and SPARK, in Python
theme:
  name: readthedocs
validation:
  anchors: warn
  omitted_files: warn
not_in_nav: reference/*
nav:
  - index.md
  - Getting started:
      - tutorial.md
      - concepts.md
      - cookbook.md
      - projects.md
      - commands.md
      - editors.md
  - Linting:
      - checks.md
      - custom-rules.md
      - ci.md
      - metrics.md
  - Analysis:
      - graph.md
      - flow.md
      - layout.md
  - Changing code:
      - patterns.md
      - refactoring.md
      - fixes.md
      - extract.md
      - cleanup.md
  - Migration:
      - migrating.md
      - gnatcheck.md
  - Reference:
      - API reference: reference/index.md
      - Rule reference: reference/rules.md
      - limits.md
      - accuracy.md
      - performance.md
      - architecture.md
