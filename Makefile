PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
SOURCES := setup.py setup.cfg $(shell find graphs kernels -name '*.pyx' -o -name '*.pxd' -o -name '*.h')
OWN_SUITES := unique unique_graphs noise attrs
NEWEST_PYTHON ?= python3.13
COMPILING := @echo "Installing into $(VENV) and compiling the native kernels: about 3 minutes on 2 cores, once."

.PHONY: demo test test-clang test-lowest test-newest test-checked test-arm soak conformance lint \
	types generate pictures wheels bench bench-quick bench-docs clean

demo: $(VENV)/.base
	$(BIN)/python examples/word_count.py $(FILES)

test: $(VENV)/.test
	$(BIN)/python -m pytest -q -n 2

# The native modules are built in place, so each other build gets a copy of the checkout.
define copy_checkout
	rm -rf build/$@ && mkdir -p build/$@/headrace
	git ls-files | tar -cT - | tar -xC build/$@/headrace
	ln -s $(abspath ../shared) build/$@/shared
endef
IN_COPY = $(MAKE) -C build/$@/headrace VENV=.venv

test-clang:
	$(copy_checkout)
	CC=clang CXX=clang++ $(IN_COPY) test

# Each `name>=version` of setup.cfg becomes `name==version`.
test-lowest:
	$(copy_checkout)
	sed -nE 's/^ +([a-z0-9-]+)(\[.*\])?>=([0-9.]+).*/\1==\3/p' setup.cfg | sort -u > build/$@/lowest.txt
	$(IN_COPY) PIP_FLAGS="-c $(abspath build/$@/lowest.txt)" test

# pip takes the newest NumPy that this Python has.
test-newest:
	$(copy_checkout)
	$(IN_COPY) PYTHON=$(NEWEST_PYTHON) test

# With bounds checks and AddressSanitizer.
test-checked:
	$(copy_checkout)
	HEADRACE_CHECKED_BUILD=1 $(IN_COPY) .venv/.test
	cd build/$@/headrace && ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1 \
		LD_PRELOAD="$$($(CC) -print-file-name=libasan.so) $$($(CXX) -print-file-name=libstdc++.so)" \
		PYTHONMALLOC=malloc .venv/bin/python -m pytest -q -n 2

# The product kernel on aarch64. It needs Debian's g++-aarch64-linux-gnu and qemu-user.
test-arm:
	mkdir -p build
	aarch64-linux-gnu-g++ -std=c++17 -O3 -static -I. -o build/check_products tools/check_products.cpp \
		-I"$$($(PYTHON) -c 'import sysconfig; print(sysconfig.get_path("include"))')"
	qemu-aarch64 build/check_products

# About an hour of processor time.
soak: $(VENV)/.test test-arm
	$(BIN)/python -m tools.soak
	HEADRACE_EXAMPLES=6000 $(BIN)/python -m pytest -q -n 2 --timeout 0 tests/engine/numpy_rules
	HEADRACE_MUTATIONS=20000 $(BIN)/python -m pytest -q -n 2 --timeout 0 -k "mutated or damage"

# Checks the recorded cases against TensorFlow itself.
conformance: $(VENV)/.perf
	for kind in ops graphs models; do \
		$(BIN)/python -m tests.conformance.run_$$kind --engine tensorflow || exit; \
	done

lint: $(VENV)/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .

# mypy cannot follow the folder mapping in setup.cfg, so it reads links laid out as installed.
types: $(VENV)/.test
	rm -rf build/types && mkdir -p build/types/headrace
	ln -s $(abspath $(wildcard api/*) engine executors graphs kernels) build/types/headrace/
	$(BIN)/mypy --strict -p headrace
	$(BIN)/mypy --strict tests/api/typed_program.py

# Rewrites the op index, the stubs and the references.
generate: $(VENV)/.base
	$(BIN)/python -m tools.generate

# Redraws docs/images. They show times, so use an idle machine.
pictures: $(VENV)/.test
	$(BIN)/python -m tools.draw_docs

# Builds an sdist and from it a manylinux wheel into dist/, and tries the wheel.
wheels:
	$(PYTHON) tools/build_wheels.py

bench-quick: $(VENV)/.bench
	$(BIN)/python -m perf --quick $(or $(SUITES),$(OWN_SUITES))

bench: $(VENV)/.perf
	$(BIN)/python -m perf $(SUITES)

# Writes the last results of `make bench` into the docs.
bench-docs: $(VENV)/.perf
	$(BIN)/python -m perf.publish

clean:
	rm -rf $(VENV) build dist *.egg-info
	find graphs kernels -name '*.so' -delete

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.base: $(SOURCES) | $(BIN)/python
	$(if $(WHEEL),,$(COMPILING))
	$(BIN)/python -m pip install -q $(PIP_FLAGS) $(or $(WHEEL),-e .)
	touch $@

# An extra adds packages, and needs no new build.
LIST_EXTRA := import configparser, sys; config = configparser.ConfigParser(); \
	config.read('setup.cfg'); print(config['options.extras_require'][sys.argv[1]])
$(VENV)/.test $(VENV)/.bench $(VENV)/.perf: $(VENV)/.%: $(VENV)/.base
	@$(BIN)/python -c "$(LIST_EXTRA)" $* > $@.txt
	$(BIN)/python -m pip install -q $(PIP_FLAGS) -r $@.txt
	touch $@
