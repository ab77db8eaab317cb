#include "study/types/type_totals.h"

#include "base/name.h"
#include "mine/type_name.h"
#include "report/formats/formats.h"
#include "report/read/read.h"
#include "study/runs/runs.h"

#include <string.h>

/* What is needed only while one commit is added. */
typedef struct CommitScope {
    TypeTotals *totals;
    const CommitRef *ref;
    Arena arena;
    Table counted_pairs;
    Table counted_edits;
} CommitScope;

static uint64_t pair_key(const json_t *pair)
{
    return texts_key(field_text(pair, "from", ""), field_text(pair, "to", ""), NULL);
}

const PairTotal *type_totals_find(const TypeTotals *self, const char *from, const char *to)
{
    return table_first(&self->pair_index, texts_key(from, to, NULL));
}

static bool edits_only_type_arguments(const json_t *change)
{
    return field_is(change, "transformation", "Add Type Parameters") ||
           field_is(change, "transformation", "Remove Type Parameters") ||
           field_is(change, "transformation", "Reorder Type Parameters");
}

static void learn(Arena *arena, const char **known, const json_t *pair, const char *key)
{
    const char *text = field_text(pair, key, NULL);
    if (text && (!*known || (strcmp(*known, "DontKnow") == 0 && strcmp(text, "DontKnow") != 0)))
        *known = text_copy(arena, text);
}

static PairTotal *pair_total(TypeTotals *self, const json_t *pair)
{
    PairTotal *total = table_first(&self->pair_index, pair_key(pair));
    if (!total) {
        total = ARENA_NEW(self->arena, PairTotal);
        total->from = text_copy(self->arena, field_text(pair, "from", ""));
        total->to = text_copy(self->arena, field_text(pair, "to", ""));
        total->guessed = true;
        table_add(&self->pair_index, self->arena, pair_key(pair), total);
        LIST_PUSH(self->arena, &self->pairs, total);
    }
    if (!total->hierarchy)
        learn(self->arena, &total->shared_supertype, pair, "sharedSupertype");
    learn(self->arena, &total->hierarchy, pair, "hierarchy");
    learn(self->arena, &total->primitive, pair, "primitive");
    learn(self->arena, &total->namespace_from, pair, "namespaceFrom");
    learn(self->arena, &total->namespace_to, pair, "namespaceTo");
    total->guessed &= json_is_true(json_object_get(pair, "guessed"));
    return total;
}

static void count_migration(CommitScope *scope, PairTotal *total)
{
    TypeTotals *self = scope->totals;
    const char *project = scope->ref->run->project;
    const char *old_type = type_name_countable(&scope->arena, total->from);
    if (!old_type || strcmp(old_type, type_name_raw(&scope->arena, total->to)) == 0)
        return;
    uint64_t key = texts_key(project, old_type, NULL);
    Migration *migration = table_first(&self->migration_index, key);
    if (!migration) {
        migration = ARENA_NEW(self->arena, Migration);
        migration->project = project;
        table_add(&self->migration_index, self->arena, key, migration);
    }
    migration->changed++;
    FOR_EACH (listed, total->migrations) {
        if (*listed == migration)
            return;
    }
    LIST_PUSH(self->arena, &total->migrations, migration);
}

static const char *library_of(Arena *arena, const json_t *pair, const char *type, const char *namespace)
{
    if (field_is(pair, namespace, "Jdk"))
        return "JDK";
    return field_is(pair, namespace, "External") ? type_name_library(arena, field_text(pair, type, ""))
                                                 : NULL;
}

/* A project's sister repositories are external, yet no library that it could leave. */
static void note_own_prefix(CommitScope *scope, const json_t *pair, const char *type, const char *namespace)
{
    TypeTotals *self = scope->totals;
    const char *prefix = type_name_library(&scope->arena, field_text(pair, type, ""));
    if (!prefix || !field_is(pair, namespace, "Internal"))
        return;
    uint64_t key = texts_key(scope->ref->run->project, prefix, NULL);
    if (!table_first(&self->own_prefixes, key))
        table_add(&self->own_prefixes, self->arena, key, scope->ref);
}

