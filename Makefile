PYTHON ?= python3
SCRIPTS := $(if $(filter Windows_NT,$(OS)),Scripts,bin)
BIN := .venv/$(SCRIPTS)
LOWEST := .venv-lowest/$(SCRIPTS)

.PHONY: demo test test-lowest check-install

# An Intel Mac gets no PyTorch from pip, so there the demo takes the model that needs none.
demo: .venv/installed
	$(BIN)/wuglab irregularity example --out demo $$($(BIN)/python -m pip show -qq torch || echo --model analogy)

test: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -n 2

test-lowest: .venv-lowest/installed
	$(LOWEST)/pytest -n 2

check-install:
	$(PYTHON) scripts/check_install.py

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python scripts/install.py -q -c constraints.txt -e .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/python scripts/install.py -q -c constraints.txt -e '.[dev]'
	touch $@

.venv-lowest/installed: pyproject.toml
	$(PYTHON) -m venv --clear .venv-lowest
	$(LOWEST)/python scripts/install.py --lowest -q -e '.[dev]'
	touch $@
