PYTHON ?= python3
BOOKS ?= sources
BIN := .venv/bin

.PHONY: run test lint docs

run: .venv/installed-run
	$(BIN)/terhia-lint check "$(BOOKS)" --fail-on never
	$(BIN)/terhia-lint compile "$(BOOKS)" --out build

test: .venv/installed-test
	$(BIN)/python -m pytest -q -n auto

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict terhia_lint
	$(BIN)/lint-imports

docs: .venv/installed-run
	$(BIN)/python -m terhia_lint.output.rule_docs > docs/rules.md
	$(BIN)/python -m terhia_lint.output.pack_docs > docs/pack-fields.md

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed-run: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/installed-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	@touch $@
