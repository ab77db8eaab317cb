#include "study/recipe/rewrite_steps.h"

#include "detect/api/surface.h"
#include "mine/type_name.h"
#include "report/formats/formats.h"
#include "study/mappings/call_edit.h"

#include <string.h>

/* OpenRewrite writes a nested class as Outer$Inner. A wildcard stays as it is. */
static const char *binary_name(Arena *arena, const char *type)
{
    if (*type == '*')
        return type;
    char *name = text_copy(arena, type);
    g_strdelimit(name + strlen(name) - strlen(type_name_short(arena, name)), ".", '$');
    return name;
}

static bool is_varargs(const ApiElement *method)
{
    return method->parameters.count &&
           g_str_has_suffix(method->parameters.items[method->parameters.count - 1], "...");
}

static bool is_renamed(const ApiChange *change)
{
    return change->element[BEFORE].kind != MEMBER_CONSTRUCTOR &&
           g_strcmp0(change->element[BEFORE].name, change->element[AFTER].name) != 0;
}

static bool is_moved(const ApiChange *change)
{
    return !g_str_equal(change->element[BEFORE].class_name, change->element[AFTER].class_name);
}

static uint32_t uses_of(const ApiChange *change, uint32_t source)
{
    uint32_t count = 0;
    FOR_EACH (argument, change->arguments)
        count += argument->source == (int)source;
    return count;
}

/* No step passes an argument twice, or reaches all of a variable number of them. */
bool steps_leave_arguments(const ApiChange *change)
{
    const ApiElement *old = &change->element[BEFORE];
    FOR_EACH (argument, change->arguments)
        if (argument->source == NO_ARGUMENT ? !argument->literal || !literal_kind(argument->literal)
                                            : uses_of(change, (uint32_t)argument->source) > 1)
            return true;
    return is_varargs(old) &&
           (!change->arguments.count ||
            change->arguments.items[change->arguments.count - 1].source != (int)old->parameters.count - 1);
}

static bool is_reordered(const ApiChange *change)
{
    int last = NO_ARGUMENT;
    FOR_EACH (argument, change->arguments) {
        if (argument->source != NO_ARGUMENT && argument->source < last)
            return true;
        last = MAX(last, argument->source);
    }
    return false;
}

static bool keeps_positions(const ApiChange *change)
{
    FOR_EACH (argument, change->arguments)
        if (argument->source != NO_ARGUMENT && argument->source != argument - change->arguments.items)
            return false;
    return change->arguments.count == change->element[BEFORE].parameters.count;
}

static uint32_t argument_step_count(const ApiChange *change)
{
    uint32_t count = is_reordered(change);
    for (uint32_t i = 0; i < change->element[BEFORE].parameters.count; i++)
        count += !uses_of(change, i);
    FOR_EACH (argument, change->arguments)
        count += argument->source == NO_ARGUMENT;
    return steps_leave_arguments(change) ? 0 : count;
}

bool steps_need_parking(const ApiChange *change)
{
    const uint32_t edits = argument_step_count(change);
    const bool could_repeat = edits && change->element[BEFORE].kind == MEMBER_METHOD;
    return (change->overloads.count || could_repeat) && is_renamed(change) + is_moved(change) + edits > 1;
}

const char *steps_objection(const ApiChange *change)
{
    const ApiElement *old = &change->element[BEFORE];
    const bool is_static = old->modifiers & change->element[AFTER].modifiers & MOD_STATIC;
    if (old->kind == MEMBER_TYPE_HEADER)
        return NULL;
    if (old->kind == MEMBER_FIELD)
        return is_static ? NULL : "no step changes a field that is not static";
    if (is_moved(change) && !is_static)
        return "its callers need another object";
    if ((old->modifiers & MOD_STATIC) && !is_static)
        return "its callers need an object";
    if ((!is_renamed(change) && !is_moved(change) && !argument_step_count(change)) ||
        (steps_leave_arguments(change) && !keeps_positions(change)))
        return "no step gives its new arguments";
    if (steps_leave_arguments(change) && change->overloads.count)
        return "with its old arguments, a call could mean an overload";
    if (old->kind == MEMBER_CONSTRUCTOR && steps_need_parking(change))
        return "its steps could also change calls of another constructor";
    return NULL;
}

