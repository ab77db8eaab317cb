/* Type changes totalled by (from, to) pair, and those of them that a user asks for. */
#pragma once

#include "study/runs/runs.h"
#include "study/types/type_totals.h"

typedef struct TypeSelection {
    TextList from, to; /* as type_name_matches takes them; all if empty */
    uint64_t top, min_count, min_projects;
} TypeSelection;

typedef struct TypeListing {
    PairTotalList pairs;
    LibraryMigrationList libraries;
    bool with_edits; /* text and Markdown list each mapping, and not only a count for each category */
} TypeListing;

RunVisitor type_totals_visitor(TypeTotals *totals);
/* Finishes the totals first. */
TypeListing list_type_pairs(TypeTotals *totals, const TypeSelection *selection);
