#include "study/compare/rule.h"

#include "detect/findings/refactoring_type.h"
#include "mine/across/across.h"
#include "study/mappings/mappings.h"

#include <glib.h>
#include <string.h>

enum {
    MAX_WHOLE_DIGITS = 12
};

/* Takes the words, in any case, and the spaces after them. */
static bool accept_words(const char **at, const char *words)
{
    size_t length = strlen(words);
    if (g_ascii_strncasecmp(*at, words, length) != 0 || g_ascii_isalnum((*at)[length]))
        return false;
    *at += length + strspn(*at + length, " ");
    return true;
}

/* One of a metric's names, as in "typeChanges", "type changes" or "invocationMappings". */
static bool accept_metric(Metric *out, const char **at)
{
    for (*out = 0; *out < METRIC_COUNT; (*out)++) {
        const MetricNames *names = &metric_names[*out];
        if (accept_words(at, names->title) || accept_words(at, names->key) ||
            (names->list && accept_words(at, names->list)))
            return true;
    }
    return false;
}

static bool parse_kind(GateCondition *out, const char *name, Error *error)
{
    RefactoringType type;
    if (out->metric == METRIC_MAPPINGS)
        return (out->kind = mapping_category_named(name)) ||
               error_set(error, "there is no such mapping category");
    if (out->metric == METRIC_ACROSS)
        return (out->kind = across_type_named(name)) || error_set(error, "--across finds no such type");
    if (out->metric != METRIC_REFACTORINGS)
        return error_set(error, "%s has no kinds", metric_names[out->metric].key);
    out->is_known = refactoring_named(&type, name);
    out->kind = out->is_known ? refactoring_name(type) : name;
    return true;
}

static bool parse_metric(GateCondition *out, const char *name, Error *error)
{
    if (!*name)
        return error_set(error, "it must start with what to count");
    out->is_known = true;
    const char *rest = name;
    if (accept_metric(&out->metric, &rest) && (!*rest || *rest == ':'))
        return !*rest || parse_kind(out, rest + 1 + strspn(rest + 1, " "), error);
    RefactoringType type;
    out->metric = refactoring_named(&type, name) ? METRIC_REFACTORINGS
                  : mapping_category_named(name) ? METRIC_MAPPINGS
                  : across_type_named(name)      ? METRIC_ACROSS
                                                 : METRIC_REFACTORINGS;
    return parse_kind(out, name, error);
}

static bool parse_comparison(GateCondition *out, const char **at, Error *error)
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
        out->holds_below = comparisons[i].below;
        out->holds_at = comparisons[i].at;
        out->holds_above = comparisons[i].above;
        *at += strlen(comparisons[i].sign);
        return true;
    }
    return error_set(error,
                     "it needs one of >, >=, <, <=, == and !=, in quotes so that the shell leaves it alone");
}

static bool parse_number(GateCondition *out, const char **rest, Error *error)
{
    const char *at = *rest + strspn(*rest, " ");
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

    *rest = at + strspn(at, " ");
    out->scale = is_signed ? SCALE_CHANGE : SCALE_COUNT;
    if (accept_words(rest, "%")) {
        out->scale = SCALE_CHANGE_PERCENT;
        return is_signed ||
               error_set(error,
                         "a percentage is a change from the baseline, so it needs a sign, as in +20%%");
    }
    if (is_signed || !accept_words(rest, "/1000"))
        return true;
    out->scale = SCALE_RATE;
    if (!accept_metric(&out->per, rest))
        out->per = METRIC_COMMITS;
    return out->per <= METRIC_LINES ||
           error_set(error, "a rate is per 1000 commits, source commits or lines");
}

static bool parse_condition(GateCondition *out, Arena *arena, const char **at, Error *error)
{
    const char *start = *at;
    *at += strcspn(*at, "<>=!");
    char *name = g_strchomp(arena_text(arena, start, (size_t)(*at - start)));
    if (!parse_comparison(out, at, error) || !parse_metric(out, name, error) || !parse_number(out, at, error))
        return false;
    out->text = g_strchomp(arena_text(arena, start, (size_t)(*at - start)));
    return true;
}

/* "and" is looked for only after a number, since it is in names too, as in "Move And Rename Method". */
static bool parse_conditions(GateRule *out, Arena *arena, const char *at, Error *error)
{
    do {
        GateCondition condition = {0};
        if (!parse_condition(&condition, arena, &at, error))
            return false;
        LIST_PUSH(arena, &out->conditions, condition);
    } while (accept_words(&at, "and"));
    if (accept_words(&at, "in"))
        return *(out->project = at) || error_set(error, "a project's name must follow 'in'");
    return !*at ||
           error_set(
               error,
               "the number must look like 100, 2.5/1000, +5 or +20%%, and only 'and' or 'in' may follow it");
}

bool gate_rule_parse(GateRule *out, Arena *arena, const char *text, Error *error)
{
    *out = (GateRule){.text = text};
    return parse_conditions(out, arena, g_strstrip(text_copy(arena, text)), error) ||
           error_set(error, "cannot read the rule '%s': %s", text, error->message);
}

bool condition_needs_baseline(const GateCondition *self)
{
    return self->scale == SCALE_CHANGE || self->scale == SCALE_CHANGE_PERCENT;
}

bool gate_rule_needs_baseline(const GateRule *self)
{
    FOR_EACH (condition, self->conditions)
        if (condition_needs_baseline(condition))
            return true;
    return false;
}

bool gate_rule_is_for(const GateRule *self, const Run *run)
{
    if (!self->project || g_str_equal(self->project, run->project) ||
        g_str_equal(self->project, run->identity.name))
        return true;
    g_autofree char *origin = g_strconcat("/", run->identity.origin, NULL),
                    *end = g_strconcat("/", self->project, NULL);
    return strchr(self->project, '/') && g_str_has_suffix(origin, end);
}
