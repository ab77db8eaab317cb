#include "view/site/pages/pages.h"

#include "mine/type_name.h"
#include "report/formats/formats.h"

#include <inttypes.h>
#include <string.h>

/* By the names alone, which never change as more commits are read: a commit's page links here early. */
static bool is_type_variable(const char *type)
{
    return strcmp(type, "?") == 0 ||
           (g_ascii_isupper(*type) && (!type[1] || (g_ascii_isdigit(type[1]) && !type[2])));
}

bool pair_has_page(const PairTotal *pair)
{
    return !is_type_variable(pair->from) && !is_type_variable(pair->to);
}

static const char *pair_page(Arena *arena, const PairTotal *pair)
{
    return arena_format(arena, "types/%016" PRIx64 ".html", texts_key(pair->from, pair->to, NULL));
}

/* Packages are left out unless only they differ. */
static const char *pair_title(Arena *arena, const PairTotal *pair)
{
    const char *from = type_name_short(arena, pair->from), *to = type_name_short(arena, pair->to);
    bool differ = strcmp(from, to) != 0;
    return arena_format(arena, "%s → %s", differ ? from : pair->from, differ ? to : pair->to);
}

void add_pair_link(Page *page, const PairTotal *pair)
{
    if (pair_has_page(pair))
        page_add(page, "<a href=\"%s%s\">", page->root, pair_page(&page->arena, pair));
    page_add(page, "<code title=\"%s → %s\">%s</code>", pair->from, pair->to, pair_title(&page->arena, pair));
    page_add(page, pair_has_page(pair) ? "</a>" : "");
}

/* "" if the types have none. */
static const char *relation_words(Arena *arena, const PairTotal *pair)
{
    TextList words = {0};
    if (pair->hierarchy)
        LIST_PUSH(arena, &words, type_code_words(pair->hierarchy));
    if (pair->shared_supertype)
        LIST_PUSH(arena, &words,
                  arena_format(arena, "under %s", type_name_short(arena, pair->shared_supertype)));
    if (pair->primitive)
        LIST_PUSH(arena, &words, type_code_words(pair->primitive));
    return joined(arena, words, ", ");
}

static const char *origin_words(Arena *arena, const PairTotal *pair)
{
    return arena_format(arena, "%s → %s", type_code_words(pair->namespace_from),
                        type_code_words(pair->namespace_to));
}

static void add_facts(Page *page, const PairTotal *pair)
{
    Arena *arena = &page->arena;
    Tally distinct = {0};
    FOR_EACH (each, pair->transformations)
        tally_add(&distinct, arena, type_code_words(each->name), each->count);
    TextList transformations = {0};
    FOR_EACH (each, distinct)
        LIST_PUSH(arena, &transformations, each->name);
    const char *relation = relation_words(arena, pair);
    page_add(
        page,
        "<section class=\"card\"><dl class=\"properties\">\n<dt>From</dt><dd><code>%s</code></dd>\n"
        "<dt>To</dt><dd><code>%s</code></dd>\n<dt>Instances</dt><dd>%s</dd>\n<dt>Projects</dt><dd>%s</dd>\n"
        "<dt>Kind of change</dt><dd>%s</dd>\n<dt>Relation</dt><dd>%s</dd>\n<dt>Declared in</dt><dd>%s</dd>\n",
        pair->from, pair->to, pair_elements_text(pair, arena),
        page_abridged(page, joined(arena, support_projects(&pair->instances, arena), ", ")),
        joined(arena, transformations, ", "), *relation ? relation : "none known", origin_words(arena, pair));
    FOR_EACH (each, pair->migrations) {
        const Migration *migration = *each;
        if (migration->is_known)
            page_add(page,
                     "<dt>Migration in %s</dt><dd><progress max=\"100\" value=\"%u\"></progress> %u%%: "
                     "<span class=\"faint\">%s of the old type's uses changed, and %s left</span></dd>\n",
                     migration->project, migration_percent(migration), migration_percent(migration),
                     page_number(page, migration->changed), page_number(page, migration->remaining));
    }
    page_add(page, "</dl></section>\n");
}

static void add_edits(Page *page, const PairTotal *pair, bool direct)
{
    Tally categories = {0};
    FOR_EACH (edit, pair->adaptations) {
        if ((*edit)->direct == direct)
            tally_add(&categories, &page->arena, (*edit)->category, (*edit)->count);
    }
    if (!categories.count)
        return;
    tally_sort(&categories);
    page_add(page, "<section class=\"card\"><h2>%s <small>%s</small></h2>\n",
             direct ? "Mappings" : "Nearby edits",
             direct ? "edits that follow from the type change" : "other edits of the same statements");
    FOR_EACH (category, categories) {
        page_add(page, "<details%s><summary>%s <span class=\"count\">%s</span></summary>\n",
                 direct ? " open" : "", category->name, page_number(page, category->count));
        table_begin(page, TITLES("Before and after", "#Count"));
        FOR_EACH (each, pair->adaptations) {
            const AdaptationTotal *edit = *each;
            if (edit->direct != direct || g_ascii_strcasecmp(edit->category, category->name) != 0)
                continue;
            table_row(page, NULL);
            table_edit(page, edit->before, edit->after);
            table_number(page, edit->count);
        }
        table_end(page);
        page_add(page, "</details>\n");
    }
    page_add(page, "</section>\n");
}

