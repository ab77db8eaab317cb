/* Where the resolver's answer is only the likeliest one: in Python an object need not be of the class that it
 * seems to be, and in Kotlin a receiver that is not written may have a member of the name. */
#include "check/strict.h"

#include "base/word_list.h"

#include <glib.h>

/* Of Kotlin's own types, whose members are known. */
static const char built_in_types[] =
    "Object String CharSequence Array Sequence Iterable Collection List Set Map MutableIterable "
    "MutableCollection MutableList MutableSet MutableMap ByteArray CharArray IntArray LongArray Pair";
static const char built_in_members[] =
    "equals hashCode toString compareTo length get set plus minus times div rem inc dec not and or xor inv "
    "shl shr ushr unaryPlus unaryMinus rangeTo rangeUntil toByte toChar toShort toInt toLong toFloat "
    "toDouble "
    "subSequence chars codePoints size isEmpty contains containsAll containsKey containsValue iterator "
    "listIterator spliterator stream parallelStream forEach indexOf lastIndexOf subList add addAll addFirst "
    "addLast remove removeAll removeAt removeIf removeFirst removeLast retainAll replace replaceAll clear "
    "put "
    "putAll putIfAbsent getOrDefault compute computeIfAbsent computeIfPresent merge keys values entries "
    "first second getFirst getLast reversed sort toArray copy clone component1 component2";

/* Functions of Kotlin's library whose lambdas have no receiver. */
static const char plain_functions[] =
    "let also takeIf takeUnless use lazy repeat require check assert synchronized getOrElse getOrPut forEach "
    "forEachIndexed onEach map mapIndexed mapNotNull mapKeys mapValues flatMap filter filterNot any all none "
    "count find first firstOrNull last lastOrNull indexOfFirst fold reduce sumOf maxOf minOf maxByOrNull "
    "minByOrNull sortedBy sortedByDescending groupBy associate associateBy associateWith distinctBy "
    "partition "
    "takeWhile dropWhile joinToString";

bool strict_library_may_have(const StrictCheck *self, Side side, Scope scope, Name type, Name member)
{
    const Meaning meaning = resolve_type(strict_resolver(self, side), scope, type.text)->raw;
    if (meaning.type)
        return is_among_words(member.text, "equals hashCode toString copy name ordinal") ||
               strict_has_library_supertype(self, side, meaning.type);
    const bool is_built_in =
        meaning.provenance == FROM_LANGUAGE ||
        (meaning.provenance && is_among_words(meaning_simple_name(&meaning), built_in_types));
    return !is_built_in || is_among_words(member.text, built_in_members);
}

/* A function type with a receiver is written `A.() -> B`, and an alias may hide one. */
static bool takes_plain_function(const Member *callee)
{
    bool found = false;
    FOR_EACH (parameter, member_syntax(callee)->parameters) {
        const Node *type = (*parameter)->type_node;
        if (!type)
            continue;
        const char *text = callee->owner->file->text + callee->offset + node_start(type);
        if (g_strstr_len(text, node_end(type) - node_start(type), ".("))
            return false;
        found |= g_strstr_len(text, node_end(type) - node_start(type), "->") != NULL;
    }
    return found;
}

static bool may_have_receiver(const StrictCheck *self, Side side, Scope lambda)
{
    const Node *holder = lambda.node->parent;
    holder = holder->kind == NODE_NAMED_ARGUMENT ? holder->parent : holder;
    if (holder->kind == NODE_VARIABLE)
        return holder->variable->type_node;
    if ((holder->kind != NODE_CALL && holder->kind != NODE_NEW) || !holder->name.text)
        return true;
    const MemberList callees =
        resolve_node(strict_resolver(self, side), (Scope){lambda.member, holder})->members;
    bool may_have = !callees.count && !is_among_words(holder->name.text, plain_functions);
    FOR_EACH (callee, callees)
        may_have |= !has_known_semantics((*callee)->owner->file) && !takes_plain_function(*callee);
    return may_have;
}

/* For a name with no receiver but `this`, that the resolver takes for a member of `owner`. */
static bool may_be_captured(const StrictCheck *self, Side side, Scope use, const Type *owner)
{
    const Name name = use.node->name;
    if (node_class_body(use.node))
        return true;
    for (const Node *node = use.node; node; node = node->parent) {
        const Declaration *holder = !node->parent                    ? member_syntax(use.member)
                                    : node->kind == NODE_DECLARATION ? node->declaration
                                                                     : NULL;
        if (node->parent && node->kind == NODE_LAMBDA &&
            may_have_receiver(self, side, (Scope){use.member, node}))
            return true;
        if (holder && holder->receiver.text &&
            strict_library_may_have(self, side, use, holder->receiver, name))
            return true;
    }
    const Project *project = &self->checker->project;
    for (const Type *type = use.member->owner;
         type && type_identity(project, type) != type_identity(project, owner); type = type->outer)
        if (strict_has_library_supertype(self, side, type))
            return true;
    return false;
}

