#include "mine/life/edits.h"

#include <glib.h>
#include <string.h>

TextList edit_names(Arena *arena, unsigned edits)
{
    static const char *const names[EDIT_KIND_COUNT] = {
        [EDIT_INTRODUCED] = "introduced",
        [EDIT_REMOVED] = "removed",
        [EDIT_RESTORED] = "restored",
        [EDIT_RENAME] = "rename",
        [EDIT_MOVED] = "moved",
        [EDIT_CONTAINER] = "container change",
        [EDIT_METHOD_MERGE] = "method merge",
        [EDIT_METHOD_SPLIT] = "method split",
        [EDIT_CLASS_MERGE] = "class merge",
        [EDIT_CLASS_SPLIT] = "class split",
        [EDIT_PARAMETER] = "parameter change",
        [EDIT_RETURN_TYPE] = "return type change",
        [EDIT_FIELD_TYPE] = "type change",
        [EDIT_SUPERTYPE] = "supertype change",
        [EDIT_EXCEPTION] = "exception change",
        [EDIT_MODIFIER] = "modifier change",
        [EDIT_ANNOTATION] = "annotation change",
        [EDIT_SIGNATURE] = "signature change",
        [EDIT_BODY] = "body change",
        [EDIT_DOCUMENTATION] = "documentation change",
        [EDIT_FORMAT] = "format change",
    };
    TextList list = {0};
    for (unsigned kind = 0; kind < EDIT_KIND_COUNT; kind++)
        if (edits & (1U << kind))
            LIST_PUSH(arena, &list, names[kind]);
    return list;
}

static uint32_t start_of(LivingElement self)
{
    return element_is_nested(self) ? self.member->offset + node_start(self.syntax->node)
                                   : self.member->comment_offset;
}

static uint32_t end_of(LivingElement self)
{
    if (element_is_nested(self))
        return self.member->offset + node_end(self.syntax->node);
    return self.member->kind == MEMBER_TYPE_HEADER ? self.member->owner->end : self.member->end;
}

/* None depends on the layout. */
typedef struct TextHashes {
    uint64_t code, comments;
    uint64_t tokens; /* in any order */
} TextHashes;

static TextHashes hash_text(const SourceFile *file, uint32_t at, uint32_t end)
{
    TextHashes hashes = {0};
    while (at < end) {
        const Lexeme next = file->language->lexeme_at(file->text, at);
        for (; at < MIN(next.start, end); at++)
            if (!g_ascii_isspace(file->text[at]) && file->text[at] != '*')
                hashes.comments = hash_combine(hashes.comments, (unsigned char)file->text[at]);
        if (next.kind == LEXEME_END || next.start >= end)
            break;
        const uint64_t token = hash_bytes(file->text + next.start, next.end - next.start);
        hashes.code = hash_combine(hashes.code, token);
        hashes.tokens += token;
        at = next.end;
    }
    return hashes;
}

static uint64_t hash_nodes(uint64_t hash, NodeList nodes)
{
    FOR_EACH (node, nodes)
        hash += (*node)->hash;
    return hash;
}

/* Of its type parameters, whose bounds have no nodes, and of the keyword of a class. */
static uint64_t hash_generics(const Member *member, const Declaration *syntax)
{
    uint64_t hash = member->kind == MEMBER_TYPE_HEADER ? member->owner->kind : 0;
    if (!syntax->type_parameters.count)
        return hash;
    const Node *node = syntax->node;
    const Node *child = node + 1;
    const Node *const end = node + node->size;
    const uint64_t opening = name_of("<").hash, closing = name_of(">").hash;
    uint32_t depth = 0;
    for (const Token *token = node->tokens; token < node->tokens + node->token_count; token++) {
        while (child < end && token >= child->tokens + child->token_count)
            child += child->size;
        if (!depth && child < end && token >= child->tokens)
            continue;
        depth += token->hash == opening;
        hash = depth ? hash_combine(hash, token->hash) : hash;
        if (token->hash == closing && depth && --depth == 0)
            break;
    }
    return hash;
}

/* Indentation may move a statement to another block, and leave the tokens as they were. */
static uint64_t hash_shape(const Node *body)
{
    uint64_t hash = body->hash;
    FOR_EACH_NODE (node, body)
        if (node->kind == NODE_BLOCK)
            hash = hash_combine(hash, node->token_count);
    return hash;
}

static uint64_t hash_member_shapes(const Type *type)
{
    uint64_t hash = 0;
    FOR_EACH (member, type->members)
        if (member_syntax(member)->body)
            hash = hash_combine(hash, hash_shape(member_syntax(member)->body));
    return hash;
}

