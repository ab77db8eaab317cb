#include "view/totals/totals.h"

#include "report/json/json.h"

#include <inttypes.h>

const char *per_thousand_text(Arena *arena, uint64_t count, uint64_t base)
{
    uint64_t tenths = base ? (count * 10000 + base / 2) / base : 0;
    return arena_format(arena, "%" PRIu64 ".%" PRIu64, tenths / 10, tenths % 10);
}

void grid_add_scopes(Grid *grid, const uint64_t by_scope[SCOPE_COUNT])
{
    for (CodeScope scope = 0; scope < SCOPE_COUNT; scope++)
        grid_add_count(grid, by_scope[scope]);
}

const char *scopes_text(const uint64_t by_scope[SCOPE_COUNT], Arena *arena)
{
    TextList parts = {0};
    for (CodeScope scope = 0; scope < SCOPE_COUNT; scope++)
        if (by_scope[scope])
            LIST_PUSH(arena, &parts,
                      arena_format(arena, "%" PRIu64 " %s", by_scope[scope], scope_name(scope)));
    return by_scope[SCOPE_TEST] || by_scope[SCOPE_GENERATED]
               ? arena_format(arena, " (%s)", joined(arena, parts, ", "))
               : "";
}

void write_json_items(GString *out, Format format, const char *key, const void *list, uint32_t count,
                      json_t *(*item_json)(const void *list, uint32_t index))
{
    if (format == FORMAT_JSONL) {
        for (uint32_t i = 0; i < count; i++) {
            emit_tree(&(Emitter){.text = out}, NULL, item_json(list, i));
            g_string_append_c(out, '\n');
        }
        return;
    }
    Emitter emitter = {.text = out};
    emit_object(&emitter, NULL);
    emit_list(&emitter, key);
    for (uint32_t i = 0; i < count; i++) {
        emit_line(&emitter);
        emit_tree(&emitter, NULL, item_json(list, i));
    }
    emit_lines_end(&emitter);
    emit_object_end(&emitter);
    g_string_append_c(out, '\n');
}
