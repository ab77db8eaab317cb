#include "lang/kotlin/outline/builder.h"

#include <glib.h>

static uint32_t end_of(const Tokens *tokens, uint32_t index)
{
    return tokens->items[index].start + tokens->items[index].length;
}

static Name name_at(const Outliner *self, uint32_t index)
{
    const Tokens *tokens = self->phrases.tokens;
    return outline_name(self->outline,
                        (Lexeme){.start = tokens->items[index].start, .end = end_of(tokens, index)});
}

uint32_t outliner_read_directive(Outliner *self, uint32_t first)
{
    const Tokens *tokens = self->phrases.tokens;
    uint32_t last = first + 1;
    if (last >= tokens->count || phrase_starts_line(&self->phrases, last))
        return last;
    while (token_is(tokens, last + 1, ".") && last + 2 < tokens->count && !token_symbol(tokens, last + 2))
        last += 2;
    char *path = arena_alloc(self->outline->arena, end_of(tokens, last) - tokens->items[first + 1].start + 1);
    for (size_t i = first + 1, length = 0; i <= last; length += tokens->items[i++].length)
        memcpy(path + length, tokens->text + tokens->items[i].start, tokens->items[i].length);
    const bool is_wildcard = token_is(tokens, last + 1, ".") && token_is(tokens, last + 2, "*");
    if (is_wildcard || (token_is(tokens, last + 1, "as") && token_is_identifier(tokens, last + 2)))
        last += 2;
    if (token_is(tokens, first, "package"))
        self->outline->package = name_of(path);
    else
        LIST_PUSH(self->outline->arena, &self->outline->imports,
                  (Import){.path = name_of(path),
                           .last = is_wildcard ? (Name){0} : name_at(self, last),
                           .offset = tokens->items[first].start,
                           .end = end_of(tokens, last)});
    return last + 1;
}

static OutlineMember member_over(const Outliner *self, uint32_t first, uint32_t end)
{
    const Tokens *tokens = self->phrases.tokens;
    const Lexeme lexeme = kotlin_lexeme_at(tokens->text, first ? end_of(tokens, first - 1) : 0);
    return (OutlineMember){.comment_offset = MIN(lexeme.comment, tokens->items[first].start),
                           .offset = tokens->items[first].start,
                           .end = end_of(tokens, end - 1)};
}

static int32_t module_of(Outliner *self, const OutlineMember *member)
{
    Outline *outline = self->outline;
    if (self->module == NO_TYPE) {
        const Name name = name_of(arena_format(outline->arena, "%s.module", outline->implied_name));
        const uint32_t offset = member->comment_offset;
        self->module = outline_push_type(
            outline, TYPE_MODULE, NO_TYPE,
            (OutlineMember){.name = name, .comment_offset = offset, .offset = offset, .end = offset});
    }
    outline->types.items[self->module].end = member->end;
    return self->module;
}

void outliner_add_member(Outliner *self, int32_t type, MemberKind kind, uint32_t name, uint32_t first,
                         uint32_t end, KotlinContainer container)
{
    OutlineMember member = member_over(self, first, end);
    type = type == NO_TYPE ? module_of(self, &member) : type;
    member.kind = kind;
    member.container = container;
    if (kind == MEMBER_CONSTRUCTOR)
        member.name = self->outline->types.items[type].header.name;
    else if (kind == MEMBER_INITIALIZER)
        member.name = name_of(container == IN_SCRIPT ? STATEMENTS_NAME : "instance");
    else
        member.name = name_at(self, name);
    outline_push_member(self->outline, type, member);
}

static TypeKind type_kind(const Phrases *phrases, uint32_t first)
{
    const Head head = head_at(phrases, first);
    if (!phrase_is(phrases, head.keyword, "class"))
        return phrase_is(phrases, head.keyword, "object") ? TYPE_OBJECT : TYPE_INTERFACE;
    if (head.modifiers & MOD_ENUM)
        return TYPE_ENUM;
    return head.modifiers & MOD_ANNOTATION ? TYPE_ANNOTATION : TYPE_CLASS;
}

int32_t outliner_add_type(Outliner *self, int32_t outer, uint32_t name, uint32_t first, uint32_t body,
                          uint32_t end)
{
    OutlineMember header = member_over(self, first, body);
    header.name =
        token_is_identifier(self->phrases.tokens, name) ? name_at(self, name) : name_of("Companion");
    const int32_t type = outline_push_type(self->outline, type_kind(&self->phrases, first), outer, header);
    self->outline->types.items[type].end = end_of(self->phrases.tokens, end - 1);
    return type;
}
