/* What all totals are made of: counts by name, and the commits that support a finding. */
#pragma once

#include "base/list.h"
#include "source/code_scope.h"

#include <jansson.h>
#include <stdbool.h>

typedef struct NamedCount {
    const char *name;
    uint64_t count;
} NamedCount;

/* For few distinct names: it is searched in order. */
typedef LIST(NamedCount) Tally;

/* Copies a new name into `arena`. */
void tally_add(Tally *self, Arena *arena, const char *name, uint64_t count);
/* NULL if the name was never added. Ignores case. */
const NamedCount *tally_find(const Tally *self, const char *name);
uint64_t tally_count(const Tally *self, const char *name);
uint64_t tally_total(const Tally *self);
/* Largest first, then by name. */
void tally_sort(Tally *self);
json_t *tally_json(const Tally *self);

typedef struct Run Run;

/* One commit of one report. */
typedef struct CommitRef {
    const Run *run;
    const char *sha; /* empty where two folders were compared */
    uint32_t index;  /* in its report */
} CommitRef;

typedef struct Support {
    uint64_t count;
    uint64_t by_scope[SCOPE_COUNT];
    LIST(const CommitRef *) commits; /* in the order read, each once */
} Support;

void support_add(Support *self, Arena *arena, const CommitRef *ref, const json_t *finding);
void support_count(Support *self, Arena *arena, const CommitRef *ref, CodeScope scope);
/* Distinct, in the order read. */
TextList support_shas(const Support *self, Arena *arena);
TextList support_projects(const Support *self, Arena *arena);

CodeScope scope_of_finding(const json_t *finding);
/* The commit that completes a finding across commits; "" for any other finding. */
const char *completing_commit(const json_t *finding);
/* {"main": 3, "test": 1, "generated": 0} */
json_t *scopes_json(const uint64_t by_scope[SCOPE_COUNT]);
/* Copies of the texts in the list `object.key`, which may be absent. */
TextList field_texts(Arena *arena, const json_t *object, const char *key);
json_t *texts_json(TextList texts);
/* Hashes the texts up to a NULL, as a key for a Table. */
uint64_t texts_key(const char *first, ...) __attribute__((sentinel));
/* The category's name as we spell it. */
const char *mapping_category(const char *name);
