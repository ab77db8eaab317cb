/* Writes what `refminer types` shows. */
#pragma once

#include "report/write/format.h"
#include "study/type_totals.h"

#include <glib.h>

typedef struct TypeListing {
    PairTotalList pairs;
    LibraryMigrationList libraries;
    bool with_edits; /* text and Markdown list each mapping, and not only a count for each category */
} TypeListing;

void type_listing_write(GString *out, const TypeListing *listing, Format format);

/* "Internal -> Jdk", with `arrow` between. */
const char *pair_namespaces_text(const PairTotal *pair, Arena *arena, const char *arrow);
