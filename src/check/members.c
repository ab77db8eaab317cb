/* Compares two versions of a member, with as much substituted back as leaves the least to report. */
#include "check/checker.h"
#include "check/compare.h"

#include <glib.h>

typedef struct Attempt {
    Rewriter rewriter[2];
    FormDiff diff;
    uint64_t weight; /* the bytes of code that it would list */
} Attempt;

static bool is_moved(const Checker *self, const Member *before, const Member *after)
{
    return type_identity(&self->project, before->owner) != type_identity(&self->project, after->owner);
}

static MeaningList supertypes_at(NameSite site)
{
    const Type *type = site.member->owner;
    return resolve_supertypes(site_resolver(site), type->file, meaning_of_type(type))->all;
}

static MemberList overridden_methods(NameSite site)
{
    return resolve_overridden(site_resolver(site), site.member);
}

/* On either side. Both are types of changed files. */
static bool inherits(Checker *self, const Type *type, const Type *ancestor)
{
    const Class *class = project_class(&self->project, type);
    const Class *versions[] = {class, class->partner};
    for (size_t i = 0; i < COUNT_OF(versions) && versions[i]; i++) {
        const MeaningList supertypes =
            supertypes_at((NameSite){&self->project, versions[i]->side, &versions[i]->type->header});
        FOR_EACH (each, supertypes)
            if (each->type &&
                type_identity(&self->project, each->type) == type_identity(&self->project, ancestor))
                return true;
    }
    return false;
}

static int access_rank(unsigned modifiers)
{
    if (modifiers & MOD_PRIVATE)
        return 0;
    return modifiers & MOD_PUBLIC ? 3 : 1 + ((modifiers & MOD_PROTECTED) != 0);
}

static bool needs_no_outer_object(const Type *type)
{
    return !type->outer || type->kind != TYPE_CLASS || type->outer->kind == TYPE_INTERFACE ||
           (member_syntax(&type->header)->modifiers & MOD_STATIC);
}

/* What has moved may be opened up so that its users still reach it. */
static unsigned modifiers_freed(const Checker *self, const Member *before, const Member *after)
{
    const Type *old = before->owner;
    const Type *new = after->owner;
    const bool wider =
        access_rank(member_syntax(after)->modifiers) > access_rank(member_syntax(before)->modifiers);
    if (before->kind != MEMBER_TYPE_HEADER)
        return wider && (is_moved(self, before, after) || !name_equal(old->file->package, new->file->package))
                   ? MOD_ACCESS
                   : 0;
    const bool renested = old->outer && new->outer ? is_moved(self, &old->outer->header, &new->outer->header)
                                                   : old->outer != new->outer;
    const bool moved = renested || !name_equal(old->file->package, new->file->package);
    return (moved && wider ? MOD_ACCESS : 0) |
           (renested && needs_no_outer_object(old) && needs_no_outer_object(new) ? MOD_STATIC : 0);
}

static Attempt attempt(Checker *self, Arena *arena, const Member *const member[2], InliningLevel helpers,
                       InliningLevel locals, const Attempt *earlier)
{
    const bool *allowed = self->options->allowed;
    const Type *old = member[BEFORE]->owner;
    const Type *new = member[AFTER]->owner;
    Attempt result = {.diff = {
                          .project = &self->project,
                          .arena = arena,
                          .budget = &self->budget,
                          .options = self->options,
                          .detection = self->detection,
                          .free_modifiers = modifiers_freed(self, member[BEFORE], member[AFTER]),
                          .other_object = is_moved(self, member[BEFORE], member[AFTER]) &&
                                          !member_is_static(member[BEFORE]) && !inherits(self, old, new) &&
                                          !inherits(self, new, old),
                      }};
    Form *form[2];
    for (Side side = BEFORE; side <= AFTER; side++) {
        Rewriter *rewriter = &result.rewriter[side];
        *rewriter = (Rewriter){.project = &self->project,
                               .arena = arena,
                               .budget = &self->budget,
                               .side = side,
                               .helpers = helpers,
                               .locals = locals,
                               .trusts_helpers = allowed[side == AFTER ? EXTRACT_METHOD : INLINE_METHOD],
                               .trusts_locals = allowed[side == AFTER ? EXTRACT_VARIABLE : INLINE_VARIABLE]};
        for (uint32_t i = 0; earlier && i < earlier->diff.left_over[side].count; i++) {
            const Variable *variable = earlier->diff.left_over[side].items[i]->variable;
            table_add(&rewriter->likely_locals, arena, pointer_key(variable), variable);
        }
        form[side] = form_of_member(rewriter, member[side]);
        substitute_helpers(rewriter, form[side]);
        substitute_locals(rewriter, form[side]);
        form_summarise(arena, form[side]);
    }
    compare_forms(&result.diff, form[BEFORE], form[AFTER]);
    join_reordered(&result.diff);
    FOR_EACH (difference, result.diff.differences)
        for (Side side = BEFORE; side <= AFTER; side++)
            if (difference->place[side].file &&
                (difference->refactoring == NO_REFACTORING || !allowed[difference->refactoring]))
                result.weight += 1 + difference->place[side].end - difference->place[side].start;
    return result;
}

