# `make fuzz [ONLY=word] [FUZZ_SECONDS=600]` runs each tests/fuzz/fuzz_NAME.c under libFuzzer. It starts from
# tests/fuzz/seeds/NAME/ and with tests/fuzz/NAME.dict, where they exist. With FUZZ_SECONDS=0 it only replays.
FUZZ_SECONDS ?= 600
# A replay is over sooner than an optimised build.
FUZZ_OPTIMISATION := $(if $(filter 0,$(FUZZ_SECONDS)),-O0,-O1)
FUZZERS := $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*$(ONLY)*.c))
FUZZ_PROGRAMS := $(FUZZERS:%=$(BUILD)/tests/fuzz/fuzz_%)
FUZZ_RUNS := $(FUZZERS:%=run-fuzzer/%)

.PHONY: fuzz $(FUZZ_RUNS)

# Older clangs do not define the macro that the arena looks for.
fuzz:
	@scripts/require --install build fuzz $(GRAMMAR_GROUP)
	@$(MAKE) --no-print-directory --keep-going BUILD=$(BUILD)/fuzz CC=clang NVCC= CFLAGS='$(FUZZ_OPTIMISATION) -g1' \
		CPPFLAGS=-D__SANITIZE_ADDRESS__=1 SANITIZE=fuzzer-no-link,address,undefined $(FUZZ_RUNS)

$(FUZZ_PROGRAMS): %: %.o $(LIBRARY)
	@echo "LINK $@"
	@$(LINK) -fsanitize=fuzzer -o $@ $^ $(LIBS)

$(FUZZ_RUNS): run-fuzzer/%: $(BUILD)/tests/fuzz/fuzz_%
	@tests/fuzz/run $< $* $(FUZZ_SECONDS) $(BUILD)/$*

-include $(FUZZ_PROGRAMS:=.d)
