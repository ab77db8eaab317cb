/* Completion scripts. Each offers the commands, a command's options, the values of choices, the names of
 * refactoring types, and files for operands and paths. */
#include "cli/help/generate.h"
#include "cli/help/help.h"
#include "detect/findings/refactoring_type.h"

#include <string.h>

typedef void CommandWriter(GString *out, const Command *command);
typedef void OptionWriter(GString *out, const Command *command, const Option *option);

static void append_commands(GString *out, CommandWriter *write)
{
    for (const Command *const *command = commands; *command; command++)
        if (!(*command)->hidden)
            write(out, *command);
}

static void append_options(GString *out, const Command *command, OptionWriter *write)
{
    for (const OptionGroup *const *group = command->groups; group && *group; group++)
        for (const Option *const *option = (*group)->options; *option; option++)
            write(out, command, *option);
    write(out, command, &help_option);
}

/* Puts a backslash before each character of `text` that is in `special`. */
static void append_escaped(GString *out, const char *text, const char *special)
{
    for (const char *at = text; *at; at++) {
        if (strchr(special, *at))
            g_string_append_c(out, '\\');
        g_string_append_c(out, *at);
    }
}

static void append_choices(GString *out, const Option *option)
{
    g_autofree char *words = g_strdelimit(g_strdup(option->value), "|", ' ');
    g_string_append(out, words);
}

static void append_type_names(GString *out)
{
    for (RefactoringType type = 0; type < REFACTORING_TYPE_COUNT; type++)
        g_string_append_printf(out, " \\\n    '%s'", refactoring_name(type));
}

static void bash_command_name(GString *out, const Command *command)
{
    g_string_append_printf(out, " %s", command->name);
}

static void bash_option_name(GString *out, const Command *command G_GNUC_UNUSED, const Option *option)
{
    g_string_append_printf(out, " --%s", option->name);
}

static void bash_option_values(GString *out, const Command *command G_GNUC_UNUSED, const Option *option)
{
    if (option->kind == OPTION_FLAG || option->kind == OPTION_PATH)
        return;
    g_string_append_printf(out, "        --%s", option->name);
    if (option->letter)
        g_string_append_printf(out, " | -%c", option->letter);
    g_string_append(out, ") _refminer_offer ");
    if (option->kind == OPTION_CHOICE)
        append_choices(out, option);
    else if (option->kind == OPTION_REFACTORING)
        g_string_append(out, "\"${_refminer_types[@]}\"");
    g_string_append(out, " ;;\n");
}

static void bash_command(GString *out, const Command *command)
{
    g_string_append_printf(out, "    %s)\n        case $previous in\n", command->name);
    append_options(out, command, bash_option_values);
    g_string_append(out, "        *) [[ $word != -* ]] || _refminer_offer");
    append_options(out, command, bash_option_name);
    g_string_append(out, " ;;\n        esac\n        ;;\n");
}

void generate_bash_completion(GString *out)
{
    g_string_append(out, "# bash completion for refminer\n\n_refminer_types=(");
    append_type_names(out);
    g_string_append(out, ")\n\n"
                         "# Offers the arguments that begin with the caller's $word, and no files.\n"
                         "_refminer_offer() {\n"
                         "    compopt +o default 2>/dev/null\n"
                         "    local each typed=${word//[\\\\\\\"\\']/}\n"
                         "    for each; do\n"
                         "        [[ ${each,,} == \"${typed,,}\"* ]] || continue\n"
                         "        [[ $word == [\\\"\\']* ]] || each=${each// /\\\\ }\n"
                         "        COMPREPLY+=(\"$each\")\n"
                         "    done\n"
                         "}\n\n"
                         "_refminer() {\n"
                         "    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}\n"
                         "    # bash splits --name=value into three words.\n"
                         "    [[ $word != = ]] || word=\n"
                         "    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}\n"
                         "    COMPREPLY=()\n"
                         "    if ((COMP_CWORD == 1)); then\n"
                         "        _refminer_offer --help --version");
    append_commands(out, bash_command_name);
    g_string_append(out, "\n        return\n    fi\n    case ${COMP_WORDS[1]} in\n");
    append_commands(out, bash_command);
    g_string_append(out, "    esac\n}\n\ncomplete -o default -F _refminer refminer\n");
}

