#include "view/totals/totals.h"

#include "report/formats/formats.h"
#include "report/json/json.h"

#include <inttypes.h>
#include <string.h>

static json_t *adaptations_json(const PairTotal *pair)
{
    json_t *categories = json_object();
    FOR_EACH (each, pair->adaptations) {
        const AdaptationTotal *edit = *each;
        if (!json_object_get(categories, edit->category))
            json_object_set_new(categories, edit->category, json_array());
        json_array_append_new(json_object_get(categories, edit->category),
                              json_pack("{so so sI sb}", "before", json_text(edit->before), "after",
                                        json_text(edit->after), "count", (json_int_t)edit->count, "direct",
                                        edit->direct));
    }
    return categories;
}

static json_t *migrations_json(const PairTotal *pair)
{
    json_t *migrations = json_array();
    FOR_EACH (each, pair->migrations) {
        const Migration *migration = *each;
        bool known = migration->is_known;
        json_array_append_new(
            migrations, json_pack("{so sI so so}", "project", json_text(migration->project), "changed",
                                  (json_int_t)migration->changed, "remaining",
                                  known ? json_integer((json_int_t)migration->remaining) : json_null(),
                                  "ratio", known ? json_real(migration_ratio(migration)) : json_null()));
    }
    return migrations;
}

static json_t *pair_json(const PairTotal *pair, Arena *arena)
{
    json_t *object = json_object();
    json_object_set_new(object, "from", json_text(pair->from));
    json_object_set_new(object, "to", json_text(pair->to));
    json_object_set_new(object, "hierarchy", json_text(pair->hierarchy));
    json_object_set_new(object, "sharedSupertype", json_text(pair->shared_supertype));
    json_object_set_new(object, "primitive", json_text(pair->primitive));
    json_object_set_new(object, "namespaceFrom", json_text(pair->namespace_from));
    json_object_set_new(object, "namespaceTo", json_text(pair->namespace_to));
    json_object_set_new(object, "classRenamed", json_boolean(pair->class_renamed));
    json_object_set_new(object, "guessed", json_boolean(pair->guessed));
    json_object_set_new(object, "instances", json_integer((json_int_t)pair->instances.count));
    json_object_set_new(object, "scopes", scopes_json(pair->instances.by_scope));
    json_object_set_new(object, "elements", tally_json(&pair->elements));
    json_object_set_new(object, "transformations", tally_json(&pair->transformations));
    json_object_set_new(object, "commits", texts_json(support_shas(&pair->instances, arena)));
    json_object_set_new(object, "projects", texts_json(support_projects(&pair->instances, arena)));
    json_object_set_new(object, "migrations", migrations_json(pair));
    json_object_set_new(object, "mappings", adaptations_json(pair));
    return object;
}

static json_t *library_json(const LibraryMigration *library, Arena *arena)
{
    json_t *pairs = json_array();
    FOR_EACH (pair, library->pairs)
        json_array_append_new(
            pairs, json_pack("{so so}", "from", json_text((*pair)->from), "to", json_text((*pair)->to)));
    json_t *object = json_object();
    json_object_set_new(object, "project", json_text(library->project));
    json_object_set_new(object, "from", json_text(library->from));
    json_object_set_new(object, "to", json_text(library->to));
    json_object_set_new(object, "status", json_text(library_migration_status(library)));
    json_object_set_new(object, "instances", json_integer((json_int_t)library->instances.count));
    json_object_set_new(object, "remainingImports",
                        library->is_known ? json_integer((json_int_t)library->remaining) : json_null());
    json_object_set_new(object, "commits", texts_json(support_shas(&library->instances, arena)));
    json_object_set_new(object, "pairs", pairs);
    return object;
}

static void write_json(GString *text, const TypeListing *listing, Arena *arena)
{
    Emitter out = {.text = text};
    emit_object(&out, NULL);
    emit_list(&out, "pairs");
    FOR_EACH (pair, listing->pairs) {
        emit_line(&out);
        emit_tree(&out, NULL, pair_json(*pair, arena));
    }
    emit_lines_end(&out);
    emit_list(&out, "libraryMigrations");
    FOR_EACH (library, listing->libraries) {
        emit_line(&out);
        emit_tree(&out, NULL, library_json(*library, arena));
    }
    emit_lines_end(&out);
    emit_object_end(&out);
    g_string_append_c(text, '\n');
}

static void write_json_lines(GString *out, const TypeListing *listing, Arena *arena)
{
    FOR_EACH (pair, listing->pairs) {
        json_auto_t *object = pair_json(*pair, arena);
        json_append_to(out, object);
        g_string_append_c(out, '\n');
    }
}

static TextList relations(const PairTotal *pair, Arena *arena)
{
    TextList parts = {0};
    if (pair->hierarchy)
        LIST_PUSH(arena, &parts, type_code_words(pair->hierarchy));
    if (pair->shared_supertype)
        LIST_PUSH(arena, &parts, arena_format(arena, "under %s", pair->shared_supertype));
    if (pair->primitive)
        LIST_PUSH(arena, &parts, type_code_words(pair->primitive));
    LIST_PUSH(arena, &parts,
              arena_format(arena, "%s -> %s", type_code_words(pair->namespace_from),
                           type_code_words(pair->namespace_to)));
    if (pair->class_renamed)
        LIST_PUSH(arena, &parts, "class rename");
    if (pair->guessed)
        LIST_PUSH(arena, &parts, "name guessed");
    return parts;
}

