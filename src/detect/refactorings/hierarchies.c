/* Classes that were extracted from others, beside, above or below them, and classes that were merged, split
 * or folded into a relative. */
#include "detect/refactorings/families.h"
#include "match/pairs/signature.h"

/* The members that one class gave to another. */
typedef struct MemberTransfer {
    const Class *from, *to;
    UnitPairList pairs;
} MemberTransfer;

typedef LIST(MemberTransfer *) TransferList;

/* A companion is where its class keeps what is static. */
static const Class *class_of_member(const Unit *unit)
{
    return class_is_companion(unit->owner) ? unit->owner->outer : unit->owner;
}

static TransferList list_transfers(Detector *self)
{
    TransferList transfers = {0};
    Table by_classes = {0};
    FOR_EACH (pair, self->comparison->changed_pairs) {
        Unit *const *unit = (*pair)->code.unit;
        if (!(*pair)->moved || unit[BEFORE]->host || unit[AFTER]->host)
            continue;
        const Class *from = class_of_member(unit[BEFORE]), *to = class_of_member(unit[AFTER]);
        const uint64_t key = rename_key(from->id, to->id);
        MemberTransfer *transfer = table_first(&by_classes, key);
        if (!transfer) {
            transfer = ARENA_NEW(self->arena, MemberTransfer);
            *transfer = (MemberTransfer){.from = from, .to = to};
            table_add(&by_classes, self->arena, key, transfer);
            LIST_PUSH(self->arena, &transfers, transfer);
        }
        LIST_PUSH(self->arena, &transfer->pairs, *pair);
    }
    return transfers;
}

static void locate_members(Detector *self, Finding *finding, const MemberTransfer *transfer, bool fields)
{
    FOR_EACH (pair, transfer->pairs) {
        Unit *const *unit = (*pair)->code.unit;
        if (unit_is_field(unit[BEFORE]) != fields)
            continue;
        locate_unit(self, finding, unit[BEFORE],
                    fields ? "original attribute declaration" : "original method declaration");
        locate_unit(self, finding, unit[AFTER],
                    fields ? "extracted attribute declaration" : "extracted method declaration");
    }
}

/* One member that joins a module, or a larger class which its old class does not use, has only moved. */
static bool is_incidental(const MemberTransfer *transfer)
{
    enum {
        SMALL_CLASS = 3
    };
    return transfer->pairs.count == 1 &&
           (transfer->to->type->kind == TYPE_MODULE ||
            (class_member_count(transfer->to) > SMALL_CLASS &&
             !class_mentions(transfer->from->partner, transfer->to->type->name)));
}

/* Extract Class or Subclass: a class that lives on gives members to a new one. */
static void detect_extraction(Detector *self, const MemberTransfer *transfer, const Table *heirs)
{
    const Class *from = transfer->from;
    const Class *to = transfer->to;
    const Kinship kinship = move_kinship(self->comparison, from, to);
    /* What goes to the top of its own file has only moved. */
    if (to->type->kind == TYPE_MODULE && to->type->file == from->partner->type->file)
        return;
    if (to->grouped || kinship == KIN_UP || (kinship == KIN_NONE && table_first(heirs, to->id)) ||
        (kinship == KIN_NONE && is_incidental(transfer)))
        return;
    Finding *finding = finding_add(self, kinship == KIN_DOWN ? EXTRACT_SUBCLASS : EXTRACT_CLASS,
                                   "%s from class %s", to->type->qualified.text, from->type->qualified.text);
    subject_class(finding, from);
    subject_class(finding, to);
    locate_class(self, finding, from, "original type declaration");
    locate_class(self, finding, from->partner, "type declaration after extraction");
    locate_class(self, finding, to, "extracted type declaration");
    locate_members(self, finding, transfer, false);
    locate_members(self, finding, transfer, true);
}

/* Collapse Hierarchy: a class is gone, and an old relative has three quarters of its members. */
static void detect_collapse(Detector *self, const MemberTransfer *transfer)
{
    const Class *from = transfer->from;
    const Class *to = transfer->to;
    const uint32_t moved = transfer->pairs.count;
    if (from->grouped || moved < 2 || 4 * moved < 3 * class_member_count(from) ||
        move_kinship(self->comparison, from, to) == KIN_NONE)
        return;
    Finding *finding = finding_add(self, COLLAPSE_HIERARCHY, "%s to %s", from->type->qualified.text,
                                   to->type->qualified.text);
    subject_class(finding, from);
    subject_class(finding, to);
    locate_class(self, finding, from, "original type declaration");
    locate_class(self, finding, to, "collapsed type declaration");
}

static const char *class_names(Arena *arena, ClassList classes)
{
    TextList names = {0};
    FOR_EACH (class, classes)
        LIST_PUSH(arena, &names, (*class)->type->qualified.text);
    return list_text(arena, names);
}

static void detect_group(Detector *self, const ClassGroup *group)
{
    const char *one = group->one->type->qualified.text;
    const char *many = class_names(self->arena, group->many);
    const bool split = group->one->side == BEFORE;
    Finding *finding = split ? finding_add(self, SPLIT_CLASS, "%s split to %s", one, many)
                             : finding_add(self, MERGE_CLASS, "%s merged to %s", many, one);
    subject_class(finding, group->one);
    locate_class(self, finding, group->one, split ? "original type declaration" : "new type declaration");
    FOR_EACH (class, group->many)
        locate_class(self, finding, *class, split ? "split type declaration" : "original type declaration");
}

