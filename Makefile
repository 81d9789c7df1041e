PYTHON ?= python3
BIN := .venv/bin

.PHONY: lab grade test setup lint notebooks site bench badge

lab: setup  ## open the course in JupyterLab
	$(BIN)/melonlab start

grade: setup  ## mark your own answers in exercises/
	@$(BIN)/melonlab grade exercises --no-sandbox

test: .venv/dev-ready  ## run every test
	$(BIN)/pytest -n 2 --dist=worksteal

setup: .venv/ready  ## make .venv and install the course into it

lint: .venv/dev-ready  ## ruff, mypy, and: do the notebooks match their sources?
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/python -m tools.notebooks --check

notebooks: .venv/dev-ready  ## rebuild the notebooks from their Markdown; ONLY=05 picks some
	$(BIN)/python -m tools.notebooks $(ONLY)

site: .venv/dev-ready  ## build the course as a static book in site/
	$(BIN)/python -m tools.site

bench: .venv/dev-ready  ## time the library, figures and chapters; ONLY=library picks one
	$(BIN)/python -m tools.bench $(ONLY)

badge:  ## point the README's Binder badge at this clone's git remote
	$(PYTHON) -m tools.badge

.venv/ready: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else \
	  "melonlab needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -e .
	$(BIN)/python -m compileall -q lib
	@touch $@

.venv/dev-ready: .venv/ready
	$(BIN)/python -m pip install -e '.[dev]'
	@touch $@
