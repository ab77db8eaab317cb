#include "check/form.h"
#include "check/gaps.h"
#include "check/strict.h"
#include "check/unread.h"

#include <glib.h>
#include <string.h>

void checker_add(Checker *self, ChangeKind kind, RefactoringType type, Place before, Place after,
                 const char *detail)
{
    LIST_PUSH(self->arena, &self->differences,
              (Difference){.kind = kind, .refactoring = type, .detail = detail, .place = {before, after}});
}

bool difference_is_listed(const Checker *self, const Difference *difference)
{
    return difference->refactoring == NO_REFACTORING || !self->options->allowed[difference->refactoring];
}

static bool lists_nothing(const Checker *self)
{
    FOR_EACH (difference, self->differences)
        if (difference_is_listed(self, difference))
            return false;
    return true;
}

static void disturb(Checker *self, Table *far, Name name)
{
    if (far && !table_first(far, name.hash))
        table_add(far, self->arena, name.hash, name.text);
    if (table_first(&self->disturbed, name.hash))
        return;
    table_add(&self->disturbed, self->arena, name.hash, name.text);
    LIST_PUSH(self->arena, &self->disturbed_names, name);
}

static bool has_other_access(Checker *self, const Unit *unit)
{
    Unit *const *pair = unit->pairs.items[0]->code.unit;
    return may_change_access(self, pair[BEFORE]->member, pair[AFTER]->member);
}

/* An `int` that becomes a compile-time constant may give a ternary another type. */
static bool has_other_constancy(const Unit *unit)
{
    const Member *other = unit->pairs.items[0]->code.unit[other_side(unit->side)]->member;
    return unit->kind == MEMBER_FIELD && unit->member->hash != other->hash && member_is_final(unit->member) &&
           !member_is_final(other) && name_is(member_syntax(other)->type, "int");
}

static uint64_t parameters_hash(const Member *member)
{
    uint64_t hash = 0;
    FOR_EACH (parameter, member_syntax(member)->parameters)
        hash = hash_combine(hash_combine(hash, (*parameter)->type.hash), (*parameter)->name.hash);
    return hash;
}

/* Then each use and override must have followed, which only its own entry would have said. */
static bool may_have_other_parameters(const Checker *self, Unit *unit)
{
    static const RefactoringType types[] = {ADD_PARAMETER,    CHANGE_PARAMETER_TYPE, MERGE_PARAMETER,
                                            REMOVE_PARAMETER, REORDER_PARAMETER,     SPLIT_PARAMETER};
    if (!unit->pairs.count || unit->pairs.items[0]->unchanged || !unit_is_callable(unit))
        return false;
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (self->options->allowed[types[i]])
            return parameters_hash(unit->member) !=
                   parameters_hash(unit->pairs.items[0]->code.unit[other_side(unit->side)]->member);
    return false;
}

static bool may_be_allowed(const Checker *self, Unit *unit)
{
    const PointerList anchors = anchors_at(self->detection, unit->member, unit_syntax(unit)->node);
    FOR_EACH (anchor, anchors)
        if (self->options->allowed[((const Anchor *)*anchor)->finding->type])
            return true;
    return false;
}

/* The package decides who overrides a method that is not public, and who gets an overload in its place. */
static void disturb_package_methods(Checker *self, Table *far, const Class *class)
{
    const bool is_extended = may_be_extended(self, class->side, class->type);
    FOR_EACH (method, class->type->members)
        if (method->kind == MEMBER_METHOD &&
            !(member_syntax(method)->modifiers & (MOD_PRIVATE | MOD_PUBLIC)) &&
            ((is_extended && is_out_of_reach(method, &class->partner->type->header)) ||
             resolve_members(self->project.comparison->resolver[class->side], class->type, method->name)
                     .count > 1))
            disturb(self, far, method->name);
}

