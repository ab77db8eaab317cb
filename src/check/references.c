/* Which field or method a name means. Where the types at hand do not settle it, the meaning is the whole set
 * of candidates, or is left open. */
#include "check/referent.h"

#include <glib.h>
#include <string.h>

/* The origin of what may be inherited from outside the project. */
enum {
    ORIGIN_INHERITED = 1
};

static bool names_method(const Node *node)
{
    return node->kind == NODE_CALL || node->kind == NODE_METHOD_REFERENCE;
}

static bool calls_constructor(const Node *node)
{
    return node->kind == NODE_NEW ||
           (node->kind == NODE_CALL && (name_is(node->name, "this") || name_is(node->name, "super")));
}

static bool takes_arguments(const Declaration *syntax, const Node *call)
{
    if (call->kind == NODE_METHOD_REFERENCE)
        return true;
    const uint32_t given = node_child_count(call, ROLE_ARGUMENT);
    const uint32_t count = syntax->parameters.count;
    const char *last = count ? syntax->parameters.items[count - 1]->type.text : NULL;
    return given == count || (last && g_str_has_suffix(last, "...") && given + 1 >= count);
}

static ValueType parameter_type(NameSite site, uint32_t index)
{
    const Variable *parameter = member_syntax(site.member)->parameters.items[index];
    return written_type(site, parameter->node, parameter->type.text);
}

/* With `loosely`, a type variable stands for any type. */
static bool same_parameters(NameSite site, const Member *other, bool loosely)
{
    const uint32_t count = member_syntax(site.member)->parameters.count;
    if (count != member_syntax(other)->parameters.count)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const char *a = parameter_type(site, i).name;
        const char *b = parameter_type((NameSite){site.project, site.side, other}, i).name;
        if (g_strcmp0(a, b) != 0 && !(loosely && (!a || !b)))
            return false;
    }
    return true;
}

static bool member_answers(const Member *member, const Node *node)
{
    if (calls_constructor(node))
        return member->kind == MEMBER_CONSTRUCTOR && takes_arguments(member_syntax(member), node);
    if (!name_equal(member->name, node->name) || member->kind == MEMBER_CONSTRUCTOR ||
        member->kind == MEMBER_INITIALIZER)
        return false;
    if (member->kind == MEMBER_METHOD)
        return names_method(node) && takes_arguments(member_syntax(member), node);
    return !names_method(node) || (member->owner->kind == TYPE_RECORD && !node_child(node, ROLE_ARGUMENT));
}

static void add_candidates(NameSite site, MemberList *found, const Type *type, const Node *node,
                           bool inherited)
{
    FOR_EACH (member, type->members) {
        bool hidden =
            !member_answers(member, node) || (inherited && (member_syntax(member)->modifiers & MOD_PRIVATE));
        for (uint32_t i = 0; !hidden && i < found->count; i++)
            hidden = same_parameters((NameSite){site.project, site.side, member}, found->items[i], false);
        if (!hidden)
            LIST_PUSH(site.project->arena, found, member);
    }
}

static MemberList candidates_in(NameSite site, const Type *type, const Node *node)
{
    MemberList found = {0};
    if (!type)
        return found;
    add_candidates(site, &found, type, node, false);
    const TypeList supertypes = type_supertypes(site.project, site.side, type)->types;
    for (uint32_t i = 0; !calls_constructor(node) && i < supertypes.count; i++)
        add_candidates(site, &found, supertypes.items[i], node, true);
    return found;
}

typedef enum Fit {
    FIT_NEVER,
    FIT_PERHAPS,
    FIT_EXACT
} Fit;

static Fit argument_fit(const char *given, const char *wanted)
{
    if (!given || !wanted)
        return FIT_PERHAPS;
    if (g_str_equal(given, wanted))
        return FIT_EXACT;
    const bool given_primitive = type_is_primitive(type_unboxed(given));
    const bool clash = (type_is_primitive(wanted) && !given_primitive) ||
                       (g_str_equal(wanted, "String") && !g_str_has_suffix(given, "[]"));
    return clash ? FIT_NEVER : FIT_PERHAPS;
}

