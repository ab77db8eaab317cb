#include "study/rules/spelling.h"

#include "base/table.h"
#include "study/rules/any_length.h"

#include <string.h>

static const char *respelled(Arena *arena, const char *pattern, const StaticCall *call, bool with_class)
{
    const char *old = with_class ? call->name : call->with_class;
    const char *new = with_class ? call->with_class : call->name;
    for (int at; (at = pattern_find_call(pattern, old)) >= 0;)
        pattern = arena_format(arena, "%.*s%s%s", at, pattern, new, pattern + at + strlen(old));
    return pattern;
}

static void cut_expression(Expression *self, Arena *arena, uint32_t start, uint32_t length)
{
    const uint32_t end = start + length;
    uint32_t count = 0;
    FOR_EACH (part, self->parts)
        if ((part->start <= start || part->start >= end) && (part->end <= start || part->end > end))
            self->parts.items[count++] = (Stretch){part->start - (part->start > start ? length : 0),
                                                   part->end - (part->end > start ? length : 0)};
    self->parts.count = count;
    self->text = arena_format(arena, "%.*s%s", (int)start, self->text, self->text + end);
    self->length -= length;
}

static uint64_t call_key(const StaticCall *call)
{
    return texts_key(call->class_name, call->name, NULL);
}

static void drop_class_in_holes(RuleInstance *self, Arena *arena, const StaticCall *call, uint32_t holes)
{
    for (uint32_t i = 0; i < self->holes.count; i++)
        if (holes >> i & 1)
            self->holes.items[i].text = respelled(arena, self->holes.items[i].text, call, false);
}

static void drop_classes(RuleInstance *self, Arena *arena, const Table *optional)
{
    const uint32_t old_holes = pattern_holes(self->template_before);
    FOR_EACH (call, self->static_calls[0]) {
        if (!table_first(optional, call_key(call)))
            continue;
        for (int at; (at = pattern_find_call(self->before.text, call->with_class)) >= 0;)
            cut_expression(&self->before, arena, (uint32_t)at,
                           (uint32_t)(strlen(call->with_class) - strlen(call->name)));
        self->template_before = respelled(arena, self->template_before, call, false);
        drop_class_in_holes(self, arena, call, old_holes);
    }
    const char *after = self->template_after;
    FOR_EACH (call, self->static_calls[1]) {
        if (!table_first(optional, call_key(call)))
            continue;
        after = respelled(arena, after, call, false);
        drop_class_in_holes(self, arena, call, ~old_holes);
    }
    /* If the edit only adds a class, that is what it must show. */
    instance_set_new_template(self, arena,
                              g_str_equal(after, self->template_before) ? self->template_after : after);
}

void drop_optional_classes(Arena *arena, RuleInstanceList instances)
{
    Arena scratch = {0};
    Table optional = {0};
    FOR_EACH (instance, instances)
        for (int side = 0; side < 2; side++)
            FOR_EACH (call, (*instance)->static_calls[side])
                if (!call->has_class && !table_first(&optional, call_key(call)))
                    table_add(&optional, &scratch, call_key(call), call);
    FOR_EACH (instance, instances)
        if ((*instance)->static_calls[0].count || (*instance)->static_calls[1].count)
            drop_classes(*instance, arena, &optional);
    arena_release(&scratch);
}

static const char *spelled_as(Arena *arena, const char *pattern, StaticCallList calls)
{
    FOR_EACH (call, calls)
        pattern = call->has_class ? respelled(arena, pattern, call, true) : pattern;
    return pattern;
}

static RuleSpelling *spelling_of(RuleSpellingList spellings, const char *before)
{
    FOR_EACH (spelling, spellings)
        if (g_str_equal(spelling->before, before))
            return spelling;
    return NULL;
}

static int most_common_first(const void *left, const void *right)
{
    const RuleSpelling *a = left, *b = right;
    return a->count != b->count ? ORDER(b->count, a->count) : strcmp(a->before, b->before);
}

