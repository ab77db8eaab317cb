/* Removed code is shown at what followed it: the next statement of its member that was kept, or the next
 * member that stayed in its class, or else the end of that member or class. */
#include "check/gaps.h"

#include <string.h>

/* Something that both versions have. */
typedef struct Landmark {
    uint64_t old; /* see position_key */
    const SourceFile *file;
    uint32_t offset;
} Landmark;

typedef LIST(Landmark) LandmarkList;

typedef struct GapFinder {
    Arena arena;
    const Comparison *comparison;
    Table classes;   /* the old ones, by path; outer ones first */
    Table new_files; /* by path */
    Table landmarks; /* by Unit or Class, in the old order */
} GapFinder;

static uint64_t position_key(Position position)
{
    return (uint64_t)position.line << 32 | position.column;
}

static uint64_t offset_key(const SourceFile *file, uint32_t offset)
{
    return position_key(file_position(file, offset));
}

static int compare_landmarks(const void *left, const void *right)
{
    const Landmark *a = left;
    const Landmark *b = right;
    const int order = a->old != b->old ? ORDER(a->old, b->old) : strcmp(a->file->path, b->file->path);
    return order ? order : ORDER(a->offset, b->offset);
}

static void add_statements(LandmarkList *out, GapFinder *self, Unit *unit)
{
    const PlacedPairList pairs = unit_statement_pairs(&self->arena, self->comparison, unit);
    FOR_EACH (placed, pairs) {
        const Member *old = placed->unit[BEFORE]->member;
        const Member *new = placed->unit[AFTER]->member;
        const Statement *const *statement = placed->pair->statement;
        if (old == unit->member)
            LIST_PUSH(
                &self->arena, out,
                (Landmark){offset_key(old->owner->file, old->offset + node_start(statement[BEFORE]->node)),
                           new->owner->file, new->offset + node_start(statement[AFTER]->node)});
    }
    if (unit->pairs.count) {
        const Member *partner = unit_partner(unit)->member;
        LIST_PUSH(&self->arena, out, (Landmark){UINT64_MAX, partner->owner->file, partner->end - 1});
    }
}

static void add_members(LandmarkList *out, GapFinder *self, const Class *class)
{
    if (!class->partner)
        return;
    const Type *partner = class->partner->type;
    FOR_EACH (unit, class->units)
        FOR_EACH (pair, (*unit)->pairs)
            if ((*pair)->code.unit[AFTER]->owner == class->partner)
                LIST_PUSH(&self->arena, out,
                          (Landmark){offset_key(class->type->file, (*unit)->member->offset), partner->file,
                                     (*pair)->code.unit[AFTER]->member->offset});
    const PointerList classes = table_all(&self->classes, name_of(class->type->file->path).hash);
    FOR_EACH (each, classes) {
        const Class *inner = *each;
        if (inner->outer == class && inner->partner && inner->partner->outer == class->partner)
            LIST_PUSH(&self->arena, out,
                      (Landmark){offset_key(class->type->file, inner->type->header.offset), partner->file,
                                 inner->partner->type->header.offset});
    }
    LIST_PUSH(&self->arena, out, (Landmark){UINT64_MAX, partner->file, partner->end ? partner->end - 1 : 0});
}

/* In the unit, or without one in the class. NULL if nothing that followed `at` is left. */
static const Landmark *next_landmark(GapFinder *self, const Class *class, Unit *unit, uint64_t at)
{
    const uint64_t key = unit ? pointer_key(unit) : pointer_key(class);
    LandmarkList *list = table_first(&self->landmarks, key);
    if (!list) {
        list = ARENA_NEW(&self->arena, LandmarkList);
        if (unit)
            add_statements(list, self, unit);
        else
            add_members(list, self, class);
        LIST_SORT(list, compare_landmarks);
        table_add(&self->landmarks, &self->arena, key, list);
    }
    uint32_t low = 0;
    for (uint32_t high = list->count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (list->items[middle].old < at)
            low = middle + 1;
        else
            high = middle;
    }
    return low < list->count ? &list->items[low] : NULL;
}

static Unit *unit_at(const Class *class, uint64_t at)
{
    for (uint32_t low = 0, high = class->units.count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        const Member *member = class->units.items[middle]->member;
        if (offset_key(class->type->file, member->end) <= at)
            low = middle + 1;
        else if (offset_key(class->type->file, member->offset) >= at)
            high = middle;
        else
            return class->units.items[middle];
    }
    return NULL;
}

/* Its file is NULL if nothing is left of the old one. */
static Landmark landmark_after(GapFinder *self, const Location *old)
{
    const uint64_t at = position_key((Position){old->start_line, old->start_column});
    const uint64_t path = name_of(old->path).hash;
    const SourceFile *file = table_first(&self->new_files, path);
    const PointerList classes = table_all(&self->classes, path);
    for (uint32_t i = classes.count; i > 0; i--) {
        const Class *class = classes.items[i - 1];
        const Type *type = class->type;
        file = file || !class->partner ? file : class->partner->type->file;
        if (at < offset_key(type->file, type->header.offset) || at >= offset_key(type->file, type->end))
            continue;
        Unit *unit = unit_at(class, at);
        const Landmark *next = unit ? next_landmark(self, class, unit, at) : NULL;
        next = next ? next : next_landmark(self, class, NULL, at);
        if (next)
            return *next;
    }
    return (Landmark){.file = file};
}

static const Location *point_at(Arena *arena, Landmark landmark)
{
    if (!landmark.file)
        return NULL;
    const Position at = file_position(landmark.file, landmark.offset);
    const Location location = {.path = arena_format(arena, "%s", landmark.file->path),
                               .start_line = at.line,
                               .end_line = at.line,
                               .start_column = at.column,
                               .end_column = at.column};
    return arena_copy(arena, &location, sizeof location);
}

void verdict_find_gaps(Verdict *self, Arena *arena, const Comparison *comparison)
{
    GapFinder finder = {.comparison = comparison};
    FOR_EACH (class, comparison->classes[BEFORE])
        table_add(&finder.classes, &finder.arena, name_of((*class)->type->file->path).hash, *class);
    FOR_EACH (file, comparison->files[AFTER])
        table_add(&finder.new_files, &finder.arena, name_of((*file)->path).hash, *file);
    const SourceFileList files = comparison->files[comparison->files[AFTER].count ? AFTER : BEFORE];
    const Landmark first_file = {.file = files.count ? files.items[0] : NULL};
    FOR_EACH (entry, self->unexplained)
        if (!entry->after)
            entry->gap = point_at(arena, entry->before ? landmark_after(&finder, entry->before) : first_file);
    arena_release(&finder.arena);
}
