#include "base/people.h"

#include <stdbool.h>
#include <string.h>

static bool is_letter(char c)
{
    return g_ascii_isalpha(c) || (c & 0x80);
}

static bool is_in_label(char c)
{
    return is_letter(c) || g_ascii_isdigit(c) || c == '-';
}

/* Labels with dots between, of which there are at least two and the last is a word; else 0. */
static size_t domain_length(const char *text)
{
    size_t length = 0;
    for (const char *at = text; is_in_label(*at); at++) {
        const char *label = at;
        while (is_in_label(*at))
            at++;
        if (label > text && at - label >= 2 && is_letter(label[0]))
            length = (size_t)(at - text);
        if (*at != '.')
            break;
    }
    return length;
}

/* Git makes up an address such as <pat@laptop>, which only its closing bracket tells from code. */
static size_t host_length(const char *text)
{
    size_t length = 0;
    while (is_in_label(text[length]))
        length++;
    return text[length] == '>' ? length : 0;
}

/* Kotlin's labels, as in this@Cart.total, the user of an ssh address, and the sign before a
 * decorator in a diff are nobody's. */
static bool names_nobody(const char *name, size_t length)
{
    static const char *const words[] = {"this", "super", "git"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (strlen(words[i]) == length && memcmp(words[i], name, length) == 0)
            return true;
    return strspn(name, "._+%-") >= length;
}

/* A product of matrices, as in a@self.weight or a@np.eye(3). */
static bool is_operand(const char *domain, size_t length)
{
    static const char *const objects[] = {"self.", "np.", "numpy.", "torch."};
    for (size_t i = 0; i < G_N_ELEMENTS(objects); i++)
        if (g_str_has_prefix(domain, objects[i]))
            return !g_regex_match_simple("^[\\w.-]+\\.(com|org|net|edu|gov|ac|co)\\b", domain, G_REGEX_RAW,
                                         0);
    return domain[length] == '_';
}

const char *find_address(size_t *length, const char *text, const char *end)
{
    for (const char *sign = text; (sign = memchr(sign, '@', (size_t)(end - sign))); sign++) {
        const char *name = sign;
        while (name > text && name[-1] && (is_in_label(name[-1]) || strchr("._+%", name[-1])))
            name--;
        const size_t host = name > text && name[-1] == '<' ? host_length(sign + 1) : 0;
        size_t domain = MAX(host, domain_length(sign + 1));
        *length = (size_t)(sign + 1 - name) + domain;
        if (domain > 0 && !names_nobody(name, (size_t)(sign - name)) && !is_operand(sign + 1, domain))
            return name;
    }
    return NULL;
}

void hide_addresses(GString *text)
{
    const char *const end = text->str + text->len;
    const char *uncopied = text->str;
    g_autoptr(GString) hidden = g_string_new(NULL);
    size_t length = 0;
    for (const char *address; (address = find_address(&length, uncopied, end)); uncopied = address + length)
        g_string_append(g_string_append_len(hidden, uncopied, address - uncopied), HIDDEN_ADDRESS);
    if (uncopied == text->str)
        return;
    g_string_append_len(hidden, uncopied, end - uncopied);
    g_string_append_len(g_string_truncate(text, 0), hidden->str, (gssize)hidden->len);
}

/* "Signed-off-by: ...", "Reviewed by: ...", "Author: ..." and the like. */
static bool credits_people(const char *line)
{
    static const char *const keys[] = {
        "author",   "authors",  "cc",       "contributor", "contributors", "credit",    "credits",   "from",
        "patch by", "reporter", "reviewer", "reviewers",   "thanks",       "thanks to", "thanks-to", NULL};
    line += strspn(line, " \t*-");
    const char *colon = strchr(line, ':');
    if (!colon)
        return false;
    g_autofree char *key = g_ascii_strdown(line, colon - line);
    bool is_word = !strpbrk(key, " \t");
    return (is_word && g_str_has_suffix(key, "-by")) || g_str_has_suffix(key, "ed by") ||
           g_strv_contains(keys, key);
}

/* Git and GitHub name the fork that a merge came from, and so its owner. */
static char *without_forks(const char *message)
{
    if (!strstr(message, "Merge "))
        return g_strdup(message);
    g_autoptr(GRegex) fork = g_regex_new(
        "(Merge (?:pull request #\\d+|(?:branch|tag) '[^'\\s]*')) (?:from|of) \\S+", G_REGEX_RAW, 0, NULL);
    return g_regex_replace(fork, message, -1, 0, "\\1", 0, NULL);
}

char *message_without_people(const char *message)
{
    g_autofree char *text = without_forks(message);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    GString *kept = g_string_new(NULL);
    for (char **line = lines; *line; line++)
        if (line == lines || !credits_people(*line))
            g_string_append_c(g_string_append(kept, *line), '\n');
    hide_addresses(kept);
    return g_strchomp(g_string_free(kept, FALSE));
}
