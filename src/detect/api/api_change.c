#include "detect/api/api_change.h"

#include "detect/api/surface.h"
#include "detect/findings/misreading.h"
#include "match/pairs/signature.h"
#include "match/rounds/sharing.h"

#include <glib.h>

const char *api_change_kind_name(ApiChangeKind kind)
{
    static const char *const names[] = {"removed", "renamed", "moved", "changed", "added"};
    return names[kind];
}

ApiChangeKind api_change_kind(const Member *before, const Member *after, bool moved)
{
    if (before->kind != MEMBER_CONSTRUCTOR && !name_equal(before->name, after->name))
        return API_RENAMED;
    return moved ? API_MOVED : API_CHANGED;
}

ApiChange api_class_change(const char *from, const char *to)
{
    return (ApiChange){API_MOVED, .element = {{MEMBER_TYPE_HEADER, .class_name = from},
                                              {MEMBER_TYPE_HEADER, .class_name = to}}};
}

Unit *unit_of_member(const Comparison *comparison, Side side, const Member *member)
{
    const Class *owner = class_of_type(comparison, side, member->owner);
    return owner && member->kind != MEMBER_TYPE_HEADER
               ? owner->units.items[member - owner->type->members.items]
               : NULL;
}

static const Node *only_expression(const Declaration *syntax)
{
    const Node *body = syntax->body;
    if (!body || body->kind != NODE_BLOCK)
        return node_unwrap(body);
    const Node *only = node_child_count(body, ROLE_STATEMENT) == 1 ? node_child(body, ROLE_STATEMENT) : NULL;
    return only && (only->kind == NODE_RETURN || only->kind == NODE_EXPRESSION_STATEMENT)
               ? node_unwrap(node_child(only, ROLE_VALUE))
               : NULL;
}

const Member *forwarded_to(const Node **use, const Comparison *comparison, const Member *member)
{
    if (!member_is_exposed(member) || !member_language(member)->api->is_deprecated(member))
        return NULL;
    *use = only_expression(member_syntax(member));
    const Resolved *meant = *use ? resolve_node(comparison->resolver[BEFORE], (Scope){member, *use}) : NULL;
    if (!meant || meant->members.count != 1 || (node_child(*use, ROLE_RECEIVER) && !meant->own_receiver) ||
        meant->members.items[0]->kind != member->kind)
        return NULL;
    /* A method that gives any type, as a factory by reflection does, is a tool and no successor. */
    if (member_syntax(meant->members.items[0])->type_parameters.count &&
        !member_syntax(member)->type_parameters.count && meant->members.items[0]->owner != member->owner)
        return NULL;
    const Unit *target = unit_of_member(comparison, BEFORE, meant->members.items[0]);
    if (!target)
        return meant->members.items[0];
    const Unit *partner = unit_partner(target);
    return partner && !partner->host ? partner->member : NULL;
}

typedef struct ApiSearch {
    Arena *result, *scratch;
    Arena *listing; /* for `changes` itself */
    const Comparison *comparison;
    ApiChangeList changes;
} ApiSearch;

/* The exposed class that has the old one's name, in any module, or else the one that it became. */
static const Type *class_now(const ApiSearch *self, const Class *class)
{
    const Type *type = class->partner ? class->partner->type : NULL;
    if (!type || !name_equal(type->qualified, class->type->qualified)) {
        const Type *namesake = type_named_like(self->scratch, self->comparison->resolver[AFTER], class->type);
        type = namesake && type_is_exposed(namesake) ? namesake : type;
    }
    return type && type_is_exposed(type) ? type : NULL;
}

/* The element with the names that the comparison gives its parameters' classes. */
static ApiElement element_now(const ApiSearch *self, const ApiDeclaration *old)
{
    ApiElement now = api_element_copy(self->scratch, &old->element);
    for (uint32_t i = 0; i < now.parameters.count; i++) {
        const Type *type = old->parameter_types.items[i]->raw.type;
        const Class *class = class_of_type(self->comparison, BEFORE, type);
        const char **parameter = &now.parameters.items[i];
        if (class && class->partner)
            *parameter = arena_format(self->scratch, "%s%s", class->partner->type->qualified.text,
                                      *parameter + api_class_length(*parameter));
    }
    return now;
}

