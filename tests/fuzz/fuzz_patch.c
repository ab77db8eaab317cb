/* Any text is either refused with a message, or gives a snapshot whose changed files can all be read. */
#include "lang/languages.h"
#include "source/change.h"
#include "source/overlay.h"
#include "source/patch/patch.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define BYTES(text) ((Bytes){(text), sizeof(text) - 1})

static void read_changes(Arena *arena, Snapshot *before, Snapshot *after)
{
    Error error;
    Change change;
    if (!change_between(&change, arena, before, after, &every_source_file, &error))
        abort();
    FOR_EACH (file, change.source_files) {
        Bytes content;
        if (file->after.path && !snapshot_read(&content, arena, after, &file->after, SIZE_MAX, &error))
            abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    Error error = {0};
    OverlayFileList files = {0};
    LIST_PUSH(&arena, &files, edit_of_bytes("A.java", BYTES("a\nb\nc\n")));
    LIST_PUSH(&arena, &files, edit_of_bytes("src/B.java", BYTES("a\r\n\r\nb")));
    Snapshot *base = snapshot_overlay(&arena, NULL, files, &error);
    Bytes text = {arena_text(&arena, (const char *)data, size), size};
    Snapshot *patched = snapshot_patched(&arena, base, text, "patch", &every_source_file, &error);
    if (patched)
        read_changes(&arena, base, patched);
    else if (!error.message[0])
        abort();
    arena_release(&arena);
    return 0;
}