/* `far` gets the names that untouched files may use, unless what bears them is listed anyway. */
static void find_disturbed_names(Checker *self, Table *far)
{
    const bool accepts_entries = self->options->reviewed.used > 0;
    for (Side side = BEFORE; side <= AFTER; side++) {
        FOR_EACH (each, self->project.comparison->classes[side]) {
            const Class *class = *each;
            if (!class->partner || !name_equal(class->type->qualified, class->partner->type->qualified))
                disturb(self, far && (accepts_entries || !class_is_listed_whole(self, class)) ? far : NULL,
                        class->type->name);
            else if (class->outer && has_known_semantics(class->type->file) &&
                     may_change_access(self, &class->type->header, &class->partner->type->header))
                disturb(self, far, class->type->name);
            if (class->partner && has_known_semantics(class->type->file) &&
                class->type->kind != TYPE_INTERFACE &&
                !name_equal(class->type->file->package, class->partner->type->file->package))
                disturb_package_methods(self, far, class);
            FOR_EACH (unit, class->units) {
                const bool lone = !(*unit)->pairs.count;
                if (!may_have_other_parameters(self, *unit) &&
                    ((*unit)->kind == MEMBER_INITIALIZER || (*unit)->kind == MEMBER_CONSTRUCTOR ||
                     !(lone || unit_is_renamed(*unit) || has_moved_pair((*unit)->pairs) ||
                       has_other_access(self, *unit) || has_other_constancy(*unit))))
                    continue;
                /* The new name of an annotation's element can capture nothing. */
                const bool reaches = !(unit_syntax(*unit)->modifiers & MOD_PRIVATE) &&
                                     !(side == AFTER && class->type->kind == TYPE_ANNOTATION &&
                                       (*unit)->kind == MEMBER_METHOD) &&
                                     (!lone || accepts_entries ||
                                      (self->restructures && (*unit)->kind == MEMBER_METHOD &&
                                       !unit_syntax(*unit)->body && has_known_semantics(class->type->file)) ||
                                      may_be_allowed(self, *unit) || (far && unit_is_dead(self, *unit)) ||
                                      table_first(&self->dissolved, pointer_key((*unit)->member)));
                disturb(self, reaches ? far : NULL, (*unit)->name);
            }
        }
    }
}

/* A constructor's `super` stands for a name in its class's header. */
bool mentions_disturbed(const Checker *self, const Member *member)
{
    return mentions_any(member, &self->disturbed) ||
           (member->kind == MEMBER_CONSTRUCTOR && mentions_disturbed(self, &member->owner->header));
}

/* Whether the same text may do something else on the other side. `reimported` is for the two classes. */
static bool is_disturbed(const Checker *self, const Member *before, const Member *after,
                         const Table *reimported)
{
    const bool has_other_header = before->owner->header.hash != after->owner->header.hash;
    return !reimported || (reimported->used && has_other_header) || member_is_moved(self, before, after) ||
           !name_equal(before->owner->qualified, after->owner->qualified) ||
           mentions_disturbed(self, before) || mentions_any(before, reimported) ||
           (before->kind == MEMBER_CONSTRUCTOR && (reimported->used || has_other_header));
}

static void check_changed_files(Checker *self)
{
    const Comparison *comparison = self->project.comparison;
    FOR_EACH (each, comparison->classes[BEFORE]) {
        const Class *class = *each;
        const Table *reimported = NULL;
        if (class->partner && has_known_semantics(class->type->file) &&
            has_known_semantics(class->partner->type->file)) {
            check_members(self, &class->type->header, &class->partner->type->header);
            reimported = reimported_names(self, class->type->file, class->partner->type->file);
        }
        FOR_EACH (unit, class->units) {
            FOR_EACH (pair, (*unit)->pairs) {
                const Unit *partner = (*pair)->code.unit[AFTER];
                const Member *before = (*unit)->member;
                if ((*pair)->grouped || !pair_has_known_semantics(*pair))
                    continue;
                if (partner->host)
                    checker_add(self, KIND_MOVE, NO_REFACTORING, place_of_member(before, false), (Place){0},
                                "it went into an anonymous class");
                else if (before->hash != partner->member->hash ||
                         is_disturbed(self, before, partner->member, reimported))
                    check_members(self, before, partner->member);
            }
        }
    }
    FOR_EACH (group, comparison->method_groups)
        if (group->whole->pairs.count && pair_has_known_semantics(group->whole->pairs.items[0]))
            check_method_group(self, group);
}

