#include "study/mappings/call_edit.h"

#include "mine/type_name.h"
#include "report/formats/formats.h"
#include "report/read/read.h"

#include <string.h>

static LiteralKind number_kind(const char *code)
{
    static const char digits[] = "0123456789";
    const char *start = code + (*code == '-');
    size_t whole = strspn(start, digits);
    const char *end = start + whole;
    bool has_fraction = *end == '.' && g_ascii_isdigit(end[1]);
    if (has_fraction)
        end += 1 + strspn(end + 1, digits);
    if (!whole || (whole > 1 && *start == '0') || (*end && end[1]))
        return NOT_A_LITERAL;
    switch (g_ascii_tolower(*end)) {
    case '\0':
        return has_fraction ? LITERAL_DOUBLE : LITERAL_INT;
    case 'l':
        return has_fraction ? NOT_A_LITERAL : LITERAL_LONG;
    case 'f':
        return LITERAL_FLOAT;
    case 'd':
        return LITERAL_DOUBLE;
    default:
        return NOT_A_LITERAL;
    }
}

LiteralKind literal_kind(const char *code)
{
    size_t length = strlen(code);
    if (strcmp(code, "null") == 0)
        return LITERAL_NULL;
    if (strcmp(code, "true") == 0 || strcmp(code, "false") == 0)
        return LITERAL_BOOLEAN;
    if (length >= 2 && *code == '"' && code[length - 1] == '"' && strcspn(code + 1, "\"\\") == length - 2)
        return LITERAL_STRING;
    if (length == 3 && *code == '\'' && code[2] == '\'' && code[1] != '\\')
        return LITERAL_CHAR;
    return number_kind(code);
}

/* Where there are templates, the category says so. Before, the texts agree up to the methods' names. */
static bool keeps_receiver(const CallEdit *self, const json_t *mapping)
{
    const char *before = field_text(mapping, "before", ""), *after = field_text(mapping, "after", "");
    bool keeps = json_object_get(mapping, "template");
    for (size_t i = 0; !keeps && before[i] && (!i || before[i - 1] == after[i - 1]); i++)
        keeps = g_str_has_prefix(before + i, self->method_before) &&
                g_str_has_prefix(after + i, self->method_after);
    return keeps;
}

static bool read_arguments(CallEdit *self, Arena *arena, const json_t *mapping)
{
    const json_t *before = json_object_get(mapping, "argumentsBefore");
    const json_t *sources = json_object_get(mapping, "argumentSources");
    self->old_argument_count = (uint32_t)json_array_size(before);
    bool *is_taken = ARENA_ARRAY(arena, bool, self->old_argument_count + 1);
    FOR_EACH_FIELD_ITEM (text, mapping, "argumentsAfter") {
        const json_t *source = json_array_get(sources, text_index);
        const json_t *old =
            json_is_integer(source) ? json_array_get(before, (size_t)json_integer_value(source)) : NULL;
        CallArgument argument = {.source = NEW_ARGUMENT, .text = json_string_value(text)};
        if (!argument.text)
            return false;
        if (old && !is_taken[json_integer_value(source)]) {
            argument.source = (int)json_integer_value(source);
            argument.is_edited = !json_equal(old, text);
            is_taken[argument.source] = true;
        }
        LIST_PUSH(arena, &self->arguments, argument);
    }
    return json_is_array(before) && json_is_array(sources);
}

static const char *read_type(Arena *arena, const json_t *mapping, const char *field)
{
    const char *type = field_text(mapping, field, NULL);
    return type ? type_name_raw(arena, type) : NULL;
}

bool call_edit_read(CallEdit *out, Arena *arena, const json_t *mapping)
{
    *out = (CallEdit){
        .receiver_type = read_type(arena, mapping, "receiverType"),
        .receiver_type_after = read_type(arena, mapping, "receiverTypeAfter"),
        .method_before = field_text(mapping, "methodBefore", NULL),
        .method_after = field_text(mapping, "methodAfter", NULL),
        .is_constructor = field_is(mapping, "category", "Update argument list (Class Instance Creation)"),
    };
    if (!out->method_before || !out->method_after || !read_arguments(out, arena, mapping))
        return false;
    /* The category says that the class is the same. */
    if (out->is_constructor && !out->receiver_type_after)
        out->receiver_type_after = out->receiver_type;
    if (out->is_constructor)
        return true;
    return (field_is(mapping, "category", "Rename Method invocation") ||
            field_is(mapping, "category", "Update argument list (Method invocation)")) &&
           keeps_receiver(out, mapping);
}

bool call_edit_changes_method(const CallEdit *self)
{
    if (self->arguments.count != self->old_argument_count ||
        (!self->is_constructor && strcmp(self->method_before, self->method_after) != 0))
        return true;
    bool reorders = false;
    FOR_EACH (argument, self->arguments) {
        if (argument->source == NEW_ARGUMENT)
            return false;
        reorders |= argument->source != argument - self->arguments.items;
    }
    return reorders;
}

static const char *call_pattern(const CallEdit *self, Arena *arena, const char *type, const char *method,
                                TextList arguments)
{
    const char *list = joined(arena, arguments, ", ");
    if (self->is_constructor)
        return arena_format(arena, "new %s(%s)", type ? type : method, list);
    return arena_format(arena, "%s.%s(%s)", type ? type : "_", method, list);
}

const char *call_edit_before(const CallEdit *self, Arena *arena)
{
    TextList arguments = {0};
    for (uint32_t i = 0; i < self->old_argument_count; i++)
        LIST_PUSH(arena, &arguments, arena_format(arena, "$%u", i + 1));
    return call_pattern(self, arena, self->receiver_type, self->method_before, arguments);
}

const char *call_edit_after(const CallEdit *self, Arena *arena)
{
    TextList arguments = {0};
    FOR_EACH (argument, self->arguments) {
        const char *text = literal_kind(argument->text) ? argument->text : "_";
        if (argument->source != NEW_ARGUMENT)
            text = arena_format(arena, "$%d%s", argument->source + 1, argument->is_edited ? "'" : "");
        LIST_PUSH(arena, &arguments, text);
    }
    return call_pattern(self, arena, self->receiver_type_after, self->method_after, arguments);
}
