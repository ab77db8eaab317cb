#include "check/referent.h"

#include "check/outside_calls.h"
#include "model/call.h"

#include <string.h>

/* The origin of what may be inherited from outside the project. */
enum {
    ORIGIN_KEY_INHERITED = 1,
    ORIGIN_KEY_INHERITED_TYPE
};

static bool is_imported(const NameOrigin *origin)
{
    return origin->kind == ORIGIN_LIBRARY || origin->kind == ORIGIN_IMPORT || origin->kind == ORIGIN_PLATFORM;
}

/* Supertypes are left out, as a change to them is listed itself. So is the file's package where a wildcard
 * may explain the name: else no class that uses a library that way could ever move. */
static void add_keys(Arena *arena, HashList *keys, const Project *project, const Meaning *type)
{
    if (type->type || type->place)
        LIST_PUSH(arena, keys, type->type ? type_identity(project, type->type) : type->place);
    else if (type->provenance && !type->origins.count)
        LIST_PUSH(arena, keys, type->qualified.hash);
    bool imported = false;
    FOR_EACH (origin, type->origins)
        imported |= is_imported(origin);
    FOR_EACH (origin, type->origins) {
        const Type *holder = origin->holder;
        if (holder)
            LIST_PUSH(arena, keys,
                      hash_combine(type_identity(project, holder),
                                   name_of(origin->qualified.text + strlen(holder->qualified.text)).hash));
        else if (origin->kind == ORIGIN_SUPERTYPE && !imported &&
                 !is_among_words(type->qualified.text, "BuildConfig R"))
            LIST_PUSH(arena, keys, ORIGIN_KEY_INHERITED_TYPE);
        else if (origin->kind != ORIGIN_SUPERTYPE && is_imported(origin) == imported)
            LIST_PUSH(arena, keys, origin->qualified.hash);
    }
}

static const Referent *referent_of_type(Arena *arena, const Project *project, const Meaning *type)
{
    Referent *referent = ARENA_NEW(arena, Referent);
    *referent = (Referent){.name = name_of(meaning_simple_name(type)),
                           .target = type->type ? type_identity(project, type->type) : type->place,
                           .type = type->type};
    if (!referent->target)
        add_keys(arena, &referent->origins, project, type);
    return referent;
}

const Referent *type_referent(Arena *arena, NameSite site, const Node *node, const char *name)
{
    const Meaning type = resolve_name(site_resolver(site), (Scope){site.member, node}, name);
    return referent_of_type(arena, site.project, &type);
}

uint64_t rename_of(const Unit *unit)
{
    if (!unit || !unit_is_renamed(unit))
        return 0;
    const Name other = unit_partner(unit)->name;
    return unit->side == BEFORE ? rename_key(unit->name.hash, other.hash)
                                : rename_key(other.hash, unit->name.hash);
}

static void add_members(Referent *self, NameSite site, const Node *node, MemberList members)
{
    FOR_EACH (member, members) {
        Unit *unit = project_unit(site.project, *member);
        self->target += member_identity(site.project, *member);
        if (unit && !unit->pairs.count)
            self->lone = unit;
    }
    if (!self->member) {
        self->overloads = members;
        return;
    }
    self->steady = node->kind != NODE_CALL && self->member->kind != MEMBER_METHOD &&
                   field_is_steady(site.project, self->member, site.member);
    self->rename = rename_of(project_unit(site.project, self->member));
}

static bool may_know(const SourceFile *file, const Unit *unit)
{
    const Type *owner = unit->owner->type;
    if (member_is_private(unit->member))
        return file == owner->file;
    return name_equal(file->package, owner->file->package) || strstr(file->text, owner->name.text);
}

static bool is_foreign(const Meaning *type)
{
    return !type->type && (type->provenance == FROM_LANGUAGE || type->provenance == FROM_PLATFORM ||
                           (type->provenance == FROM_ELSEWHERE && !type->origins.count));
}

static bool is_foreign_throughout(const ResolvedType *type)
{
    FOR_EACH (part, type->parts)
        if (!is_foreign_throughout(*part))
            return false;
    return is_foreign(&type->raw);
}

