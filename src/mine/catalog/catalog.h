/* The methods that `similar` compares, and their feature sets, from any number of sources. */
#pragma once

#include "base/table.h"
#include "mine/method_changes.h"
#include "similar/join.h"
#include "source/filter.h"
#include "source/git/history.h"

#define NO_SET UINT32_MAX

/* A method version, or a row of a corpus. */
typedef struct CatalogEntry {
    const char *source; /* as the user named it; one pointer for each source */
    const char *id;
    const char *title;  /* a row's, or NULL */
    const char *commit; /* the first that holds it, or NULL outside a history */
    const char *path;   /* this and the next two are NULL for a row */
    const char *class_name;
    const char *name;
    const char *text;              /* only with `keep_texts` */
    uint32_t start_line, end_line; /* a row's are its line in the corpus */
    uint32_t token_count;
    uint32_t set;    /* its features' number; NO_SET for a current version that is too short */
    uint32_t method; /* the number that its other versions have too, with `by_method` */
    bool is_current; /* it is in a folder or a corpus, or at the end of a history */
} CatalogEntry;

typedef struct CatalogOptions {
    ReaderOptions reader; /* with no cache */
    PathFilter filter;
    Range range;
    TextList real_sources; /* without links; a file belongs to the innermost that holds it */
    uint32_t min_tokens;
    unsigned threads;
    bool keep_texts;
    /* Follow each method of a history: it then has an entry wherever a version of it arrives, and one more if
     * it exists at the end. A source's entries with equal features share one set. */
    bool by_method;
    Joiner *joiner; /* is told as the catalog grows; or NULL */
} CatalogOptions;

/* Zero all but `options` to begin. */
typedef struct Catalog {
    CatalogOptions options;
    Arena arena;
    LIST(CatalogEntry) entries;
    CatalogEntry last;       /* a copy of the newest */
    FeatureSets sets;        /* one for each entry, unless `by_method` */
    IndexList first_entries; /* by set */
    Table set_numbers;       /* from 1, by source and features */
    uint32_t method_count, history_count;
    uint64_t too_short;
    TextList skipped; /* files that could not be scanned, each with the reason */
} Catalog;

static inline const CatalogEntry *catalog_entry_of(const Catalog *self, uint32_t set)
{
    return &self->entries.items[self->first_entries.items[set]];
}

/* Each version once, where it first appears. A method that moves unchanged is not new; a copy is. */
bool catalog_add_history(Catalog *self, const char *path, Error *error);
bool catalog_add_folder(Catalog *self, const char *path, Error *error);
/* A source file's methods. If it is only a fragment, all of its text is one method. */
bool catalog_add_file(Catalog *self, const char *path, Error *error);
/* Any part of a method. The entry's texts, but for `source`, are copied, and its token count is filled in. */
bool catalog_add_text(Catalog *self, CatalogEntry entry, Bytes text, Error *error);
/* `where` has the source, any commit, the method, `is_current`, and as its id the method's file, as the user
 * would name it. The features must last as long as the catalog. */
bool catalog_add_method(Catalog *self, CatalogEntry where, const MethodVersion *version, FeatureSet features,
                        Error *error);
/* Tells the joiner how large the catalog is, with so much still to be added. */
bool catalog_expect(Catalog *self, uint64_t more_sets, uint64_t more_features, Error *error);
void catalog_release(Catalog *self);