/* Steps run in order, so each names the method as those before it left it. */
typedef struct StepWriter {
    GString *out;
    Arena *arena;
    const char *type, *method;
    const char *parameters;
} StepWriter;

/* At a call, a type variable stands for the argument's type, which only a wildcard matches. Where that could
 * match an overload too, the erased type is kept, and such calls are missed. */
static const char *parameters_pattern(Arena *arena, const ApiChange *change)
{
    const TextList parameters = change->element[BEFORE].parameters;
    bool has_rival = false;
    FOR_EACH (count, change->overloads)
        has_rival |= *count == parameters.count;
    TextList patterns = {0};
    FOR_EACH (parameter, parameters) {
        const size_t length = api_class_length(*parameter);
        const char *pattern = arena_format(
            arena, "%s%s", binary_name(arena, arena_text(arena, *parameter, length)), *parameter + length);
        FOR_EACH (index, change->type_variables)
            pattern = *index == parameter - parameters.items && !has_rival ? ANY_TYPE : pattern;
        LIST_PUSH(arena, &patterns, pattern);
    }
    return joined(arena, patterns, ", ");
}

static void write_option(const StepWriter *self, const char *name, const char *text)
{
    g_string_append_printf(self->out, "      %s: %s\n", name, yaml_text(self->arena, text));
}

static void begin_step(const StepWriter *self, const char *recipe)
{
    g_string_append_printf(self->out, "  - org.openrewrite.java.%s:\n", recipe);
}

/* After the first step the name is this method's alone, and OpenRewrite may have changed the types. */
static void begin_method_step(StepWriter *self, const char *recipe)
{
    begin_step(self, recipe);
    write_option(self, "methodPattern",
                 arena_format(self->arena, "%s %s(%s)", self->type, self->method, self->parameters));
    self->parameters = "..";
}

static void rename_method(StepWriter *self, const ApiChange *change)
{
    begin_method_step(self, "ChangeMethodName");
    self->method = change->element[AFTER].name;
    write_option(self, "newMethodName", self->method);
    if (!(change->element[BEFORE].modifiers & MOD_STATIC))
        g_string_append(self->out, "      matchOverrides: true\n");
}

static void delete_arguments(StepWriter *self, const ApiChange *change)
{
    for (uint32_t index = change->element[BEFORE].parameters.count; index-- > 0;) {
        if (uses_of(change, index))
            continue;
        begin_method_step(self, "DeleteMethodArgument");
        g_string_append_printf(self->out, "      argumentIndex: %u\n", index);
    }
}

static void reorder_arguments(StepWriter *self, const ApiChange *change)
{
    TextList old_order = {0};
    TextList new_order = {0};
    for (uint32_t index = 0; index < change->element[BEFORE].parameters.count; index++)
        if (uses_of(change, index))
            LIST_PUSH(self->arena, &old_order, arena_format(self->arena, "arg%u", index));
    FOR_EACH (argument, change->arguments)
        if (argument->source != NO_ARGUMENT)
            LIST_PUSH(self->arena, &new_order, arena_format(self->arena, "arg%d", argument->source));
    begin_method_step(self, "ReorderMethodArguments");
    g_string_append_printf(self->out, "      oldParameterNames: [%s]\n      newParameterNames: [%s]\n",
                           joined(self->arena, old_order, ", "), joined(self->arena, new_order, ", "));
}

