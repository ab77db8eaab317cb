#include "view/blame/blame.h"

#include "report/formats/formats.h"

static const Person *known(const Person *person)
{
    static const Person nobody = {.name = "(unknown)", .email = ""};
    return person ? person : &nobody;
}

static bool is_oldest(const Commit *commit)
{
    return !commit->parents.count || commit->is_boundary;
}

/* Tabs stay, as they are the code's indentation. */
static void append_harmless(GString *out, const char *text)
{
    g_auto(GStrv) pieces = g_strsplit(text, "\t", -1);
    for (char **piece = pieces; *piece; piece++) {
        g_string_append(out, piece == pieces ? "" : "\t");
        escape_terminal(out, *piece);
    }
}

/* Returns the columns that it takes without the padding. */
static int append_padded(GString *out, const char *text, int width)
{
    const size_t start = out->len;
    escape_terminal(out, text);
    const int taken = display_width(out->str + start);
    g_string_append_printf(out, "%*s", MAX(width - taken, 0), "");
    return taken;
}

static void append_local_time(GString *out, const Person *person)
{
    const int minutes = person->zone / 100 * 60 + person->zone % 100;
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(person->time + (int64_t)minutes * 60);
    g_autofree char *text = time ? g_date_time_format(time, "%F %T") : NULL;
    g_string_append_printf(out, " %19s %+05d", text ? text : "", person->zone);
}

void blame_write(GString *out, const FileBlame *self)
{
    g_autoptr(GString) trial = g_string_new(NULL);
    int path_width = 0, name_width = 0;
    bool shows_paths = false;
    FOR_EACH (line, self->lines) {
        g_string_truncate(trial, 0);
        const int path = append_padded(trial, line->culprit->path, 0);
        const int name = append_padded(trial, known(line->culprit->commit.author)->name, 0);
        path_width = MAX(path_width, path);
        name_width = MAX(name_width, name);
        shows_paths |= !g_str_equal(line->culprit->path, self->path);
    }
    g_string_printf(trial, "%u", self->first - 1 + self->lines.count);
    for (uint32_t i = 0; i < self->lines.count; i++) {
        const Culprit *culprit = self->lines.items[i].culprit;
        g_string_append_printf(out, is_oldest(&culprit->commit) ? "^%.7s " : "%.8s ",
                               id_text(culprit->commit.id).text);
        if (shows_paths)
            append_padded(out, culprit->path, path_width + 1);
        g_string_append_c(out, '(');
        append_padded(out, known(culprit->commit.author)->name, name_width);
        append_local_time(out, known(culprit->commit.author));
        g_string_append_printf(out, " %*u) ", (int)trial->len, self->first + i);
        append_harmless(out, self->lines.items[i].text);
        g_string_append_c(out, '\n');
    }
}

static void append_person(GString *out, const char *role, const Person *person)
{
    g_string_append_printf(out, "%s %s\n%s-mail <%s>\n%s-time %" G_GINT64_FORMAT "\n%s-tz %+05d\n", role,
                           person->name, role, person->email, role, person->time, role, person->zone);
}

/* Quoted as git does it, so that no path can start a line of its own. */
static void append_path(GString *out, const char *path)
{
    g_autofree char *escaped = g_strescape(path, NULL);
    g_string_append_printf(out, g_str_equal(escaped, path) ? "%s\n" : "\"%s\"\n", escaped);
}

static void append_commit(GString *out, const Commit *commit)
{
    append_person(out, "author", known(commit->author));
    append_person(out, "committer", known(commit->committer));
    g_string_append_printf(out, "summary %s\n%s", commit->subject, is_oldest(commit) ? "boundary\n" : "");
}

static void append_paths(GString *out, const Culprit *culprit)
{
    if (culprit->previous_path) {
        g_string_append_printf(out, "previous %s ", id_text(culprit->commit.parents.items[0]).text);
        append_path(out, culprit->previous_path);
    }
    g_string_append(out, "filename ");
    append_path(out, culprit->path);
}

static bool continues(const BlamedLine *line)
{
    return line->culprit == line[-1].culprit && line->number == line[-1].number + 1;
}

static void make_harmless(GString *text)
{
    g_auto(GStrv) lines = g_strsplit(text->str, "\n", -1);
    g_string_truncate(text, 0);
    for (char **line = lines; *line; line++) {
        g_string_append(text, line == lines ? "" : "\n");
        append_harmless(text, *line);
    }
}

void blame_write_porcelain(GString *out, const FileBlame *self, bool for_terminal)
{
    Arena arena = {0};
    Table culprits = {0};  /* by commit, for each group so far */
    Table scattered = {0}; /* the commits that are blamed under several paths */
    FOR_EACH (line, self->lines) {
        const uint64_t key = id_key(line->culprit->commit.id);
        const Culprit *first = table_first(&culprits, key);
        if (!first)
            table_add(&culprits, &arena, key, line->culprit);
        else if (!g_str_equal(first->path, line->culprit->path))
            table_add(&scattered, &arena, key, first);
    }
    Table told = {0};
    for (uint32_t i = 0; i < self->lines.count; i++) {
        const BlamedLine *line = &self->lines.items[i];
        const Commit *commit = &line->culprit->commit;
        const uint64_t key = id_key(commit->id);
        g_string_append_printf(out, "%s %u %u", id_text(commit->id).text, line->number, self->first + i);
        if (i == 0 || !continues(line)) {
            uint32_t count = 1;
            while (i + count < self->lines.count && continues(line + count))
                count++;
            g_string_append_printf(out, " %u\n", count);
            const bool is_new = !table_first(&told, key);
            if (is_new) {
                table_add(&told, &arena, key, commit);
                append_commit(out, commit);
            }
            if (is_new || table_first(&scattered, key))
                append_paths(out, line->culprit);
        } else {
            g_string_append_c(out, '\n');
        }
        g_string_append_printf(out, "\t%s\n", line->text);
    }
    arena_release(&arena);
    if (for_terminal)
        make_harmless(out);
}
