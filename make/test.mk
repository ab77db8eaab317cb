# ONLY='word...' narrows a run to the unit programs, or the other tests, whose names hold one of the words.
UNIT_SOURCES := $(sort $(wildcard $(patsubst %,tests/unit/test_*%*.c,$(or $(ONLY),*))))
UNIT_PROGRAMS := $(UNIT_SOURCES:%.c=$(BUILD)/%)
# The other files there are helpers, linked into each program.
UNIT_HELPERS := $(patsubst %.c,$(BUILD)/%.o,$(filter-out tests/unit/test_%,$(wildcard tests/unit/*.c)))

python_tests = REFMINER=$(call quote,$(abspath $(PROGRAM))) PYTHONDONTWRITEBYTECODE=1 tests/run-python $1 $(ONLY)

.PHONY: test test-unit test-cli test-workflow test-package test-site test-docs fixtures

# A second make, because this one asked pkg-config before the packages were there.
test:
	@scripts/require --install build test $(GRAMMAR_GROUP)
	@$(MAKE) --no-print-directory --keep-going test-unit test-cli

test-unit: $(UNIT_PROGRAMS)
	@tests/run-unit $^

test-cli: all
	$(call python_tests,cli)

test-workflow: all
	@scripts/require --install workflow
	$(call python_tests,workflow)

test-package: all
	@scripts/require --install deb package
	$(call python_tests,package)

test-site: all
	@scripts/require --install site
	$(call python_tests,site)

# Debian has no actionlint. Without it or micromamba, the test that needs it is skipped.
test-docs: all
	@scripts/require --install docs
	@if ! command -v actionlint >/dev/null && command -v micromamba >/dev/null && [ ! -d $(BUILD)/tools ]; then \
		micromamba create -q -y -p $(call quote,$(abspath $(BUILD)/tools)) -c conda-forge actionlint; fi
	PATH="$$PATH":$(call quote,$(abspath $(BUILD)/tools/bin)) $(call python_tests,docs)

fixtures: all
	@REFMINER=$(call quote,$(abspath $(PROGRAM))) python3 -B tests/cli/test_fixtures.py $(ONLY)

# Link-time optimisation would compile the library anew for each program. GCC can do that once for all.
is_gcc = $(findstring Free Software,$(shell $(CC) --version))
UNIT_LIBRARY := $(if $(and $(filter -flto%,$(CODE_FLAGS)),$(is_gcc)),$(BUILD)/library.o,$(LIBRARY))

$(BUILD)/library.o: $(LIBRARY)
	@echo "LINK $@"
	@$(LINK) -r -flinker-output=nolto-rel -o $@ -Wl,--whole-archive $< -Wl,--no-whole-archive

$(UNIT_PROGRAMS): %: %.o $(UNIT_HELPERS) $(UNIT_LIBRARY)
	@echo "LINK $@"
	@$(LINK) -o $@ $^ $(LIBS) -lcmocka

-include $(UNIT_PROGRAMS:=.d) $(UNIT_HELPERS:.o=.d)

.PHONY: test-asan test-tsan

# It runs the kernels on one thread, in memory of its own.
$(BUILD)/tests/unit/gpu_emulator.o: private CODE_FLAGS += $(if $(filter thread,$(SANITIZE)),-fno-sanitize=thread)

# GLib's slice allocator hides leaks, and hands memory between threads where no sanitizer sees it.
# No sanitizer sees into the CUDA object either, so these builds try the program that has none.
sanitized = G_SLICE=always-malloc REFMINER_SANITIZER=$1 $(MAKE) --no-print-directory --keep-going \
	BUILD=$(BUILD)/$1 GRAMMAR_BUILD=$(GRAMMAR_BUILD) SANITIZE=$2 CFLAGS='$3 -g1' PRECOMPILE=1 NVCC=
comma := ,
# With these two sanitizers, -O1 takes longer to compile than it saves in the tests.
# Most of a test's time goes to starting and ending the program. That is quicker with the runtime linked in, as
# clang's is, and without the megabytes that describe each check: undefined behaviour traps, and shows its stack.
asan_make = ASAN_OPTIONS=handle_sigill=1:detect_stack_use_after_return=1 \
	$(call sanitized,asan,address$(comma)undefined,-Og -fsanitize-undefined-trap-on-error) \
	$(if $(is_gcc),LDFLAGS='-static-libasan -no-pie')
tsan_make = $(call sanitized,tsan,thread,-O1)

test-asan:
	+$(asan_make) test-unit test-cli

# These unit programs run several threads. The command-line tests that do say so in their names.
test-tsan:
	+$(tsan_make) test-unit ONLY='comparison join pipeline reader resolver'
	+$(tsan_make) test-cli ONLY=jobs