static void add_argument(StepWriter *self, uint32_t index, const char *code, const char *parameter)
{
    static const char *const types[] = {
        [LITERAL_BOOLEAN] = "boolean", [LITERAL_INT] = "int",       [LITERAL_LONG] = "long",
        [LITERAL_FLOAT] = "float",     [LITERAL_DOUBLE] = "double", [LITERAL_CHAR] = "char",
        [LITERAL_STRING] = "String",
    };
    const LiteralKind kind = literal_kind(code);
    begin_method_step(self, kind == LITERAL_NULL ? "AddNullMethodArgument" : "AddLiteralMethodArgument");
    g_string_append_printf(self->out, "      argumentIndex: %u\n", index);
    if (kind == LITERAL_NULL) {
        write_option(self, "parameterType",
                     type_name_is_class(parameter) ? binary_name(self->arena, parameter)
                                                   : "java.lang.Object");
        return;
    }
    if (kind == LITERAL_STRING || kind == LITERAL_CHAR)
        code = yaml_text(self->arena, arena_text(self->arena, code + 1, strlen(code) - 2));
    else if (kind != LITERAL_BOOLEAN && g_ascii_isalpha(code[strlen(code) - 1]))
        code = yaml_text(self->arena, code); /* the suffix is part of the source that the recipe writes */
    g_string_append_printf(self->out, "      literal: %s\n      primitiveType: %s\n", code, types[kind]);
}

static void edit_arguments(StepWriter *self, const ApiChange *change)
{
    delete_arguments(self, change);
    if (is_reordered(change))
        reorder_arguments(self, change);
    for (uint32_t i = 0; i < change->arguments.count; i++)
        if (change->arguments.items[i].source == NO_ARGUMENT)
            add_argument(self, i, change->arguments.items[i].literal,
                         change->element[AFTER].parameters.items[i]);
}

static const char parked_mark[] = "_refminer";

/* A parked method keeps that name until its last step. Any other is renamed first, by its exact pattern,
 * since only that step reaches the overrides. */
static void write_method_steps(StepWriter *self, const ApiChange *change)
{
    const ApiElement *old = &change->element[BEFORE];
    const bool is_parked = strstr(old->name, parked_mark);
    self->type = binary_name(self->arena, old->class_name);
    self->method = old->kind == MEMBER_CONSTRUCTOR ? "<constructor>" : old->name;
    self->parameters = is_parked ? ".." : parameters_pattern(self->arena, change);
    if (is_renamed(change) && !is_parked)
        rename_method(self, change);
    if (!steps_leave_arguments(change))
        edit_arguments(self, change);
    if (is_moved(change)) {
        begin_method_step(self, "ChangeMethodTargetToStatic");
        self->type = binary_name(self->arena, change->element[AFTER].class_name);
        write_option(self, "fullyQualifiedTargetTypeName", self->type);
    }
    if (is_parked)
        rename_method(self, change);
}

void write_steps(GString *out, Arena *arena, const ApiChange *change)
{
    StepWriter self = {.out = out, .arena = arena};
    const ApiElement *old = &change->element[BEFORE];
    const ApiElement *new = &change->element[AFTER];
    if (old->kind == MEMBER_TYPE_HEADER) {
        begin_step(&self, "ChangeType");
        write_option(&self, "oldFullyQualifiedTypeName", binary_name(arena, old->class_name));
        write_option(&self, "newFullyQualifiedTypeName", binary_name(arena, new->class_name));
        g_string_append(out, "      ignoreDefinition: true\n");
    } else if (old->kind == MEMBER_FIELD) {
        begin_step(&self, "ReplaceConstantWithAnotherConstant");
        write_option(&self, "existingFullyQualifiedConstantName",
                     arena_format(arena, "%s.%s", binary_name(arena, old->class_name), old->name));
        write_option(&self, "fullyQualifiedConstantName",
                     arena_format(arena, "%s.%s", binary_name(arena, new->class_name), new->name));
    } else {
        write_method_steps(&self, change);
    }
}

ApiChange write_parking_step(GString *out, Arena *arena, const ApiChange *change, uint32_t serial)
{
    ApiElement parked = change->element[BEFORE];
    const char **name = parked.name ? &parked.name : &parked.class_name;
    *name = arena_format(arena, "%s%s%u", *name, parked_mark, serial);
    ApiChange first = *change;
    first.element[AFTER] = parked;
    first.arguments = (ApiArgumentList){0};
    for (uint32_t i = 0; i < parked.parameters.count; i++)
        LIST_PUSH(arena, &first.arguments, (ApiArgument){(int)i, NULL});
    write_steps(out, arena, &first);
    ApiChange rest = *change;
    rest.element[BEFORE] = parked;
    rest.overloads = (IndexList){0};
    return rest;
}
