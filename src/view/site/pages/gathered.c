#include "view/site/pages/gathered.h"

#include "report/read/read.h"
#include "view/site/code/literals.h"

#include <inttypes.h>
#include <string.h>

enum {
    SHORT_ID_LENGTH = 8,
    LONGEST_ID = 64,
    LONGEST_NAME = 40, /* of a file or a folder */
    BUSIEST_COMMITS = 7,
};

/* In lower case, since some file systems ignore it. It has no '_', which is left to tell namesakes apart. */
static char *file_name_for(const char *text)
{
    return g_strcanon(g_ascii_strdown(text, (gssize)MIN(strlen(text), LONGEST_NAME)),
                      "abcdefghijklmnopqrstuvwxyz0123456789", '-');
}

static const char *new_project_folder(Site *site, const Run *run)
{
    g_autofree char *name = file_name_for(run->project);
    uint32_t namesakes = table_all(&site->runs_by_folder, texts_key(name, NULL)).count;
    table_add(&site->runs_by_folder, site->arena, texts_key(name, NULL), run);
    return namesakes || !*name ? arena_format(site->arena, "commits/%s_%u", name, namesakes + 1)
                               : arena_format(site->arena, "commits/%s", name);
}

SiteProject *site_project(Site *site, const Run *run)
{
    SiteProject *project = table_first(&site->project_by_run, pointer_key(run));
    if (!project) {
        project = ARENA_NEW(site->arena, SiteProject);
        project->folder = site->has_many_reports ? new_project_folder(site, run) : "commits";
        table_add(&site->project_by_run, site->arena, pointer_key(run), project);
    }
    return project;
}

const CommitEntry *site_entry(const Site *site, const CommitRef *ref)
{
    return table_first(&site->entry_by_ref, pointer_key(ref));
}

const char *type_page(Arena *arena, const char *type)
{
    g_autofree char *name = file_name_for(type), *lower = g_ascii_strdown(type, -1);
    const bool is_plain = strchr(type, ' ') && strlen(type) <= LONGEST_NAME &&
                          !lower[strspn(lower, "abcdefghijklmnopqrstuvwxyz ")];
    return is_plain ? arena_format(arena, "refactorings/%s.html", name)
                    : arena_format(arena, "refactorings/%016" PRIx64 ".html", texts_key(lower, NULL));
}

const char *refactoring_words(const json_t *refactoring)
{
    const char *type = field_text(refactoring, "type", "");
    const char *description = field_text(refactoring, "description", type);
    description += g_str_has_prefix(description, type) ? strlen(type) : 0;
    return description + strspn(description, " \t");
}

uint32_t location_line(const json_t *location)
{
    const uint32_t line = field_count(location, "nameLine", 0);
    return line ? line : field_count(location, "startLine", 1);
}

const char *location_text(Arena *arena, const json_t *location)
{
    const char *path = field_text(location, "filePath", NULL);
    if (!path)
        return "";
    return arena_format(arena, "%s:%u", last_in_path(path), location_line(location));
}

/* Git has 0 for a time that is malformed. */
static void date_entry(CommitEntry *entry, Arena *arena, const json_t *commit)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(field_text(commit, "time", ""), NULL);
    if (!time || g_date_time_to_unix(time) <= 0)
        return;
    int year, month, day;
    g_date_time_get_ymd(time, &year, &month, &day);
    GDate date;
    g_date_clear(&date, 1);
    g_date_set_dmy(&date, (GDateDay)day, (GDateMonth)month, (GDateYear)year);
    entry->day = g_date_get_julian(&date);
    entry->date = arena_format(arena, "%04d-%02d-%02d", year, month, day);
}

static CommitEntry *add_entry(Site *self, const CommitRef *ref, const json_t *commit)
{
    const char *sha = ref->sha;
    bool is_id = *sha && !sha[strspn(sha, "0123456789abcdef")] && strlen(sha) <= LONGEST_ID;
    const char *folder = site_project(self, ref->run)->folder;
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
        .has_sha = is_id,
        .shows_code = site_code_repo(self->code, commit) != NULL,
    };
    date_entry(entry, self->arena, commit);
    table_add(&self->entry_by_sha, &self->run_arena, texts_key(sha, NULL), entry);
    table_add(&self->entry_by_ref, self->arena, pointer_key(ref), entry);
    LIST_PUSH(self->arena, &self->entries, entry);
    return entry;
}

static void rank_commit(Activity *self, Arena *arena, const CommitEntry *entry)
{
    LIST_PUSH(arena, &self->busiest, entry);
    const CommitEntry **ranked = self->busiest.items;
    for (uint32_t i = self->busiest.count - 1; i > 0 && ranked[i - 1]->refactorings < entry->refactorings;
         i--) {
        ranked[i] = ranked[i - 1];
        ranked[i - 1] = entry;
    }
    self->busiest.count = MIN(self->busiest.count, BUSIEST_COMMITS);
}