static int parameter_index(const Member *method, const Variable *variable)
{
    const VariableList parameters = member_syntax(method)->parameters;
    FOR_EACH (parameter, parameters)
        if (*parameter == variable)
            return (int)(parameter - parameters.items);
    return NO_ARGUMENT;
}

static ApiArgument paired_argument(const UnitPair *pair, uint32_t index)
{
    const Member *old = pair->code.unit[BEFORE]->member;
    const VariableList before = member_syntax(old)->parameters;
    const VariableList after = unit_syntax(pair->code.unit[AFTER])->parameters;
    if (index >= after.count)
        return (ApiArgument){NO_ARGUMENT, NULL};
    FOR_EACH (parameter, before)
        if (name_equal((*parameter)->name, after.items[index]->name))
            return (ApiArgument){parameter_index(old, *parameter), NULL};
    const VariablePair *variables = variable_pair_of(&pair->code, AFTER, after.items[index]);
    if (variables)
        return (ApiArgument){parameter_index(old, variables->binding[BEFORE].variable), NULL};
    return (ApiArgument){before.count == after.count ? (int)index : NO_ARGUMENT, NULL};
}

static ApiArgument forwarded_argument(const ApiSearch *self, const Member *old, const Node *call,
                                      uint32_t index)
{
    const Node *argument = node_unwrap(node_child_at(call, ROLE_ARGUMENT, index));
    if (argument && argument->kind >= NODE_NUMBER && argument->kind <= NODE_NULL)
        return (ApiArgument){NO_ARGUMENT, text_copy(self->result, argument->name.text)};
    return (ApiArgument){argument && argument->kind == NODE_NAME ? parameter_index(old, argument->variable)
                                                                 : NO_ARGUMENT,
                         NULL};
}

/* A member's way to its successor: one of `pair` and `call` is set. */
typedef struct Handover {
    const Member *successor;
    const UnitPair *pair;
    const Node *call;
} Handover;

static Handover handover_of(const ApiSearch *self, const Unit *unit)
{
    Handover way = {0};
    if (!unit->pairs.count) {
        way.successor = forwarded_to(&way.call, self->comparison, unit->member);
    } else if (unit->pairs.count == 1 && !unit->pairs.items[0]->grouped && !unit_partner(unit)->host) {
        way.pair = unit->pairs.items[0];
        way.successor = unit_partner(unit)->member;
    }
    const bool counts = way.successor && member_is_exposed(way.successor) &&
                        type_is_exposed(way.successor->owner) && api_may_succeed(unit->member, way.successor);
    return counts ? way : (Handover){0};
}

static void add_overloads(ApiChange *change, const ApiSearch *self, Side side, const Member *const method[2])
{
    const Type *owner = method[side]->owner;
    MemberList others = {0};
    FOR_EACH (member, owner->members)
        if (member->kind == MEMBER_CONSTRUCTOR && method[side]->kind == MEMBER_CONSTRUCTOR)
            LIST_PUSH(self->scratch, &others, member);
    for (Side named = BEFORE; named <= AFTER; named++) {
        const MemberList found =
            resolve_members(self->comparison->resolver[side], owner, method[named]->name);
        FOR_EACH (member, found)
            LIST_PUSH(self->scratch, &others, *member);
    }
    const MemberList overridden = resolve_overridden(self->comparison->resolver[side], method[side]);
    FOR_EACH (other, others) {
        const uint32_t count = member_syntax(*other)->parameters.count;
        bool is_known =
            *other == method[side] || (*other)->kind != method[side]->kind || !member_is_exposed(*other);
        FOR_EACH (each, overridden)
            is_known |= *each == *other;
        FOR_EACH (each, change->overloads)
            is_known |= *each == count;
        if (!is_known)
            LIST_PUSH(self->result, &change->overloads, count);
    }
}

