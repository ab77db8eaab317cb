#include "lang/java/outline/outline.h"

#include "lang/java/outline/builder.h"

static size_t count_members(const Outline *outline)
{
    size_t count = 0;
    FOR_EACH (type, outline->types)
        count += type->members.count + 1;
    return count;
}

/* Brackets decide where members end. If they do not balance, indentation does; and if that fails too, the
 * parser's error recovery gets its turn. */
void java_outline(Outline *self, void *parser, const Limits *limits, bool parse_whole)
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
