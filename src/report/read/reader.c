#include "report/read/reader.h"

#include "base/list.h"
#include "report/json/json.h"
#include "report/read/json_stream.h"
#include "source/address.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

typedef enum ReaderPosition {
    IN_COMMITS_ARRAY,
    IN_COMMIT_LINES,
    AT_END,
} ReaderPosition;

struct ReportReader {
    char *name;
    char *fallback_project;
    FILE *owned_file; /* or NULL */
    ReaderPosition place;
    uint64_t commits_read;
    json_t *fields;
    json_t *commit; /* the one last read, or NULL */
    bool commit_is_waiting;
    JsonStream stream;
};

typedef struct ListShape {
    const char *key;
    const char *texts[4]; /* that each item must have */
} ListShape;

static bool check_list(const json_t *owner, const ListShape *shape, Error *error)
{
    const json_t *list = json_object_get(owner, shape->key);
    if (list && !json_is_null(list) && !json_is_array(list))
        return error_set(error, "\"%s\" is not a list", shape->key);
    FOR_EACH_FIELD_ITEM (item, owner, shape->key) {
        for (const char *const *key = shape->texts; *key; key++) {
            if (!field_text(item, *key, NULL))
                return error_set(error, "an item of \"%s\" has no \"%s\"", shape->key, *key);
        }
    }
    return true;
}

static bool check_commit(const json_t *commit, Error *error)
{
    static const ListShape commit_lists[] = {
        {"refactorings", {"type"}},
        {"typeChanges", {"from", "to"}},
        {"invocationMappings", {"category", "before", "after"}},
    };
    static const ListShape pairs = {"pairs", {"from", "to"}};
    static const ListShape mappings = {"mappings", {"category", "before", "after"}};

    if (!json_object_get(commit, "refactorings"))
        return error_set(error, "it has no \"refactorings\"");
    bool has_known_status = !json_object_get(commit, "status");
    for (CommitStatus status = 0; status < COMMIT_STATUS_COUNT; status++)
        has_known_status |= field_is(commit, "status", commit_status_name(status));
    if (!has_known_status)
        return error_set(error, "its \"status\" is none of complete, partial, skipped and failed");
    for (size_t i = 0; i < COUNT_OF(commit_lists); i++) {
        if (!check_list(commit, &commit_lists[i], error))
            return false;
    }
    FOR_EACH_FIELD_ITEM (change, commit, "typeChanges") {
        if (!check_list(change, &pairs, error) || !check_list(change, &mappings, error))
            return false;
    }
    return true;
}

static bool check_schema(const ReportReader *self, Error *error)
{
    if (!json_object_get(self->fields, "schema"))
        return true;
    uint32_t schema = field_count(self->fields, "schema", 0);
    if (schema == 0)
        return error_set(error, "is not a report: its \"schema\" is not a version number");
    if (schema > REPORT_SCHEMA)
        return error_set(error, "has schema %u, and this refminer reads up to schema %d; upgrade refminer",
                         schema, REPORT_SCHEMA);
    return true;
}

/* Reads the top-level object's fields up to its end, or up to the value of `commits`. */
static bool read_fields(bool *at_commits, ReportReader *self, bool is_first, Error *error)
{
    JsonStream *stream = &self->stream;
    *at_commits = false;
    for (; !json_stream_accept(stream, '}'); is_first = false) {
        if (!is_first && !json_stream_accept(stream, ','))
            return json_stream_unexpected(stream, "',' or '}'", error);
        if (json_stream_peek(stream) != '"')
            return json_stream_unexpected(stream, "a key in double quotes", error);
        json_auto_t *key = json_stream_take(stream, error);
        if (!key)
            return false;
        if (!json_stream_accept(stream, ':'))
            return json_stream_unexpected(stream, "':'", error);
        if (strcmp(json_string_value(key), "commits") == 0) {
            *at_commits = true;
            break;
        }
        json_t *value = json_stream_take(stream, error);
        if (!value)
            return false;
        json_object_set_new(self->fields, json_string_value(key), value);
    }
    return check_schema(self, error);
}

