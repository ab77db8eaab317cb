#include "study/export/export.h"

#include "base/people.h"
#include "report/json/json.h"

#include <inttypes.h>

bool exporter_open(Exporter *self, Arena *arena, const char *path, Format format, Error *error)
{
    TableShapeList shapes = {0};
    for (ExportTable table = 0; table < EXPORT_TABLE_COUNT; table++) {
        self->places[table] = shapes.count;
        if (self->wanted[table])
            LIST_PUSH(arena, &shapes, export_shape(arena, table, self->with_authors));
    }
    return table_writer_open(&self->writer, path, format, shapes, error);
}

/* The row's key stays in the context, for the rows that refer to it. */
static bool add_row(Exporter *self, ExportTable table, const RowSources *sources, Error *error)
{
    json_object_set_new(sources->context, export_key(table), json_integer((json_int_t)++self->rows[table]));
    if (!self->wanted[table])
        return true;
    json_auto_t *row = export_row(table, sources, self->with_authors);
    return table_writer_add(&self->writer, self->places[table], row, error);
}

static bool add_locations(Exporter *self, RowSources sources, const char *list, const char *side,
                          Error *error)
{
    json_object_set_new(sources.context, "side", json_string(side));
    FOR_EACH_FIELD_ITEM (location, sources.finding, list) {
        sources.location = location;
        if (!add_row(self, EXPORT_LOCATIONS, &sources, error))
            return false;
    }
    return true;
}

static bool add_findings(Exporter *self, ExportTable table, RowSources sources, const char *list,
                         Error *error)
{
    bool has_locations = table == EXPORT_REFACTORINGS && self->wanted[EXPORT_LOCATIONS];
    FOR_EACH_FIELD_ITEM (finding, sources.commit, list) {
        sources.finding = finding;
        if (!add_row(self, table, &sources, error) ||
            (has_locations && !(add_locations(self, sources, "leftSideLocations", "before", error) &&
                                add_locations(self, sources, "rightSideLocations", "after", error))))
            return false;
    }
    return true;
}

static void put_message(const Exporter *self, json_t *context, const json_t *commit, const char *key)
{
    const char *text = field_text(commit, key, NULL);
    g_autofree char *anonymous = text && !self->with_authors ? message_without_people(text) : NULL;
    json_object_set_new(context, key, json_text(anonymous ? anonymous : text));
}

static bool add_commit(void *exporter, const CommitRef *ref, const json_t *commit, bool repeated,
                       Error *error)
{
    Exporter *self = exporter;
    if (repeated)
        return true;
    json_auto_t *context = json_pack("{so}", "project", json_text(ref->run->project));
    put_message(self, context, commit, "message");
    put_message(self, context, commit, "body");
    const RowSources sources = {.context = context, .commit = commit};
    return add_row(self, EXPORT_COMMITS, &sources, error) &&
           add_findings(self, EXPORT_REFACTORINGS, sources, "refactorings", error) &&
           add_findings(self, EXPORT_TYPE_CHANGES, sources, "typeChanges", error) &&
           add_findings(self, EXPORT_MAPPINGS, sources, "invocationMappings", error);
}

RunVisitor exporter_visitor(Exporter *self)
{
    return (RunVisitor){.context = self,
                        .commit = add_commit,
                        .forgets_commits = true,
                        .needs_locations = self->wanted[EXPORT_LOCATIONS]};
}

bool exporter_finish(Exporter *self, Error *error)
{
    return table_writer_finish(&self->writer, error);
}

void exporter_release(Exporter *self)
{
    table_writer_release(&self->writer);
}

const char *exporter_summary(const Exporter *self, Arena *arena)
{
    TextList parts = {0};
    for (ExportTable table = 0; table < EXPORT_TABLE_COUNT; table++)
        if (self->wanted[table])
            LIST_PUSH(arena, &parts,
                      arena_format(arena, "%s: %" PRIu64, self->writer.tables.items[self->places[table]].name,
                                   self->rows[table]));
    return joined(arena, parts, ", ");
}
