/* The declaration that an expression means, and its type. */
#include "lang/python/resolve/references.h"

#include "lang/python/resolve/symbols.h"
#include "lang/python/wording/conventions.h"
#include "model/call.h"

static ValueType value_of(Meaning type)
{
    return type.qualified.text ? (ValueType){.name = meaning_simple_name(&type), .element = type}
                               : (ValueType){0};
}

/* What is done with a `Final[Cart]` is done with a `Cart`. */
static Meaning class_within(const ResolvedType *type)
{
    static const char *const wrappers[] = {"typing.ClassVar", "typing.Final", "typing.Annotated", NULL};
    return type->parts.count && g_strv_contains(wrappers, type->raw.qualified.text)
               ? class_within(type->parts.items[0])
               : type->raw;
}

static ValueType value_written(Resolver *self, const Member *member, Name type)
{
    return type.text ? value_of(class_within(resolve_type(self, (Scope){member, NULL}, type.text)))
                     : (ValueType){0};
}

/* Whether a function or a class that is nested in the member has the name. */
static bool is_local_definition(Resolver *self, Scope scope)
{
    const uint64_t member = pointer_key(scope.member);
    if (!resolver_recall(self, __func__, member)) {
        FOR_EACH_NODE (node, member_syntax(scope.member)->node)
            if (node->kind == NODE_LOCAL_TYPE)
                resolver_remember(self, __func__,
                                  hash_combine(member, node->name.text ? node->name.hash : node[2].name.hash),
                                  &member, sizeof member);
        resolver_remember(self, __func__, member, &member, sizeof member);
    }
    return resolver_recall(self, __func__, hash_combine(member, scope.node->name.hash));
}

static void set_members(Resolved *out, Resolver *self, const Node *use, MemberList members)
{
    out->members = members;
    if (!members.count)
        return;
    const Member *member = members.items[0];
    const Declaration *syntax = member_syntax(member);
    const bool is_value = member->kind == MEMBER_FIELD || syntax->traits & TRAIT_PROPERTY;
    if (is_value == (use->kind != NODE_CALL))
        out->value = value_written(self, member, syntax->type);
}

static void set_creation(Resolved *out, Resolver *self, Meaning class)
{
    out->constructs = true;
    out->holder = class;
    out->value = value_of(class);
    if (class.type)
        out->members = resolve_members(self, class.type, name_of("__init__"));
}

/* What is imported from outside the project is taken for a module or a class, unless it is called. */
static void set_symbol(Resolved *out, Resolver *self, const Node *use, PythonSymbol symbol)
{
    const bool is_called = use->kind == NODE_CALL || use->kind == NODE_NEW;
    if (symbol.members.count) {
        out->holder = meaning_of_type(symbol.members.items[0]->owner);
        set_members(out, self, use, symbol.members);
    } else if (is_called && (symbol.type || use->kind == NODE_NEW)) {
        set_creation(out, self, symbol_meaning(symbol, use->name.text));
    } else if (is_called && symbol.path && strrchr(symbol.path, '.')) {
        const size_t length = (size_t)(strrchr(symbol.path, '.') - symbol.path);
        out->holder =
            symbol_meaning((PythonSymbol){.path = arena_text(&self->arena, symbol.path, length)}, NULL);
    } else if (!is_called && (symbol.type || symbol.path)) {
        out->is_type = true;
        out->value = value_of(symbol_meaning(symbol, NULL));
    }
}

/* Only the code of a class's own body sees its members by their bare names. */
static PythonSymbol bare_symbol(Resolver *self, Scope scope)
{
    const Member *member = scope.member;
    const Node *body = member_syntax(member)->body;
    const bool is_callable = member->kind == MEMBER_METHOD || member->kind == MEMBER_CONSTRUCTOR;
    if (member->owner->kind != TYPE_MODULE && !(is_callable && body && node_contains(body, scope.node))) {
        const PythonSymbol own =
            symbol_within(self, member->owner->file, (PythonSymbol){.type = member->owner}, scope.node->name);
        if (own.type || (own.members.count && own.members.items[0] != member))
            return own;
    }
    return symbol_in_file(self, member->owner->file, scope.node->name);
}

