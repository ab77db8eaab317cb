#include "lang/kotlin/variance.h"

#include "lang/kotlin/scan/phrases.h"

#include <glib.h>

static bool spells(const Token *token, const char *text)
{
    return token->hash == name_of(text).hash;
}

/* "out", "in" or NULL. */
static const char *declared_variance(const Declaration *header, uint32_t index)
{
    const Token *end = header->node->tokens + header->node->token_count;
    int depth = 0;
    for (const Token *at = header->name_token + 1; index < header->type_parameters.count && at < end; at++) {
        depth += spells(at, "<") - spells(at, ">");
        if (!depth)
            break;
        if (depth == 1 && at->hash == header->type_parameters.items[index].hash &&
            (spells(at - 1, "out") || spells(at - 1, "in")))
            return spells(at - 1, "out") ? "out" : "in";
    }
    return NULL;
}

void compare_declared_variance(ApiNoteList *out, Arena *arena, const Member *old, const Member *new)
{
    const Declaration *before = member_syntax(old), *after = member_syntax(new);
    for (uint32_t i = 0; i < MIN(before->type_parameters.count, after->type_parameters.count); i++) {
        const char *had = declared_variance(before, i), *has = declared_variance(after, i);
        if (g_strcmp0(had, has) != 0)
            LIST_PUSH(arena, out,
                      (ApiNote){arena_format(arena, "%s has %s %s", had ? "no longer" : "now",
                                             had ? had : has, after->type_parameters.items[i].text),
                                had != NULL});
    }
}

/* Who makes the values of a type. Where users do, it may grow wider, and else narrower. */
typedef enum Maker {
    MADE_BY_USERS,
    MADE_BY_PROJECT,
    MADE_BY_BOTH
} Maker;

typedef struct TypeComparison {
    ApiNoteList *out;
    Arena *arena;
    Resolver *resolver;
    const Member *old, *new;
} TypeComparison;

static Phrases phrases_of_type(Arena *arena, const Member *member, const Node *type)
{
    const Tokens tokens = kotlin_tokens(arena, member->owner->file->text + member->offset + node_start(type),
                                        node_end(type) - node_start(type));
    return phrases_of(arena, arena_copy(arena, &tokens, sizeof tokens));
}

static bool is_projection(const Phrases *type, uint32_t index)
{
    return (phrase_is(type, index, "out") || phrase_is(type, index, "in")) &&
           (phrase_is(type, index - 1, "<") || phrase_is(type, index - 1, ","));
}

/* `List<out T>` is just `List<T>`. So may a type from another library be, whose declaration is out of sight.
 */
static bool is_invariant(const TypeComparison *self, const char *name, uint32_t argument)
{
    static const char *const variant[] = {"Collection", "Comparable",   "Iterable", "Iterator",
                                          "List",       "ListIterator", "Set",      NULL};
    const Meaning holder = resolve_name(self->resolver, (Scope){self->new, NULL}, name);
    if (holder.type)
        return !declared_variance(member_syntax(&holder.type->header), argument);
    if (g_str_equal(name, "Map"))
        return argument == 0;
    if (holder.provenance == FROM_PLATFORM)
        return !g_strv_contains(variant, name);
    return g_str_equal(name, "Array") || g_str_equal(name, "KClass") ||
           (g_str_has_prefix(name, "Mutable") &&
            !g_strv_contains((const char *[]){"MutableIterable", "MutableIterator", NULL}, name));
}

/* Whether the projection at `index` says more than the class does. It need only stand in the other release.
 */
static bool projection_counts(const TypeComparison *self, const Phrases *type, uint32_t index)
{
    uint32_t open = index, argument = 0;
    while (open > 0 && !(phrase_is_type_arguments(type, open) && type->closer[open] > index))
        open--;
    FOR_EACH_ITEM (item, type, open + 1, index)
        argument++;
    return open > 0 && is_invariant(self, token_name(self->arena, type->tokens, open - 1).text, argument);
}

