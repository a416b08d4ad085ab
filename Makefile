PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
READY = $(VENV)/.ready
TASKS = VENV="$(VENV)" $(PYTHON) tasks.py
PEER = .venv-urlwatch

.PHONY: start demo test test-quick lint install bench bench-facts bench-market bench-scale bench-schedule soak fuzz requirements

start demo test:
	$(TASKS) $@

test-quick:
	$(TASKS) test --quick

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

install: $(READY)

bench: $(READY) $(PEER)/bin/urlwatch
	$(BIN)/python -m compileall -q jobmonitor
	$(BIN)/python benchmarks/compare.py $(PEER)/bin/urlwatch

bench-facts: $(READY)
	$(BIN)/python benchmarks/facts.py $(LABELS)

# `make bench-market POSTINGS=100000 COPIES=10 TITLES=FOLDER`
COPIES ?= 1
bench-market: $(READY)
	$(BIN)/python -m compileall -q jobmonitor
	$(BIN)/python benchmarks/market.py $(POSTINGS) --copies $(COPIES) $(if $(TITLES),--titles "$(TITLES)")

bench-schedule: $(READY)
	$(BIN)/python benchmarks/market_days.py $(DAYS)

bench-scale: $(READY)
	$(BIN)/python -m compileall -q jobmonitor
	$(BIN)/python benchmarks/scaling.py
	$(BIN)/python benchmarks/large_database.py

soak: $(READY)
	$(BIN)/python -m benchmarks.soak failures
	$(BIN)/python -m benchmarks.soak engine
	$(BIN)/python -m benchmarks.soak decisions

# `make -j fuzz` runs the targets side by side, and `make fuzz-links` runs one.
FUZZ_SECONDS ?= 600
fuzz: $(addprefix fuzz-,salary dates facts links jsonld lists)

fuzz-%: $(VENV)/.atheris
	$(BIN)/python -m benchmarks.fuzz $* -max_total_time=$(FUZZ_SECONDS)

$(VENV)/.atheris: $(READY)
	$(BIN)/python -m pip install -q --disable-pip-version-check "atheris>=3,<4"
	touch $@

# Pins again, keeping the versions that still fit. Needs uv.
PIN = uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate pyproject.toml
requirements:
	$(PIN) -o requirements.txt
	$(PIN) --all-extras -c requirements.txt -o requirements-dev.txt

$(READY): pyproject.toml requirements-dev.txt
	$(TASKS) install

$(PEER)/bin/urlwatch:
	$(PYTHON) -m venv $(PEER)
	$(PEER)/bin/python -m pip install -q --disable-pip-version-check urlwatch==2.29 jq
