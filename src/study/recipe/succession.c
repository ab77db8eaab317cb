#include "study/recipe/succession.h"

#include "detect/api/surface.h"

#include <glib.h>

/* Put before the name of a class that took the first name of another, which no old code can mean. */
#define NEWCOMER "+"

struct ClassLife {
    const char *first, *last;
    bool is_gone;
    uint32_t removals;
};

struct MemberLife {
    ApiChange change;
    uint64_t last_key;
    bool is_gone;
    const ClassLife *home; /* of its successor, which goes with it */
    uint32_t homes_removals;
};

static ClassLife *class_now_called(const Succession *self, const char *name)
{
    const PointerList all = table_all(&self->classes_by_last, name_of(name).hash);
    for (uint32_t i = all.count; i-- > 0;)
        if (g_str_equal(((ClassLife *)all.items[i])->last, name))
            return all.items[i];
    return NULL;
}

static void call_class(Succession *self, ClassLife *life, const char *name)
{
    life->last = text_copy(self->arena, name);
    life->is_gone = false;
    table_add(&self->classes_by_last, self->arena, name_of(name).hash, life);
}

/* A name that comes back after its class was removed stands for that class again. */
static ClassLife *life_of_class(Succession *self, const char *name)
{
    ClassLife *life = class_now_called(self, name);
    if (life)
        return life;
    ClassLife *earlier = table_first(&self->classes_by_first, name_of(name).hash);
    life = earlier && earlier->is_gone ? earlier : ARENA_NEW(self->arena, ClassLife);
    if (!life->first) {
        life->first = arena_format(self->arena, "%s%s", earlier ? NEWCOMER : "", name);
        table_add(&self->classes_by_first, self->arena, name_of(life->first).hash, life);
        LIST_PUSH(self->arena, &self->classes, life);
    }
    call_class(self, life, name);
    return life;
}

static ApiElement with_first_names(Succession *self, const ApiElement *element)
{
    ApiElement first = api_element_copy(self->arena, element);
    first.class_name = life_of_class(self, element->class_name)->first;
    FOR_EACH (parameter, first.parameters) {
        const size_t length = api_class_length(*parameter);
        g_autofree char *name = g_strndup(*parameter, length);
        *parameter = arena_format(self->arena, "%s%s", life_of_class(self, name)->first, *parameter + length);
    }
    return first;
}

static uint64_t key_of(const ApiElement *member)
{
    return hash_combine(name_of(member->class_name).hash, api_member_key(member));
}

static bool lives(const MemberLife *life)
{
    return !life->is_gone && life->homes_removals == life->home->removals;
}

/* What one change does to the elements that have led to its old one. Several have, if they were merged. */
typedef struct Continuation {
    const ApiChange *change;
    ApiElement old;
    ClassLife *class;
    LIST(MemberLife *) members;
} Continuation;

static Continuation look_back(Succession *self, Arena *scratch, const ApiChange *change)
{
    Continuation found = {change, .class = life_of_class(self, change->element[BEFORE].class_name)};
    if (!change->element[BEFORE].name)
        return found;
    found.old = with_first_names(self, &change->element[BEFORE]);
    const uint64_t key = key_of(&found.old);
    const PointerList all = table_all(&self->members_by_last, key);
    FOR_EACH (each, all) {
        MemberLife *life = *each;
        if (life->last_key == key && lives(life)) {
            life->is_gone = true;
            LIST_PUSH(scratch, &found.members, life);
        }
    }
    return found;
}

static void continue_class(Succession *self, const Continuation *step)
{
    if (step->change->kind != API_REMOVED) {
        call_class(self, step->class, step->change->element[AFTER].class_name);
        return;
    }
    step->class->is_gone = true;
    step->class->removals++;
}