static void write_edits_text(GString *out, const PairTotal *pair, bool direct, bool with_edits, Arena *arena)
{
    Tally categories = {0};
    FOR_EACH (edit, pair->adaptations) {
        if ((*edit)->direct == direct)
            tally_add(&categories, arena, (*edit)->category, (*edit)->count);
    }
    tally_sort(&categories);
    if (categories.count)
        terminal_line(out, "  %s", direct ? "Direct mappings" : "Nearby edits");
    FOR_EACH (category, categories) {
        terminal_line(out, "    %s (%" PRIu64 ")", category->name, category->count);
        FOR_EACH (each, pair->adaptations) {
            const AdaptationTotal *edit = *each;
            if (with_edits && edit->direct == direct && strcmp(edit->category, category->name) == 0)
                terminal_line(out, "    %5" PRIu64 "  %s  ->  %s", edit->count, edit->before, edit->after);
        }
    }
}

static void write_pair_text(GString *out, const PairTotal *pair, bool with_edits, Arena *arena)
{
    uint32_t commits = MAX(support_shas(&pair->instances, arena).count, 1);
    terminal_line(out, "%s -> %s", pair->from, pair->to);
    terminal_line(out, "  %s (%s), %s, in %s%s", counted(arena, pair->instances.count, "instance"),
                  pair_elements_text(pair, arena), counted(arena, commits, "commit"),
                  joined(arena, support_projects(&pair->instances, arena), ", "),
                  scopes_text(pair->instances.by_scope, arena));
    terminal_line(out, "  %s", joined(arena, relations(pair, arena), ", "));
    FOR_EACH (each, pair->migrations) {
        const Migration *migration = *each;
        if (migration->is_known)
            terminal_line(out, "  Migration ratio in %s: %u%% (%" PRIu64 " changed, %" PRIu64 " left)",
                          migration->project, migration_percent(migration), migration->changed,
                          migration->remaining);
    }
    write_edits_text(out, pair, true, with_edits, arena);
    write_edits_text(out, pair, false, with_edits, arena);
}

static void write_libraries(GString *out, const TypeListing *listing, Format format, Arena *arena)
{
    static const GridColumn columns[] = {{"From", CELL_CODE},           {"To", CELL_CODE},
                                         {"Project", CELL_TEXT},        {"Instances", CELL_NUMBER},
                                         {"Imports left", CELL_NUMBER}, {"Status", CELL_TEXT}};
    if (!listing->libraries.count)
        return;
    Grid grid = {.arena = arena};
    grid_add_columns(&grid, columns, COUNT_OF(columns));
    FOR_EACH (each, listing->libraries) {
        const LibraryMigration *library = *each;
        grid_add(&grid, library->from);
        grid_add(&grid, library->to);
        grid_add(&grid, library->project);
        grid_add_count(&grid, library->instances.count);
        grid_add(&grid, library->is_known ? arena_format(arena, "%" PRIu64, library->remaining) : NULL);
        grid_add(&grid, library_migration_status(library));
    }
    g_string_append(out, format == FORMAT_TEXT ? "\nLibrary migrations\n" : "\n## Library migrations\n\n");
    grid_write(out, &grid, format);
}

static void write_text(GString *out, const TypeListing *listing, Arena *arena)
{
    if (!listing->pairs.count)
        g_string_append(out, "No type changes.\n");
    FOR_EACH (pair, listing->pairs) {
        if (pair != listing->pairs.items)
            g_string_append_c(out, '\n');
        write_pair_text(out, *pair, listing->with_edits, arena);
    }
    write_libraries(out, listing, FORMAT_TEXT, arena);
}

/* Over all the projects whose remaining uses are known; `changed` is 0 if there is none. */
static Migration overall_migration(const PairTotal *pair)
{
    Migration all = {0};
    FOR_EACH (migration, pair->migrations) {
        all.changed += (*migration)->is_known ? (*migration)->changed : 0;
        all.remaining += (*migration)->remaining;
    }
    return all;
}

static uint64_t count_edits(const PairTotal *pair, bool direct)
{
    uint64_t count = 0;
    FOR_EACH (edit, pair->adaptations)
        count += (*edit)->direct == direct ? (*edit)->count : 0;
    return count;
}

