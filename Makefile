PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
SOURCES := setup.py setup.cfg $(shell find graphs kernels -name '*.pyx' -o -name '*.pxd' -o -name '*.h')

.PHONY: demo test test-checked test-arm soak lint types generate pictures bench bench-quick clean

demo: $(VENV)/.base
	$(BIN)/python examples/word_count.py $(FILES)

test: $(VENV)/.test
	$(BIN)/python -m pytest -q -n 2

# Builds the native code with bounds checks and AddressSanitizer, in a copy of the checkout.
test-checked:
	rm -rf build/checked && mkdir -p build/checked/headrace
	git ls-files | tar -cT - | tar -xC build/checked/headrace
	ln -s $(abspath ../shared) build/checked/shared
	HEADRACE_CHECKED_BUILD=1 $(MAKE) -C build/checked/headrace VENV=.venv .venv/.test
	cd build/checked/headrace && ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1 \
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
	HEADRACE_MUTATIONS=20000 $(BIN)/python -m pytest -q -n 2 --timeout 0 -k mutated

lint: $(VENV)/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .

# mypy cannot follow the folder mapping in setup.cfg, so it reads links laid out as installed.
types: $(VENV)/.test
	rm -rf build/types && mkdir -p build/types/headrace
	ln -s $(abspath $(wildcard api/*) engine executors graphs kernels) build/types/headrace/
	$(BIN)/mypy --strict -p headrace

# Rewrites kernels/index.py, api/ops.pyi and docs/ops.md from the op declarations.
generate: $(VENV)/.base
	$(BIN)/python -m tools.generate_ops
	$(BIN)/python -m tools.generate_numpy_table

# Redraws docs/images. They show times, so use an idle machine.
pictures: $(VENV)/.test
	$(BIN)/python -m tools.draw_docs

bench: $(VENV)/.perf
	$(BIN)/python -m perf $(SUITES)

bench-quick: $(VENV)/.perf
	$(BIN)/python -m perf --quick $(SUITES)

clean:
	rm -rf $(VENV) build dist *.egg-info
	find graphs kernels -name '*.so' -delete

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.base: $(SOURCES) | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	touch $@

$(VENV)/.test $(VENV)/.perf: $(VENV)/.%: $(SOURCES) | $(BIN)/python
	$(BIN)/python -m pip install -q -e ".[$*]"
	touch $@ $(VENV)/.base
