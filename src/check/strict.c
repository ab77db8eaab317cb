/* Holds files to the same imports, classes and members, in the same places. */
#include "check/strict.h"

#include <glib.h>
#include <string.h>

static bool is_strict(const Class *class)
{
    return class && !has_known_semantics(class->type->file);
}

static void add_lone(StrictCheck *self, Side side, ChangeKind kind, Place place)
{
    checker_add(self->checker, kind, NO_REFACTORING, side == BEFORE ? place : (Place){0},
                side == AFTER ? place : (Place){0}, NULL);
}

static bool mentions_sought(const StrictCheck *self, const Member *member)
{
    return strict_member_mentions(member, &self->renamed) ||
           strict_member_mentions(member, &self->keywords) || strict_member_mentions(member, &self->callees);
}

static void compare_members(StrictCheck *self, const Member *before, const Member *after)
{
    if (before->offset == before->end || (before->hash == after->hash && !mentions_sought(self, before)))
        return;
    const Declaration *syntax[2] = {member_syntax(before), member_syntax(after)};
    const char *limit = syntax[BEFORE]->limit ? syntax[BEFORE]->limit : syntax[AFTER]->limit;
    if (limit || syntax[BEFORE]->has_error || syntax[AFTER]->has_error) {
        checker_add(self->checker, limit ? KIND_SKIPPED : KIND_UNPARSED, NO_REFACTORING,
                    place_of_member(before, !limit), place_of_member(after, !limit),
                    limit ? arena_format(self->checker->arena, "it passes the limit %s", limit)
                          : "it has a syntax error");
        return;
    }
    const NameDoubt doubt = strict_declaration_doubt(self, (const Member *[]){before, after});
    if (doubt.reason)
        checker_add(self->checker, KIND_DECLARATION, doubt.type, place_of_member(before, false),
                    place_of_member(after, false), doubt.reason);
    if (before->is_implied != after->is_implied)
        checker_add(self->checker, KIND_DECLARATION, NO_REFACTORING, place_of_member(before, false),
                    place_of_member(after, false), NULL);
    else if (!before->is_implied)
        strict_compare_code(self, before, after);
}

static Place place_of_import(const SourceFile *file, const Import *import)
{
    return import ? (Place){file, NULL, import->offset, import->end, "IMPORT_DECLARATION", NULL} : (Place){0};
}

/* Where importing runs code, the order counts too. */
static void compare_imports(StrictCheck *self, const SourceFile *const file[2])
{
    Checker *checker = self->checker;
    const bool is_ordered = file[AFTER]->language->is_dynamic;
    const uint32_t count = file[AFTER]->imports.count;
    bool *taken = ARENA_ARRAY(checker->arena, bool, count);
    uint32_t next = 0;
    FOR_EACH (old, file[BEFORE]->imports) {
        const Import *new = NULL;
        for (uint32_t i = 0; i < count && !new &&budget_spend(&checker->budget, 1); i++) {
            const Import *other = &file[AFTER]->imports.items[(next + i) % count];
            new = !taken[(next + i) % count] && strict_same_import(self, file, (const Import *[]){old, other})
                      ? other
                      : NULL;
        }
        const uint32_t index = new ? (uint32_t)(new - file[AFTER]->imports.items) : 0;
        if (!new || (is_ordered && index < next))
            checker_add(checker, new ? KIND_ORDER : KIND_FILE, NO_REFACTORING,
                        place_of_import(file[BEFORE], old), place_of_import(file[AFTER], new),
                        new ? NULL : "the import was removed, or gives something else");
        if (new) {
            taken[index] = true;
            next = index + 1;
        }
    }
    for (uint32_t i = 0; i < count && file[BEFORE] != file[AFTER]; i++)
        if (!taken[i])
            checker_add(checker, KIND_FILE, NO_REFACTORING, (Place){0},
                        place_of_import(file[AFTER], &file[AFTER]->imports.items[i]), "the import is new");
}

/* A member or a header that stayed in its file. */
typedef struct KeptMember {
    const Member *of[2];
} KeptMember;

