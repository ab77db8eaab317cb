#include "model/resolver.h"

#include <glib.h>
#include <string.h>

enum {
    DEEPEST_TYPE = 32 /* what lies deeper is kept as written */
};

static const char separators[] = "<>,[]|& ";

typedef struct TypeReader {
    Resolver *resolver;
    Arena *arena;
    Scope scope;
    const char *at;
} TypeReader;

static bool take(TypeReader *self, const char *text)
{
    const bool found = strncmp(self->at, text, strlen(text)) == 0;
    self->at += found ? strlen(text) : 0;
    return found;
}

static void add_part(const TypeReader *self, ResolvedType *type, const ResolvedType *part)
{
    LIST_PUSH(self->arena, &type->parts, part);
    type->guessed |= part->guessed;
}

static ResolvedType *wrap(const TypeReader *self, TypeShape shape, const ResolvedType *part)
{
    ResolvedType *type = ARENA_NEW(self->arena, ResolvedType);
    *type = (ResolvedType){.shape = shape, .raw = part->raw};
    add_part(self, type, part);
    return type;
}

static void set_text(const TypeReader *self, ResolvedType *type, const char *before, const char *between,
                     const char *after)
{
    g_autoptr(GString) text = g_string_new(before);
    FOR_EACH (part, type->parts)
        g_string_append(g_string_append(text, part > type->parts.items ? between : ""), (*part)->text);
    g_string_append(text, after);
    type->text = arena_text(self->arena, text->str, text->len);
}

static const ResolvedType *read_type(TypeReader *self, int depth);

static size_t name_length(const char *at)
{
    size_t length = strcspn(at, separators);
    while (length && at[length - 1] == '.')
        length--;
    return length;
}

/* In `Outer<A>.Inner<B>` the arguments of both make one list. */
static const ResolvedType *read_named(TypeReader *self, int depth)
{
    ResolvedType *type = ARENA_NEW(self->arena, ResolvedType);
    g_autoptr(GString) name = g_string_new(NULL);
    do {
        const size_t length = name_length(self->at);
        g_string_append_len(name, self->at, (gssize)length);
        self->at += length;
        if (!take(self, "<"))
            break;
        while (*self->at && *self->at != '>' && (*self->at != ',' || take(self, ","))) {
            const char *start = self->at;
            add_part(self, type, read_type(self, depth + 1));
            self->at += self->at == start && *start;
        }
    } while (take(self, ">") && self->at[0] == '.' && self->at[1] != '.');
    type->raw = resolve_name(self->resolver, self->scope, arena_text(self->arena, name->str, name->len));
    type->guessed |= type->raw.guessed;
    type->text = type->raw.qualified.text;
    type->shape = type->raw.provenance == FROM_LANGUAGE ? SHAPE_PRIMITIVE : SHAPE_SIMPLE;
    if (type->parts.count) {
        type->shape = SHAPE_PARAMETERIZED;
        set_text(self, type, arena_format(self->arena, "%s<", type->text), ",", ">");
    }
    return type;
}

static const ResolvedType *as_written(TypeReader *self, TypeShape shape, size_t length)
{
    ResolvedType *type = ARENA_NEW(self->arena, ResolvedType);
    type->shape = shape;
    type->raw.qualified = name_new(self->arena, self->at, length);
    type->raw.provenance = shape == SHAPE_WILDCARD ? FROM_TYPE_VARIABLE : FROM_NOWHERE;
    type->text = type->raw.qualified.text;
    self->at += length;
    return type;
}

static const ResolvedType *read_type(TypeReader *self, int depth)
{
    if (depth > DEEPEST_TYPE)
        return as_written(self, SHAPE_SIMPLE, strlen(self->at));
    const bool is_lower_bound = take(self, "? super ");
    if (is_lower_bound || take(self, "? extends ")) {
        ResolvedType *wildcard = wrap(self, SHAPE_WILDCARD, read_type(self, depth + 1));
        wildcard->is_lower_bound = is_lower_bound;
        set_text(self, wildcard, is_lower_bound ? "? super " : "? extends ", "", "");
        return wildcard;
    }
    if (*self->at == '?')
        return as_written(self, SHAPE_WILDCARD, 1);
    const ResolvedType *element = read_named(self, depth);
    const char *brackets = self->at;
    if (*brackets != '[' && *brackets != '.')
        return element;
    ResolvedType *array = wrap(self, SHAPE_ARRAY, element);
    while (take(self, "[]"))
        array->dimensions++;
    array->is_varargs = take(self, "...");
    array->dimensions += array->is_varargs;
    set_text(self, array, "", "", arena_text(self->arena, brackets, (size_t)(self->at - brackets)));
    return array;
}

const ResolvedType *resolve_type(Resolver *self, Scope scope, const char *text)
{
    TypeReader reader = {self, resolver_arena(self), scope, text};
    const ResolvedType *first = read_type(&reader, 0);
    const bool is_union = *reader.at == '|';
    const char *between = is_union ? "|" : " & ";
    if (!g_str_has_prefix(reader.at, between))
        return first;
    ResolvedType *type = wrap(&reader, is_union ? SHAPE_UNION : SHAPE_INTERSECTION, first);
    while (take(&reader, between))
        add_part(&reader, type, read_type(&reader, 0));
    set_text(&reader, type, "", between, "");
    return type;
}

static const char *last_name(const char *qualified)
{
    const char *dot = strrchr(qualified, '.');
    return dot ? dot + 1 : qualified;
}

static bool may_mean(const Meaning *unsure, const Meaning *other)
{
    return unsure->guessed &&
           strcmp(last_name(unsure->qualified.text), last_name(other->qualified.text)) == 0 &&
           (unsure->provenance || g_str_has_suffix(other->qualified.text, unsure->qualified.text)) &&
           !other->type && !other->jdk;
}

bool resolved_types_equal(const ResolvedType *a, const ResolvedType *b)
{
    if (a->shape != b->shape || a->parts.count != b->parts.count || a->dimensions != b->dimensions ||
        a->is_varargs != b->is_varargs || a->is_lower_bound != b->is_lower_bound)
        return false;
    for (uint32_t i = 0; i < a->parts.count; i++)
        if (!resolved_types_equal(a->parts.items[i], b->parts.items[i]))
            return false;
    return name_equal(a->raw.qualified, b->raw.qualified) || may_mean(&a->raw, &b->raw) ||
           may_mean(&b->raw, &a->raw);
}

/* Moves past any qualifiers, and returns the length of the simple name after them. */
static size_t skip_qualifiers(const char **at)
{
    const char *end = *at + name_length(*at);
    for (const char *each = *at; each < end; each++)
        if (*each == '.')
            *at = each + 1;
    return (size_t)(end - *at);
}

bool types_spelled_alike(const char *a, const char *b)
{
    for (;; a++, b++) {
        const size_t length = skip_qualifiers(&a);
        if (length != skip_qualifiers(&b) || memcmp(a, b, length) != 0)
            return false;
        a += length;
        b += length;
        if (*a != *b || !*a)
            return *a == *b;
    }
}
