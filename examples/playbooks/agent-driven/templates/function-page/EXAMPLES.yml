examples:
  - name: an exported function
    when_to_pick: the module exports it, and it has no page
    params: { name: add }
not_for:
  - functions that the module keeps to itself
