#include "view/site/html/diff_html.h"

#include "base/people.h"
#include "report/formats/formats.h"
#include "report/json/json.h"
#include "view/site/html/table.h"

#include <string.h>

enum {
    /* Of a site's page. */
    MOST_PAGE_ROWS = 1500,
    MOST_HUNK_ROWS = 120,
    LONGEST_LINE = 1000,
    MOST_PAGE_FILES = 1000, /* that are there only for their remarks */

    MOST_OPEN_FILES = 15,
    MOST_LISTED_FILES = 100, /* more make a table */
    MOST_RANGES = 40,        /* of one side of a refactoring */
};

typedef struct HunkPrinter {
    const DiffPage *view;
    const DiffFile *file;
} HunkPrinter;

static bool has_label(const DiffHunk *hunk)
{
    FOR_EACH (row, hunk->rows)
        FOR_EACH (remark, row->remarks)
            if (remark->kind == REMARK_REFACTORING)
                return true;
    return false;
}

/* The hunks that a small page has room for. Those that refactorings link to come first. */
static Table choose_hunks(const DiffPage *self)
{
    Table chosen = {0};
    uint32_t rows = 0;
    for (int pass = 0; pass < 2; pass++) {
        FOR_EACH (file, self->diff->files) {
            FOR_EACH (hunk, file->hunks) {
                if (rows >= MOST_PAGE_ROWS || has_label(hunk) != (pass == 0))
                    continue;
                rows += MIN(hunk->rows.count, MOST_HUNK_ROWS);
                table_add(&chosen, &self->page->arena, pointer_key(hunk), hunk);
            }
        }
    }
    return chosen;
}

DiffPage diff_page_new(Page *page, const CodeDiff *diff, const char *command)
{
    DiffPage self = {.page = page, .diff = diff, .command = command};
    if (command)
        self.chosen = choose_hunks(&self);
    FOR_EACH (file, diff->files)
        for (Side side = BEFORE; side <= AFTER; side++)
            if (file->path[side])
                table_add(&self.files[side], &page->arena, name_of(file->path[side]).hash, file);
    return self;
}

/* From 1; 0 if the diff does not have it. */
static uint32_t file_number(const DiffPage *self, Side side, const char *path)
{
    const DiffFile *file = table_first(&self->files[side], name_of(path).hash);
    return file ? (uint32_t)(file - self->diff->files.items) + 1 : 0;
}

const char *line_link(const DiffPage *self, Side side, const char *path, uint32_t line)
{
    const uint32_t file = file_number(self, side, path);
    return file ? arena_format(&self->page->arena, "#%c%u:%u", "ba"[side], file, line) : NULL;
}

/* A text need not be UTF-8, and may hold characters that would reorder what is around them. */
static const char *readable(Page *page, const char *text)
{
    g_autoptr(GString) safe = g_string_new(NULL);
    escape_terminal(safe, text);
    return arena_text(&page->arena, safe->str, safe->len);
}

static void add_code_text(Page *page, const char *text, uint32_t length)
{
    for (const char *end = text + length; text < end;) {
        const char *plain = text;
        while (plain < end && (g_ascii_isprint(*plain) || *plain == '\t') && !strchr("<>&", *plain))
            plain++;
        g_string_append_len(page->html, text, plain - text);
        for (text = plain; text < end && (text == plain || *text & 0x80);)
            text++;
        if (text == plain)
            continue;
        g_autoptr(GString) safe = g_string_new(NULL);
        escape_code(safe, arena_text(&page->arena, plain, (size_t)(text - plain)));
        page_add(page, "%s", safe->str);
    }
}

/* The finished page is searched for addresses too, but there a tag may stand in the middle of one. */
static DiffLine without_addresses(Arena *arena, DiffLine line)
{
    if (!memchr(line.text, '@', line.length))
        return line;
    const char *const start = arena_text(arena, line.text, line.length), *uncopied = start;
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) marks = g_string_new(NULL);
    size_t length = 0;
    for (const char *address; (address = find_address(&length, uncopied, start + line.length));
         uncopied = address + length) {
        g_string_append(g_string_append_len(text, uncopied, address - uncopied), HIDDEN_ADDRESS);
        g_string_append_len(marks, (const char *)line.marks + (uncopied - start), address - uncopied);
        uint8_t mark = line.marks[address - start];
        for (size_t i = 0; i < length; i++)
            mark |= line.marks[(size_t)(address - start) + i] & MARK_CHANGED;
        while (marks->len < text->len)
            g_string_append_c(marks, (char)mark);
    }
    g_string_append_len(text, uncopied, start + line.length - uncopied);
    g_string_append_len(marks, (const char *)line.marks + (uncopied - start), start + line.length - uncopied);
    line.text = arena_text(arena, text->str, text->len);
    line.marks = arena_copy(arena, marks->str, marks->len);
    line.length = (uint32_t)text->len;
    return line;
}