/* Whether the class has gained the very method, so that its older overloads say nothing. */
static bool has_gained(const Comparison *comparison, const Class *class, Unit *method)
{
    const PointerList named = members_named(comparison, class->partner, method->name.hash);
    FOR_EACH (each, named) {
        Unit *own = *each;
        if (!own->pairs.count && unit_is_callable(own) &&
            parameter_types_agree(comparison, unit_syntax(own), unit_syntax(method)))
            return true;
    }
    return false;
}

static bool has_member_like(const Comparison *comparison, const Class *class, Unit *member)
{
    const PointerList named = table_all(&comparison->units_by_name[BEFORE], member->name.hash);
    FOR_EACH (each, named) {
        Unit *other = *each;
        if (other->owner == class &&
            unit_syntax(other)->parameters.count == unit_syntax(member)->parameters.count)
            return true;
    }
    return false;
}

/* A new supertype that only asks new things of a class was not extracted from it. One that declares nothing
 * names what its subtypes have in common. */
static bool generalises(const Comparison *comparison, const Class *supertype, const Class *before)
{
    if (!class_member_count(supertype))
        return true;
    FOR_EACH (unit, supertype->units) {
        if (supertype->type->kind == TYPE_INTERFACE && unit_is_callable(*unit) &&
            unit_syntax(*unit)->modifiers & MOD_STATIC)
            continue;
        FOR_EACH (pair, (*unit)->pairs)
            if ((*pair)->code.unit[BEFORE]->owner == before)
                return true;
        if (has_member_like(comparison, before, *unit) && !has_gained(comparison, before, *unit))
            return true;
    }
    return false;
}

static bool declares_supertype(const Class *class, const Node *supertype)
{
    FOR_EACH_CHILD (child, member_syntax(&class->type->header)->node)
        if (child->role == ROLE_SUPERTYPE && child->tokens->hash == supertype->tokens->hash)
            return true;
    return false;
}

/* Whether the class gave up a supertype for the new one, which does not take it over. */
static bool changed_parent(const Class *before, const Class *supertype)
{
    FOR_EACH_CHILD (child, member_syntax(&before->type->header)->node)
        if (child->role == ROLE_SUPERTYPE && !declares_supertype(before->partner, child) &&
            !declares_supertype(supertype, child))
            return true;
    return false;
}

/* Extract Superclass or Interface: old classes gain a supertype that is new. */
static void detect_supertype(Detector *self, const Class *supertype, PointerList heirs)
{
    ClassList sources = {0};
    /* A class, unlike an interface, gives its subtypes code: several of them now have that in common, unless
     * they all had it from another. */
    const bool shared = heirs.count > 1 && supertype->type->kind != TYPE_INTERFACE;
    bool general = false;
    FOR_EACH (each, heirs) {
        LIST_PUSH(self->arena, &sources, (Class *)*each);
        general |=
            (shared && !changed_parent(*each, supertype)) || generalises(self->comparison, supertype, *each);
    }
    if (!general)
        return;
    Finding *finding =
        finding_add(self, supertype->type->kind == TYPE_INTERFACE ? EXTRACT_INTERFACE : EXTRACT_SUPERCLASS,
                    "%s from classes %s", supertype->type->qualified.text, class_names(self->arena, sources));
    subject_class(finding, sources.items[0]);
    subject_class(finding, supertype);
    FOR_EACH (source, sources) {
        locate_class(self, finding, *source, "original sub-type declaration");
        locate_class(self, finding, (*source)->partner, "sub-type declaration after extraction");
    }
    locate_class(self, finding, supertype, "extracted super-type declaration");
}

/* By the id of a new class: the old classes that gained it as a supertype. */
static Table list_heirs(Detector *self)
{
    Table heirs = {0};
    FOR_EACH (each, self->comparison->classes[BEFORE]) {
        const Class *class = *each;
        if (!class->partner || class->type->header.hash == class->partner->type->header.hash)
            continue;
        const ClassList supertypes = class_supertypes(self->arena, self->comparison, class->partner);
        FOR_EACH (supertype, supertypes)
            if (!(*supertype)->partner && !(*supertype)->grouped)
                table_add(&heirs, self->arena, (*supertype)->id, class);
    }
    return heirs;
}

void detect_hierarchies(Detector *self)
{
    const Table heirs = list_heirs(self);
    FOR_EACH (class, self->comparison->classes[AFTER])
        detect_supertype(self, *class, table_all(&heirs, (*class)->id));
    const TransferList transfers = list_transfers(self);
    FOR_EACH (each, transfers) {
        const MemberTransfer *transfer = *each;
        if (transfer->from->partner && !transfer->to->partner)
            detect_extraction(self, transfer, &heirs);
        else if (!transfer->from->partner && transfer->to->partner)
            detect_collapse(self, transfer);
    }
    FOR_EACH (group, self->comparison->class_groups)
        detect_group(self, group);
}
