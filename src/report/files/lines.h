/* Reads a file, compressed or not, a line at a time, within a limit. A read that fails is never taken for
 * the end. */
#pragma once

#include "base/error.h"
#include "base/list.h"
#include "report/files/input.h"

#include <glib.h>
#include <stdint.h>

typedef struct LineReader {
    Input input;
    GIConv converter; /* or NULL */
    GString *unconverted;
    size_t limit;    /* on a line's bytes */
    GString *line;   /* with its line break, if it has one; empty at the end of the file */
    uint64_t number; /* of that line, from 1 */
    size_t next, end;
    char buffer[1 << 16];
} LineReader;

/* The path "-" is standard input. With an `encoding`, lines are converted from it. Close it in any case. */
bool lines_open(LineReader *self, const char *path, const char *encoding, size_t limit, Error *error);
/* An error names the line, but not the file. */
bool lines_next(LineReader *self, Error *error);
void lines_close(LineReader *self);

/* Appends each line of a file that is not blank, without the white space around it. */
bool read_list_file(TextList *out, Arena *arena, const char *path, Error *error);

/* Appends what was read to `text`. Unlike GLib, it survives a lack of memory. */
bool append_within_limit(GString *text, const char *more, size_t length, size_t limit, Error *error);
