/* Any bytes are either refused with a message, or read to a proper end, totalled and written. */
#include "report/read/read.h"
#include "study/mappings/mappings.h"
#include "study/recipe/recipe.h"
#include "study/runs/runs.h"
#include "view/totals/totals.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool total(ReportReader *reader, Arena *arena, Error *error)
{
    Run run = {.project = report_reader_project(reader)};
    CommitRef ref = {.run = &run, .sha = ""};
    TypeTotals types = {.arena = arena, .keep_declarations = true};
    CallTotals calls = {.arena = arena, .by_method = true};
    Recipe recipe = recipe_new(arena, (TextList){0});
    const RunVisitor recipe_input = recipe_visitor(&recipe);
    for (;;) {
        json_t *commit = NULL;
        if (!report_reader_next(&commit, reader, error))
            return false;
        if (!commit)
            break;
        type_totals_add(&types, &ref, commit);
        call_totals_add(&calls, &ref, commit);
        recipe_input.commit(&recipe, &ref, commit, false, error);
    }
    type_totals_end_run(&types, &run, report_reader_fields(reader));
    type_totals_finish(&types);
    call_totals_finish(&calls);

    g_autoptr(GString) out = g_string_new(NULL);
    recipe_write(out, &recipe, 1);
    for (Format format = FORMAT_TEXT; format <= FORMAT_MARKDOWN; format++) {
        type_listing_write(out, &(TypeListing){types.pairs, types.libraries, true}, format);
        call_totals_write(out, calls.calls, format);
    }
    if (!g_utf8_validate_len(out->str, out->len, NULL))
        abort();
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    FILE *file = fmemopen((void *)data, size, "rb");
    if (!file)
        return 0;
    Arena arena = {0};
    Error error = {0};
    ReportReader *reader = report_reader_from_file(file, "input", &error);
    if (reader && size % 2)
        report_reader_skip_locations(reader);
    if (!(reader && total(reader, &arena, &error)) && !error.message[0])
        abort();
    report_reader_close(reader);
    arena_release(&arena);
    (void)fclose(file);
    return 0;
}