static Fit call_fit(NameSite site, const Node *call, const Member *callee)
{
    if (node_child_count(call, ROLE_ARGUMENT) != member_syntax(callee)->parameters.count)
        return FIT_PERHAPS;
    Fit fit = FIT_EXACT;
    uint32_t index = 0;
    FOR_EACH_CHILD (argument, call) {
        if (argument->role != ROLE_ARGUMENT)
            continue;
        const Fit own =
            argument_fit(resolve_node(site, argument)->value.name,
                         parameter_type((NameSite){site.project, site.side, callee}, index++).name);
        fit = MIN(fit, own);
    }
    return fit;
}

static MemberList best_overloads(NameSite site, const Node *call, MemberList candidates)
{
    if (candidates.count < 2 || call->kind == NODE_METHOD_REFERENCE)
        return candidates;
    MemberList best = {0};
    Fit best_fit = FIT_NEVER;
    FOR_EACH (candidate, candidates) {
        const Fit fit = call_fit(site, call, *candidate);
        if (fit > best_fit)
            best.count = 0;
        best_fit = MAX(fit, best_fit);
        if (fit == best_fit)
            LIST_PUSH(site.project->arena, &best, *candidate);
    }
    return best;
}

static uint64_t rename_of(const Unit *unit)
{
    if (!unit || !unit_is_renamed(unit))
        return 0;
    const Name other = unit_partner(unit)->name;
    return unit->side == BEFORE ? rename_key(unit->name.hash, other.hash)
                                : rename_key(other.hash, unit->name.hash);
}

/* Returns false if there is no candidate. */
static bool settle(Resolved *out, NameSite site, const Node *node, MemberList candidates)
{
    const MemberList members = best_overloads(site, node, candidates);
    FOR_EACH (member, members) {
        Unit *unit = project_unit(site.project, *member);
        out->referent.target += member_identity(site.project, *member);
        if (unit && !unit->pairs.count)
            out->referent.lone = unit;
    }
    if (members.count != 1)
        return members.count > 0;
    const Member *member = members.items[0];
    const Declaration *syntax = member_syntax(member);
    out->referent.member = member;
    out->referent.steady = !names_method(node) && field_is_steady(site.project, member, site.member);
    out->referent.rename = rename_of(project_unit(site.project, member));
    if (member->kind == MEMBER_ENUM_CONSTANT)
        out->value = (ValueType){member->owner->name.text, member->owner};
    else if (node->kind != NODE_METHOD_REFERENCE)
        out->value =
            written_type((NameSite){site.project, site.side, member}, syntax->node, syntax->type.text);
    return true;
}

static bool may_know(const SourceFile *file, const Unit *unit)
{
    const Type *owner = unit->owner->type;
    if (member_syntax(unit->member)->modifiers & MOD_PRIVATE)
        return file == owner->file;
    return name_equal(file->package, owner->file->package) || strstr(file->text, owner->name.text);
}

static void leave_open(Resolved *out, NameSite site, const Node *node)
{
    out->referent.open = true;
    const PointerList altered = table_all(&site.project->altered[site.side], node->name.hash);
    FOR_EACH (each, altered) {
        const Unit *unit = *each;
        if (!member_answers(unit->member, node))
            continue;
        if (!out->referent.rename)
            out->referent.rename = rename_of(unit);
        out->referent.suspect = out->referent.suspect || may_know(site.member->owner->file, unit);
    }
}

static const Type *anonymous_supertype(NameSite site, const Node *body)
{
    const Node *written =
        body->parent && body->parent->kind == NODE_NEW ? node_child(body->parent, ROLE_TYPE) : NULL;
    return written ? written_type(site, written, written->name.text).type : NULL;
}

static bool body_declares(const Node *body, const Node *node)
{
    FOR_EACH_CHILD (member, body) {
        if (names_method(node) && member->kind == NODE_DECLARATION && name_equal(member->name, node->name))
            return true;
        if (!names_method(node) && member->kind == NODE_LOCALS)
            FOR_EACH_CHILD (field, member)
                if (field->kind == NODE_VARIABLE && name_equal(field->name, node->name))
                    return true;
    }
    return false;
}

