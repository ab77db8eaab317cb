/* --help, made from the command and option tables. */
#pragma once

#include "cli/commands/commands.h"

#define PROGRAM_SUMMARY "say what was refactored in a git history of Java, Kotlin or Python"

typedef struct ExitMeaning {
    ExitStatus status;
    const char *meaning;
} ExitMeaning;

extern const ExitMeaning exit_meanings[4];
/* Every command takes it. */
extern const Option help_option;

/* The hidden command that prints the manual page and the completions. */
extern const Command generate_command;

/* RefactoringMiner's command lines, each with its meaning; ends with a zeroed one. */
extern const Example peer_usages[];

/* The list of commands if `command` is NULL. */
ExitStatus help_print(const Command *command, Error *error);
