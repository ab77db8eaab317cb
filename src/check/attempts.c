#include "check/attempts.h"

#include "check/calls.h"
#include "check/proof.h"

enum {

    BOTH_SIDES = 2, /* an index after those of the sides */
};

static void append_further_parts(Rewriter *rewriter, Form *form, const MethodGroup *group)
{
    for (uint32_t i = 1; form->steps.count && i < group->parts.count; i++) {
        const Form *part = form_of_member(rewriter, group->parts.items[i]->member);
        FOR_EACH (body, part->steps)
            FOR_EACH (step, (*body)->steps)
                LIST_PUSH(rewriter->arena, &form->steps.items[0]->steps, *step);
    }
}

static Rewriter rewriter_for(const MemberCheck *self, Side side, Undoing undoing)
{
    Checker *checker = self->checker;
    return (Rewriter){.project = &checker->project,
                      .arena = self->arena,
                      .budget = &checker->budget,
                      .detection = checker->detection,
                      .allowed = checker->options->allowed,
                      .side = side,
                      .member = self->member[side],
                      .object = self->object[side],
                      .family = self->family,
                      .undoing = undoing};
}

static Form *substituted_form(const MemberCheck *self, Rewriter *rewriter)
{
    Form *form = form_of_member(rewriter, self->member[rewriter->side]);
    if (self->group && self->group->whole->side != rewriter->side)
        append_further_parts(rewriter, form, self->group);
    restore_initializers(rewriter, form);
    dissolve_supertypes(rewriter, form);
    substitute_helpers(rewriter, form);
    return form;
}

static void finish_form(Rewriter *rewriter, Form *form)
{
    drop_default_initializer(rewriter, form);
    if (rewriter->undoing.lenient)
        undo_rewrites(rewriter, form);
    substitute_locals(rewriter, form, NULL);
    if (rewriter->undoing.proves)
        share_copies(rewriter->budget, form);
    align_receivers(rewriter, form);
    form_summarise(rewriter->arena, form);
}

/* Returns false if the declaration has no code. */
static bool take_header(Form *out, const Form *declaration)
{
    const bool has_value = form_part(declaration, ROLE_INITIALIZER);
    *out = *declaration;
    out->parts.count -= has_value;
    out->steps.count = 0;
    return has_value || declaration->steps.count == 1;
}

/* If the code does the same, only the headers are left to differ. */
static void compare_by_proof(Attempt *attempt, FormDiff blank, Form *const form[2], bool must_cover)
{
    Form *header = ARENA_ARRAY(blank.arena, Form, 2); /* the differences point at them */
    if (!take_header(&header[BEFORE], form[BEFORE]) || !take_header(&header[AFTER], form[AFTER]))
        return;
    compare_forms(&blank, &header[BEFORE], &header[AFTER]);
    blank.lists_captures = true;
    attempt->is_proved = prove_same(&blank, attempt->rewriter, form, must_cover);
    /* A store in a branch is not delayed, so delaying may also set apart what was alike. */
    if (!attempt->is_proved && form[BEFORE]->member->kind == MEMBER_CONSTRUCTOR) {
        for (Side side = BEFORE; side <= AFTER; side++)
            delay_stores(&attempt->rewriter[side], form[side]);
        attempt->is_proved = prove_same(&blank, attempt->rewriter, form, must_cover);
    }
    if (attempt->is_proved)
        attempt->diff = blank;
}

/* Each entry weighs something by itself, and a doubt least. */
static uint64_t weight_of(const Difference *difference, const bool *allowed)
{
    enum {
        ENTRY_WEIGHT = 4
    };
    if (difference->refactoring != NO_REFACTORING && allowed[difference->refactoring])
        return 0;
    uint64_t weight = 1;
    for (Side side = BEFORE; side <= AFTER; side++) {
        const Form *form = difference->form[side];
        if (!form)
            continue;
        const bool is_whole =
            difference->whole || (difference->form[other_side(side)] && !difference->in_own_token &&
                                  difference->refactoring == NO_REFACTORING);
        weight += ENTRY_WEIGHT + (is_whole ? form->size : 0);
    }
    return weight;
}

