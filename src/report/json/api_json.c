#include "report/json/api_json.h"

#include "report/json/fields.h"

static const char *const kind_names[] = {
    [MEMBER_METHOD] = "method",
    [MEMBER_CONSTRUCTOR] = "constructor",
    [MEMBER_FIELD] = "field",
    [MEMBER_TYPE_HEADER] = "class",
};

void emit_api_element_fields(Emitter *out, const ApiElement *element)
{
    emit_text(out, "element", kind_names[element->kind]);
    emit_text(out, "class", element->class_name);
    emit_text_if_given(out, "name", element->name);
    if (element->kind == MEMBER_METHOD || element->kind == MEMBER_CONSTRUCTOR)
        emit_texts(out, "parameters", element->parameters);
    emit_text(out, "visibility", element->modifiers & MOD_PUBLIC ? "public" : "protected");
    emit_flag(out, "static", element->modifiers & MOD_STATIC);
}

static void emit_element(Emitter *out, const char *key, const ApiElement *element)
{
    if (!element->class_name) {
        emit_text(out, key, NULL);
        return;
    }
    emit_object(out, key);
    emit_api_element_fields(out, element);
    emit_object_end(out);
}

static void emit_numbers(Emitter *out, const char *key, IndexList numbers)
{
    if (!numbers.count)
        return;
    emit_list(out, key);
    FOR_EACH (number, numbers)
        emit_integer(out, NULL, *number);
    emit_list_end(out);
}

static void emit_arguments(Emitter *out, ApiArgumentList arguments)
{
    if (!arguments.count)
        return;
    emit_list(out, "arguments");
    FOR_EACH (argument, arguments) {
        if (argument->source == NO_ARGUMENT)
            emit_text(out, NULL, argument->literal);
        else
            emit_integer(out, NULL, argument->source);
    }
    emit_list_end(out);
}

void emit_api_changes(Emitter *out, ApiChangeList changes)
{
    emit_list(out, "apiChanges");
    FOR_EACH (change, changes) {
        emit_object(out, NULL);
        emit_text(out, "kind", api_change_kind_name(change->kind));
        emit_text(out, "language", change->language);
        emit_element(out, "before", &change->element[BEFORE]);
        emit_element(out, "after", &change->element[AFTER]);
        emit_arguments(out, change->arguments);
        emit_numbers(out, "typeVariables", change->type_variables);
        emit_numbers(out, "overloads", change->overloads);
        emit_object_end(out);
    }
    emit_list_end(out);
}

static bool read_element(ApiElement *out, Arena *arena, const json_t *element)
{
    *out = (ApiElement){.class_name = field_text(element, "class", NULL),
                        .name = field_text(element, "name", NULL)};
    out->modifiers = (field_is(element, "visibility", "public") ? MOD_PUBLIC : MOD_PROTECTED) |
                     (json_is_true(json_object_get(element, "static")) ? MOD_STATIC : 0);
    FOR_EACH_FIELD_ITEM (parameter, element, "parameters") {
        if (!json_is_string(parameter))
            return false;
        LIST_PUSH(arena, &out->parameters, json_string_value(parameter));
    }
    for (; out->kind < COUNT_OF(kind_names); out->kind++)
        if (kind_names[out->kind] && field_is(element, "element", kind_names[out->kind]))
            return out->class_name && !out->name == (out->kind == MEMBER_TYPE_HEADER);
    return false;
}

static IndexList read_numbers(Arena *arena, const json_t *change, const char *key)
{
    IndexList numbers = {0};
    FOR_EACH_FIELD_ITEM (number, change, key)
        LIST_PUSH(arena, &numbers, (uint32_t)json_integer_value(number));
    return numbers;
}

static bool read_change(ApiChange *out, Arena *arena, const json_t *change)
{
    *out = (ApiChange){.type_variables = read_numbers(arena, change, "typeVariables"),
                       .overloads = read_numbers(arena, change, "overloads")};
    while (out->kind < API_ADDED && !field_is(change, "kind", api_change_kind_name(out->kind)))
        out->kind++;
    if (out->kind == API_ADDED)
        return field_is(change, "kind", api_change_kind_name(API_ADDED)) &&
               read_element(&out->element[AFTER], arena, json_object_get(change, "after")) &&
               out->element[AFTER].name;
    if (!read_element(&out->element[BEFORE], arena, json_object_get(change, "before")))
        return false;
    if (out->kind == API_REMOVED)
        return true;
    FOR_EACH_FIELD_ITEM (argument, change, "arguments") {
        const json_int_t source = json_is_integer(argument) ? json_integer_value(argument) : NO_ARGUMENT;
        if (source < NO_ARGUMENT || source >= (json_int_t)out->element[BEFORE].parameters.count)
            return false;
        LIST_PUSH(arena, &out->arguments, (ApiArgument){(int)source, json_string_value(argument)});
    }
    return read_element(&out->element[AFTER], arena, json_object_get(change, "after")) &&
           out->element[AFTER].kind == out->element[BEFORE].kind &&
           out->element[AFTER].parameters.count == out->arguments.count;
}

ApiChangeList read_api_changes(Arena *arena, const json_t *commit)
{
    ApiChangeList changes = {0};
    FOR_EACH_FIELD_ITEM (item, commit, "apiChanges") {
        ApiChange change;
        if (read_change(&change, arena, item))
            LIST_PUSH(arena, &changes, change);
    }
    return changes;
}