/* Appends a word of an array or command, on a line of its own. */
static void zsh_word(GString *out, const char *word)
{
    g_autofree char *quoted = g_shell_quote(word);
    g_string_append_printf(out, " \\\n        %s", quoted);
}

static void zsh_command_name(GString *out, const Command *command)
{
    g_autofree char *entry = g_strconcat(command->name, ":", command->summary, NULL);
    zsh_word(out, entry);
}

static void zsh_option_spelling(GString *out, const Option *option, const char *spelling, const char *joint)
{
    g_autoptr(GString) spec = g_string_new(option->repeats ? "*" : "");
    g_string_append_printf(spec, "%s%s[", spelling, option->kind == OPTION_FLAG ? "" : joint);
    append_escaped(spec, option->help, "[]\\");
    g_string_append_c(spec, ']');
    if (option->kind != OPTION_FLAG)
        g_string_append_printf(spec, ":%s:", option->name);
    if (option->kind == OPTION_PATH) {
        g_string_append(spec, "_files");
    } else if (option->kind == OPTION_REFACTORING) {
        g_string_append(spec, "{compadd -a types}");
    } else if (option->kind == OPTION_CHOICE) {
        g_string_append_c(spec, '(');
        append_choices(spec, option);
        g_string_append_c(spec, ')');
    }
    zsh_word(out, spec->str);
}

static void zsh_option(GString *out, const Command *command G_GNUC_UNUSED, const Option *option)
{
    g_autofree char *spelling = g_strconcat("--", option->name, NULL);
    zsh_option_spelling(out, option, spelling, "=");
    if (option->letter)
        zsh_option_spelling(out, option, (const char[]){'-', option->letter, '\0'}, "");
}

static void zsh_command(GString *out, const Command *command)
{
    g_string_append_printf(out, "%s)\n    _arguments -S", command->name);
    append_options(out, command, zsh_option);
    if (command->most_operands > 0)
        zsh_word(out, "*:operand:_files");
    g_string_append(out, "\n    ;;\n");
}

void generate_zsh_completion(GString *out)
{
    g_string_append(out, "#compdef refminer\n\nlocal -a types=(");
    append_type_names(out);
    g_string_append(out, ")\n\nif ((CURRENT == 2)); then\n    local -a subcommands=(");
    append_commands(out, zsh_command_name);
    g_string_append(out, ")\n    _describe command subcommands\n    return\nfi\n\n"
                         "shift words\n((CURRENT--))\ncase $words[1] in\n");
    append_commands(out, zsh_command);
    g_string_append(out, "*)\n    _files\n    ;;\nesac\n");
}

static void fish_description(GString *out, const char *text)
{
    g_string_append(out, " -d '");
    append_escaped(out, text, "'\\");
    g_string_append(out, "'\n");
}

static void fish_option(GString *out, const Command *command, const Option *option)
{
    g_string_append_printf(out, "complete -c refminer -n '__refminer_in %s' -l %s", command->name,
                           option->name);
    if (option->letter)
        g_string_append_printf(out, " -s %c", option->letter);
    if (option->kind != OPTION_FLAG)
        g_string_append(out, option->kind == OPTION_PATH ? " -r" : " -x");
    if (option->kind == OPTION_REFACTORING) {
        g_string_append(out, " -a '(__refminer_types)'");
    } else if (option->kind == OPTION_CHOICE) {
        g_string_append(out, " -a '");
        append_choices(out, option);
        g_string_append_c(out, '\'');
    }
    fish_description(out, option->help);
}

static void fish_command(GString *out, const Command *command)
{
    g_string_append_printf(out, "\ncomplete -c refminer -n __fish_use_subcommand -f -a %s", command->name);
    fish_description(out, command->summary);
    append_options(out, command, fish_option);
}

void generate_fish_completion(GString *out)
{
    g_string_append(out, "# fish completion for refminer\n\n"
                         "function __refminer_in\n    set -l words (commandline -opc)\n"
                         "    test \"$words[2]\" = $argv[1]\nend\n\n"
                         "function __refminer_types\n    printf '%s\\n'");
    append_type_names(out);
    g_string_append(out, "\nend\n");
    append_commands(out, fish_command);
}
