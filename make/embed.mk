# The site's style sheets and scripts, and the matcher's weights, are embedded as C arrays, named after their files.
EMBEDDED := $(sort $(wildcard src/view/site/assets/*.css src/view/site/assets/*.js)) src/match/clues/weights.ini
OBJECTS += $(BUILD)/embedded.o

$(BUILD)/embedded.c: $(EMBEDDED)
	@mkdir -p $(@D)
	@for file in $^; do \
		echo "const unsigned char $$(basename $$file | tr . _)[] = {"; \
		od -An -v -tu1 $$file | sed 's/[0-9][0-9]*/&,/g'; \
		echo '0};'; \
	done > $@

$(BUILD)/embedded.o: $(BUILD)/embedded.c $(BUILD)/flags.stamp
	@$(COMPILE) -c -o $@ $<
