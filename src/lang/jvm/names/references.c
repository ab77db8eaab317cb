/* Which field, method or type an expression means. Where the types in sight do not settle it, the answer is
 * the whole set of candidates, or is left open. */
#include "lang/jvm/names/names.h"

#include "lang/jvm/inheritance.h"
#include "lang/jvm/lombok.h"
#include "lang/jvm/packages.h"

#include <string.h>

static const Resolved *resolve_other(Resolver *self, Scope scope, const Node *node)
{
    return resolve_node(self, (Scope){scope.member, node});
}

static ValueType result_of(Resolver *self, const Member *member)
{
    if (member->kind == MEMBER_ENUM_CONSTANT)
        return jvm_value_type(self, meaning_of_type(member->owner), 0);
    const Declaration *syntax = member_syntax(member);
    if (syntax->field && syntax->field->is_inferred && syntax->body && syntax->body->kind == NODE_NEW)
        return jvm_operation_type(self, (Scope){member, syntax->body});
    return jvm_declared_type(self, (Scope){member, syntax->node}, syntax->type);
}

bool jvm_settle(Resolved *out, Resolver *self, Scope use, MemberList candidates)
{
    out->members = jvm_best_overloads(self, use, candidates);
    const bool has_value = !out->omits && use.node->kind != NODE_METHOD_REFERENCE;
    for (uint32_t i = 0; has_value && i < out->members.count; i++) {
        const ValueType result = result_of(self, out->members.items[i]);
        if (i && (!name_equal(result.element.qualified, out->value.element.qualified) ||
                  result.dimensions != out->value.dimensions)) {
            out->value = (ValueType){0};
            break;
        }
        out->value = result;
    }
    return out->members.count > 0;
}

static bool find_in_type(Resolved *out, Resolver *self, Scope use, const Type *type)
{
    return jvm_settle(out, self, use, jvm_candidates(self, type, use.node));
}

static bool is_static_member(const Resolved *resolved)
{
    return resolved->members.count == 1 && member_is_static(resolved->members.items[0]);
}

/* Unknown for a local class, and for an enum constant's body. */
static ValueType anonymous_supertype(Resolver *self, Scope scope, const Node *body)
{
    const Node *written =
        body->parent && body->parent->kind == NODE_NEW ? node_child(body->parent, ROLE_TYPE) : NULL;
    return written ? resolve_other(self, scope, written)->value : (ValueType){0};
}

static bool body_declares(const Node *body, const Node *use)
{
    FOR_EACH_CHILD (member, body) {
        if (jvm_names_method(use) && member->kind == NODE_DECLARATION && name_equal(member->name, use->name))
            return true;
        if (!jvm_names_method(use) && member->kind == NODE_LOCALS)
            FOR_EACH_CHILD (field, member)
                if (field->kind == NODE_VARIABLE && name_equal(field->name, use->name))
                    return true;
    }
    return false;
}

static bool find_in_body(Resolved *out, Resolver *self, Scope use, const Node *body)
{
    out->in_local_class = body_declares(body, use.node);
    return out->in_local_class ||
           find_in_type(out, self, use, anonymous_supertype(self, use, body).element.type);
}

/* Whether the type has only the members that its source and Object show. Lombok writes more. */
static bool shows_all_members(Resolver *self, const Type *type)
{
    const MeaningList supertypes = jvm_supertypes(self, meaning_of_type(type))->all;
    for (uint32_t i = 0; i <= supertypes.count; i++) {
        const Type *each = i ? supertypes.items[i - 1].type : type;
        if (!each || each->damaged || lombok_is_imported(each->file))
            return false;
    }
    return true;
}