static void add_code(const HunkPrinter *self, const DiffLine *source)
{
    static const char *const tags[MARK_SYNTAX + 1] = {
        [MARK_KEYWORD] = "b", [MARK_LITERAL] = "q", [MARK_COMMENT] = "i"};
    Page *page = self->view->page;
    const DiffLine shown = without_addresses(&page->arena, *source), *line = &shown;
    const uint32_t length = self->view->command ? MIN(line->length, LONGEST_LINE) : line->length;
    bool is_marked = false;
    for (uint32_t start = 0, end = 0; start < length; start = end) {
        const uint8_t mark = line->marks[start];
        while (end < length && line->marks[end] == mark)
            end++;
        if (is_marked != (line->is_edited && mark & MARK_CHANGED))
            page_add(page, (is_marked = !is_marked) ? "<mark>" : "</mark>");
        const char *tag = tags[mark & MARK_SYNTAX];
        if (tag)
            g_string_append_c(g_string_append(g_string_append_c(page->html, '<'), tag), '>');
        add_code_text(page, line->text + start, end - start);
        if (tag)
            g_string_append_c(g_string_append(g_string_append(page->html, "</"), tag), '>');
    }
    page_add(page, is_marked ? "</mark>" : "");
    page_add(page, length < line->length ? " …" : "");
}

/* A side has a heading cell with the number, whose class is its standing, and a cell with the code. Closing
 * tags are left out, as HTML allows, since a site has millions of these. */
static void add_side(const HunkPrinter *self, const DiffLine *line, Side side)
{
    static const char *const classes[] = {"", " class=e", " class=h", " class=u"};
    GString *html = self->view->page->html;
    if (!line) {
        g_string_append(html, "<th><td>");
        return;
    }
    g_string_append_printf(html, "<th%s", classes[line->standing]);
    if (line->path != self->file->path[side])
        g_string_append_printf(html, " data-file=%u", file_number(self->view, side, line->path));
    g_string_append_printf(html, ">%u<td>", line->number);
    add_code(self, line);
}

static void add_remark(const DiffPage *self, const Remark *remark)
{
    static const char *const classes[] = {[REMARK_REFACTORING] = "label", [REMARK_UNEXPLAINED] = "doubt"};
    Page *page = self->page;
    if (remark->kind == REMARK_ROUTE)
        page_add(page, "<a href=\"#%c%u:%u\">%s</a> ", "ba"[remark->side],
                 file_number(self, remark->side, remark->path), remark -> line, readable(page, remark->text));
    else
        page_add(page, "<span class=%s>%s</span> ", classes[remark->kind], readable(page, remark->text));
}

static void add_row(const HunkPrinter *self, const DiffRow *row)
{
    Page *page = self->view->page;
    if (row->remarks.count)
        page_add(page, "<tr class=remarks><td colspan=4>");
    FOR_EACH (remark, row->remarks)
        add_remark(self->view, remark);
    if (!row->line[BEFORE] && !row->line[AFTER])
        return;
    const bool is_doubted =
        row->is_one_text && row->line[AFTER]->is_unchanged && row_standing(row) != STANDING_SAME;
    page_add(page, is_doubted         ? "\n<tr class=\"same doubted\">"
                   : row->is_one_text ? "\n<tr class=same>"
                                      : "\n<tr>");
    for (Side side = BEFORE; side <= AFTER; side++)
        add_side(self, row->line[side], side);
}

static void add_hunk(const HunkPrinter *self, const DiffHunk *hunk, uint32_t most_rows)
{
    Page *page = self->view->page;
    bool is_unexplained = false;
    FOR_EACH (row, hunk->rows)
        is_unexplained |= row_standing(row) == STANDING_UNEXPLAINED;
    const bool is_split = hunk_has_both_sides(hunk);
    page_add(page, "<table class=\"hunk%s%s\"><caption>%s</caption><col><col><col><col>",
             is_unexplained ? " unexplained" : "", is_split ? "" : " unified", readable(page, hunk->title));
    const DiffRowList shown = {hunk->rows.items, MIN(hunk->rows.count, most_rows), 0};
    const DiffRowList rows = is_split ? rows_side_by_side(&page->arena, shown) : shown;
    FOR_EACH (row, rows)
        add_row(self, row);
    page_add(page, "</table>\n");
}

static void add_facts(Page *page, const DiffFile *file)
{
    page_add(page, " <span class=faint>%s</span>", readable(page, diff_file_facts(&page->arena, file)));
    if (file->unexplained)
        page_add(page, " <span class=doubt>%u unexplained</span>", file->unexplained);
}

static void add_left_out(Page *page, uint32_t rows, const char *command)
{
    if (rows)
        page_add(page, "<p class=left-out>This page leaves out %s here. <code>%s</code> shows all.</p>\n",
                 counted(&page->arena, rows, "line"), command);
}

