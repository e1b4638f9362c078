PYTHON ?= python3
SEED ?= 1
BIN := .venv/bin
PIP := -m pip install --quiet --disable-pip-version-check

.PHONY: demo lab test lint bench lock messages

demo: .venv/run
	@scripts/need swipl
	@$(BIN)/pyswip-bridge demo

lab: .venv/run
	@scripts/need swipl npm
	@$(BIN)/pyswip-bridge lab

test: .venv/test
	@scripts/need swipl chromium firefox mutool npm
	$(BIN)/pytest -n auto

lint: .venv/test node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

bench: .venv/peers
	@scripts/need swipl chromium npm
	-$(BIN)/python $(PIP) janus-swi 2>/dev/null # builds only on SWI-Prolog 9.1.12 or later
	$(BIN)/python -m benchmarks --seed $(SEED)

messages: .venv/test
	$(BIN)/python scripts/messages.py

$(BIN)/python:
	@PYTHON=$(PYTHON) scripts/need venv
	$(PYTHON) -m venv .venv

# Each file lists all that is needed, so pip has nothing to resolve.
.venv/%: requirements/%.txt pyproject.toml | $(BIN)/python
	$(BIN)/python $(PIP) --no-deps -r $< -e .
	@touch $@

node_modules: package.json package-lock.json
	@scripts/need npm
	npm ci --no-audit --no-fund --silent
	@touch $@

# Needs uv and npm.
LOCK := uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --no-header --no-annotate
lock:
	$(LOCK) --group test -o requirements/test.txt
	$(LOCK) -c requirements/test.txt -o requirements/run.txt
	$(LOCK) -c requirements/test.txt --group peers -o requirements/peers.txt
	cd pyswip_bridge/lab/pinned && npm install --package-lock-only --omit-lockfile-registry-resolved --silent