const Node *enclosing_body(const Node *node)
{
    do
        node = node->parent;
    while (node && node->kind != NODE_CLASS_BODY);
    return node;
}

/* The members of anonymous and local classes are known by their names. */
static bool find_in_body(Resolved *out, NameSite site, const Node *body, const Node *node)
{
    if (!body_declares(body, node))
        return settle(out, site, node, candidates_in(site, anonymous_supertype(site, body), node));
    out->referent.target = node->name.hash;
    return true;
}

static bool find_imported(Resolved *out, NameSite site, const Node *node, bool on_demand)
{
    const SourceFile *file = site.member->owner->file;
    MemberList found = {0};
    Table seen = {0};
    FOR_EACH (import, file->imports) {
        if (!import->is_static ||
            (on_demand ? import->last.text != NULL : !name_equal(import->last, node->name)))
            continue;
        const Referent holder = imported_type(site.project, site.side, file, import, on_demand ? 0 : 1);
        const MemberList members = candidates_in(site, holder.type, node);
        const HashList origins = origins_within(site.project, &holder);
        FOR_EACH (member, members) {
            if (!table_first(&seen, pointer_key(*member)))
                LIST_PUSH(site.project->arena, &found, *member);
            table_add(&seen, site.project->arena, pointer_key(*member), *member);
        }
        FOR_EACH (origin, origins)
            LIST_PUSH(site.project->arena, &out->referent.origins, *origin);
    }
    return settle(out, site, node, found) || (!on_demand && out->referent.origins.count);
}

/* Returns false if it may be anything that is inherited or imported on demand. */
static bool find_unqualified(Resolved *out, NameSite site, const Node *node)
{
    for (const Node *body = enclosing_body(node); body; body = enclosing_body(body))
        if (find_in_body(out, site, body, node))
            return true;
    const Type *type = site.member->owner;
    do {
        if (settle(out, site, node, candidates_in(site, type, node))) {
            out->referent.implicit = !out->referent.member || !member_is_static(out->referent.member);
            return true;
        }
    } while ((type = type->outer));
    if (find_imported(out, site, node, false) || find_imported(out, site, node, true))
        return true;
    out->referent.implicit = true;
    LIST_PUSH(site.project->arena, &out->referent.origins, ORIGIN_INHERITED);
    return false;
}

static void find_in_value(Resolved *out, NameSite site, const Node *node, ValueType receiver)
{
    if (!receiver.name)
        leave_open(out, site, node);
    else if (!g_str_has_suffix(receiver.name, "[]"))
        settle(out, site, node, candidates_in(site, receiver.type, node));
    else if (name_is(node->name, "length"))
        out->value.name = "int";
    if (!out->referent.target)
        LIST_PUSH(site.project->arena, &out->referent.origins, ORIGIN_INHERITED);
}

static bool looks_like_type(Name name)
{
    return g_ascii_isupper(*name.text) && strpbrk(name.text, "abcdefghijklmnopqrstuvwxyz");
}

/* Returns false, and changes nothing, unless the node is a dotted name of a type. */
static bool try_as_type(Resolved *out, NameSite site, const Node *node, bool likely)
{
    uint32_t count = 1;
    const Node *head = node;
    for (; head && head->kind == NODE_FIELD_ACCESS; head = node_child(head, ROLE_RECEIVER))
        count++;
    if (!head || head->kind != NODE_NAME || head->variable)
        return false;
    const NameList parts = {ARENA_ARRAY(site.project->arena, Name, count), count, count};
    for (const Node *part = node; count > 0; part = node_child(part, ROLE_RECEIVER))
        parts.items[--count] = part->name;
    const Referent referent = type_referent(site, node, parts);
    if (!referent.target && !likely)
        return false;
    *out = (Resolved){.referent = referent, .value = {referent.name.text, referent.type}, .is_type = true};
    return true;
}

