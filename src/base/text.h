/* The one way from a file's bytes to text. No encoding is ever guessed. */
#pragma once

#include "base/arena.h"
#include "base/error.h"
#include "base/list.h"

#include <glib.h>
#include <stdint.h>
#include <string.h>

typedef struct Bytes {
    const char *data; /* followed by a NUL */
    size_t length;
} Bytes;

/* Reads any file that can be opened, a pipe too; "-" is standard input. Fails if it has more than `limit`
 * bytes, without reading further. */
bool read_whole_file(Bytes *out, Arena *arena, const char *path, size_t limit, Error *error);

/* 3 if the bytes start with UTF-8's byte order mark, else 0. For what is read piece by piece. */
size_t byte_order_mark_length(const char *bytes, size_t length);
/* Converts from `encoding` if there is one, drops a byte order mark and a final Ctrl-Z, and turns every
 * line ending into LF. `text` must be in `arena`, and may be overwritten. Fails for what is no text. */
bool text_prepare(Bytes *text, Arena *arena, const char *encoding, Error *error);

/* How many bytes two texts share at their starts. */
size_t text_shared_head(Bytes a, Bytes b);

/* How many bytes two texts share at their starts, and then at their ends. */
typedef struct SharedEnds {
    size_t head, tail;
} SharedEnds;

SharedEnds text_shared_ends(Bytes a, Bytes b);

/* Eight bytes at a time, where GLib takes one. */
bool text_is_ascii(const char *text, size_t length);
/* The UTF-16 units that the bytes stand for. A byte that is not UTF-8 counts as one. */
uint32_t text_width(const char *text, size_t length);

/* Where that many more bytes, and a NUL, may be written. text_end_at then says how many were. */
static inline char *text_room(GString *text, size_t size)
{
    const size_t length = text->len;
    if (length + size >= text->allocated_len)
        g_string_truncate(g_string_set_size(text, length + size), length);
    return text->str + length;
}

static inline void text_end_at(GString *text, char *end)
{
    text->len = (size_t)(end - text->str);
    *end = '\0';
}

/* For pieces of a few bytes, where g_string_append_len costs several times their copy. */
static inline void append_bytes(GString *text, const char *bytes, size_t size)
{
    text_end_at(text, (char *)memcpy(text_room(text, size), bytes, size) + size);
}

bool texts_hold(TextList texts, const char *text);

/* For LIST_SORT and bsearch on a TextList. */
static inline int texts_compare(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Of "a.b.C", "C". */
static inline const char *last_name(const char *qualified)
{
    const char *dot = strrchr(qualified, '.');
    return dot ? dot + 1 : qualified;
}

/* Of "a/b/C.java", "C.java". */
static inline const char *last_in_path(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* Any byte outside ASCII counts as a letter, so that a name survives in whatever encoding. */
static inline bool is_identifier_byte(char byte)
{
    return g_ascii_isalnum(byte) || byte == '_' || (unsigned char)byte >= 0x80;
}

/* Java's names may hold `$` too. */
static inline bool is_name_byte(char byte)
{
    return is_identifier_byte(byte) || byte == '$';
}
