/* What a call or a `new` may do, beside evaluating its receiver and arguments. The project's code is read,
 * and a table knows a little of the JDK's. Anything else may do anything. */
#include "check/form.h"

#include <glib.h>

enum {
    DEEPEST_CALLEE = 4,
    LARGEST_CALLEE = 200, /* nodes */
    QUERY = EFFECT_READS | EFFECT_THROWS,
};

static unsigned platform_effects(const Meaning *holder, const char *method)
{
    static const struct {
        const char *types, *methods;
        unsigned effects;
    } known[] = {
        {"ArrayDeque ArrayList ConcurrentHashMap HashMap HashSet LinkedHashMap LinkedHashSet LinkedList "
         "Object "
         "StringBuffer StringBuilder TreeMap TreeSet",
         "new", EFFECT_FRESH},
        {"ArrayList Collection Deque HashMap HashSet LinkedList List Map Queue Set",
         "contains containsKey get isEmpty size", QUERY},
        {"Boolean Double Integer Long",
         "compare doubleValue intValue longValue parseInt parseLong toString valueOf", EFFECT_THROWS},
        {"Charset", "forName name", EFFECT_THROWS},
        {"Class", "getCanonicalName getName getSimpleName isArray isAssignableFrom isInstance",
         EFFECT_THROWS},
        {"Collections", "emptyList emptyMap emptySet", 0},
        {"Duration", "ofDays ofHours ofMillis ofMinutes ofNanos ofSeconds toMillis toNanos", EFFECT_THROWS},
        {"Math", "abs ceil floor max min pow round sqrt", 0},
        {"Objects", "isNull nonNull requireNonNull", EFFECT_THROWS},
        {"Optional", "empty get isEmpty isPresent", EFFECT_THROWS},
        {"Pattern", "compile quote", EFFECT_THROWS},
        {"String",
         "charAt compareTo endsWith equals equalsIgnoreCase hashCode indexOf isBlank isEmpty lastIndexOf "
         "length "
         "matches replaceAll startsWith substring trim",
         EFFECT_THROWS},
        {"String", "contains replace toLowerCase toUpperCase", QUERY},
        {"StringBuffer StringBuilder", "length toString", QUERY},
        {"TimeUnit", "toDays toHours toMicros toMillis toMinutes toNanos toSeconds", 0},
    };
    if (holder->provenance != FROM_PLATFORM || !g_str_has_prefix(holder->qualified.text, "java.") ||
        g_str_has_prefix(holder->qualified.text, "java.awt."))
        return EFFECT_ACTS;
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (is_among_words(meaning_simple_name(holder), known[i].types) &&
            is_among_words(method, known[i].methods))
            return known[i].effects;
    return EFFECT_ACTS;
}

/* A constructor may fill the fields of its new object. */
static unsigned effects_of_constructor(const Form *body)
{
    unsigned effects = 0;
    FOR_EACH (step, body->steps) {
        const Form *assignment = form_assignment(*step);
        const Form *target = assignment ? assignment->parts.items[0] : NULL;
        const Member *field =
            target && target->referent && !target->parts.count ? target->referent->member : NULL;
        const bool fills = field && field->owner == body->member->owner && !member_is_static(field);
        effects |= effects_of(fills ? assignment->parts.items[1] : *step);
    }
    return effects;
}

static unsigned effects_of_member(Rewriter *self, const Member *member)
{
    const unsigned *known = table_first(&self->callee_effects, pointer_key(member));
    const Declaration *syntax = member_syntax(member);
    if (known)
        return *known;
    if (self->callee_depth >= DEEPEST_CALLEE || !syntax->body || syntax->has_error || syntax->limit ||
        syntax->node->size > LARGEST_CALLEE || reason_to_keep(member) ||
        table_first(self->undoing.overridden, pointer_key(member)))
        return EFFECT_ACTS;
    self->callee_depth++;
    const Form *form = form_of_member(self, member);
    self->callee_depth--;
    unsigned *effects = ARENA_NEW(self->arena, unsigned);
    *effects =
        member->kind == MEMBER_CONSTRUCTOR ? effects_of_constructor(form->steps.items[0]) : effects_of(form);
    *effects &= ~(unsigned)EFFECT_ASSIGNS;
    table_add(&self->callee_effects, self->arena, pointer_key(member), effects);
    if (member->kind == MEMBER_METHOD && !(*effects & EFFECT_ACTS))
        LIST_PUSH(self->arena, &self->trusted, member);
    return *effects;
}

static unsigned creation_effects(Rewriter *self, const Form *creation, const Type *type)
{
    const Member *constructor = creation->referent->member;
    if (member_syntax(&type->header)->superclass || type->damaged)
        return EFFECT_ACTS;
    unsigned effects = EFFECT_FRESH;
    FOR_EACH (member, type->members) {
        if (member->kind == MEMBER_CONSTRUCTOR)
            effects |= !constructor            ? EFFECT_ACTS
                       : member == constructor ? effects_of_member(self, member)
                                               : 0;
        else if (member->kind != MEMBER_METHOD && !member_is_static(member) && member_syntax(member)->body)
            effects |= effects_of_member(self, member);
    }
    return constructor || !form_part(creation, ROLE_ARGUMENT) ? effects : EFFECT_ACTS;
}

static unsigned project_effects(Rewriter *self, const Form *call, const Type *holder)
{
    const Member *callee = call->referent->member;
    if (call->kind == NODE_NEW)
        return creation_effects(self, call, holder);
    if (!callee || callee->kind == MEMBER_CONSTRUCTOR)
        return EFFECT_ACTS;
    return callee->kind == MEMBER_FIELD ? 0 : effects_of_member(self, callee);
}

unsigned call_effects(Rewriter *self, const Form *call)
{
    const NameSite site = {self->project, self->side, call->member};
    const Meaning *holder = &site_resolve(site, call->node)->holder;
    const Form *receiver = form_part(call, ROLE_RECEIVER);
    const Form *argument = form_part(call, ROLE_ARGUMENT);
    if (call->steps.count)
        return EFFECT_ACTS;
    if (call->kind == NODE_CALL && name_is(call->node->name, "getClass") && !argument)
        return 0;
    /* While an object is being made, even its final fields change. */
    if (holder->type)
        return self->undoing.overridden ? project_effects(self, call, holder->type) |
                                              (self->member->kind != MEMBER_METHOD ? EFFECT_READS : 0)
                                        : EFFECT_ACTS;
    if (call->kind == NODE_NEW)
        return argument && argument->kind != NODE_NUMBER ? EFFECT_ACTS : platform_effects(holder, "new");
    /* The type of TimeUnit.SECONDS is not known, but where it is declared is. */
    if (receiver && receiver->kind == NODE_NAME && !receiver->local && !holder->provenance) {
        const Meaning *owner = &site_resolve(site, receiver->node)->holder;
        holder = name_is(owner->qualified, "java.util.concurrent.TimeUnit") ? owner : holder;
    }
    return platform_effects(holder, call->node->name.text);
}