static bool find_imported(Resolved *out, Resolver *self, Scope use, bool on_demand)
{
    g_assert(use.member->owner);
    const SourceFile *file = use.member->owner->file;
    MemberList found = {0};
    Table seen = {0};
    FOR_EACH (import, file->imports) {
        if (!import->is_static ||
            (on_demand ? import->last.text != NULL : !name_equal(import->last, use.node->name)))
            continue;
        const Meaning holder = jvm_import(self, file, import);
        const MemberList members = jvm_candidates(self, holder.type, use.node);
        FOR_EACH (member, members) {
            if (!table_first(&seen, pointer_key(*member)))
                LIST_PUSH(&self->arena, &found, *member);
            table_add(&seen, &self->arena, pointer_key(*member), *member);
        }
        const bool is_spent =
            holder.type && (on_demand || members.count) && shows_all_members(self, holder.type);
        if (!is_spent && !table_first(&seen, holder.qualified.hash))
            LIST_PUSH(&self->arena, &out->origins, holder);
        table_add(&seen, &self->arena, holder.qualified.hash, import);
    }
    /* A library may have an overload of its own, as of `assertThat`: then the arguments must tell. */
    const Fit fit = found.count && out->origins.count ? jvm_best_fit(self, use, found) : FIT_EXACT;
    if (fit == FIT_NEVER || !jvm_settle(out, self, use, found))
        return !on_demand && out->origins.count;
    if (fit < FIT_SURELY)
        out->value = (ValueType){0};
    else
        out->origins = (MeaningList){0};
    return true;
}

static bool may_be_inherited(Resolver *self, Scope use)
{
    static const char *const of_object[] = {"toString", "equals",    "hashCode", "getClass", "clone",
                                            "notify",   "notifyAll", "wait",     "finalize", NULL};
    bool may = node_class_body(use.node) || g_strv_contains(of_object, use.node->name.text);
    for (const Type *type = use.member->owner; type && !may; type = type->outer)
        may = !shows_all_members(self, type);
    return may;
}

/* NULL unless there is just one. */
static const Type *common_owner(MemberList members)
{
    FOR_EACH (member, members)
        if ((*member)->owner != members.items[0]->owner)
            return NULL;
    return members.count ? members.items[0]->owner : NULL;
}

/* Returns false if it may be anything that is inherited or imported on demand. */
static bool find_unqualified(Resolved *out, Resolver *self, Scope use)
{
    bool found = false;
    for (const Node *body = node_class_body(use.node); body && !found; body = node_class_body(body))
        found = find_in_body(out, self, use, body);
    for (const Type *type = use.member->owner; type && !found; type = type->outer) {
        found = find_in_type(out, self, use, type);
        out->implicit = found && !is_static_member(out);
        /* Overloads may be declared in several of its supertypes. */
        if (out->members.count > 1)
            out->holder = meaning_of_type(type);
    }
    found = found || find_imported(out, self, use, false) || find_imported(out, self, use, true);
    if (!found)
        out->implicit = out->inherited = true;
    const Type *owner = common_owner(out->members);
    if (owner && !out->origins.count)
        out->holder = meaning_of_type(owner);
    else if (out->origins.count == 1 &&
             (!out->members.count || (owner && owner == out->origins.items[0].type)) &&
             (found || !may_be_inherited(self, use)))
        out->holder = out->origins.items[0];
    return found;
}

static void find_in_value(Resolved *out, Resolver *self, Scope use, const ValueType *receiver)
{
    out->open = !receiver->name || receiver->assumed;
    if (receiver->dimensions && name_is(use.node->name, "length")) {
        out->value = jvm_declared_type(self, use, name_of("int"));
    } else if (!out->open && !receiver->dimensions) {
        out->holder = receiver->element;
        if (out->omits < OMITS_MEMBERS)
            find_in_type(out, self, use, receiver->element.type);
    }
    out->inherited = !out->members.count;
}

/* By convention a class starts with a capital and, unlike a constant, has a small letter. */
static bool looks_like_type(Name name)
{
    return g_ascii_isupper(*name.text) && strpbrk(name.text, "abcdefghijklmnopqrstuvwxyz");
}

/* Returns false, and changes nothing, unless the node is a dotted name of a type: one in sight, or any if
 * that is `likely`. */
static bool try_as_type(Resolved *out, Resolver *self, Scope use, bool likely)
{
    g_autoptr(GString) name = use.node->kind == NODE_FIELD_ACCESS ? g_string_new(NULL) : NULL;
    const Node *part = use.node;
    for (; part && part->kind == NODE_FIELD_ACCESS; part = node_child(part, ROLE_RECEIVER))
        g_string_prepend_c(g_string_prepend(name, part->name.text), '.');
    if (!part || part->kind != NODE_NAME || part->variable)
        return false;
    const Meaning type =
        resolve_name(self, use, name ? g_string_prepend(name, part->name.text)->str : part->name.text);
    if (!likely && (!type.provenance || type.provenance == FROM_ELSEWHERE))
        return false;
    *out = (Resolved){.value = jvm_value_type(self, type, 0), .is_type = true};
    return true;
}

