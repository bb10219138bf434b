PYTHON ?= python3
UPGRADE ?= --upgrade
RECENT_PYTHON := 'import sys; sys.exit(sys.version_info < (3, 15))'
RUN := .venv/bin/python -m
# The tests fill the cores by themselves, so threads of BLAS would only get in their way.
PYTEST := OPENBLAS_NUM_THREADS=1 $(RUN) pytest -q
LOCK := $(RUN) uv pip compile --quiet $(UPGRADE)

.PHONY: book slides pdf test check lint journey lab bench faults mutants seeds refresh lock clean
.PHONY: gpt2 prerequisites unit-tests notebook-tests browser-tests

book: .venv/book.stamp
	.venv/bin/jupyter-book build .

# The decks are part of the site, so that every chapter can link to its own.
slides: book

pdf: .venv/dev.stamp book
	$(RUN) scripts.chromium
	$(RUN) scripts.pdf

test: check
	$(MAKE) -j 2 notebook-tests book
	$(MAKE) browser-tests

check: .venv/dev.stamp
	$(MAKE) -j 2 lint unit-tests

# The page's Python is made first, or two workers could each start to make it.
unit-tests: .venv/dev.stamp
	PYTHONPATH=book/_ext .venv/bin/python -c 'from livebook import assets; assets.make_python()'
	$(PYTEST) -n 2 --dist worksteal tests lib README.md --doctest-glob README.md --ignore tests/browser

notebook-tests: .venv/dev.stamp
	$(PYTEST) -n 2 --dist loadscope --nbval --nbval-current-env book --ignore book/_ext --ignore book/_web

# These take the book as it was last built. A worker often waits for its page, so three fill two cores.
browser-tests: .venv/dev.stamp
	$(RUN) scripts.chromium
	$(PYTEST) -n 3 --maxschedchunk 1 tests/browser

lint: .venv/dev.stamp
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy

journey: .venv/dev.stamp book
	xvfb-run --auto-servernum $(RUN) pytest -q tests/browser/journey.py

lab: .venv/dev.stamp
	$(RUN) jupyterlab book/index.ipynb --notebook-dir=book \
	  --ServerApp.contents_manager_class=scripts.lab_view.BookContents

bench: .venv/dev.stamp book
	$(RUN) pip install -q -r benchmarks/requirements.txt
	$(RUN) scripts.chromium
	$(RUN) benchmarks $(SECTIONS)

faults: .venv/book.stamp
	$(RUN) scripts.seeded_faults

# The memory cap, in kB for each process, stops a mutant that has lost a limit on its size.
mutants: .venv/dev.stamp
	$(RUN) pip install -q -r scripts/requirements.txt
	ulimit -v 4000000; OPENBLAS_NUM_THREADS=1 $(RUN) scripts.mutants $(MUTANTS)

seeds: .venv/dev.stamp
	$(RUN) scripts.reseed

refresh: .venv/book.stamp
	.venv/bin/python scripts/refresh.py $(NOTEBOOKS)

# PyTorch takes several gigabytes, so it stays out of .venv.
gpt2: .venv/dev.stamp
	$(RUN) uv run --isolated --no-project --python .venv/bin/python \
	  --with-requirements scripts/gpt2-requirements.txt python -m scripts.gpt2

# A file that is installed over another takes its versions from that one.
lock: | .venv/dev.stamp
	echo '-e .[notebook]' | $(LOCK) - --group book -o requirements.txt
	$(LOCK) requirements.txt --group dev -o requirements-dev.txt
	$(LOCK) requirements-dev.txt --group bench -o benchmarks/requirements.txt
	$(LOCK) requirements-dev.txt --group mutants -o scripts/requirements.txt
	$(LOCK) --group gpt2 -o scripts/gpt2-requirements.txt

clean:
	rm -rf _build

# A stamp is written last, so an interrupted install starts again.
.venv/book.stamp: requirements.txt pyproject.toml | prerequisites
	@.venv/bin/python -c $(RECENT_PYTHON) 2>/dev/null && test -x .venv/bin/pip || \
	  $(PYTHON) -m venv --clear .venv
	$(RUN) pip install -q -r requirements.txt
	touch $@

.venv/dev.stamp: requirements-dev.txt .venv/book.stamp
	$(RUN) pip install -q -r requirements-dev.txt
	touch $@

prerequisites:
	@$(PYTHON) -c $(RECENT_PYTHON) 2>/dev/null || \
	  { echo "Python 3.15 or later is missing. If it has another name: make PYTHON=python3.15"; exit 1; }
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || \
	  { echo "Python's venv module is missing. On Debian or Ubuntu: apt install python3-venv"; exit 1; }
	@node -e 'process.exit(+(parseInt(process.versions.node) < 26))' 2>/dev/null && \
	  command -v npm >/dev/null || { echo "Node.js 26 or later, with npm, is missing."; exit 1; }
