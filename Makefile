# `make run` and `make test` need only Python 3.11 or later, pip, make and a C compiler.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
CYTHON_SOURCES := $(shell find azul_engine -name '*.pyx' -o -name '*.pxd')
SETTINGS := pyproject.toml setup.py
COMMA := ,
# A Hypothesis profile from tests/conftest.py.
SANITIZE_PROFILE ?= thorough

# Installs one list of requirements from pyproject.toml, without building the package again.
install-list = $(BIN)/python -c 'import tomllib; \
	print(*tomllib.load(open("pyproject.toml", "rb"))$(1), sep="\n")' > $@.txt \
	&& $(PIP) -r $@.txt && touch $@
extras = $(addprefix $(VENV)/.extra-,$(1))

.PHONY: run build venv extras site test test-heavy lint sanitize sanitize-threads bench clean

run: build
	$(BIN)/azul-engine analyse examples/position.json

build: $(VENV)/.built

venv: $(VENV)/.build-tools

extras: $(call extras,test dev cluster train web)

# This also needs Node, npm, and micromamba, mamba or conda: see docs/browser.md.
site: build
	$(BIN)/python -m browser.builder

test: build $(call extras,test)
	$(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=loadfile --ignore=tests/heavy

# These also need browsers, Node, HAProxy and an Arm cross-compiler, among others: see .ci/run.
test-heavy: build extras site
	$(BIN)/pytest tests/heavy

lint: build extras
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PATH="$(abspath $(BIN)):$$PATH" $(BIN)/cython-lint $(CYTHON_SOURCES)
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python proto/check.py

bench: build $(call extras,test dev)
	$(BIN)/pytest bench

# $(call sanitized,NAME,SANITIZERS,LIBRARY,TESTS) runs tests on a build of its own (Linux, GCC).
# Python leaks by design, pytest's usual capture would swallow a sanitizer's report, and
# sanitizers cannot find their shadow memory under some kernels' address randomisation.
sanitized = AZUL_SANITIZE=$(2) $(BIN)/python setup.py --quiet build -b build/$(1) \
		--build-lib build/$(1)/lib \
	&& setarch -R env LD_PRELOAD=$$($(CC) -print-file-name=$(3).so) PYTHONMALLOC=malloc \
		ASAN_OPTIONS=detect_leaks=0 TSAN_OPTIONS=halt_on_error=1 \
		$(BIN)/pytest -o pythonpath='build/$(1)/lib .' --capture=sys \
		--require-build=build/$(1)/lib --hypothesis-profile=$(SANITIZE_PROFILE) $(4)

sanitize: build $(call extras,test)
	$(call sanitized,sanitize,address$(COMMA)undefined,libasan,tests/rules tests/game/test_any_input.py)

sanitize-threads: build $(call extras,test)
	$(call sanitized,sanitize-threads,thread,libtsan,tests/search/parallel/test_races.py)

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
