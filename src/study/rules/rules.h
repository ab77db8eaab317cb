/* Mappings and adaptations, generalised into rewrite rules that are checked on their instances. */
#pragma once

#include "base/table.h"
#include "study/rules/rewrite_rule.h"

/* One edit of one commit. One that is both a mapping and an adaptation comes once. */
typedef struct RuleSighting {
    const RuleInstance *instance;
    const CommitRef *ref;
    CodeScope scope;
    bool is_call;   /* among the commit's invocation mappings */
    uint32_t index; /* among those; or else that of its type change */
} RuleSighting;

/* Set `arena`; the rest starts zeroed. It keeps the CommitRefs, so the visitor must not forget commits. */
typedef struct RuleBook {
    Arena *arena;
    RewriteRuleList rules; /* the best supported first, once finished */
    LIST(RuleSighting) sightings;
    uint64_t without_template; /* findings of reports that have no such field */
    RuleInstanceList instances;
    Table index;
} RuleBook;

RunVisitor rule_book_visitor(RuleBook *self);
void rule_book_add(RuleBook *self, const CommitRef *ref, const json_t *commit);
void rule_book_finish(RuleBook *self);
/* The `top` best supported of those with at least `min_count` instances. */
RewriteRuleList rule_book_list(const RuleBook *self, uint64_t top, uint64_t min_count);

/* Why a tool should not apply the rule by itself, as the end of a sentence; NULL if it may. */
const char *rule_doubt(const RewriteRule *self);
