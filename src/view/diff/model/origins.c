/* Says of each new line which old line it still is, in spite of refactorings and layout. */
#include "view/diff/model/sheet.h"

/* It has tokens that the other side lacks, and no refactoring accounts for them. */
static bool is_rewritten(const SheetLine *line)
{
    return line_lacks(line, BYTE_KEPT | BYTE_CARRIED) &&
           (line->is_unexplained || !line->findings.count || line->sheet->is_unverified);
}

/* To put statements in another order is a change, though no token shows it. */
static bool is_reordered(const SheetLine *new)
{
    FOR_EACH (entry, new->entries)
        if ((*entry)->kind == KIND_ORDER)
            return true;
    return false;
}

static const SheetLine *origin_of(const SheetLine *new)
{
    if (is_rewritten(new) || is_reordered(new) || (new->changes_block &&new->is_unexplained))
        return NULL;
    for (const LineLink *link = new->links; link; link = link->next)
        if (link->route == BYTE_KEPT && is_rewritten(link->other))
            return NULL;
    return line_partner(new);
}

static uint64_t line_hash(const SheetLine *line)
{
    return sheet_snip(line->sheet, line->start, line->end).hash;
}

FileOrigins list_origins(const DiffDraft *draft, const SheetPair *pair)
{
    FileOrigins origins = {.old_path = pair->file.path[BEFORE]};
    FOR_EACH (new, pair->sheet[AFTER]->lines) {
        const SheetLine *old = origin_of(new);
        LineOrigin origin = {0};
        if (old)
            origin = (LineOrigin){sheet_pair_at(draft, BEFORE, old->sheet->file->path)->file.path[BEFORE],
                                  line_number(old), line_hash(old) != line_hash(new)};
        LIST_PUSH(draft->result, &origins.lines, origin);
    }
    return origins;
}
