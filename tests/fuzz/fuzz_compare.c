/* The whole comparison of two files, which the input holds with a form feed between them. Any bytes are
 * analysed without a fault, and a warm cache changes nothing. */
#include "detect/analysis.h"
#include "source/change.h"
#include "source/overlay.h"
#include "source_input.h"
#include "view/diff/diff.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool holds)
{
    if (!holds)
        abort();
}

static Snapshot *snapshot_of_text(Arena *arena, const char *stem, const uint8_t *data, size_t size)
{
    Bytes text = {(const char *)data, size};
    const char *path = arena_format(arena, "%s%s", stem, take_extension(&text));
    OverlayFileList edits = {0};
    LIST_PUSH(arena, &edits,
              edit_of_bytes(path, (Bytes){arena_text(arena, text.data, text.length), text.length}));
    Error error;
    return snapshot_overlay(arena, NULL, edits, &error);
}

static void check_locations(LocationList locations)
{
    FOR_EACH (location, locations)
        require(location->path && location->element_type && location->start_line >= 1 &&
                location->start_line <= location->end_line);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const uint8_t *divider = size ? memchr(data, '\f', size) : NULL;
    if (!divider)
        return 0;
    size_t before_size = (size_t)(divider - data);
    Arena arena = {0};
    Snapshot *before = snapshot_of_text(&arena, "src/shop/Cart", data, before_size);
    /* Some inputs move the file too. */
    const char *new_path = size % 4 ? "src/shop/Cart" : "lib/shop/Cart";
    Snapshot *after = snapshot_of_text(&arena, new_path, divider + 1, size - before_size - 1);
    Change change;
    Error error;
    require(change_between(&change, &arena, before, after, &every_source_file, &error));

    const DiffOptions viewing = {.check.limits = DEFAULT_LIMITS, .context = 1, .lists_statements = true};
    const AnalysisOptions options = {.limits = DEFAULT_LIMITS, .viewer = diff_viewer(&viewing)};
    SourceReader *reader =
        reader_new(&all_languages, &(ReaderOptions){.limits = options.limits, .cache_bytes = 64U << 20});
    Analysis cold, warm;
    require(analyse_change(&cold, &arena, reader, &change, &options, &error));
    require(analyse_change(&warm, &arena, reader, &change, &options, &error));
    reader_free(reader);

    require(cold.refactorings.count == warm.refactorings.count && cold.notes.count == warm.notes.count);
    for (uint32_t i = 0; i < cold.refactorings.count; i++) {
        const Finding *finding = &cold.refactorings.items[i];
        require(strcmp(finding->description, warm.refactorings.items[i].description) == 0);
        check_locations(finding->left);
        check_locations(finding->right);
    }
    arena_release(&arena);
    return 0;
}