/* Only substitutes the helpers. */
static Attempt begin_attempt(const MemberCheck *self, Undoing undoing, const Attempt *earlier)
{
    Checker *checker = self->checker;
    Attempt result = {.diff = {.project = &checker->project,
                               .arena = self->arena,
                               .budget = &checker->budget,
                               .follows_code = self->is_refactored,
                               .rank = {.host = self->member[BEFORE]},
                               .free_modifiers = self->free_modifiers,
                               .lists_captures = self->lists_captures || checker->options->reviewed.used > 0,
                               .other_object = self->other_object}};
    for (Side side = BEFORE; side <= AFTER; side++) {
        Rewriter *rewriter = &result.rewriter[side];
        *rewriter = rewriter_for(self, side, undoing);
        for (uint32_t i = 0; earlier && i < earlier->diff.left_over[side].count; i++) {
            const Variable *variable = earlier->diff.left_over[side].items[i]->variable;
            table_add(&rewriter->likely_locals, self->arena, pointer_key(variable), variable);
        }
        result.form[side] = substituted_form(self, rewriter);
        result.diff.follows_code |= rewriter->substituted.count > 0;
    }
    return result;
}

static Attempt finish_attempt(const MemberCheck *self, Attempt result)
{
    Checker *checker = self->checker;
    const Undoing undoing = result.rewriter[BEFORE].undoing;
    Form **form = result.form;
    for (Side side = BEFORE; side <= AFTER; side++)
        finish_form(&result.rewriter[side], form[side]);
    if (undoing.proves && (result.diff.follows_code || checker->restructures))
        align_order(self->arena, &checker->budget, form[BEFORE], form[AFTER]);
    const FormDiff blank = result.diff;
    compare_forms(&result.diff, form[BEFORE], form[AFTER]);
    if (result.diff.differences.count && undoing.proves)
        compare_by_proof(&result, blank, form, checker->withdrew_api);
    join_reordered(&result.diff);
    for (Side side = BEFORE; side <= AFTER; side++)
        FOR_EACH (doubt, result.rewriter[side].doubts)
            report_doubt(&result.diff, side, *doubt);
    FOR_EACH (difference, result.diff.differences)
        result.weight += weight_of(difference, checker->options->allowed);
    return result;
}

static Attempt attempt(const MemberCheck *self, Undoing undoing, const Attempt *earlier)
{
    return finish_attempt(self, begin_attempt(self, undoing, earlier));
}

static bool is_final(const MemberCheck *self, const Attempt *attempt)
{
    return !attempt->weight || self->checker->budget.exhausted;
}

static Attempt attempt_with_locals(const MemberCheck *self, Undoing undoing)
{
    undoing.locals = INLINE_NONE;
    Attempt plain = attempt(self, undoing, NULL);
    if (is_final(self, &plain) || !(plain.diff.left_over[BEFORE].count + plain.diff.left_over[AFTER].count))
        return plain;
    undoing.locals = INLINE_LIKELY;
    const Attempt likely = attempt(self, undoing, &plain);
    if (!likely.weight)
        return likely;
    undoing.locals = INLINE_ALL;
    const Attempt all = attempt(self, undoing, NULL);
    if (!all.weight)
        return all;
    for (Side side = BEFORE; side <= AFTER; side++)
        plain.rewriter[side].could_doubt |= likely.rewriter[side].could_doubt;
    return likely.weight < plain.weight ? likely : plain;
}

/* A helper that an attempt leaves alone is listed whole, which counts against it. */
static uint64_t weight_of_helpers(const MemberCheck *self, const Attempt *attempt)
{
    uint64_t weight = 0;
    for (Side side = BEFORE; side <= AFTER; side++) {
        FOR_EACH (member, attempt->rewriter[side].substituted) {
            const Unit *unit = project_unit(&self->checker->project, *member);
            weight += unit && unit->relocated ? member_syntax(*member)->node->size : 0;
        }
    }
    return weight;
}

static void try_instead(const MemberCheck *self, Attempt *best, Undoing undoing)
{
    if (is_final(self, best))
        return;
    const Attempt other = attempt_with_locals(self, undoing);
    if (!other.weight ||
        other.weight + weight_of_helpers(self, best) < best->weight + weight_of_helpers(self, &other))
        *best = other;
}

/* A method that the matcher did not take for a helper may well be new code. It counts as a helper only if
 * that leaves fewer differences, each with two sides. */
static void try_all_helpers(const MemberCheck *self, Attempt *best)
{
    const Attempt other = attempt_with_locals(self, (Undoing){.helpers = INLINE_ALL});
    bool is_better = other.diff.differences.count < best->diff.differences.count;
    FOR_EACH (difference, other.diff.differences)
        is_better = is_better && difference->form[BEFORE] && difference->form[AFTER];
    if (!other.weight || is_better)
        *best = other;
}

/* Adds the members that the form uses, and that could be substituted. */
static void note_uses(Arena *arena, MemberList *out, const Form *form)
{
    if (form->referent && form->referent->member && form->kind != NODE_NEW &&
        form->referent->member->kind != MEMBER_ENUM_CONSTANT)
        LIST_PUSH(arena, out, form->referent->member);
    FOR_EACH (part, form->parts)
        note_uses(arena, out, *part);
    FOR_EACH (step, form->steps)
        note_uses(arena, out, *step);
}

