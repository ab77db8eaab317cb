#include "lang/python/resolve/annotations.h"

#include "lang/python/resolve/symbols.h"

#include <string.h>

enum {
    DEEPEST_TYPE = 32 /* what lies deeper is kept as written */
};

/* The names in `typing` that only stand for a class of another module. */
static const char *const aliases[][2] = {
    {"AbstractSet", "collections.abc.Set"},
    {"AsyncContextManager", "contextlib.AbstractAsyncContextManager"},
    {"ChainMap", "collections.ChainMap"},
    {"ContextManager", "contextlib.AbstractContextManager"},
    {"Counter", "collections.Counter"},
    {"DefaultDict", "collections.defaultdict"},
    {"Deque", "collections.deque"},
    {"Dict", "dict"},
    {"FrozenSet", "frozenset"},
    {"List", "list"},
    {"Match", "re.Match"},
    {"OrderedDict", "collections.OrderedDict"},
    {"Pattern", "re.Pattern"},
    {"Set", "set"},
    {"Text", "str"},
    {"Tuple", "tuple"},
    {"Type", "type"},
};

/* And those that stand for their namesakes in `collections.abc`. */
static const char *const abstract_classes[] = {
    "AsyncGenerator", "AsyncIterable", "AsyncIterator", "Awaitable",   "Callable",       "Collection",
    "Container",      "Coroutine",     "Generator",     "Hashable",    "ItemsView",      "Iterable",
    "Iterator",       "KeysView",      "Mapping",       "MappingView", "MutableMapping", "MutableSequence",
    "MutableSet",     "Reversible",    "Sequence",      "Sized",       "ValuesView",     NULL};

typedef struct AnnotationReader {
    Resolver *resolver;
    Scope scope;
    const char *at;
} AnnotationReader;

static Meaning without_alias(Arena *arena, Meaning meaning)
{
    const char *path = meaning.qualified.text;
    if (meaning.type || !(g_str_has_prefix(path, "typing.") || g_str_has_prefix(path, "typing_extensions.")))
        return meaning;
    const char *name = strchr(path, '.') + 1;
    path = arena_format(arena, "%s.%s",
                        g_strv_contains(abstract_classes, name) ? "collections.abc" : "typing", name);
    for (size_t i = 0; i < COUNT_OF(aliases); i++)
        path = g_str_equal(name, aliases[i][0]) ? aliases[i][1] : path;
    return symbol_meaning((PythonSymbol){.path = path}, NULL);
}

static ResolvedType *new_type(const AnnotationReader *self, TypeShape shape, Meaning raw)
{
    const ResolvedType type = {.shape = shape, .raw = raw, .is_annotation = true};
    return arena_copy(&self->resolver->arena, &type, sizeof type);
}

/* Takes in the alternatives of a union, and `None` as the union's own. */
static void add_alternative(const AnnotationReader *self, ResolvedType *out, const ResolvedType *type)
{
    Arena *arena = &self->resolver->arena;
    const bool is_none = type->shape == SHAPE_SIMPLE && name_is(type->raw.qualified, "None");
    out->is_nullable |= is_none || type->is_nullable;
    if (type->shape == SHAPE_UNION) {
        FOR_EACH (part, type->parts)
            LIST_PUSH(arena, &out->parts, *part);
    } else if (!is_none) {
        ResolvedType *plain = arena_copy(arena, type, sizeof *type);
        plain->is_nullable = false;
        LIST_PUSH(arena, &out->parts, plain);
    }
}

static int compare_types(const void *left, const void *right)
{
    const ResolvedType *a = *(const ResolvedType *const *)left, *b = *(const ResolvedType *const *)right;
    int order = strcmp(a->raw.qualified.text, b->raw.qualified.text);
    for (uint32_t i = 0; !order && i < MIN(a->parts.count, b->parts.count); i++)
        order = compare_types((const void *)&a->parts.items[i], (const void *)&b->parts.items[i]);
    if (order || a->parts.count != b->parts.count)
        return order ? order : ORDER(a->parts.count, b->parts.count);
    return ORDER(a->is_nullable, b->is_nullable);
}

/* Of the parts of `list`, whose order says nothing. */
static const ResolvedType *union_of(const AnnotationReader *self, const ResolvedType *list)
{
    ResolvedType *all = new_type(self, SHAPE_UNION, (Meaning){0});
    FOR_EACH (part, list->parts)
        add_alternative(self, all, *part);
    if (!all->parts.count)
        return list->parts.items[0];
    LIST_SORT(&all->parts, compare_types);
    const bool is_nullable = all->is_nullable || name_is(list->raw.qualified, "typing.Optional");
    if (all->parts.count == 1)
        *all = *all->parts.items[0];
    else
        all->raw = all->parts.items[0]->raw;
    all->is_nullable = is_nullable;
    return all;
}

/* With the arguments of any call, as in `Annotated[int, Field(ge=0, le=9)]`. */
static size_t name_length(const char *text)
{
    size_t length = 0;
    for (size_t calls = 0; text[length] && (calls || !strchr("[],|)", text[length])); length++)
        calls += (size_t)(text[length] == '(') - (text[length] == ')');
    return length;
}

static const ResolvedType *read_union(AnnotationReader *self, int depth);

/* The parameters of a `Callable` are arguments of a type without a name. */
static const ResolvedType *read_named(AnnotationReader *self, int depth)
{
    Arena *arena = &self->resolver->arena;
    if (depth < DEEPEST_TYPE && *self->at == '(' && self->at[1] != ')') {
        self->at++;
        const ResolvedType *enclosed = read_union(self, depth + 1);
        self->at += *self->at == ')';
        return enclosed;
    }
    const size_t length = depth < DEEPEST_TYPE ? name_length(self->at) : strlen(self->at);
    const Meaning raw = resolve_name(self->resolver, self->scope, arena_text(arena, self->at, length));
    ResolvedType *type = new_type(self, SHAPE_SIMPLE, without_alias(arena, raw));
    self->at += length;
    for (char before = '['; *self->at == before; before = ',') {
        self->at++;
        type->shape = SHAPE_PARAMETERIZED;
        LIST_PUSH(arena, &type->parts, read_union(self, depth + 1));
    }
    self->at += type->parts.count && *self->at == ']';
    const Name name = type->raw.qualified;
    const bool unites = name_is(name, "typing.Union") || name_is(name, "typing.Optional");
    return unites && type->parts.count ? union_of(self, type) : type;
}

static const ResolvedType *read_union(AnnotationReader *self, int depth)
{
    const ResolvedType *first = read_named(self, depth);
    if (*self->at != '|')
        return first;
    ResolvedType list = {0};
    LIST_PUSH(&self->resolver->arena, &list.parts, first);
    while (*self->at == '|') {
        self->at++;
        LIST_PUSH(&self->resolver->arena, &list.parts, read_named(self, depth));
    }
    return union_of(self, &list);
}

const ResolvedType *python_written_type(Resolver *self, Scope scope, const char *text)
{
    return read_union(&(AnnotationReader){self, scope, text}, 0);
}
