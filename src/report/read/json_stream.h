/* Cuts a stream of JSON into values without building them all. jansson parses only whole documents, so
 * this finds where one value ends, by its brackets and quotes, and hands jansson just that. */
#pragma once

#include "base/error.h"
#include "report/files/files.h"

#include <glib.h>
#include <jansson.h>
#include <stdint.h>
#include <stdio.h>

enum {
    JSON_STREAM_BUFFER_SIZE = 1 << 16,
    MOST_REPORT_VALUE_BYTES = 1 << 30, /* of one commit, or one other field or line */
};

typedef struct JsonPosition {
    uint64_t offset;
    uint64_t line; /* from 1 */
} JsonPosition;

/* What parsing some text would cost. */
typedef struct JsonLoad {
    uint64_t bytes, weight;
    uint64_t string_bytes; /* of the last string */
} JsonLoad;

typedef struct JsonStream {
    Input input;
    JsonPosition position;
    size_t next, end; /* the unread part of `buffer` */
    GString *value;   /* the text of the value being taken */
    JsonLoad load;    /* of the values taken; zero it when they have been released */
    /* Lists under a key that ends so, its quote included, are taken as empty, unparsed. May be NULL. */
    const char *unwanted_key_end;
    char buffer[JSON_STREAM_BUFFER_SIZE];
} JsonStream;

/* Borrows the file, which may be compressed. Skips a UTF-8 byte order mark. */
void json_stream_start(JsonStream *self, FILE *file);
void json_stream_release(JsonStream *self);

/* The next character that is not white space, left unread; or EOF. */
int json_stream_peek(JsonStream *self);
/* Reads the next character if it is `expected`. */
bool json_stream_accept(JsonStream *self, char expected);
/* Fails with the reason why the next character is not the `wanted` thing. */
bool json_stream_unexpected(JsonStream *self, const char *wanted, Error *error);
/* The next value, which the caller releases; or NULL. */
json_t *json_stream_take(JsonStream *self, Error *error);
/* Passes over the next value unchecked. Returns false if the stream ends inside it. */
bool json_stream_skip(JsonStream *self);

/* Applies the limits of json_stream_take to a line that was read in another way. */
bool json_line_is_within_limits(const GString *line, Error *error);

/* The input must be one that can seek. */
bool json_stream_seek(JsonStream *self, JsonPosition earlier, Error *error);
