#include "lang/java/java.h"

#include "lang/java/parse/member_parse.h"
#include "lang/java/wording/print.h"
#include "lang/jvm/dependencies/dependencies.h"

static void *parser_new(void)
{
    return grammar_new();
}

static void parser_free(void *parser)
{
    grammar_free(parser);
}

static size_t count_members(const Outline *outline)
{
    size_t count = 0;
    FOR_EACH (type, outline->types)
        count += type->members.count + 1;
    return count;
}

/* Brackets decide where members end. If they do not balance, indentation does; and if that fails too, the
 * parser's error recovery gets its turn. */
static void make_outline(Outline *self, void *parser, const Limits *limits, bool parse_whole)
{
    const Outline empty = *self;
    if (!parse_whole) {
        if (outline_scan(self, limits, false))
            return;
        *self = empty;
        if (outline_scan(self, limits, true) || self->length > limits->member_size)
            return;
    }
    Outline parsed = empty;
    outline_parse(&parsed, limits, parser);
    if (parse_whole || count_members(&parsed) > count_members(self))
        *self = parsed;
    self->parsed_whole = true;
}

static DeclarationList parse_member(Arena *arena, void *parser, const MemberText *member,
                                    const Limits *limits)
{
    return member_parse(arena, parser, member, limits);
}

const Language java_language = {
    .name = "java",
    .extensions = (const char *const[]){".java", NULL},
    .is_build_path = jvm_is_build_path,
    .compare_dependencies = jvm_compare_dependencies,
    .lexeme_at = lexeme_at,
    .parser_new = parser_new,
    .parser_free = parser_free,
    .outline = make_outline,
    .parse_member = parse_member,
    .unparsed_member = member_unparsed,
    .node_text = java_print,
    .node_summary = java_print_brief,
    .node_element_type = java_element_type,
};
