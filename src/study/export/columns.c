#include "study/export/columns.h"

typedef enum CellSource {
    FROM_CONTEXT,
    FROM_COMMIT,
    FROM_AUTHOR,
    FROM_FINDING,
    FROM_LOCATION,
} CellSource;

typedef struct ExportColumn {
    const char *name;
    ColumnKind kind;
    CellSource source;
    const char *field, *inner; /* the cell is `field`, or `field.inner` */
    bool counts;               /* the cell is the length of that list */
    const char *refers_to;
} ExportColumn;

/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are literals */
#define AUTHOR(name, key) {name, COLUMN_TEXT, FROM_AUTHOR, .field = key}
#define OWN(name, kind, source) {name, kind, source, .field = name}
#define NUMBER(name, source, object, key) {name, COLUMN_INTEGER, source, .field = object, .inner = key}
#define COUNT(name, source, list) {name, COLUMN_INTEGER, source, .field = list, .counts = true}
#define KEY(name, table) {name, COLUMN_INTEGER, FROM_CONTEXT, .field = name, .refers_to = table}
#define INNER(name, source, object, key) {name, COLUMN_TEXT, source, .field = object, .inner = key}

#define OF_COMMIT OWN("project", COLUMN_TEXT, FROM_CONTEXT), OWN("sha1", COLUMN_TEXT, FROM_COMMIT)
#define OF_FINDING KEY("commitId", "commits"), OF_COMMIT, OWN("scope", COLUMN_TEXT, FROM_FINDING), \
    OWN("language", COLUMN_TEXT, FROM_FINDING)
#define SUBJECT(side)                                                                                        \
    INNER(side "Class", FROM_FINDING, side, "class"), INNER(side "Member", FROM_FINDING, side, "member"),    \
    INNER(side "Name", FROM_FINDING, side, "name"), INNER(side "Type", FROM_FINDING, side, "type")
#define PLACE(side, location)                                                                                \
    INNER(side "Path", FROM_FINDING, location, "filePath"),                                                  \
    NUMBER(side "StartLine", FROM_FINDING, location, "startLine"),                                           \
    NUMBER(side "EndLine", FROM_FINDING, location, "endLine"),                                               \
    NUMBER(side "StartColumn", FROM_FINDING, location, "startColumn"),                                       \
    NUMBER(side "EndColumn", FROM_FINDING, location, "endColumn")
#define PLACES PLACE("before", "leftSideLocation"), PLACE("after", "rightSideLocation")
/* NOLINTEND(bugprone-macro-parentheses) */

static const ExportColumn commit_columns[] = {
    KEY("commitId", NULL),
    OF_COMMIT,
    OWN("parent", COLUMN_TEXT, FROM_COMMIT),
    OWN("time", COLUMN_TEXT, FROM_COMMIT),
    AUTHOR("authorName", "name"),
    AUTHOR("authorEmail", "email"),
    OWN("message", COLUMN_TEXT, FROM_CONTEXT),
    OWN("body", COLUMN_TEXT, FROM_CONTEXT),
    OWN("status", COLUMN_TEXT, FROM_COMMIT),
    OWN("notes", COLUMN_JSON, FROM_COMMIT),
    OWN("revertOf", COLUMN_TEXT, FROM_COMMIT),
    OWN("repeatOf", COLUMN_TEXT, FROM_COMMIT),
    NUMBER("filesAdded", FROM_COMMIT, "files", "added"),
    NUMBER("filesRemoved", FROM_COMMIT, "files", "removed"),
    NUMBER("filesRenamed", FROM_COMMIT, "files", "renamed"),
    NUMBER("filesModified", FROM_COMMIT, "files", "modified"),
    NUMBER("linesMain", FROM_COMMIT, "lines", "main"),
    NUMBER("linesTest", FROM_COMMIT, "lines", "test"),
    NUMBER("linesGenerated", FROM_COMMIT, "lines", "generated"),
    COUNT("refactorings", FROM_COMMIT, "refactorings"),
    COUNT("typeChanges", FROM_COMMIT, "typeChanges"),
    COUNT("mappings", FROM_COMMIT, "invocationMappings"),
    OWN("dependencies", COLUMN_JSON, FROM_COMMIT),
    OWN("repository", COLUMN_TEXT, FROM_COMMIT),
    OWN("url", COLUMN_TEXT, FROM_COMMIT),
    {0},
};

static const ExportColumn refactoring_columns[] = {
    KEY("refactoringId", NULL),
    OF_FINDING,
    OWN("type", COLUMN_TEXT, FROM_FINDING),
    OWN("description", COLUMN_TEXT, FROM_FINDING),
    OWN("confidence", COLUMN_REAL, FROM_FINDING),
    OWN("spellingOnly", COLUMN_BOOLEAN, FROM_FINDING),
    SUBJECT("before"),
    SUBJECT("after"),
    {0},
};

static const ExportColumn location_columns[] = {
    KEY("locationId", NULL),
    KEY("refactoringId", "refactorings"),
    OF_FINDING,
    OWN("side", COLUMN_TEXT, FROM_CONTEXT),
    OWN("filePath", COLUMN_TEXT, FROM_LOCATION),
    OWN("startLine", COLUMN_INTEGER, FROM_LOCATION),
    OWN("endLine", COLUMN_INTEGER, FROM_LOCATION),
    OWN("startColumn", COLUMN_INTEGER, FROM_LOCATION),
    OWN("endColumn", COLUMN_INTEGER, FROM_LOCATION),
    OWN("nameLine", COLUMN_INTEGER, FROM_LOCATION),
    OWN("codeElementType", COLUMN_TEXT, FROM_LOCATION),
    OWN("description", COLUMN_TEXT, FROM_LOCATION),
    OWN("codeElement", COLUMN_TEXT, FROM_LOCATION),
    {0},
};

