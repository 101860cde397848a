PYTHON ?= python3
BIN := .venv/bin
LOWEST := .venv-lowest
PYTEST := pytest -q -n auto --dist loadfile

PAGE := templates/editor
PAGE_SOURCES := $(wildcard $(PAGE)/*.js* $(PAGE)/src/*.* $(PAGE)/src/*/*)

.PHONY: kit edit test test-all test-lowest lint bench

kit: .venv/installed
	@sh .ci/system-packages
	$(BIN)/printkit build

edit: .venv/installed
	@sh .ci/system-packages
	$(BIN)/printkit edit

test: .venv/installed-dev
	@sh .ci/system-packages --browser
	$(BIN)/$(PYTEST) -m "not slow"

test-all: .venv/installed-dev
	@sh .ci/system-packages --browser
	$(BIN)/$(PYTEST)

# Each direct dependency at the lowest version that pyproject.toml allows, to show that the bounds are true.
test-lowest:
	@sh .ci/system-packages --browser
	$(PYTHON) -m venv --clear $(LOWEST)
	$(LOWEST)/bin/pip install --quiet --disable-pip-version-check uv
	$(LOWEST)/bin/uv pip install --quiet --python $(LOWEST) --resolution lowest-direct -e '.[dev]'
	$(LOWEST)/bin/$(PYTEST)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/python $(PAGE)/hook.py lint

bench: .venv/installed-dev
	@sh .ci/system-packages --browser
	@$(BIN)/python -m compileall -q printkit
	$(BIN)/python -m benchmarks $(PARTS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
	  { echo "printkit needs Python 3.11 or later. Name one like this: make PYTHON=python3.12"; exit 1; }
	@PYTHON=$(PYTHON) sh .ci/system-packages --venv
	$(PYTHON) -m venv .venv

# Installing also bundles the editor's page.
.venv/installed: pyproject.toml $(PAGE_SOURCES) | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -e .
	@$(BIN)/python -m compileall -q printkit
	@touch $@

.venv/installed-dev: pyproject.toml $(PAGE_SOURCES) | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -e '.[dev]'
	@$(BIN)/python -m compileall -q printkit
	@touch .venv/installed $@
