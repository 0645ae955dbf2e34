# An edit or a deletion in one book can break another, so each hook reads the whole set, once, on every commit.
- id: terhia-lint
  name: terhia-lint
  description: Check the rulebook's references and numbers.
  entry: terhia-lint check --tracked
  verbose: true # or pre-commit would hide the warnings of a check that passes
  language: python
  always_run: true
  pass_filenames: false
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"

- id: terhia-lint-compile
  name: terhia-lint compile
  description: Compile the rulebook into build/rules-pack.json.
  entry: terhia-lint compile
  language: python
  always_run: true
  pass_filenames: false
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
