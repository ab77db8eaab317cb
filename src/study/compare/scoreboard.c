#include "study/compare/scoreboard.h"

#include "report/json/json.h"

#include <string.h>

/* The baselines that are likeliest to be of the run's project: how many, and one of them. */
static uint32_t find_baselines(const Run **out, const Scoreboard *self, const Run *run)
{
    Likeness best = MAYBE_SAME_PROJECT;
    uint32_t count = 0;
    FOR_EACH (baseline, self->baselines) {
        Likeness likeness = identity_likeness(&(*baseline)->identity, &run->identity);
        if (likeness < best)
            continue;
        count = likeness > best ? 1 : count + 1;
        best = likeness;
        *out = *baseline;
    }
    /* A baseline that has only a name could be of any project with that name. */
    FOR_EACH (other, self->runs)
        count += count && best == MAYBE_SAME_PROJECT && strcmp((*other)->project, run->project) != 0 &&
                 strcmp((*other)->identity.name, run->identity.name) == 0 &&
                 identity_likeness(&(*out)->identity, &(*other)->identity) != OTHER_PROJECT;
    return count;
}

const Run *scoreboard_baseline(const Scoreboard *self, const Run *run)
{
    const Run *baseline = NULL;
    /* One baseline serves other projects too, but is never mistaken for their own. */
    if (self->baselines.count == 1 &&
        strcmp(self->baselines.items[0]->identity.name, run->identity.name) != 0)
        return self->baselines.items[0];
    return find_baselines(&baseline, self, run) == 1 ? baseline : NULL;
}

static bool explain_no_baseline(const Scoreboard *self, const Run *run, Error *error)
{
    const Run *baseline = NULL;
    if (!find_baselines(&baseline, self, run))
        return error_set(error, "it needs a baseline, and none is for the project %s%s%s", run->project,
                         run->identity.origin ? " from " : "",
                         run->identity.origin ? run->identity.origin : "");
    return error_set(error,
                     "cannot tell which baseline is for %s, as the name %s stands for several; give each "
                     "project one baseline, with its origin or a --project name of its own",
                     run->path, run->identity.name);
}

/* The run's options then say so too, and a saved baseline keeps them. */
static bool keep_types(Run *run, TextList types, Arena *arena, Error *error)
{
    Tally kept = {0};
    json_t *names = json_array();
    json_auto_t *options = run->options ? json_loads(run->options, JSON_ALLOW_NUL, NULL) : NULL;
    if (!json_is_object(options)) {
        json_decref(options);
        options = json_object();
    }
    json_object_set_new(options, "types", names);
    FOR_EACH (type, types) {
        const NamedCount *entry = tally_find(&run->refactorings, *type);
        if (entry && !tally_find(&kept, *type))
            LIST_PUSH(arena, &kept, *entry);
        if (run_measures(run, METRIC_REFACTORINGS, *type))
            json_array_append_new(names, json_text(*type));
    }
    tally_sort(&kept);
    run->refactorings = kept;
    run_set_options(run, arena, options);
    return run->types.count ||
           error_set(error, "%s was made with a --type that leaves out %s", run->path, types.items[0]);
}

static bool judge_rule(Scoreboard *self, const Rule *rule, RunList all, Error *error)
{
    bool is_known = rule->is_known;
    bool is_selected = rule->metric != METRIC_REFACTORINGS || !rule->kind || !self->types.count;
    FOR_EACH (type, self->types)
        is_selected = is_selected || g_ascii_strcasecmp(*type, rule->kind) == 0;
    if (!is_selected)
        return error_set(error, "the rule '%s' counts a type that --type leaves out", rule->text);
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
        if (!baseline && rule_needs_baseline(rule)
                ? !explain_no_baseline(self, *run, error)
                : !rule_can_judge(rule, *run, baseline, self->types, error))
            return error_set(error, "cannot judge the rule '%s': %s", rule->text, error->message);
        LIST_PUSH(self->arena, &self->verdicts, rule_judge(rule, *run, baseline));
    }
    return true;
}

bool scoreboard_judge(Scoreboard *self, Error *error)
{
    RunList all = {0};
    FOR_EACH (each, self->runs) {
        Run *run = *each;
        /* Between columns of one project, a file's name says more than a number. */
        if (strcmp(run->label, run->project) != 0)
            run->label = arena_format(self->arena, "%s (%s)", run->project, run->path);
        LIST_PUSH(self->arena, &all, run);
    }
    FOR_EACH (run, self->baselines)
        LIST_PUSH(self->arena, &all, *run);
    FOR_EACH (run, all) {
        if (self->types.count && !keep_types(*run, self->types, self->arena, error))
            return false;
    }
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
