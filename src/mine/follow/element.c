#include "mine/follow/element.h"

#include "detect/api/api_change.h"

#include <glib.h>
#include <string.h>

enum {
    MOST_RECAST_MEMBERS = 1000 /* of a class that is searched, once for each constant */
};

static uint64_t name_key(const Member *member)
{
    return hash_combine(member->kind, member->name.hash);
}

ElementId element_id(const Member *member)
{
    ElementId id = {member->owner->qualified.hash, name_key(member), 0};
    if (member->kind == MEMBER_METHOD || member->kind == MEMBER_CONSTRUCTOR)
        FOR_EACH (parameter, member_syntax(member)->parameters)
            id.parameters = hash_combine(id.parameters, (*parameter)->type.hash);
    return id;
}

ElementId element_id_in(const Type *owner, const Member *member)
{
    ElementId id = element_id(member);
    id.owner = owner->qualified.hash;
    if (name_equal(member->name, member->owner->name))
        id.name = hash_combine(member->kind, owner->name.hash);
    return id;
}

const Member *element_in_file(const SourceFile *file, ElementId id)
{
    FOR_EACH (type, file->types) {
        if (type->qualified.hash != id.owner)
            continue;
        if (name_key(&type->header) == id.name)
            return &type->header;
        FOR_EACH (member, type->members)
            if (name_key(member) == id.name && element_id(member).parameters == id.parameters)
                return member;
    }
    return NULL;
}

static CounterpartList of_class(Arena *arena, const Comparison *comparison, const Class *class)
{
    CounterpartList found = {0};
    if (class->partner)
        LIST_PUSH(arena, &found, (Counterpart){&class->partner->type->header, KINDRED_SAME, NULL});
    for (uint32_t i = 0; class->grouped && i < comparison->class_groups.count; i++) {
        const ClassGroup *group = &comparison->class_groups.items[i];
        FOR_EACH (part, group->many)
            if (group->one == class || *part == class)
                LIST_PUSH(arena, &found,
                          (Counterpart){&(*part == class ? group->one : *part)->type->header, KINDRED_GROUPED,
                                        NULL});
    }
    return found;
}

static void add_unit(CounterpartList *found, Arena *arena, const Unit *other, Kindred kindred,
                     const UnitPair *pair)
{
    if (!other->host)
        LIST_PUSH(arena, found, (Counterpart){other->member, kindred, pair});
}

static bool is_lone_constant(const Unit *unit)
{
    return !unit->pairs.count && unit_is_field(unit) &&
           (unit->kind == MEMBER_ENUM_CONSTANT || unit->owner->type->kind != TYPE_CLASS ||
            (unit_syntax((Unit *)unit)->modifiers & MOD_STATIC));
}

/* The enum's name may stand for a prefix, as when COLOR_RED becomes Color.RED. */
static const Unit *recast_in(const Class *class, const Unit *unit)
{
    const bool is_enum = unit->kind == MEMBER_ENUM_CONSTANT;
    if (class->units.count > MOST_RECAST_MEMBERS || (!is_enum && class->type->kind != TYPE_ENUM))
        return NULL;
    const Unit *found = NULL;
    FOR_EACH (other, class->units) {
        if ((*other)->kind != (is_enum ? MEMBER_FIELD : MEMBER_ENUM_CONSTANT))
            continue;
        const char *field = (is_enum ? *other : unit)->name.text,
                   *constant = (is_enum ? unit : *other)->name.text;
        if (!g_str_has_suffix(field, constant) || !is_lone_constant(*other))
            continue;
        const size_t prefix = strlen(field) - strlen(constant);
        if (!prefix)
            return *other;
        if (field[prefix - 1] == '_' &&
            (!found || (strlen((*other)->name.text) < strlen(found->name.text)) == is_enum))
            found = *other;
    }
    return found;
}

static bool has_recast_neighbour(const Class *class, const Unit *unit)
{
    const UnitList units = unit->owner->units;
    for (uint32_t i = unit->position ? unit->position - 1 : 1; i <= unit->position + 1 && i < units.count;
         i += 2)
        if (is_lone_constant(units.items[i]) && recast_in(class, units.items[i]))
            return true;
    return false;
}

/* The two share no code, so the comparison does not pair them. Between two classes, one name may be chance.
 */
static const Unit *recast_constant(const Comparison *comparison, const Unit *unit)
{
    if (!is_lone_constant(unit))
        return NULL;
    const Unit *found = unit->owner->partner ? recast_in(unit->owner->partner, unit) : NULL;
    if (found)
        return found;
    FOR_EACH (class, comparison->classes[other_side(unit->side)]) {
        const Unit *other = recast_in(*class, unit);
        if (!other || !has_recast_neighbour(*class, unit))
            continue;
        if (found)
            return NULL;
        found = other;
    }
    return found;
}

CounterpartList element_counterparts(Arena *arena, const Comparison *comparison, Side side,
                                     const Member *member)
{
    if (member->kind == MEMBER_TYPE_HEADER)
        return of_class(arena, comparison, class_of_type(comparison, side, member->owner));
    CounterpartList found = {0};
    const Unit *unit = unit_of_member(comparison, side, member);
    for (int moved = 0; moved <= 1; moved++)
        FOR_EACH (pair, unit->pairs)
            if ((*pair)->moved == moved)
                add_unit(&found, arena, (*pair)->code.unit[other_side(side)],
                         (*pair)->grouped ? KINDRED_GROUPED : KINDRED_SAME, *pair);
    const Member *target =
        !found.count && side == BEFORE ? forwarded_to(&(const Node *){NULL}, comparison, member) : NULL;
    if (target)
        LIST_PUSH(arena, &found, (Counterpart){target, KINDRED_FORWARDED, NULL});
    const Unit *recast = found.count ? NULL : recast_constant(comparison, unit);
    if (recast)
        add_unit(&found, arena, recast, KINDRED_RECAST, NULL);
    const PointerList relocations = table_all(&comparison->helper_relocations, pointer_key(unit));
    FOR_EACH (each, relocations) {
        const UnitPair *host = ((const Relocation *)*each)->host;
        add_unit(&found, arena, host->code.unit[other_side(side)], KINDRED_RELOCATED, host);
    }
    return found;
}