/* The type that the variable, field or method is declared with; or NULL. */
static const ResolvedType *declared_type(NameSite site, const Node *node)
{
    const Resolved *resolved = site_resolve(site, node);
    const Variable *variable = node->kind == NODE_NAME ? node->variable : NULL;
    const Member *member =
        resolved->members.count == 1 && !resolved->constructs ? resolved->members.items[0] : NULL;
    const Name type = variable ? variable->type : member ? member_syntax(member)->type : (Name){0};
    if (!type.text)
        return NULL;
    const Scope scope =
        variable ? (Scope){site.member, variable->node} : (Scope){member, member_syntax(member)->node};
    return resolve_type(site_resolver(site), scope, type.text);
}

/* Whether the expression's type cannot be one of the project's, since none of those goes into it: a library
 * knows them only as type arguments. */
static bool has_foreign_type(NameSite site, const Node *node)
{
    node = node_unwrap(node);
    const Resolved *resolved = site_resolve(site, node);
    if (node->kind >= NODE_NUMBER && node->kind <= NODE_NULL)
        return true;
    if (resolved->is_type || node->kind == NODE_BINARY)
        return is_foreign(&resolved->value.element);
    if (node->kind == NODE_NEW)
        return node->size == 2 &&
               is_foreign_throughout(
                   resolve_type(site_resolver(site), (Scope){site.member, node}, node[1].name.text)) &&
               !strstr(node[1].name.text, "<>");
    const ResolvedType *declared = declared_type(site, node);
    if (declared)
        return is_foreign_throughout(declared);
    if ((node->kind != NODE_CALL && node->kind != NODE_FIELD_ACCESS) || resolved->members.count ||
        resolved->in_local_class || (!node_child(node, ROLE_RECEIVER) && !is_foreign(&resolved->holder)))
        return false;
    FOR_EACH_CHILD (child, node)
        if (!has_foreign_type(site, child))
            return false;
    return true;
}

/* The written type whose arguments give the lambda's parameters their types: its interface, or the container
 * that it runs over. NULL if there is none in sight. */
static const ResolvedType *source_of_parameters(NameSite site, const Node *lambda)
{
    const Node *user = lambda->parent;
    const Declaration *own = member_syntax(site.member);
    Resolver *resolver = site_resolver(site);
    if (user->kind == NODE_RETURN)
        return user->parent == own->body && own->type.text
                   ? resolve_type(resolver, (Scope){site.member, user}, own->type.text)
                   : NULL;
    if (lambda->role != ROLE_ARGUMENT)
        return NULL;
    const Resolved *call = site_resolve(site, user);
    const MemberList callees = call->members;
    /* The lambda may go to an overload that is implied, as a record's constructor is, or out of sight. */
    if (callees.count &&
        (call->constructs || !call->holder.type || may_inherit_unseen(site, call->holder.type, user->name)))
        return NULL;
    const Declaration *callee = callees.count == 1 ? member_syntax(callees.items[0]) : NULL;
    for (uint32_t i = 0;
         callee && has_known_semantics(callees.items[0]->owner->file) && i < callee->parameters.count; i++)
        if (node_child_at(user, ROLE_ARGUMENT, i) == lambda)
            return resolve_type(resolver, (Scope){callees.items[0], callee->node},
                                callee->parameters.items[i]->type.text);
    const char *steps =
        "allMatch anyMatch filter flatMap forEach ifPresent map mapToInt mapToLong noneMatch removeIf";
    for (; user && user->kind == NODE_CALL && !site_resolve(site, user)->members.count &&
           node_child_count(user, ROLE_ARGUMENT) <= 1 && is_among_words(user->name.text, steps);
         user = node_child(user, ROLE_RECEIVER))
        steps = "distinct filter findAny findFirst keySet limit skip sorted stream values";
    return user && user != lambda->parent ? declared_type(site, user) : NULL;
}

static bool may_have_member(NameSite site, const ResolvedType *type, const Member *member)
{
    FOR_EACH (part, type->parts)
        if (may_have_member(site, *part, member))
            return true;
    const Type *own = type->raw.type;
    return own ? own == member->owner || is_subclass(site, own, member->owner) ||
                     may_inherit_unseen(site, own, member->name)
               : !is_foreign(&type->raw);
}

/* Whether it names a lambda's parameter whose type, whichever it is, cannot have the member. */
static bool is_parameter_without(NameSite site, const Node *name, const Member *member)
{
    const Node *lambda = name->kind == NODE_NAME && name->variable ? name->variable->node->parent : NULL;
    const ResolvedType *source =
        lambda && lambda->kind == NODE_LAMBDA ? source_of_parameters(site, lambda) : NULL;
    return source && source->raw.provenance == FROM_PLATFORM && !may_have_member(site, source, member);
}