static Attempt attempt_with_helpers(Checker *self, Arena *arena, const Member *const member[2],
                                    InliningLevel helpers)
{
    const Attempt plain = attempt(self, arena, member, helpers, INLINE_NONE, NULL);
    if (!plain.weight || self->budget.exhausted ||
        !(plain.diff.left_over[BEFORE].count + plain.diff.left_over[AFTER].count))
        return plain;
    const Attempt likely = attempt(self, arena, member, helpers, INLINE_LIKELY, &plain);
    if (!likely.weight)
        return likely;
    const Attempt all = attempt(self, arena, member, helpers, INLINE_ALL, NULL);
    if (!all.weight)
        return all;
    return likely.weight < plain.weight ? likely : plain;
}

static bool may_mention_disturbed(const Checker *self, const Member *const member[2])
{
    FOR_EACH (name, self->disturbed_names)
        if (member_may_mention(member[BEFORE], *name) || member_may_mention(member[AFTER], *name))
            return true;
    return false;
}

static void compare_code(Checker *self, const Member *const member[2])
{
    Arena arena = {0};
    Attempt best = attempt_with_helpers(self, &arena, member, INLINE_LIKELY);
    if (best.weight && !self->budget.exhausted && may_mention_disturbed(self, member)) {
        const bool expanded =
            best.rewriter[BEFORE].dissolved.count + best.rewriter[AFTER].dissolved.count > 0;
        Attempt other = attempt_with_helpers(self, &arena, member, INLINE_ALL);
        if (other.weight && expanded)
            other = attempt_with_helpers(self, &arena, member, INLINE_NONE);
        if (!other.weight || (expanded && other.weight < best.weight))
            best = other;
    }
    FOR_EACH (difference, best.diff.differences)
        LIST_PUSH(self->arena, &self->differences, *difference);
    FOR_EACH (unit, best.diff.taken_by_name)
        table_add(&self->taken_by_name, self->arena, pointer_key(*unit), *unit);
    for (Side side = BEFORE; side <= AFTER; side++)
        FOR_EACH (unit, best.rewriter[side].dissolved)
            table_add(&self->dissolved, self->arena, pointer_key(*unit), *unit);
    arena_release(&arena);
}

/* Whether Java, or a supertype that the project does not hold, may call a method by this name. */
static bool may_be_called_from_outside(NameSite site)
{
    static const char *const special[] = {"toString",    "equals",       "hashCode",         "clone",
                                          "finalize",    "main",         "readObject",       "writeObject",
                                          "readResolve", "writeReplace", "readObjectNoData", NULL};
    static const struct {
        const char *type, *method;
    } small_types[] = {{"Serializable", ""},
                       {"Cloneable", ""},
                       {"Record", ""},
                       {"Enum", ""},
                       {"Annotation", ""},
                       {"Constable", "describeConstable"},
                       {"Comparable", "compareTo"},
                       {"Runnable", "run"},
                       {"AutoCloseable", "close"},
                       {"Closeable", "close"},
                       {"Callable", "call"}};
    const Declaration *syntax = member_syntax(site.member);
    if (g_strv_contains(special, site.member->name.text))
        return true;
    if (syntax->modifiers & (MOD_PRIVATE | MOD_STATIC) ||
        (access_rank(syntax->modifiers) < 2 && site.member->owner->kind != TYPE_INTERFACE))
        return false;
    const MeaningList supertypes = supertypes_at(site);
    FOR_EACH (type, supertypes) {
        bool cleared = type->type;
        for (size_t i = 0; i < COUNT_OF(small_types); i++)
            cleared |= g_str_equal(meaning_simple_name(type), small_types[i].type) &&
                       !name_is(site.member->name, small_types[i].method);
        if (!cleared)
            return true;
    }
    return false;
}

