/* Where a command's result goes. A file is written beside its destination and renamed into place, so an
 * existing file is replaced only by a complete one. Devices and pipes are written directly. A file that
 * another run is writing is refused. */
#pragma once

#include "base/error.h"

#include <stdint.h>
#include <stdio.h>

/* A zeroed output is closed. */
typedef struct Output {
    FILE *stream;
    char *name;        /* for messages */
    char *destination; /* where `temporary` goes, with symbolic links followed */
    char *temporary;   /* NULL when writing directly */
    FILE *locked;      /* the file that `temporary` will replace, or NULL */
} Output;

/* `path` is NULL or "-" for standard output. */
bool output_open(Output *self, const char *path, Error *error);
/* Keeps other runs from the file, which is made if it is missing, so that it can be read before one of the
 * next two begins the writing. */
bool output_hold(Output *self, const char *path, Error *error);
/* Writes into the file itself, after its first `kept` bytes, so that what was flushed survives a kill. */
bool output_append(Output *self, uint64_t kept, Error *error);
/* Writes beside the file, as output_open does. */
bool output_replace(Output *self, Error *error);
/* Returns false if any write so far has failed. */
bool output_flush(Output *self, Error *error);
/* Flushes, closes and moves the file into place. Either way the output is closed afterwards. */
bool output_finish(Output *self, Error *error);
/* Closes it and removes the temporary file. Does nothing to a closed output. */
void output_abandon(Output *self);

/* Makes a closed pipe end the process quietly, and an interrupt remove the temporary file first. */
void output_handle_signals(void);
