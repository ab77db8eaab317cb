#include "source/attributes.h"

#include <fnmatch.h>
#include <glib.h>
#include <string.h>

enum {
    MOST_ATTRIBUTES_BYTES = 100 << 20 /* git ignores a larger file too */
};

#define ATTRIBUTE "linguist-generated"

static bool parse_value(GeneratedAttribute *out, const char *word)
{
    if (g_str_equal(word, ATTRIBUTE) || g_str_equal(word, ATTRIBUTE "=true"))
        *out = ATTRIBUTE_SET;
    else if (g_str_equal(word, "-" ATTRIBUTE) || g_str_equal(word, ATTRIBUTE "=false"))
        *out = ATTRIBUTE_UNSET;
    else if (g_str_equal(word, "!" ATTRIBUTE))
        *out = ATTRIBUTE_UNSPECIFIED;
    else
        return false;
    return true;
}

static void add_line(AttributeRuleList *out, Arena *arena, const char *folder, const char *line)
{
    bool is_quoted = line[0] == '"';
    size_t length = strcspn(line + is_quoted, is_quoted ? "\"" : " \t");
    g_autofree char *pattern = g_strndup(line + is_quoted, length);
    g_auto(GStrv) words = g_strsplit_set(line + is_quoted + length, " \t", -1);
    AttributeRule rule = {.folder = folder};
    bool has_value = false;
    for (char **word = words; *word; word++)
        has_value |= parse_value(&rule.value, *word);
    if (!has_value || line[0] == '#')
        return;
    if (!strchr(pattern, '/'))
        LIST_PUSH(arena, &rule.segments, "**");
    g_auto(GStrv) segments = g_strsplit(pattern + (pattern[0] == '/'), "/", -1);
    for (char **segment = segments; *segment; segment++)
        LIST_PUSH(arena, &rule.segments, arena_format(arena, "%s", *segment));
    LIST_PUSH(arena, out, rule);
}

bool attributes_read(AttributeRuleList *out, Arena *arena, Snapshot *snapshot, const Entry *file,
                     Error *error)
{
    Bytes text;
    Error no_text;
    if (!snapshot_read(&text, arena, snapshot, file, MOST_ATTRIBUTES_BYTES, error))
        return false;
    if (!text.data || !text_prepare(&text, arena, NULL, &no_text) || !strstr(text.data, ATTRIBUTE))
        return true;
    const char *folder = arena_text(arena, file->path, strlen(file->path) - strlen(".gitattributes"));
    g_auto(GStrv) lines = g_strsplit(text.data, "\n", -1);
    for (char **line = lines; *line; line++)
        add_line(out, arena, folder, g_strstrip(*line));
    return true;
}

/* "**" stands for any number of folders. After a mismatch only the last of them needs to take one more. */
static bool segments_match(TextList pattern, char *const *names)
{
    uint32_t at = 0, after_stars = 0;
    char *const *retry = NULL;
    while (*names) {
        if (at < pattern.count && g_str_equal(pattern.items[at], "**")) {
            after_stars = ++at;
            retry = names;
        } else if (at < pattern.count && fnmatch(pattern.items[at], *names, 0) == 0) {
            at++;
            names++;
        } else if (retry) {
            at = after_stars;
            names = ++retry;
        } else {
            return false;
        }
    }
    return at == pattern.count;
}

GeneratedAttribute attributes_find(AttributeRuleList rules, const char *path)
{
    for (uint32_t i = rules.count; i-- > 0;) {
        const AttributeRule *rule = &rules.items[i];
        if (!g_str_has_prefix(path, rule->folder))
            continue;
        g_auto(GStrv) names = g_strsplit(path + strlen(rule->folder), "/", -1);
        if (segments_match(rule->segments, names))
            return rule->value;
    }
    return ATTRIBUTE_UNSPECIFIED;
}