/* By Member: the methods and constants that both sides have, and that the differing code of only one side
 * uses. That side may use them for what the other spells out. There is a table for each side, and one for
 * both. */
static void find_borrowed(Table out[3], const MemberCheck *self, const Attempt *attempt)
{
    const Project *project = &self->checker->project;
    MemberList used[2] = {{0}, {0}};
    Table identities[2] = {{0}, {0}};
    bool differs[2] = {false, false};
    for (Side side = BEFORE; side <= AFTER; side++) {
        FOR_EACH (difference, attempt->diff.differences) {
            if (difference->form[side] && difference->refactoring == NO_REFACTORING) {
                note_uses(self->arena, &used[side], difference->form[side]);
                differs[side] = true;
            }
        }
        FOR_EACH (member, used[side])
            table_add(&identities[side], self->arena, member_identity(project, *member), *member);
    }
    for (Side side = BEFORE; side <= AFTER && differs[BEFORE] && differs[AFTER]; side++) {
        FOR_EACH (member, used[side]) {
            if (table_first(&identities[other_side(side)], member_identity(project, *member)) ||
                ((*member)->kind == MEMBER_FIELD && !(member_is_static(*member) && member_is_final(*member))))
                continue;
            table_add(&out[side], self->arena, pointer_key(*member), *member);
            table_add(&out[BOTH_SIDES], self->arena, pointer_key(*member), *member);
        }
    }
}

/* A call stands for the method's code only if no class overrides it. */
static bool borrows_soundly(const MemberCheck *self, const Attempt *attempt)
{
    for (Side side = BEFORE; side <= AFTER; side++)
        FOR_EACH (member, attempt->rewriter[side].substituted)
            if ((*member)->kind == MEMBER_METHOD && attempt->rewriter[side].undoing.borrowed &&
                table_first(attempt->rewriter[side].undoing.borrowed, pointer_key(*member)) &&
                may_be_overridden(self->checker, side, *member))
                return false;
    return true;
}

static bool unrolls_soundly(const MemberCheck *self, const Attempt *attempt)
{
    for (Side side = BEFORE; side <= AFTER; side++)
        FOR_EACH (method, attempt->rewriter[side].unrolled)
            if (may_override_iteration(self->checker, side, *method))
                return false;
    return true;
}

/* Adds what the attempt trusted, though a class overrides or assigns it. */
static bool finds_distrusted(const MemberCheck *self, Table *distrusted, const Attempt *attempt)
{
    const uint32_t known = distrusted->used;
    for (Side side = BEFORE; side <= AFTER; side++) {
        read_users(self->checker, attempt->rewriter[side].trusted);
        FOR_EACH (each, attempt->rewriter[side].trusted) {
            const Member *member = *each;
            if (table_first(distrusted, pointer_key(member)))
                continue;
            if (member->kind == MEMBER_FIELD ? is_assigned_after_setup(&self->checker->project, side, member)
                : member->kind == MEMBER_TYPE_HEADER ? may_be_extended(self->checker, side, member->owner)
                                                     : may_be_overridden(self->checker, side, member))
                table_add(distrusted, self->arena, pointer_key(member), member);
        }
    }
    return distrusted->used > known;
}

static bool may_share_construction(const MemberCheck *self)
{
    for (Side side = BEFORE; side <= AFTER; side++) {
        const NameSite site = {&self->checker->project, side, self->member[side]};
        FOR_EACH_NODE (node, member_syntax(site.member)->node) {
            const Resolved *call =
                node->kind == NODE_CALL || node->kind == NODE_NEW ? site_resolve(site, node) : NULL;
            const Unit *unit =
                call && call->members.count ? project_unit(site.project, call->members.items[0]) : NULL;
            if (unit && call->constructs && !unit->pairs.count && unit->owner->partner)
                return true;
        }
    }
    return self->member[AFTER]->kind == MEMBER_CONSTRUCTOR;
}

static bool succeeds(const Attempt *attempt)
{
    return attempt->is_proved || !attempt->weight;
}

/* To find out what the callees really do, they all have to be read. */
static bool may_succeed(const MemberCheck *self, Undoing undoing)
{
    undoing.hopes = true;
    const Attempt hopeful = attempt(self, undoing, NULL);
    return succeeds(&hopeful);
}

/* With everything undone, forms are far from the code as written. So they serve to prove that nothing
 * differs, and never to say what does. The search for overrides reads the whole project, and so comes last.
 */