static const ExportColumn type_change_columns[] = {
    KEY("typeChangeId", NULL),
    OF_FINDING,
    OWN("element", COLUMN_TEXT, FROM_FINDING),
    OWN("visibility", COLUMN_TEXT, FROM_FINDING),
    OWN("class", COLUMN_TEXT, FROM_FINDING),
    OWN("nameBefore", COLUMN_TEXT, FROM_FINDING),
    OWN("nameAfter", COLUMN_TEXT, FROM_FINDING),
    OWN("from", COLUMN_TEXT, FROM_FINDING),
    OWN("to", COLUMN_TEXT, FROM_FINDING),
    OWN("transformation", COLUMN_TEXT, FROM_FINDING),
    OWN("classRenamed", COLUMN_BOOLEAN, FROM_FINDING),
    OWN("guessed", COLUMN_BOOLEAN, FROM_FINDING),
    OWN("byImport", COLUMN_BOOLEAN, FROM_FINDING),
    PLACES,
    OWN("pairs", COLUMN_JSON, FROM_FINDING),
    OWN("mappings", COLUMN_JSON, FROM_FINDING),
    {0},
};

static const ExportColumn mapping_columns[] = {
    KEY("mappingId", NULL),
    OF_FINDING,
    OWN("category", COLUMN_TEXT, FROM_FINDING),
    OWN("before", COLUMN_TEXT, FROM_FINDING),
    OWN("after", COLUMN_TEXT, FROM_FINDING),
    OWN("receiverType", COLUMN_TEXT, FROM_FINDING),
    OWN("receiverTypeAfter", COLUMN_TEXT, FROM_FINDING),
    OWN("methodBefore", COLUMN_TEXT, FROM_FINDING),
    OWN("methodAfter", COLUMN_TEXT, FROM_FINDING),
    OWN("argumentsBefore", COLUMN_JSON, FROM_FINDING),
    OWN("argumentsAfter", COLUMN_JSON, FROM_FINDING),
    OWN("argumentSources", COLUMN_JSON, FROM_FINDING),
    OWN("calls", COLUMN_JSON, FROM_FINDING),
    OWN("imports", COLUMN_JSON, FROM_FINDING),
    OWN("cause", COLUMN_JSON, FROM_FINDING),
    OWN("template", COLUMN_JSON, FROM_FINDING),
    OWN("leftAlone", COLUMN_JSON, FROM_FINDING),
    PLACES,
    {0},
};
/* clang-format on */

static const struct {
    const char *name;
    const ExportColumn *columns;
    const char *indexes[4];
} tables[] = {
    [EXPORT_COMMITS] = {"commits", commit_columns, {"sha1, project", "project, time"}},
    [EXPORT_REFACTORINGS] = {"refactorings", refactoring_columns, {"commitId", "sha1, project", "type"}},
    [EXPORT_LOCATIONS] = {"locations", location_columns, {"refactoringId", "commitId", "filePath"}},
    [EXPORT_TYPE_CHANGES] = {"type_changes",
                             type_change_columns,
                             {"commitId", "sha1, project", "\"from\", \"to\""}},
    [EXPORT_MAPPINGS] = {"mappings", mapping_columns, {"commitId", "sha1, project", "category"}},
};

const char *export_key(ExportTable table)
{
    return tables[table].columns[0].name;
}

TableShape export_shape(Arena *arena, ExportTable table, bool with_authors)
{
    TableShape shape = {.name = tables[table].name, .indexes = tables[table].indexes};
    for (const ExportColumn *column = tables[table].columns; column->name; column++)
        if (with_authors || column->source != FROM_AUTHOR)
            LIST_PUSH(arena, &shape.columns, (TableColumn){column->name, column->kind, column->refers_to});
    return shape;
}

/* A new reference. A column keeps its kind whatever a report holds, and a flag that is left out is false. */
static json_t *cell_of(const ExportColumn *column, json_t *value)
{
    if (column->counts)
        return json_is_array(value) ? json_integer((json_int_t)json_array_size(value)) : json_null();
    switch (column->kind) {
    case COLUMN_BOOLEAN:
        return json_boolean(json_is_true(value));
    case COLUMN_TEXT:
        return json_is_string(value) ? json_incref(value) : json_null();
    case COLUMN_JSON:
        return value ? json_incref(value) : json_null();
    default:
        return json_is_number(value) ? json_incref(value) : json_null();
    }
}

json_t *export_row(ExportTable table, const RowSources *sources, bool with_authors)
{
    const json_t *const objects[] = {
        [FROM_CONTEXT] = sources->context,
        [FROM_COMMIT] = sources->commit,
        [FROM_AUTHOR] = json_object_get(sources->commit, "author"),
        [FROM_FINDING] = sources->finding,
        [FROM_LOCATION] = sources->location,
    };
    json_t *row = json_array();
    for (const ExportColumn *column = tables[table].columns; column->name; column++) {
        json_t *value = json_object_get(objects[column->source], column->field);
        if (with_authors || column->source != FROM_AUTHOR)
            json_array_append_new(
                row, cell_of(column, column->inner ? json_object_get(value, column->inner) : value));
    }
    return row;
}
