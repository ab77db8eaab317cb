/* Runs the user's own git, which knows their credentials, proxies and transports. No shell is involved. */
#pragma once

#include "base/error.h"

#include <stdint.h>

typedef struct GitCommand {
    const char *git_folder;
    const char *const *words;   /* NULL ends them */
    uint64_t silent_seconds;    /* it is stopped when it has written nothing for so long; 0 for no limit */
    const char *const *secrets; /* that must not reach the error; NULL, or a list that NULL ends */
} GitCommand;

#define GIT_WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The error is git's own complaint. Nothing that git writes reaches the user otherwise. */
bool git_command_run(const GitCommand *self, Error *error);
