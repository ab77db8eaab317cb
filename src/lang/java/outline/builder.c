#include "lang/java/outline/builder.h"

/* The lexemes from `start` to `end` without what lies between them; together they take `length` bytes. */
static Name join_lexemes(const Outline *self, uint32_t start, uint32_t end, uint32_t length)
{
    if (length == end - start)
        return name_new(self->arena, self->text + start, length);
    char *text = arena_alloc(self->arena, length + 1);
    for (uint32_t used = 0; used < length;) {
        const Lexeme part = lexeme_at(self->text, start);
        memcpy(text + used, self->text + part.start, part.end - part.start);
        used += part.end - part.start;
        start = part.end;
    }
    return name_of(text);
}

uint32_t outline_read_directive(Outline *self, Lexeme keyword)
{
    Lexeme next = lexeme_at(self->text, keyword.end);
    const bool is_static = lexeme_is(self->text, next, "static");
    const bool is_module =
        lexeme_is(self->text, next, "module") && lexeme_at(self->text, next.end).kind == LEXEME_WORD;
    if (is_static || is_module)
        next = lexeme_at(self->text, next.end);
    const uint32_t start = next.start;
    Lexeme last = {.start = start, .end = start};
    uint32_t length = 0;
    uint32_t end = keyword.end;
    bool is_wildcard = false;
    while (next.kind == LEXEME_WORD) {
        length += next.end - next.start + (length > 0);
        last = next;
        end = next.end;
        next = lexeme_at(self->text, end);
        if (!lexeme_is(self->text, next, "."))
            break;
        next = lexeme_at(self->text, end = next.end);
        is_wildcard = lexeme_is(self->text, next, "*");
    }
    if (is_wildcard)
        next = lexeme_at(self->text, end = next.end);
    if (lexeme_is(self->text, next, ";"))
        end = next.end;
    const Name path = join_lexemes(self, start, last.end, length);
    if (lexeme_is(self->text, keyword, "package")) {
        self->package = path;
    } else if (length && !is_module) {
        const Name name = is_wildcard ? (Name){0} : name_of(path.text + length - (last.end - last.start));
        LIST_PUSH(self->arena, &self->imports, (Import){path, name, keyword.start, end, is_static});
    }
    return end;
}

int32_t outline_add_type(Outline *self, TypeKind kind, int32_t outer, OutlineMember header)
{
    header.container = IN_FILE;
    return outline_push_type(self, kind, outer, header);
}

int32_t outline_add_implied_type(Outline *self, uint32_t offset)
{
    const Name name = name_new(self->arena, self->implied_name, strlen(self->implied_name));
    return outline_add_type(
        self, TYPE_CLASS, NO_TYPE,
        (OutlineMember){.name = name, .comment_offset = offset, .offset = offset, .end = offset});
}

void outline_add_member(Outline *self, int32_t type, OutlineMember member)
{
    const OutlineType *owner = &self->types.items[type];
    if (member.kind == MEMBER_ENUM_CONSTANT)
        member.container = IN_ENUM;
    else if (owner->kind == TYPE_ANNOTATION && member.container == IN_CLASS)
        member.container = IN_ANNOTATION;
    outline_push_member(self, type, member);
}