/* A formatter that sorts keys puts the header after the commits. Any fault on the way there is met again,
 * and reported, when the commits are read. */
static bool fetch_late_header(ReportReader *self, Error *error)
{
    JsonPosition commits = self->stream.position;
    bool at_commits = false;
    Error ignored;
    if (json_stream_skip(&self->stream))
        read_fields(&at_commits, self, false, &ignored);
    return check_schema(self, error) && json_stream_seek(&self->stream, commits, error);
}

static bool read_header(ReportReader *self, Error *error)
{
    JsonStream *stream = &self->stream;
    if (json_stream_peek(stream) == EOF)
        return stream->input.failure ? json_stream_unexpected(stream, "'{'", error)
                                     : error_set(error, "is empty, so it is not a report");
    if (!json_stream_accept(stream, '{'))
        return error_set(error, "is not a report: a report is UTF-8 JSON or JSON Lines, and starts with '{'");

    bool at_commits = false;
    if (!read_fields(&at_commits, self, true, error))
        return false;
    bool has_header = json_object_get(self->fields, "schema") != NULL;
    if (!at_commits) {
        self->place = IN_COMMIT_LINES;
        if (!has_header && json_object_get(self->fields, "refactorings"))
            return error_set(error, "is not a whole report: it starts with a commit, and lacks the header");
        return has_header || error_set(error, "is not a report: it has neither \"commits\" nor \"schema\"");
    }
    if (!has_header && input_can_seek(&stream->input) && !fetch_late_header(self, error))
        return false;
    self->place = IN_COMMITS_ARRAY;
    if (json_stream_accept(stream, '['))
        return true;
    return json_stream_peek(stream) == EOF ? json_stream_unexpected(stream, "'['", error)
                                           : error_set(error, "is not a report: \"commits\" is not a list");
}

static bool finish(ReportReader *self, Error *error)
{
    self->place = AT_END;
    const json_t *summary = json_object_get(self->fields, "summary");
    if (json_object_get(summary, "commits") &&
        field_count(summary, "commits", UINT32_MAX) != self->commits_read)
        return error_set(error,
                         "is not as it was written: it holds %" PRIu64
                         " commits, and its summary counts %u; mine it again",
                         self->commits_read, field_count(summary, "commits", 0));
    if (json_stream_peek(&self->stream) == EOF)
        return !self->stream.input.failure || json_stream_unexpected(&self->stream, "the end", error);
    return error_set(error, "goes on after the report's end, at line %" PRIu64 "; a file holds one report",
                     self->stream.position.line);
}

static bool read_array_item(ReportReader *self, Error *error)
{
    if (json_stream_accept(&self->stream, ']')) {
        bool at_commits = false;
        if (!read_fields(&at_commits, self, false, error))
            return false;
        return at_commits ? error_set(error, "is not a report: it has \"commits\" twice")
                          : finish(self, error);
    }
    if (self->commits_read > 0 && !json_stream_accept(&self->stream, ','))
        return json_stream_unexpected(&self->stream, "',' or ']'", error);
    self->commit = json_stream_take(&self->stream, error);
    return self->commit != NULL;
}

static bool read_line(ReportReader *self, Error *error)
{
    if (json_stream_peek(&self->stream) == EOF && !self->stream.input.failure)
        return error_set(error,
                         "is cut short: the closing line is missing after %" PRIu64
                         " commits; `refminer mine --resume` completes it",
                         self->commits_read);
    json_auto_t *line = json_stream_take(&self->stream, error);
    if (!line)
        return false;
    if (json_object_get(line, "summary") && !json_object_get(line, "refactorings")) {
        json_object_update(self->fields, line);
        return finish(self, error);
    }
    self->commit = json_incref(line);
    return true;
}

