/* The findings across commits: their list, and for each whose code may be shown, a page with both sides. */
#include "view/site/pages/pages.h"

#include "report/json/json.h"

#include <math.h>
#include <string.h>

enum {
    MOST_CODE_BYTES = 40000 /* of one side */
};

typedef struct AcrossView {
    Site *site;
    const Run *run;
    const json_t *finding, *location[2];
    const char *code[2]; /* or NULL */
    const char *page;    /* NULL without the code of both sides */
} AcrossView;

static long similarity_percent(const AcrossView *self)
{
    return lround(100 * CLAMP(json_number_value(json_object_get(self->finding, "similarity")), 0, 1));
}

static void add_place(Page *page, const AcrossView *self, Side side)
{
    const json_t *location = self->location[side];
    const char *path = field_text(location, "filePath", ""), *sha = field_text(location, "sha1", "");
    page_add(page, "<code>%s</code><div class=\"where\" title=\"%s\">",
             page_abridged(page, field_text(location, "codeElement", "")), path);
    if (self->site->origin.home && *sha)
        page_add(page, "<a href=\"%s\">%s</a></div>",
                 origin_line_url(&page->arena, &self->site->origin, sha, path, location_line(location)),
                 location_text(&page->arena, location));
    else
        page_add(page, "%s</div>", location_text(&page->arena, location));
}

static void add_commits(Page *page, const AcrossView *self, bool with_messages)
{
    FOR_EACH_FIELD_ITEM (commit, self->finding, "commits") {
        const char *sha = json_is_string(commit) ? json_string_value(commit) : "";
        const CommitEntry *entry = table_first(&self->site->entry_by_sha, texts_key(sha, NULL));
        page_add(page, "<div><span class=\"date\">%.10s ", entry ? entry->date : sha);
        if (entry)
            add_commit_link(page, entry);
        page_add(page, "</span> %s</div>", entry && with_messages ? page_abridged(page, entry->message) : "");
    }
}

static void add_side(Page *page, const AcrossView *self, Side side)
{
    const char *code = self->code[side], *end = strchr(code, '\0');
    const bool is_cut = end - code > MOST_CODE_BYTES;
    if (is_cut) {
        end = g_strrstr_len(code, MOST_CODE_BYTES, "\n");
        end = end ? end : code;
    }
    page_add(page, "<section class=\"card\"><h2>%s</h2>", side == BEFORE ? "The original" : "The new code");
    add_place(page, self, side);
    page_add(page, side == BEFORE ? "<pre><del>" : "<pre><ins>");
    page_add(page, "%s", arena_text(&page->arena, code, (size_t)(end - code)));
    page_add(page, side == BEFORE ? "</del></pre>" : "</ins></pre>");
    page_add(page, is_cut ? "<p class=\"faint\">The rest is left out.</p></section>\n" : "</section>\n");
}

static bool write_finding_page(const AcrossView *self, Error *error)
{
    const char *type = field_text(self->finding, "type", "");
    Page page;
    page_begin(&page, self->page, SECTION_ACROSS, type);
    page_add(&page,
             "<h1>%s</h1>\n<p class=\"lead\">%s</p>\n<section class=\"card\"><dl class=\"properties\">\n"
             "<dt>Project</dt><dd><a href=\"%s\">%s</a></dd>\n<dt>Similarity</dt><dd>%ld%%</dd>\n"
             "<dt>Commits</dt><dd>",
             type, page_abridged(&page, refactoring_words(self->finding)),
             project_link(&page, self->site, self->run), self->run->label, similarity_percent(self));
    add_commits(&page, self, true);
    page_add(&page, "</dd></dl></section>\n<div class=\"halves sides\">\n");
    add_side(&page, self, BEFORE);
    add_side(&page, self, AFTER);
    page_add(&page, "</div>\n");
    return page_end(&page, &self->site->folder, error);
}

static void keep_row(const AcrossView *self)
{
    Site *site = self->site;
    const char *type = text_copy(site->arena, field_text(self->finding, "type", ""));
    Page cells;
    page_begin_fragment(&cells, "");
    page_add(&cells, "<td class=\"kind\">%s", type);
    if (self->page)
        page_add(&cells, " <div><a href=\"%s\">Show the code</a></div>", self->page);
    for (Side side = BEFORE; side <= AFTER; side++) {
        page_add(&cells, "</td><td>");
        add_place(&cells, self, side);
    }
    page_add(&cells, "</td><td class=\"n\">%ld%%</td><td>", similarity_percent(self));
    add_commits(&cells, self, false);
    if (site->has_many_reports)
        page_add(&cells, "<div class=\"faint\">%s</div>", self->run->label);
    page_add(&cells, "</td>");
    LIST_PUSH(site->arena, &site->across, (AcrossRow){self->run, type, page_take_html(&cells, site->arena)});
}

/* False for one that another report of the project has too. */
static bool is_first_sighting(Site *site, const Run *run, const json_t *finding)
{
    g_autoptr(GString) text = g_string_new(NULL);
    json_append_to(text, finding);
    const uint64_t key = texts_key(run->project, text->str, NULL);
    const Run *first_with_it = table_first(&site->across_seen, key);
    table_add(&site->across_seen, site->arena, key, run);
    return !first_with_it || first_with_it == run;
}

bool write_across_findings(Site *site, const Run *run, const json_t *fields, Error *error)
{
    site->has_across |= json_object_get(fields, "acrossCommits") != NULL;
    FOR_EACH_FIELD_ITEM (finding, fields, "acrossCommits") {
        site_project(site, run)->activity.across++;
        if (!is_first_sighting(site, run, finding))
            continue;
        site->activity.across++;
        Arena scratch = {0};
        AcrossView view = {site, run, .finding = finding};
        for (Side side = BEFORE; side <= AFTER; side++) {
            const char *key = side == BEFORE ? "leftSideLocations" : "rightSideLocations";
            view.location[side] = json_array_get(json_object_get(finding, key), 0);
            view.code[side] = site_code_lines(site->code, &scratch, run, view.location[side]);
        }
        if (view.code[BEFORE] && view.code[AFTER])
            view.page = arena_format(&scratch, "across/%u.html", site->across.count + 1);
        keep_row(&view);
        const bool ok = !view.page || write_finding_page(&view, error);
        arena_release(&scratch);
        if (!ok)
            return false;
    }
    return true;
}

bool write_across_list(Site *site, Error *error)
{
    Page page;
    page_begin(&page, "across.html", SECTION_ACROSS, "Across commits");
    page_add(
        &page,
        "<h1>Across commits</h1>\n<p class=\"lead\">Code that was moved, copied or revived in a way that no "
        "single commit shows.%s</p>\n<section class=\"card\">",
        site->across.count && !site->code->repos.count ? " A site made with --repo shows the code too." : "");
    if (site->has_across) {
        table_begin(&page, TITLES("Finding", "From", "To", "#Similarity", "Commits"));
        FOR_EACH (row, site->across) {
            table_row(&page, NULL);
            table_facet(&page, FACET_PROJECT, row->run->project);
            table_facet(&page, FACET_TYPE, row->type);
            g_string_append(page.html, row->cells);
        }
        table_end(&page);
    } else {
        page_add(&page, "<p class=\"faint\">These reports were mined without <code>--across</code>.</p>");
    }
    page_add(&page, "</section>\n");
    return page_end(&page, &site->folder, error);
}