static bool is_qualifier(const Node *node)
{
    return node->role == ROLE_RECEIVER && node->parent && node->parent->kind != NODE_INDEX &&
           node->parent->kind != NODE_NEW;
}

static bool is_settled(const Resolved *resolved)
{
    return resolved->members.count || resolved->in_local_class;
}

static void resolve_simple_name(Resolved *out, Resolver *self, Scope use)
{
    const Node *node = use.node;
    const Node *holder = node->parent ? node->parent->parent : NULL;
    if (holder && node->role == ROLE_LEFT && holder->kind == NODE_ANNOTATION) {
        const Node element = {.kind = NODE_METHOD_REFERENCE, .name = node->name, .size = 1};
        out->holder = resolve_name(self, use, holder->name.text);
        find_in_type(out, self, (Scope){use.member, &element}, out->holder.type);
        return;
    }
    /* A case's label may be a constant of the enum that is switched on. */
    if (holder && node->parent->kind == NODE_CASE && node->role == ROLE_VALUE &&
        node_child(holder, ROLE_VALUE)) {
        const ValueType *selector = &resolve_other(self, use, node_child(holder, ROLE_VALUE))->value;
        const bool plain = selector->primitive || g_strcmp0(selector->name, "String") == 0;
        const bool in_selector = !plain && (selector->name || !find_unqualified(out, self, use));
        *out = (Resolved){0};
        if (in_selector) {
            find_in_value(out, self, use, selector);
            return;
        }
    }
    find_unqualified(out, self, use);
    if (!is_settled(out) && is_qualifier(node))
        try_as_type(out, self, use,
                    out->implicit ? g_ascii_isupper(*node->name.text) : looks_like_type(node->name));
}

/* Whether the node may be a package's name: dotted, in lower case, and meaning nothing else. */
static bool may_be_package(Resolver *self, Scope scope, const Node *node)
{
    for (; node; node = node_child(node, ROLE_RECEIVER))
        if ((node->kind != NODE_NAME && node->kind != NODE_FIELD_ACCESS) ||
            !g_ascii_islower(*node->name.text) ||
            (node->kind == NODE_NAME && (node->variable || is_settled(resolve_other(self, scope, node)))))
            return false;
    return true;
}

static void resolve_static(Resolved *out, Resolver *self, Scope use, const ValueType *holder)
{
    const Node *node = use.node;
    if (node->kind == NODE_FIELD_ACCESS && (name_is(node->name, "this") || name_is(node->name, "super"))) {
        out->value = *holder;
        return;
    }
    const bool is_sought = out->omits < OMITS_MEMBERS || node->kind == NODE_FIELD_ACCESS;
    const bool found = is_sought && find_in_type(out, self, use, holder->element.type);
    if (!found && node->kind == NODE_FIELD_ACCESS && is_qualifier(node) &&
        try_as_type(out, self, use, looks_like_type(node->name)))
        return;
    out->holder = holder->element;
    /* `Shop::open` and `this::open` differ even where they mean one method. */
    out->own_receiver = node->kind != NODE_METHOD_REFERENCE || is_static_member(out);
    if (!found)
        LIST_PUSH(&self->arena, &out->origins, holder->element);
}

static void resolve_member(Resolved *out, Resolver *self, Scope use)
{
    const Node *node = use.node;
    const Node *receiver = node_unwrap(node_child(node, ROLE_RECEIVER));
    const Resolved *holder = receiver ? resolve_other(self, use, receiver) : NULL;
    if (!holder) {
        find_unqualified(out, self, use);
    } else if (holder->is_type) {
        resolve_static(out, self, use, &holder->value);
    } else if (node->kind == NODE_FIELD_ACCESS && is_qualifier(node) && may_be_package(self, use, receiver) &&
               try_as_type(out, self, use, g_ascii_isupper(*node->name.text))) {
        return;
    } else if (receiver->kind == NODE_THIS && node_class_body(node)) {
        out->own_receiver =
            find_in_body(out, self, use, node_class_body(node)) && node->kind != NODE_METHOD_REFERENCE;
    } else {
        find_in_value(out, self, use, &holder->value);
        out->own_receiver = receiver->kind == NODE_THIS && node->kind != NODE_METHOD_REFERENCE;
        out->implicit = out->own_receiver && !is_static_member(out);
    }
    if (node->kind == NODE_CALL && !is_settled(out) && !out->omits)
        out->value = jvm_library_result(self, use, &out->holder, node->name);
}

