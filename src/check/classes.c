/* What comparing paired members cannot show: members and classes with no counterpart, and where and in what
 * order the others now stand. */
#include "check/checker.h"
#include "check/early_reads.h"
#include "check/form.h"
#include "check/outside_calls.h"
#include "check/trace.h"

#include <glib.h>
#include <string.h>

static void add_lone(Checker *self, Side side, ChangeKind added, Place place, const char *detail)
{
    const Place none = {0};
    checker_add(self, side == AFTER ? added : added + 1, NO_REFACTORING, side == BEFORE ? place : none,
                side == AFTER ? place : none, detail);
}

static bool is_accounted_for(Checker *self, Unit *unit)
{
    return unit->pairs.count || (table_first(&self->dissolved, pointer_key(unit->member)) &&
                                 !table_first(&self->taken_by_name, pointer_key(unit)));
}

static bool is_dissolved(const Checker *self, const Class *class)
{
    return table_first(&self->dissolved, pointer_key(&class->type->header));
}

/* The supertypes of one that was dissolved have been compared as its subclasses' own. */
static bool is_bare(const Checker *self, const Class *class)
{
    const Declaration *header = member_syntax(&class->type->header);
    return is_dissolved(self, class)
               ? is_plain_class(class->type) || is_plain_object(class->type)
               : is_plain_class(class->type) && !header->superclass && !header->interfaces.count;
}

static bool has_implementation(Checker *self, const Unit *unit)
{
    const PointerList namesakes = project_look_up(&self->project, unit->side, INDEX_METHODS, unit->name);
    FOR_EACH (each, namesakes) {
        const Unit *own = project_unit(&self->project, *each);
        const MemberList methods = overridden_methods((NameSite){&self->project, unit->side, *each});
        FOR_EACH (method, methods)
            if (*method == unit->member && (!own || own->pairs.count))
                return true;
    }
    return false;
}

/* It only declares what the classes below it have anyway. */
static bool is_shared_signature(Checker *self, Unit *unit)
{
    const Declaration *syntax = unit_syntax(unit);
    return unit->kind == MEMBER_METHOD && !syntax->body && !syntax->has_error &&
           !(syntax->modifiers & MOD_NATIVE) && !has_telling_annotation(unit->member) &&
           (is_dissolved(self, unit->owner) ||
            (self->restructures && unit->owner->partner &&
             !table_first(&self->taken_by_name, pointer_key(unit)) && has_implementation(self, unit)));
}

static bool holds_known_code(Checker *self, const Class *class)
{
    if (is_dissolved(self, class) && class->type->kind == TYPE_CLASS && !class->units.count)
        return true;
    FOR_EACH (other, self->project.comparison->classes[class->side]) {
        if ((*other)->type->file != class->type->file || (*other != class && !class_encloses(class, *other)))
            continue;
        if ((*other)->partner)
            return true;
        FOR_EACH (unit, (*other)->units)
            if (is_accounted_for(self, *unit) || is_shared_signature(self, *unit))
                return true;
    }
    return false;
}

bool class_is_listed_whole(Checker *self, const Class *class)
{
    return !class->partner && !findings_of_member(self->arena, self->detection, &class->type->header).count &&
           !holds_known_code(self, class);
}

/* A class that only holds moved or extracted members is as explained as they are. Returns false if the whole
 * of it was listed. */
static bool check_lone_class(Checker *self, Class *class)
{
    const bool is_known = holds_known_code(self, class);
    if (!is_known)
        add_lone(self, class->side, KIND_ADDED_CLASS, place_of_type(class->type), NULL);
    else if (!is_bare(self, class))
        add_lone(self, class->side, KIND_ADDED_CLASS, place_of_member(&class->type->header, false), NULL);
    return is_known;
}

typedef enum Ordering {
    ORDERING_FREE,
    ORDERING_QUIET, /* its initializer reads nothing and runs none of the project's code */
    ORDERING_FIXED,
} Ordering;

static bool names_constant(NameSite site, const Node *name)
{
    const Resolved *resolved =
        site_resolve(site, name->parent->kind == NODE_FIELD_ACCESS ? name->parent : name);
    const Member *field = resolved->members.count == 1 ? resolved->members.items[0] : NULL;
    return field && member_is_static(field) && member_is_final(field) &&
           (name->role != ROLE_RECEIVER || resolved->own_receiver);
}

