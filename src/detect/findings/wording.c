#include "detect/findings/detector.h"

#include "model/language.h"

#include <glib.h>
#include <string.h>

static const char *finish(Arena *arena, GString *text)
{
    const char *copy = arena_text(arena, text->str, text->len);
    g_string_free(text, TRUE);
    return copy;
}

typedef enum SharedText {
    SHARED_UNIT,
    SHARED_PLACE,
    SHARED_VARIABLE,
    SHARED_ROLE
} SharedText;

/* A unit of an anonymous class is made anew each time, but its syntax is not. */
static uint64_t unit_key(SharedText kind, Unit *unit)
{
    return hash_combine(hash_combine(kind, pointer_key(unit->member)), pointer_key(unit_syntax(unit)));
}

static const char *share(Detector *self, uint64_t key, const char *text)
{
    table_add(&self->texts, self->arena, key, text);
    return text;
}

static bool is_dynamic(const Unit *unit)
{
    return member_language(unit->member)->is_dynamic;
}

const char *unit_access(Unit *unit)
{
    return member_language(unit->member)->access_word(unit->member, unit_syntax(unit));
}

const char *class_access(const Class *class)
{
    const Member *header = &class->type->header;
    return member_language(header)->access_word(header, member_syntax(header));
}

/* A field's text, with its access before it. */
static const char *field_with_access(Arena *arena, Unit *field, const char *text)
{
    return is_dynamic(field) ? text : arena_format(arena, "%s %s", unit_access(field), text);
}

/* A signature keeps the annotation in `char @Nullable []`, as RefactoringMiner's does. */
static void append_type(GString *text, const Member *member, Name type, const Node *node)
{
    const Token *at = node && node->token_count > 4 ? node->tokens + node->token_count - 4 : NULL;
    const char *source = member->owner->file->text + member->offset;
    if (at && source[at->start] == '@' && source[at[2].start] == '[' && g_str_has_suffix(type.text, "[]"))
        g_string_append_printf(text, " %.*s @%.*s []", (int)strlen(type.text) - 2, type.text,
                               (int)at[1].length, source + at[1].start);
    else
        g_string_append(g_string_append_c(text, ' '), type.text);
}

static const char *method_text(Arena *arena, Unit *unit)
{
    const Declaration *syntax = unit_syntax(unit);
    GString *text = g_string_new(syntax->traits & TRAIT_IN_HEADER ? "" : unit_access(unit));
    g_string_append(text, !text->len ? "" : syntax->modifiers & MOD_ABSTRACT ? " abstract " : " ");
    if (syntax->receiver.text)
        g_string_append_printf(text, "%s.", syntax->receiver.text);
    g_string_append(text, unit->name.text);
    if (node_is_accessor(syntax->node)) {
        const char *property = syntax->node->parent->parent->name.text;
        g_string_append_printf(text, "%c%s", g_ascii_toupper(*property), property + 1);
    }
    g_string_append_c(text, '(');
    FOR_EACH (parameter, syntax->parameters) {
        g_string_append(text, parameter == syntax->parameters.items ? "" : ", ");
        g_string_append(text, (*parameter)->name.text);
        if ((*parameter)->type.text)
            append_type(text, unit->member, (*parameter)->type, (*parameter)->type_node);
    }
    g_string_append_c(text, ')');
    if (syntax->type.text)
        append_type(g_string_append(text, " :"), unit->member, syntax->type, syntax->type_node);
    return finish(arena, text);
}

const char *variable_text(Arena *arena, Binding binding)
{
    const Variable *variable = binding.variable;
    const bool constant =
        binding.unit->kind == MEMBER_ENUM_CONSTANT && variable == unit_syntax(binding.unit)->field;
    const char *type = constant ? binding.unit->owner->type->name.text : variable->type.text;
    if (!type && is_dynamic(binding.unit))
        return variable->name.text;
    return arena_format(arena, "%s : %s", variable->name.text, type ? type : "null");
}

