/* Lookups among the known types. Each index is made when it is first asked, and then takes in the files that
 * have been read since. */
#include "check/referent.h"

#include <glib.h>
#include <string.h>

static void add(Project *self, Side side, IndexKind kind, uint64_t key, const void *value)
{
    Table *table = &self->indexes[side][kind].table;
    const PointerList known = table_all(table, key);
    if (!known.count || known.items[known.count - 1] != value)
        table_add(table, self->arena, key, value);
}

/* Equal for a field and all that may be its accessors. */
static uint64_t stem_key(Name name)
{
    g_autofree char *lower = g_ascii_strdown(name.text, -1);
    const char *stem = lower;
    while (g_str_has_prefix(stem, "get") || g_str_has_prefix(stem, "set") || g_str_has_prefix(stem, "is"))
        stem += *stem == 'i' ? strlen("is") : strlen("get");
    return name_of(stem).hash;
}

static void add_member(Project *self, Side side, IndexKind kind, const Member *member)
{
    const char *text = member->owner->file->text;
    uint64_t word = 0;
    if (kind == INDEX_METHODS && (member->kind == MEMBER_METHOD || is_component(member)))
        add(self, side, kind, member->name.hash, member);
    if (kind == INDEX_ACCESSED && (is_component(member) || has_lombok_accessors(member)))
        add(self, side, kind, stem_key(member->name), member);
    for (const char *at = text + member->offset;
         kind == INDEX_MENTIONS && next_word(&word, &at, text + member->end);)
        add(self, side, kind, word, member);
}

PointerList project_look_up(Project *self, Side side, IndexKind kind, Name name)
{
    Index *index = &self->indexes[side][kind];
    for (; index->types < self->known_types[side].count; index->types++) {
        const Type *type = self->known_types[side].items[index->types];
        const MeaningList supertypes = kind == INDEX_HEIRS
                                           ? site_supertypes((NameSite){self, side, &type->header}, type)->all
                                           : (MeaningList){0};
        FOR_EACH (each, supertypes)
            add(self, side, kind, each->qualified.hash, type);
        FOR_EACH (member, type->members)
            add_member(self, side, kind, member);
    }
    return table_all(&index->table, kind == INDEX_ACCESSED ? stem_key(name) : name.hash);
}