/* Those that only one side has are listed themselves. */
static uint64_t overridden_identity(NameSite site, bool *hides_code)
{
    uint64_t sum = 0;
    const MemberList methods = overridden_methods(site);
    FOR_EACH (method, methods) {
        const Unit *unit = project_unit(site.project, *method);
        if (!unit || unit->pairs.count)
            sum += member_identity(site.project, *method);
        *hides_code |= member_syntax(*method)->body != NULL;
    }
    return sum;
}

static RefactoringType move_type(Checker *self, const Member *before, const Member *after)
{
    if (inherits(self, before->owner, after->owner))
        return PULL_UP_METHOD;
    if (inherits(self, after->owner, before->owner))
        return PUSH_DOWN_METHOD;
    return name_equal(before->name, after->name) ? MOVE_METHOD : MOVE_AND_RENAME_METHOD;
}

static void compare_overriding(Checker *self, const Member *before, const Member *after)
{
    const NameSite old = {&self->project, BEFORE, before};
    const NameSite new = {&self->project, AFTER, after};
    const bool moved = is_moved(self, before, after);
    const bool renamed = !name_equal(before->name, after->name);
    bool hides_code = false;
    const uint64_t overridden = overridden_identity(old, &hides_code);
    const bool same = overridden == overridden_identity(new, &hides_code);
    const bool native = member_syntax(before)->modifiers & MOD_NATIVE;
    const char *doubt = NULL;
    if (!same && member_syntax(before)->parameters.count == member_syntax(after)->parameters.count)
        doubt = "it does not override the same methods";
    else if (moved && hides_code)
        doubt = "other classes now inherit other code";
    else if ((moved || renamed) && (native || (!overridden && (may_be_called_from_outside(old) ||
                                                               may_be_called_from_outside(new)))))
        doubt = "code outside the project may call it by its name";
    if (doubt)
        checker_add(self, KIND_OVERRIDE,
                    moved     ? move_type(self, before, after)
                    : renamed ? RENAME_METHOD
                              : NO_REFACTORING,
                    place_of_member(before, false), place_of_member(after, false), doubt);
}

/* A name in code with no tree cannot be resolved, so any that may have changed its meaning counts. */
static bool check_parsed(Checker *self, const Member *before, const Member *after)
{
    const Declaration *syntax[2] = {member_syntax(before), member_syntax(after)};
    const char *limit = syntax[BEFORE]->limit ? syntax[BEFORE]->limit : syntax[AFTER]->limit;
    if (!limit && !syntax[BEFORE]->has_error && !syntax[AFTER]->has_error)
        return true;
    const SourceFile *file = after->owner->file;
    if (before->hash != after->hash || !same_imports(before->owner->file, file) ||
        text_mentions(file->text + after->offset, after->end - after->offset, &self->disturbed).text)
        checker_add(self, limit ? KIND_SKIPPED : KIND_UNPARSED, NO_REFACTORING,
                    place_of_member(before, !limit), place_of_member(after, !limit),
                    limit ? arena_format(self->arena, "it passes the limit %s", limit)
                          : "it has a syntax error");
    return false;
}

void check_members(Checker *self, const Member *before, const Member *after)
{
    if (!check_parsed(self, before, after))
        return;
    compare_code(self, (const Member *const[]){before, after});
    if (before->kind == MEMBER_METHOD && after->kind == MEMBER_METHOD)
        compare_overriding(self, before, after);
}

static bool is_overridden(Checker *self, const Unit *unit)
{
    FOR_EACH (type, self->project.known_types[unit->side]) {
        FOR_EACH (member, (*type)->members) {
            if (member->kind != MEMBER_METHOD || !name_equal(member->name, unit->name))
                continue;
            const MemberList methods = overridden_methods((NameSite){&self->project, unit->side, member});
            FOR_EACH (method, methods)
                if (*method == unit->member)
                    return true;
        }
    }
    return false;
}

bool unit_is_dissolved(Checker *self, Unit *unit)
{
    if (!table_first(&self->dissolved, pointer_key(unit)) ||
        table_first(&self->taken_by_name, pointer_key(unit)))
        return false;
    if (unit->kind != MEMBER_METHOD)
        return !name_is(unit->name, "serialVersionUID");
    const NameSite site = {&self->project, unit->side, unit->member};
    const bool trusted = self->options->allowed[unit->side == AFTER ? EXTRACT_METHOD : INLINE_METHOD];
    return !overridden_methods(site).count && !is_overridden(self, unit) &&
           (trusted || !may_be_called_from_outside(site));
}
