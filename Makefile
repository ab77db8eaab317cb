# `make` builds build/refminer. docs/development.md lists the other targets, which are in make/*.mk.
BUILD ?= build
CFLAGS ?= -O2 -g
# LTO=0 links quickly, for the edit loop. LTO=once optimises the library once for the program and the unit tests.
LTO ?= 1
# A list for -fsanitize=, such as address,undefined. Give it a BUILD folder of its own.
SANITIZE ?=
# PRECOMPILE=1 compiles the common system headers once. A missing #include may then go unnoticed.
PRECOMPILE ?= 0

PACKAGES := libgit2 tree-sitter jansson glib-2.0 libxxhash zlib libzstd sqlite3 libdeflate $(if $(SANITIZE),,jemalloc)
# The C files of the npm packages that grammars/package.json pins.
GRAMMAR_SOURCES := $(addprefix grammars/node_modules/, \
	tree-sitter-java-orchard/src/parser.c \
	@tree-sitter-grammars/tree-sitter-kotlin/src/parser.c @tree-sitter-grammars/tree-sitter-kotlin/src/scanner.c \
	tree-sitter-python/src/parser.c tree-sitter-python/src/scanner.c)
# A release holds them, and so needs no npm.
GRAMMAR_GROUP := $(if $(filter-out $(wildcard $(GRAMMAR_SOURCES)),$(GRAMMAR_SOURCES)),grammar)
# They are mostly tables, and are compiled alike for every build, so the builds that make starts share them.
GRAMMAR_BUILD ?= $(BUILD)/grammars
GRAMMAR_OBJECTS := $(GRAMMAR_SOURCES:grammars/node_modules/%.c=$(GRAMMAR_BUILD)/%.o)
PROGRAM := $(BUILD)/refminer
LIBRARY := $(BUILD)/librefminer.a

PROJECT_CFLAGS := -std=gnu11 -Wall -Wextra -Isrc -pthread $(if $(SANITIZE),,-DWITH_JEMALLOC) \
	$(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(PACKAGES) 2>/dev/null))
PROJECT_LIBS := $(shell pkg-config --libs $(PACKAGES) 2>/dev/null) -lm -pthread

ifneq ($(SANITIZE),)
CODE_FLAGS := -fsanitize=$(SANITIZE) -fno-sanitize-recover=all -fno-omit-frame-pointer
else ifneq ($(filter 1 once,$(LTO)),)
CODE_FLAGS := -flto=auto
endif

PRECOMPILED := $(if $(filter 1,$(PRECOMPILE)),$(BUILD)/precompiled.h)

COMPILE = $(CC) $(PROJECT_CFLAGS) $(CODE_FLAGS) $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) $(CODE_FLAGS) $(CFLAGS) $(LDFLAGS)
LIBS = $(PROJECT_LIBS) $(LDLIBS)

SOURCES := $(sort $(shell find src -name '*.c'))
MAIN := $(BUILD)/src/cli/main.o
OBJECTS := $(filter-out $(MAIN),$(SOURCES:%.c=$(BUILD)/%.o)) $(GRAMMAR_OBJECTS)

quote = '$(subst ','\'',$1)'
# A path from the command line, as one word. Shells other than bash leave the ~ of NAME=~/path to us.
path = $(call quote,$(if $(filter ~/%,$(firstword $1)),$(HOME)/$(subst @~/,,@$1),$1))

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.PHONY: all library clean FORCE

# A fragment may add to OBJECTS, PROJECT_CFLAGS and PROJECT_LIBS.
include $(sort $(wildcard make/*.mk))

all: $(if $(wildcard src/cli/main.c),$(PROGRAM),library)

library: $(LIBRARY)

$(PROGRAM): $(MAIN) $(if $(filter once,$(LTO)),$(UNIT_LIBRARY),$(LIBRARY))
	$(LINK) -o $@ $^ $(LIBS)

$(LIBRARY): $(OBJECTS) $(BUILD)/objects.stamp
	@rm -f $@
	@$(AR) qcs $@ $(OBJECTS)

$(BUILD)/%.o: %.c $(BUILD)/flags.stamp $(PRECOMPILED:=.gch)
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(COMPILE) $(PRECOMPILED:%=-include %) -MMD -MP -c -o $@ $<

$(BUILD)/precompiled.h.gch: make/precompiled.h $(BUILD)/flags.stamp
	@cp $< $(basename $@)
	@$(COMPILE) -x c-header -o $@ $(basename $@)

$(GRAMMAR_OBJECTS): $(GRAMMAR_BUILD)/%.o: grammars/node_modules/%.c | $(BUILD)/flags.stamp
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(CC) $(CPPFLAGS) $(CFLAGS) -O2 -g0 -w -I$(<D) -c -o $@ $<

# They follow the lock file only where npm put them there; a release's copies are never fetched again.
$(GRAMMAR_SOURCES) &: $(if $(wildcard grammars/node_modules/.package-lock.json),grammars/package-lock.json)
	@scripts/require grammar
	cd grammars && npm ci
	@touch $(GRAMMAR_SOURCES)

# A stamp changes only when its text does, so that other flags or a removed file rebuild what they touch.
stamp = mkdir -p $(@D); echo $(call quote,$1) > $@.new; if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

$(BUILD)/flags.stamp: FORCE
	@scripts/require build
	@$(call stamp,$(COMPILE) $(LDFLAGS) $(LIBS))

$(BUILD)/objects.stamp: FORCE
	@$(call stamp,$(OBJECTS))

clean:
	rm -rf $(BUILD)

-include $(OBJECTS:.o=.d) $(MAIN:.o=.d)
