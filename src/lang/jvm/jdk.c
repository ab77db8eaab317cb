#include "lang/jvm/jdk.h"

#include "base/list.h"
#include "base/memo.h"
#include "base/name.h"
#include "base/word_list.h"

#include <glib.h>
#include <string.h>

enum {
    REMEMBERED = 1024
};

/* In strcmp's order. */
static const JdkType types[] = {
#include "lang/jvm/jdk_types.inc"
};

typedef struct JdkResults {
    const char *type, *result, *methods;
} JdkResults;

/* By type, in the same order. */
static const JdkResults results[] = {
#include "lang/jvm/jdk_results.inc"
};

/* The first row whose name is not less than `name`; failing that, the last. */
static size_t first_row(size_t count, const char *(*name_at)(size_t), const char *name)
{
    size_t low = 0;
    for (size_t high = count - 1; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (strcmp(name_at(middle), name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static const char *type_at(size_t row)
{
    return types[row].name;
}

static const char *results_type_at(size_t row)
{
    return results[row].type;
}

static const JdkType *first_from(const char *name)
{
    return &types[first_row(COUNT_OF(types), type_at, name)];
}

const JdkType *jdk_type(const char *name)
{
    static MemoSlot known[REMEMBERED];
    const uint64_t key = name_of(name).hash;
    uint64_t place; /* from 1; 0 if there is none */
    if (!memo_recall(&place, MEMO_SLOT(known, key), key)) {
        const JdkType *type = first_from(name);
        place = strcmp(type->name, name) == 0 ? (uint64_t)(type - types) + 1 : 0;
        memo_keep(MEMO_SLOT(known, key), key, place);
    }
    return place ? &types[place - 1] : NULL;
}

bool jdk_has_package(const char *package)
{
    g_autofree char *prefix = g_strconcat(package, ".", NULL);
    return g_str_has_prefix(first_from(prefix)->name, prefix);
}

const char *jdk_result(const char *type, const char *method)
{
    for (const JdkResults *row = &results[first_row(COUNT_OF(results), results_type_at, type)];
         row < results + COUNT_OF(results) && g_str_equal(row->type, type); row++)
        if (is_among_words(method, row->methods))
            return row->result;
    return NULL;
}