static void add_remarks(const DiffPage *self, RemarkList remarks)
{
    FOR_EACH (remark, remarks) {
        page_add(self->page, "<p class=remarks>");
        add_remark(self, remark);
        page_add(self->page, "</p>\n");
    }
}

static void add_file(const DiffPage *self, const DiffFile *file)
{
    Page *page = self->page;
    const char *command = self->command;
    page_add(page, "<details open class=\"file%s\" id=\"f%u\"><summary><code>%s</code>",
             file->unexplained ? " unexplained" : "", (uint32_t)(file - self->diff->files.items) + 1,
             readable(page, diff_file_path(file)));
    add_facts(page, file);
    page_add(page, "</summary>\n");
    add_remarks(self, file->remarks);
    uint32_t left_out = 0;
    FOR_EACH (hunk, file->hunks) {
        const uint32_t most = !command                                        ? UINT32_MAX
                              : table_first(&self->chosen, pointer_key(hunk)) ? MOST_HUNK_ROWS
                                                                              : 0;
        if (most) {
            add_left_out(page, left_out, command);
            left_out = 0;
            add_hunk(&(HunkPrinter){self, file}, hunk, most);
        }
        left_out += hunk->rows.count - MIN(hunk->rows.count, most);
    }
    add_left_out(page, left_out, command);
    page_add(page, "</details>\n");
}

static bool has_section(const DiffPage *self, const DiffFile *file)
{
    bool has_hunk = !self->command && file->hunks.count;
    FOR_EACH (hunk, file->hunks)
        has_hunk |= table_first(&self->chosen, pointer_key(hunk)) != NULL;
    return has_hunk ||
           (file->remarks.count && (!self->command || file - self->diff->files.items < MOST_PAGE_FILES));
}

static void add_file_link(const DiffPage *self, const DiffFile *file)
{
    Page *page = self->page;
    const char *path = readable(page, diff_file_path(file));
    if (has_section(self, file))
        page_add(page, "<a href=\"#f%u\">%s</a>", (uint32_t)(file - self->diff->files.items) + 1, path);
    else
        page_add(page, "%s", path);
    add_facts(page, file);
    page_add(page, file->is_read ? "" : " <span class=faint>(not compared)</span>");
}

void add_file_list(const DiffPage *self)
{
    Page *page = self->page;
    const uint32_t count = self->diff->files.count;
    const bool is_long = count > MOST_LISTED_FILES;
    page_add(page,
             "<details class=\"card\" id=\"files\"%s><summary>All changed files <span "
             "class=\"count\">%s</span></summary>",
             count <= MOST_OPEN_FILES ? " open" : "", page_number(page, count));
    if (is_long)
        table_begin(page, TITLES("File"));
    else
        page_add(page, "<ul>");
    FOR_EACH (file, self->diff->files) {
        if (is_long)
            table_row(page, NULL);
        page_add(page, is_long ? "<td class=\"wide\">" : "\n<li>");
        add_file_link(self, file);
    }
    if (is_long)
        table_end(page);
    page_add(page, is_long ? "</details>\n" : "\n</ul></details>\n");
}

void add_diff(const DiffPage *self)
{
    Page *page = self->page;
    if (!self->diff->remarks.count && !(self->diff->files.count && self->diff->files.items[0].is_read))
        return;
    page_add(page, "<section id=\"diff\"><div class=\"controls\"><h2>Code</h2><span class=\"key\">"
                   "<span class=u>unexplained</span><span class=e>explained by a refactoring</span>"
                   "<span class=h>comments, imports, same meaning</span></span></div>\n");
    add_remarks(self, self->diff->remarks);
    uint32_t left_out = 0;
    FOR_EACH (file, self->diff->files) {
        if (has_section(self, file))
            add_file(self, file);
        else
            left_out += file->hunks.count || file->remarks.count;
    }
    if (left_out)
        page_add(page,
                 "<p class=left-out>This page leaves out the code of %s. <code>%s</code> shows all.</p>\n",
                 counted(&page->arena, left_out, "more file"), self->command);
    page_add(page, "</section>\n");
}

/* A declaration stands for itself, and not for all the code in it. */
const char *refactoring_ranges(const DiffPage *self, const json_t *refactoring)
{
    g_autoptr(GString) ranges = g_string_new(NULL);
    for (Side side = BEFORE; side <= AFTER; side++) {
        FOR_EACH_FIELD_ITEM (location, refactoring,
                             side == BEFORE ? "leftSideLocations" : "rightSideLocations") {
            const uint32_t file = file_number(self, side, field_text(location, "filePath", ""));
            const uint32_t name = field_count(location, "nameLine", 0);
            if (file && location_index < MOST_RANGES)
                g_string_append_printf(ranges, "%c%u:%u-%u ", "ba"[side], file,
                                       name ? name : field_count(location, "startLine", 0),
                                       name ? name : field_count(location, "endLine", 0));
        }
    }
    return ranges->len ? arena_text(&self->page->arena, ranges->str, ranges->len - 1) : "";
}