static void write_csv(GString *out, const TypeListing *listing, Arena *arena)
{
    static const GridColumn columns[] = {
        {"from", CELL_CODE},
        {"to", CELL_CODE},
        {"instances", CELL_NUMBER},
        {"commits", CELL_NUMBER},
        {"projects", CELL_TEXT},
        {"hierarchy", CELL_TEXT},
        {"primitive", CELL_TEXT},
        {"namespaceFrom", CELL_TEXT},
        {"namespaceTo", CELL_TEXT},
        {"classRenamed", CELL_TEXT},
        {"migrationRatio", CELL_NUMBER},
        {"directMappings", CELL_NUMBER},
        {"nearbyEdits", CELL_NUMBER},
        {"main", CELL_NUMBER},
        {"test", CELL_NUMBER},
        {"generated", CELL_NUMBER},
    };
    Grid grid = {.arena = arena};
    grid_add_columns(&grid, columns, COUNT_OF(columns));
    FOR_EACH (each, listing->pairs) {
        const PairTotal *pair = *each;
        Migration all = overall_migration(pair);
        char ratio[G_ASCII_DTOSTR_BUF_SIZE] = "";
        if (all.changed)
            g_ascii_formatd(ratio, sizeof ratio, "%g", migration_ratio(&all));
        grid_add(&grid, pair->from);
        grid_add(&grid, pair->to);
        grid_add_count(&grid, pair->instances.count);
        grid_add_count(&grid, support_shas(&pair->instances, arena).count);
        grid_add(&grid, joined(arena, support_projects(&pair->instances, arena), "; "));
        grid_add(&grid, pair->hierarchy);
        grid_add(&grid, pair->primitive);
        grid_add(&grid, pair->namespace_from);
        grid_add(&grid, pair->namespace_to);
        grid_add(&grid, pair->class_renamed ? "true" : "false");
        grid_add(&grid, text_copy(arena, ratio));
        grid_add_count(&grid, count_edits(pair, true));
        grid_add_count(&grid, count_edits(pair, false));
        grid_add_scopes(&grid, pair->instances.by_scope);
    }
    grid_write(out, &grid, FORMAT_CSV);
}

static void write_edits_markdown(GString *out, const PairTotal *pair, Arena *arena)
{
    static const GridColumn columns[] = {{"Category", CELL_TEXT},
                                         {"Before", CELL_CODE},
                                         {"After", CELL_CODE},
                                         {"Count", CELL_NUMBER},
                                         {"Kind", CELL_TEXT}};
    Grid grid = {.arena = arena};
    grid_add_columns(&grid, columns, COUNT_OF(columns));
    FOR_EACH (edit, pair->adaptations) {
        grid_add(&grid, (*edit)->category);
        grid_add(&grid, (*edit)->before);
        grid_add(&grid, (*edit)->after);
        grid_add_count(&grid, (*edit)->count);
        grid_add(&grid, (*edit)->direct ? "direct" : "nearby");
    }
    escape_markdown_code(g_string_append(out, "\n## "), pair->from, FALSE);
    escape_markdown_code(g_string_append(out, " to "), pair->to, FALSE);
    grid_write(g_string_append(out, "\n\n"), &grid, FORMAT_MARKDOWN);
}

static void write_markdown(GString *out, const TypeListing *listing, Arena *arena)
{
    static const GridColumn columns[] = {
        {"From", CELL_CODE},       {"To", CELL_CODE},          {"Instances", CELL_NUMBER},
        {"Commits", CELL_NUMBER},  {"Projects", CELL_TEXT},    {"Relation", CELL_TEXT},
        {"Migrated", CELL_NUMBER}, {"Mappings", CELL_NUMBER},  {"Main", CELL_NUMBER},
        {"Test", CELL_NUMBER},     {"Generated", CELL_NUMBER},
    };
    Grid grid = {.arena = arena};
    grid_add_columns(&grid, columns, COUNT_OF(columns));
    FOR_EACH (each, listing->pairs) {
        const PairTotal *pair = *each;
        Migration all = overall_migration(pair);
        grid_add(&grid, pair->from);
        grid_add(&grid, pair->to);
        grid_add_count(&grid, pair->instances.count);
        grid_add_count(&grid, support_shas(&pair->instances, arena).count);
        grid_add(&grid, joined(arena, support_projects(&pair->instances, arena), ", "));
        grid_add(&grid, joined(arena, relations(pair, arena), ", "));
        grid_add(&grid, all.changed ? arena_format(arena, "%u%%", migration_percent(&all)) : NULL);
        grid_add_count(&grid, count_edits(pair, true));
        grid_add_scopes(&grid, pair->instances.by_scope);
    }
    grid_write(out, &grid, FORMAT_MARKDOWN);
    FOR_EACH (pair, listing->pairs) {
        if (listing->with_edits && (*pair)->adaptations.count)
            write_edits_markdown(out, *pair, arena);
    }
    write_libraries(out, listing, FORMAT_MARKDOWN, arena);
}

void type_listing_write(GString *out, const TypeListing *listing, Format format)
{
    Arena arena = {0};
    if (format == FORMAT_JSON)
        write_json(out, listing, &arena);
    else if (format == FORMAT_JSONL)
        write_json_lines(out, listing, &arena);
    else if (format == FORMAT_CSV)
        write_csv(out, listing, &arena);
    else if (format == FORMAT_MARKDOWN)
        write_markdown(out, listing, &arena);
    else
        write_text(out, listing, &arena);
    arena_release(&arena);
}
