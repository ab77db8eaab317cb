# The site's style sheets and scripts are embedded as C arrays, named after their files.
SITE_ASSETS := $(sort $(wildcard src/view/site/assets/*.css src/view/site/assets/*.js))
OBJECTS += $(BUILD)/site_assets.o

$(BUILD)/site_assets.c: $(SITE_ASSETS)
	@mkdir -p $(@D)
	@for file in $^; do \
		echo "const unsigned char $$(basename $$file | tr . _)[] = {"; \
		od -An -v -tu1 $$file | sed 's/[0-9][0-9]*/&,/g'; \
		echo '0};'; \
	done > $@

$(BUILD)/site_assets.o: $(BUILD)/site_assets.c $(BUILD)/flags.stamp
	@$(COMPILE) -c -o $@ $<
