#include "study/rules/pattern.h"

#include <glib.h>
#include <string.h>

/* Real code needs a few tries for each hole. The limit ends the search in a report that was made up. */
enum {
    MOST_TRIES = 4096
};

int pattern_hole_at(const char *at)
{
    return at[0] == '$' && g_ascii_isupper(at[1]) ? at[1] - 'A' : -1;
}

uint32_t pattern_holes(const char *pattern)
{
    uint32_t holes = 0;
    for (const char *at = pattern; *at; at++) {
        int hole = pattern_hole_at(at);
        holes |= hole < 0 ? 0 : 1U << hole;
    }
    return holes;
}

/* A hole that comes again says that two texts are equal, and so counts as spelling. */
uint32_t pattern_spelling(const char *pattern)
{
    return (uint32_t)strlen(pattern) - 2 * (uint32_t)__builtin_popcount(pattern_holes(pattern));
}

const char *pattern_unnegated(const char *pattern)
{
    return pattern + (*pattern == '!');
}

int pattern_first_argument(const char *pattern)
{
    int first = g_str_has_prefix(pattern, "$A."), next = first;
    const char *at = pattern + (first ? strlen("$A.") : 0);
    at += strcspn(at, "($");
    if (*at++ != '(')
        return -1;
    while (pattern_hole_at(at) == next++)
        at += g_str_has_prefix(at + 2, ", ") ? strlen("$A, ") : strlen("$A");
    return g_str_equal(at, ")") ? first : -1;
}

int pattern_find_call(const char *pattern, const char *callee)
{
    char quote = '\0';
    for (const char *at = pattern; *at; at++) {
        const bool starts_name = at == pattern || !(is_name_byte(at[-1]) || at[-1] == '.' || at[-1] == '>');
        if (quote && *at == '\\' && at[1])
            at++;
        else if (quote ? *at == quote : *at == '"' || *at == '\'')
            quote ^= *at;
        else if (!quote && starts_name && g_str_has_prefix(at, callee) && at[strlen(callee)] == '(')
            return (int)(at - pattern);
    }
    return -1;
}

/* Passes the text, and the holes that are filled, as far as `text` agrees. NULL where it does not. */
static const char *pass_known(const char **pattern, const Filling *filling, const char *text)
{
    while (**pattern) {
        int hole = pattern_hole_at(*pattern);
        if (hole < 0) {
            if (*(*pattern)++ != *text++)
                return NULL;
            continue;
        }
        Stretch taken = filling->holes[hole];
        if (!taken.end)
            break;
        if (strncmp(text, filling->text + taken.start, taken.end - taken.start) != 0)
            return NULL;
        text += taken.end - taken.start;
        *pattern += 2;
    }
    return text;
}

static uint32_t first_part_from(const Expression *expression, uint32_t start)
{
    uint32_t low = 0, high = expression->parts.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (expression->parts.items[middle].start < start)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* NOLINTNEXTLINE(misc-no-recursion): one level for each hole */
static bool match_from(Filling *filling, const char *pattern, const Expression *expression, uint32_t offset,
                       uint32_t *tries)
{
    const char *rest = pass_known(&pattern, filling, expression->text + offset);
    if (!rest || !*pattern)
        return rest && !*rest;
    uint32_t start = (uint32_t)(rest - expression->text);
    Stretch *hole = &filling->holes[pattern_hole_at(pattern)];
    for (uint32_t i = first_part_from(expression, start);
         i < expression->parts.count && expression->parts.items[i].start == start && ++*tries < MOST_TRIES;
         i++) {
        *hole = expression->parts.items[i];
        if (match_from(filling, pattern + 2, expression, hole->end, tries))
            return true;
    }
    *hole = (Stretch){0};
    return false;
}

bool pattern_match(Filling *out, const char *pattern, const Expression *expression)
{
    uint32_t tries = 0;
    *out = (Filling){.text = expression->text};
    return match_from(out, pattern, expression, 0, &tries);
}

bool pattern_gives(const char *pattern, const Filling *filling, const char *text)
{
    const char *rest = pass_known(&pattern, filling, text);
    return rest && !*rest && !*pattern;
}

const char *pattern_fill(Arena *arena, const char *pattern, const char *const texts[MOST_HOLES])
{
    g_autoptr(GString) filled = g_string_new(NULL);
    for (const char *at = pattern; *at; at++) {
        int hole = pattern_hole_at(at);
        if (hole >= 0 && texts[hole]) {
            g_string_append(filled, texts[hole]);
            at++;
        } else {
            g_string_append_c(filled, *at);
        }
    }
    return arena_text(arena, filled->str, filled->len);
}
