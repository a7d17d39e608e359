PYTHON ?= $(shell command -v python3.11 || command -v python3)
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: demo test lint audit

demo: $(INSTALLED)
	$(BIN)/boundkit verify theorem-3.1 --budget quick --jobs 2 --plot theorem-3.1.png

test: $(INSTALLED)-dev
	$(BIN)/pytest -q -n 2

lint: $(INSTALLED)-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	$(BIN)/pyright

# The audit exits 1 because some statements fail, which is its finding and no fault.
audit: $(INSTALLED)
	$(BIN)/boundkit audit --jobs 2 --html audit.html || test $$? -eq 1

# Editors do not run the import hook of an editable install, so a plain path goes beside it.
$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "boundkit needs Python 3.11 or later, not %d.%d. Try: make PYTHON=python3.11" % sys.version_info[:2])'
	@$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }
	@pwd > "$$($@ -c 'import sysconfig; print(sysconfig.get_path("purelib"))')/boundkit-source.pth"

$(INSTALLED): pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/pip install -q -c constraints.txt -e .
	@touch $@

$(INSTALLED)-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/pip install -q -c constraints.txt -e ".[dev]"
	@touch $(INSTALLED) $@