/* It lies before the body, and is none of the member's tokens. */
static uint64_t hash_docstring(const Member *member, const Declaration *syntax)
{
    const Token *first =
        syntax->body && syntax->body->tokens > syntax->node->tokens ? syntax->body->tokens : NULL;
    const SourceFile *file = member->owner->file;
    return first ? hash_text(file, member->offset + first[-1].start + first[-1].length,
                             member->offset + first->start)
                       .code
                 : 0;
}

/* For each kind, a hash of the part that it is about. */
static void hash_parts(uint64_t parts[EDIT_KIND_COUNT], LivingElement element)
{
    const Member *member = element.member;
    const Declaration *syntax = element.syntax;
    const SourceFile *file = member->owner->file;
    parts[EDIT_RENAME] = syntax->kind == MEMBER_CONSTRUCTOR ? 0 : syntax->name.hash;
    FOR_EACH (parameter, syntax->parameters)
        parts[EDIT_PARAMETER] = hash_combine(parts[EDIT_PARAMETER], (*parameter)->node->hash);
    parts[syntax->kind == MEMBER_FIELD ? EDIT_FIELD_TYPE : EDIT_RETURN_TYPE] = syntax->type.hash;
    parts[EDIT_SUPERTYPE] = hash_nodes(syntax->superclass ? syntax->superclass->hash : 0, syntax->interfaces);
    parts[EDIT_EXCEPTION] = hash_nodes(0, syntax->thrown);
    parts[EDIT_MODIFIER] = syntax->modifiers;
    parts[EDIT_ANNOTATION] = hash_nodes(0, syntax->annotations);
    parts[EDIT_SIGNATURE] = hash_generics(member, syntax);
    const Node *body = syntax->body ? syntax->body : node_child(syntax->node, ROLE_VALUE);
    if (member->kind == MEMBER_TYPE_HEADER)
        parts[EDIT_BODY] = hash_text(file, member->end, end_of(element)).code;
    else if (body && syntax->kind == MEMBER_ENUM_CONSTANT) /* its node starts at its name */
        parts[EDIT_BODY] =
            hash_text(file, member->offset + syntax->name_token->start + syntax->name_token->length,
                      member->end)
                .code;
    else if (body)
        parts[EDIT_BODY] = hash_shape(body);
    parts[EDIT_DOCUMENTATION] =
        hash_text(file, start_of(element), end_of(element)).comments + hash_docstring(member, syntax);
}

static bool has_same_text(LivingElement before, LivingElement after)
{
    const uint32_t length = end_of(before) - start_of(before);
    return name_equal(before.syntax->name, after.syntax->name) && length == end_of(after) - start_of(after) &&
           memcmp(before.member->owner->file->text + start_of(before),
                  after.member->owner->file->text + start_of(after), length) == 0;
}

static unsigned edits_of_place(const Type *before, const Type *after, bool is_class)
{
    const bool same_path = g_str_equal(before->file->path, after->file->path);
    if (same_path && name_equal(before->qualified, after->qualified))
        return 0;
    if (!is_class)
        return 1U << EDIT_CONTAINER;
    const Name old_home = before->outer ? before->outer->qualified : before->file->package;
    const Name new_home = after->outer ? after->outer->qualified : after->file->package;
    return !name_equal(old_home, new_home) || name_equal(before->name, after->name) ? 1U << EDIT_MOVED : 0;
}

unsigned edits_between(LivingElement before, LivingElement after, bool moved)
{
    unsigned edits = moved ? 1U << EDIT_MOVED
                           : edits_of_place(before.member->owner, after.member->owner,
                                            after.member->kind == MEMBER_TYPE_HEADER);
    if (!moved && element_is_nested(after) && !name_equal(before.member->name, after.member->name))
        edits |= 1U << EDIT_CONTAINER;
    if (has_same_text(before, after))
        return edits;
    uint64_t parts[2][EDIT_KIND_COUNT] = {0};
    hash_parts(parts[BEFORE], before);
    hash_parts(parts[AFTER], after);
    for (unsigned kind = 0; kind < EDIT_KIND_COUNT; kind++)
        edits |= (unsigned)(parts[BEFORE][kind] != parts[AFTER][kind]) << kind;
    if (!(edits & (1U << EDIT_BODY)) && after.member->kind == MEMBER_TYPE_HEADER &&
        member_language(after.member)->has_significant_layout &&
        hash_member_shapes(before.member->owner) != hash_member_shapes(after.member->owner))
        edits |= 1U << EDIT_BODY;
    if (edits)
        return edits;
    if (hash_text(before.member->owner->file, start_of(before), end_of(before)).tokens ==
        hash_text(after.member->owner->file, start_of(after), end_of(after)).tokens)
        return 1U << EDIT_FORMAT;
    /* What is left of a field's text belongs to the other fields of its declaration. */
    return after.syntax->kind == MEMBER_FIELD ? 0 : 1U << EDIT_SIGNATURE;
}
