/* refminer generate, which `make install` calls. */
#include "cli/help/generate.h"

#include "cli/help/help.h"
#include "cli/options/options.h"

#include <string.h>

static const struct {
    const char *name;
    void (*generate)(GString *out);
} generators[] = {
    {"man", generate_manual},
    {"bash", generate_bash_completion},
    {"zsh", generate_zsh_completion},
    {"fish", generate_fish_completion},
};

static ExitStatus run(const Arguments *arguments, Error *error)
{
    const char *name = arguments->operands.items[0];
    for (size_t i = 0; i < COUNT_OF(generators); i++) {
        if (strcmp(name, generators[i].name) != 0)
            continue;
        g_autoptr(GString) text = g_string_new(NULL);
        generators[i].generate(text);
        return write_result(NULL, text, error) ? STATUS_DONE : STATUS_UNUSABLE;
    }
    error_set(error, "cannot generate '%s'; choose one of %s", name, generate_command.operands);
    return STATUS_UNUSABLE;
}

const Command generate_command = {
    .name = "generate",
    .operands = "man|bash|zsh|fish",
    .names_no_files = true,
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Print the manual page, or a shell's completion script",
    .hidden = true,
    .run = run,
};
