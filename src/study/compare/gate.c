#include "study/compare/gate.h"

#include <inttypes.h>
#include <string.h>

static bool check_types(const GateCondition *self, const Run *run, TextList selected, Error *error)
{
    const char *kind = self->kind;
    if (!self->is_known && !run->refactorings_only &&
        !tally_find(&run->measures[METRIC_REFACTORINGS].kinds, kind))
        return error_set(error, "%s is from %s, which does not detect %s", run->path, run->tool, kind);
    if (!kind && !selected.count && run->types.count)
        return error_set(error, "%s counts only some refactoring types, such as %s; name them with --type",
                         run->path, run->types.items[0]);
    TextList counted_types = kind ? (TextList){&kind, 1, 1} : selected;
    FOR_EACH (type, counted_types) {
        if (!run_measures(run, METRIC_REFACTORINGS, *type))
            return error_set(error, "%s was made with a --type that leaves out %s", run->path, *type);
    }
    return true;
}

bool run_check_metric(const Run *run, Metric metric, Error *error)
{
    if (run_measures(run, metric, NULL))
        return true;
    if (metric == METRIC_ACROSS)
        return error_set(error, "%s was mined without --across", run->path);
    return error_set(error, "%s does not hold a count of %s, as it is from %s", run->path,
                     metric_names[metric].key, run->tool);
}

static bool check_measured(const GateCondition *self, const Run *run, TextList selected, Error *error)
{
    if (self->metric == METRIC_INCOMPLETE)
        return run_check_metric(run, self->metric, error);
    if (run->missing_shards)
        return error_set(error, "%s is one shard of %" PRIu64 "; join them with `refminer merge`", run->path,
                         run->missing_shards + 1);
    if (run->unmined)
        return error_set(error, "%" PRIu64 " of the %" PRIu64 " commits in %s could not be mined%s%s",
                         run->unmined, run_count(run, METRIC_COMMITS, NULL), run->path,
                         run->unmined_reason ? ": " : "", run->unmined_reason ? run->unmined_reason : "");
    bool has_types = self->metric == METRIC_REFACTORINGS || self->metric == METRIC_ACROSS;
    return (!has_types || check_types(self, run, selected, error)) &&
           run_check_metric(run, self->metric, error) &&
           (self->scale != SCALE_RATE || run_check_metric(run, self->per, error));
}

static bool check_alike(const Run *run, const Run *baseline, Error *error)
{
    if (strcmp(run->filters, baseline->filters) != 0)
        return error_set(error, "%s counts with %s, and its baseline %s with %s", run->path,
                         *run->filters ? run->filters : "the default filters and merges", baseline->path,
                         *baseline->filters ? baseline->filters : "the default filters and merges");
    const Window *new = &run->window, *old = &baseline->window;
    return !new->selection || !old->selection || new->first_parent == old->first_parent ||
           error_set(
               error,
               "%s and its baseline %s treat merges differently: only one was mined with --first-parent",
               run->path, baseline->path);
}

bool gate_can_judge(const GateRule *rule, const Run *run, const Run *baseline, TextList selected,
                    Error *error)
{
    FOR_EACH (condition, rule->conditions) {
        if (!check_measured(condition, run, selected, error) ||
            (condition_needs_baseline(condition) &&
             !(check_alike(run, baseline, error) && check_measured(condition, baseline, selected, error))))
            return false;
        if (condition_needs_baseline(condition) && !runs_read_alike(run, baseline, condition->metric))
            return error_set(error, "%s and its baseline %s were not mined with the same --language",
                             run->path, baseline->path);
        if (condition_needs_baseline(condition) && !runs_count_alike(run, baseline, condition->metric))
            return error_set(
                error,
                "the rewrite rules of its baseline %s were counted with another --min-count, or only one "
                "of the two was mined with templates",
                baseline->path);
    }
    return true;
}

static GateReading read_condition(const GateCondition *self, const Run *run, const Run *baseline)
{
    GateReading reading = {.condition = self, .count = run_count(run, self->metric, self->kind)};
    if (condition_needs_baseline(self)) {
        reading.count = run_count_beside(run, baseline, self->metric, self->kind);
        reading.baseline_count = run_count_beside(baseline, run, self->metric, self->kind);
    }

    /* The limit is a fraction of whole numbers, so that a count exactly at it is never off by rounding. */
    double number = (double)self->thousandths, old = (double)reading.baseline_count;
    double numerator = number, denominator = 1000;
    if (self->scale == SCALE_RATE) {
        uint64_t base = run_count(run, self->per, NULL);
        numerator = number * (double)(base ? base : 1);
        denominator = 1000 * 1000;
    } else if (self->scale == SCALE_CHANGE) {
        numerator = old * 1000 + number;
    } else if (self->scale == SCALE_CHANGE_PERCENT) {
        numerator = old * (100 * 1000 + number);
        denominator = 100 * 1000;
    }
    int order = ORDER((double)reading.count * denominator, numerator);
    reading.limit = numerator / denominator;
    reading.holds = order < 0 ? self->holds_below : order ? self->holds_above : self->holds_at;
    return reading;
}

GateResult gate_judge(Arena *arena, const GateRule *rule, const Run *run, const Run *baseline)
{
    GateResult verdict = {.rule = rule,
                          .run = run,
                          .baseline = gate_rule_needs_baseline(rule) ? baseline : NULL,
                          .failed = true};
    FOR_EACH (condition, rule->conditions) {
        GateReading reading = read_condition(condition, run, baseline);
        verdict.failed &= reading.holds;
        LIST_PUSH(arena, &verdict.readings, reading);
    }
    return verdict;
}