static bool is_qualifier(const Node *node)
{
    return node->role == ROLE_RECEIVER && node->parent && node->parent->kind != NODE_INDEX &&
           node->parent->kind != NODE_NEW;
}

static void resolve_simple_name(Resolved *out, NameSite site, const Node *node)
{
    const Node *parent = node->parent;
    const Node *holder = parent ? parent->parent : NULL;
    if (holder && node->role == ROLE_LEFT && holder->kind == NODE_ANNOTATION) {
        Node element = {.kind = NODE_METHOD_REFERENCE, .name = node->name, .size = 1};
        settle(out, site, &element,
               candidates_in(site, written_type(site, holder, holder->name.text).type, &element));
        return;
    }
    if (holder && parent->kind == NODE_CASE && node->role == ROLE_VALUE && node_child(holder, ROLE_VALUE)) {
        const ValueType selector = resolve_node(site, node_child(holder, ROLE_VALUE))->value;
        const bool plain = selector.name && (type_is_primitive(type_unboxed(selector.name)) ||
                                             g_str_equal(selector.name, "String"));
        if (!plain && (selector.name || !find_unqualified(out, site, node))) {
            *out = (Resolved){.referent.name = node->name};
            find_in_value(out, site, node, selector);
            return;
        }
        *out = (Resolved){.referent.name = node->name};
    }
    find_unqualified(out, site, node);
    if (!out->referent.target && is_qualifier(node))
        try_as_type(out, site, node,
                    out->referent.implicit ? g_ascii_isupper(*node->name.text) : looks_like_type(node->name));
}

/* Whether the node may be a package's name: dotted, in lower case, and meaning nothing else. */
static bool may_be_package(NameSite site, const Node *node)
{
    for (; node; node = node_child(node, ROLE_RECEIVER))
        if ((node->kind != NODE_NAME && node->kind != NODE_FIELD_ACCESS) ||
            !g_ascii_islower(*node->name.text) ||
            (node->kind == NODE_NAME && (node->variable || resolve_node(site, node)->referent.target)))
            return false;
    return true;
}

static void resolve_static(Resolved *out, NameSite site, const Node *node, const Referent *holder)
{
    if (node->kind == NODE_FIELD_ACCESS && (name_is(node->name, "this") || name_is(node->name, "super"))) {
        out->value = (ValueType){holder->name.text, holder->type};
        return;
    }
    const bool found = settle(out, site, node, candidates_in(site, holder->type, node));
    if (!found && node->kind == NODE_FIELD_ACCESS && is_qualifier(node) &&
        try_as_type(out, site, node, looks_like_type(node->name)))
        return;
    /* `Shop::open` and `this::open` differ even where they mean one method. */
    out->own_receiver = node->kind != NODE_METHOD_REFERENCE ||
                        (out->referent.member && member_is_static(out->referent.member));
    if (!found)
        out->referent.origins = origins_within(site.project, holder);
}

static void resolve_member(Resolved *out, NameSite site, const Node *node)
{
    const Node *receiver = node_unwrap(node_child(node, ROLE_RECEIVER));
    const Resolved *holder = receiver ? resolve_node(site, receiver) : NULL;
    if (!holder) {
        find_unqualified(out, site, node);
    } else if (holder->is_type) {
        resolve_static(out, site, node, &holder->referent);
    } else if (node->kind == NODE_FIELD_ACCESS && is_qualifier(node) && may_be_package(site, receiver) &&
               try_as_type(out, site, node, g_ascii_isupper(*node->name.text))) {
        return;
    } else if (receiver->kind == NODE_THIS && enclosing_body(node)) {
        out->own_receiver =
            find_in_body(out, site, enclosing_body(node), node) && node->kind != NODE_METHOD_REFERENCE;
    } else {
        find_in_value(out, site, node, holder->value);
        out->own_receiver = receiver->kind == NODE_THIS && node->kind != NODE_METHOD_REFERENCE;
        out->referent.implicit =
            out->own_receiver && !(out->referent.member && member_is_static(out->referent.member));
    }
    if (node->kind == NODE_CALL && !out->referent.target)
        out->value =
            library_result_type(holder && holder->is_type ? holder->referent.name : (Name){0}, node->name);
}

