#include "report/tables/database.h"

#include "report/json/json.h"

#include <sqlite3.h>

struct Database {
    const char *name; /* for messages */
    TableShapeList tables;
    sqlite3 *connection;
    sqlite3_stmt *inserts[]; /* one for each table */
};

static bool check(const Database *self, int code, Error *error)
{
    return code == SQLITE_OK || code == SQLITE_DONE ||
           error_set(error, "cannot write %s: %s", self->name, sqlite3_errmsg(self->connection));
}

static bool execute(const Database *self, const char *sql, Error *error)
{
    return check(self, sqlite3_exec(self->connection, sql, NULL, NULL, NULL), error);
}

static bool has_table(const Database *self, const char *name)
{
    FOR_EACH (table, self->tables)
        if (g_strcmp0(table->name, name) == 0)
            return true;
    return false;
}

static bool create_table(Database *self, const TableShape *table, Error *error)
{
    static const char *const types[] = {[COLUMN_TEXT] = "TEXT",
                                        [COLUMN_INTEGER] = "INTEGER",
                                        [COLUMN_REAL] = "REAL",
                                        [COLUMN_BOOLEAN] = "INTEGER",
                                        [COLUMN_JSON] = "TEXT"};
    g_autoptr(GString) create = g_string_new(NULL);
    g_autoptr(GString) insert = g_string_new(NULL);
    g_string_printf(create, "CREATE TABLE %s (\n  %s INTEGER PRIMARY KEY", table->name,
                    table->columns.items->name);
    g_string_printf(insert, "INSERT INTO %s VALUES (?", table->name);
    for (uint32_t i = 1; i < table->columns.count; i++) {
        const TableColumn *column = &table->columns.items[i];
        g_string_append_printf(create, ",\n  \"%s\" %s", column->name, types[column->kind]);
        if (has_table(self, column->refers_to))
            g_string_append_printf(create, " REFERENCES %s", column->refers_to);
        g_string_append(insert, ", ?");
    }
    return execute(self, g_string_append(create, "\n)")->str, error) &&
           check(self,
                 sqlite3_prepare_v2(self->connection, g_string_append(insert, ")")->str, -1,
                                    &self->inserts[table - self->tables.items], NULL),
                 error);
}

/* SQLite would apply an old file's journal to the new file, and so damage it. */
static bool check_destination(const Output *output, Error *error)
{
    if (!output->temporary || output->encoder)
        return error_set(error,
                         "an SQLite database needs an ordinary, uncompressed file, as in -o tables.sqlite");
    static const char *const journals[] = {"-wal", "-journal"};
    for (size_t i = 0; i < COUNT_OF(journals); i++) {
        g_autofree char *journal = g_strconcat(output->destination, journals[i], NULL);
        if (g_file_test(journal, G_FILE_TEST_EXISTS))
            return error_set(error, "cannot write %s: %s shows that a program has it open; close that first",
                             output->name, journal);
    }
    return true;
}

bool database_create(Database **out, const Output *output, TableShapeList tables, Error *error)
{
    Database *self = *out = g_malloc0(sizeof *self + tables.count * sizeof(sqlite3_stmt *));
    self->name = output->name;
    self->tables = tables;
    if (!check_destination(output, error))
        return false;
    /* A relative path that starts with "file:" would be taken for a URI. */
    g_autofree char *path =
        g_strconcat(g_path_is_absolute(output->temporary) ? "" : "./", output->temporary, NULL);
    /* The file is thrown away on any failure, so it needs no journal. */
    bool ok = check(self, sqlite3_open_v2(path, &self->connection, SQLITE_OPEN_READWRITE, NULL), error) &&
              execute(self, "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN", error);
    FOR_EACH (table, tables)
        ok = ok && create_table(self, table, error);
    return ok;
}

static int bind_value(sqlite3_stmt *insert, int place, ColumnKind kind, const json_t *value)
{
    if (json_is_null(value))
        return sqlite3_bind_null(insert, place);
    if (kind == COLUMN_TEXT)
        return sqlite3_bind_text64(insert, place, json_string_value(value), json_string_length(value),
                                   SQLITE_STATIC, SQLITE_UTF8);
    if (kind == COLUMN_BOOLEAN)
        return sqlite3_bind_int(insert, place, json_is_true(value));
    if (kind != COLUMN_JSON) /* an INTEGER column stores a whole number as one */
        return sqlite3_bind_double(insert, place, json_number_value(value));
    GString *text = g_string_new(NULL);
    json_append_to(text, value);
    return sqlite3_bind_text(insert, place, g_string_free(text, FALSE), -1, g_free);
}

bool database_insert(Database *self, uint32_t table, const json_t *row, Error *error)
{
    const TableShape *shape = &self->tables.items[table];
    sqlite3_stmt *insert = self->inserts[table];
    for (uint32_t i = 0; i < shape->columns.count; i++)
        if (!check(self, bind_value(insert, (int)i + 1, shape->columns.items[i].kind, json_array_get(row, i)),
                   error))
            return false;
    return check(self, sqlite3_step(insert), error) && check(self, sqlite3_reset(insert), error);
}

/* Indexes are quicker to make from a full table than to keep while it fills. */
bool database_finish(Database *self, Error *error)
{
    FOR_EACH (table, self->tables) {
        for (const char *const *columns = table->indexes; *columns; columns++) {
            g_autofree char *sql = g_strdup_printf("CREATE INDEX %s_%td ON %s (%s)", table->name,
                                                   columns - table->indexes + 1, table->name, *columns);
            if (!execute(self, sql, error))
                return false;
        }
    }
    return execute(self, "COMMIT", error);
}

void database_free(Database *self)
{
    for (uint32_t i = 0; i < self->tables.count; i++)
        sqlite3_finalize(self->inserts[i]);
    sqlite3_close(self->connection);
    g_free(self);
}