static void add_day(Activity *self, Arena *arena, const CommitRow *row)
{
    const CommitEntry *entry = row->entry;
    if (!self->first_date || strcmp(entry->date, self->first_date) < 0)
        self->first_date = entry->date;
    if (!self->last_date || strcmp(entry->date, self->last_date) > 0)
        self->last_date = entry->date;
    if (!self->days.count || self->days.items[self->days.count - 1]->day != entry->day)
        LIST_PUSH(arena, &self->days, arena_copy(arena, &(DayCounts){.day = entry->day}, sizeof(DayCounts)));
    FOR_EACH (type, row->types)
        self->days.items[self->days.count - 1]->counts.of[chart_group(type->name)] += (double)type->count;
}

static void add_activity(Activity *self, Arena *arena, const CommitRow *row, const json_t *commit)
{
    self->commits++;
    self->type_changes += row->entry->type_changes;
    self->mappings += row->entry->mappings;
    for (Metric metric = METRIC_REFACTORINGS; metric <= METRIC_MAPPINGS; metric++)
        FOR_EACH_FIELD_ITEM (finding, commit, metric_names[metric].list)
            self->by_scope[metric][scope_of_finding(finding)]++;
    FOR_EACH (type, row->types)
        tally_add(&self->refactorings, arena, type->name, type->count);
    if (row->entry->day)
        add_day(self, arena, row);
    if (row->entry->refactorings)
        rank_commit(self, arena, row->entry);
}

static TypeInstances *instances_of(Site *self, const char *type)
{
    g_autofree char *lower = g_ascii_strdown(type, -1);
    TypeInstances *instances = table_first(&self->instances_by_type, texts_key(lower, NULL));
    if (!instances) {
        instances = ARENA_NEW(self->arena, TypeInstances);
        instances->type = text_copy(self->arena, type);
        table_add(&self->instances_by_type, self->arena, texts_key(lower, NULL), instances);
        LIST_PUSH(self->arena, &self->instances, instances);
    }
    return instances;
}

static void list_findings(Site *self, const CommitEntry *entry, const json_t *commit)
{
    FOR_EACH_FIELD_ITEM (refactoring, commit, "refactorings") {
        const json_t *place = json_array_get(json_object_get(refactoring, "rightSideLocations"), 0);
        LIST_PUSH(self->arena, &instances_of(self, field_text(refactoring, "type", ""))->findings,
                  (ListedFinding){entry, (uint32_t)refactoring_index + 1, scope_of_finding(refactoring),
                                  text_copy(self->arena, refactoring_words(refactoring)),
                                  location_text(self->arena, place)});
    }
    FOR_EACH_FIELD_ITEM (mapping, commit, "invocationMappings") {
        const ListedFinding finding = {
            entry, (uint32_t)mapping_index + 1, scope_of_finding(mapping),
            text_copy(self->arena, mapping_category(field_text(mapping, "category", ""))),
            location_text(self->arena, json_object_get(mapping, "rightSideLocation"))};
        LIST_PUSH(self->arena, &self->mappings,
                  (ListedMapping){finding, text_copy(self->arena, field_text(mapping, "before", "")),
                                  text_copy(self->arena, field_text(mapping, "after", ""))});
    }
}

const CommitRow *gather_commit(Site *site, const CommitRef *ref, const json_t *commit, bool repeated)
{
    CommitRow row = {.entry = add_entry(site, ref, commit)};
    /* A template no longer fits its text once the literals are hidden. */
    if (!repeated)
        rule_book_add(&site->rules, ref, commit);
    /* Naming a repository is what allows its code to be shown, and it allows nothing for another project. */
    if (!row.entry->shows_code) {
        hide_literals(commit);
        site->run_hides_code = true;
    }
    if (!site->origin.home)
        site->origin =
            origin_new(&site->run_arena, text_copy(&site->run_arena, field_text(commit, "repository", "")));
    FOR_EACH_FIELD_ITEM (refactoring, commit, "refactorings")
        tally_add(&row.types, &site->run_arena, field_text(refactoring, "type", ""), 1);
    tally_sort(&row.types);
    LIST_PUSH(&site->run_arena, &site->rows, row);

    if (site->has_many_reports)
        add_activity(&site_project(site, ref->run)->activity, site->arena, &row, commit);
    if (!repeated) {
        add_activity(&site->activity, site->arena, &row, commit);
        type_totals_add(&site->types, ref, commit);
        list_findings(site, row.entry, commit);
    }
    return &site->rows.items[site->rows.count - 1];
}
