/* The rewrite rules of one report, as `refminer rules` finds them, with the commits that they come from. */
#pragma once

#include "study/compare/cause_list.h"
#include "study/compare/rule.h"
#include "study/rules/rules.h"

/* A zeroed one is empty. It must not move while it is in use. */
typedef struct RunRewrites {
    Arena arena;
    RuleBook book;
    TextList categories; /* of each of the book's sightings; NULL for an adaptation */
    uint32_t first_new;  /* the sightings before it are the baseline's too */
} RunRewrites;

void rewrites_add(RunRewrites *self, const CommitRef *ref, const json_t *commit);
/* Of a finished book. Adds the rules that make up the condition's count, and for a count of rules, the
 * commits that have their instances. */
void rewrites_blame(Blame *out, Arena *arena, const RunRewrites *self, const GateCondition *condition,
                    uint64_t min_count);
/* Leaves it empty. */
void rewrites_release(RunRewrites *self);
