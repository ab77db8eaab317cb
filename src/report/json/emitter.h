/* Makes JSON a value at a time, either as compact text or as a jansson tree. A report's commits are emitted
 * as text: their trees would take most of the time of writing, and hundreds of megabytes for a wide commit.
 * The text has the bytes that json_append_to gives for the tree. */
#pragma once

#include "base/list.h"

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

enum {
    EMITTER_DEPTH = 12
};

/* Set `text` to append to it. A zeroed emitter builds `tree` instead, which the caller releases. */
typedef struct Emitter {
    GString *text;
    GPtrArray *pieces; /* or NULL. Once `text` is long, another takes its place, and is added here */
    bool needs_comma;
    json_t *tree;
    json_t *open[EMITTER_DEPTH]; /* the tree's unfinished objects and lists */
    unsigned depth;
} Emitter;

/* `key` is NULL for an item of a list, and for the outermost value. */
void emit_object(Emitter *self, const char *key);
void emit_object_end(Emitter *self);
void emit_list(Emitter *self, const char *key);
void emit_list_end(Emitter *self);
/* In text, these put each item of a list on a line of its own, and its end on another. */
void emit_line(Emitter *self);
void emit_lines_end(Emitter *self);
/* Null for NULL; else as json_text has it. */
void emit_text(Emitter *self, const char *key, const char *text);
void emit_texts(Emitter *self, const char *key, TextList texts);
void emit_integer(Emitter *self, const char *key, int64_t number);
/* 95 as 0.95. */
void emit_share(Emitter *self, const char *key, int percent);
void emit_boolean(Emitter *self, const char *key, bool value);
/* Seconds, as ISO 8601 in UTC. 0 stands for an unknown time, and gives null. */
void emit_time(Emitter *self, const char *key, int64_t time);
/* Takes the reference. */
void emit_tree(Emitter *self, const char *key, json_t *value);
/* Each field of `object`, into the object that is open. */
void emit_fields(Emitter *self, const json_t *object);

/* These two leave the field out for NULL or false. */
void emit_text_if_given(Emitter *self, const char *key, const char *text);
void emit_flag(Emitter *self, const char *key, bool value);