static void describe_call(ApiChange *change, const ApiSearch *self, const ApiDeclaration *old, Handover way)
{
    const TextList before = element_now(self, old).parameters;
    const TextList after = change->element[AFTER].parameters;
    for (uint32_t i = 0; i < after.count; i++) {
        ApiArgument argument =
            way.pair ? paired_argument(way.pair, i) : forwarded_argument(self, old->member, way.call, i);
        if (argument.source != NO_ARGUMENT && way.pair &&
            !g_str_equal(before.items[argument.source], after.items[i]))
            argument.source = NO_ARGUMENT;
        LIST_PUSH(self->result, &change->arguments, argument);
    }
    for (uint32_t i = 0; i < before.count; i++)
        if (old->parameter_types.items[i]->raw.provenance == FROM_TYPE_VARIABLE)
            LIST_PUSH(self->result, &change->type_variables, i);
    for (Side side = BEFORE; side <= AFTER; side++)
        add_overloads(change, self, side, (const Member *[]){old->member, way.successor});
}

static ApiElement kept_element(const ApiSearch *self, Side side, const Member *member)
{
    const ApiDeclaration declaration = api_describe(self->scratch, self->comparison->resolver[side], member);
    return api_element_copy(self->result, &declaration.element);
}

/* Most members are as they were, and are passed without a parse or a name to resolve. So is one whose header
 * cannot be read. */
static bool is_plainly_kept(Unit *unit)
{
    const UnitPair *pair = unit->pairs.count == 1 ? unit->pairs.items[0] : NULL;
    Unit *partner = unit_partner(unit);
    return pair && !pair->moved &&
           (pair->unchanged ||
            (signature_hash(unit) == signature_hash(partner) && member_is_exposed(partner->member)) ||
            header_is_broken(unit_syntax(unit)) || header_is_broken(unit_syntax(partner)));
}

/* Kotlin declares properties and a constructor in the header. */
static bool may_hide_members(const Type *type)
{
    return type->damaged || header_is_broken(member_syntax(&type->header));
}

static void examine_member(ApiSearch *self, Unit *unit, const Type *owner_now)
{
    if ((owner_now ? is_plainly_kept(unit) : !unit->pairs.count) || !member_is_exposed(unit->member))
        return;
    Resolver *const *resolver = self->comparison->resolver;
    const ApiDeclaration old = api_describe(self->scratch, resolver[BEFORE], unit->member);
    const ApiElement wanted = element_now(self, &old);
    ApiDeclaration offered;
    if (owner_now && api_find(&offered, self->scratch, (ApiUse){resolver[BEFORE], unit->owner->type, &old},
                              &wanted, resolver[AFTER], owner_now))
        return;
    const Handover way = handover_of(self, unit);
    if (!way.successor && (!owner_now || may_hide_members(owner_now) || header_is_broken(unit_syntax(unit))))
        return;
    ApiChange change = {API_REMOVED, .element[BEFORE] = api_element_copy(self->result, &old.element)};
    if (way.successor) {
        change.kind = api_change_kind(unit->member, way.successor, way.successor->owner != owner_now);
        change.element[AFTER] = kept_element(self, AFTER, way.successor);
    }
    if (way.successor && unit_is_callable(unit))
        describe_call(&change, self, &old, way);
    LIST_PUSH(self->listing, &self->changes, change);
}

/* A component that is renamed takes along the accessor that it implies. */
static void examine_component(ApiSearch *self, const Unit *unit, const Type *owner_now)
{
    const Unit *partner = unit_partner(unit);
    if (!partner || partner->owner->type != owner_now || name_equal(unit->name, partner->name))
        return;
    ApiChange change = {.kind = API_RENAMED};
    for (Side side = BEFORE; side <= AFTER; side++) {
        const Member *component = (side == BEFORE ? unit : partner)->member;
        const ApiDeclarationList offered =
            api_members(self->scratch, self->comparison->resolver[side], component->owner);
        FOR_EACH (each, offered)
            if (each->member == component && each->is_implied)
                change.element[side] = api_element_copy(self->result, &each->element);
    }
    if (change.element[BEFORE].name && change.element[AFTER].name)
        LIST_PUSH(self->listing, &self->changes, change);
}

/* A new overload may bring back parameters that an earlier commit took away. `successors` are told already.
 */
