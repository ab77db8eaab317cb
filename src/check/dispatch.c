/* Code may be divided anew among the overrides of a method: one that repeats what it inherits goes, or
 * several give way to a template method with a hook, or to a field that the constructors set. The pairs of
 * methods then differ, but each class does the same, once the calls on `this` are followed as that class
 * answers them. */
#include "check/attempts.h"

typedef struct Family {
    Checker *checker;
    Table involved;        /* by Member */
    MemberList methods[2]; /* the same */
    Table names;           /* theirs; each value is the name's text */
    Table compared;        /* by Member: its code was compared or substituted */
    Table hooks;           /* by Member: some class has it on one side only */
    Table classes;         /* by identity: those that have been compared */
    NameList unread;       /* of classes whose subclasses have yet to be sought */
    TypeList skipped;      /* abstract classes that do not do the same by themselves */
    MemberList substituted;
    bool is_exact; /* some result holds only for the very classes that were compared */
} Family;

static bool holds(const Table *table, const Member *member)
{
    return table_first(table, pointer_key(member));
}

static void note(Family *self, Table *table, const Member *member)
{
    if (!holds(table, member))
        table_add(table, self->checker->arena, pointer_key(member), member);
}

static bool is_virtual(const Member *member)
{
    return member && member->kind == MEMBER_METHOD && has_known_semantics(member->owner->file) &&
           !(member_syntax(member)->modifiers & (MOD_PRIVATE | MOD_STATIC));
}

static void involve(Family *self, Side side, const Member *method)
{
    if (!is_virtual(method) || !project_unit(&self->checker->project, method) ||
        holds(&self->involved, method))
        return;
    note(self, &self->involved, method);
    LIST_PUSH(self->checker->arena, &self->methods[side], method);
    table_add(&self->names, self->checker->arena, method->name.hash, method->name.text);
}

static bool mentions_family(const Family *self, const Member *member)
{
    return is_virtual(member) && text_mentions(member->owner->file->text + member->offset,
                                               member->end - member->offset, &self->names)
                                     .text;
}

/* Whether only this side has it, though it overrides, is overridden, or has another method in its place
 * there. */
static bool starts_family(Checker *checker, const Unit *unit)
{
    const Class *other = unit->owner->partner;
    const NameSite site = {&checker->project, unit->side, unit->member};
    return other && !unit->pairs.count && is_virtual(unit->member) && member_syntax(unit->member)->body &&
           (method_like((NameSite){site.project, other->side, &other->type->header}, unit->member) ||
            overridden_methods(site).count || is_overridden(checker, unit->side, unit->member));
}

/* Whether it is abstract, and has the code of an override on the other side. */
static bool is_filled_by_override(const Unit *unit)
{
    const Unit *other = unit->pairs.count == 1 ? unit_partner(unit) : NULL;
    return other && other->pairs.count > 1 && is_virtual(unit->member) &&
           !member_syntax(unit->member)->body && member_syntax(other->member)->body;
}

/* Returns false if there is no family. */
static bool gather(Family *self)
{
    Checker *checker = self->checker;
    const ClassList *classes = checker->project.comparison->classes;
    for (Side side = BEFORE; side <= AFTER; side++)
        FOR_EACH (class, classes[side])
            FOR_EACH (unit, (*class)->units)
                if (starts_family(checker, *unit) || is_filled_by_override(*unit))
                    involve(self, side, (*unit)->member);
    for (int pass = 0; pass < 2; pass++)
        FOR_EACH (each, checker->differences)
            if (difference_is_listed(checker, each) &&
                (pass ? mentions_family(self, each->place[BEFORE].member) ||
                            mentions_family(self, each->place[AFTER].member)
                      : each->kind == KIND_OVERRIDE))
                for (Side side = BEFORE; side <= AFTER; side++)
                    involve(self, side, each->place[side].member);
    for (Side side = BEFORE; side <= AFTER && self->names.used; side++)
        FOR_EACH (class, classes[side])
            FOR_EACH (unit, (*class)->units)
                if (table_first(&self->names, (*unit)->name.hash) &&
                    (!(*unit)->pairs.count || (*unit)->pairs.items[0]->moved ||
                     !(*unit)->pairs.items[0]->unchanged))
                    involve(self, side, (*unit)->member);
    return self->names.used;
}

