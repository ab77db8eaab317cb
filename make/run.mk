EXAMPLE := $(BUILD)/example
# Text, in a pipe too, unless ARGS says what to write.
RUN_FORMAT = $(if $(filter -o% --output% --format%,$(ARGS)),,--format text)

.PHONY: run

# `make run [REPO=path] [ARGS='more options']`. A second make builds, for the reason given in test.mk.
run:
	@scripts/require --install build $(GRAMMAR_GROUP) $(if $(REPO),,example)
	@$(MAKE) --no-print-directory all $(if $(REPO),,$(EXAMPLE)) >&2
	@$(PROGRAM) mine $(call path,$(or $(REPO),$(EXAMPLE))) $(RUN_FORMAT) $(ARGS)

$(EXAMPLE): scripts/example-history
	@mkdir -p $(@D)
	@rm -rf $@ $@.new
	@scripts/example-history $@.new && mv $@.new $@