static Ordering ordering_of(Checker *self, Unit *unit)
{
    if (unit_is_callable(unit))
        return ORDERING_FREE;
    const Declaration *syntax = unit_syntax(unit);
    const bool is_static = member_is_static(unit->member);
    if (unit->kind != MEMBER_FIELD || (!is_static && has_code_made_of_fields(unit->owner->type)))
        return ORDERING_FIXED;
    if (!syntax->body)
        return ORDERING_FREE;
    const NameSite site = {&self->project, unit->side, unit->member};
    const ValueType *type = syntax->field ? &site_resolve(site, syntax->field->node)->value : NULL;
    bool constant = member_is_final(unit->member) && type &&
                    (value_is_primitive(type) || name_is(syntax->type, "String"));
    FOR_EACH_NODE (node, syntax->body) {
        if ((node->kind == NODE_NAME && (is_static || !names_constant(site, node))) ||
            node->kind == NODE_THIS || node->kind == NODE_CALL || node->kind == NODE_OPAQUE ||
            node->kind == NODE_CLASS_BODY ||
            (node->kind == NODE_NEW && site_resolve(site, node)->value.element.type))
            return ORDERING_FIXED;
        constant = constant && node->kind != NODE_NEW && node->kind != NODE_NAME;
    }
    return constant ? ORDERING_FREE : ORDERING_QUIET;
}

/* A class that holds moved code may come with plain getters, setters and constructors that nothing calls. */
static bool is_spare_plumbing(const Checker *self, Unit *unit)
{
    return !unit->owner->partner && is_plumbing(unit_syntax(unit)) && !has_telling_annotation(unit->member) &&
           !table_first(&self->taken_by_name, pointer_key(unit)) &&
           (unit->kind == MEMBER_METHOD || !unit_syntax(unit)->parameters.count);
}

/* Whether a constructor only says that a class of static members is not to be made. */
static bool bars_creation(Checker *self, Unit *unit)
{
    const Declaration *syntax = unit_syntax(unit);
    const Type *type = unit->owner->type;
    if (is_for_framework(&type->header) || member_syntax(&type->header)->superclass ||
        (syntax->body && syntax->body->size > 1 && is_created(&self->project, unit->side, type, false)))
        return false;
    FOR_EACH (member, type->members)
        if (member != unit->member && !member_is_static(member))
            return false;
    const Node *only = sole_statement(syntax->body);
    return !syntax->parameters.count && syntax->body &&
           (syntax->body->size == 1 || (only && only->kind == NODE_THROW));
}

static bool is_mentioned_elsewhere(const Member *member)
{
    const char *text = member->owner->file->text;
    return g_strstr_len(text, member->comment_offset, member->name.text) ||
           strstr(text + member->end, member->name.text);
}

static const Form *initializer_of(Checker *self, const Unit *field)
{
    Rewriter rewriter = {.project = &self->project,
                         .arena = self->arena,
                         .budget = &self->budget,
                         .side = field->side,
                         .member = field->member};
    return form_part(form_of_member(&rewriter, field->member), ROLE_INITIALIZER);
}

static bool has_value(Checker *self, const Unit *field, bool (*is_of_kind)(const Form *))
{
    const Form *value = initializer_of(self, field);
    return !value || is_of_kind(value);
}

static bool runs_no_own_code(Checker *self, const Unit *field)
{
    const Form *value = initializer_of(self, field);
    return !value || (form_stands_alone(value) && form_is_self_contained(&self->project, field->side, value));
}

/* Among the files that have been read. Generated code shares the package, and may call it or give way to it.
 */
static bool is_unused_in_package(Checker *self, const Member *member)
{
    return member->owner->kind != TYPE_INTERFACE && member->owner->kind != TYPE_ANNOTATION &&
           member->kind != MEMBER_ENUM_CONSTANT && has_known_semantics(member->owner->file) &&
           !has_telling_annotation(&member->owner->header) &&
           !may_inherit_unseen((NameSite){&self->project, BEFORE, member}, member->owner, member->name) &&
           project_look_up(&self->project, BEFORE, INDEX_MENTIONS, member->name).count == 1 &&
           !project_look_up(&self->project, AFTER, INDEX_MENTIONS, member->name).count;
}

bool unit_is_dead(Checker *self, Unit *unit)
{
    const Declaration *syntax = unit_syntax(unit);
    const int access = access_rank(syntax->modifiers);
    if (!self->restructures || access > 1 || syntax->has_error || has_telling_annotation(unit->member))
        return false;
    if (unit->kind == MEMBER_CONSTRUCTOR)
        return !access && bars_creation(self, unit);
    return unit->side == BEFORE && unit->kind != MEMBER_INITIALIZER &&
           !is_mentioned_elsewhere(unit->member) && (!access || is_unused_in_package(self, unit->member)) &&
           (unit->kind == MEMBER_METHOD || (member_is_static(unit->member) && runs_no_own_code(self, unit)));
}