typedef LIST(KeptMember) KeptMemberList;

static int by_old_offset(const void *left, const void *right)
{
    return ORDER(((const KeptMember *)left)->of[BEFORE]->offset,
                 ((const KeptMember *)right)->of[BEFORE]->offset);
}

static uint32_t imports_before(const Member *member)
{
    const SourceFile *file = member->owner->file;
    uint32_t low = 0;
    for (uint32_t high = file->imports.count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (file->imports.items[middle].offset < member->offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* In a dynamic language each definition is a statement that runs. In others, only initializers have an order.
 */
static void check_order(StrictCheck *self, KeptMemberList kept)
{
    const Member *last = NULL;
    LIST_SORT(&kept, by_old_offset);
    FOR_EACH (each, kept) {
        const Member *old = each->of[BEFORE], *new = each->of[AFTER];
        const bool is_dynamic = member_language(new)->is_dynamic;
        if (!is_dynamic && (new->kind == MEMBER_METHOD || new->kind == MEMBER_CONSTRUCTOR ||
                            new->kind == MEMBER_TYPE_HEADER))
            continue;
        const bool passed_import = is_dynamic && old->owner->file->imports.count ==
                                                     new->owner->file->imports.count &&imports_before(old) !=
                                                     imports_before(new);
        if (passed_import || (last && new->offset < last->offset))
            checker_add(self->checker, KIND_ORDER, NO_REFACTORING, place_of_member(old, false),
                        place_of_member(new, false), NULL);
        last = new;
    }
}

static const char *move_reason(const Member *before, const Member *after)
{
    return member_language(before) == member_language(after) ? "a move is not verified in this language"
                                                             : "it is now in another language";
}

static void check_pair(StrictCheck *self, KeptMemberList *kept, const UnitPair *pair)
{
    Unit *const *unit = pair->code.unit;
    const Member *old = unit[BEFORE]->member, *new = unit[AFTER]->member;
    const bool is_translated = member_language(old) != member_language(new);
    if (pair->grouped || unit[AFTER]->host || (pair->moved && is_translated)) {
        checker_add(self->checker, KIND_MOVE, NO_REFACTORING, place_of_member(old, false),
                    place_of_member(new, false), move_reason(old, new));
        return;
    }
    if (pair->moved && !(old->is_implied && new->is_implied))
        checker_add(self->checker, KIND_MOVE, unit_is_callable(unit[BEFORE]) ? MOVE_METHOD : MOVE_ATTRIBUTE,
                    place_of_member(old, false), place_of_member(new, false), move_reason(old, new));
    if (!pair->moved)
        check_exchange(self->checker, pair);
    if (!is_translated)
        compare_members(self, old, new);
    if (!is_translated && !pair->moved && !old->is_implied && !new->is_implied &&
        g_str_equal(old->owner->file->path, new->owner->file->path))
        LIST_PUSH(self->checker->arena, kept, (KeptMember){{old, new}});
}

static Place place_of_class(const Class *class)
{
    const Type *type = class->type;
    return type->kind == TYPE_MODULE ? (Place){type->file, NULL, 0, 0, "COMPILATION_UNIT", NULL}
                                     : place_of_member(&type->header, false);
}

static void check_class(StrictCheck *self, KeptMemberList *kept, const Class *class)
{
    const Class *partner = class->partner;
    const Member *old = &class->type->header, *new = &partner->type->header;
    const bool is_translated = member_language(old) != member_language(new);
    const bool stays =
        g_str_equal(class->type->file->path, partner->type->file->path) &&
        name_equal(class->type->file->package, partner->type->file->package) &&
        (class->outer ? class->outer->partner && class->outer->partner == partner->outer : !partner->outer);
    if (!stays || class->type->kind != partner->type->kind)
        checker_add(self->checker, KIND_MOVE, is_translated || stays ? NO_REFACTORING : MOVE_CLASS,
                    place_of_class(class), place_of_class(partner), move_reason(old, new));
    if (!is_translated)
        compare_members(self, old, new);
    if (stays && class->type->kind != TYPE_MODULE)
        LIST_PUSH(self->checker->arena, kept, (KeptMember){{old, new}});
}

static void check_pairs(StrictCheck *self)
{
    const ClassList classes = self->checker->project.comparison->classes[BEFORE];
    KeptMemberList kept = {0};
    FOR_EACH (each, classes) {
        const Class *class = *each;
        if (class->partner && (is_strict(class) || is_strict(class->partner)))
            check_class(self, &kept, class);
        FOR_EACH (unit, class->units)
            FOR_EACH (pair, (*unit)->pairs)
                if (is_strict(class) || is_strict((*pair)->code.unit[AFTER]->owner))
                    check_pair(self, &kept, *pair);
        if (each + 1 == classes.items + classes.count || each[1]->type->file != class->type->file) {
            check_order(self, kept);
            kept.count = 0;
        }
    }
}

/* An implied member comes and goes with a statement, which is listed. */
static void check_lone_code(StrictCheck *self, Side side)
{
    FOR_EACH (each, self->checker->project.comparison->classes[side]) {
        const Class *class = *each;
        const bool is_module = class->type->kind == TYPE_MODULE;
        bool holds_paired = is_module;
        if (!is_strict(class))
            continue;
        FOR_EACH (unit, class->units)
            holds_paired |= (*unit)->pairs.count > 0;
        if (!class->partner && !is_module)
            add_lone(self, side, side == AFTER ? KIND_ADDED_CLASS : KIND_REMOVED_CLASS,
                     holds_paired ? place_of_class(class) : place_of_type(class->type));
        FOR_EACH (unit, class->units)
            if (!(*unit)->pairs.count && !(*unit)->member->is_implied && (class->partner || holds_paired))
                add_lone(self, side, side == AFTER ? KIND_ADDED_MEMBER : KIND_REMOVED_MEMBER,
                         place_of_member((*unit)->member, true));
    }
}

static void check_files_imports(StrictCheck *self)
{
    const Comparison *comparison = self->checker->project.comparison;
    const FileVersionsList files = changed_files(comparison->arena, comparison);
    FOR_EACH (file, files) {
        const Side side = file->of[AFTER] ? AFTER : BEFORE;
        const SourceFile *latest = file->of[side], *other = file->of[other_side(side)];
        if (has_known_semantics(latest))
            continue;
        if (other && other->language == latest->language)
            compare_imports(self, file->of);
        else if (!other && latest->language->is_dynamic) /* even an empty one can be imported */
            checker_add(self->checker, KIND_FILE, NO_REFACTORING,
                        side == BEFORE ? (Place){latest, NULL, 0, 0, "COMPILATION_UNIT", NULL} : (Place){0},
                        side == AFTER ? (Place){latest, NULL, 0, 0, "COMPILATION_UNIT", NULL} : (Place){0},
                        side == AFTER ? "the module is new" : "the module is gone");
    }
}

/* The changed files of the strict languages have been compared already. */
static void check_other_files(StrictCheck *self)
{
    const uint32_t untouched = self->files.count - self->checker->project.comparison->files[AFTER].count;
    FOR_EACH (file, self->files) {
        const bool is_java = has_known_semantics(*file);
        if (!is_java && file >= self->files.items + untouched)
            continue;
        if (!is_java)
            compare_imports(self, (const SourceFile *[]){*file, *file});
        FOR_EACH (type, (*file)->types) {
            for (uint32_t i = 0; i <= type->members.count; i++) {
                const Member *member = i ? &type->members.items[i - 1] : &type->header;
                if (is_java)
                    strict_check_java_uses(self, member);
                else
                    compare_members(self, member, member);
            }
        }
    }
}

void check_strictly(Checker *checker, const Table *disturbed)
{
    StrictCheck self = {.checker = checker};
    strict_survey(&self, disturbed);
    check_pairs(&self);
    for (Side side = BEFORE; side <= AFTER; side++)
        check_lone_code(&self, side);
    check_files_imports(&self);
    check_other_files(&self);
    strict_check_java_operators(&self);
}
