#include "lang/python/api/dataclasses.h"

#include "base/table.h"
#include "lang/python/wording/conventions.h"

#include <glib.h>

typedef struct GeneratedParameter {
    Name name;
    bool has_default, is_named, is_left_out;
} GeneratedParameter;

typedef struct GeneratedParameters {
    Arena *arena;
    LIST(GeneratedParameter *) all;
    Table by_name;
} GeneratedParameters;

/* The value of a keyword in a call or a decorator; or NULL. */
static const Node *option(const Node *call, const char *keyword)
{
    FOR_EACH_CHILD (argument, call)
        if (argument->kind == NODE_NAMED_ARGUMENT && name_is(argument->name, keyword))
            return argument + 1;
    return NULL;
}

static bool option_is(const Node *call, const char *keyword, bool value)
{
    const Node *given = option(call, keyword);
    return given && given->kind == NODE_BOOLEAN && (g_ascii_tolower(*given->name.text) == 't') == value;
}

static bool class_option_is(const Type *type, const char *keyword, bool value)
{
    FOR_EACH (decorator, member_syntax(&type->header)->annotations)
        if (option_is(*decorator, keyword, value))
            return true;
    return false;
}

bool has_generated_constructor(const Type *type)
{
    if (type->kind == TYPE_MODULE)
        return false;
    const Declaration *header = member_syntax(&type->header);
    if (header->superclass && g_str_has_suffix(header->superclass->name.text, "NamedTuple"))
        return true;
    return (has_decorator(header, "dataclass") || has_decorator(header, "define") ||
            has_decorator(header, "frozen")) &&
           !class_option_is(type, "init", false);
}

/* A field that a subclass declares again keeps its place. */
static void add_fields(GeneratedParameters *self, const Type *type)
{
    bool is_named = class_option_is(type, "kw_only", true);
    FOR_EACH (member, type->members) {
        const Variable *field = member->kind == MEMBER_FIELD ? member_syntax(member)->field : NULL;
        if (!field || member->is_implied || field->is_inferred || strstr(field->type.text, "ClassVar"))
            continue;
        if (g_str_has_suffix(field->type.text, "KW_ONLY")) {
            is_named = true;
            continue;
        }
        GeneratedParameter *parameter = table_first(&self->by_name, member->name.hash);
        if (!parameter) {
            parameter = ARENA_NEW(self->arena, GeneratedParameter);
            LIST_PUSH(self->arena, &self->all, parameter);
            table_add(&self->by_name, self->arena, member->name.hash, parameter);
        }
        const Node *value = field->initializer;
        *parameter = (GeneratedParameter){member->name, value != NULL, is_named, false};
        if (value && value->kind == NODE_CALL && name_is(value->name, "field")) {
            parameter->has_default =
                option(value, "default") || option(value, "default_factory") || option(value, "factory");
            parameter->is_named =
                option_is(value, "kw_only", true) || (is_named && !option(value, "kw_only"));
            parameter->is_left_out = option_is(value, "init", false);
        }
    }
}

TextList generated_parameters(Arena *arena, Resolver *resolver, const Type *type)
{
    GeneratedParameters fields = {.arena = arena};
    const MeaningList bases = type_supertypes(resolver, type)->all;
    for (uint32_t i = bases.count; i--;)
        if (bases.items[i].type && has_generated_constructor(bases.items[i].type))
            add_fields(&fields, bases.items[i].type);
    add_fields(&fields, type);
    TextList texts[2] = {{0}, {0}}; /* by `is_named` */
    FOR_EACH (each, fields.all)
        if (!(*each)->is_left_out)
            LIST_PUSH(arena, &texts[(*each)->is_named],
                      arena_format(arena, "%s%s", (*each)->name.text, (*each)->has_default ? "=" : ""));
    if (texts[true].count)
        LIST_PUSH(arena, &texts[false], "*");
    FOR_EACH (text, texts[true])
        LIST_PUSH(arena, &texts[false], *text);
    return texts[false];
}
