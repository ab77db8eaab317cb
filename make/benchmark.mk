ACCURACY := $(BUILD)/accuracy
SCRIPT := PYTHONDONTWRITEBYTECODE=1 benchmark

.PHONY: accuracy fit bench bench-growth soak

# The labels and the corpus are kept until `make clean`. LABELS= and CORPUS= name ready ones.
accuracy_labels = $(or $(LABELS),$(ACCURACY)/labels$(if $(PEER),-with-peer).jsonl)
accuracy_corpus = $(or $(CORPUS),$(ACCURACY)/corpus.git)
needs_clone = $(if $(CLONE),,$(error Give CLONE=path, a clone of github.com/tsantalis/RefactoringMiner))

# `make accuracy CLONE=path [PEER=command] [ARGS='--by-type']`
accuracy: $(PROGRAM) $(if $(LABELS),,$(accuracy_labels)) $(if $(CORPUS),,$(accuracy_corpus))
	$(SCRIPT)/score $(PROGRAM) $(call path,$(accuracy_corpus)) $(call path,$(accuracy_labels)) $(ARGS)

# `make fit CLONE=path CLONES='clones/{owner}/{name}' [PEER=command] [ARGS=--by-type]`
fit: $(PROGRAM) $(if $(LABELS),,$(accuracy_labels)) $(if $(CORPUS),,$(accuracy_corpus)) $(ACCURACY)/ordinary.jsonl
	@scripts/require fit
	$(SCRIPT)/fit $(PROGRAM) --data $(call path,$(accuracy_corpus)) $(call path,$(accuracy_labels)) \
		--data $(ACCURACY)/ordinary.git $(ACCURACY)/ordinary.jsonl $(ARGS)

$(ACCURACY)/ordinary.jsonl: benchmark/ordinary-commits.tsv.xz
	@$(if $(CLONES),,$(error Give CLONES='folder/{owner}/{name}', where the projects of $< are cloned))
	@mkdir -p $(@D) && rm -rf $(@D)/ordinary.git
	$(SCRIPT)/build-ordinary $(call path,$(CLONES)) $(@D)/ordinary.git $@

$(ACCURACY)/labels.jsonl:
	@$(needs_clone)mkdir -p $(@D)
	$(SCRIPT)/make-labels $(call path,$(CLONE)) > $@

$(ACCURACY)/corpus.git: $(if $(LABELS),,$(ACCURACY)/labels.jsonl)
	@$(needs_clone)rm -rf $@ $@.new
	$(SCRIPT)/build-corpus $(call path,$(CLONE)) $@.new $(call path,$(or $(LABELS),$<))
	@mv $@.new $@

$(ACCURACY)/labels-with-peer.jsonl: $(ACCURACY)/labels.jsonl $(if $(CORPUS),,$(accuracy_corpus))
	$(SCRIPT)/add-peer $(call path,$(PEER)) $(call path,$(accuracy_corpus)) $< > $@

# `make bench REPO=path [PEER=command] [CORPUS=path] [ARGS='--runs 1']`
bench: $(PROGRAM)
	@$(if $(REPO),,$(error Give REPO=path, a git repository of Java code))
	@$(SCRIPT)/speed $(PROGRAM) $(call path,$(REPO)) $(if $(PEER),--peer $(call path,$(PEER))) \
		$(if $(CORPUS),--corpus $(call path,$(CORPUS))) $(ARGS)

# `make bench-growth [ARGS='--runs 1 --only arrays']`
bench-growth: $(PROGRAM)
	@$(SCRIPT)/growth $(PROGRAM) $(ARGS)

# `make soak [LIST=file] [ARGS='--only jflex']`. The clones are kept until `make clean`.
soak: $(PROGRAM)
	@scripts/require --install soak
	@$(SCRIPT)/soak $(PROGRAM) $(call path,$(or $(LIST),benchmark/soak.tsv)) $(BUILD)/soak $(ARGS)