static void add_seen_spellings(RewriteRule *rule, Arena *arena)
{
    Arena scratch = {0};
    FOR_EACH (each, rule->instances) {
        const RuleInstance *instance = *each;
        const char *before = spelled_as(&scratch, rule->before, instance->static_calls[0]);
        if (!spelling_of(rule->spellings, before))
            LIST_PUSH(arena, &rule->spellings, (RuleSpelling){text_copy(arena, before), .first = instance});
        RuleSpelling *spelling = spelling_of(rule->spellings, before);
        spelling->count += instance->count;
        tally_add(&spelling->afters, arena, spelled_as(&scratch, rule->after, instance->static_calls[1]),
                  instance->count);
        spelling->needs_no_import |= !instance->imports[0].count;
        FOR_EACH (import, instance->imports[0])
            tally_add(&spelling->imports, arena, *import, instance->count);
    }
    arena_release(&scratch);
    FOR_EACH (spelling, rule->spellings) {
        tally_sort(&spelling->afters);
        tally_sort(&spelling->imports);
    }
    LIST_SORT(&rule->spellings, most_common_first);
}

/* Other files may spell a call as no instance did. Where they write its class, so does their new code. */
static void add_unseen_spelling(RewriteRule *rule, Arena *arena, RuleSpelling seen, const StaticCall *call)
{
    RuleSpelling other = {.before = respelled(arena, seen.before, call, !call->has_class)};
    const char *after = seen.afters.items[0].name;
    FOR_EACH (new, seen.first->static_calls[1])
        if (!call->has_class && g_str_equal(new->class_name, call->class_name))
            after = respelled(arena, after, new, true);
    if (spelling_of(rule->spellings, other.before) || g_str_equal(other.before, after))
        return;
    tally_add(&other.afters, arena, after, 1);
    tally_add(&other.imports, arena,
              call->has_class ? arena_format(arena, "static %s.%s", call->class_name, call->name)
                              : call->class_name,
              1);
    LIST_PUSH(arena, &rule->spellings, other);
}

static void add_longer_spellings(RewriteRule *rule, Arena *arena)
{
    for (uint32_t i = 0, count = rule->spellings.count; i < count; i++) {
        RuleSpelling longer = rule->spellings.items[i];
        const char *after =
            with_more_arguments(arena, longer.afters.items[0].name, rule->list_end, "$$$MORE");
        longer.before = with_more_arguments(arena, longer.before, rule->list_end, "$$$MORE");
        longer.afters = (Tally){0};
        tally_add(&longer.afters, arena, after, 1);
        LIST_PUSH(arena, &rule->spellings, longer);
    }
}

void spell_rule(RewriteRule *rule, Arena *arena)
{
    add_seen_spellings(rule, arena);
    const RuleSpelling usual = rule->spellings.items[0];
    FOR_EACH (call, usual.first->static_calls[0])
        add_unseen_spelling(rule, arena, usual, call);
    if (rule->list_end >= 0)
        add_longer_spellings(rule, arena);
    rule->bare_before = rule->before;
    rule->before = usual.before;
    rule->after = usual.afters.items[0].name;
}

/* Whether the name stands there with nothing before it that would give it a meaning. */
static bool uses_name(const char *code, const char *name)
{
    for (const char *at = strstr(code, name); at; at = strstr(at + 1, name))
        if ((at == code || !(is_name_byte(at[-1]) || at[-1] == '.')) && !is_name_byte(at[strlen(name)]))
            return true;
    return false;
}

/* A relative import means something else in each folder. */
static void add_if_needed(TextList *out, Arena *arena, const char *import, const char *after)
{
    const char *name = last_name(import);
    if (*import == '.' || !uses_name(after, name) ||
        (g_str_has_prefix(import, "java.lang.") && name == import + strlen("java.lang.")))
        return;
    FOR_EACH (known, *out)
        if (g_str_equal(last_name(*known), name))
            return;
    LIST_PUSH(arena, out, import);
}

TextList imports_needed(Arena *arena, const RewriteRule *rule, const char *after)
{
    TextList needed = {0};
    FOR_EACH (import, rule->imports[1])
        add_if_needed(&needed, arena, import->name, after);
    /* The instances may have been in the class's own package, or may not have spelled it. */
    FOR_EACH (spelling, rule->spellings)
        for (uint32_t i = 0; spelling->first && i < spelling->first->static_calls[1].count; i++)
            if (strchr(spelling->first->static_calls[1].items[i].class_name, '.'))
                add_if_needed(&needed, arena, spelling->first->static_calls[1].items[i].class_name, after);
    return needed;
}

TextList imports_to_name(Arena *arena, const RewriteRule *rule, const char *after)
{
    TextList used = {0};
    FOR_EACH (import, rule->imports[1]) {
        const char *name = last_name(import->name);
        /* A wildcard or an alias does not show what it brings. */
        if (uses_name(after, name) || *name == '*' || !g_str_equal(rule->language, "java"))
            LIST_PUSH(arena, &used, import->name);
    }
    return used;
}
