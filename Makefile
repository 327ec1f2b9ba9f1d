# `make run` and `make test` need only Python 3.11 or later, pip, make and a C compiler.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
CYTHON_SOURCES := $(shell find azul_engine -name '*.pyx' -o -name '*.pxd')
SETTINGS := pyproject.toml setup.py
SANITIZED := build/sanitize/lib
# A Hypothesis profile from tests/conftest.py.
SANITIZE_PROFILE ?= thorough

# Installs one list of requirements from pyproject.toml, without building the package again.
install-list = $(BIN)/python -c 'import tomllib; \
	print(*tomllib.load(open("pyproject.toml", "rb"))$(1), sep="\n")' > $@.txt \
	&& $(PIP) -r $@.txt && touch $@
extras = $(addprefix $(VENV)/.extra-,$(1))

.PHONY: run build venv test test-heavy lint sanitize bench clean

run: build
	$(BIN)/azul-engine analyse examples/position.json

build: $(VENV)/.built

venv: $(VENV)/.build-tools

test: build $(call extras,test)
	$(BIN)/pytest --ignore=tests/heavy

# These also need chromium, node, npm, curl and an Arm cross-compiler: see .ci/run.
test-heavy: build $(call extras,test dev cluster train web)
	$(BIN)/pytest tests/heavy

lint: build $(call extras,dev cluster train web)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PATH="$(abspath $(BIN)):$$PATH" $(BIN)/cython-lint $(CYTHON_SOURCES)
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python proto/check.py

bench: build $(call extras,test dev)
	$(BIN)/pytest bench

# The property tests under AddressSanitizer and UBSan, on a second build (Linux, GCC).
# Python leaks by design, and pytest's usual capture would swallow a sanitizer's report.
sanitize: build $(call extras,test)
	AZUL_SANITIZE=1 $(BIN)/python setup.py --quiet build -b build/sanitize --build-lib $(SANITIZED)
	LD_PRELOAD=$$($(CC) -print-file-name=libasan.so) ASAN_OPTIONS=detect_leaks=0 \
		PYTHONMALLOC=malloc $(BIN)/pytest -o pythonpath='$(SANITIZED) .' --capture=sys \
		--require-build=$(SANITIZED) --hypothesis-profile=$(SANITIZE_PROFILE) \
		tests/rules tests/game/test_any_input.py

clean:
	rm -rf build dist *.egg-info $(VENV)/.built
	find azul_engine -name '*.so' -delete

# Some distributions ship pip without the part of venv that installs it.
$(VENV)/.created:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' \
		|| { echo "Python 3.11 or later is needed: make PYTHON=python3.11" >&2; exit 1; }
	$(PYTHON) -m venv $(VENV) || { $(PYTHON) -m venv --without-pip $(VENV) \
		&& $(PYTHON) -m pip --python $(BIN)/python install --quiet pip; }
	@touch $@

$(VENV)/.build-tools: pyproject.toml $(VENV)/.created
	@echo "Installing the build tools"
	@$(call install-list,["build-system"]["requires"])

$(VENV)/.extra-%: pyproject.toml $(VENV)/.created
	@echo "Installing the extra '$*'"
	@$(call install-list,["project"]["optional-dependencies"]["$*"])

# pip compiles everything, so it runs only when a setting changed; setup.py compiles what is stale.
$(VENV)/.built: $(SETTINGS) $(CYTHON_SOURCES) $(wildcard csrc/*) | $(VENV)/.build-tools
	@echo "Compiling the engine; the first time takes a minute or two"
	$(if $(filter $(SETTINGS),$?),$(PIP) --no-build-isolation --editable .,\
		$(BIN)/python setup.py --quiet build_ext --inplace)
	@$(BIN)/python -m compileall -q azul_engine
	@touch $@