static void count_library(CommitScope *scope, PairTotal *total, const json_t *change, const json_t *pair)
{
    TypeTotals *self = scope->totals;
    const char *project = scope->ref->run->project;
    const char *from = library_of(&scope->arena, pair, "from", "namespaceFrom");
    const char *to = library_of(&scope->arena, pair, "to", "namespaceTo");
    if (!from || !to || field_is(pair, "namespaceFrom", "Jdk") || strcmp(from, to) == 0)
        return;
    uint64_t key = texts_key(project, from, to, NULL);
    LibraryMigration *library = table_first(&self->library_index, key);
    if (!library) {
        library = ARENA_NEW(self->arena, LibraryMigration);
        *library = (LibraryMigration){
            .project = project, .from = text_copy(self->arena, from), .to = text_copy(self->arena, to)};
        table_add(&self->library_index, self->arena, key, library);
        LIST_PUSH(self->arena, &self->libraries, library);
    }
    support_add(&library->instances, self->arena, scope->ref, change);
    FOR_EACH (listed, library->pairs) {
        if (*listed == total)
            return;
    }
    LIST_PUSH(self->arena, &library->pairs, total);
}

static void keep_declaration(CommitScope *scope, PairTotal *total, const json_t *change, size_t index)
{
    Arena *arena = scope->totals->arena;
    ChangedDeclaration declaration = {
        .ref = scope->ref,
        .index = (uint32_t)index,
        .element = text_copy(arena, field_text(change, "element", "")),
        .visibility = text_copy(arena, field_text(change, "visibility", "")),
        .class_name = text_copy(arena, field_text(change, "class", "")),
        .name_before = text_copy(arena, field_text(change, "nameBefore", "")),
        .name_after = text_copy(arena, field_text(change, "nameAfter", "")),
        .from = text_copy(arena, field_text(change, "from", "")),
        .to = text_copy(arena, field_text(change, "to", "")),
    };
    LIST_PUSH(arena, &total->declarations, declaration);
}

static void count_instance(CommitScope *scope, const json_t *change, size_t index)
{
    TypeTotals *self = scope->totals;
    Table own_pairs = {0};
    FOR_EACH_FIELD_ITEM (pair, change, "pairs") {
        if (!table_first(&scope->counted_pairs, pair_key(pair)) || table_first(&own_pairs, pair_key(pair)))
            continue;
        table_add(&own_pairs, &scope->arena, pair_key(pair), pair);
        PairTotal *total = pair_total(self, pair);
        const json_t *renamed = json_object_get(pair, "classRenamed");
        total->class_renamed |= json_is_true(renamed ? renamed : json_object_get(change, "classRenamed"));
        support_add(&total->instances, self->arena, scope->ref, change);
        tally_add(&total->elements, self->arena, field_text(change, "element", "Unknown"), 1);
        tally_add(&total->transformations, self->arena, field_text(change, "transformation", "Unknown"), 1);
        count_migration(scope, total);
        count_library(scope, total, change, pair);
        note_own_prefix(scope, pair, "from", "namespaceFrom");
        note_own_prefix(scope, pair, "to", "namespaceTo");
        if (self->keep_declarations)
            keep_declaration(scope, total, change, index);
    }
}

static bool mentions(Arena *arena, const char *code, const char *type)
{
    const char *raw = type_name_raw(arena, type);
    const char *name = last_name(raw);
    size_t length = strlen(name);
    for (const char *at = code; length && (at = strstr(at, name)); at++) {
        if ((at == code || !g_ascii_isalnum(at[-1])) && !g_ascii_isalnum(at[length]))
            return true;
    }
    return false;
}

/* An edit counts for one of its instance's pairs: the first whose types it names, else the outermost. */
static const json_t *credited_pair(Arena *arena, const json_t *change, const json_t *mapping)
{
    FOR_EACH_FIELD_ITEM (pair, change, "pairs") {
        if (mentions(arena, field_text(mapping, "before", ""), field_text(pair, "from", "")) ||
            mentions(arena, field_text(mapping, "after", ""), field_text(pair, "to", "")))
            return pair;
    }
    return json_array_get(json_object_get(change, "pairs"), 0);
}

/* Two variables of one statement may both claim an edit there. */
static bool is_first_claim(CommitScope *scope, uint64_t edit, const json_t *mapping)
{
    const json_t *place = json_object_get(mapping, "leftSideLocation");
    if (!json_is_object(place))
        return true;
    uint64_t key = hash_combine(edit, name_of(field_text(place, "filePath", "")).hash);
    key = hash_combine(hash_combine(key, field_count(place, "startLine", 0)),
                       field_count(place, "startColumn", 0));
    if (table_first(&scope->counted_edits, key))
        return false;
    table_add(&scope->counted_edits, &scope->arena, key, mapping);
    return true;
}

