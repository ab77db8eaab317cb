/* The part of a history that a report covers, from its `selection`. */
#pragma once

#include "base/list.h"

#include <jansson.h>
#include <stdbool.h>

/* Times are in seconds, and 0 where they are unknown. */
typedef struct Window {
    const char *selection; /* as JSON; NULL in a report that records none */
    const char *text;      /* the same in words */
    TextList tips;         /* as recorded, else the commits that have no child in the report */
    bool first_parent;
    bool goes_on;         /* from an earlier run */
    int64_t since, until; /* as asked for */
    int64_t tip_time;
    int64_t first_time, latest_time; /* of its commits */
} Window;

/* `selection` may be NULL. */
void window_set_selection(Window *self, Arena *arena, const json_t *selection);
void window_add_commit(Window *self, Arena *arena, const json_t *commit);
/* For saved counts: what a window has besides its selection. */
json_t *window_json(const Window *self);
void window_read_json(Window *self, Arena *arena, const json_t *json);
/* The time of its newest commit or tip. It orders runs, where a date that one was asked to end at does not.
 */
int64_t window_tip_time(const Window *self);
/* "2024-05-01"; "" for 0. */
const char *date_text(Arena *arena, int64_t time);
/* Whether one is so much longer that their counts mislead. If so, sets their lengths. */
bool windows_differ(uint64_t days[2], const Window *a, const Window *b);