/* A function's parameters are made by the side that does not make the function. */
static Maker maker_at(const Phrases *type, uint32_t index, Maker maker)
{
    for (uint32_t i = 0; i < index && maker != MADE_BY_BOTH; i++)
        if (phrase_is(type, i, "(") && type->closer[i] > index && phrase_is(type, type->closer[i] + 1, "->"))
            maker = maker == MADE_BY_USERS ? MADE_BY_PROJECT : MADE_BY_USERS;
    return maker;
}

/* Walks the two for as long as they differ only in projections and nullability. */
static void compare_projections(ApiNote *note, bool *differs, const TypeComparison *self,
                                const Phrases *types, Maker maker)
{
    uint32_t at[2] = {0, 0};
    while (at[0] < types[0].tokens->count && at[1] < types[1].tokens->count) {
        if (types[0].tokens->items[at[0]].hash == types[1].tokens->items[at[1]].hash) {
            at[0]++;
            at[1]++;
            continue;
        }
        const bool is_new = !is_projection(&types[0], at[0]) && !phrase_is(&types[0], at[0], "?");
        const Phrases *type = &types[is_new];
        const uint32_t index = at[is_new]++;
        if (phrase_is(type, index, "?"))
            continue;
        if (!is_projection(type, index))
            return;
        if (projection_counts(self, type, index)) {
            *differs = true;
            note->is_breaking |= maker_at(type, index, maker) != (is_new ? MADE_BY_USERS : MADE_BY_PROJECT);
        }
    }
}

/* Counts the function types that suspend, and those with a receiver. Each takes other lambdas. */
static uint64_t function_sorts(const Phrases *type)
{
    uint64_t suspending = 0, receiving = 0;
    for (uint32_t i = 0; i < type->tokens->count; i++) {
        suspending += phrase_is(type, i, "suspend");
        receiving += (phrase_is(type, i, ".") || phrase_is(type, i, "?.")) && phrase_is(type, i + 1, "(");
    }
    return suspending << 32 | receiving;
}

/* An alias may hide a function type. */
static bool has_arrow(const Phrases *type)
{
    for (uint32_t i = 0; i < type->tokens->count; i++)
        if (phrase_is(type, i, "->"))
            return true;
    return false;
}

static const char *one_line(Arena *arena, const Phrases *type)
{
    const Tokens *tokens = type->tokens;
    g_autoptr(GString) text = g_string_new(NULL);
    for (const Token *at = tokens->items; at < tokens->items + tokens->count; at++)
        g_string_append_printf(text, "%s%.*s",
                               at > tokens->items && at[-1].start + at[-1].length < at->start ? " " : "",
                               (int)at->length, tokens->text + at->start);
    return arena_text(arena, text->str, text->len);
}

static void compare_type(const TypeComparison *self, const Node *old, const Node *new, const char *verb,
                         Maker maker)
{
    if (!old || !new)
        return;
    const Phrases types[] = {phrases_of_type(self->arena, self->old, old),
                             phrases_of_type(self->arena, self->new, new)};
    bool differs = has_arrow(&types[0]) && has_arrow(&types[1]) &&
                   function_sorts(&types[0]) != function_sorts(&types[1]);
    ApiNote note = {.is_breaking = differs};
    compare_projections(&note, &differs, self, types, maker);
    if (!differs)
        return;
    note.text = arena_format(self->arena, "%s %s, not %s", verb, one_line(self->arena, &types[1]),
                             one_line(self->arena, &types[0]));
    LIST_PUSH(self->arena, self->out, note);
}

void compare_written_types(ApiNoteList *out, Arena *arena, Resolver *resolver, const Member *old,
                           const Member *new, bool is_overridable)
{
    const TypeComparison self = {out, arena, resolver, old, new};
    const Declaration *before = member_syntax(old), *after = member_syntax(new);
    compare_type(&self, before->type_node, after->type_node,
                 old->kind == MEMBER_FIELD ? "has the type" : "returns",
                 is_overridable || (before->modifiers & MOD_VAR) ? MADE_BY_BOTH : MADE_BY_PROJECT);
    for (uint32_t i = 0; before->parameters.count == after->parameters.count && i < after->parameters.count;
         i++)
        compare_type(&self, before->parameters.items[i]->type_node, after->parameters.items[i]->type_node,
                     "takes", is_overridable ? MADE_BY_BOTH : MADE_BY_USERS);
}
