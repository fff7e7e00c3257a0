PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# Node.js comes from a wheel in the environment, so none has to be installed.
WITH_NODE := PATH="$(abspath $(BIN)):$$PATH"

.PHONY: demo test pytest sweeps browser browsers latex fuzz bench copying scans network gallery picture lint format clean

demo: $(VENV)/.installed
	$(BIN)/plyset demo

test:
	$(MAKE) --jobs 2 lint pytest

pytest: browser $(VENV)/.installed-dev node_modules/.installed
	$(BIN)/pytest -q -n auto --dist worksteal -m "not slow"

sweeps: $(VENV)/.installed-dev
	$(BIN)/pytest -q -n auto -m slow

# Some tests drive a real browser. CHROMIUM may name one that is not on the PATH.
browser:
	@for name in "$(CHROMIUM)" chromium chromium-browser google-chrome; do \
		if command -v "$$name" >/dev/null; then exit 0; fi; \
	done; \
	if [ "$$(id -u)" = 0 ] && command -v apt-get >/dev/null; then \
		apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium >/dev/null; \
	else \
		echo "The tests need Chromium. Install it (on Debian: sudo apt-get install chromium)," \
			"or run make test CHROMIUM=/path/to/chrome" >&2; \
		exit 1; \
	fi

# The slow tests: Firefox, WebKit, and wider sweeps in Chromium. Their drivers cause warnings.
browsers: browser $(VENV)/.installed-dev node_modules/.installed
	@if ! { command -v firefox-esr || command -v firefox; } >/dev/null \
		|| ! command -v WebKitWebDriver >/dev/null || ! command -v xvfb-run >/dev/null; then \
		echo "These tests need Firefox and WebKit. On Debian:" \
			"sudo apt-get install firefox-esr webkit2gtk-driver xvfb xauth" >&2; \
		exit 1; \
	fi
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[browsers]'
	xvfb-run --auto-servernum $(BIN)/pytest -q -W ignore tests/browser/slow_*.py

# The exported LaTeX, compiled. The tests say what to install if TeX is missing.
latex: $(VENV)/.installed-dev
	$(BIN)/pytest -q -n auto tests/handouts/slow_latex.py

fuzz: $(VENV)/.installed-dev
	$(BIN)/pytest -q -n auto --hypothesis-profile=long tests/trust/test_fuzz.py

# The peers get their own environment, with plyset installed there as users have it.
bench:
	test -x .venv-bench/bin/pip || $(PYTHON) -m venv .venv-bench
	.venv-bench/bin/pip install --quiet --disable-pip-version-check '.[scan]' easyAI open_spiel
	.venv-bench/bin/pip install --quiet --disable-pip-version-check --no-deps \
		--ignore-requires-python aima==2024.9.28
	rm -rf build
	.venv-bench/bin/python benchmarks/run.py $(ONLY)

copying: $(VENV)/.installed
	$(BIN)/python benchmarks/copying.py

# A simulated class fills in an exam, which is scanned and read. It takes minutes.
PAGES ?= 1000
SEED ?= 1
scans: $(VENV)/.installed-dev
	OMP_NUM_THREADS=1 $(BIN)/python benchmarks/simulated_exam.py $(PAGES) $(SEED)

# The scan reader's network is trained anew. It takes most of an hour.
network: $(VENV)/.installed
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[training]'
	$(BIN)/python training/train.py

gallery: $(VENV)/.installed
	$(BIN)/python docs/gallery.py

picture: browser $(VENV)/.installed-dev
	$(BIN)/python docs/picture.py

lint: $(VENV)/.installed-dev node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/pyright --pythonpath $(BIN)/python
	$(WITH_NODE) npm run --silent lint

format: $(VENV)/.installed-dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

clean:
	rm -rf $(VENV) .venv-bench node_modules build dist *.egg-info plyset-demo

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[scan]'
	touch $@

$(VENV)/.installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@ $(VENV)/.installed

node_modules/.installed: package-lock.json | $(VENV)/.installed-dev
	$(WITH_NODE) npm ci --loglevel=error
	touch $@
