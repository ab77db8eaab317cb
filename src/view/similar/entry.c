#include "view/similar/entry.h"

#include <string.h>

void emit_entry_fields(Emitter *emitter, const CatalogEntry *entry)
{
    emit_text(emitter, "id", entry->id);
    emit_text(emitter, "source", entry->source);
    emit_text_if_given(emitter, "title", entry->title);
    emit_text_if_given(emitter, "sha1", entry->commit);
    emit_text_if_given(emitter, "filePath", entry->path);
    emit_text_if_given(emitter, "class", entry->class_name);
    emit_text_if_given(emitter, "member", entry->name);
    if (entry->path) {
        emit_integer(emitter, "startLine", entry->start_line);
        emit_integer(emitter, "endLine", entry->end_line);
    } else if (entry->start_line) {
        emit_integer(emitter, "line", entry->start_line);
    }
    emit_integer(emitter, "tokens", entry->token_count);
}

char *entry_label(const CatalogEntry *entry)
{
    return entry->name ? g_strconcat(entry->class_name, ".", entry->name, NULL)
                       : g_strdup(entry->title ? entry->title : "");
}

SimilarityText similarity_text(uint32_t similarity)
{
    SimilarityText out = {"0.0000"};

    for (char *digit = strchr(out.text, '\0') - 1; *digit != '.'; digit--, similarity /= 10)
        *digit = (char)('0' + similarity % 10);
    out.text[0] = (char)('0' + similarity);
    return out;
}