/* Whether each of its objects has been compared as that of an anonymous class. */
static bool stands_for_anonymous(Checker *self, const Class *class)
{
    const Declaration *header = member_syntax(&class->type->header);
    return is_dissolved(self, class) && (header->superclass || header->interfaces.count) &&
           !project_look_up(&self->project, class->side, INDEX_HEIRS, class->type->qualified).count;
}

static void check_lone_member(Checker *self, Unit *unit)
{
    Difference difference = {.kind = unit->side == AFTER ? KIND_ADDED_MEMBER : KIND_REMOVED_MEMBER,
                             .refactoring = NO_REFACTORING,
                             .cause = pointer_key(unit->member)};
    difference.place[unit->side] = place_of_member(unit->member, true);
    if (is_shared_signature(self, unit) || table_first(&self->dispatched, pointer_key(unit->member)))
        return;
    if (unit->kind == MEMBER_METHOD && is_accounted_for(self, unit) &&
        stands_for_anonymous(self, unit->owner))
        return;
    if (is_accounted_for(self, unit) || is_spare_plumbing(self, unit) || unit_is_dead(self, unit)) {
        difference.detail = hidden_callers(&difference.refactoring, self, unit);
        if (!difference.detail)
            return;
    } else if (unit_syntax(unit)->has_error) {
        difference.detail = "it has a syntax error";
    }
    LIST_PUSH(self->arena, &self->differences, difference);
}

static void check_lone_code(Checker *self, Side side)
{
    const ClassList classes = self->project.comparison->classes[side];
    bool *listed = ARENA_ARRAY(self->arena, bool, classes.count);
    FOR_EACH (each, classes) {
        Class *class = *each;
        listed[class->id] = !has_known_semantics(class->type->file) ||
                            (class->outer && listed[class->outer->id]) ||
                            (!class->partner && !check_lone_class(self, class));
        for (uint32_t i = 0; !listed[class->id] && i < class->units.count; i++)
            if (!class->units.items[i]->pairs.count)
                check_lone_member(self, class->units.items[i]);
    }
}

bool class_keeps_order(const Class *class, bool counts_methods)
{
    uint32_t last = 0;
    FOR_EACH (unit, class->units) {
        const Unit *partner = unit_is_callable(*unit) && !counts_methods ? NULL : unit_partner(*unit);
        if (!partner || partner->owner != class->partner)
            continue;
        if (partner->position < last)
            return false;
        last = partner->position;
    }
    return true;
}

/* Whether the JDK makes its value of constants that are set by then. */
static bool stands_alone(Checker *self, const Unit *field)
{
    return field->kind == MEMBER_FIELD && !has_code_made_of_fields(field->owner->type) &&
           runs_no_own_code(self, field) &&
           !depends_on_its_place((NameSite){&self->project, field->side, field->member});
}

/* Initializers run, and enum constants and record components count, in the order they are written. Of two
 * that changed places in one class, the one that passed more others is listed. */
static void check_order(Checker *self, const Class *class)
{
    typedef struct Ordered {
        Unit *unit;
        uint32_t new_position, passed;
        Ordering ordering;
        bool is_static, listed;
    } Ordered;
    const bool keeps_order = class_keeps_order(class, false);
    LIST(Ordered) all = {0};
    FOR_EACH (unit, class->units) {
        const Unit *partner = unit_partner(*unit);
        Ordering ordering = partner && pair_has_known_semantics((*unit)->pairs.items[0]) &&
                                    !(keeps_order && partner->owner == class->partner)
                                ? ordering_of(self, *unit)
                                : ORDERING_FREE;
        if (ordering == ORDERING_FIXED && stands_alone(self, *unit) && stands_alone(self, partner))
            ordering = ORDERING_QUIET;
        if (ordering != ORDERING_FREE)
            LIST_PUSH(
                self->arena, &all,
                (Ordered){*unit, partner->position, 0, ordering, member_is_static((*unit)->member), false});
    }
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < all.count && budget_spend(&self->budget, all.count - i); i++) {
            for (Ordered *a = &all.items[i], *b = a + 1; b < all.items + all.count; b++) {
                if (a->new_position < b->new_position || a->is_static != b->is_static ||
                    unit_partner(a->unit)->owner != unit_partner(b->unit)->owner ||
                    (a->ordering == ORDERING_QUIET && b->ordering == ORDERING_QUIET))
                    continue;
                a->passed += pass == 0;
                b->passed += pass == 0;
                if (pass == 1 && !a->listed && !b->listed)
                    (a->passed > b->passed ? a : b)->listed = true;
            }
        }
    }
    FOR_EACH (each, all)
        if (each->listed)
            checker_add(self, KIND_ORDER, NO_REFACTORING, place_of_member(each->unit->member, true),
                        place_of_member(unit_partner(each->unit)->member, true), NULL);
}

