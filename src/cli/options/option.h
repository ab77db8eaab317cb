/* Options are constant data. Parsing, --help, the manual page and the shell completions all read the same
 * tables, and a command asks for a value by its option's address. */
#pragma once

#include "base/error.h"
#include "base/list.h"

typedef enum OptionKind {
    OPTION_FLAG,
    OPTION_TEXT,
    OPTION_PATH,        /* a file or folder */
    OPTION_CHOICE,      /* one of the words in `value`, which are joined by '|' */
    OPTION_NUMBER,      /* whole, and at least `least`; may end in K, M or G (powers of 1,024) */
    OPTION_FRACTION,    /* above 0, at most 1 */
    OPTION_REFACTORING, /* the name of a refactoring type */
} OptionKind;

typedef struct Option {
    const char *name; /* without the dashes */
    char letter;      /* or 0 */
    OptionKind kind;
    const char *value; /* its placeholder, as in "FILE"; NULL for a flag */
    const char *help;  /* one sentence, which gives the default if there is one */
    bool repeats;      /* every value counts; otherwise the last one does */
    bool is_output;    /* the path is written, where any other is read */
    bool reads_stdin;
    bool holds_sides; /* the path is a repository, and makes the operands revisions of it */
    uint64_t least;
} Option;

typedef struct OptionGroup {
    const char *title;
    const Option *const *options; /* ends with NULL */
} OptionGroup;

#define OPTIONS(...) ((const Option *const[]){__VA_ARGS__, NULL})
#define OPTION_GROUPS(...) ((const OptionGroup *const[]){__VA_ARGS__, NULL})

typedef struct GivenOption {
    const Option *option;
    const char *value;
} GivenOption;

/* A command line whose values have all been checked against their kinds. */
typedef struct Arguments {
    Arena *arena; /* lasts until the command returns; for its use too */
    TextList operands;
    LIST(GivenOption) given;
} Arguments;

/* `words[0]` is the command's name. `groups` ends with NULL. */
bool arguments_parse(Arguments *out, Arena *arena, const OptionGroup *const *groups, int count, char **words,
                     Error *error);

bool option_given(const Arguments *arguments, const Option *option);
/* NULL if it was not given. */
const char *option_text(const Arguments *arguments, const Option *option);
TextList option_texts(const Arguments *arguments, const Option *option);
uint64_t option_number(const Arguments *arguments, const Option *option, uint64_t otherwise);
double option_fraction(const Arguments *arguments, const Option *option, double otherwise);
/* The place of `word` among a choice's words, from 0; -1 if it is not one of them. */
int option_choice_index(const Option *option, const char *word);
