/* What `similar` asks of a catalog: pairs of methods, the methods most like a query, or clone groups. */
#pragma once

#include "mine/catalog/groups.h"

typedef struct SearchOptions {
    uint32_t threshold;
    uint64_t top;       /* pairs, pairs for each query, or groups */
    uint64_t max_pairs; /* that may be held at once */
    bool between;       /* only across sources */
    bool distinct;      /* no versions or overloads of one method */
    bool existing;      /* only groups of which at least two methods exist */
} SearchOptions;

/* Zero all but the options, its own and the catalog's, to begin. */
typedef struct SimilarSearch {
    SearchOptions options;
    Catalog catalog;
    uint32_t query_count;  /* the catalog's first entries */
    Matches matches;       /* of the catalog's sets */
    CloneGroupList groups; /* if the catalog is read `by_method` */
} SimilarSearch;

/* Before any source is added. Each method in the file becomes a query. */
bool search_add_queries(SimilarSearch *self, const char *path, Error *error);
/* Once every source has been added to the catalog. */
bool search_run(SimilarSearch *self, Error *error);
void search_release(SimilarSearch *self);
