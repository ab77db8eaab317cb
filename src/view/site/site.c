#include "view/site/site.h"

#include "report/read/read.h"
#include "view/site/assets/assets.h"
#include "view/site/code/literals.h"
#include "view/site/pages/pages.h"

#include <string.h>

enum {
    SHORT_ID_LENGTH = 8,
    LONGEST_ID = 64,
    LONGEST_FOLDER_NAME = 40,
    BUSIEST_COMMITS = 7,
    LINKED_COMMITS = 3,
};

bool site_open(Site *self, Arena *arena, const char *path, RepoList repos, uint32_t report_count,
               Error *error)
{
    *self = (Site){
        .arena = arena,
        .code.repos = repos,
        .has_many_reports = report_count > 1,
        .types = {.arena = arena, .keep_declarations = true},
        .calls = {.arena = arena, .by_method = true},
    };
    return site_folder_open(&self->folder, path, error);
}

void site_close(Site *self)
{
    site_folder_close(&self->folder);
    site_code_release(&self->code);
    arena_release(&self->run_arena);
}

const char *site_run_folder(Site *site, const Run *run)
{
    if (!site->has_many_reports)
        return "commits";
    const char *folder = table_first(&site->folder_by_run, pointer_key(run));
    if (folder)
        return folder;
    /* In lower case, since some file systems ignore it; a '_' is left to tell namesakes apart. */
    g_autofree char *name =
        g_ascii_strdown(run->project, (gssize)MIN(strlen(run->project), LONGEST_FOLDER_NAME));
    g_strcanon(name, "abcdefghijklmnopqrstuvwxyz0123456789", '-');
    uint32_t namesakes = table_all(&site->runs_by_folder, texts_key(name, NULL)).count;
    folder = namesakes || !*name ? arena_format(site->arena, "commits/%s_%u", name, namesakes + 1)
                                 : arena_format(site->arena, "commits/%s", name);
    table_add(&site->runs_by_folder, site->arena, texts_key(name, NULL), run);
    table_add(&site->folder_by_run, site->arena, pointer_key(run), folder);
    return folder;
}

void add_commit_link(Page *page, const CommitEntry *entry)
{
    page_add(page, "<a class=\"id\" href=\"%s%s\">%s</a>", page->root, entry->page, entry->id);
}

void add_commit_links(Page *page, const Site *site, const Support *support)
{
    for (uint32_t i = 0; i < MIN(support->commits.count, LINKED_COMMITS); i++) {
        page_add(page, i ? " " : "");
        add_commit_link(page, table_first(&site->entry_by_ref, pointer_key(support->commits.items[i])));
    }
    if (support->commits.count > LINKED_COMMITS)
        page_add(page, " <span class=\"faint\">+%u</span>", support->commits.count - LINKED_COMMITS);
}

static CommitEntry *add_entry(Site *self, const CommitRef *ref, const json_t *commit)
{
    const char *sha = ref->sha;
    bool is_id = *sha && !sha[strspn(sha, "0123456789abcdef")] && strlen(sha) <= LONGEST_ID;
    const char *folder = site_run_folder(self, ref->run);
    CommitEntry *entry = ARENA_NEW(self->arena, CommitEntry);
    *entry = (CommitEntry){
        .ref = ref,
        .page = is_id && !table_first(&self->entry_by_sha, texts_key(sha, NULL))
                    ? arena_format(self->arena, "%s/%s.html", folder, sha)
                    : arena_format(self->arena, "%s/change-%u.html", folder, ref->index + 1),
        .id = is_id ? arena_format(self->arena, "%.*s", SHORT_ID_LENGTH, sha)
                    : arena_format(self->arena, "#%u", ref->index + 1),
        .date = "",
        .message = text_copy(self->arena, field_text(commit, "message", "")),
        .status = text_copy(self->arena, field_text(commit, "status", "complete")),
        .refactorings = (uint32_t)json_array_size(json_object_get(commit, "refactorings")),
        .type_changes = (uint32_t)json_array_size(json_object_get(commit, "typeChanges")),
        .mappings = (uint32_t)json_array_size(json_object_get(commit, "invocationMappings")),
    };
    table_add(&self->entry_by_sha, &self->run_arena, texts_key(sha, NULL), entry);
    table_add(&self->entry_by_ref, self->arena, pointer_key(ref), entry);
    return entry;
}