/* Whether its code would do the same in another class of the same object. The type of `this` may choose an
 * overload, and the bound of a class's type variable decides which arguments get through. */
static bool can_change_class(const Member *method)
{
    FOR_EACH (variable, member_syntax(&method->owner->header)->type_parameters)
        FOR_EACH (parameter, member_syntax(method)->parameters)
            if ((*parameter)->type_node && name_equal((*parameter)->type_node->name, *variable))
                return false;
    FOR_EACH_NODE (node, member_syntax(method)->body)
        if (node->kind == NODE_SUPER || (node->kind == NODE_THIS && node->role != ROLE_RECEIVER))
            return false;
    return needs_no_outer_object(method->owner) && is_plain_class(method->owner);
}

static bool do_the_same(Family *self, const Type *const type[2], const Member *const method[2])
{
    const bool is_moved = member_is_moved(self->checker, method[BEFORE], method[AFTER]);
    for (Side side = BEFORE; side <= AFTER; side++) {
        const Declaration *syntax = member_syntax(method[side]);
        if (!is_virtual(method[side]) || method[side]->owner->kind != TYPE_CLASS || !syntax->body ||
            syntax->has_error || syntax->limit || (is_moved && !can_change_class(method[side])))
            return false;
    }
    Arena arena = {0};
    const MemberCheck check = {.checker = self->checker,
                               .arena = &arena,
                               .member = {method[BEFORE], method[AFTER]},
                               .object = {type[BEFORE], type[AFTER]},
                               .family = &self->names,
                               .is_refactored = true,
                               .lists_captures = true};
    const Attempt best = best_attempt(&check);
    for (Side side = BEFORE; side <= AFTER && !best.diff.differences.count; side++) {
        note(self, &self->compared, method[side]);
        FOR_EACH (member, best.rewriter[side].substituted) {
            note(self, &self->compared, *member);
            LIST_PUSH(self->checker->arena, &self->substituted, *member);
            self->is_exact |= !member_is_static(*member);
        }
    }
    arena_release(&arena);
    return !best.diff.differences.count;
}

static bool is_abstract(const Type *type)
{
    return type->kind == TYPE_INTERFACE || member_syntax(&type->header)->modifiers & MOD_ABSTRACT;
}

/* Whether no subclass from outside the project compiles on both sides and inherits other code for the
 * methods. */
static bool is_closed(const Family *self, const Type *const type[2], const Member *const method[2])
{
    bool closed = !(member_syntax(&type[AFTER]->header)->modifiers & MOD_PUBLIC) ||
                  !member_syntax(method[BEFORE])->body || !member_syntax(method[AFTER])->body;
    for (Side side = BEFORE; side <= AFTER; side++)
        FOR_EACH (hook, self->methods[side])
            closed |= (*hook)->owner == type[side] && !member_syntax(*hook)->body &&
                      !method_like((NameSite){&self->checker->project, other_side(side),
                                              &type[other_side(side)]->header},
                                   *hook);
    return closed && is_abstract(type[BEFORE]) && is_abstract(type[AFTER]);
}

/* Whether Lombok may write such a method into the class, or into one above it. */
static bool may_be_generated(NameSite class, const Member *like)
{
    const MeaningList above = site_supertypes(class, class.member->owner)->all;
    for (uint32_t i = 0; i <= above.count; i++) {
        const Type *type = i ? above.items[i - 1].type : class.member->owner;
        if (type && has_code_made_of_fields(type) &&
            is_among_words(like->name.text, "canEqual equals hashCode toString"))
            return true;
        for (uint32_t j = 0; type && j < type->members.count; j++)
            if (type->members.items[j].kind == MEMBER_FIELD && is_accessor_of(like, &type->members.items[j]))
                return true;
    }
    return false;
}