/* Whether an overload beside the method takes exactly the call's arguments. */
static bool has_exact_rival(NameSite site, const Node *call, const Member *method)
{
    FOR_EACH (other, method->owner->members) {
        if (other == method || call->kind != NODE_CALL || !use_may_mean((Scope){site.member, call}, other) ||
            access_rank(member_syntax(other)->modifiers) < access_rank(member_syntax(method)->modifiers))
            continue;
        const ValueTypeList wanted = resolve_signature(site_resolver(site), other);
        bool is_exact = wanted.count == node_child_count(call, ROLE_ARGUMENT);
        for (uint32_t i = 0; is_exact && i < wanted.count; i++) {
            const ValueType *given = &site_resolve(site, node_child_at(call, ROLE_ARGUMENT, i))->value;
            is_exact = given->name && !given->assumed && given->dimensions == wanted.items[i].dimensions &&
                       name_equal(given->element.qualified, wanted.items[i].element.qualified);
        }
        if (is_exact)
            return true;
    }
    return false;
}

static bool is_array_and_class(const ValueType *array, const ValueType *other)
{
    return array->dimensions && other->name && !other->dimensions &&
           !is_among_words(other->name, "Cloneable Object Serializable");
}

/* Whether it may take the call from a method of its class. Java spreads arguments only if nothing else fits.
 */
static bool has_loose_rival(NameSite site, const Node *call, const Member *method)
{
    Resolver *resolver = site_resolver(site);
    const MemberList others = resolve_members(resolver, method->owner, method->name);
    const ValueTypeList own = resolve_signature(resolver, method);
    FOR_EACH (other, others) {
        const ValueTypeList rival = resolve_signature(resolver, *other);
        const bool comes_later = declaration_is_variadic(member_syntax(method)) && rival.count == own.count &&
                                 is_array_and_class(&own.items[own.count - 1], &rival.items[own.count - 1]);
        if (*other != method && method->kind == MEMBER_METHOD && own.count && !comes_later &&
            use_may_mean((Scope){site.member, call}, *other) && !are_unrelated(resolver, method, *other))
            return true;
    }
    return false;
}

/* An open name may mean any member of that name which the change renamed, extracted or inlined. */
static void add_suspicion(Referent *self, NameSite site, const Node *node)
{
    const PointerList altered = table_all(&site.project->altered[site.side], node->name.hash);
    const Node *receiver = node_child(node, ROLE_RECEIVER);
    if (altered.count && receiver && has_foreign_type(site, receiver))
        return;
    FOR_EACH (each, altered) {
        const Unit *unit = *each;
        if (!use_may_mean((Scope){site.member, node}, unit->member) ||
            has_exact_rival(site, node, unit->member) ||
            (receiver && is_parameter_without(site, receiver, unit->member)))
            continue;
        if (!self->rename)
            self->rename = rename_of(unit);
        self->suspect = self->suspect || (may_know(site.member->owner->file, unit) &&
                                          (site.side == BEFORE || has_loose_rival(site, node, unit->member)));
    }
}

static bool is_lone_superclass(NameSite site, const Type *type)
{
    const Class *class = type ? project_class(site.project, type) : NULL;
    return class && !class->partner && type != site.member->owner;
}

const Referent *node_referent(Arena *arena, NameSite site, const Node *node)
{
    const Resolved *resolved = site_resolve(site, node);
    if (resolved->is_type)
        return referent_of_type(arena, site.project, &resolved->value.element);
    Referent *self = ARENA_NEW(arena, Referent);
    *self = (Referent){.name = node->kind == NODE_NEW ? (Name){0} : node->name,
                       .target = resolved->in_local_class ? node->name.hash : 0,
                       .member = resolved->members.count == 1 ? resolved->members.items[0] : NULL,
                       .open = resolved->open,
                       .implicit = resolved->implicit && !source_of_assertion(site, node)};
    /* A constructor is no target, so that it may come and go: see calls_other_constructor. */
    if (resolved->constructs && !self->member)
        self->overloads = resolved->members;
    if (!resolved->constructs)
        add_members(self, site, node, resolved->members);
    else if (node->kind == NODE_CALL && is_lone_superclass(site, resolved->holder.type))
        self->target = type_identity(site.project, resolved->holder.type);
    FOR_EACH (origin, resolved->origins)
        add_keys(arena, &self->origins, site.project, origin);
    if (resolved->inherited)
        LIST_PUSH(arena, &self->origins, ORIGIN_KEY_INHERITED);
    if (resolved->open)
        add_suspicion(self, site, node);
    return self;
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

/* A type that no import brings is a supertype's, unless it is generated into each of two packages. */
static bool may_inherit_type(const Referent *before, const Referent *after)
{
    const HashList inherited = {&(uint64_t){ORIGIN_KEY_INHERITED_TYPE}, 1, 0};
    return is_subset(inherited, before->origins) && is_subset(inherited, after->origins);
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
        return same_name && !before->suspect && !after->suspect && !(before->target && before->rename) &&
               !(after->target && after->rename);
    }
    return same_name && !before->target && !after->target &&
           (may_inherit_type(before, after) || is_subset(before->origins, after->origins) ||
            is_subset(after->origins, before->origins));
}