static void count_adaptations(CommitScope *scope, const json_t *change, bool direct)
{
    TypeTotals *self = scope->totals;
    FOR_EACH_FIELD_ITEM (mapping, change, "mappings") {
        if (json_is_false(json_object_get(mapping, "direct")) == direct)
            continue;
        uint64_t pair = pair_key(credited_pair(&scope->arena, change, mapping));
        PairTotal *total = table_first(&self->pair_index, pair);
        const char *category = mapping_category(field_text(mapping, "category", ""));
        const char *before = field_text(mapping, "before", ""), *after = field_text(mapping, "after", "");
        uint64_t edit = hash_combine(pair, texts_key(category, before, after, NULL));
        if (!table_first(&scope->counted_pairs, pair) || !is_first_claim(scope, edit, mapping))
            continue;
        AdaptationTotal *adaptation = table_first(&self->adaptation_index, hash_combine(edit, direct));
        if (!adaptation) {
            adaptation = ARENA_NEW(self->arena, AdaptationTotal);
            *adaptation = (AdaptationTotal){text_copy(self->arena, category), text_copy(self->arena, before),
                                            text_copy(self->arena, after), direct, 0};
            table_add(&self->adaptation_index, self->arena, hash_combine(edit, direct), adaptation);
            LIST_PUSH(self->arena, &total->adaptations, adaptation);
        }
        adaptation->count += field_count(mapping, "count", 1);
    }
}

static void note_moves(TypeTotals *self, const char *project, const json_t *commit)
{
    FOR_EACH_FIELD_ITEM (refactoring, commit, "refactorings") {
        for (int is_old = 0; is_old <= 1 && field_is(refactoring, "type", "Move Class"); is_old++) {
            const json_t *subject = json_object_get(refactoring, is_old ? "before" : "after");
            const uint64_t key = texts_key(project, field_text(subject, "class", ""), NULL);
            if (!table_first(&self->moved_away, key))
                table_add(&self->moved_away, self->arena, key, ARENA_NEW(self->arena, bool));
            *(bool *)table_first(&self->moved_away, key) = is_old;
        }
    }
}

void type_totals_add(TypeTotals *self, const CommitRef *ref, const json_t *commit)
{
    CommitScope scope = {.totals = self, .ref = ref};
    note_moves(self, ref->run->project, commit);
    FOR_EACH_FIELD_ITEM (change, commit, "typeChanges") {
        if (edits_only_type_arguments(change) && !self->keep_type_argument_edits)
            continue;
        FOR_EACH_FIELD_ITEM (pair, change, "pairs")
            table_add(&scope.counted_pairs, &scope.arena, pair_key(pair), pair);
    }
    FOR_EACH_FIELD_ITEM (change, commit, "typeChanges") {
        count_instance(&scope, change, change_index);
        count_adaptations(&scope, change, true);
    }
    FOR_EACH_FIELD_ITEM (change, commit, "typeChanges")
        count_adaptations(&scope, change, false);
    arena_release(&scope.arena);
}

/* Between two tips of one time, the one with more left decides, so that the order of reports never does. */
static bool is_later(const Run *run, uint64_t remaining, int64_t known_time, uint64_t known_remaining)
{
    return run->window.latest_time != known_time ? run->window.latest_time > known_time
                                                 : remaining >= known_remaining;
}

void type_totals_end_run(TypeTotals *self, const Run *run, const json_t *fields)
{
    table_add(&self->runs, self->arena, name_of(run->project).hash, run);
    json_t *remaining = json_object_get(json_object_get(fields, "summary"), "remainingUses");
    const char *type;
    json_t *count;
    json_object_foreach (remaining, type, count) {
        Migration *migration = table_first(&self->migration_index, texts_key(run->project, type, NULL));
        if (migration && field_count(remaining, type, UINT32_MAX) != UINT32_MAX &&
            is_later(run, field_count(remaining, type, 0), migration->tip_time, migration->remaining)) {
            migration->remaining = field_count(remaining, type, 0);
            migration->tip_time = run->window.latest_time;
            migration->is_known = true;
        }
    }
    const json_t *imports = json_object_get(json_object_get(fields, "summary"), "remainingImports");
    FOR_EACH (each, self->libraries) {
        LibraryMigration *library = *each;
        if (strcmp(library->project, run->project) == 0 &&
            field_count(imports, library->from, UINT32_MAX) != UINT32_MAX &&
            is_later(run, field_count(imports, library->from, 0), library->tip_time, library->remaining)) {
            library->tip_time = run->window.latest_time;
            library->remaining = field_count(imports, library->from, 0);
            library->is_known = true;
        }
    }
}

