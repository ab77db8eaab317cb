#include "model/type_wording.h"

#include "model/language.h"

#include <glib.h>
#include <string.h>

Meaning likeliest_meaning(const Meaning *type)
{
    const NameOrigin *imported = NULL;
    const NameOrigin *near = NULL;
    uint32_t imports = 0;
    bool inherited = false;
    FOR_EACH (origin, type->origins) {
        const bool is_import = origin->kind == ORIGIN_LIBRARY || origin->kind == ORIGIN_PLATFORM;
        imports += is_import;
        imported = is_import ? origin : imported;
        near = origin->kind == ORIGIN_HOLDER || origin->kind == ORIGIN_PACKAGE ? origin : near;
        inherited |= origin->kind == ORIGIN_SUPERTYPE;
    }
    const NameOrigin *likeliest = imports == 1 ? imported : !imports && !inherited ? near : NULL;
    return type->provenance || !likeliest
               ? *type
               : (Meaning){.provenance = FROM_ELSEWHERE, .qualified = likeliest->qualified};
}

static void append_type(GString *text, const ResolvedType *type)
{
    const bool is_generic = type->shape == SHAPE_PARAMETERIZED;
    if (is_generic || !type->parts.count)
        g_string_append(text, likeliest_meaning(&type->raw).qualified.text);
    else if (type->shape == SHAPE_WILDCARD)
        g_string_append(text, type->is_lower_bound ? "? super " : "? extends ");
    FOR_EACH (part, type->parts) {
        if (part > type->parts.items)
            g_string_append(text, is_generic ? "," : type->shape == SHAPE_UNION ? "|" : " & ");
        else if (is_generic)
            g_string_append_c(text, type->is_annotation ? '[' : '<');
        append_type(text, *part);
    }
    if (is_generic)
        g_string_append_c(text, type->is_annotation ? ']' : '>');
    if (type->is_nullable)
        g_string_append(text, type->is_annotation ? "|None" : "?");
    for (uint32_t i = 1; i <= type->dimensions; i++)
        g_string_append(text, type->is_varargs && i == type->dimensions ? "..." : "[]");
}

const char *type_text(Arena *arena, const ResolvedType *type)
{
    g_autoptr(GString) text = g_string_new(NULL);
    append_type(text, type);
    return arena_text(arena, text->str, text->len);
}

Name exact_type(Arena *arena, const Member *member, const Node *node, Name name)
{
    const Language *language = member_language(member);
    return language->exact_type && node ? name_of(language->exact_type(arena, member, node)) : name;
}

bool type_is_guessed(const ResolvedType *type)
{
    FOR_EACH (part, type->parts)
        if (type_is_guessed(*part))
            return true;
    return !type->raw.provenance;
}

/* A library's type may be inherited under many names, so there the written name alone decides. */
static bool may_mean(const Meaning *unknown, const Meaning *other)
{
    if (unknown->provenance)
        return false;
    const char *written = unknown->qualified.text;
    FOR_EACH (origin, unknown->origins) {
        if (name_equal(origin->qualified, other->qualified))
            return true;
        written = origin->kind == ORIGIN_HOLDER ? meaning_simple_name(unknown) : written;
    }
    return (!other->provenance || other->provenance == FROM_ELSEWHERE) &&
           strcmp(meaning_simple_name(unknown), meaning_simple_name(other)) == 0 &&
           g_str_has_suffix(other->qualified.text, written);
}

bool resolved_types_equal(const ResolvedType *a, const ResolvedType *b)
{
    if (a->shape != b->shape || a->parts.count != b->parts.count || a->dimensions != b->dimensions ||
        a->is_varargs != b->is_varargs || a->is_nullable != b->is_nullable ||
        a->is_lower_bound != b->is_lower_bound)
        return false;
    for (uint32_t i = 0; i < a->parts.count; i++)
        if (!resolved_types_equal(a->parts.items[i], b->parts.items[i]))
            return false;
    if (a->raw.provenance == FROM_TYPE_VARIABLE && b->raw.provenance == FROM_TYPE_VARIABLE && a->raw.place &&
        a->raw.place == b->raw.place)
        return true;
    return name_equal(a->raw.qualified, b->raw.qualified) || may_mean(&a->raw, &b->raw) ||
           may_mean(&b->raw, &a->raw);
}

/* Where the qualifiers start that stand before `at`, if a simple name starts there; else `at`. */
static const char *before_qualifiers(const char *start, const char *at)
{
    if (at > start && at[-1] == '.' && !strchr("<>,[]|& .", *at))
        while (at > start && !strchr("<>,[]|& ", at[-1]))
            at--;
    return at;
}

/* From the end, where most types differ at once. */
bool types_spelled_alike(const char *a, const char *b)
{
    for (const char *at_a = a + strlen(a), *at_b = b + strlen(b);; at_a--, at_b--) {
        at_a = before_qualifiers(a, at_a);
        at_b = before_qualifiers(b, at_b);
        if (at_a == a || at_b == b || at_a[-1] != at_b[-1])
            return at_a == a && at_b == b;
    }
}
