#include "study/runs/window.h"

#include "report/formats/formats.h"
#include "report/json/json.h"
#include "report/read/read.h"
#include "study/runs/tally.h"

enum {
    DAY = 24 * 60 * 60,
    /* A quiet project's window seems to end at its last commit, so a few days' difference says nothing. */
    LEAST_DIFFERENCE = 7 * DAY,
    MOST_NAMED_TIPS = 3,
};

static int64_t field_time(const json_t *object, const char *key)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(field_text(object, key, ""), NULL);
    return time ? g_date_time_to_unix(time) : 0;
}

const char *date_text(Arena *arena, int64_t time)
{
    g_autoptr(GDateTime) date = time ? g_date_time_new_from_unix_utc(time) : NULL;
    g_autofree char *text = date ? g_date_time_format(date, "%F") : NULL;
    return text_copy(arena, text ? text : "");
}

static void add_ids(TextList *parts, Arena *arena, const char *word, TextList ids)
{
    TextList shown = {0};
    for (uint32_t i = 0; i < MIN(ids.count, MOST_NAMED_TIPS); i++)
        LIST_PUSH(arena, &shown, arena_format(arena, "%.8s", ids.items[i]));
    if (ids.count > shown.count)
        LIST_PUSH(arena, &shown, arena_format(arena, "and %u more", ids.count - MOST_NAMED_TIPS));
    if (ids.count > 0)
        LIST_PUSH(arena, parts, arena_format(arena, "%s %s", word, joined(arena, shown, " ")));
}

static const char *selection_text(const Window *self, Arena *arena, const json_t *selection)
{
    static const char *const dates[][2] = {{"since", "made since"},
                                           {"until", "made until"},
                                           {"landedSince", "landed since"},
                                           {"landedUntil", "landed until"}};
    TextList parts = {0}, revisions = field_texts(arena, selection, "revisions");
    FOR_EACH (revision, revisions)
        if (self->tips.count == 0 || !g_str_equal(*revision, self->tips.items[0]))
            LIST_PUSH(arena, &parts, *revision);
    if (json_is_true(json_object_get(selection, "all")))
        LIST_PUSH(arena, &parts, "all branches");
    add_ids(&parts, arena, "after", field_texts(arena, selection, "after"));
    add_ids(&parts, arena, "up to", self->tips);
    for (size_t i = 0; i < COUNT_OF(dates); i++)
        if (field_time(selection, dates[i][0]))
            LIST_PUSH(arena, &parts,
                      arena_format(arena, "%s %s", dates[i][1],
                                   date_text(arena, field_time(selection, dates[i][0]))));
    if (field_count(selection, "maxCount", 0))
        LIST_PUSH(arena, &parts, arena_format(arena, "the last %u", field_count(selection, "maxCount", 0)));
    if (self->first_parent)
        LIST_PUSH(arena, &parts, "first parents only");
    LIST_PUSH(arena, &parts, arena_format(arena, "--merges %s", field_text(selection, "merges", "skip")));
    return joined(arena, parts, ", ");
}

void window_set_selection(Window *self, Arena *arena, const json_t *selection)
{
    if (!json_is_object(selection))
        return;
    char *text = json_dumps(selection, JSON_COMPACT);
    self->selection = text_copy(arena, text);
    free(text);
    self->tips = field_texts(arena, selection, "tips");
    self->first_parent = json_is_true(json_object_get(selection, "firstParent"));
    self->goes_on = json_object_get(selection, "after");
    self->since = MAX(field_time(selection, "afterTime"),
                      MAX(field_time(selection, "since"), field_time(selection, "landedSince")));
    int64_t made = field_time(selection, "until"), landed = field_time(selection, "landedUntil");
    self->until = made && landed ? MIN(made, landed) : MAX(made, landed);
    self->tip_time = field_time(selection, "tipTime");
    self->text = selection_text(self, arena, selection);
}

/* A report names only first parents, but a merge comes right after the branch that it takes in. */
static void follow_tips(Window *self, Arena *arena, const json_t *commit)
{
    TextList *tips = &self->tips;
    const char *parent = field_text(commit, "parent", "");
    if (tips->count > 0 && commit_has_note(commit, MERGE_NOTE) &&
        !g_str_equal(tips->items[tips->count - 1], parent))
        tips->count--;
    if (tips->count > 0 && g_str_equal(tips->items[tips->count - 1], parent))
        tips->count--;
    if (*field_text(commit, "sha1", ""))
        LIST_PUSH(arena, tips, text_copy(arena, field_text(commit, "sha1", "")));
}

void window_add_commit(Window *self, Arena *arena, const json_t *commit)
{
    int64_t time = field_time(commit, "time");
    self->latest_time = MAX(self->latest_time, time);
    if (time && (!self->first_time || time < self->first_time))
        self->first_time = time;
    if (!self->selection && json_object_get(commit, "parent"))
        follow_tips(self, arena, commit);
}

json_t *window_json(const Window *self)
{
    Emitter out = {0};
    emit_object(&out, NULL);
    emit_texts(&out, "tips", self->tips);
    emit_time(&out, "firstTime", self->first_time);
    emit_time(&out, "latestTime", self->latest_time);
    emit_object_end(&out);
    return out.tree;
}

void window_read_json(Window *self, Arena *arena, const json_t *json)
{
    self->tips = field_texts(arena, json, "tips");
    self->first_time = field_time(json, "firstTime");
    self->latest_time = field_time(json, "latestTime");
}

int64_t window_tip_time(const Window *self)
{
    return MAX(self->tip_time, self->latest_time);
}

/* -1 if it is unknown. */
static int64_t window_length(const Window *self)
{
    int64_t start = self->since ? self->since : self->first_time;
    int64_t end = self->until ? self->until : window_tip_time(self);
    return start && end ? MAX(end - start, 0) : -1;
}

bool windows_differ(uint64_t days[2], const Window *a, const Window *b)
{
    /* Whole histories are as long as they are, and a job's runs are as far apart as its schedule says. */
    if ((!a->since && !b->since) || (a->goes_on && b->goes_on) ||
        (ABS(a->since - b->since) < DAY && ABS(a->until - b->until) < DAY))
        return false;
    int64_t lengths[2] = {window_length(a), window_length(b)};
    int64_t shorter = MIN(lengths[0], lengths[1]), longer = MAX(lengths[0], lengths[1]);
    for (int i = 0; i < 2; i++)
        days[i] = (uint64_t)(lengths[i] + DAY / 2) / DAY;
    return shorter >= 0 && longer > 2 * shorter && longer - shorter > LEAST_DIFFERENCE;
}
