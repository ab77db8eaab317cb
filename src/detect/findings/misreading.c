#include "detect/findings/misreading.h"

#include "match/comparison.h"

/* A header that is not recognised as one is read as a new member. */
static bool is_misread_class(const Class *class)
{
    const Member *header = &class->type->header;
    if (!class->partner)
        return false;
    if (header->hash != class->partner->type->header.hash && member_syntax(header)->has_error)
        return true;
    FOR_EACH (each, class->changed) {
        const Unit *unit = *each;
        const bool in_header = unit->member->offset < header->end;
        if (unit->pairs.count && (!in_header || unit_is_unchanged(unit)))
            continue;
        const Declaration *syntax = member_syntax(unit->member);
        const bool may_be_class =
            unit->kind == MEMBER_INITIALIZER ||
            (unit->kind == MEMBER_CONSTRUCTOR && !name_equal(unit->member->name, class->type->name));
        if (in_header || may_be_class ? syntax->has_error : header_is_broken(syntax))
            return true;
    }
    return false;
}

Table misread_paths(Arena *arena, const Comparison *comparison)
{
    Table paths = {0};
    for (Side side = BEFORE; side <= AFTER; side++) {
        FOR_EACH (file, comparison->files[side])
            if (file_is_damaged(*file))
                table_add(&paths, arena, name_of((*file)->path).hash, *file);
        FOR_EACH (class, comparison->classes[side])
            if (is_misread_class(*class))
                table_add(&paths, arena, name_of((*class)->type->file->path).hash, *class);
    }
    return paths;
}

static bool keeps_name_and_nesting(const Class *class)
{
    for (; class; class = class->outer)
        if (!class->partner || !name_equal(class->type->name, class->partner->type->name) ||
            class->type->kind != class->partner->type->kind ||
            class->partner->outer != (class->outer ? class->outer->partner : NULL))
            return false;
    return true;
}

static bool stays_within(const Finding *finding, const Class *class)
{
    FOR_EACH (anchor, finding->anchors)
        if ((*anchor)->member->owner != class->type && (*anchor)->member->owner != class->partner->type)
            return false;
    return true;
}

/* What still counts in such a file is a change within a class's body, and a move of the class as it was. */
bool rests_on_misreading(const Table *paths, const Comparison *comparison, const Finding *finding)
{
    const Class *within = NULL;
    FOR_EACH (each, finding->anchors) {
        const Member *member = (*each)->member, *header = &member->owner->header;
        if (!is_misread(paths, member->owner->file))
            continue;
        const Class *class = class_of_type(comparison, (*each)->side, member->owner);
        if (!class || !keeps_name_and_nesting(class) ||
            (member->offset < header->end && header->hash != class->partner->type->header.hash))
            return true;
        within = member == header ? within : class;
    }
    return within && !stays_within(finding, within);
}
