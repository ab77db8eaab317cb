# `make` builds build/refminer. docs/development.md lists the other targets, which are in make/*.mk.
BUILD ?= build
CFLAGS ?= -O2 -g
# LTO=0 links quickly, for the edit loop.
LTO ?= 1
# A list for -fsanitize=, such as address,undefined. Give it a BUILD folder of its own.
SANITIZE ?=

PACKAGES := libgit2 tree-sitter jansson glib-2.0 libxxhash zlib libzstd sqlite3 libdeflate $(if $(SANITIZE),,jemalloc)
GRAMMAR := grammars/node_modules/tree-sitter-java-orchard/src
# A release holds the generated parser, and so needs no npm.
GRAMMAR_GROUP := $(if $(wildcard $(GRAMMAR)/parser.c),,grammar)
PROGRAM := $(BUILD)/refminer
LIBRARY := $(BUILD)/librefminer.a

PROJECT_CFLAGS := -std=gnu11 -Wall -Wextra -Isrc -pthread $(if $(SANITIZE),,-DWITH_JEMALLOC) \
	$(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(PACKAGES) 2>/dev/null))
PROJECT_LIBS := $(shell pkg-config --libs $(PACKAGES) 2>/dev/null) -lm -pthread

ifneq ($(SANITIZE),)
CODE_FLAGS := -fsanitize=$(SANITIZE) -fno-sanitize-recover=all -fno-omit-frame-pointer
else ifeq ($(LTO),1)
CODE_FLAGS := -flto=auto
endif

COMPILE = $(CC) $(PROJECT_CFLAGS) $(CODE_FLAGS) $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) $(CODE_FLAGS) $(CFLAGS) $(LDFLAGS)
LIBS = $(PROJECT_LIBS) $(LDLIBS)

SOURCES := $(sort $(shell find src -name '*.c'))
MAIN := $(BUILD)/src/cli/main.o
OBJECTS := $(filter-out $(MAIN),$(SOURCES:%.c=$(BUILD)/%.o)) $(BUILD)/grammar.o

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

$(PROGRAM): $(MAIN) $(LIBRARY)
	$(LINK) -o $@ $^ $(LIBS)

$(LIBRARY): $(OBJECTS) $(BUILD)/objects.stamp
	@rm -f $@
	@$(AR) qcs $@ $(OBJECTS)

$(BUILD)/%.o: %.c $(BUILD)/flags.stamp
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(COMPILE) -MMD -MP -c -o $@ $<

$(BUILD)/grammar.o: $(GRAMMAR)/parser.c | $(BUILD)/flags.stamp
	$(CC) $(CPPFLAGS) $(CFLAGS) -I$(GRAMMAR) -c -o $@ $<

# It follows the lock file only where npm put it there; a release's copy is never fetched again.
$(GRAMMAR)/parser.c: $(if $(wildcard grammars/node_modules/.package-lock.json),grammars/package-lock.json)
	@scripts/require grammar
	cd grammars && npm ci
	@touch $@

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