/* For a name, or a field access on one that is a module or a class. */
static PythonSymbol holder_symbol(Resolver *self, Scope scope)
{
    if (scope.node->kind == NODE_NAME)
        return bare_symbol(self, scope);
    return symbol_within(self, scope.member->owner->file,
                         holder_symbol(self, (Scope){scope.member, scope.node + 1}), scope.node->name);
}

static MemberList inherited_members(Resolver *self, const Type *heir, Name name)
{
    FOR_EACH (base, type_supertypes(self, heir)->all)
        if (base->type && resolve_members(self, base->type, name).count)
            return resolve_members(self, base->type, name);
    return (MemberList){0};
}

static void resolve_selection(Resolved *out, Resolver *self, Scope scope, const Node *receiver)
{
    const Node *use = scope.node;
    const Resolved *holder = resolve_node(self, (Scope){scope.member, receiver});
    const Meaning type = holder->value.element;
    out->own_receiver = holder->is_type || receiver->kind == NODE_THIS;
    out->implicit = receiver->kind == NODE_THIS;
    out->open = !type.provenance;
    if (holder->is_type && (receiver->kind == NODE_NAME || receiver->kind == NODE_FIELD_ACCESS)) {
        set_symbol(out, self, use,
                   symbol_within(self, scope.member->owner->file,
                                 holder_symbol(self, (Scope){scope.member, receiver}), use->name));
        if (out->is_type || out->holder.provenance)
            return;
    }
    out->holder = type;
    if (receiver->kind == NODE_SUPER && !node_class_body(use))
        set_members(out, self, use, inherited_members(self, scope.member->owner, use->name));
    else if (type.type)
        set_members(out, self, use, resolve_members(self, type.type, use->name));
    out->inherited = type.type && !out->members.count;
}

static void resolve_use(Resolved *out, Resolver *self, Scope scope)
{
    const Node *use = scope.node;
    const Node *receiver = node_child(use, ROLE_RECEIVER);
    if (receiver)
        resolve_selection(out, self, scope, receiver);
    else if (is_local_definition(self, scope))
        out->in_local_class = true;
    else
        set_symbol(out, self, use,
                   use->kind == NODE_NEW ? symbol_named(self, scope.member->owner, use->name.text)
                                         : bare_symbol(self, scope));
}

void python_resolve_node(Resolved *out, Resolver *self, Scope scope)
{
    const Node *node = scope.node;
    const Type *owner = scope.member->owner;
    if ((node->kind == NODE_NAME || node->kind == NODE_VARIABLE) && node->variable) {
        out->value = value_written(self, scope.member, node->variable->type);
    } else if (node->kind == NODE_NAME || node->kind == NODE_FIELD_ACCESS || node->kind == NODE_CALL ||
               node->kind == NODE_NEW) {
        resolve_use(out, self, scope);
    } else if (node->kind == NODE_TYPE) {
        out->value = value_written(self, scope.member, node->name);
    } else if (node->kind == NODE_PARENTHESES) {
        out->value = resolve_node(self, (Scope){scope.member, node + 1})->value;
    } else if (node->kind == NODE_THIS && !node_class_body(node)) {
        out->value = value_of(meaning_of_type(owner));
    } else if (node->kind == NODE_SUPER && !node_class_body(node)) {
        out->value = value_of(type_supertypes(self, owner)->superclass);
    } else if (python_literal_type(node)) {
        out->value = value_written(self, scope.member, name_of(python_literal_type(node)));
    }
}

bool python_may_mean(const Node *use, const Member *member)
{
    if (use->kind == NODE_NEW)
        return member->kind == MEMBER_CONSTRUCTOR &&
               g_str_has_suffix(use->name.text, member->owner->name.text);
    return name_equal(use->name, member->name) &&
           (use->kind != NODE_CALL || member->kind == MEMBER_FIELD || call_fits(use, member_syntax(member)));
}
