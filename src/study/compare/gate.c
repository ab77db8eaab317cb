#include "study/compare/gate.h"

#include "detect/findings/refactoring_type.h"
#include "report/formats/formats.h"
#include "study/mappings/mappings.h"

#include <inttypes.h>
#include <string.h>

enum {
    MAX_WHOLE_DIGITS = 12
};

static bool parse_metric(Rule *out, char *name, Error *error)
{
    static const struct {
        const char *name;
        Metric metric;
    } totals[] = {
        {"commits", METRIC_COMMITS},
        {"incomplete", METRIC_INCOMPLETE},
        {"refactorings", METRIC_REFACTORINGS},
        {"typeChanges", METRIC_TYPE_CHANGES},
        {"type changes", METRIC_TYPE_CHANGES},
        {"mappings", METRIC_MAPPINGS},
        {"invocationMappings", METRIC_MAPPINGS},
    };
    static const char category_prefix[] = "mappings:";

    if (!*name)
        return error_set(error, "it must start with what to count");
    out->is_known = true;
    for (size_t i = 0; i < COUNT_OF(totals); i++) {
        out->metric = totals[i].metric;
        if (g_ascii_strcasecmp(name, totals[i].name) == 0)
            return true;
    }
    RefactoringType type;
    bool is_category = g_ascii_strncasecmp(name, category_prefix, strlen(category_prefix)) == 0;
    const char *category =
        mapping_category_named(is_category ? g_strchug(name + strlen(category_prefix)) : name);
    if (is_category && !category)
        return error_set(error, "there is no such mapping category");
    out->metric = METRIC_REFACTORINGS;
    if (refactoring_named(&type, name)) {
        out->kind = refactoring_name(type);
    } else if (category) {
        out->metric = METRIC_MAPPINGS;
        out->kind = category;
    } else {
        out->kind = name;
        out->is_known = false;
    }
    return true;
}

static bool parse_comparison(Rule *out, const char **at, Error *error)
{
    static const struct {
        const char *sign;
        bool below, at, above;
    } comparisons[] = {
        {">=", false, true, true}, {"<=", true, true, false}, {"==", false, true, false},
        {"!=", true, false, true}, {">", false, false, true}, {"<", true, false, false},
        {"=", false, true, false},
    };
    for (size_t i = 0; i < COUNT_OF(comparisons); i++) {
        if (!g_str_has_prefix(*at, comparisons[i].sign))
            continue;
        out->fails_below = comparisons[i].below;
        out->fails_at = comparisons[i].at;
        out->fails_above = comparisons[i].above;
        *at += strlen(comparisons[i].sign);
        return true;
    }
    return error_set(error,
                     "it needs one of >, >=, <, <=, == and !=, in quotes so that the shell leaves it alone");
}

static bool parse_number(Rule *out, const char *at, Error *error)
{
    at += strspn(at, " ");
    bool is_signed = *at == '+' || *at == '-';
    bool is_negative = *at == '-';
    at += is_signed;
    size_t digits = strspn(at, "0123456789");
    if (!digits || digits > MAX_WHOLE_DIGITS)
        return error_set(error, "a number of up to %d digits must follow the comparison", MAX_WHOLE_DIGITS);
    for (; g_ascii_isdigit(*at); at++)
        out->thousandths = out->thousandths * 10 + (*at - '0') * 1000;
    if (*at == '.' && g_ascii_isdigit(at[1])) {
        at++;
        for (int worth = 100; worth && g_ascii_isdigit(*at); worth /= 10)
            out->thousandths += (*at++ - '0') * worth;
    }
    out->thousandths *= is_negative ? -1 : 1;

    at += strspn(at, " ");
    if (!*at)
        out->scale = is_signed ? SCALE_CHANGE : SCALE_COUNT;
    else if (strcmp(at, "%") == 0 && is_signed)
        out->scale = SCALE_CHANGE_PERCENT;
    else if (strcmp(at, "%") == 0)
        return error_set(error,
                         "a percentage is a change from the baseline, so it needs a sign, as in +20%%");
    else if (strcmp(at, "/1000") == 0 && !is_signed)
        out->scale = SCALE_PER_THOUSAND_COMMITS;
    else
        return error_set(error, "the number must look like 100, 2.5/1000, +5 or +20%%");
    return true;
}