static void make_field_public(json_t *owner, const char *key, Arena *arena,
                              const char *(*public_form)(Arena *arena, const char *text))
{
    const char *text = field_text(owner, key, NULL);
    if (text)
        json_object_set_new(owner, key, json_text(public_form(arena, text)));
}

/* Older reports, and RefactoringMiner's, can hold a token or a local path. */
static void make_public(json_t *commit)
{
    Arena arena = {0};
    make_field_public(commit, "repository", &arena, address_public);
    make_field_public(commit, "url", &arena, address_public);
    FOR_EACH_FIELD_ITEM (note, commit, "notes")
        make_field_public(note, "reason", &arena, reason_public);
    arena_release(&arena);
}

static bool read_commit(ReportReader *self, Error *error)
{
    json_decref(self->commit);
    self->commit = NULL;
    self->stream.load = (JsonLoad){0};
    if (self->place == AT_END)
        return true;
    if (!(self->place == IN_COMMITS_ARRAY ? read_array_item(self, error) : read_line(self, error)))
        return false;
    if (!self->commit)
        return true;
    self->commits_read++;
    make_public(self->commit);
    return check_commit(self->commit, error) ||
           error_set(error, "is not a report: commit %" PRIu64 ", which ends at line %" PRIu64 ": %s",
                     self->commits_read, self->stream.position.line, error->message);
}

/* The last part of a path or address, less its extension. */
static char *stem(const char *path, const char *extension)
{
    g_autofree char *base = g_path_get_basename(path);
    char *dot = strrchr(base, '.');
    if (dot && dot != base && (!extension || strcmp(dot, extension) == 0))
        *dot = '\0';
    return g_utf8_make_valid(base, -1);
}

ReportReader *report_reader_from_file(FILE *file, const char *name, Error *error)
{
    ReportReader *self = g_new0(ReportReader, 1);
    self->name = g_strdup(name);
    self->fields = json_object();
    json_stream_start(&self->stream, file);
    /* The first commit is read early because RefactoringMiner names the repository only there. */
    if (!read_header(self, error) || !read_commit(self, error)) {
        error_set(error, "%s %s", name, error->message);
        report_reader_close(self);
        return NULL;
    }
    self->commit_is_waiting = true;
    const char *repository = field_text(self->commit, "repository", "");
    g_autofree char *plain_name = path_without_compression(name);
    self->fallback_project = *repository ? stem(repository, ".git") : stem(plain_name, NULL);
    return self;
}

ReportReader *report_reader_open(const char *path, Error *error)
{
    if (strcmp(path, "-") == 0)
        return report_reader_from_file(stdin, "standard input", error);
    FILE *file = fopen(path, "rb");
    if (!file) {
        error_set(error, "%s cannot be read: %s", path, g_strerror(errno));
        return NULL;
    }
    ReportReader *self = report_reader_from_file(file, path, error);
    if (self)
        self->owned_file = file;
    else
        (void)fclose(file);
    return self;
}

void report_reader_close(ReportReader *self)
{
    if (!self)
        return;
    if (self->owned_file)
        (void)fclose(self->owned_file);
    json_stream_release(&self->stream);
    json_decref(self->commit);
    json_decref(self->fields);
    g_free(self->fallback_project);
    g_free(self->name);
    g_free(self);
}

void report_reader_skip_locations(ReportReader *self)
{
    self->stream.unwanted_key_end = "SideLocations\"";
}

bool report_reader_next(json_t **commit, ReportReader *self, Error *error)
{
    *commit = NULL;
    if (!self->commit_is_waiting && !read_commit(self, error))
        return error_set(error, "%s %s", self->name, error->message);
    self->commit_is_waiting = false;
    *commit = self->commit;
    return true;
}

const json_t *report_reader_peek(const ReportReader *self)
{
    return self->commit;
}

json_t *report_reader_fields(const ReportReader *self)
{
    return self->fields;
}

const char *report_reader_project(const ReportReader *self)
{
    const char *project = field_text(self->fields, "project", "");
    return *project ? project : self->fallback_project;
}
