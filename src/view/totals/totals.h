/* What `types`, `mappings`, `compare` and `list-types` show, in each of their formats. */
#pragma once

#include "report/formats/formats.h"
#include "study/compare/scoreboard.h"
#include "study/mappings/mappings.h"
#include "study/types/types.h"

#include <glib.h>

void type_listing_write(GString *out, const TypeListing *listing, Format format);
void call_totals_write(GString *out, CallTotalList calls, Format format);

typedef struct ScoreboardStyle {
    Format format;
    Metric per;        /* what the rates beside the counts are of */
    bool changed_only; /* no row that is as in the baseline, or without one, the same in each column */
} ScoreboardStyle;

void scoreboard_write(GString *out, const Scoreboard *self, ScoreboardStyle style);
void refactoring_types_write(GString *out, Format format);

/* "shop has 130; the limit is 120, from the baseline's 100". */
const char *verdict_text(const GateResult *verdict, Arena *arena);
/* "3f2a91c0 adds 145: Migrate to AssertJ https://...". */
const char *cause_text(const Cause *cause, Arena *arena);
/* {"key": [...]} with an item a line, or in JSON Lines just the items. `item_json` gives a new reference. */
void write_json_items(GString *out, Format format, const char *key, const void *list, uint32_t count,
                      json_t *(*item_json)(const void *list, uint32_t index));
/* Three cells: main, test and generated. */
void grid_add_scopes(Grid *grid, const uint64_t by_scope[SCOPE_COUNT]);
/* " (12 main, 3 test)"; "" if all are in main code. */
const char *scopes_text(const uint64_t by_scope[SCOPE_COUNT], Arena *arena);
/* With one decimal and a point, whatever the locale. */
const char *per_thousand_text(Arena *arena, uint64_t count, uint64_t base);
