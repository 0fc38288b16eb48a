name: data-driven
description: Build a page of the site for each row of pages.tsv.
variables:
  home: playbooks/data-driven
run:
  workers: 3
checks:
  - id: one-page-a-row
    cmd: '[ "$(ls "$TWOKEY_VAR_HOME"/site | wc -l)" -eq "$(wc -l < "$TWOKEY_VAR_HOME"/pages.tsv)" ]'
