/* Lookups among the known types. Each index is made when it is first asked, and then takes in the files that
 * have been read since. */
#include "check/referent.h"

#include <glib.h>

static void add(Project *self, Side side, IndexKind kind, uint64_t key, const void *value)
{
    Table *table = &self->indexes[side][kind].table;
    const PointerList known = table_all(table, key);
    if (!known.count || known.items[known.count - 1] != value)
        table_add(table, self->arena, key, value);
}

static uint64_t caseless_key(const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return name_of(lower).hash;
}

static void add_accessed(Project *self, Side side, const Member *member)
{
    if (is_component(member))
        add(self, side, INDEX_ACCESSED, caseless_key(member->name.text), member);
    for (int sets = 0; sets <= 1; sets++) {
        const TextList names = generated_accessors(self->arena, member, sets);
        FOR_EACH (name, names)
            add(self, side, INDEX_ACCESSED, caseless_key(*name), member);
    }
}

static void add_member(Project *self, Side side, IndexKind kind, const Member *member)
{
    const char *text = member->owner->file->text;
    uint64_t word = 0;
    if (kind == INDEX_METHODS && (member->kind == MEMBER_METHOD || is_component(member)))
        add(self, side, kind, member->name.hash, member);
    if (kind == INDEX_ACCESSED)
        add_accessed(self, side, member);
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
        add_member(self, side, kind, &type->header);
        FOR_EACH (member, type->members)
            add_member(self, side, kind, member);
    }
    return table_all(&index->table, kind == INDEX_ACCESSED ? caseless_key(name.text) : name.hash);
}