static void add_new_overloads(ApiSearch *self, const Class *class, const Table *successors)
{
    Resolver *const *resolver = self->comparison->resolver;
    const Type *now = class->partner->type;
    FOR_EACH (unit, class->partner->changed) {
        if (!unit_is_callable(*unit) || is_plainly_kept(*unit) ||
            !members_named(self->comparison, class, (*unit)->name.hash).count ||
            !member_is_exposed((*unit)->member) || header_is_broken(unit_syntax(*unit)))
            continue;
        const ApiDeclaration new = api_describe(self->scratch, resolver[AFTER], (*unit)->member);
        ApiDeclaration earlier;
        if (!table_first(successors, api_member_key(&new.element)) &&
            !api_find(&earlier, self->scratch, (ApiUse){resolver[AFTER], now, &new}, &new.element,
                      resolver[BEFORE], class->type))
            LIST_PUSH(self->listing, &self->changes,
                      (ApiChange){API_ADDED, .element[AFTER] = api_element_copy(self->result, &new.element)});
    }
}

static void examine_class(ApiSearch *self, const Class *class)
{
    const Type *now = class_now(self, class);
    if (!now || !(name_equal(now->qualified, class->type->qualified) ||
                  api_import_key(self->scratch, now->file, now->qualified.text) ==
                      api_import_key(self->scratch, class->type->file, class->type->qualified.text))) {
        ApiChange change = {API_REMOVED, .element[BEFORE] = kept_element(self, BEFORE, &class->type->header)};
        if (now) {
            change.kind = api_change_kind(&class->type->header, &now->header, true);
            change.element[AFTER] = kept_element(self, AFTER, &now->header);
        }
        LIST_PUSH(self->listing, &self->changes, change);
    }
    const uint32_t first = self->changes.count;
    FOR_EACH (unit, now ? class->changed : class->units) {
        examine_member(self, *unit, now);
        if (class->type->kind == TYPE_RECORD && (*unit)->kind == MEMBER_FIELD)
            examine_component(self, *unit, now);
    }
    if (!class->partner || class->partner->type != now ||
        !name_equal(now->qualified, class->type->qualified) || now->file->language->is_dynamic)
        return;
    Table successors = {0};
    for (uint32_t i = first; i < self->changes.count; i++)
        if (self->changes.items[i].element[AFTER].name)
            table_add(&successors, self->scratch, api_member_key(&self->changes.items[i].element[AFTER]),
                      self);
    add_new_overloads(self, class, &successors);
}

/* Only in a dynamic language can other code than these decide what a class exposes. */
static bool is_untouched(const Class *class)
{
    const Class *partner = class->partner;
    if (!partner || class->changed.count || partner->changed.count ||
        class->type->file->language->is_dynamic ||
        !name_equal(class->type->qualified, partner->type->qualified))
        return false;
    const Type *old = class->type, *new = partner->type;
    for (; old && new && old->header.hash == new->header.hash; old = old->outer)
        new = new->outer;
    return !old && !new &&g_str_equal(class->type->file->path, partner->type->file->path);
}

typedef struct ClassSearches {
    const Comparison *comparison;
    Table misread;
    ApiChangeList *changes; /* by class */
} ClassSearches;

static void search_class(TaskShare *share, void *context, uint32_t index)
{
    const ClassSearches *all = context;
    const Class *class = all->comparison->classes[BEFORE].items[index];
    if (is_untouched(class) || !type_is_exposed(class->type) ||
        is_misread(&all->misread, class->type->file) ||
        (class->partner && is_misread(&all->misread, class->partner->type->file)))
        return;
    Arena scratch = {0};
    ApiSearch self = {share->result, &scratch, share->scratch, .comparison = all->comparison};
    examine_class(&self, class);
    FOR_EACH (change, self.changes)
        change->language = class->type->file->language->name;
    all->changes[index] = self.changes;
    arena_release(&scratch);
}

ApiChangeList find_api_changes(Arena *arena, const Comparison *comparison)
{
    Arena scratch = {0};
    const uint32_t count = comparison->classes[BEFORE].count;
    ClassSearches searches = {comparison, misread_paths(&scratch, comparison),
                              ARENA_ARRAY(&scratch, ApiChangeList, count)};
    share_tasks(comparison, arena, &scratch, count, search_class, &searches);
    ApiChangeList changes = {0};
    for (uint32_t i = 0; i < count; i++)
        changes.capacity += searches.changes[i].count;
    changes.items = arena_reserve(arena, changes.capacity * sizeof(ApiChange));
    for (uint32_t i = 0; i < count; i++)
        FOR_EACH (change, searches.changes[i])
            LIST_PUSH(arena, &changes, *change);
    arena_release(&scratch);
    return changes;
}
