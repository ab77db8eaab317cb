/* Ties each refactoring to the lines that it is about. */
#include "view/diff/model/sheet.h"

#include <glib.h>

static void label_line(DiffDraft *draft, SheetLine *line, const Finding *finding)
{
    if (!line->findings.count || line->findings.items[line->findings.count - 1] != finding)
        LIST_PUSH(draft->arena, &line->findings, finding);
}

static void label_span(DiffDraft *draft, const Sheet *sheet, TextSpan span, const Finding *finding)
{
    const SheetLine *last = sheet_line_at(sheet, MAX(span.end, 1) - 1);
    for (SheetLine *line = sheet_line_at(sheet, span.start); span.end > span.start && line <= last; line++)
        label_line(draft, line, finding);
}

/* Its head and its closing line, but not the statements between them. */
static void label_node(DiffDraft *draft, Side side, const Member *member, const Node *node,
                       const Finding *finding)
{
    const Sheet *sheet = sheet_of(draft, side, member);
    if (!sheet || !sheet->lines.count)
        return;
    const bool is_class = member->kind == MEMBER_TYPE_HEADER && !node->parent;
    label_span(draft, sheet, node_head(member, node), finding);
    label_line(draft, sheet_line_at(sheet, (is_class ? member->owner->end : node_span(member, node).end) - 1),
               finding);
}

static void label_statements(DiffDraft *draft, Unit *unit)
{
    Arena scratch = {0};
    const PlacedPairList pairs = unit_statement_pairs(&scratch, draft->detection->comparison, unit);
    FOR_EACH (pair, pairs) {
        if (pair->unit[BEFORE] != unit || pair->pair->likeness == 100)
            continue;
        const FindingRefList findings = findings_of_pair(&scratch, draft->detection, pair);
        FOR_EACH (finding, findings)
            for (Side side = BEFORE; side <= AFTER; side++)
                label_node(draft, side, pair->unit[side]->member, pair->pair->statement[side]->node,
                           *finding);
    }
    arena_release(&scratch);
}

/* Also the lines of it that are new, such as a `return` of its result. */
static void label_helper(DiffDraft *draft, const Unit *unit)
{
    Arena scratch = {0};
    const Member *member = unit->member;
    const FindingRefList findings = findings_of_member(&scratch, draft->detection, member);
    FOR_EACH (finding, findings) {
        if (refactoring_family((*finding)->type) == FAMILY_METHOD) {
            label_span(draft, sheet_of(draft, unit->side, member),
                       (TextSpan){member->comment_offset, member->end}, *finding);
            break;
        }
    }
    arena_release(&scratch);
}

/* Imports and declarations have no statement pairs that would name a class's move or rename. */
static void label_mentions(DiffDraft *draft, Sheet *sheet, const Table *classes)
{
    Arena scratch = {0};
    FOR_EACH (line, sheet->lines) {
        if (line->findings.count || !line_lacks(line, BYTE_KEPT | BYTE_CARRIED))
            continue;
        const SnipList words = sheet_words(&scratch, sheet, (TextSpan){line->start, line->end});
        FOR_EACH (word, words) {
            const Finding *finding = table_first(classes, word->hash);
            const bool is_kept = sheet->bytes[word->start] & (BYTE_KEPT | BYTE_CARRIED);
            if (finding && !is_kept && (!line->member || (line->links && finding->type != MOVE_CLASS)))
                label_line(draft, line, finding);
        }
    }
    arena_release(&scratch);
}

/* The line that names the package is all that changes where a file's main class moves. */
static void label_package(DiffDraft *draft, const Anchor *anchor)
{
    const SourceFile *file = anchor->member->owner->file;
    const Sheet *sheet = sheet_of(draft, anchor->side, anchor->member);
    const uint32_t end = file->imports.count ? file->imports.items[0].offset : anchor->member->comment_offset;
    const char *name = *file->package.text ? g_strrstr_len(file->text, end, file->package.text) : NULL;
    if (sheet && name && anchor->member->kind == MEMBER_TYPE_HEADER && !anchor->member->owner->outer)
        label_line(draft, sheet_line_at(sheet, (uint32_t)(name - file->text)), anchor->finding);
}

static bool is_changed(const Unit *unit)
{
    FOR_EACH (pair, unit->pairs)
        if (!(*pair)->unchanged)
            return true;
    return unit->relocated;
}