const char *shared_variable_text(Detector *self, Binding binding)
{
    const uint64_t key = hash_combine(unit_key(SHARED_VARIABLE, binding.unit), pointer_key(binding.variable));
    const char *known = table_first(&self->texts, key);
    return known ? known : share(self, key, variable_text(self->arena, binding));
}

/* "Map.Entry<K,V>" for "java.util.Map.Entry<K,V>". */
static const char *without_package(const char *type)
{
    const char *simple = type;
    for (const char *dot = strchr(simple, '.'); dot && g_ascii_islower(*simple) && g_ascii_isalpha(dot[1]);
         dot = strchr(simple, '.'))
        simple = dot + 1;
    return g_ascii_isupper(*simple) ? simple : type;
}

const char *short_variable_text(Arena *arena, Binding binding)
{
    const Variable *variable = binding.variable;
    return variable->type.text
               ? arena_format(arena, "%s : %s", variable->name.text, without_package(variable->type.text))
               : variable_text(arena, binding);
}

const char *unit_text(Arena *arena, Unit *unit)
{
    /* Each finding repeats a signature, so a long one can take any amount of memory. */
    if (meter_is_passed(arena->meter))
        return "";
    const Declaration *syntax = unit_syntax(unit);
    const Type *owner = unit->owner->type;
    if (unit_is_callable(unit))
        return method_text(arena, unit);
    if (!syntax->field)
        return unit->kind != MEMBER_INITIALIZER ? unit->name.text
               : owner->kind == TYPE_MODULE     ? owner->qualified.text
                                                : owner->name.text;
    const char *text = variable_text(arena, (Binding){syntax->field, unit});
    return unit->kind == MEMBER_ENUM_CONSTANT ? text : field_with_access(arena, unit, text);
}

const char *shared_unit_text(Detector *self, Unit *unit)
{
    const uint64_t key = unit_key(SHARED_UNIT, unit);
    const char *known = table_first(&self->texts, key);
    return known ? known : share(self, key, unit_text(self->arena, unit));
}

/* Kotlin's has no `new`. */
static bool is_object_expression(const Node *node)
{
    return node->kind == NODE_NEW && node->tokens->hash == name_of("object").hash &&
           !node_child(node, ROLE_RECEIVER);
}

static void append_path(GString *text, Arena *arena, const Member *member, const Node *node)
{
    if (!node)
        return;
    append_path(text, arena, member, node->parent);
    const Node *type = node->kind == NODE_NEW ? node_child(node, ROLE_TYPE) : NULL;
    const bool initializer = node->kind == NODE_DECLARATION && node->declaration->kind == MEMBER_INITIALIZER;
    const bool constructs =
        node->kind == NODE_CALL && (name_is(node->name, "this") || name_is(node->name, "super"));
    if (node->kind == NODE_DECLARATION && node->declaration->receiver.text)
        g_string_append_printf(text, ".%s", node->declaration->receiver.text);
    if (is_object_expression(node) && node->role == ROLE_RIGHT)
        g_string_append_printf(text, ".%s", node_text(arena, member, node->parent + 1));
    if (type)
        g_string_append_printf(text, is_object_expression(node) ? ".%s" : ".new %s", type->name.text);
    else if (node->name.text && !initializer && !constructs &&
             (node->kind == NODE_DECLARATION || node->kind == NODE_VARIABLE || node->kind == NODE_CALL ||
              node->kind == NODE_LOCAL_TYPE))
        g_string_append_printf(text, ".%s", node->name.text);
}

const char *class_body_text(Arena *arena, const Unit *unit, const Node *body)
{
    GString *text = g_string_new(unit->owner->type->qualified.text);
    if (unit->member->kind == MEMBER_INITIALIZER && body && is_object_expression(body->parent))
        g_string_append_printf(text, ".%s", unit->owner->type->name.text);
    append_path(text, arena, unit->member, body);
    return finish(arena, text);
}

