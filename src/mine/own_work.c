#include "mine/own_work.h"

#include <glib.h>

/* An item's texts say what it is. Its locations are left out, as they differ between the analyses. */
static char *identity(const char *const *texts, size_t count)
{
    GString *all = g_string_new(NULL);
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(all, "%s\n", texts[i] ? texts[i] : "");
    return g_string_free(all, FALSE);
}

#define IDENTITY(...) identity((const char *[]){__VA_ARGS__}, COUNT_OF(((const char *[]){__VA_ARGS__})))

static char *finding_identity(const Finding *self)
{
    return IDENTITY(refactoring_name(self->type), self->description);
}

static char *type_change_identity(const TypeChange *self)
{
    return IDENTITY(self->element, self->visibility, self->class_name, self->name[0], self->name[1],
                    self->type[0], self->type[1], self->transformation);
}

static char *mapping_identity(const InvocationMapping *self)
{
    return IDENTITY(self->category, self->edit.text[0], self->edit.text[1], self->receiver_type[0],
                    self->method[0], self->method[1]);
}

static char *library_identity(const DependencyChange *self)
{
    return IDENTITY(self->group, self->artifact, self->from, self->to);
}

#define KEEP_SHARED(own, rival, identify)                                                                    \
    do {                                                                                                     \
        g_autoptr(GHashTable) shared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);         \
        FOR_EACH (item, (rival))                                                                             \
            g_hash_table_add(shared, identify(item));                                                        \
        uint32_t kept = 0;                                                                                   \
        FOR_EACH (item, (own)) {                                                                             \
            g_autofree char *name = identify(item);                                                          \
            if (g_hash_table_contains(shared, name))                                                         \
                (own).items[kept++] = *item;                                                                 \
        }                                                                                                    \
        (own).count = kept;                                                                                  \
    } while (0)

static void keep_shared_libraries(DependencyChangeList *own, DependencyChangeList rival)
{
    KEEP_SHARED(*own, rival, library_identity);
}

void keep_own_work(Analysis *own, const Analysis *rival)
{
    KEEP_SHARED(own->refactorings, rival->refactorings, finding_identity);
    KEEP_SHARED(own->type_changes, rival->type_changes, type_change_identity);
    KEEP_SHARED(own->invocation_mappings, rival->invocation_mappings, mapping_identity);
    keep_shared_libraries(&own->dependencies.added, rival->dependencies.added);
    keep_shared_libraries(&own->dependencies.removed, rival->dependencies.removed);
    keep_shared_libraries(&own->dependencies.updated, rival->dependencies.updated);
}