void label_lines(DiffDraft *draft)
{
    const Comparison *comparison = draft->detection->comparison;
    Table classes[2] = {{0}, {0}};
    FOR_EACH (each, draft->detection->findings) {
        const Finding *finding = *each;
        FOR_EACH (anchor, finding->anchors)
            if (refactoring_family(finding->type) != FAMILY_PACKAGE)
                label_node(draft, (*anchor)->side, (*anchor)->member, (*anchor)->node, finding);
        if (finding->type == MOVE_CLASS || finding->type == RENAME_CLASS ||
            finding->type == MOVE_AND_RENAME_CLASS) {
            FOR_EACH (anchor, finding->anchors)
                label_package(draft, *anchor);
            table_add(&classes[BEFORE], draft->arena, name_of(finding->before.name).hash, finding);
            table_add(&classes[AFTER], draft->arena, name_of(finding->after.name).hash, finding);
        }
    }
    for (Side side = BEFORE; side <= AFTER; side++) {
        FOR_EACH (class, comparison->classes[side]) {
            FOR_EACH (unit, (*class)->units) {
                if (side == BEFORE && is_changed(*unit))
                    label_statements(draft, *unit);
                if ((*unit)->relocated)
                    label_helper(draft, *unit);
            }
        }
        for (uint32_t i = 0; classes[side].used && i < comparison->files[side].count; i++)
            label_mentions(draft, sheet_at(draft, side, comparison->files[side].items[i]->path),
                           &classes[side]);
    }
}

/* A side is not named where its subject is only what holds the element. */
static bool names_side(RefactoringType type, Side side)
{
    static const RefactoringType only[2][6] = {
        {INLINE_VARIABLE, INLINE_ATTRIBUTE, REMOVE_PARAMETER, SPLIT_PARAMETER, SPLIT_VARIABLE, SPLIT_METHOD},
        {EXTRACT_VARIABLE, EXTRACT_ATTRIBUTE, ADD_PARAMETER, MERGE_PARAMETER, MERGE_VARIABLE, MERGE_METHOD},
    };
    for (size_t i = 0; i < COUNT_OF(only[0]); i++)
        if (only[other_side(side)][i] == type)
            return false;
    if (type == EXTRACT_SUPERCLASS || type == EXTRACT_INTERFACE)
        return side == AFTER; /* the subject is only one of the classes that it came from */
    const RefactoringFamily family = refactoring_family(type);
    if (family == FAMILY_MODIFIER || family == FAMILY_ANNOTATION || family == FAMILY_SIGNATURE)
        return side == AFTER || type == REMOVE_PARAMETER;
    return family != FAMILY_STATEMENT || type == MOVE_CODE;
}

/* All modules end in the same word, which is not capitalised, so that of their file is kept too. */
static const char *short_class_name(const char *qualified)
{
    const char *start = last_name(qualified);
    if (start > qualified && !g_ascii_isupper(*start))
        for (start--; start > qualified && start[-1] != '.';)
            start--;
    return start;
}

const char *finding_label(Arena *arena, const Finding *finding)
{
    const char *type = refactoring_name(finding->type);
    const RefactoringFamily family = refactoring_family(finding->type);
    const Subject *subject[2] = {&finding->before, &finding->after};
    if (family == FAMILY_TYPE && subject[BEFORE]->type && subject[AFTER]->type)
        return arena_format(arena, "%s %s: %s → %s", type, subject[AFTER]->name, subject[BEFORE]->type,
                            subject[AFTER]->type);
    const bool leaves_class = subject[BEFORE]->class_name && subject[AFTER]->class_name &&
                              !g_str_equal(subject[BEFORE]->class_name, subject[AFTER]->class_name) &&
                              (family == FAMILY_METHOD || family == FAMILY_ATTRIBUTE ||
                               finding->type == MOVE_CLASS || finding->type == MOVE_AND_RENAME_CLASS);
    const char *name[2];
    for (Side side = BEFORE; side <= AFTER; side++) {
        name[side] = names_side(finding->type, side) ? subject[side]->name : NULL;
        if (name[side] && leaves_class)
            name[side] =
                family == FAMILY_CLASS
                    ? subject[side]->class_name
                    : arena_format(arena, "%s.%s", short_class_name(subject[side]->class_name), name[side]);
    }
    if (name[BEFORE] && name[AFTER] && !g_str_equal(name[BEFORE], name[AFTER]))
        return arena_format(arena, "%s %s → %s", type, name[BEFORE], name[AFTER]);
    const char *one = name[AFTER] ? name[AFTER] : name[BEFORE];
    return one ? arena_format(arena, "%s %s", type, one) : type;
}
