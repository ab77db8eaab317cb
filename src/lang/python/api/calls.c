#include "lang/python/api/calls.h"

#include <glib.h>
#include <string.h>

typedef struct CallShape {
    TextList parameters;      /* without markers and collectors */
    uint32_t positional;      /* so many of the first can be given by place */
    uint32_t positional_only; /* and so many cannot be named */
    bool has_rest, has_named_rest;
} CallShape;

static CallShape shape_of(Arena *arena, const ApiElement *method)
{
    CallShape self = {0};
    bool is_past_star = false;
    FOR_EACH (each, method->parameters) {
        if (g_str_equal(*each, "/")) {
            self.positional_only = self.parameters.count;
        } else if (**each == '*') {
            is_past_star = true;
            self.has_named_rest |= (*each)[1] == '*';
            self.has_rest |= (*each)[1] && (*each)[1] != '*';
        } else {
            LIST_PUSH(arena, &self.parameters, *each);
            self.positional += !is_past_star;
        }
    }
    return self;
}

/* As `__eq__` is, by an operator. */
static bool is_called_by_place(const char *name)
{
    static const char *const with_names[] = {"__init__", "__new__", "__call__", "__init_subclass__", NULL};
    return g_str_has_prefix(name, "__") && g_str_has_suffix(name, "__") && !g_strv_contains(with_names, name);
}

/* The place of the parameter that an argument of that name binds; else the count. */
static uint32_t place_named(const CallShape *self, const char *parameter)
{
    const size_t length = strcspn(parameter, "=");
    uint32_t place = self->positional_only;
    for (const char *const *each = self->parameters.items; place < self->parameters.count; place++)
        if (strcspn(each[place], "=") == length && strncmp(each[place], parameter, length) == 0)
            break;
    return place;
}

/* Whether the old parameter's arguments, given in any way, go to one new parameter or to collectors. One that
 * is dropped beside the collectors that it had is taken to be lost. */
static bool is_received(bool *is_required, const CallShape *now, const CallShape *old, uint32_t i)
{
    const char *parameter = old->parameters.items[i];
    const uint32_t none = now->parameters.count;
    const bool by_place = i < old->positional, by_name = i >= old->positional_only;
    const uint32_t placed = i < now->positional ? i : none;
    const uint32_t place = by_name ? place_named(now, parameter) : placed;
    if (by_place && place != placed)
        return false;
    if (place == none)
        return (!by_place || now->has_rest) && (!by_name || now->has_named_rest) &&
               (now->has_rest > old->has_rest || now->has_named_rest > old->has_named_rest);
    *is_required = !strchr(now->parameters.items[place], '=');
    return !*is_required || !strchr(parameter, '=');
}

bool python_accepts_calls_of(const ApiElement *now, const ApiElement *old)
{
    Arena scratch = {0};
    const CallShape has = shape_of(&scratch, now);
    CallShape had = shape_of(&scratch, old);
    if (is_called_by_place(old->name))
        had.positional_only = had.positional;
    bool accepts = has.has_named_rest >= had.has_named_rest &&
                   (!had.has_rest || (has.has_rest && has.positional <= had.positional));
    uint32_t unsupplied = 0;
    FOR_EACH (parameter, has.parameters)
        unsupplied += !strchr(*parameter, '=');
    for (uint32_t i = 0; accepts && i < had.parameters.count; i++) {
        bool is_required = false;
        accepts = is_received(&is_required, &has, &had, i);
        unsupplied -= is_required;
    }
    arena_release(&scratch);
    return accepts && !unsupplied;
}