/* Whether one object has two of the fields that the one on the other side stands for. */
static bool joins_fields(Checker *self, const Unit *field)
{
    const Side side = other_side(field->side);
    FOR_EACH (one, field->pairs)
        FOR_EACH (other, field->pairs)
            if (type_inherits(&self->project, (*one)->code.unit[side]->owner->type,
                              (*other)->code.unit[side]->owner->type))
                return true;
    return false;
}

/* Whether other objects than before have the field, where that shows even if they never use it. */
static bool shows_on_other_objects(Checker *self, const UnitPair *pair, Kinship kinship)
{
    Unit *upper = pair->code.unit[kinship == KIN_UP ? AFTER : BEFORE];
    const bool is_annotated = has_telling_annotation(upper->member);
    if (kinship == KIN_NONE)
        return is_annotated;
    return (is_annotated ||
            (!member_is_static(upper->member) && !has_value(self, upper, form_stands_alone))) &&
           !reaches_same_objects(self, (NameSite){&self->project, upper->side, upper->member});
}

static const Unit *counterpart_in(const Unit *unit, const Class *class)
{
    FOR_EACH (pair, unit->pairs)
        if ((*pair)->code.unit[class->side]->owner == class)
            return (*pair)->code.unit[class->side];
    return NULL;
}

static bool may_tell_its_turn(Checker *self, const Unit *unit)
{
    return !unit_is_callable(unit) && !member_is_static(unit->member) &&
           (unit->kind != MEMBER_FIELD || !has_value(self, unit, form_stands_alone));
}

static bool only_stores_parameters(NameSite constructor)
{
    const Node *body = member_syntax(constructor.member)->body;
    FOR_EACH_CHILD (statement, body) {
        const Node *code = statement->kind == NODE_EXPRESSION_STATEMENT ? statement + 1 : statement;
        const Resolved *target = name_is(code->name, "=") && node_child(code, ROLE_RIGHT)->variable
                                     ? site_resolve(constructor, code + 1)
                                     : NULL;
        if (target ? !target->implicit || target->members.count != 1 ||
                         member_is_static(target->members.items[0])
                   : code->kind != NODE_CALL || !name_is(code->name, "super"))
            return false;
    }
    return true;
}

/* Of the code that sets up an object after the field, or before it, in the field's class. What goes along
 * with the field to the class of `moved`, and stays on that side of it, is not passed. */
static bool passes_other_setup(Checker *self, const Unit *field, const Unit *moved, bool after)
{
    FOR_EACH (each, field->owner->units) {
        Unit *unit = *each;
        if (unit->kind == MEMBER_METHOD || member_is_static(unit->member))
            continue;
        if (!budget_spend(&self->budget, unit_syntax(unit)->node->size))
            return true;
        const Unit *companion = counterpart_in(unit, moved->owner);
        if (unit->kind == MEMBER_CONSTRUCTOR
                ? after && !(unit_syntax(unit)->body &&
                             only_stores_parameters((NameSite){&self->project, unit->side, unit->member}))
                : (unit->position > field->position) == after &&
                      !(companion && (companion->position > moved->position) == after) &&
                      may_tell_its_turn(self, unit))
            return true;
    }
    return false;
}

/* Whether a field that goes between a class and its superclass passes no code that could tell. */
static bool keeps_its_turn(Checker *self, const UnitPair *pair, Kinship kinship)
{
    const Unit *upper = pair->code.unit[kinship == KIN_UP ? AFTER : BEFORE];
    const Unit *lower = pair->code.unit[other_side(upper->side)];
    const Rewriter rewriter = {.project = &self->project, .side = upper->side};
    const Class *heir = lower->owner->partner;
    if (kinship == KIN_NONE || !heir || !member_syntax(upper->member)->body ||
        site_supertypes(rewriter_site(&rewriter, upper->member), heir->type)->superclass.type !=
            upper->owner->type)
        return false;
    FOR_EACH_NODE (node, member_syntax(upper->member)->body)
        if (node->kind == NODE_THIS)
            return false;
    if (!budget_spend(&self->budget, heir->units.count))
        return false;
    /* It would cross what goes the other way. */
    FOR_EACH (unit, heir->units)
        if (upper->owner->partner && counterpart_in(*unit, upper->owner->partner) &&
            may_tell_its_turn(self, *unit))
            return false;
    return !calls_own_code(&rewriter, upper->member, NULL) && !passes_other_setup(self, upper, lower, true) &&
           !passes_other_setup(self, lower, upper, false);
}

