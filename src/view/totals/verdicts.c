#include "view/totals/verdicts.h"

#include "report/json/json.h"

#include <inttypes.h>
#include <string.h>

enum {
    CAUSES_SHOWN = 5
};

static const char *basis_text(const GateReading *reading, const Run *run, Arena *arena)
{
    const GateCondition *condition = reading->condition;
    if (condition_needs_baseline(condition))
        return arena_format(arena, ", from the baseline's %" PRIu64, reading->baseline_count);
    if (condition->scale != SCALE_RATE)
        return "";
    return arena_format(
        arena, ", for %s",
        counted(arena, run_count(run, condition->per, NULL), metric_names[condition->per].noun));
}

static bool count_alike(const GateCondition *a, const GateCondition *b)
{
    return a->metric == b->metric && g_strcmp0(a->kind, b->kind) == 0;
}

/* Neighbouring conditions on one count are told together: "52; the limits are 22.8 and 24". */
static const GateReading *append_readings(GString *out, const GateResult *verdict, const GateReading *first,
                                          Arena *arena)
{
    const GateReading *next = first, *end = verdict->readings.items + verdict->readings.count;
    TextList limits = {0};
    const char *bases[2] = {"", ""};
    for (; next < end && count_alike(next->condition, first->condition); next++) {
        char limit[G_ASCII_DTOSTR_BUF_SIZE];
        LIST_PUSH(arena, &limits,
                  text_copy(arena, g_ascii_formatd(limit, sizeof limit, "%.12g", next->limit)));
        if (next->condition->scale != SCALE_COUNT)
            bases[next->condition->scale == SCALE_RATE] = basis_text(next, verdict->run, arena);
    }
    const GateCondition *condition = first->condition;
    g_string_append_printf(out, "%" PRIu64, first->count);
    if (limits.count < verdict->readings.count)
        g_string_append_printf(out, " %s",
                               condition->kind ? condition->kind : metric_names[condition->metric].key);
    g_string_append_printf(out, "; the %s %s%s%s", limits.count > 1 ? "limits are" : "limit is",
                           joined(arena, limits, " and "), bases[0], bases[1]);
    return next;
}

const char *verdict_text(const GateResult *verdict, Arena *arena)
{
    g_autoptr(GString) text = g_string_new(verdict->run->label);
    const GateReading *first = verdict->readings.items;
    for (const GateReading *next = first; next < first + verdict->readings.count;)
        next = append_readings(g_string_append(text, next == first ? " has " : ". It has "), verdict, next,
                               arena);
    return text_copy(arena, text->str);
}

const char *cause_text(const Cause *cause, Arena *arena)
{
    const char *commit = *cause->sha ? cause->sha : "the change", *space = *cause->url ? " " : "";
    if (cause->before)
        return arena_format(arena, "%" PRIu64 " of %s -> %s, most in %.12s%s%s", cause->count, cause->before,
                            cause->after, commit, space, cause->url);
    return arena_format(arena, "%.12s adds %" PRIu64 ": %s%s%s", commit, cause->count, cause->message, space,
                        cause->url);
}

static void emit_reading(Emitter *out, const GateReading *reading)
{
    emit_integer(out, "count", (int64_t)reading->count);
    emit_tree(out, "baseline",
              condition_needs_baseline(reading->condition) ? json_integer((json_int_t)reading->baseline_count)
                                                           : json_null());
    emit_tree(out, "limit", json_real(reading->limit));
}

static void emit_causes(Emitter *out, const char *key, CauseList causes)
{
    emit_list(out, key);
    FOR_EACH (cause, causes) {
        emit_object(out, NULL);
        emit_text_if_given(out, "before", cause->before);
        emit_text_if_given(out, "after", cause->after);
        emit_text(out, "sha1", cause->sha);
        emit_integer(out, "count", (int64_t)cause->count);
        emit_text(out, "message", cause->message);
        emit_text(out, "url", cause->url);
        emit_object_end(out);
    }
    emit_list_end(out);
}