/* Of the methods outside the family whose calls reach it in the class. One that it inherits also serves the
 * interfaces that the class adds. */
static uint64_t entrances_of(const Family *self, Side side, const Type *class, const Member *method)
{
    Project *project = &self->checker->project;
    const NameSite site = {project, side, method};
    MemberList above = overridden_methods(site);
    const MeaningList supertypes =
        class == method->owner ? (MeaningList){0} : site_supertypes(site, class)->all;
    FOR_EACH (each, supertypes)
        if (each->type && each->type->kind == TYPE_INTERFACE && each->type != method->owner &&
            !is_subclass(site, method->owner, each->type))
            FOR_EACH (other, each->type->members)
                if (name_equal(other->name, method->name) && is_virtual(other) &&
                    has_same_parameters(member_syntax(other), member_syntax(method)))
                    LIST_PUSH(self->checker->arena, &above, other);
    uint64_t sum = holds(&self->involved, method) ? 0 : member_identity(project, method);
    FOR_EACH (each, above)
        sum += holds(&self->involved, *each) ? 0 : member_identity(project, *each);
    return sum;
}

/* For the method that the class has in the place of `like`, which is of that side. */
static bool compare_method(Family *self, const Type *const type[2], Side side, const Member *like)
{
    const Member *method[2];
    for (Side each = BEFORE; each <= AFTER; each++)
        method[each] = method_like((NameSite){&self->checker->project, each, &type[each]->header}, like);
    if (!method[side] ||
        may_be_generated((NameSite){&self->checker->project, side, &type[side]->header}, like) ||
        is_out_of_reach(like, &type[side]->header))
        return false;
    if (!method[other_side(side)]) {
        note(self, &self->hooks, method[side]);
        self->is_exact = true;
        return holds(&self->involved, method[side]);
    }
    if (entrances_of(self, BEFORE, type[BEFORE], method[BEFORE]) !=
        entrances_of(self, AFTER, type[AFTER], method[AFTER]))
        return false;
    if (method[side] != like || (side == AFTER && holds(&self->involved, method[BEFORE])) ||
        do_the_same(self, type, method))
        return true;
    LIST_PUSH(self->checker->arena, &self->skipped, type[AFTER]);
    self->is_exact = true;
    return is_closed(self, type, method);
}

static bool compare_class(Family *self, Side side, const Type *own)
{
    Project *project = &self->checker->project;
    const Class *class = project_class(project, own);
    const Type *type[2] = {own, own};
    bool is_heir = false;
    if (table_first(&self->classes, type_identity(project, own)))
        return true;
    table_add(&self->classes, self->checker->arena, type_identity(project, own), own);
    if (class)
        type[other_side(side)] = class->partner ? class->partner->type : NULL;
    for (Side each = BEFORE; each <= AFTER; each++) {
        for (uint32_t i = 0; type[each] && i < self->methods[each].count; i++) {
            const Member *like = self->methods[each].items[i];
            if (!budget_spend(&self->checker->budget, 1))
                return false;
            if (type[each] != like->owner &&
                !is_subclass((NameSite){project, each, like}, type[each], like->owner))
                continue;
            is_heir = true;
            if (!type[other_side(each)]
                    ? !is_abstract(own)
                    : !has_known_semantics(own->file) || !compare_method(self, type, each, like))
                return false;
        }
    }
    if (is_heir)
        LIST_PUSH(self->checker->arena, &self->unread, own->name);
    return true;
}

/* Whether no call of the method has code or a framework behind it that the classes were not compared with. */
static bool is_covered(const Family *self, const Member *method)
{
    return !has_telling_annotation(method) &&
           !finding_about(self->checker->detection, method, member_syntax(method)->node, REORDER_PARAMETER) &&
           (!member_syntax(method)->body || holds(&self->compared, method));
}

/* A further subclass reaches no other code than its superclass, unless that was skipped. */
static bool may_be_covered(const Family *self)
{
    for (Side side = BEFORE; side <= AFTER && !self->skipped.count; side++)
        FOR_EACH (method, self->methods[side])
            if (!is_covered(self, *method))
                return false;
    return true;
}