static int order_pairs(const void *left, const void *right)
{
    const PairTotal *a = *(PairTotal *const *)left, *b = *(PairTotal *const *)right;
    int order = ORDER(b->instances.count, a->instances.count);
    order = order ? order : strcmp(a->from, b->from);
    return order ? order : strcmp(a->to, b->to);
}

static int order_adaptations(const void *left, const void *right)
{
    const AdaptationTotal *a = *(AdaptationTotal *const *)left, *b = *(AdaptationTotal *const *)right;
    int order = strcmp(a->category, b->category);
    order = order ? order : ORDER(b->direct, a->direct);
    order = order ? order : ORDER(b->count, a->count);
    order = order ? order : strcmp(a->before, b->before);
    return order ? order : strcmp(a->after, b->after);
}

static int order_libraries(const void *left, const void *right)
{
    const LibraryMigration *a = *(LibraryMigration *const *)left, *b = *(LibraryMigration *const *)right;
    int order = ORDER(a->remaining > 0, b->remaining > 0);
    order = order ? order : ORDER(b->instances.count, a->instances.count);
    order = order ? order : strcmp(a->from, b->from);
    order = order ? order : strcmp(a->to, b->to);
    return order ? order : strcmp(a->project, b->project);
}

/* A report counts only the types that it saw changed, so a later one may leave an earlier count behind. */
static bool is_stale(const TypeTotals *self, const char *project, int64_t tip_time)
{
    const PointerList runs = table_all(&self->runs, name_of(project).hash);
    FOR_EACH (run, runs)
        if (((const Run *)*run)->window.latest_time > tip_time)
            return true;
    return false;
}

/* The uses are counted under the name that the type had, or that the class around it had. */
static bool has_moved_away(const TypeTotals *self, const char *project, const char *type)
{
    g_autofree char *name = g_strdup(type_name_raw(self->arena, type));
    for (char *end = strchr(name, '\0'); end; end = strrchr(name, '.')) {
        *end = '\0';
        const bool *is_away = table_first(&self->moved_away, texts_key(project, name, NULL));
        if (is_away && *is_away)
            return true;
    }
    return false;
}

static void forget_stale_counts(TypeTotals *self)
{
    FOR_EACH (pair, self->pairs)
        FOR_EACH (each, (*pair)->migrations)
            if (is_stale(self, (*each)->project, (*each)->tip_time) ||
                (!(*each)->remaining && has_moved_away(self, (*each)->project, (*pair)->from)))
                **each = (Migration){.project = (*each)->project, .changed = (*each)->changed};
    FOR_EACH (each, self->libraries) {
        if (is_stale(self, (*each)->project, (*each)->tip_time)) {
            (*each)->remaining = 0;
            (*each)->is_known = false;
        }
    }
}

void type_totals_finish(TypeTotals *self)
{
    forget_stale_counts(self);
    LIST_SORT(&self->pairs, order_pairs);
    FOR_EACH (pair, self->pairs) {
        LIST_SORT(&(*pair)->adaptations, order_adaptations);
        tally_sort(&(*pair)->elements);
        tally_sort(&(*pair)->transformations);
    }
    uint32_t kept = 0;
    FOR_EACH (library, self->libraries) {
        if (!table_first(&self->own_prefixes, texts_key((*library)->project, (*library)->from, NULL)))
            self->libraries.items[kept++] = *library;
    }
    self->libraries.count = kept;
    LIST_SORT(&self->libraries, order_libraries);
    FOR_EACH (library, self->libraries)
        LIST_SORT(&(*library)->pairs, order_pairs);
}

double migration_ratio(const Migration *self)
{
    return (double)self->changed / (double)(self->changed + self->remaining);
}

unsigned migration_percent(const Migration *self)
{
    return (unsigned)(100 * self->changed / (self->changed + self->remaining));
}

const char *library_migration_status(const LibraryMigration *self)
{
    return self->remaining ? "partial" : self->is_known ? "complete" : "unknown";
}

const char *pair_elements_text(const PairTotal *self, Arena *arena)
{
    TextList parts = {0};
    FOR_EACH (element, self->elements) {
        g_autofree char *noun = g_ascii_strdown(element->name, -1);
        LIST_PUSH(arena, &parts,
                  counted(arena, element->count, g_str_equal(noun, "localvariable") ? "local" : noun));
    }
    return joined(arena, parts, ", ");
}