static bool is_target(const Node *node)
{
    while (node->parent->kind == NODE_ARRAY_INITIALIZER ||
           (node->parent->kind == NODE_PREFIX && name_is(node->parent->name, "*")))
        node = node->parent;
    return node->role == ROLE_LEFT || node->role == ROLE_PARAMETER;
}

static bool is_assigned_again(StrictCheck *self, const Variable *variable)
{
    static const bool answers[] = {false, true};
    const bool *known = table_first(&self->reassigned, pointer_key(variable));
    bool found = false;
    for (uint32_t i = 0; !known && i < variable->uses.count; i++)
        found |= is_target(variable->uses.items[i]) || strict_is_in_pattern(variable->uses.items[i]);
    if (!known)
        table_add(&self->reassigned, self->checker->arena, pointer_key(variable), &answers[found]);
    return known ? *known : found;
}

/* In the file that declares it. The statement that implies an attribute does not count. */
static bool is_set_again(StrictCheck *self, const Member *field)
{
    static const bool answers[] = {false, true};
    const bool *known = table_first(&self->reassigned, pointer_key(field));
    if (known)
        return *known;
    uint32_t count = 0;
    FOR_EACH (type, field->owner->file->types)
        FOR_EACH (member, type->members)
            if (!member->is_implied && member_may_mention(member, field->name))
                FOR_EACH_NODE (node, member_syntax(member)->node)
                    count +=
                        node->parent && name_equal(node->name, field->name) &&
                        (node->kind == NODE_FIELD_ACCESS || (node->kind == NODE_NAME && !node->variable)) &&
                        is_target(node) &&
                        (type == field->owner || node->kind == NODE_NAME || node[1].kind != NODE_THIS ||
                         member_syntax(&type->header)->superclass);
    const bool found = count > field->is_implied;
    table_add(&self->reassigned, self->checker->arena, pointer_key(field), &answers[found]);
    return found;
}

/* An annotation or an attribute's first value is believed only while no other class has the name. */
static bool may_have_other_class(StrictCheck *self, Side side, Scope receiver, bool is_shared)
{
    const Node *node = receiver.node;
    const Resolved *resolved = resolve_node(strict_resolver(self, side), receiver);
    if (resolved->is_type || resolved->constructs || (node->kind >= NODE_THIS && node->kind <= NODE_NULL))
        return false;
    if (node->kind == NODE_NAME && node->variable)
        return is_assigned_again(self, node->variable) || (is_shared && !node->variable->is_inferred);
    const Member *field = resolved->members.count ? resolved->members.items[0] : NULL;
    if (!field || field->kind != MEMBER_FIELD)
        return is_shared;
    return resolved->members.count > 1 || is_set_again(self, field) ||
           (is_shared && (field->owner->kind != TYPE_MODULE || !member_syntax(field)->field->is_inferred));
}

bool strict_is_guess(StrictCheck *self, const TokenUse *use, Side side)
{
    const Scope scope = use->scope[side];
    const Resolved *resolved = resolve_node(strict_resolver(self, side), scope);
    const Node *receiver = node_unwrap(node_child(scope.node, ROLE_RECEIVER));
    const bool is_shared = table_first(&self->kept, use->token[BEFORE]->hash) ||
                           table_first(&self->kept, use->token[AFTER]->hash);
    if (member_language(scope.member)->is_dynamic)
        return receiver && may_have_other_class(self, side, (Scope){scope.member, receiver}, is_shared);
    if (receiver && !name_is(receiver->name, "this"))
        return resolved->open && is_shared;
    return resolved->members.count && may_be_captured(self, side, scope, resolved->members.items[0]->owner);
}

bool strict_is_in_pattern(const Node *node)
{
    while (node->parent && !node_is_statement(node->parent))
        node = node->parent;
    return node->parent && node->parent->kind == NODE_CASE && node->role == ROLE_VALUE;
}

bool strict_sets_attribute(const Node *use)
{
    return use->kind == NODE_FIELD_ACCESS && is_target(use);
}
