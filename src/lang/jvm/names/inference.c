/* The types that only a type argument or Lombok gives: of a lambda's parameter, of what comes out of a
 * container, and of a getter that is not written. They are sought only to choose among overloads. */
#include "lang/jvm/names/names.h"

#include "base/word_list.h"
#include "lang/jvm/lombok.h"

enum {
    LONGEST_CHAIN = 16
};

static const ResolvedType *full_type(Resolver *self, Scope scope, int depth);

static const ResolvedType *type_of_member(Resolver *self, const Member *member)
{
    const Declaration *syntax = member_syntax(member);
    return syntax->type_node ? jvm_written_type(self, (Scope){member, syntax->node}, syntax->type.text)
                             : NULL;
}

static bool is_container(const Meaning *type)
{
    return type->provenance == FROM_PLATFORM &&
           is_among_words(type->qualified.text,
                          "java.lang.Iterable java.util.ArrayList java.util.Collection java.util.Deque "
                          "java.util.HashSet "
                          "java.util.Iterator java.util.LinkedList java.util.List java.util.Optional "
                          "java.util.Queue java.util.Set java.util.stream.Stream");
}

/* Of one of the JDK's containers, or of a class that hands its one type variable on to one. */
static const ResolvedType *element_of(Resolver *self, const ResolvedType *type)
{
    if (!type || type->shape != SHAPE_PARAMETERIZED || type->parts.count != 1)
        return NULL;
    const ResolvedType *element = type->parts.items[0];
    if (is_container(&type->raw))
        return element->shape != SHAPE_WILDCARD                   ? element
               : element->parts.count && !element->is_lower_bound ? element->parts.items[0]
                                                                  : NULL;
    const Member *header =
        type->raw.type && element->shape != SHAPE_WILDCARD ? &type->raw.type->header : NULL;
    if (!header)
        return NULL;
    FOR_EACH_CHILD (child, member_syntax(header)->node) {
        const ResolvedType *upper = child->role == ROLE_SUPERTYPE
                                        ? jvm_written_type(self, (Scope){header, child}, child->name.text)
                                        : NULL;
        if (upper && is_container(&upper->raw) && upper->parts.count == 1 &&
            upper->parts.items[0]->shape == SHAPE_SIMPLE &&
            upper->parts.items[0]->raw.provenance == FROM_TYPE_VARIABLE)
            return element;
    }
    return NULL;
}

/* Of the container that the call is made on, unless the project declares the method. */
static const ResolvedType *element_at(Resolver *self, Scope call, int depth)
{
    const Node *receiver = node_unwrap(node_child(call.node, ROLE_RECEIVER));
    if (!receiver || !depth)
        return NULL;
    const Scope source = {call.member, receiver};
    const bool keeps_elements =
        receiver->kind == NODE_CALL &&
        is_among_words(receiver->name.text,
                       "distinct filter findAny findFirst iterator limit skip sorted stream") &&
        !resolve_node(self, source)->members.count;
    return keeps_elements ? element_at(self, source, depth - 1)
                          : element_of(self, full_type(self, source, depth - 1));
}

static const ResolvedType *type_of_variable(Resolver *self, Scope use, int depth)
{
    const Variable *variable = use.node->variable;
    if (!variable->is_inferred)
        return variable->type.text
                   ? jvm_written_type(self, (Scope){use.member, variable->node}, variable->type.text)
                   : NULL;
    const Node *lambda = variable->node->parent;
    const Scope call = {use.member, lambda->parent};
    const bool takes_element =
        lambda->kind == NODE_LAMBDA && lambda->role == ROLE_ARGUMENT && call.node->kind == NODE_CALL &&
        node_child_count(lambda, ROLE_PARAMETER) == 1 && node_child_count(call.node, ROLE_ARGUMENT) == 1 &&
        is_among_words(call.node->name.text, "allMatch anyMatch filter flatMap forEach ifPresent map "
                                             "mapToInt mapToLong noneMatch peek removeIf");
    const Node *receiver = takes_element ? node_child(call.node, ROLE_RECEIVER) : NULL;
    const Type *holder =
        receiver ? resolve_node(self, (Scope){use.member, receiver})->value.element.type : NULL;
    return receiver && !jvm_candidates(self, holder, call.node).count ? element_at(self, call, depth) : NULL;
}

static const ResolvedType *full_type(Resolver *self, Scope scope, int depth)
{
    const Node *node = scope.node = node_unwrap(scope.node);
    if (node->kind == NODE_NAME && node->variable)
        return type_of_variable(self, scope, depth);
    if (node->kind != NODE_NAME && node->kind != NODE_FIELD_ACCESS && node->kind != NODE_CALL)
        return NULL;
    const Resolved *resolved = resolve_node(self, scope);
    if (resolved->members.count || node->kind != NODE_CALL)
        return resolved->members.count == 1 && !resolved->origins.count
                   ? type_of_member(self, resolved->members.items[0])
                   : NULL;
    if (resolved->holder.type && !node_child(node, ROLE_ARGUMENT)) {
        const LombokMemberList written =
            lombok_members(&self->arena, self, resolved->holder.type, node->name.text);
        FOR_EACH (getter, written)
            if (getter->kind == MEMBER_METHOD && !getter->result && name_is(node->name, getter->name))
                return type_of_member(self, getter->origin);
    }
    return is_among_words(node->name.text, "get getFirst getLast next orElseThrow")
               ? element_at(self, scope, depth)
               : NULL;
}

ValueType jvm_inferred_type(Resolver *self, Scope scope)
{
    const ResolvedType *type = full_type(self, scope, LONGEST_CHAIN);
    return type && type->shape <= SHAPE_ARRAY ? jvm_value_type(self, type->raw, type->dimensions)
                                              : (ValueType){0};
}
