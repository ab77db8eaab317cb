/* What `types`, `mappings`, `compare` and `list-types` show, in each of their formats. */
#pragma once

#include "report/formats/formats.h"
#include "study/compare/scoreboard.h"
#include "study/mappings/mappings.h"
#include "study/types/types.h"

#include <glib.h>

void type_listing_write(GString *out, const TypeListing *listing, Format format);
void call_totals_write(GString *out, CallTotalList calls, Format format);
void scoreboard_write(GString *out, const Scoreboard *self, Format format);
void refactoring_types_write(GString *out, Format format);

/* "Internal -> Jdk", with `arrow` between. */
const char *pair_namespaces_text(const PairTotal *pair, Arena *arena, const char *arrow);
/* "shop has 130; the limit is 120, from the baseline's 100". */
const char *verdict_text(const GateResult *verdict, Arena *arena);
/* With one decimal and a point, whatever the locale. */
const char *per_thousand_text(Arena *arena, uint64_t count, uint64_t commits);
