#include "view/prose/prose.h"

#include "lang/languages.h"
#include "report/formats/formats.h"
#include "report/json/json.h"
#include "report/read/read.h"
#include "report/write/write.h"
#include "view/prose/explanation.h"

#include <inttypes.h>
#include <string.h>

enum {
    SHORT_SHA = 10,
    DATE_LENGTH = 10
};

/* Only a lower confidence is worth a reader's notice. */
static const double DOUBTFUL = 0.7;

static bool is_markdown(const Style *style)
{
    return style->format == FORMAT_MARKDOWN;
}

static const char *paint(const Style *style, const char *code)
{
    return style->colour && !is_markdown(style) ? code : "";
}

#define BOLD "\033[1m"
#define DIM "\033[2m"
#define RED "\033[31m"
#define YELLOW "\033[33m"
#define PLAIN "\033[m"

static void append_text(GString *out, const Style *style, const char *text)
{
    (is_markdown(style) ? escape_markdown : escape_terminal)(out, text);
}

static void append_code(GString *out, const Style *style, const char *text)
{
    if (is_markdown(style))
        escape_markdown_code(out, text, FALSE);
    else
        escape_terminal(out, text);
}

static void append_title(GString *out, const Style *style, const json_t *commit)
{
    const char *sha = field_text(commit, "sha1", "");
    if (!*sha)
        return;
    if (style->is_range) {
        g_string_append_printf(out, is_markdown(style) ? "## %.*s..%.*s\n\n" : "%.*s..%.*s\n", SHORT_SHA,
                               field_text(commit, "parent", ""), SHORT_SHA, sha);
        return;
    }
    const char *url = field_text(commit, "url", "");
    g_autofree char *short_sha = g_strndup(sha, SHORT_SHA);
    bool linked = is_markdown(style) && g_str_has_prefix(url, "https://");
    g_string_append_printf(out, "%s%s", is_markdown(style) ? "## " : paint(style, YELLOW), linked ? "[" : "");
    append_text(out, style, short_sha);
    if (linked) {
        g_autofree char *target = g_uri_escape_string(url, ":/%", FALSE);
        g_string_append_printf(out, "](%s)", target);
    }
    g_string_append(out, paint(style, PLAIN));
    const char *time = field_text(commit, "time", "");
    g_autofree char *rest =
        g_strdup_printf("%s%.*s %s", *time ? " " : "", DATE_LENGTH, time, field_text(commit, "message", ""));
    append_text(out, style, g_strchomp(rest));
    g_string_append(out, is_markdown(style) ? "\n\n" : "\n");
}

static void append_files_and_notes(GString *out, const Style *style, const json_t *commit)
{
    CommitStatus status = status_of_commit(commit);
    const json_t *files = json_object_get(commit, "files");
    if (status <= COMMIT_PARTIAL)
        g_string_append_printf(out, "%s files: %u added, %u removed, %u renamed, %u modified\n",
                               language_title(field_text(commit, "language", NULL), "Source"),
                               field_count(files, "added", 0), field_count(files, "removed", 0),
                               field_count(files, "renamed", 0), field_count(files, "modified", 0));
    FOR_EACH_FIELD_ITEM (note, commit, "notes") {
        g_string_append_printf(out, is_markdown(style) ? "\n> %s**%s**%s: " : "%s%s%s: ", paint(style, RED),
                               commit_status_name(status), paint(style, PLAIN));
        if (field_text(note, "path", NULL)) {
            append_code(out, style, field_text(note, "path", NULL));
            g_string_append(out, ": ");
        }
        append_text(out, style, field_text(note, "reason", ""));
        g_string_append_c(out, '\n');
    }
}

void append_commit_heading(GString *out, const Style *style, const json_t *commit)
{
    append_title(out, style, commit);
    append_files_and_notes(out, style, commit);
}

