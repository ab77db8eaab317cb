#include "check/difference.h"

#include "model/language.h"

#include <glib.h>
#include <string.h>

static const struct {
    const char *name, *meaning;
} kinds[KIND_COUNT] = {
    [KIND_STATEMENT] = {"changed-statement", "A statement was changed."},
    [KIND_ADDED_STATEMENT] = {"added-statement", "A statement was added."},
    [KIND_REMOVED_STATEMENT] = {"removed-statement", "A statement was removed."},
    [KIND_ORDER] = {"reordered", "Code runs in another order."},
    [KIND_MEANING] = {"changed-meaning", "A name may mean something else than it did."},
    [KIND_DECLARATION] = {"changed-declaration", "A declaration was changed."},
    [KIND_OVERRIDE] = {"changed-override", "A method may override something else than it did."},
    [KIND_MOVE] = {"unsafe-move", "A member was moved to where it may work otherwise."},
    [KIND_ADDED_MEMBER] = {"added-member", "A member was added."},
    [KIND_REMOVED_MEMBER] = {"removed-member", "A member was removed."},
    [KIND_ADDED_CLASS] = {"added-class", "A class was added."},
    [KIND_REMOVED_CLASS] = {"removed-class", "A class was removed."},
    [KIND_FILE] = {"changed-file", "Code outside any class was changed."},
    [KIND_UNPARSED] = {"unparsed", "Changed code could not be parsed."},
    [KIND_SKIPPED] = {"skipped", "Changed code was not compared."},
    [KIND_UNREAD] = {"unread", "Code that may be affected is in a language or a place that is not read."},
};

const char *change_kind_name(ChangeKind kind)
{
    return kinds[kind].name;
}

const char *change_kind_meaning(ChangeKind kind)
{
    return kinds[kind].meaning;
}

Place place_of_node(const Member *member, const Node *node, bool whole)
{
    node = node_holder(node);
    uint32_t start = node_start(node);
    uint32_t end = node_end(node);
    FOR_EACH_CHILD (child, node) {
        const bool is_body = (child->role == ROLE_BODY && child->kind != NODE_NEW) ||
                             child->role == ROLE_THEN || child->role == ROLE_STATEMENT;
        if (whole || !is_body || child->tokens == node->tokens)
            continue;
        if (node->kind == NODE_DO)
            start = child->tokens[child->token_count].start;
        else
            end = child->tokens[-1].start + child->tokens[-1].length;
        break;
    }
    return (Place){member->owner->file,
                   member,
                   member->offset + start,
                   member->offset + end,
                   node_element_type(member, node),
                   node};
}

Place place_of_member(const Member *member, bool whole)
{
    Place place = place_of_node(member, member_syntax(member)->node, whole);
    if (whole) {
        place.start = member->offset;
        place.end = member->end;
    }
    return place;
}

Place place_of_type(const Type *type)
{
    return (Place){type->file, &type->header,      type->header.offset,
                   type->end,  "TYPE_DECLARATION", member_syntax(&type->header)->node};
}

static PointerList anchors_of(Place place, Detection *detection)
{
    return place.member ? anchors_at(detection, place.member, place.node) : (PointerList){0};
}

bool place_has_finding(Place place, Side side, Detection *detection, RefactoringType type)
{
    const PointerList anchors = anchors_of(place, detection);
    FOR_EACH (each, anchors) {
        const Anchor *anchor = *each;
        if (anchor->side == side && anchor->finding->type == type && !anchor->declares)
            return true;
    }
    return false;
}

static bool is_about_members(ChangeKind kind)
{
    return kind >= KIND_ADDED_MEMBER && kind <= KIND_REMOVED_CLASS;
}

/* The types that comparison cannot name itself. Renames, moves and extractions are not among them: allowing
 * one must not hide an edit inside it. */
