#include "cli/options/option.h"

#include "detect/findings/refactoring_type.h"

#include <errno.h>
#include <getopt.h>
#include <glib.h>
#include <string.h>

enum {
    FIRST_LONG_CODE = 256
};

typedef LIST(const Option *) OptionList;

static bool parse_number(uint64_t *out, const char *text)
{
    if (!g_ascii_isdigit(*text))
        return false;
    char *end = NULL;
    errno = 0;
    *out = g_ascii_strtoull(text, &end, 10);
    if (errno != 0 || !*end)
        return errno == 0;
    static const char units[] = "KMG";
    const char *unit = strchr(units, g_ascii_toupper(*end));
    return unit && !end[1] && g_uint64_checked_mul(out, *out, UINT64_C(1) << (10 * (unit - units + 1)));
}

static bool parse_fraction(double *out, const char *text)
{
    char *end = NULL;
    *out = g_ascii_strtod(text, &end);
    return !*end && *out > 0 && *out <= 1;
}

int option_choice_index(const Option *option, const char *word)
{
    g_auto(GStrv) choices = g_strsplit(option->value, "|", -1);
    for (int i = 0; choices[i]; i++)
        if (g_str_equal(choices[i], word))
            return i;
    return -1;
}

static bool check_value(const Option *option, const char *value, Error *error)
{
    uint64_t number = 0;
    double fraction = 0;
    RefactoringType type = 0;
    if (option->kind == OPTION_CHOICE && option_choice_index(option, value) < 0)
        return error_set(error, "--%s takes %s, not '%s'", option->name, option->value, value);
    if (option->kind == OPTION_NUMBER && (!parse_number(&number, value) || number < option->least))
        return error_set(error, "--%s takes a whole number from %" G_GUINT64_FORMAT " up%s, not '%s'",
                         option->name, option->least,
                         g_str_has_prefix(option->name, "max-") ? ", which may end in K, M or G" : "", value);
    if (option->kind == OPTION_FRACTION && !parse_fraction(&fraction, value))
        return error_set(error, "--%s takes a number above 0 and at most 1, not '%s'", option->name, value);
    if (option->kind == OPTION_REFACTORING && !refactoring_named(&type, value))
        return error_set(error, "no refactoring type is called '%s'; 'refminer list-types' names them",
                         value);
    return true;
}

static const Option *option_with_code(OptionList known, int code)
{
    for (uint32_t i = 0; i < known.count; i++)
        if (code == FIRST_LONG_CODE + (int)i || (code && code == known.items[i]->letter))
            return known.items[i];
    return NULL;
}

static bool refuse(const Option *option, const char *word, const char *command, Error *error)
{
    if (option && option->value)
        return error_set(error, "--%s needs a value: %s", option->name, option->value);
    if (option)
        return error_set(error, "--%s takes no value", option->name);
    if (optopt)
        return error_set(error, "unknown option '-%c'; see 'refminer %s --help'", optopt, command);
    return error_set(error, "unknown option '%s'; see 'refminer %s --help'", word, command);
}

bool arguments_parse(Arguments *out, Arena *arena, const OptionGroup *const *groups, int count, char **words,
                     Error *error)
{
    OptionList known = {0};
    for (; *groups; groups++)
        for (const Option *const *option = (*groups)->options; *option; option++)
            LIST_PUSH(arena, &known, *option);

    struct option *table = ARENA_ARRAY(arena, struct option, known.count + 1);
    const char *letters = "-:"; /* operands in place, and no messages from getopt */
    for (uint32_t i = 0; i < known.count; i++) {
        const Option *option = known.items[i];
        table[i] = (struct option){.name = option->name,
                                   .has_arg = option->value ? required_argument : no_argument,
                                   .val = FIRST_LONG_CODE + (int)i};
        if (option->letter)
            letters = arena_format(arena, "%s%c%s", letters, option->letter, option->value ? ":" : "");
    }

    *out = (Arguments){.arena = arena};
    optind = 0;
    for (int code = 0; (code = getopt_long(count, words, letters, table, NULL)) != -1;) {
        const Option *option = option_with_code(known, code);
        if (code == 1)
            LIST_PUSH(arena, &out->operands, optarg);
        else if (!option)
            return refuse(option_with_code(known, optopt), words[optind - 1], words[0], error);
        else if (!check_value(option, optarg, error))
            return false;
        else
            LIST_PUSH(arena, &out->given, (GivenOption){option, option->value ? optarg : ""});
    }
    for (int i = optind; i < count; i++)
        LIST_PUSH(arena, &out->operands, words[i]);
    return true;
}

bool option_given(const Arguments *arguments, const Option *option)
{
    return option_text(arguments, option) != NULL;
}

const char *option_text(const Arguments *arguments, const Option *option)
{
    const char *last = NULL;
    FOR_EACH (given, arguments->given)
        if (given->option == option)
            last = given->value;
    return last;
}

TextList option_texts(const Arguments *arguments, const Option *option)
{
    TextList values = {0};
    FOR_EACH (given, arguments->given)
        if (given->option == option)
            LIST_PUSH(arguments->arena, &values, given->value);
    return values;
}

uint64_t option_number(const Arguments *arguments, const Option *option, uint64_t otherwise)
{
    const char *text = option_text(arguments, option);
    uint64_t number = 0;
    return text && parse_number(&number, text) ? number : otherwise;
}

double option_fraction(const Arguments *arguments, const Option *option, double otherwise)
{
    const char *text = option_text(arguments, option);
    double fraction = 0;
    return text && parse_fraction(&fraction, text) ? fraction : otherwise;
}
