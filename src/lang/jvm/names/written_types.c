/* Takes the canonical text of a type apart. */
#include "lang/jvm/names/names.h"

#include <string.h>

enum {
    DEEPEST_TYPE = 32,    /* what lies deeper is kept as written */
    MOST_EXPANSIONS = 64, /* of aliases and their parameters in one type, which may double with each */
};

static const char separators[] = "<>,[]|& ()?";

typedef struct TypeReader {
    Resolver *resolver;
    Arena *arena;
    Scope scope;
    const char *at;
    bool erases;             /* it skips type arguments */
    AliasFinder *find_alias; /* or NULL */
    int *expansions_left;
    const TypeAlias *alias;       /* whose target it reads, or NULL */
    const struct TypeReader *use; /* of that alias, just after its name */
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
}

/* Stops at the `>` that closes them. */
static void skip_arguments(TypeReader *self)
{
    for (int depth = 0; *self->at && (depth || *self->at != '>'); self->at++) {
        depth += (*self->at == '<') - (*self->at == '>');
        self->at += g_str_has_prefix(self->at, "->");
    }
}

static ResolvedType *wrap(const TypeReader *self, TypeShape shape, const ResolvedType *part)
{
    ResolvedType *type = ARENA_NEW(self->arena, ResolvedType);
    *type = (ResolvedType){.shape = shape, .raw = part->raw};
    add_part(self, type, part);
    return type;
}

static const ResolvedType *read_type(TypeReader *self, int depth);

/* Stops at the bracket that closes the list. */
static void read_parts(TypeReader *self, ResolvedType *type, char closer, int depth)
{
    while (*self->at && *self->at != closer && (*self->at != ',' || take(self, ","))) {
        const char *start = self->at;
        add_part(self, type, read_type(self, depth + 1));
        self->at += self->at == start && *start;
    }
}

static size_t name_length(const char *at)
{
    size_t length = strcspn(at, separators);
    while (length && at[length - 1] == '.')
        length--;
    return length;
}

/* Moves from a `<` or a comma to the end of the argument after it. */
static void pass_argument(TypeReader *self)
{
    self->at += *self->at != '\0';
    for (int depth = 0; *self->at && (depth || !strchr(",>", *self->at)); self->at++) {
        depth += (*self->at == '<' || *self->at == '(') - (*self->at == '>' || *self->at == ')');
        self->at += g_str_has_prefix(self->at, "->");
    }
}

/* A reader of the argument that the name stands for within an alias. It has no text if there is none. */
static TypeReader argument_named(const TypeReader *self, const char *name)
{
    if (!self->alias || *self->use->at != '<')
        return (TypeReader){0};
    TypeReader argument = *self->use;
    FOR_EACH (parameter, self->alias->parameters) {
        if (name_is(*parameter, name) && (take(&argument, "<") || take(&argument, ",")))
            return argument;
        pass_argument(&argument);
    }
    return (TypeReader){0};
}

/* What the name stands for if it is an alias or an alias's parameter; else NULL. `use` is just after it. */
static ResolvedType *expand(const TypeReader *use, const char *name, const Meaning *meaning, int depth)
{
    if (!use->find_alias || !*use->expansions_left)
        return NULL;
    TypeReader reader = argument_named(use, name);
    if (!reader.at) {
        const TypeAlias *alias = use->find_alias(use->resolver, use->scope.member->owner->file, meaning);
        if (!alias)
            return NULL;
        reader = *use;
        reader.scope = alias->scope;
        reader.at = alias->target;
        reader.alias = alias;
        reader.use = use;
    }
    --*use->expansions_left;
    return arena_copy(use->arena, read_type(&reader, depth), sizeof(ResolvedType));
}

