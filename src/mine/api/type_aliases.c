#include "mine/api/type_aliases.h"

#include "mine/api/type_match.h"

#include <glib.h>

static const GuideElement *element_of(Arena *arena, const ApiTypeAlias *alias)
{
    if (!alias)
        return NULL;
    const char *name = text_copy(arena, alias->qualified);
    const GuideElement element = {.element = {MEMBER_TYPE_HEADER, name, .modifiers = MOD_PUBLIC},
                                  .class_title = name,
                                  .type = text_copy(arena, alias->written),
                                  .path = text_copy(arena, alias->file->path),
                                  .line = file_position(alias->file, alias->offset).line,
                                  .is_alias = true};
    return arena_copy(arena, &element, sizeof element);
}

static GuideEntry entry_of(Arena *arena, const ApiTypeAlias *old, const ApiTypeAlias *new)
{
    GuideEntry entry = {!old  ? API_ADDED
                        : new ? API_CHANGED
                              : API_REMOVED,
                        {element_of(arena, old), element_of(arena, new)},
                        .difference.is_breaking = old != NULL};
    entry.heading = entry.class_now = entry.side[old ? BEFORE : AFTER]->class_title;
    if (old && new)
        LIST_PUSH(arena, &entry.difference.details,
                  old->arity == new->arity
                      ? arena_format(arena, "stands for %s, not %s", new->written, old->written)
                      : arena_format(arena, "has %u type parameter%s, not %u", new->arity,
                                     new->arity == 1 ? "" : "s", old->arity));
    return entry;
}

/* The alias may have made way for its class, which has taken its name. */
static bool means_the_same(const ReleasePair *self, const ApiTypeAlias *old, const ApiTypeAlias *new)
{
    if (!new)
        return g_str_equal(name_now(self, old->target->raw.qualified.text), old->qualified);
    const TypeMatch match = {.releases = self, .follows_renames = true};
    return old->arity == new->arity &&types_match(&match, old->target, new->target);
}

static PointerList namesakes_in(const Release *release, const ApiTypeAlias *alias)
{
    return table_all(&release->aliases_by_name, name_of(alias->qualified).hash);
}

/* Each platform of a project may have its own. The one at the same path comes first, then one like it. */
static const ApiTypeAlias *successor_of(const ReleasePair *self, const ApiTypeAlias *old)
{
    const ApiTypeAlias *found = NULL;
    const PointerList all = namesakes_in(&self->release[AFTER], old);
    FOR_EACH (each, all) {
        const ApiTypeAlias *new = *each;
        if (g_str_equal(new->file->path, old->file->path))
            return new;
        found = !found || means_the_same(self, old, new) ? new : found;
    }
    return found;
}

GuideEntryList type_alias_changes(const ReleasePair *self)
{
    GuideEntryList entries = {0};
    FOR_EACH (old, self->release[BEFORE].aliases) {
        const ApiTypeAlias *new = successor_of(self, *old);
        if (!means_the_same(self, *old, new))
            LIST_PUSH(self->arena, &entries, entry_of(self->arena, *old, new));
    }
    FOR_EACH (new, self->release[AFTER].aliases)
        if (!namesakes_in(&self->release[BEFORE], *new).count)
            LIST_PUSH(self->arena, &entries, entry_of(self->arena, NULL, *new));
    return entries;
}