static ValueType self_type(Resolver *self, Scope scope, bool super)
{
    const Node *body = node_class_body(scope.node);
    if (body)
        return anonymous_supertype(self, scope, body);
    Meaning type = meaning_of_type(scope.member->owner);
    if (super)
        type = jvm_supertypes(self, type)->superclass;
    return jvm_value_type(self, type.qualified.text ? type : jvm_jdk_type("java.lang.Object"), 0);
}

static void resolve_construction(Resolved *out, Resolver *self, Scope use)
{
    const Node *node = use.node;
    const bool is_constant = node->kind == NODE_NEW && !node_child(node, ROLE_TYPE);
    out->value = node->kind == NODE_NEW ? jvm_operation_type(self, use)
                                        : self_type(self, use, name_is(node->name, "super"));
    out->constructs = true;
    out->holder = is_constant ? meaning_of_type(use.member->owner) : out->value.element;
    if (out->omits < OMITS_MEMBERS)
        out->members = jvm_best_overloads(self, use, jvm_candidates(self, out->holder.type, node));
}

static bool is_inferred(const Variable *variable)
{
    return variable->kind == VARIABLE_LOCAL && variable->initializer && variable->is_inferred;
}

/* One `var` may take its type from another, and so on for thousands. Asking for them in source order
 * keeps the recursion shallow. Each thread does so itself, since another may have only begun. */
static void infer_in_order(Resolver *self, const Member *member)
{
    const uint64_t key = hash_combine(hash_combine(1, pointer_key(self)), pointer_key(member));
    if (resolver_recall(self, __func__, key))
        return;
    resolver_remember(self, __func__, key, "", 1);
    FOR_EACH (variable, member_syntax(member)->variables)
        if (is_inferred(*variable))
            resolve_node(self, (Scope){member, (*variable)->initializer});
}

static ValueType variable_type(Resolver *self, Scope use)
{
    const Variable *variable = use.node->variable;
    if (!is_inferred(variable))
        return use.node == variable->node ? jvm_declared_type(self, use, variable->type)
                                          : resolve_other(self, use, variable->node)->value;
    if (use.node != variable->node && node_start(use.node) < node_end(variable->initializer))
        return (ValueType){0};
    infer_in_order(self, use.member);
    return resolve_other(self, use, variable->initializer)->value;
}

void jvm_node(Resolved *out, Resolver *self, Scope scope)
{
    const Node *node = scope.node;
    if ((node->kind == NODE_NAME || node->kind == NODE_VARIABLE) && node->variable) {
        out->value = variable_type(self, scope);
        out->in_local_class = node->kind == NODE_NAME && node->variable->kind == VARIABLE_FIELD;
    } else if (node->kind == NODE_NAME) {
        resolve_simple_name(out, self, scope);
    } else if (jvm_calls_constructor(node)) {
        resolve_construction(out, self, scope);
    } else if (node->kind == NODE_FIELD_ACCESS || jvm_names_method(node)) {
        resolve_member(out, self, scope);
    } else if (node->kind == NODE_THIS || node->kind == NODE_SUPER) {
        out->value = self_type(self, scope, node->kind == NODE_SUPER);
    } else {
        out->value = jvm_operation_type(self, scope);
    }
}

const Member *jvm_field(Resolver *self, const Type *type, Name name)
{
    const Node use = {.kind = NODE_NAME, .name = name, .size = 1};
    Resolved found = {.omits = OMITS_VALUE};
    find_unqualified(&found, self, (Scope){&type->header, &use});
    return found.members.count ? found.members.items[0] : NULL;
}
