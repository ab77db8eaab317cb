PREFIX ?= /usr/local
# Debian's zsh reads vendor-completions under /usr, and site-functions elsewhere.
ZSH_COMPLETIONS ?= share/zsh/site-functions
VERSION := $(shell sed -n 's/.*REFMINER_VERSION "\(.*\)"/\1/p' src/base/version.h)
RELEASE := refminer-$(VERSION)

GENERATED := $(addprefix $(BUILD)/generated/,man bash zsh fish)
# Each installed file as SOURCE:PATH, so that install and uninstall cannot disagree.
INSTALLED = $(PROGRAM):bin/refminer \
	$(BUILD)/generated/man:share/man/man1/refminer.1 \
	$(BUILD)/generated/bash:share/bash-completion/completions/refminer \
	$(BUILD)/generated/zsh:$(ZSH_COMPLETIONS)/_refminer \
	$(BUILD)/generated/fish:share/fish/vendor_completions.d/refminer.fish \
	$(foreach file,$(wildcard *.md) LICENSE NOTICE $(call files_in,docs),$(file):share/doc/refminer/$(file)) \
	$(foreach file,$(call files_in,workflow),$(file):share/refminer/$(file))
files_in = $(sort $(shell find $1 -type f ! -name '*.pyc'))
root = $(call path,$(DESTDIR))$(call path,$(PREFIX))

.PHONY: install uninstall dist deb

$(GENERATED): $(PROGRAM)
	@mkdir -p $(@D)
	$(PROGRAM) generate $(@F) > $@

install: $(PROGRAM) $(GENERATED)
	@set -e; for each in $(INSTALLED); do \
		if [ -x $${each%:*} ]; then mode=755; else mode=644; fi; \
		target=$(root)/$${each#*:}; \
		(umask 022 && mkdir -p "$${target%/*}"); \
		install -m $$mode $${each%:*} "$$target"; \
	done
	@echo Installed refminer under $(root)

uninstall:
	@set -e; for each in $(INSTALLED); do rm -f $(root)/$${each#*:}; done
	rm -rf $(root)/share/doc/refminer $(root)/share/refminer

# The tracked files and the grammars. The same commit gives the same bytes.
dist: $(GRAMMAR_SOURCES)
	@mkdir -p $(BUILD)
	git ls-files -z > $(BUILD)/dist-files
	printf '%s\0' $(GRAMMAR_SOURCES) \
		$(foreach src,$(sort $(dir $(GRAMMAR_SOURCES))),$(src)tree_sitter/*.h $(src:src/=LICENSE)) >> $(BUILD)/dist-files
	tar --create --file $(BUILD)/$(RELEASE).tar.gz --use-compress-program 'gzip -9n' \
		--transform 's,^,$(RELEASE)/,S' --owner=0 --group=0 --numeric-owner --mode=go=rX \
		--mtime=@$$(git log -1 --format=%ct) --null --files-from $(BUILD)/dist-files

deb: $(PROGRAM) $(GENERATED)
	@scripts/require deb
	rm -rf $(BUILD)/deb
	@$(MAKE) --no-print-directory install DESTDIR=$(BUILD)/deb/debian/refminer PREFIX=/usr \
		ZSH_COMPLETIONS=share/zsh/vendor-completions
	scripts/pack-deb $(BUILD)/deb $(VERSION) $(BUILD)
