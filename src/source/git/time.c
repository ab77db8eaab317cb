#include "source/git/history.h"

#include <glib.h>
#include <string.h>

static GDateTime *parse_relative(const char *text)
{
    static const struct {
        const char *unit;
        int months, seconds;
    } units[] = {{"second", 0, 1},    {"minute", 0, 60}, {"hour", 0, 3600}, {"day", 0, 86400},
                 {"week", 0, 604800}, {"month", 1, 0},   {"year", 12, 0}};
    g_autoptr(GRegex) pattern = g_regex_new("^(\\d{1,6})[ .]([a-z]+?)s?(?:[ .]ago)?$", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(pattern, text, 0, &match))
        return NULL;
    g_autofree char *unit = g_match_info_fetch(match, 2);
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    int count = (int)g_ascii_strtoll(text, NULL, 10);
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (g_str_equal(unit, units[i].unit))
            return g_date_time_add_full(now, 0, -count * units[i].months, 0, 0, 0,
                                        -(double)count * units[i].seconds);
    return NULL;
}

/* GLib wants seconds, and no space before the zone; git prints one there. */
static GDateTime *parse_absolute(const char *text, bool end_of_day)
{
    g_autoptr(GRegex) pattern =
        g_regex_new("^(\\d{4}-\\d\\d-\\d\\d)(?:[T ](\\d\\d:\\d\\d)(:[\\d.]+)? ?(Z|[-+][\\d:]+)?)?$",
                    G_REGEX_RAW, 0, NULL);
    g_auto(GStrv) parts = g_regex_split(pattern, text, 0);
    guint count = g_strv_length(parts); /* the groups that matched, between two empty texts */
    if (count < 3)
        return NULL;
    const char *whole_day = end_of_day ? "23:59:59" : "00:00:00";
    g_autofree char *full =
        count == 3 ? g_strconcat(parts[1], "T", whole_day, NULL)
                   : g_strconcat(parts[1], "T", parts[2], *parts[3] ? parts[3] : ":00", parts[4], NULL);
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    return g_date_time_new_from_iso8601(full, utc);
}

bool parse_time(int64_t *out, const char *text, bool end_of_day, Error *error)
{
    gint64 seconds = 0;
    if (text[0] == '@' && g_ascii_string_to_signed(text + 1, 10, 0, G_MAXINT64, &seconds, NULL)) {
        *out = seconds;
        return true;
    }
    g_autoptr(GDateTime) time = strchr(text, '-') ? parse_absolute(text, end_of_day) : parse_relative(text);
    if (!time)
        return error_set(error,
                         "cannot read the date '%s'; write 2024-05-01, 2024-05-01T10:00:00Z or '2 weeks ago'",
                         text);
    *out = g_date_time_to_unix(time);
    return true;
}