/* A path that repeats the other side's is left out. */
static void append_place(GString *out, const Style *style, const json_t *location, const json_t *other)
{
    const char *path = field_text(location, "filePath", "");
    uint32_t start = field_count(location, "startLine", 0);
    uint32_t end = field_count(location, "endLine", 0);
    g_autoptr(GString) place = g_string_new(NULL);
    if (!field_is(other, "filePath", path))
        g_string_append_printf(place, "%s:", path);
    g_string_append_printf(place, end > start ? "%u-%u" : "%u", start, end);
    append_code(out, style, place->str);
}

/* Without the type, if the heading above it is the type. */
static const char *description_after(const json_t *refactoring, const char *heading)
{
    const char *description = field_text(refactoring, "description", "");
    const size_t length = strlen(heading);
    return g_str_has_prefix(description, heading) && description[length] == ' ' ? description + length + 1
                                                                                : description;
}

static void append_refactoring(GString *out, const Style *style, const json_t *refactoring,
                               const char *heading)
{
    g_string_append(out, is_markdown(style) ? "- " : "  ");
    append_text(out, style, description_after(refactoring, heading));
    if (json_is_true(json_object_get(refactoring, "spellingOnly")))
        g_string_append(out, " (spelling only)");
    const json_t *confidence = json_object_get(refactoring, "confidence");
    if (confidence && (json_number_value(confidence) < DOUBTFUL || json_object_get(refactoring, "restsOn")))
        g_string_append_printf(out, " (confidence %.2f)", json_number_value(confidence));
    const json_t *left = json_array_get(json_object_get(refactoring, "leftSideLocations"), 0);
    const json_t *right = json_array_get(json_object_get(refactoring, "rightSideLocations"), 0);
    if (left || right)
        g_string_append_printf(out, "%s%s", is_markdown(style) ? "  \n  " : "\n    ", paint(style, DIM));
    if (left)
        append_place(out, style, left, NULL);
    if (left && right)
        g_string_append(out, is_markdown(style) ? " → " : " -> ");
    if (right)
        append_place(out, style, right, left);
    g_string_append_printf(out, "%s\n", paint(style, PLAIN));
}

static gint compare_types(gconstpointer a, gconstpointer b)
{
    return strcmp(field_text(*(json_t *const *)a, "type", ""), field_text(*(json_t *const *)b, "type", ""));
}

/* The first of the two places that are shown for it. */
static const json_t *first_location(const json_t *refactoring)
{
    const json_t *left = json_array_get(json_object_get(refactoring, "leftSideLocations"), 0);
    return left ? left : json_array_get(json_object_get(refactoring, "rightSideLocations"), 0);
}

static gint compare_types_and_places(gconstpointer a, gconstpointer b)
{
    const json_t *left = first_location(*(json_t *const *)a);
    const json_t *right = first_location(*(json_t *const *)b);
    int order = compare_types(a, b);
    order = order ? order : strcmp(field_text(left, "filePath", ""), field_text(right, "filePath", ""));
    return order ? order : ORDER(field_count(left, "startLine", 0), field_count(right, "startLine", 0));
}

static void append_groups(GString *out, const Style *style, const json_t *commit)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    FOR_EACH_FIELD_ITEM (refactoring, commit, "refactorings")
        g_ptr_array_add(all, refactoring);
    g_ptr_array_sort(all, compare_types_and_places); /* stable */
    for (guint first = 0, end = 0; first < all->len; first = end) {
        while (end < all->len && compare_types(&all->pdata[first], &all->pdata[end]) == 0)
            end++;
        g_string_append_printf(out, "\n%s", is_markdown(style) ? "### " : paint(style, BOLD));
        append_text(out, style, field_text(all->pdata[first], "type", ""));
        g_string_append_printf(out, "%s (%u)\n%s", paint(style, PLAIN), end - first,
                               is_markdown(style) ? "\n" : "");
        for (guint i = first; i < end; i++) {
            append_refactoring(out, style, all->pdata[i], field_text(all->pdata[i], "type", ""));
            if (!is_markdown(style))
                append_grounds(out, commit, all->pdata[i]);
        }
    }
    if (all->len == 0 && status_of_commit(commit) <= COMMIT_PARTIAL)
        g_string_append(out, "\nNo refactorings.\n");
}

