VENV = .venv
BIN = $(VENV)/bin
DEMO := runs/demo-$(shell date +%Y%m%d-%H%M%S)

# The minimum version, and the only one that Panda3D has a build for.
REQUIRED_VERSION := $(shell tr -d '[:space:]' < .python-version)
ifndef PYTHON
PYTHON := $(shell sh scripts/find_python.sh $(BIN)/python)
endif
PRINT_VERSION = -c 'import sys; print("%d.%d" % sys.version_info[:2])' 2>/dev/null
PYTHON_VERSION := $(shell "$(PYTHON)" $(PRINT_VERSION))
VENV_STAMP = $(VENV)/.python-$(PYTHON_VERSION)

.PHONY: install demo test lint fuzz docs pictures benchmarks

install: $(VENV)/.installed

demo: $(VENV)/.extra-viewer
	$(BIN)/evopitch evolve quidditch --minutes 1 --out $(DEMO)
	$(BIN)/evopitch play quidditch $(DEMO) $(DEMO)@0 --games 20
	$(BIN)/evopitch play quidditch $(DEMO) kiddie --record $(DEMO)/match.replay
	$(BIN)/evopitch report $(DEMO) --out $(DEMO)/report.html
	@echo
	@echo "Read the report:  open $(DEMO)/report.html in a browser"
ifeq ($(PYTHON_VERSION),$(REQUIRED_VERSION))
	@echo "Watch the replay: $(BIN)/evopitch watch $(DEMO)/match.replay"
	@echo "With no display:  $(BIN)/evopitch watch $(DEMO)/match.replay --video match.mp4 --to 20"
else
	@echo "The viewer needs Python $(REQUIRED_VERSION), since Panda3D has no build for $(PYTHON_VERSION)."
	@echo "Install it (see docs/install.md), run make demo again, and then watch $(DEMO)/match.replay."
endif
	@echo "To use the evopitch command yourself: source $(VENV)/bin/activate"

test: $(VENV)/.extra-dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal

lint: $(VENV)/.extra-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

fuzz: $(VENV)/.extra-fuzz
	$(BIN)/python -m tests.parsers.fuzz

docs: install
	$(BIN)/python docs/tables.py

pictures: $(VENV)/.extra-viewer
	$(BIN)/evopitch watch quidditch --video docs/quidditch.gif --from 32.5 --to 38.0 --size 432x243 --fps 10
	$(BIN)/evopitch watch tag --seed 3 --video docs/tag.gif --from 3 --to 7.5 --size 432x243 --fps 10
	$(BIN)/evopitch watch quidditch --screenshot docs/viewer.jpg --follow red-chaser2 --at 1.6
	$(BIN)/evopitch watch arena --seed 2 --screenshot docs/arena.jpg --camera overhead --at 20 --size 960x540
	$(BIN)/evopitch world --seed 37 --out docs/level.png --force

benchmarks: $(VENV)/.extra-benchmarks
	$(BIN)/python -m benchmarks

# An environment of another Python version is renamed, since it may hold the user's packages.
$(VENV_STAMP):
	@"$(PYTHON)" -c 'import sys; sys.exit(sys.version_info < (3, $(REQUIRED_VERSION:3.%=%)))' \
		2>/dev/null || { echo "Evopitch needs Python $(REQUIRED_VERSION) or later, and found" \
		"$(or $(PYTHON_VERSION),none)$(if $(PYTHON), at $(PYTHON)). Install it (see docs/install.md), or name it:" \
		"make PYTHON=/path/to/python$(REQUIRED_VERSION)" >&2; exit 1; }
	@if [ -f $(VENV)/pyvenv.cfg ] && \
		[ "$$($(BIN)/python $(PRINT_VERSION))" != $(PYTHON_VERSION) ]; then \
		backup=$(VENV)-$$(date +%Y%m%d-%H%M%S); mv $(VENV) $$backup; \
		echo "$(VENV) was not a Python $(PYTHON_VERSION) environment. It is now $$backup."; fi
	@test -x $(BIN)/pip || "$(PYTHON)" -m venv $(VENV)
	$(BIN)/python scripts/install_pybullet.py
	@touch $@

$(VENV)/.installed: setup.cfg $(VENV_STAMP)
	$(BIN)/pip install --quiet --editable .
	@touch $@

$(VENV)/.extra-%: setup.cfg $(VENV_STAMP)
	$(BIN)/pip install --quiet --editable '.[$*]'
	@touch $@ $(VENV)/.installed
