#include "study/scoreboard.h"

#include "report/read/json_stream.h"
#include "report/read/reader.h"

#include <string.h>

/* Far above any comparison's JSON. It keeps a large report that was refused from being loaded whole. */
enum {
    MAX_COUNTS_SIZE = 64 << 20
};

static void read_tally(Tally *out, Arena *arena, json_t *counts)
{
    const char *name;
    json_t *count;
    json_object_foreach (counts, name, count)
        tally_add(out, arena, mapping_category(name), field_count(counts, name, 0));
}

static Run *saved_run(Arena *arena, const char *path, const json_t *project)
{
    Run *run = ARENA_NEW(arena, Run);
    g_autofree char *shown_path = g_utf8_make_valid(path, -1);
    run->path = text_copy(arena, shown_path);
    run->label = run->project = text_copy(arena, field_text(project, "name", ""));
    run->tool = text_copy(arena, field_text(project, "tool", "no known version"));
    char *options = json_dumps(json_object_get(project, "options"), JSON_SORT_KEYS | JSON_COMPACT);
    run->options = text_copy(arena, options);
    free(options);
    run->from_peer = json_is_true(json_object_get(project, "refactoringsOnly"));
    run->commits = field_count(project, "commits", 0);
    run->incomplete = field_count(project, "incomplete", 0);
    run->type_changes = field_count(project, "typeChanges", 0);
    read_tally(&run->refactorings, arena, json_object_get(project, "refactorings"));
    read_tally(&run->mappings, arena, json_object_get(project, "mappings"));
    return run;
}

/* NULL if the file is not JSON of a modest size. */
static json_t *load_small(const char *path)
{
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rb") : NULL;
    if (!file)
        return NULL;
    json_t *value = NULL;
    if (fseeko(file, 0, SEEK_END) == 0 && ftello(file) <= MAX_COUNTS_SIZE && fseeko(file, 0, SEEK_SET) == 0) {
        g_autofree JsonStream *stream = g_new(JsonStream, 1);
        Error ignored;
        json_stream_start(stream, file);
        value = json_stream_take(stream, &ignored);
        json_stream_release(stream);
    }
    (void)fclose(file);
    return value;
}

bool scoreboard_read_baseline(Scoreboard *self, const char *path, Error *error)
{
    Runs report = {.arena = self->arena};
    if (runs_read(&report, path, NULL, error)) {
        LIST_PUSH(self->arena, &self->baselines, report.all.items[0]);
        return true;
    }
    json_auto_t *saved = report.all.count ? NULL : load_small(path);
    FOR_EACH_FIELD_ITEM (project, saved, "projects") {
        if (!field_text(project, "name", NULL) || !json_is_object(json_object_get(project, "refactorings")))
            return false;
        LIST_PUSH(self->arena, &self->baselines, saved_run(self->arena, path, project));
    }
    return json_array_size(json_object_get(saved, "projects")) > 0;
}

const Run *scoreboard_baseline(const Scoreboard *self, const Run *run)
{
    FOR_EACH (baseline, self->baselines) {
        if (self->baselines.count == 1 || strcmp((*baseline)->project, run->project) == 0)
            return *baseline;
    }
    return NULL;
}

static bool judge_rule(Scoreboard *self, const Rule *rule, RunList all, Error *error)
{
    bool is_known = rule->is_known, is_measured = false;
    FOR_EACH (run, all)
        is_known = is_known || tally_find(&(*run)->refactorings, rule->kind);
    if (!is_known)
        return error_set(
            error,
            "the rule '%s' counts '%s', which is none of refactorings, mappings, typeChanges, "
            "commits and incomplete, no mapping category, and no type that `refminer list-types` lists",
            rule->text, rule->kind);
    FOR_EACH (run, self->runs) {
        const Run *baseline = scoreboard_baseline(self, *run);
        if (!baseline && rule_needs_baseline(rule))
            return error_set(error, "the rule '%s' needs a baseline, and none is for the project %s",
                             rule->text, (*run)->project);
        GateResult verdict = rule_judge(rule, *run, baseline);
        is_measured |= verdict.is_measured;
        LIST_PUSH(self->arena, &self->verdicts, verdict);
    }
    return is_measured ||
           error_set(error, "the rule '%s' counts what RefactoringMiner's format does not hold", rule->text);
}

bool scoreboard_judge(Scoreboard *self, Error *error)
{
    RunList all = {0};
    FOR_EACH (run, self->runs)
        LIST_PUSH(self->arena, &all, *run);
    FOR_EACH (run, self->baselines)
        LIST_PUSH(self->arena, &all, *run);
    self->warnings = runs_warnings(self->arena, all);
    FOR_EACH (rule, self->rules) {
        if (!judge_rule(self, rule, all, error))
            return false;
    }
    return true;
}

bool scoreboard_passed(const Scoreboard *self)
{
    FOR_EACH (verdict, self->verdicts) {
        if (verdict->failed)
            return false;
    }
    return true;
}