static bool may_account_for(RefactoringType type, const Difference *difference)
{
    static const RefactoringType rewrites[] = {
        ENCAPSULATE_ATTRIBUTE,
        MERGE_ATTRIBUTE,
        SPLIT_ATTRIBUTE,
        REPLACE_ATTRIBUTE,
        EXTRACT_ATTRIBUTE,
        INLINE_ATTRIBUTE,
        LOCALIZE_PARAMETER,
        MERGE_PARAMETER,
        MERGE_VARIABLE,
        PARAMETERIZE_VARIABLE,
        PARAMETERIZE_ATTRIBUTE,
        SPLIT_PARAMETER,
        SPLIT_VARIABLE,
        MERGE_METHOD,
        SPLIT_METHOD,
        REPLACE_ANONYMOUS_WITH_CLASS,
        REPLACE_ATTRIBUTE_WITH_VARIABLE,
        REPLACE_VARIABLE_WITH_ATTRIBUTE,
    };
    const RefactoringFamily family = refactoring_family(type);
    if (difference->kind >= KIND_FILE || difference->kind == KIND_MEANING)
        return false;
    for (size_t i = 0; i < COUNT_OF(rewrites); i++)
        if (type == rewrites[i])
            return true;
    if (family == FAMILY_CLASS)
        return type != RENAME_CLASS && type != MOVE_CLASS && type != MOVE_AND_RENAME_CLASS &&
               (is_about_members(difference->kind) || difference->kind == KIND_DECLARATION);
    if (type == MOVE_ANNOTATION)
        return difference->refactoring != NO_REFACTORING;
    return family == FAMILY_STATEMENT || family == FAMILY_TEST;
}

/* Whether a finding of that type, at a declaration, accounts for what differs in the declaration itself. */
static bool speaks_for_declaration(RefactoringType type, const Difference *difference)
{
    const RefactoringType own = difference->refactoring;
    if (difference->kind != KIND_DECLARATION)
        return is_about_members(difference->kind);
    if (own == NO_REFACTORING)
        return refactoring_family(type) == FAMILY_CLASS;
    if (refactoring_family(own) == FAMILY_ANNOTATION)
        return type == MOVE_ANNOTATION || refactoring_family(type) == FAMILY_TEST;
    if (own == ADD_PARAMETER || own == REMOVE_PARAMETER)
        return refactoring_family(type) == FAMILY_VARIABLE || type == PARAMETERIZE_TEST;
    return own == CHANGE_ATTRIBUTE_ACCESS_MODIFIER && type == ENCAPSULATE_ATTRIBUTE;
}

static bool has_anchor(PointerList anchors, const Finding *finding)
{
    FOR_EACH (anchor, anchors)
        if (((const Anchor *)*anchor)->finding == finding)
            return true;
    return false;
}

static bool accounts_for(const Anchor *anchor, const Difference *difference, Detection *detection)
{
    const RefactoringType type = anchor->finding->type;
    if (!may_account_for(type, difference) ||
        (!speaks_for_declaration(type, difference) &&
         (anchor->declares || difference->refactoring != NO_REFACTORING)))
        return false;
    /* An inversion adds and removes nothing. */
    return type != INVERT_CONDITION ||
           has_anchor(anchors_of(difference->place[other_side(anchor->side)], detection), anchor->finding);
}

/* An allowed type if one fits, else the difference's own, else the first that fits. */
static RefactoringType type_of(const Difference *difference, Detection *detection, const bool *allowed)
{
    const RefactoringType own = difference->refactoring;
    if (own != NO_REFACTORING && allowed[own])
        return own;
    RefactoringType first = NO_REFACTORING;
    RefactoringType first_allowed = NO_REFACTORING;
    for (Side side = BEFORE; side <= AFTER; side++) {
        const PointerList anchors = anchors_of(difference->place[side], detection);
        FOR_EACH (each, anchors) {
            const Anchor *anchor = *each;
            const RefactoringType type = anchor->finding->type;
            if (anchor->side != side || !accounts_for(anchor, difference, detection))
                continue;
            first = MIN(first, type);
            first_allowed = allowed[type] ? MIN(first_allowed, type) : first_allowed;
        }
    }
    if (first_allowed != NO_REFACTORING)
        return first_allowed;
    return own != NO_REFACTORING ? own : first;
}

