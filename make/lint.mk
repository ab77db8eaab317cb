# FILES="a.c b.h" narrows `make format`, `lint-format`, `lint-warnings` and `lint-tidy` to those files.
FILES ?= $(sort $(shell find src tests -name node_modules -prune -o -regex '.*\.\(c\|h\|cu\|cuh\)' -print))
# One for each folder, since clang-tidy is slow to start.
TIDY_TARGETS = $(addprefix tidy/,$(sort $(dir $(filter %.c,$(FILES)))))
scripts_in = $(shell grep -rlIE --exclude-dir=node_modules '^\#!.*\b($1)$$' $(wildcard .ci benchmark scripts tests workflow))
PYTHON = $(sort $(filter-out tests/%,$(call scripts_in,python3)) $(wildcard benchmark/*.py workflow/*.py))

.PHONY: lint format lint-format lint-warnings lint-layers lint-tidy lint-scripts $(TIDY_TARGETS)

lint:
	@scripts/require --install build test lint
	@$(MAKE) --no-print-directory --keep-going lint-format lint-warnings lint-layers lint-scripts lint-tidy

format:
	@clang-format -i $(FILES)

lint-format:
	@clang-format --dry-run --Werror $(FILES)

# CI narrows this to the files that its -Werror build may leave out.
STRICT_FILES ?= $(filter src/%.c,$(FILES))

lint-warnings:
	@$(CC) $(PROJECT_CFLAGS) -Werror -fsyntax-only $(STRICT_FILES)

lint-layers:
	@scripts/check-layers src

lint-scripts:
	shellcheck $(call scripts_in,sh|bash)
	flake8 $(PYTHON) $(shell find tests -name node_modules -prune -o -name '*.py' -print)
	MYPYPATH=tests/cli mypy --strict --scripts-are-modules --cache-dir $(BUILD)/mypy $(PYTHON)

lint-tidy: $(TIDY_TARGETS)

$(TIDY_TARGETS): tidy/%:
	@echo "TIDY $*"
	@clang-tidy --quiet $(filter $(wildcard $**.c),$(FILES)) -- $(PROJECT_CFLAGS) -fno-caret-diagnostics