bool rule_parse(Rule *out, Arena *arena, const char *text, Error *error)
{
    *out = (Rule){.text = text};
    const char *trimmed = g_strstrip(arena_text(arena, text, strlen(text)));
    const char *at = trimmed + strcspn(trimmed, "<>=!");
    char *name = g_strchomp(arena_text(arena, trimmed, (size_t)(at - trimmed)));
    if (parse_comparison(out, &at, error) && parse_metric(out, name, error) && parse_number(out, at, error))
        return true;
    return error_set(error, "cannot read the rule '%s': %s", text, error->message);
}

bool rule_needs_baseline(const Rule *self)
{
    return self->scale == SCALE_CHANGE || self->scale == SCALE_CHANGE_PERCENT;
}

uint64_t run_count(const Run *run, Metric metric, const char *kind)
{
    const Tally *tally = metric == METRIC_MAPPINGS ? &run->mappings : &run->refactorings;
    switch (metric) {
    case METRIC_COMMITS:
        return run->commits;
    case METRIC_INCOMPLETE:
        return run->incomplete + run->missing_shards;
    case METRIC_TYPE_CHANGES:
        return run->type_changes;
    default:
        return kind ? tally_count(tally, kind) : tally_total(tally);
    }
}

bool run_measures(const Run *run, Metric metric, const char *kind)
{
    if (metric != METRIC_REFACTORINGS)
        return metric == METRIC_COMMITS || !run->refactorings_only;
    FOR_EACH (type, run->types) {
        if (kind && g_ascii_strcasecmp(*type, kind) == 0)
            return true;
    }
    return !kind || !run->types.count;
}

static bool check_types(const Rule *self, const Run *run, TextList selected, Error *error)
{
    const char *kind = self->kind;
    if (!self->is_known && !run->refactorings_only && !tally_find(&run->refactorings, kind))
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

static bool check_measured(const Rule *self, const Run *run, TextList selected, Error *error)
{
    if (!run_measures(run, self->metric, NULL))
        return error_set(error, "%s holds refactorings only, and does not hold what the rule counts",
                         run->path);
    if (self->metric == METRIC_INCOMPLETE)
        return true;
    if (run->missing_shards)
        return error_set(error, "%s is one shard of %" PRIu64 "; join them with `refminer merge`", run->path,
                         run->missing_shards + 1);
    if (run->unmined)
        return error_set(error, "%" PRIu64 " of the %" PRIu64 " commits in %s could not be mined%s%s",
                         run->unmined, run->commits, run->path, run->unmined_reason ? ": " : "",
                         run->unmined_reason ? run->unmined_reason : "");
    return self->metric != METRIC_REFACTORINGS || check_types(self, run, selected, error);
}

bool rule_can_judge(const Rule *self, const Run *run, const Run *baseline, TextList selected, Error *error)
{
    if (!check_measured(self, run, selected, error))
        return false;
    if (!rule_needs_baseline(self))
        return true;
    if (strcmp(run->filters, baseline->filters) != 0)
        return error_set(error, "%s counts with %s, and its baseline %s with %s", run->path,
                         *run->filters ? run->filters : "no filter", baseline->path,
                         *baseline->filters ? baseline->filters : "no filter");
    return check_measured(self, baseline, selected, error);
}

GateResult rule_judge(const Rule *self, const Run *run, const Run *baseline)
{
    GateResult verdict = {.rule = self, .run = run, .count = run_count(run, self->metric, self->kind)};
    if (rule_needs_baseline(self)) {
        verdict.baseline = baseline;
        verdict.baseline_count = run_count(baseline, self->metric, self->kind);
    }

    /* The limit is a fraction of whole numbers, so that a count exactly at it is never off by rounding. */
    double number = (double)self->thousandths, old = (double)verdict.baseline_count;
    double numerator = number, denominator = 1000;
    if (self->scale == SCALE_PER_THOUSAND_COMMITS) {
        numerator = number * (double)MAX(run->commits, 1);
        denominator = 1000 * 1000;
    } else if (self->scale == SCALE_CHANGE) {
        numerator = old * 1000 + number;
    } else if (self->scale == SCALE_CHANGE_PERCENT) {
        numerator = old * (100 * 1000 + number);
        denominator = 100 * 1000;
    }
    int order = ORDER((double)verdict.count * denominator, numerator);
    verdict.limit = numerator / denominator;
    verdict.failed = order < 0 ? self->fails_below : order ? self->fails_above : self->fails_at;
    return verdict;
}