/* As if it had changed into itself. NULL if its name stood for another element first. */
static MemberLife *begin_member(Succession *self, const Continuation *step)
{
    MemberLife *life = table_first(&self->members_by_first, key_of(&step->old));
    if (life && lives(life))
        return NULL;
    if (!life) {
        life = ARENA_NEW(self->arena, MemberLife);
        table_add(&self->members_by_first, self->arena, key_of(&step->old), life);
        LIST_PUSH(self->arena, &self->members, life);
    }
    life->change = (ApiChange){.element[BEFORE] = step->old};
    for (uint32_t i = 0; i < step->old.parameters.count; i++)
        LIST_PUSH(self->arena, &life->change.arguments, (ApiArgument){(int)i, NULL});
    FOR_EACH (index, step->change->type_variables)
        LIST_PUSH(self->arena, &life->change.type_variables, *index);
    return life;
}

static void extend_member(Succession *self, MemberLife *life, const ApiChange *change)
{
    ApiArgumentList arguments = {0};
    FOR_EACH (argument, change->arguments) {
        const char *literal = text_copy(self->arena, argument->literal);
        LIST_PUSH(self->arena, &arguments,
                  argument->source == NO_ARGUMENT ? (ApiArgument){NO_ARGUMENT, literal}
                                                  : life->change.arguments.items[argument->source]);
    }
    life->change.arguments = arguments;
    FOR_EACH (count, change->overloads)
        LIST_PUSH(self->arena, &life->change.overloads, *count);
    life->change.element[AFTER] = with_first_names(self, &change->element[AFTER]);
    life->last_key = key_of(&life->change.element[AFTER]);
    life->is_gone = false;
    life->home = life_of_class(self, change->element[AFTER].class_name);
    life->homes_removals = life->home->removals;
    table_add(&self->members_by_last, self->arena, life->last_key, life);
}

/* Old calls work again as they are, while a step would drop or make up their arguments. A rename stands,
 * since the code that they called has the new name. */
static void take_back(Succession *self, const ApiElement *overload)
{
    const ApiElement first = with_first_names(self, overload);
    MemberLife *life = table_first(&self->members_by_first, key_of(&first));
    if (life &&
        (first.kind == MEMBER_CONSTRUCTOR || g_str_equal(life->change.element[AFTER].name, first.name)))
        life->is_gone = true;
}

/* A commit's changes happen at once, so all their old sides are read before any name moves on. */
void succession_add(Succession *self, ApiChangeList changes)
{
    Arena scratch = {0};
    LIST(Continuation) steps = {0};
    FOR_EACH (change, changes)
        if (change->kind != API_ADDED)
            LIST_PUSH(&scratch, &steps, look_back(self, &scratch, change));
    FOR_EACH (step, steps)
        if (!step->old.name)
            continue_class(self, step);
    FOR_EACH (step, steps) {
        if (!step->old.name || step->change->kind == API_REMOVED)
            continue;
        MemberLife *begun = step->members.count ? NULL : begin_member(self, step);
        if (begun)
            extend_member(self, begun, step->change);
        FOR_EACH (life, step->members)
            extend_member(self, *life, step->change);
    }
    FOR_EACH (change, changes)
        if (change->kind == API_ADDED)
            take_back(self, &change->element[AFTER]);
    arena_release(&scratch);
}

void succession_notice_class(Succession *self, const char *name)
{
    ClassLife *life = table_first(&self->classes_by_first, name_of(name).hash);
    if (life && !class_now_called(self, name))
        call_class(self, life, name);
}

static bool names_newcomer(const ApiElement *element)
{
    bool found = g_str_has_prefix(element->class_name, NEWCOMER);
    FOR_EACH (parameter, element->parameters)
        found |= g_str_has_prefix(*parameter, NEWCOMER);
    return found;
}

ApiChangeList succession_result(const Succession *self)
{
    ApiChangeList result = {0};
    FOR_EACH (each, self->members) {
        const ApiChange *change = &(*each)->change;
        if (lives(*each) && (*each)->last_key != key_of(&change->element[BEFORE]) &&
            !names_newcomer(&change->element[BEFORE]) &&
            !g_str_has_prefix(change->element[AFTER].class_name, NEWCOMER))
            LIST_PUSH(self->arena, &result, *change);
    }
    FOR_EACH (each, self->classes) {
        const ClassLife *life = *each;
        if (!life->is_gone && !g_str_equal(life->first, life->last) &&
            !g_str_has_prefix(life->first, NEWCOMER))
            LIST_PUSH(self->arena, &result, api_class_change(life->first, life->last));
    }
    return result;
}
