#include "study/compare/scoreboard.h"

#include <glib.h>
#include <string.h>

typedef struct Judging {
    Scoreboard *board;
    const CompareRequest *request;
    RunList runs, given; /* the reports, and the baselines that --baseline names */
    Causes causes;
} Judging;

/* The baselines that are likeliest to be of the run's project: how many, and one of them. */
static uint32_t find_baselines(const Run **out, const Judging *self, const Run *run)
{
    Likeness best = MAYBE_SAME_PROJECT;
    uint32_t count = 0;
    FOR_EACH (baseline, self->given) {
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

static const Run *given_baseline(const Judging *self, const Run *run)
{
    /* One baseline serves other projects too, but is never mistaken for their own. */
    if (self->given.count == 1 && strcmp(self->given.items[0]->identity.name, run->identity.name) != 0)
        return self->given.items[0];
    const Run *baseline = NULL;
    return find_baselines(&baseline, self, run) == 1 ? baseline : NULL;
}

static bool explain_no_baseline(const Judging *self, const Run *run, Error *error)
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

/* A run that found nothing new ends where the one before it did, but starts later. */
static bool comes_after(const Window *a, const Window *b)
{
    return window_tip_time(a) != window_tip_time(b) ? window_tip_time(a) > window_tip_time(b)
                                                    : a->since > b->since;
}

/* Oldest first. */
static RunList project_runs(const Judging *self, const Run *run)
{
    RunList runs = {0};
    FOR_EACH (other, self->runs) {
        if (strcmp((*other)->project, run->project) != 0)
            continue;
        LIST_PUSH(self->board->arena, &runs, *other);
        for (uint32_t i = runs.count - 1; i > 0 && comes_after(&runs.items[i - 1]->window, &(*other)->window);
             i--) {
            runs.items[i] = runs.items[i - 1];
            runs.items[i - 1] = *other;
        }
    }
    return runs;
}

static void add_trend(Judging *self, RunList runs)
{
    Arena *arena = self->board->arena;
    const Run *baseline = given_baseline(self, runs.items[0]);
    RunList trend = {0};
    FOR_EACH (given, self->given)
        if (*given == baseline &&
            identity_likeness(&baseline->identity, &runs.items[0]->identity) != OTHER_PROJECT)
            LIST_PUSH(arena, &trend, *given);
    FOR_EACH (run, runs)
        LIST_PUSH(arena, &trend, *run);
    if (trend.count > 1)
        LIST_PUSH(arena, &self->board->trends, trend);
}

static void add_latest(Judging *self, RunList runs)
{
    Scoreboard *board = self->board;
    Run *latest = runs.items[runs.count - 1];
    Run *previous = self->causes.chains_runs && runs.count > 1 ? runs.items[runs.count - 2] : NULL;
    latest->label = latest->project;
    if (previous) {
        previous->label = previous->project;
        LIST_PUSH(board->arena, &board->baselines, previous);
    }
    LIST_PUSH(board->arena, &board->columns,
              (ScoreColumn){latest, previous ? previous : given_baseline(self, latest)});
}

static void add_columns(Judging *self)
{
    Scoreboard *board = self->board;
    Table seen = {0};
    board->baselines = self->given;
    FOR_EACH (each, self->runs) {
        Run *run = *each;
        bool is_first = !table_first(&seen, texts_key(run->project, NULL));
        table_add(&seen, board->arena, texts_key(run->project, NULL), run);
        RunList runs = is_first ? project_runs(self, run) : (RunList){0};
        if (runs.count > 0)
            add_trend(self, runs);
        if (runs.count > 0 && self->request->latest)
            add_latest(self, runs);
        if (self->request->latest)
            continue;
        /* Between columns of one project, a file's name says more than a number. */
        if (!is_first)
            run->label = arena_format(board->arena, "%s (%s)", run->project, run->path);
        LIST_PUSH(board->arena, &board->columns, (ScoreColumn){run, given_baseline(self, run)});
    }
}

static bool check_condition(const Judging *self, const GateCondition *condition, RunList shown, Error *error)
{
    TextList types = self->request->narrowing.types;
    bool has_type = condition->kind && condition->metric != METRIC_MAPPINGS;
    bool is_known = condition->is_known, is_selected = !has_type || !types.count;
    FOR_EACH (type, types)
        is_selected = is_selected || g_ascii_strcasecmp(*type, condition->kind) == 0;
    FOR_EACH (run, shown)
        is_known = is_known || run_count(*run, METRIC_REFACTORINGS, condition->kind) > 0;
    if (!is_selected)
        return error_set(error, "it counts a type that --type leaves out");
    return is_known ||
           error_set(error,
                     "it counts '%s', which is no total that `refminer compare --help` lists, no mapping "
                     "category, and no type that `refminer list-types` lists",
                     condition->kind);
}

static bool judge_rule(Judging *self, const GateRule *rule, RunList shown, Error *error)
{
    Scoreboard *board = self->board;
    FOR_EACH (condition, rule->conditions)
        if (!check_condition(self, condition, shown, error))
            return false;
    uint32_t earlier = board->verdicts.count;
    FOR_EACH (column, board->columns) {
        if (!gate_rule_is_for(rule, column->run))
            continue;
        if (!column->baseline && gate_rule_needs_baseline(rule))
            return explain_no_baseline(self, column->run, error);
        if (!gate_can_judge(rule, column->run, column->baseline, self->request->narrowing.types, error))
            return false;
        GateResult verdict = gate_judge(board->arena, rule, column->run, column->baseline);
        verdict.blame = verdict.failed ? causes_of(&self->causes, rule, column->run) : (Blame){0};
        LIST_PUSH(board->arena, &board->verdicts, verdict);
    }
    return board->verdicts.count > earlier ||
           error_set(error, "no report is of the project %s", rule->project);
}

static bool read_inputs(Judging *self, Error *error)
{
    Arena *arena = self->board->arena;
    const CompareRequest *request = self->request;
    FOR_EACH (text, request->rules) {
        GateRule rule;
        if (!gate_rule_parse(&rule, arena, *text, error))
            return false;
        if (gate_rule_needs_baseline(&rule) && !request->baselines.count && !request->latest)
            return error_set(error, "the rule '%s' measures a change, so it needs --baseline", *text);
        LIST_PUSH(arena, &self->causes.rules, rule);
    }
    RunVisitor visitor = causes_visitor(&self->causes);
    FOR_EACH (path, request->baselines)
        if (!baseline_read(&self->given, arena, *path, &request->narrowing, &visitor, error))
            return false;
    FOR_EACH (baseline, self->given) {
        causes_count_rules(&self->causes, *baseline);
        causes_add_baseline(&self->causes, *baseline);
    }
    Runs runs = {.arena = arena, .narrowing = request->narrowing, .keeps_apart = true};
    bool ok = runs_read(&runs, request->reports, &visitor, error);
    self->runs = runs.all;
    FOR_EACH (run, self->runs)
        causes_count_rules(&self->causes, *run);
    return ok;
}

bool scoreboard_make(Scoreboard *out, Arena *arena, const CompareRequest *request, Error *error)
{
    *out = (Scoreboard){.arena = arena};
    Judging self = {.board = out,
                    .request = request,
                    .causes = {.arena = arena,
                               .min_count = request->min_count,
                               .chains_runs = request->latest && !request->baselines.count}};
    bool is_read = read_inputs(&self, error);
    causes_release(&self.causes);
    if (!is_read)
        return false;
    add_columns(&self);
    RunList shown = {0};
    FOR_EACH (column, out->columns)
        LIST_PUSH(arena, &shown, column->run);
    FOR_EACH (run, out->baselines)
        LIST_PUSH(arena, &shown, *run);
    out->warnings = runs_warnings(arena, shown);
    FOR_EACH (column, out->columns) {
        Error gap;
        if (!run_check_metric(column->run, request->per, &gap))
            LIST_PUSH(arena, &out->warnings,
                      arena_format(arena, "%s, so --per gives it no rates", gap.message));
    }
    FOR_EACH (rule, self.causes.rules)
        if (!judge_rule(&self, rule, shown, error))
            return error_set(error, "cannot judge the rule '%s': %s", rule->text, error->message);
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
