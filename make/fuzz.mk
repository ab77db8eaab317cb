# `make fuzz [ONLY=word] [FUZZ_SECONDS=600]` runs each tests/fuzz/fuzz_NAME.c under libFuzzer. It starts from
# tests/fuzz/seeds/NAME/ and with tests/fuzz/NAME.dict, where they exist. With FUZZ_SECONDS=0 it only replays.
FUZZ_SECONDS ?= 600
FUZZERS := $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*$(ONLY)*.c))
FUZZ_PROGRAMS := $(FUZZERS:%=$(BUILD)/tests/fuzz/fuzz_%)
FUZZ_RUNS := $(FUZZERS:%=run-fuzzer/%)

.PHONY: fuzz $(FUZZ_RUNS)

ifeq ($(FUZZ_SECONDS),0)
# A replay needs no coverage, so it shares the build of `make test-asan`.
FUZZ_MAKE = $(asan_make)
FUZZ_RUNTIME = $(shell clang -print-file-name=libclang_rt.fuzzer-$$(uname -m).a) -lstdc++
else
# Older clangs do not define the macro that the arena looks for.
FUZZ_MAKE = $(MAKE) --no-print-directory --keep-going BUILD=$(BUILD)/fuzz CC=clang NVCC= CFLAGS='-O1 -g' \
	CPPFLAGS=-D__SANITIZE_ADDRESS__=1 SANITIZE=fuzzer-no-link,address,undefined
FUZZ_RUNTIME = -fsanitize=fuzzer
endif

fuzz:
	@scripts/require --install build fuzz $(GRAMMAR_GROUP)
	+@$(FUZZ_MAKE) $(FUZZ_RUNS)

$(FUZZ_PROGRAMS): %: %.o $(LIBRARY)
	@echo "LINK $@"
	@$(LINK) -o $@ $^ $(FUZZ_RUNTIME) $(LIBS)

$(FUZZ_RUNS): run-fuzzer/%: $(BUILD)/tests/fuzz/fuzz_%
	@tests/fuzz/run $< $* $(FUZZ_SECONDS) $(BUILD)/$*

-include $(FUZZ_PROGRAMS:=.d)