static void emit_verdict(Emitter *out, const GateResult *verdict)
{
    emit_object(out, NULL);
    emit_text(out, "rule", verdict->rule->text);
    emit_text(out, "project", verdict->run->label);
    emit_boolean(out, "passed", !verdict->failed);
    emit_reading(out, verdict->readings.items);
    emit_list(out, "conditions");
    FOR_EACH (reading, verdict->readings) {
        emit_object(out, NULL);
        emit_text(out, "condition", reading->condition->text);
        emit_boolean(out, "holds", reading->holds);
        emit_reading(out, reading);
        emit_object_end(out);
    }
    emit_list_end(out);
    emit_causes(out, "causes", verdict->blame.commits);
    emit_causes(out, "rewrites", verdict->blame.rewrites);
    emit_object_end(out);
}

json_t *verdicts_json(GateResultList verdicts)
{
    Emitter out = {0};
    emit_list(&out, NULL);
    FOR_EACH (verdict, verdicts)
        emit_verdict(&out, verdict);
    emit_list_end(&out);
    return out.tree;
}

/* The address comes from a report, so it is a link only if nothing in it could end one. */
static void append_commit_link(GString *out, const char *sha, const char *url, Arena *arena)
{
    bool is_link = g_str_has_prefix(url, "https://") &&
                   !url[strspn(url, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS ":/._~%-")];
    g_string_append(out, is_link ? "[" : "");
    escape_markdown_code(out, *sha ? arena_format(arena, "%.12s", sha) : "the change", FALSE);
    if (is_link)
        g_string_append_printf(out, "](%s)", url);
}

static void append_cause_markdown(GString *out, const Cause *cause, Arena *arena)
{
    if (cause->before) {
        g_string_append_printf(out, "%" PRIu64 " of ", cause->count);
        escape_markdown_code(out, cause->before, FALSE);
        escape_markdown_code(g_string_append(out, " → "), cause->after, FALSE);
        append_commit_link(g_string_append(out, ", most in "), cause->sha, cause->url, arena);
    } else {
        append_commit_link(out, cause->sha, cause->url, arena);
        g_string_append_printf(out, " adds %" PRIu64 ": ", cause->count);
        escape_markdown(out, cause->message);
    }
}

static void write_causes(GString *out, const char *heading, CauseList causes, Format format, Arena *arena)
{
    if (causes.count == 0)
        return;
    (format == FORMAT_TEXT ? escape_terminal : escape_markdown)(g_string_append_c(out, '\n'), heading);
    g_string_append(out, format == FORMAT_TEXT ? "\n" : "\n\n");
    for (uint32_t i = 0; i < MIN(causes.count, CAUSES_SHOWN); i++) {
        if (format == FORMAT_TEXT)
            escape_terminal(g_string_append(out, "  "), cause_text(&causes.items[i], arena));
        else
            append_cause_markdown(g_string_append(out, "- "), &causes.items[i], arena);
        g_string_append_c(out, '\n');
    }
}

static void write_blame(GString *out, const GateResult *verdict, Format format, Arena *arena)
{
    const GateCondition *condition = caused_condition(verdict->rule);
    if (!condition)
        return;
    const char *what = condition->metric == METRIC_RULES ? "instances of those rewrite rules"
                       : condition->kind                 ? condition->kind
                                                         : metric_names[condition->metric].key;
    write_causes(out, arena_format(arena, "The commits of %s with the most %s:", verdict->run->label, what),
                 verdict->blame.commits, format, arena);
    write_causes(out, "The rewrite rules with the most instances:", verdict->blame.rewrites, format, arena);
}

void verdicts_write(GString *out, GateResultList verdicts, Format format, Arena *arena)
{
    static const GridColumn columns[] = {{"Gate", CELL_CODE}, {"Verdict", CELL_TEXT}, {"Why", CELL_TEXT}};
    Grid grid = {.arena = arena};
    grid_add_columns(&grid, columns, COUNT_OF(columns));
    FOR_EACH (verdict, verdicts) {
        grid_add(&grid, verdict->rule->text);
        grid_add(&grid, verdict->failed ? "FAILED" : "passed");
        grid_add(&grid, verdict_text(verdict, arena));
    }
    grid_write(out, &grid, format);
    FOR_EACH (verdict, verdicts)
        write_blame(out, verdict, format, arena);
}