/* Dates the entry. Returns NULL for a commit without a time; git has 0 where it is malformed. */
static DayCounts *day_of(Site *self, CommitEntry *entry, const json_t *commit)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(field_text(commit, "time", ""), NULL);
    if (!time || g_date_time_to_unix(time) <= 0)
        return NULL;
    int year, month, day;
    g_date_time_get_ymd(time, &year, &month, &day);
    entry->date = arena_format(self->arena, "%04d-%02d-%02d", year, month, day);
    if (!self->first_date || strcmp(entry->date, self->first_date) < 0)
        self->first_date = entry->date;
    if (!self->last_date || strcmp(entry->date, self->last_date) > 0)
        self->last_date = entry->date;

    DayCounts *counts = table_first(&self->day_index, texts_key(entry->date, NULL));
    if (!counts) {
        GDate date;
        g_date_clear(&date, 1);
        g_date_set_dmy(&date, (GDateDay)day, (GDateMonth)month, (GDateYear)year);
        counts = ARENA_NEW(self->arena, DayCounts);
        counts->day = g_date_get_julian(&date);
        table_add(&self->day_index, self->arena, texts_key(entry->date, NULL), counts);
        LIST_PUSH(self->arena, &self->days, counts);
    }
    return counts;
}

static void rank_commit(Site *self, const CommitEntry *entry)
{
    LIST_PUSH(self->arena, &self->busiest, entry);
    const CommitEntry **ranked = self->busiest.items;
    for (uint32_t i = self->busiest.count - 1; i > 0 && ranked[i - 1]->refactorings < entry->refactorings;
         i--) {
        ranked[i] = ranked[i - 1];
        ranked[i - 1] = entry;
    }
    self->busiest.count = MIN(self->busiest.count, BUSIEST_COMMITS);
}

static bool add_commit(void *site, const CommitRef *ref, const json_t *commit, bool repeated, Error *error)
{
    Site *self = site;
    /* Naming a repository is what allows its code to be shown, and it allows nothing for another project. */
    if (!site_code_repo(&self->code, commit)) {
        hide_literals(commit);
        self->run_hides_code = true;
    }
    CommitEntry *entry = add_entry(self, ref, commit);
    CommitRow row = {.entry = entry};
    FOR_EACH_FIELD_ITEM (refactoring, commit, "refactorings")
        tally_add(&row.types, &self->run_arena, field_text(refactoring, "type", ""), 1);
    tally_sort(&row.types);
    LIST_PUSH(&self->run_arena, &self->rows, row);

    DayCounts *day = day_of(self, entry, commit);
    if (!repeated) {
        self->commits++;
        self->type_changes += entry->type_changes;
        self->mappings += entry->mappings;
        for (Metric metric = METRIC_REFACTORINGS; metric <= METRIC_MAPPINGS; metric++)
            FOR_EACH_FIELD_ITEM (finding, commit, metric_names[metric].list)
                self->by_scope[metric][scope_of_finding(finding)]++;
        FOR_EACH (type, row.types)
            tally_add(&self->refactorings, self->arena, type->name, type->count);
        for (uint32_t i = 0; day && i < row.types.count; i++)
            day->counts.of[chart_group(row.types.items[i].name)] += (double)row.types.items[i].count;
        if (entry->refactorings)
            rank_commit(self, entry);
        type_totals_add(&self->types, ref, commit);
        call_totals_add(&self->calls, ref, commit);
    }
    return write_commit_page(self, &row, commit, error);
}

static bool end_run(void *site, const Run *run, const json_t *fields, Error *error)
{
    Site *self = site;
    if (self->run_hides_code || self->rows.count == 0)
        hide_literals(fields);
    self->run_hides_code = false;
    type_totals_end_run(&self->types, run, fields);
    collect_across(self, run, fields);
    bool ok = write_commit_list(self, run, error);
    arena_release(&self->run_arena);
    memset(&self->rows, 0, sizeof self->rows);
    self->entry_by_sha = (Table){0};
    return ok;
}

RunVisitor site_visitor(Site *self)
{
    return (RunVisitor){.context = self, .commit = add_commit, .end = end_run, .needs_locations = true};
}

static bool write_asset(Site *self, const char *name, const unsigned char *text, Error *error)
{
    return site_folder_write(&self->folder, name, (const char *)text, strlen((const char *)text), error);
}

bool site_finish(Site *self, RunList runs, Error *error)
{
    type_totals_finish(&self->types);
    tally_sort(&self->refactorings);
    call_totals_finish(&self->calls);
    return write_asset(self, "site.css", site_css, error) && write_asset(self, "site.js", site_js, error) &&
           write_asset(self, "diff.css", diff_css, error) && write_asset(self, "diff.js", diff_js, error) &&
           (!self->has_many_reports || write_project_list(self, runs, error)) &&
           write_type_pages(self, error) && write_mappings_page(self, error) &&
           write_across_page(self, error) && write_overview(self, runs, error) &&
           site_folder_publish(&self->folder, error);
}