/* The changed classes come first, since the search for the others reads the whole project. */
static bool compare_classes(Family *self)
{
    const TypeList *known = self->checker->project.known_types;
    for (uint32_t next[2] = {0, 0}; next[AFTER] < known[AFTER].count;) {
        for (Side side = BEFORE; side <= AFTER; side++)
            for (; next[side] < known[side].count; next[side]++)
                if (!compare_class(self, side, known[side].items[next[side]]))
                    return false;
        if (!may_be_covered(self))
            return false;
        read_files_mentioning(self->checker, self->unread);
        self->unread.count = 0;
    }
    return true;
}

/* Whether the member may run the method's code for a class that was not compared, or call it as a hook
 * without having been compared. */
static bool bypasses(const Family *self, NameSite user, const Member *method)
{
    if (!budget_spend(&self->checker->budget, member_syntax(user.member)->node->size))
        return true;
    FOR_EACH_NODE (node, member_syntax(user.member)->node) {
        if ((node->kind != NODE_CALL && node->kind != NODE_METHOD_REFERENCE) ||
            !name_equal(node->name, method->name))
            continue;
        const Resolved *call = site_resolve(user, node);
        if ((node->size > 1 && (node[1].kind == NODE_SUPER || name_is(node[1].name, "super"))) ||
            (holds(&self->hooks, method) && !holds(&self->involved, user.member) &&
             (!call->members.count ? call->open : holds(&self->involved, call->members.items[0]))))
            return true;
    }
    return declares_in_anonymous_class(user.member, method->name);
}

static bool is_accounted_for(Family *self, Side side, const Member *method)
{
    Checker *checker = self->checker;
    RefactoringType type;
    const PointerList users = self->is_exact
                                  ? project_look_up(&checker->project, side, INDEX_MENTIONS, method->name)
                                  : (PointerList){0};
    FOR_EACH (user, users)
        if (bypasses(self, (NameSite){&checker->project, side, *user}, method))
            return false;
    if (!is_covered(self, method))
        return false;
    if (holds(&self->hooks, method))
        return !hidden_callers(&type, checker, project_unit(&checker->project, method));
    return !holds(&checker->dissolved, method) || !is_overridden(checker, side, method);
}

static bool is_explained(Family *self)
{
    for (Side side = BEFORE; side <= AFTER; side++) {
        FOR_EACH (method, self->methods[side])
            if (!is_accounted_for(self, side, *method))
                return false;
        FOR_EACH (type, self->skipped)
            if (is_created(&self->checker->project, side, *type, true))
                return false;
    }
    return true;
}

/* The header of an abstract method has not been compared, and its callers depend on it. */
static bool is_settled(const Family *self, const Difference *difference)
{
    const Member *old = difference->place[BEFORE].member, *new = difference->place[AFTER].member;
    for (Side side = BEFORE; side <= AFTER; side++)
        if (difference->place[side].file && !holds(&self->involved, difference->place[side].member))
            return false;
    return difference->kind != KIND_DECLARATION || difference->refactoring == ADD_METHOD_MODIFIER ||
           difference->refactoring == REMOVE_METHOD_MODIFIER || !old || !new ||
           (member_syntax(old)->body && member_syntax(new)->body);
}

void check_dispatch(Checker *self)
{
    Family family = {.checker = self};
    if (!gather(&family) || !compare_classes(&family))
        return;
    self->dispatched = family.involved;
    if (!is_explained(&family)) {
        self->dispatched = (Table){0};
        return;
    }
    FOR_EACH (member, family.substituted) {
        note(&family, &self->dissolved, *member);
        if ((*member)->kind == MEMBER_FIELD && !member_syntax(*member)->body)
            note(&family, &self->project.settings, *member);
    }
    uint32_t kept = 0;
    FOR_EACH (each, self->differences) {
        if (!is_settled(&family, each))
            self->differences.items[kept++] = *each;
    }
    self->differences.count = kept;
}
