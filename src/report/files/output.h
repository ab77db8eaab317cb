/* Where a command's result goes. A file is written beside its destination and renamed into place, so an
 * existing file is replaced only by a complete one. Devices and pipes are written directly. A file that
 * another run is writing is refused. A name that ends in .gz or .zst is written compressed. */
#pragma once

#include "base/error.h"
#include "report/files/compression.h"

#include <glib.h>
#include <stdint.h>
#include <stdio.h>

/* A zeroed output is closed. */
typedef struct Output {
    FILE *stream;   /* write with output_write */
    Codec *encoder; /* or NULL */
    bool in_frame;
    int write_error;   /* an errno value, or 0 */
    char *name;        /* for messages */
    char *destination; /* where `temporary` goes, with symbolic links followed */
    char *temporary;   /* NULL when writing directly */
    FILE *locked;      /* the file that `temporary` will replace, or NULL */
    size_t unsaved_bytes;
} Output;

/* `path` is NULL or "-" for standard output. */
bool output_open(Output *self, const char *path, Error *error);
/* Keeps other runs from the file, which is made if it is missing, so that it can be read before one of the
 * next two begins the writing. */
bool output_hold(Output *self, const char *path, Error *error);
/* Writes into the file itself, so that what was flushed survives a kill. Only its bytes from `start` to `end`
 * stay, and `heading` takes the place of those before them. If it has another length, they are copied. */
bool output_append(Output *self, const GString *heading, uint64_t start, uint64_t end, Error *error);
/* Writes beside the file, as output_open does. */
bool output_replace(Output *self, Error *error);
/* Returns false if any write so far has failed, which output_flush and output_finish then report. */
bool output_write(Output *self, const char *bytes, size_t size);
/* Makes this a place where a compressed file can be cut, and appended to. */
void output_end_frame(Output *self);
/* Returns false if any write so far has failed. */
bool output_flush(Output *self, Error *error);
/* Flushes, closes and moves the file into place. Either way the output is closed afterwards. */
bool output_finish(Output *self, Error *error);
/* Closes it and removes the temporary file. Does nothing to a closed output. */
void output_abandon(Output *self);

/* Makes a closed pipe end the process quietly, and an interrupt remove the temporary file first. */
void output_handle_signals(void);
