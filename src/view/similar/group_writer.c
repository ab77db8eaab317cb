#include "view/similar/group_writer.h"

#include "view/similar/entry.h"

static const char *const state_names[] = {[GROUP_IDENTICAL] = "identical",
                                          [GROUP_SIMILAR] = "similar",
                                          [GROUP_DIVERGED] = "diverged",
                                          [GROUP_GONE] = "gone"};

/* A method that has become too short to compare has no similarity. */
static bool is_measured(const CloneGroup *group, const GroupMember *member)
{
    return member->latest->set != NO_SET && group->members.items[0].latest->set != NO_SET;
}

static json_t *similarity_json(uint32_t similarity)
{
    return json_real((double)similarity / SIMILARITY_ONE);
}

static void emit_group(Emitter *emitter, const CloneGroup *group)
{
    emit_object(emitter, NULL);
    emit_integer(emitter, "uncommon", group->uncommon);
    emit_text(emitter, "state", state_names[group->state]);
    emit_integer(emitter, "existing", group->existing);
    emit_list(emitter, "methods");
    FOR_EACH (member, group->members) {
        emit_object(emitter, NULL);
        emit_entry_fields(emitter, member->latest);
        emit_boolean(emitter, "exists", member->latest->is_current);
        emit_integer(emitter, "versions", member->version_count);
        emit_text_if_given(emitter, "firstSha1", member->oldest->commit);
        emit_tree(emitter, "similarity",
                  is_measured(group, member) ? similarity_json(member->similarity) : json_null());
        emit_tree(emitter, "closest", similarity_json(member->closest));
        emit_object_end(emitter);
    }
    emit_list_end(emitter);
    emit_object_end(emitter);
}

static void write_json(GString *out, CloneGroupList groups)
{
    Emitter emitter = {.text = out};

    emit_object(&emitter, NULL);
    emit_list(&emitter, "groups");
    FOR_EACH (group, groups)
        emit_group(&emitter, group);
    emit_list_end(&emitter);
    emit_object_end(&emitter);
    g_string_append_c(out, '\n');
}

static void write_text_member(GString *out, Arena *arena, const CloneGroup *group, const GroupMember *member)
{
    const CatalogEntry *latest = member->latest;
    g_autofree char *label = entry_label(latest);
    TextList notes = {0};

    if (!latest->is_current)
        LIST_PUSH(arena, &notes, "removed");
    if (latest->set == NO_SET)
        LIST_PUSH(arena, &notes,
                  arena_format(arena, "shrunk to %s", counted(arena, latest->token_count, "token")));
    if (member->closest > member->similarity && member > group->members.items)
        LIST_PUSH(arena, &notes, arena_format(arena, "once %s", similarity_text(member->closest).text));
    if (member->version_count > 1)
        LIST_PUSH(arena, &notes, counted(arena, member->version_count, "version"));
    const bool is_compared = member > group->members.items && is_measured(group, member);
    terminal_line(out, "  %6s  %s%s%s%s", is_compared ? similarity_text(member->similarity).text : "",
                  latest->id, *label ? "  " : "", label,
                  notes.count ? arena_format(arena, "  (%s)", joined(arena, notes, ", ")) : "");
}

static void write_text(GString *out, Arena *arena, CloneGroupList groups)
{
    FOR_EACH (group, groups) {
        const uint32_t count = group->members.count;
        g_string_append(out, group > groups.items ? "\n" : "");
        g_string_append_printf(out, "%u methods %s %s. ", count,
                               group->state < GROUP_DIVERGED ? "share" : "once shared",
                               counted(arena, group->uncommon, "uncommon trigram"));
        if (group->state == GROUP_GONE)
            g_string_append(out, group->existing ? "Only one is left.\n" : "None is left.\n");
        else
            g_string_append_printf(
                out, "%s %s %s.\n",
                group->existing == count ? "They"
                                         : arena_format(arena, "The %u that are left", group->existing),
                group->state == GROUP_DIVERGED ? "have" : "are", state_names[group->state]);
        FOR_EACH (member, group->members)
            write_text_member(out, arena, group, member);
    }
}

static void write_table(GString *out, Arena *arena, Format format, CloneGroupList groups)
{
    static const GridColumn columns[] = {{"group", CELL_NUMBER},      {"uncommon", CELL_NUMBER},
                                         {"state", CELL_TEXT},        {"id", CELL_CODE},
                                         {"name", CELL_TEXT},         {"source", CELL_TEXT},
                                         {"exists", CELL_TEXT},       {"versions", CELL_NUMBER},
                                         {"similarity", CELL_NUMBER}, {"closest", CELL_NUMBER}};
    Grid grid = {.arena = arena};

    grid_add_columns(&grid, columns, COUNT_OF(columns));
    FOR_EACH (group, groups) {
        FOR_EACH (member, group->members) {
            g_autofree char *label = entry_label(member->latest);
            grid_add_count(&grid, (uint64_t)(group - groups.items) + 1);
            grid_add_count(&grid, group->uncommon);
            grid_add(&grid, state_names[group->state]);
            grid_add(&grid, member->latest->id);
            grid_add(&grid, text_copy(arena, label));
            grid_add(&grid, member->latest->source);
            grid_add(&grid, member->latest->is_current ? "true" : "false");
            grid_add_count(&grid, member->version_count);
            grid_add(&grid, is_measured(group, member)
                                ? text_copy(arena, similarity_text(member->similarity).text)
                                : NULL);
            grid_add(&grid, text_copy(arena, similarity_text(member->closest).text));
        }
    }
    grid_write(out, &grid, format);
}

void groups_write(GString *out, Format format, CloneGroupList groups)
{
    Arena arena = {0};

    if (format == FORMAT_TEXT) {
        write_text(out, &arena, groups);
    } else if (format == FORMAT_JSON) {
        write_json(out, groups);
    } else if (format == FORMAT_JSONL) {
        FOR_EACH (group, groups) {
            emit_group(&(Emitter){.text = out}, group);
            g_string_append_c(out, '\n');
        }
    } else {
        write_table(out, &arena, format, groups);
    }
    arena_release(&arena);
}
