# Each target makes the virtual environment it needs, from the pinned versions in requirements/.
PYTHON ?= python3
RUN := .venv/bin
HOST := .venv-host/bin
DEV := .venv-dev/bin

.PHONY: run host test lint bench reference pins

run: .venv/ready
	$(RUN)/threefold $(ARGS)

# As `run`, without the simulator that the demo needs.
host: .venv-host/ready
	$(HOST)/threefold $(or $(ARGS),run)

test: .venv-dev/ready
	$(DEV)/pytest -n auto $(ARGS)

lint: .venv-dev/ready
	$(DEV)/ruff check .
	$(DEV)/ruff format --check .
	$(DEV)/mypy
	$(DEV)/lint-imports

bench: .venv-dev/ready
	$(DEV)/python -m benchmarks $(ARGS)

reference: .venv-dev/ready
	$(DEV)/python -m tests.docs.reference

# Needs uv. Add ARGS=--upgrade to move to the latest versions.
COMPILE := uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --no-header --no-annotate
pins:
	$(COMPILE) --extra dev -o requirements/dev.txt $(ARGS)
	$(COMPILE) --extra demo --extra postgres -c requirements/dev.txt -o requirements/run.txt $(ARGS)
	$(COMPILE) --extra postgres -c requirements/dev.txt -o requirements/host.txt $(ARGS)

.venv/ready: requirements/run.txt
.venv-host/ready: requirements/host.txt
.venv-dev/ready: requirements/dev.txt
.venv/ready .venv-host/ready .venv-dev/ready: pyproject.toml
	@echo "Installing into $(@D). This takes about a minute, once."
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet --disable-pip-version-check -r $(filter %.txt,$^) -e .
	touch $@
