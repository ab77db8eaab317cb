/* What `rules` shows, in each of its formats. */
#pragma once

#include "report/formats/formats.h"
#include "study/rules/rules.h"

void rules_write(GString *out, RewriteRuleList rules, Format format);
/* An ast-grep rule file. Returns how many of the rules it applies; a comment says why not for each other. */
uint32_t rules_write_ast_grep(GString *out, RewriteRuleList rules);

/* "$A starts with a string"; NULL if the rule has no condition. */
const char *rule_condition_text(const RewriteRule *rule, Arena *arena);
/* "12 instances in 2 commits of shop (12 test); 3 contradictions, 2 of them by narrower rules". */
const char *rule_evidence_text(const RewriteRule *rule, Arena *arena);
TextList tally_names(const Tally *tally, Arena *arena);