static const char *holder_name(Arena *arena, const Member *member)
{
    const char *owner = member->owner->qualified.text;
    if (member->kind == MEMBER_TYPE_HEADER || member->kind == MEMBER_INITIALIZER)
        return arena_format(arena, "%s", owner);
    return arena_format(arena, "%s.%s", owner, member->name.text);
}

/* With line feeds for line ends, so that a file's own do not show. */
static const char *code_at(Arena *arena, Place place)
{
    char *code = arena_alloc(arena, place.end - place.start + 1);
    char *out = code;
    for (uint32_t i = place.start; i < place.end; i++)
        if (place.file->text[i] != '\r')
            *out++ = place.file->text[i] ? place.file->text[i] : ' ';
    return code;
}

static const Location *location_of(Arena *arena, Place place)
{
    if (!place.file)
        return NULL;
    const Position start = file_position(place.file, place.start);
    const Position end = file_position(place.file, place.end);
    const Location location = {
        .path = arena_format(arena, "%s", place.file->path),
        .start_line = start.line,
        .end_line = end.line,
        .start_column = start.column,
        .end_column = end.column,
        .element_type = place.element_type,
        .description = place.member ? holder_name(arena, place.member) : "",
        .code_element = code_at(arena, place),
    };
    return arena_copy(arena, &location, sizeof location);
}

static int compare_locations(const Location *a, const Location *b)
{
    if (!a || !b)
        return ORDER(a != NULL, b != NULL);
    const int by_path = strcmp(a->path, b->path);
    if (by_path)
        return by_path;
    return a->start_line != b->start_line ? ORDER(a->start_line, b->start_line)
                                          : ORDER(a->start_column, b->start_column);
}

static int compare_unexplained(const void *left, const void *right)
{
    const Unexplained *a = left;
    const Unexplained *b = right;
    int order = compare_locations(a->after ? a->after : a->before, b->after ? b->after : b->before);
    order = order ? order : compare_locations(a->after, b->after);
    order = order ? order : compare_locations(a->before, b->before);
    order = order ? order : ORDER(a->kind, b->kind);
    return order ? order : g_strcmp0(a->detail, b->detail);
}

static uint64_t places_key(const Difference *difference)
{
    uint64_t key = 0;
    for (Side side = BEFORE; side <= AFTER; side++)
        key = hash_combine(hash_combine(key, pointer_key(difference->place[side].file)),
                           difference->place[side].start);
    return key;
}

enum {
    LAST_RANK = 2
};

/* Several differences in one place make one entry: the first of the lowest rank. One that names a type comes
 * last, lest it suggest that allowing the type is enough. */
static int rank_of(const Difference *difference)
{
    return difference->refactoring != NO_REFACTORING ? LAST_RANK : difference->kind == KIND_MEANING;
}

void verdict_fill(Verdict *out, Arena *arena, DifferenceList differences, Detection *detection,
                  const CheckOptions *options)
{
    Arena scratch = {0};
    Table listed = {0};
    Table accepted = {0};
    for (int pass = 0; pass <= LAST_RANK; pass++) {
        FOR_EACH (difference, differences) {
            if (pass == 0)
                difference->refactoring = type_of(difference, detection, options->allowed);
            const RefactoringType type = difference->refactoring;
            Table *seen = type != NO_REFACTORING && options->allowed[type] ? &accepted : &listed;
            if (rank_of(difference) != pass || table_first(seen, places_key(difference)))
                continue;
            table_add(seen, &scratch, places_key(difference), difference);
            if (seen == &accepted)
                continue;
            const char *detail = difference->detail ? arena_format(arena, "%s", difference->detail) : NULL;
            LIST_PUSH(arena, &out->unexplained,
                      (Unexplained){difference->kind, type, detail,
                                    location_of(arena, difference->place[BEFORE]),
                                    location_of(arena, difference->place[AFTER])});
        }
    }
    out->accepted = accepted.used;
    LIST_SORT(&out->unexplained, compare_unexplained);
    arena_release(&scratch);
}