const char *unit_class_text(Arena *arena, const Unit *unit)
{
    if (!unit->host)
        return unit->owner->type->qualified.text;
    const Node *node = unit->syntax->node;
    return class_body_text(arena, unit, node_is_accessor(node) ? node_class_body(node) : node->parent);
}

const char *place_text(Detector *self, Unit *unit)
{
    const uint64_t key = unit_key(SHARED_PLACE, unit);
    const char *known = table_first(&self->texts, key);
    if (known)
        return known;
    const char *kind = unit_is_callable(unit) ? "method" : "attribute";
    if (unit->kind == MEMBER_CONSTRUCTOR && (unit_syntax(unit)->traits & TRAIT_IN_HEADER))
        kind = "primary constructor";
    const char *text = shared_unit_text(self, unit);
    if (unit->kind == MEMBER_INITIALIZER) {
        const Node *holder = unit->host ? unit->syntax->node->parent->parent : NULL;
        const Node *type = holder ? node_child(holder, ROLE_TYPE) : NULL;
        kind = !unit->host && unit->owner->type->kind == TYPE_MODULE ? "module" : "initializer";
        text = type ? type->name.text : text;
    }
    return share(
        self, key,
        arena_format(self->arena, "in %s %s from class %s", kind, text, unit_class_text(self->arena, unit)));
}

/* "RED(255, 0, 0)". */
static const char *constant_text(Arena *arena, Unit *unit)
{
    const Node *creation = unit_syntax(unit)->body;
    const NodeList arguments = creation ? node_children(arena, creation, ROLE_ARGUMENT) : (NodeList){0};
    GString *text = g_string_new(unit->name.text);
    FOR_EACH (argument, arguments)
        g_string_append_printf(text, "%s%s", argument == arguments.items ? "(" : ", ",
                               node_text(arena, unit->member, *argument));
    return finish(arena, g_string_append(text, arguments.count ? ")" : ""));
}

const char *attribute_place_text(Detector *self, Unit *unit)
{
    Arena *arena = self->arena;
    if (unit->kind == MEMBER_ENUM_CONSTANT)
        return arena_format(arena, "in enum constant %s from class %s", constant_text(arena, unit),
                            unit_class_text(arena, unit));
    if (!unit_syntax(unit)->field)
        return place_text(self, unit);
    return arena_format(
        arena, "in attribute %s from class %s",
        field_with_access(arena, unit, short_variable_text(arena, (Binding){unit->syntax->field, unit})),
        unit_class_text(arena, unit));
}

Unit *unit_holding(Arena *arena, Unit *unit, const Node *node)
{
    while (node && !(node->kind == NODE_DECLARATION && node->parent))
        node = node->parent;
    if (!node || node->declaration == unit->syntax)
        return unit;
    Unit *nested = ARENA_NEW(arena, Unit);
    *nested = (Unit){
        .kind = node->declaration->kind,
        .name = node->declaration->name,
        .side = unit->side,
        .member = unit->member,
        .owner = unit->owner,
        .host = unit->host ? unit->host : unit,
        .syntax = node->declaration,
    };
    return nested;
}

const char *role_text(Detector *self, const char *const words[4])
{
    const uint64_t key = hash_combine(SHARED_ROLE, hash_bytes((const void *)words, 4 * sizeof *words));
    const char *known = table_first(&self->texts, key);
    if (known)
        return known;
    const char *text = words[0];
    for (int i = 1; i < 4 && words[i]; i++)
        text = arena_format(self->arena, "%s %s", text, words[i]);
    return share(self, key, text);
}

const char *list_text(Arena *arena, TextList items)
{
    GString *text = g_string_new("[");
    FOR_EACH (item, items)
        g_string_append_printf(text, "%s%s", item == items.items ? "" : ", ", *item);
    return finish(arena, g_string_append_c(text, ']'));
}