static void append_header(GString *out, const Style *style, const json_t *header)
{
    if (!is_markdown(style))
        return;
    g_string_append(out, "# Refactorings in ");
    escape_markdown(out, field_text(header, "project", ""));
    g_string_append_c(out, '\n');
}

static void append_commit(GString *out, const Style *style, const json_t *commit)
{
    bool is_ordinary = status_of_commit(commit) == COMMIT_COMPLETE || commit_has_note(commit, MERGE_NOTE);
    if (!style->every_commit && is_ordinary && json_array_size(json_object_get(commit, "refactorings")) == 0)
        return;
    append_commit_heading(out, style, commit);
    append_groups(out, style, commit);
    if (!is_markdown(style))
        append_dropped(out, commit);
    if (style->is_comment)
        fit_in_comment(out);
}

static void append_count(GString *out, uint64_t count, const char *noun)
{
    g_string_append_printf(out, "%" PRIu64 " %s%s", count, noun, count == 1 ? "" : "s");
}

void append_summary(GString *out, const CommitCounts *counts)
{
    uint64_t merges = counts->skipped_merges;
    append_count(out, counts->commits, "commit");
    size_t length = out->len;
    if (merges > 0) {
        g_string_append(out, " (");
        append_count(out, merges, "merge");
        g_string_append(out, " left out");
    }
    for (CommitStatus status = COMMIT_PARTIAL; status < COMMIT_STATUS_COUNT; status++) {
        const char *name = commit_status_name(status);
        uint64_t count = counts->by_status[status] - (status == COMMIT_SKIPPED ? merges : 0);
        if (count > 0)
            g_string_append_printf(out, "%s%" PRIu64 " %s", out->len == length ? " (" : ", ", count, name);
    }
    g_string_append(out, out->len == length ? ", " : "), ");
    append_count(out, counts->refactorings, "refactoring");
}

static void append_across(GString *out, const Style *style, const json_t *closing)
{
    g_string_append_printf(out, "\n%sAcross commits%s (%zu)\n%s",
                           is_markdown(style) ? "## " : paint(style, YELLOW), paint(style, PLAIN),
                           json_array_size(json_object_get(closing, "acrossCommits")),
                           is_markdown(style) ? "\n" : "");
    FOR_EACH_FIELD_ITEM (finding, closing, "acrossCommits") {
        append_refactoring(out, style, finding, "");
        g_string_append_printf(out, is_markdown(style) ? "  (similarity %.2f" : "    (similarity %.2f",
                               json_number_value(json_object_get(finding, "similarity")));
        FOR_EACH_FIELD_ITEM (sha, finding, "commits")
            g_string_append_printf(out, ", %.*s", SHORT_SHA, json_string_value(sha));
        g_string_append(out, ")\n");
    }
}

static void append_closing(GString *out, const Style *style, const json_t *closing)
{
    if (json_object_get(closing, "acrossCommits"))
        append_across(out, style, closing);
    if (style->every_commit || !is_markdown(style))
        return; /* a terminal gets the summary on standard error */
    g_string_append_c(out, '\n');
    CommitCounts counts = counts_of_summary(json_object_get(closing, "summary"));
    append_summary(out, &counts);
    g_string_append(out, ".\n");
}

Style report_style(Format format, bool colour)
{
    static const ReportLayout text_layout = {append_header, append_commit, append_closing, "", "\n"};
    static const ReportLayout markdown_layout = {append_header, append_commit, append_closing, "\n", "\n"};
    static const ReportLayout *const layouts[] = {
        [FORMAT_TEXT] = &text_layout,         [FORMAT_JSON] = &json_layout,
        [FORMAT_JSONL] = &json_lines_layout,  [FORMAT_CSV] = &csv_layout,
        [FORMAT_MARKDOWN] = &markdown_layout,
    };
    return (Style){.format = format, .layout = layouts[format], .colour = colour};
}
