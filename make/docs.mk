.PHONY: docs

docs: $(PROGRAM)
	scripts/refactorings-page $(PROGRAM) > $(BUILD)/refactorings.md
	cp $(BUILD)/refactorings.md docs/refactorings.md
	scripts/diff-picture $(PROGRAM) fixtures/cases/edit-within-extracted-code > $(BUILD)/diff.svg
	cp $(BUILD)/diff.svg docs/diff.svg
