AST_GREP_PACKAGE := tests/ast-grep/node_modules/.package-lock.json

.PHONY: test-ast-grep bench-rules

# The real ast-grep applies the files that `rules` writes.
test-ast-grep: all $(AST_GREP_PACKAGE)
	$(call python_tests,ast-grep)

# `make bench-rules CLONES=folder [ARGS='--only gson-truth --misses']`
bench-rules: $(PROGRAM) $(AST_GREP_PACKAGE)
	@$(if $(CLONES),,$(error Give CLONES=folder, where the clones are or may be put))
	@$(SCRIPT)/migrations $(PROGRAM) tests/ast-grep/node_modules/.bin/ast-grep $(call path,$(CLONES)) $(ARGS)

$(AST_GREP_PACKAGE): tests/ast-grep/package-lock.json
	@scripts/require --install grammar
	cd tests/ast-grep && npm ci
