#include "check/difference.h"

#include "model/language.h"

#include <string.h>

static const struct {
    const char *name, *meaning;
} kinds[KIND_COUNT] = {
    [KIND_STATEMENT] = {"changed-statement", "A statement was changed."},
    [KIND_ADDED_STATEMENT] = {"added-statement", "A statement was added."},
    [KIND_REMOVED_STATEMENT] = {"removed-statement", "A statement was removed."},
    [KIND_ORDER] = {"reordered", "Code runs in another order."},
    [KIND_MEANING] = {"changed-meaning", "Code that looks the same may work otherwise."},
    [KIND_DECLARATION] = {"changed-declaration", "A declaration was changed."},
    [KIND_OVERRIDE] = {"changed-override", "A method may override something else than it did."},
    [KIND_MOVE] = {"unsafe-move", "A member was moved to where it may work otherwise."},
    [KIND_ADDED_MEMBER] = {"added-member", "A member was added."},
    [KIND_REMOVED_MEMBER] = {"removed-member", "A member was removed."},
    [KIND_ADDED_CLASS] = {"added-class", "A class was added."},
    [KIND_REMOVED_CLASS] = {"removed-class", "A class was removed."},
    [KIND_FILE] = {"changed-file", "Code outside any class was changed."},
    [KIND_UNPARSED] = {"unparsed", "Changed code could not be parsed."},
    [KIND_SKIPPED] = {"skipped", "Changed code was not compared."},
    [KIND_UNREAD] = {"unread", "Code that may be affected was not checked."},
};

const char *change_kind_name(ChangeKind kind)
{
    return kinds[kind].name;
}

const char *change_kind_meaning(ChangeKind kind)
{
    return kinds[kind].meaning;
}

Place place_of_node(const Member *member, const Node *node, bool whole)
{
    node = node_holder(node);
    uint32_t start = node_start(node);
    uint32_t end = node_end(node);
    FOR_EACH_CHILD (child, node) {
        const bool is_body = (child->role == ROLE_BODY && child->kind != NODE_NEW) ||
                             child->role == ROLE_THEN || child->role == ROLE_STATEMENT;
        if (whole || !is_body || child->tokens == node->tokens)
            continue;
        if (node->kind == NODE_DO)
            start = child->tokens[child->token_count].start;
        else
            end = child->tokens[-1].start + child->tokens[-1].length;
        break;
    }
    return (Place){member->owner->file,
                   member,
                   member->offset + start,
                   member->offset + end,
                   node_element_type(member, node),
                   node};
}

Place place_of_member(const Member *member, bool whole)
{
    Place place = place_of_node(member, member_syntax(member)->node, whole);
    if (whole) {
        place.start = member->offset;
        place.end = member->end;
    }
    return place;
}

Place place_of_type(const Type *type)
{
    return (Place){type->file, &type->header,      type->header.offset,
                   type->end,  "TYPE_DECLARATION", member_syntax(&type->header)->node};
}

Place place_of_part(const Member *member, const Node *node, bool own_token)
{
    const char *text = member->owner->file->text + member->offset;
    Place place = {member->owner->file,
                   member,
                   member->offset + node_start(node),
                   member->offset + node_end(node),
                   node_element_type(member, node),
                   node};
    const size_t length = own_token && node->name.text ? strlen(node->name.text) : 0;
    const Node *child = node + 1;
    for (const Token *token = node->tokens; length && token < node->tokens + node->token_count; token++) {
        if (child < node + node->size && token >= child->tokens) {
            token = child->tokens + child->token_count - 1;
            child += child->size;
        } else if (token->start + length <= node_end(node) &&
                   memcmp(text + token->start, node->name.text, length) == 0) {
            place.start = member->offset + token->start;
            place.end = place.start + (uint32_t)length;
            break;
        }
    }
    return place;
}

const char *code_at_place(Arena *arena, Place place)
{
    char *code = arena_alloc(arena, place.end - place.start + 1);
    char *out = code;
    for (uint32_t i = place.start; i < place.end; i++)
        if (place.file->text[i] != '\r')
            *out++ = place.file->text[i] ? place.file->text[i] : ' ';
    return code;
}
