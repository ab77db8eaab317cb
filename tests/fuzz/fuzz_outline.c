/* Any bytes give members that lie within the file, and trees that keep the model's promises. */
#include "model/language.h"
#include "model/reader.h"
#include "source_input.h"

#include <glib.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool condition)
{
    if (!condition)
        abort();
}

static void check_member(const Member *member)
{
    const SourceFile *file = member->owner->file;
    require(member->comment_offset <= member->offset && member->offset <= member->end &&
            member->end <= file->length);
    const Declaration *syntax = member_syntax(member);
    require(syntax->kind == member->kind && name_equal(syntax->name, member->name));
    require(member->kind != MEMBER_FIELD ||
            (syntax->field && (syntax->type.text || file->language->is_dynamic)));
    Arena arena = {0};
    FOR_EACH_NODE (node, syntax->node) {
        require(node->token_count > 0 && member->offset + node_end(node) <= member->end);
        require(!node->parent ||
                (node_contains(node->parent, node) && node_start(node->parent) <= node_start(node) &&
                 node_end(node) <= node_end(node->parent)));
        require(node->kind != NODE_VARIABLE || node->variable->name.text);
        require(node_element_type(member, node) && node_text(&arena, member, node));
        require(file_position(file, member->offset + node_start(node)).line > 0);
    }
    arena_release(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static SourceReader *readers[2];
    /* Low limits, so that small inputs pass them. */
    const Limits limits = {.file_size = 1 << 20, .member_size = 1024, .depth = 24};
    const bool whole = size % 8 == 0;
    if (!readers[whole])
        readers[whole] = reader_new(&all_languages, &(ReaderOptions){.limits = limits, .parse_whole = whole});
    const SourceFile *file = NULL;
    Error error;
    FileSet *files = file_set_new(readers[whole]);
    Bytes text = {(const char *)data, size};
    g_autofree char *path = g_strconcat("A", take_extension(&text), NULL);
    if (file_set_read_text(&file, files, path, text, &error) == READ_OK) {
        FOR_EACH (type, file->types) {
            check_member(&type->header);
            FOR_EACH (member, type->members)
                check_member(member);
        }
    }
    file_set_free(files);
    return 0;
}