/* In `Outer<A>.Inner<B>` the arguments of both make one list. */
static ResolvedType *read_named(TypeReader *self, int depth)
{
    ResolvedType *type = ARENA_NEW(self->arena, ResolvedType);
    const char *name = "";
    TypeReader use = *self;
    use.at += name_length(use.at);
    do {
        const size_t length = name_length(self->at);
        name = *name ? arena_format(self->arena, "%s%.*s", name, (int)length, self->at)
                     : arena_text(self->arena, self->at, length);
        self->at += length;
        if (!take(self, "<"))
            break;
        if (self->erases)
            skip_arguments(self);
        read_parts(self, type, '>', depth);
    } while (take(self, ">") && self->at[0] == '.' && !strchr(".(", self->at[1]));
    type->raw = resolve_name(self->resolver, self->scope, name);
    type->shape = type->raw.provenance == FROM_LANGUAGE ? SHAPE_PRIMITIVE : SHAPE_SIMPLE;
    if (type->parts.count)
        type->shape = SHAPE_PARAMETERIZED;
    ResolvedType *expanded = expand(&use, name, &type->raw, depth);
    return expanded ? expanded : type;
}

static const ResolvedType *as_written(TypeReader *self, TypeShape shape, size_t length)
{
    ResolvedType *type = ARENA_NEW(self->arena, ResolvedType);
    type->shape = shape;
    type->raw.qualified = name_new(self->arena, self->at, length);
    type->raw.provenance = shape == SHAPE_WILDCARD ? FROM_TYPE_VARIABLE : FROM_NOWHERE;
    self->at += length;
    return type;
}

/* What follows a `(`. As on the JVM, `A.(B) -> C` is `kotlin.Function2<A,B,C>`. Without an arrow, the
 * parentheses only enclose a type. */
static ResolvedType *read_function(TypeReader *self, const ResolvedType *receiver, int depth)
{
    ResolvedType *type = ARENA_NEW(self->arena, ResolvedType);
    if (receiver)
        add_part(self, type, receiver);
    read_parts(self, type, ')', depth);
    take(self, ")");
    if (!take(self, " -> ") && type->parts.count)
        return arena_copy(self->arena, type->parts.items[0], sizeof *type);
    type->shape = SHAPE_PARAMETERIZED;
    type->raw =
        (Meaning){.provenance = FROM_ELSEWHERE,
                  .qualified = name_of(arena_format(self->arena, "kotlin.Function%u", type->parts.count))};
    add_part(self, type, read_type(self, depth + 1));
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
        return wildcard;
    }
    if (*self->at == '?' || *self->at == '*')
        return as_written(self, SHAPE_WILDCARD, 1);
    ResolvedType *element = take(self, "(") ? read_function(self, NULL, depth) : read_named(self, depth);
    element->is_nullable |= take(self, "?");
    if (take(self, ".("))
        element = read_function(self, element, depth);
    if (*self->at != '[' && *self->at != '.')
        return element;
    ResolvedType *array = wrap(self, SHAPE_ARRAY, element);
    while (take(self, "[]"))
        array->dimensions++;
    array->is_varargs = take(self, "...");
    array->dimensions += array->is_varargs;
    return array;
}

const ResolvedType *jvm_erased_type(Resolver *self, Scope scope, const char *text)
{
    return read_type(&(TypeReader){self, &self->arena, scope, text, .erases = true}, 0);
}

const ResolvedType *jvm_written_type(Resolver *self, Scope scope, const char *text)
{
    return jvm_aliased_type(self, scope, text, NULL);
}

const ResolvedType *jvm_aliased_type(Resolver *self, Scope scope, const char *text, AliasFinder *find_alias)
{
    int expansions_left = MOST_EXPANSIONS;
    TypeReader reader = {
        self, &self->arena, scope, text, .find_alias = find_alias, .expansions_left = &expansions_left};
    const ResolvedType *first = read_type(&reader, 0);
    const bool is_union = *reader.at == '|';
    const char *between = is_union ? "|" : " & ";
    if (!g_str_has_prefix(reader.at, between))
        return first;
    ResolvedType *type = wrap(&reader, is_union ? SHAPE_UNION : SHAPE_INTERSECTION, first);
    while (take(&reader, between))
        add_part(&reader, type, read_type(&reader, 0));
    return type;
}
