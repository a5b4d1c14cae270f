# Each target sets up what it needs in .venv. Pass arguments as: make run ARGS=deep-cut
PYTHON ?= python3
BIN = .venv/bin
PYTEST = $(BIN)/pytest -q -n auto --maxprocesses 4 --dist worksteal

.PHONY: run test test-all test-slow check bundle bench docs

run: .venv/has-run
	@$(BIN)/minimax-tutor $(ARGS)

test: .venv/has-test
	$(PYTEST) -m 'not slow' $(ARGS)

test-slow: .venv/has-test
	$(PYTEST) -m slow $(ARGS)

test-all: .venv/has-test
	$(PYTEST) $(ARGS)

check: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# One file for any machine with Python 3.11+, so charset-normalizer is built as pure Python.
# With EXTRAS=chess it holds python-chess (GPL) too.
bundle: .venv/has-dev
	mkdir -p dist
	$(BIN)/shiv --quiet --console-script minimax-tutor --python '/usr/bin/env python3' \
		--compile-pyc --output-file dist/minimax-tutor.pyz --no-binary charset-normalizer \
		'.$(if $(EXTRAS),[$(subst ],,$(subst [,,$(EXTRAS)))])'

bench: .venv/has-bench
	$(BIN)/python -m benchmarks $(ARGS)

docs: .venv/has-test
	$(BIN)/python docs/generate.py

# Debian's Python has no ensurepip until python3-venv is installed; its own pip can stand in.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "This needs Python 3.11+.")'
	$(PYTHON) -m venv .venv || $(PYTHON) -m pip --python $(BIN)/python install --quiet pip

.venv/has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -e '.$(if $(filter run,$*),,[$*])'
	@touch $@
