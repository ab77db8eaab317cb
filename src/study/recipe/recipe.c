#include "study/recipe/recipe.h"

#include "detect/api/surface.h"
#include "mine/type_name.h"
#include "report/formats/formats.h"
#include "report/json/json.h"
#include "study/recipe/inferred_changes.h"
#include "study/recipe/rewrite_order.h"

#include <string.h>

Recipe recipe_new(Arena *arena, TextList categories)
{
    return (Recipe){.arena = arena,
                    .succession.arena = arena,
                    .calls = {arena, categories, .book.arena = arena},
                    .types.arena = arena};
}

/* OpenRewrite's steps are for Java. */
static json_t *java_part_of(const json_t *commit)
{
    static const char *const lists[] = {"apiChanges", "refactorings", "typeChanges", "invocationMappings"};
    json_t *part = json_copy((json_t *)commit);
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        if (!json_object_get(commit, lists[i]))
            continue;
        json_t *kept = json_array();
        FOR_EACH_FIELD_ITEM (finding, commit, lists[i])
            if (g_str_equal(field_text(finding, "language", "java"), "java"))
                json_array_append(kept, finding);
        json_object_set_new(part, lists[i], kept);
    }
    return part;
}

static bool add_commit(void *context, const CommitRef *ref, const json_t *whole, bool repeated, Error *error)
{
    (void)error;
    Recipe *self = context;
    if (repeated)
        return true;
    json_auto_t *commit = java_part_of(whole);
    Arena scratch = {0};
    if (json_object_get(commit, "apiChanges")) {
        const ApiChangeList changes = read_api_changes(&scratch, commit);
        learn_arguments(changes, &scratch, commit);
        succession_add(&self->succession, changes);
    } else {
        self->lacks_api_changes = true;
        infer_api_changes(&self->succession, &scratch, commit);
    }
    arena_release(&scratch);
    library_calls_add(&self->calls, ref, commit);
    type_totals_add(&self->types, ref, commit);
    return true;
}

static bool end_run(void *context, const Run *run, const json_t *fields, Error *error)
{
    (void)error;
    type_totals_end_run(&((Recipe *)context)->types, run, fields);
    return true;
}

RunVisitor recipe_visitor(Recipe *self)
{
    return (RunVisitor){.context = self, .commit = add_commit, .end = end_run, .needs_locations = true};
}

/* The type without its first name. ChangeType swaps that name and nothing else. */
static const char *after_name(Arena *arena, const char *type)
{
    return type + strlen(type_name_raw(arena, type));
}

/* `rivals` are all the pairs that leave the same class. */
static const char *type_objection(Arena *arena, const PairTotal *pair, PointerList rivals)
{
    bool is_in_main = false;
    FOR_EACH (each, rivals) {
        const PairTotal *rival = *each;
        if (!g_str_equal(type_name_raw(arena, rival->to), type_name_raw(arena, pair->to)))
            return "it became other types too";
        if (!g_str_equal(after_name(arena, rival->from), after_name(arena, rival->to)))
            return "more than its name changed";
        if (rival->adaptations.count)
            return "its uses had to be adapted";
        if (rival->guessed)
            return "a name is guessed";
        FOR_EACH (migration, rival->migrations)
            if (!(*migration)->is_known || (*migration)->remaining)
                return "it may still be in use";
        is_in_main |= rival->instances.count > rival->instances.by_scope[SCOPE_TEST];
    }
    return is_in_main ? NULL : "only tests show it";
}

/* Classes of libraries that the project gave up. Its own classes change by their declarations alone. */
static void add_replaced_classes(RecipeItemList *items, Recipe *self, uint64_t least_count)
{
    Arena *arena = self->arena;
    Table by_class = {0};
    type_totals_finish(&self->types);
    FOR_EACH (pair, self->types.pairs) {
        const char *from = type_name_raw(arena, (*pair)->from);
        if (!g_str_equal(from, type_name_raw(arena, (*pair)->to)))
            table_add(&by_class, arena, name_of(from).hash, *pair);
    }
    FOR_EACH (pair, self->types.pairs) {
        const char *from = type_name_raw(arena, (*pair)->from);
        const char *to = type_name_raw(arena, (*pair)->to);
        const PointerList rivals = table_all(&by_class, name_of(from).hash);
        uint64_t count = 0;
        bool is_migration = g_str_equal(type_name_short(arena, from), type_name_short(arena, to));
        FOR_EACH (rival, rivals) {
            const Support *support = &((const PairTotal *)*rival)->instances;
            count += support->count;
            is_migration |= follows_library(&self->calls, support, from);
        }
        if (rivals.count && rivals.items[0] == *pair && is_migration && count >= least_count &&
            type_name_is_class(from) && type_name_is_class(to) &&
            g_strcmp0((*pair)->namespace_from, "External") == 0)
            LIST_PUSH(arena, items,
                      (RecipeItem){api_class_change(from, to), counted(arena, count, "declaration"),
                                   type_objection(arena, *pair, rivals)});
    }
}

/* Such changes are not joined into chains, since nothing shows that they are about the same code. */
static void leave_out_changed_again(Arena *arena, RecipeItemList items)
{
    Table inputs = {0};
    FOR_EACH (item, items)
        table_add(&inputs, arena, name_of(api_element_text(arena, &item->change.element[BEFORE])).hash, item);
    FOR_EACH (item, items) {
        const PointerList next =
            table_all(&inputs, name_of(api_element_text(arena, &item->change.element[AFTER])).hash);
        FOR_EACH (other, next)
            if (*other != item && !item->objection)
                item->objection = "its result was changed again";
    }
}

void recipe_write(GString *out, Recipe *self, uint64_t least_count)
{
    RecipeItemList items = {0};
    library_calls_finish(&items, &self->calls, least_count);
    add_replaced_classes(&items, self, least_count);
    leave_out_changed_again(self->arena, items);
    const ApiChangeList declared = succession_result(&self->succession);
    FOR_EACH (change, declared)
        if (!g_str_has_prefix(change->element[BEFORE].class_name, "java."))
            LIST_PUSH(self->arena, &items, (RecipeItem){.change = *change});

    g_autoptr(GString) steps = g_string_new(NULL);
    g_autoptr(GString) left_out = g_string_new(NULL);
    write_in_order(steps, left_out, self->arena, items);
    g_string_append(
        out, "# Run it on code that still compiles against the old release, and review what it changes.\n"
             "---\n"
             "type: specs.openrewrite.org/v1beta/recipe\n"
             "name: refminer.MinedChanges\n"
             "displayName: Changes mined by refminer\n"
             "description: Repeats the renames, argument changes and type changes found in a history.\n");
    g_string_append_printf(out, "recipeList:%s\n%s", steps->len ? "" : " []", steps->str);
    if (left_out->len)
        g_string_append_printf(out, "\n# Left out:\n%s", left_out->str);
}