static ValueType self_type(NameSite site, const Node *node, bool super)
{
    const Node *body = enclosing_body(node);
    const Type *type = site.member->owner;
    if (body)
        type = anonymous_supertype(site, body);
    else if (super)
        type = type_supertypes(site.project, site.side, type)->superclass;
    return (ValueType){type ? type->name.text : "Object", type};
}

/* Only the callee is kept: which constructor runs follows from the type and the arguments. */
static void resolve_construction(Resolved *out, NameSite site, const Node *node)
{
    const ValueType made = node->kind == NODE_NEW ? operation_type(site, node)
                                                  : self_type(site, node, name_is(node->name, "super"));
    const bool is_constant = node->kind == NODE_NEW && !node_child(node, ROLE_TYPE);
    const MemberList callees =
        best_overloads(site, node, candidates_in(site, is_constant ? site.member->owner : made.type, node));
    out->referent = (Referent){.name = node->kind == NODE_NEW ? (Name){0} : node->name,
                               .member = callees.count == 1 ? callees.items[0] : NULL};
    out->value = made;
}

static ValueType variable_type(NameSite site, const Variable *variable)
{
    if (variable->initializer && name_is(variable->type, "var"))
        return resolve_node(site, variable->initializer)->value;
    return written_type(site, variable->node, variable->type.text);
}

const Resolved *resolve_node(NameSite site, const Node *node)
{
    const uint64_t key = hash_combine(hash_combine(pointer_key(node), site.side), pointer_key(site.member));
    Resolved *out = table_first(&site.project->resolved, key);
    if (out)
        return out;
    out = ARENA_NEW(site.project->arena, Resolved);
    table_add(&site.project->resolved, site.project->arena, key, out);
    out->referent.name = node->name;
    if ((node->kind == NODE_NAME || node->kind == NODE_VARIABLE) && node->variable)
        out->value = variable_type(site, node->variable);
    else if (node->kind == NODE_NAME)
        resolve_simple_name(out, site, node);
    else if (calls_constructor(node))
        resolve_construction(out, site, node);
    else if (node->kind == NODE_FIELD_ACCESS || names_method(node))
        resolve_member(out, site, node);
    else if (node->kind == NODE_THIS || node->kind == NODE_SUPER)
        out->value = self_type(site, node, node->kind == NODE_SUPER);
    else
        out->value = operation_type(site, node);
    return out;
}

MemberList overridden_methods(NameSite site)
{
    MemberList found = {0};
    const TypeList supertypes = type_supertypes(site.project, site.side, site.member->owner)->types;
    FOR_EACH (type, supertypes)
        FOR_EACH (member, (*type)->members)
            if (member->kind == MEMBER_METHOD && name_equal(member->name, site.member->name) &&
                !(member_syntax(member)->modifiers & MOD_PRIVATE) && same_parameters(site, member, true))
                LIST_PUSH(site.project->arena, &found, member);
    return found;
}

static bool is_subset(HashList some, HashList all)
{
    FOR_EACH (wanted, some) {
        bool found = false;
        FOR_EACH (each, all)
            found = found || *each == *wanted;
        if (!found)
            return false;
    }
    return some.count > 0 || all.count == 0;
}

/* Where both sides compile, a name from one of fewer places is the same as that from one of more: else it
 * would be ambiguous. */
bool referents_agree(const Referent *before, const Referent *after)
{
    if (before->target && before->target == after->target)
        return true;
    const bool same_name = name_equal(before->name, after->name);
    if (before->open || after->open) {
        if (before->rename && before->rename == after->rename)
            return true;
        return same_name && !before->suspect && !(before->target && before->rename) &&
               !(after->target && after->rename);
    }
    return same_name && !before->target && !after->target &&
           (is_subset(before->origins, after->origins) || is_subset(after->origins, before->origins));
}
