#include "study/recipe/library_calls.h"

#include "mine/type_name.h"
#include "report/formats/formats.h"
#include "report/json/json.h"
#include "study/mappings/call_edit.h"
#include "study/mappings/call_totals.h"
#include "study/recipe/rewrite_steps.h"

#include <string.h>

static const json_t *outermost_call(const json_t *mapping, const char *side)
{
    return json_array_get(json_object_get(json_object_get(mapping, "calls"), side), 0);
}

/* The project's own methods come with their parameters, and change by their declarations alone. */
static const char *library_class(const json_t *call)
{
    const char *name = field_text(call, "class", "");
    return !json_object_get(call, "parameters") && type_name_is_class(name) &&
                   !g_str_has_prefix(name, "java.")
               ? name
               : NULL;
}

static ApiElement element_of(Arena *arena, const json_t *call, uint32_t count)
{
    ApiElement element = {
        .kind = json_is_true(json_object_get(call, "constructor")) ? MEMBER_CONSTRUCTOR : MEMBER_METHOD,
        .class_name = text_copy(arena, field_text(call, "class", "")),
        .name = text_copy(arena, field_text(call, "name", "")),
        .modifiers = json_is_true(json_object_get(call, "static")) ? MOD_STATIC : 0,
    };
    while (element.parameters.count < count)
        LIST_PUSH(arena, &element.parameters, ANY_TYPE);
    return element;
}

static bool read_change(ApiChange *out, Arena *arena, Arena *scratch, const json_t *mapping)
{
    const json_t *calls[2] = {outermost_call(mapping, "before"), outermost_call(mapping, "after")};
    CallEdit edit;
    if (!library_class(calls[BEFORE]) || !library_class(calls[AFTER]) ||
        !call_edit_read(&edit, scratch, mapping) || !call_edit_changes_method(&edit) ||
        field_is(calls[BEFORE], "name", "super") || field_is(calls[BEFORE], "name", "this"))
        return false;
    FOR_EACH (argument, edit.arguments)
        if (argument->is_edited)
            return false;
    *out = (ApiChange){.element = {element_of(arena, calls[BEFORE], edit.old_argument_count),
                                   element_of(arena, calls[AFTER], edit.arguments.count)}};
    FOR_EACH (argument, edit.arguments)
        LIST_PUSH(arena, &out->arguments,
                  argument->source == NEW_ARGUMENT
                      ? (ApiArgument){NO_ARGUMENT, text_copy(arena, argument->text)}
                      : (ApiArgument){argument->source, NULL});
    /* Its overloads are not known, so it may have any. */
    LIST_PUSH(arena, &out->overloads, edit.old_argument_count);
    return true;
}

static uint64_t word_key(const CommitRef *ref, const char *word)
{
    return hash_combine(pointer_key(ref), name_of(word).hash);
}

static void add_libraries(LibraryCalls *self, const CommitRef *ref, const json_t *dependencies,
                          const char *list)
{
    static const char *const common[] = {"com", "org", "net", "io", "api", "core", "java", NULL};
    FOR_EACH_FIELD_ITEM (library, dependencies, list) {
        g_autofree char *name =
            g_strjoin(".", field_text(library, "group", ""), field_text(library, "artifact", ""), NULL);
        g_auto(GStrv) words = g_strsplit_set(name, ".-", -1);
        for (char **word = words; *word; word++)
            if (!g_strv_contains(common, *word))
                table_add(&self->libraries, self->arena, word_key(ref, *word), ref);
    }
}

bool follows_library(const LibraryCalls *self, const Support *support, const char *class_name)
{
    g_auto(GStrv) words = g_strsplit(class_name, ".", -1);
    FOR_EACH (ref, support->commits)
        for (char **word = words; *word; word++)
            if (table_first(&self->libraries, word_key(*ref, *word)))
                return true;
    return false;
}

void library_calls_add(LibraryCalls *self, const CommitRef *ref, const json_t *commit)
{
    static const char *const lists[] = {"added", "removed", "updated"};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        add_libraries(self, ref, json_object_get(commit, "dependencies"), lists[i]);
    rule_book_add(&self->book, ref, commit);
    Arena scratch = {0};
    FOR_EACH_FIELD_ITEM (mapping, commit, "invocationMappings") {
        const uint64_t key = pointer_key(table_first(&self->book.index, instance_key(mapping)));
        ApiChange change;
        if (mapping_is_among(mapping, self->categories) && !table_first(&self->changes, key) &&
            read_change(&change, self->arena, &scratch, mapping))
            table_add(&self->changes, self->arena, key, arena_copy(self->arena, &change, sizeof change));
    }
    arena_release(&scratch);
}

static uint32_t count_of(const char *text, char wanted)
{
    uint32_t count = 0;
    for (; *text; text++)
        count += *text == wanted;
    return count;
}

/* A step changes every call of the method, so the rule must have been checked on all of them: it has one
 * call, and a hole for each argument. */
static bool is_as_wide_as_step(const RewriteRule *rule, const ApiElement *method)
{
    return rule->form == RULE_COMPLETE && rule->condition.start == STARTS_ANYHOW &&
           count_of(rule->before, '(') == 1 &&
           count_of(strchr(rule->before, '('), '$') == method->parameters.count;
}

static const char *rule_objection(const LibraryCalls *self, const RewriteRule *rule, const ApiChange *change)
{
    FOR_EACH (instance, rule->instances) {
        const ApiChange *own = table_first(&self->changes, pointer_key(*instance));
        if (!own || !g_str_equal(own->element[BEFORE].class_name, change->element[BEFORE].class_name))
            return "its calls are not all on one known class";
    }
    if (rule->contradictions || !is_as_wide_as_step(rule, &change->element[BEFORE]))
        return "other calls were edited otherwise";
    if (rule->support.count == 1)
        return "one call may have had its own reason";
    if (rule->support.count == rule->support.by_scope[SCOPE_TEST])
        return "only tests show it";
    return rule_doubt(rule);
}

void library_calls_finish(RecipeItemList *items, LibraryCalls *self, uint64_t least_count)
{
    rule_book_finish(&self->book);
    const RewriteRuleList rules = rule_book_list(&self->book, UINT32_MAX, least_count);
    FOR_EACH (rule, rules) {
        const ApiChange *change = table_first(&self->changes, pointer_key((*rule)->instances.items[0]));
        if (change && follows_library(self, &(*rule)->support, change->element[BEFORE].class_name))
            LIST_PUSH(self->arena, items,
                      (RecipeItem){*change, counted(self->arena, (*rule)->support.count, "call"),
                                   rule_objection(self, *rule, change)});
    }
}
