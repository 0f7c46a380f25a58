PYTHON ?= python3
BIN := .venv/bin
SNAKEMAKE := $(BIN)/python -m snakemake --cores all

.PHONY: example papers lexibank models test test-bounds check benchmarks slurm-test conda-test exports-test

example: .venv/test
	$(SNAKEMAKE) --configfile config/example.yaml

papers: .venv/test
	$(SNAKEMAKE)

lexibank: .venv/test
	$(SNAKEMAKE) --configfile config/lexibank.yaml

# Train the files of `combined` anew. The linear models build on the new model.json.
MODELS := src/lexiphy/cognates/models
models: .venv/test
	$(SNAKEMAKE) $(patsubst $(MODELS)/%,results/detector/%,$(filter-out %/linear.json,$(wildcard $(MODELS)/*)))
	cp results/detector/model.json results/detector/without-*.json results/detector/seen*.json $(MODELS)
	$(SNAKEMAKE) results/detector/linear.json
	cp results/detector/linear.json $(MODELS)

test: .venv/test
	$(BIN)/python -m pytest -q --numprocesses auto --maxprocesses 4 --dist loadfile

# The kernels' own tests again, with every index and every vector checked.
test-bounds: .venv/test
	NUMBA_BOUNDSCHECK=1 $(BIN)/python -m pytest -q --numprocesses auto --maxprocesses 4 --dist loadfile \
		tests/alignment tests/distances tests/evaluation tests/trees tests/cognates/test_methods.py tests/cognates/test_evidence.py \
		--ignore tests/distances/test_reference.py

check: .venv/dev
	$(BIN)/python -m ruff check .
	$(BIN)/python -m ruff format --check .
	$(BIN)/python -m mypy
	$(BIN)/lint-imports

benchmarks: .venv/dev
	for name in distances cognates first_use interfaces workflow figures keep_and_partial patterns page; do $(BIN)/python benchmarks/$$name.py || exit; done

slurm-test: .venv/dev
	tests/executors/slurm.sh

conda-test: .venv/test
	tests/executors/conda.sh

exports-test: example
	PATH="$(abspath $(BIN)):$$PATH" tests/exports/run.sh results

# The environment, with one of the package's extras.
.venv/test .venv/dev: pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable ".[$(@F)]"
	touch $@