static void add_commits(Page *page, const Site *site, const PairTotal *pair)
{
    page_add(page, "<section class=\"card\" id=\"commits\"><h2>Commits</h2>\n");
    table_begin(page, TITLES("Commit", "Project", "Date", "Message", "#Instances"));
    uint32_t next = 0; /* the declarations are in the order of the commits */
    FOR_EACH (ref, pair->instances.commits) {
        const CommitEntry *entry = site_entry(site, *ref);
        uint32_t first = next;
        while (next < pair->declarations.count && pair->declarations.items[next].ref == *ref)
            next++;
        table_row(page, NULL);
        page_add(page, "<td>");
        add_commit_link(page, entry);
        page_add(page, "</td><td>%s</td><td class=\"date\">%s</td><td class=\"wide\">%s</td>",
                 (*ref)->run->label, entry->date, page_abridged(page, entry->message));
        table_number(page, next - first);
    }
    table_end(page);
    page_add(page, "</section>\n");
}

static void add_instances(Page *page, const Site *site, const PairTotal *pair)
{
    page_add(page, "<section class=\"card\" id=\"instances\"><h2>Instances</h2>\n");
    table_begin(page, TITLES("Element", "Visibility", "Class", "Name", "From", "To", "Commit"));
    FOR_EACH (declaration, pair->declarations) {
        table_row(page, NULL);
        page_add(page, "<td>%s</td><td>%s</td><td>", declaration->element, declaration->visibility);
        page_type(page, declaration->class_name);
        page_add(page, "</td><td><code>%s", declaration->name_before);
        if (strcmp(declaration->name_before, declaration->name_after) != 0)
            page_add(page, " → %s", declaration->name_after);
        page_add(page, "</code></td><td>");
        page_type(page, declaration->from);
        page_add(page, "</td><td>");
        page_type(page, declaration->to);
        page_add(page, "</td><td>");
        add_finding_link(page, site_entry(site, declaration->ref), 't', declaration->index + 1);
        page_add(page, "</td>");
    }
    table_end(page);
    page_add(page, "</section>\n");
}

static void add_tags(Page *page, const PairTotal *pair)
{
    page_add(page, pair->class_renamed ? " <span class=\"tag\">class rename</span>" : "");
    page_add(page, pair->guessed ? " <span class=\"tag\">name guessed</span>" : "");
}

static bool write_pair_page(Site *site, const PairTotal *pair, Error *error)
{
    Page page;
    const char *title = pair_title(site->arena, pair);
    page_begin(&page, pair_page(site->arena, pair), SECTION_TYPES, title);
    page_add(&page, "<h1>%s", title);
    add_tags(&page, pair);
    page_add(&page, "</h1>\n<dl class=\"figures small\">\n");
    page_figure(&page, "Instances", page_number(&page, pair->instances.count), "#instances");
    page_figure(&page, "Commits", page_number(&page, pair->instances.commits.count), "#commits");
    page_figure(&page, "Projects", page_number(&page, support_projects(&pair->instances, &page.arena).count),
                NULL);
    page_add(&page, "</dl>\n");
    add_facts(&page, pair);
    if (!pair->adaptations.count)
        page_add(
            &page,
            "<section class=\"card\"><h2>Mappings</h2><p class=\"faint\">None were found.</p></section>\n");
    add_edits(&page, pair, true);
    add_edits(&page, pair, false);
    add_commits(&page, site, pair);
    add_instances(&page, site, pair);
    return page_end(&page, &site->folder, error);
}

static void add_libraries(Page *page, const Site *site)
{
    if (!site->types.libraries.count)
        return;
    page_add(page, "<section class=\"card\"><h2>Library migrations</h2>\n");
    table_begin(page, TITLES("From", "To", "Project", "#Instances", "Status", "Commits"));
    FOR_EACH (each, site->types.libraries) {
        const LibraryMigration *library = *each;
        table_row(page, NULL);
        page_add(page, "<td><code>%s</code></td><td><code>%s</code></td><td>%s</td>", library->from,
                 library->to, library->project);
        table_number(page, library->instances.count);
        page_add(page, "<td>%s", library_migration_status(library));
        if (library->remaining)
            page_add(page, " <span class=\"faint\">%s left</span>",
                     counted(&page->arena, library->remaining, "import"));
        page_add(page, "</td><td>");
        add_commit_links(page, site, &library->instances);
        page_add(page, "</td>");
    }
    table_end(page);
    page_add(page, "</section>\n");
}

static void add_pair_row(Page *page, const PairTotal *pair)
{
    table_row(page, arena_format(&page->arena, "%s %s", pair->from, pair->to));
    FOR_EACH (ref, pair->instances.commits)
        table_facet(page, FACET_PROJECT, (*ref)->run->project);
    page_add(page, "<td class=\"wide\">");
    add_pair_link(page, pair);
    add_tags(page, pair);
    page_add(page, "</td>");
    table_number(page, pair->instances.count);
    table_number(page, pair->instances.commits.count);
    table_number(page, support_projects(&pair->instances, &page->arena).count);
    page_add(page, "<td>%s</td><td class=\"date\">%s</td>", relation_words(&page->arena, pair),
             origin_words(&page->arena, pair));
}

bool write_type_pages(Site *site, Error *error)
{
    FOR_EACH (pair, site->types.pairs) {
        if (pair_has_page(*pair) && !write_pair_page(site, *pair, error))
            return false;
    }
    Page page;
    page_begin(&page, "types/index.html", SECTION_TYPES, "Type changes");
    page_add(
        &page,
        "<h1>Type changes</h1>\n<p class=\"lead\">Declarations whose type changed, by the pair of types that "
        "differ. The counts are of all projects.</p>\n<section class=\"card\">");
    table_begin(&page, TITLES("Pair", "#Instances", "#Commits", "#Projects", "Relation", "Declared in"));
    FOR_EACH (pair, site->types.pairs) {
        if (pair_has_page(*pair))
            add_pair_row(&page, *pair);
    }
    table_end(&page);
    page_add(&page, "</section>\n");
    add_libraries(&page, site);
    return page_end(&page, &site->folder, error);
}
