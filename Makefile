PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALLER ?= $(BIN)/pip install

.PHONY: demo run test lint bench

demo: $(VENV)/has-demo
	$(BIN)/boxcars demo $(ARGS)

run: $(VENV)/has-bot
	$(BIN)/boxcars run $(ARGS)

# The bot's workers are as nice as can be, so tests that were not would starve them.
test: $(VENV)/has-test
	PYTHONDONTWRITEBYTECODE= nice -n 19 $(BIN)/pytest --numprocesses auto --maxprocesses 6 --dist loadfile \
		--no-loadscope-reorder $(ARGS)

lint: $(VENV)/has-test $(VENV)/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/has-bench
	for name in rolling odds simulation forecast log_reading hosting; do $(BIN)/python benchmarks/$$name.py || exit; done

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Boxcars needs Python 3.11 or later: set PYTHON.")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/has-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALLER) --quiet --constraint constraints.txt --editable ".$(if $(filter bot,$*),,[$*])"
	@touch $@

# For .ci, which installs everything three times. uv does that in seconds.
$(BIN)/uv: constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt uv
	@touch $@