/* A rename is carried through only if no untouched file still uses the old name, or now gets the new one. */
static void check_untouched_files(Checker *self, const Table *names)
{
    NameList sought = {0};
    FOR_EACH (name, self->disturbed_names)
        if (table_first(names, name->hash))
            LIST_PUSH(self->arena, &sought, *name);
    const SourceFileList files = project_files_mentioning(&self->project, sought);
    FOR_EACH (file, files) {
        if (!has_known_semantics(*file))
            continue;
        check_imports(self, *file);
        FOR_EACH (type, (*file)->types) {
            const bool inherits_change = mentions_disturbed(self, &type->header);
            if (inherits_change)
                check_members(self, &type->header, &type->header);
            FOR_EACH (member, type->members) {
                if (mentions_disturbed(self, member))
                    check_members(self, member, member);
                else if (inherits_change && member->kind == MEMBER_METHOD)
                    check_overriding(self, member, member);
            }
        }
    }
}

static bool restructures(const Detection *detection)
{
    static const char *const verbs[] = {"Extract", "Inline", "Move", "Pull", "Push", "Rename"};
    FOR_EACH (finding, detection->findings)
        for (size_t i = 0; i < COUNT_OF(verbs); i++)
            if (g_str_has_prefix(refactoring_name((*finding)->type), verbs[i]))
                return true;
    FOR_EACH (class, detection->comparison->classes[BEFORE])
        if ((*class)->partner && !class_keeps_order(*class, true))
            return true;
    return false;
}

/* `far` gets the names that untouched files may use. */
static void check_java(Checker *self, Table *far)
{
    project_index(&self->project);
    find_disturbed_names(self, NULL);
    check_changed_files(self);
    check_dispatch(self);
    find_disturbed_names(self, far);
    check_untouched_files(self, far);
    check_files(self);
    check_structure(self);
    account_for_rewrites(self);
}

static void check_project(Verdict *out, Arena *arena, Checker *self)
{
    Checker second = *self;
    Table far = {0};
    check_java(self, &far);
    const UnitList withdrawn = withdraw_pairs(self);
    if (withdrawn.count) {
        Table second_far = {0};
        second.withdrew_api = self->withdrew_api;
        second.project.settings = self->project.settings;
        check_java(&second, &second_far);
        restore_pairs(self, withdrawn);
        self->project.failed |= second.project.failed;
        if (!self->project.failed && !second.budget.exhausted && lists_nothing(&second)) {
            *self = second;
            far = second_far;
        }
    }
    check_strictly(self, &far);
    check_unread(out, arena, self, &far);
}

bool check_comparison(Verdict *out, Arena *arena, Detection *detection, const CheckOptions *options,
                      Error *error)
{
    Comparison *comparison = detection->comparison;
    Untouched untouched = {0};
    Checker checker = {
        .arena = comparison->arena,
        .project = {.arena = comparison->arena,
                    .set = comparison->file_set,
                    .change = comparison->change,
                    .comparison = comparison,
                    .untouched = &untouched,
                    .word_filters = options->word_filters,
                    .error = error},
        .budget = {.left = options->limits.work},
        .options = options,
        .detection = detection,
        .restructures = restructures(detection),
    };
    check_project(out, arena, &checker);
    arena_release(&untouched.texts);
    if (checker.budget.exhausted)
        verdict_add_file(out, arena, KIND_SKIPPED, NULL, NULL, "comparing stopped at the limit --max-work");
    verdict_fill(out, arena, checker.differences, options);
    return !checker.project.failed;
}

bool check_change(Verdict *out, Arena *arena, SourceReader *reader, const Change *change,
                  const CheckOptions *options, Error *error)
{
    *out = (Verdict){0};
    Comparison *comparison = comparison_new(
        reader, change, &(CompareOptions){.work = options->limits.work, .threads = options->threads}, error);
    if (!comparison)
        return false;
    Detection *detection =
        analyse_comparison(&out->analysis, arena, comparison,
                           &(AnalysisOptions){.limits = options->limits, .refactorings_only = true});
    const bool read = check_comparison(out, arena, detection, options, error);
    verdict_find_gaps(out, arena, comparison);
    comparison_free(comparison);
    return read;
}