static const char *move_doubt(Checker *self, const UnitPair *pair, Kinship kinship)
{
    Unit *old = pair->code.unit[BEFORE];
    Unit *new = pair->code.unit[AFTER];
    const bool is_static = member_is_static(old->member);
    if (old->kind == MEMBER_METHOD)
        return unit_syntax(old)->modifiers & MOD_SYNCHRONIZED && (is_static || kinship == KIN_NONE)
                   ? "it takes another lock"
                   : NULL;
    if (old->kind != MEMBER_FIELD)
        return "it belongs to its class";
    if (!is_static &&
        (has_code_made_of_fields(old->owner->type) || has_code_made_of_fields(new->owner->type)))
        return "code is generated from the fields of its class";
    const Ordering ordering = ordering_of(self, old);
    if ((is_static || joins_fields(self, old) || joins_fields(self, new)) &&
        (old->pairs.count > 1 || new->pairs.count > 1) &&
        (!member_is_final(old->member) ||
         (ordering != ORDERING_FREE && !has_value(self, old, form_is_constant))))
        return "the number of its copies changes";
    const bool shows = (ordering == ORDERING_FIXED && !is_static && !keeps_its_turn(self, pair, kinship)) ||
                       depends_on_its_place((NameSite){&self->project, BEFORE, old->member}) ||
                       depends_on_its_place((NameSite){&self->project, AFTER, new->member}) ||
                       (ordering != ORDERING_FREE && is_named_by_static_block(old->owner->type, old->member));
    if (shows)
        return "its initializer runs at another time";
    if (is_stored_otherwise(&self->project, old->member, new->member))
        return "only one of its classes is serializable, or mapped to a table";
    return shows_on_other_objects(self, pair, kinship) ? "its annotation or initializer acts on other objects"
                                                       : NULL;
}

static void check_move(Checker *self, const UnitPair *pair)
{
    static const RefactoringType types[2][3] = {
        {[KIN_NONE] = MOVE_ATTRIBUTE, [KIN_UP] = PULL_UP_ATTRIBUTE, [KIN_DOWN] = PUSH_DOWN_ATTRIBUTE},
        {[KIN_NONE] = MOVE_METHOD, [KIN_UP] = PULL_UP_METHOD, [KIN_DOWN] = PUSH_DOWN_METHOD},
    };
    const Unit *old = pair->code.unit[BEFORE];
    const Unit *new = pair->code.unit[AFTER];
    const Kinship kinship = move_kinship(self->project.comparison, old->owner, new->owner);
    const char *doubt = move_doubt(self, pair, kinship);
    if (doubt)
        checker_add(self, KIND_MOVE, types[unit_is_callable(old)][kinship],
                    place_of_member(old->member, false), place_of_member(new->member, false), doubt);
}

static bool has_member(const Class *class, const Unit *like)
{
    FOR_EACH (unit, class->units)
        if ((*unit)->kind == like->kind && name_equal((*unit)->name, like->name) &&
            has_same_parameters(unit_syntax(*unit), member_syntax(like->member)))
            return true;
    return false;
}

/* Members that took each other's names may as well have kept their names and exchanged their code or places,
 * which users outside the project would notice. */
void check_exchange(Checker *self, const UnitPair *pair)
{
    const Unit *old = pair->code.unit[BEFORE];
    const Unit *new = pair->code.unit[AFTER];
    if (old->kind != MEMBER_CONSTRUCTOR && !name_equal(old->name, new->name) && has_member(new->owner, old) &&
        has_member(old->owner, new))
        checker_add(self, KIND_DECLARATION, unit_is_callable(old) ? RENAME_METHOD : RENAME_ATTRIBUTE,
                    place_of_member(old->member, false), place_of_member(new->member, false),
                    "it has exchanged its name, or else its code, with another member");
}

void check_structure(Checker *self)
{
    const Comparison *comparison = self->project.comparison;
    for (Side side = BEFORE; side <= AFTER; side++)
        check_lone_code(self, side);
    FOR_EACH (class, comparison->classes[BEFORE])
        check_order(self, *class);
    FOR_EACH (pair, comparison->pairs) {
        if ((*pair)->code.unit[BEFORE]->host || (*pair)->code.unit[AFTER]->host ||
            !pair_has_known_semantics(*pair))
            continue;
        if ((*pair)->moved)
            check_move(self, *pair);
        else
            check_exchange(self, *pair);
    }
}