/* `own` is of the other side than `upper`. */
static bool comes_to_override(Project *project, Side side, const Member *own, const Member *upper)
{
    const Unit *unit = project_unit(project, own);
    if (unit && unit->pairs.count != 1)
        return false;
    const MemberList methods = overridden_methods(
        (NameSite){project, unit ? side : other_side(side), unit ? unit_partner(unit)->member : own});
    FOR_EACH (method, methods)
        if (member_identity(project, *method) == member_identity(project, upper))
            return true;
    return false;
}

bool dispatch_alike(Project *project, const Referent *before, const Referent *after)
{
    const Member *old = before->member;
    const Member *new = after->member;
    return old && new && !member_is_static(old) && !member_is_static(new) &&
           (comes_to_override(project, AFTER, old, new) || comes_to_override(project, BEFORE, new, old));
}

static bool may_extend(Resolver *resolver, const SourceFile *from, const Meaning *type,
                       const Meaning *ancestor)
{
    if (type->provenance && name_is(ancestor->qualified, "java.lang.String"))
        return name_equal(type->qualified, ancestor->qualified);
    bool may = !meaning_is_in_sight(type) || !ancestor->provenance ||
               name_equal(type->qualified, ancestor->qualified) ||
               name_is(ancestor->qualified, "java.lang.Object");
    const MeaningList supertypes = resolve_supertypes(resolver, from, *type)->all;
    FOR_EACH (each, supertypes)
        may = may || !meaning_is_in_sight(each) || name_equal(each->qualified, ancestor->qualified);
    return may;
}

bool are_unrelated(Resolver *resolver, const Member *one, const Member *other)
{
    const ValueTypeList own = resolve_signature(resolver, one);
    const ValueTypeList others = resolve_signature(resolver, other);
    const SourceFile *file = one->owner->file;
    bool unrelated = false;
    if (own.count != others.count ||
        declaration_is_variadic(member_syntax(one)) != declaration_is_variadic(member_syntax(other)))
        return false;
    for (const ValueType *a = own.items, *b = others.items; a < own.items + own.count; a++, b++) {
        if (!a->name || !b->name || value_is_primitive(a) != value_is_primitive(b))
            return false;
        unrelated |= is_array_and_class(a, b) || is_array_and_class(b, a);
        unrelated |= a->element.provenance != FROM_LANGUAGE && b->element.provenance != FROM_LANGUAGE &&
                     a->dimensions == b->dimensions &&
                     !may_extend(resolver, file, &a->element, &b->element) &&
                     !may_extend(resolver, file, &b->element, &a->element);
    }
    return unrelated;
}

bool keeps_overload(const Project *project, Side side, const Referent *call, const Referent *known)
{
    const Member *same = NULL;
    FOR_EACH (each, call->overloads)
        if (known->member && member_identity(project, *each) == member_identity(project, known->member))
            same = *each;
    FOR_EACH (each, call->overloads)
        if (same && *each != same && !are_unrelated(project->comparison->resolver[side], same, *each))
            return false;
    return same;
}

static bool is_shared_constructor(const Project *project, const Member *member)
{
    const Unit *unit = member ? project_unit(project, member) : NULL;
    return member && member->kind == MEMBER_CONSTRUCTOR && (!unit || unit->pairs.count);
}

bool calls_other_constructor(const Project *project, Side side, const Referent *call, const Referent *known)
{
    const Member *some = call->overloads.count ? call->overloads.items[0] : call->member;
    if (!is_shared_constructor(project, known->member) || !is_shared_constructor(project, some) ||
        type_identity(project, some->owner) != type_identity(project, known->member->owner))
        return false;
    return call->member ? member_identity(project, some) != member_identity(project, known->member)
                        : !keeps_overload(project, side, call, known);
}