static void try_everything(const MemberCheck *self, Attempt *best, const Table *borrowed, bool proves)
{
    const unsigned old = member_syntax(self->member[BEFORE])->modifiers;
    const unsigned new = member_syntax(self->member[AFTER])->modifiers;
    Undoing undoing = {.helpers = INLINE_ALL,
                       .locals = INLINE_ALL,
                       .proves = proves,
                       .constructs = proves && may_share_construction(self),
                       .locks = proves && (old ^ new) & MOD_SYNCHRONIZED && !((old | new) & MOD_STATIC),
                       .borrowed = borrowed};
    Attempt other = begin_attempt(self, undoing, NULL);
    if (!may_make_same_calls(self->arena, other.rewriter, other.form))
        return;
    const uint64_t steps = self->checker->budget.left;
    other = finish_attempt(self, other);
    if (!succeeds(&other)) {
        Table *distrusted = ARENA_NEW(self->arena, Table);
        undoing.distrusted = distrusted;
        /* With fewer events, a proof that ran out of steps has only more paths to follow. */
        if (steps - self->checker->budget.left >= MOST_PROOF_STEPS || !may_succeed(self, undoing))
            return;
        do
            other = attempt(self, undoing, NULL);
        while (succeeds(&other) && finds_distrusted(self, distrusted, &other));
    }
    if (succeeds(&other) && other.weight < best->weight && borrows_soundly(self, &other) &&
        unrolls_soundly(self, &other))
        *best = other;
}

/* Another call may do the same, and so may a constant, or `5L` for `5`. */
static bool is_edit(const Form *before, const Form *after)
{
    int64_t value[2];
    return before->kind != NODE_CALL && before->member->kind == after->member->kind &&
           !(integer_value(&value[BEFORE], before) && integer_value(&value[AFTER], after) &&
             value[BEFORE] == value[AFTER]);
}

/* One other variable, literal or operator in the same place is an edit, even where it could not matter. */
static bool differs_in_shape(const Attempt *attempt)
{
    uint32_t tokens = 0;
    FOR_EACH (difference, attempt->diff.differences) {
        if (difference->in_own_token && is_edit(difference->form[BEFORE], difference->form[AFTER]))
            tokens++;
        else if (difference->refactoring == NO_REFACTORING || !difference->form[BEFORE])
            return true;
    }
    return tokens > 1;
}

static void try_to_prove(const MemberCheck *self, Attempt *best)
{
    if (is_final(self, best))
        return;
    Table *borrowed = ARENA_ARRAY(self->arena, Table, BOTH_SIDES + 1);
    find_borrowed(borrowed, self, best);
    const bool proves = differs_in_shape(best);
    if (proves)
        try_everything(self, best, NULL, true);
    const bool is_mutual = borrowed[BEFORE].used && borrowed[AFTER].used;
    for (int i = is_mutual ? BEFORE : BOTH_SIDES;
         i <= BOTH_SIDES && borrowed[i].used && !is_final(self, best); i++)
        try_everything(self, best, &borrowed[i], proves);
}

static bool has_rewrites(const MemberCheck *self)
{
    const Unit *unit = project_unit(&self->checker->project, self->member[BEFORE]);
    for (uint32_t i = 0; unit && i < unit->pairs.count; i++)
        if (unit->pairs.items[i]->rewrites.count)
            return true;
    return false;
}

static bool could_substitute_more(const MemberCheck *self, const Attempt *attempt)
{
    return (attempt->rewriter[BEFORE].could_substitute || attempt->rewriter[AFTER].could_substitute) &&
           (mentions_disturbed(self->checker, self->member[BEFORE]) ||
            mentions_disturbed(self->checker, self->member[AFTER]));
}

/* Each step undoes more, and is kept if it leaves less. */
Attempt best_attempt(const MemberCheck *self)
{
    Attempt best = attempt_with_locals(self, (Undoing){.helpers = INLINE_LIKELY});
    /* A call of a lone member's namesake may do the same, and then that member need not be listed. */
    if (best.diff.taken_by_name.count) {
        MemberCheck strict = *self;
        strict.lists_captures = true;
        const Attempt proof = best_attempt(&strict);
        best = proof.weight ? best : proof;
    }
    if (is_final(self, &best))
        return best;
    const Attempt first = best;
    if (could_substitute_more(self, &first))
        try_all_helpers(self, &best);
    if (first.rewriter[BEFORE].could_doubt || first.rewriter[AFTER].could_doubt || has_rewrites(self))
        try_instead(self, &best, (Undoing){.helpers = INLINE_LIKELY, .lenient = true});
    try_to_prove(self, &best);
    if (weight_of_helpers(self, &best))
        try_instead(self, &best, (Undoing){.helpers = INLINE_NONE});
    return best;
}
