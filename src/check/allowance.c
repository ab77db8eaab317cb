/* Ties differences to the refactorings that --allow can accept but that no comparison of forms can undo, such
 * as a loop that became a pipeline. One accounts for its differences only if it carries their code over. */
#include "check/checker.h"
#include "check/trace.h"

static bool is_about_members(ChangeKind kind)
{
    return kind >= KIND_ADDED_MEMBER && kind <= KIND_REMOVED_CLASS;
}

/* The types that comparison cannot undo or name itself. Renames, moves and extractions are not among them. */
static bool may_account_for(RefactoringType type, const Difference *difference)
{
    static const RefactoringType rewrites[] = {
        ENCAPSULATE_ATTRIBUTE,
        MERGE_ATTRIBUTE,
        SPLIT_ATTRIBUTE,
        REPLACE_ATTRIBUTE,
        LOCALIZE_PARAMETER,
        MERGE_PARAMETER,
        MERGE_VARIABLE,
        PARAMETERIZE_VARIABLE,
        PARAMETERIZE_ATTRIBUTE,
        SPLIT_PARAMETER,
        SPLIT_VARIABLE,
        MOVE_CODE,
        REPLACE_ANONYMOUS_WITH_LAMBDA,
        REPLACE_LOOP_WITH_PIPELINE,
        REPLACE_PIPELINE_WITH_LOOP,
        TRY_WITH_RESOURCES,
        REPLACE_ANONYMOUS_WITH_CLASS,
        REPLACE_ATTRIBUTE_WITH_VARIABLE,
        REPLACE_VARIABLE_WITH_ATTRIBUTE,
    };
    const RefactoringFamily family = refactoring_family(type);
    if (difference->kind >= KIND_FILE || (difference->detail && difference->kind != KIND_MEANING) ||
        (difference->kind == KIND_ORDER && type != MOVE_CODE) ||
        (difference->kind == KIND_MEANING && family != FAMILY_VARIABLE && family != FAMILY_ATTRIBUTE))
        return false;
    for (size_t i = 0; i < COUNT_OF(rewrites); i++)
        if (type == rewrites[i])
            return true;
    if (family == FAMILY_CLASS)
        return type != RENAME_CLASS && type != MOVE_CLASS && type != MOVE_AND_RENAME_CLASS &&
               (is_about_members(difference->kind) || difference->kind == KIND_DECLARATION);
    if (type == MOVE_ANNOTATION)
        return difference->refactoring != NO_REFACTORING;
    return family == FAMILY_TEST;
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

static bool accounts_for(const Anchor *anchor, const Difference *difference)
{
    const RefactoringType type = anchor->finding->type;
    if (!may_account_for(type, difference))
        return false;
    if (difference->refactoring == CHANGE_VARIABLE_TYPE)
        return type == MERGE_VARIABLE || type == SPLIT_VARIABLE;
    return speaks_for_declaration(type, difference) ||
           (difference->refactoring == NO_REFACTORING && !anchor->declares);
}

/* A field is known in its class, and any other variable in its member. */
static uint64_t variable_key(const void *holder, uint64_t name)
{
    return hash_combine(pointer_key(holder), name);
}

/* By variable_key: the anchors that declare a variable which the rewrite is about. */
static Table variables_of_findings(Checker *self)
{
    Table variables = {0};
    FOR_EACH (finding, self->detection->findings) {
        const RefactoringFamily family = refactoring_family((*finding)->type);
        FOR_EACH (each, (*finding)->anchors) {
            const Anchor *anchor = *each;
            const Member *member = anchor->member;
            if (family == FAMILY_ATTRIBUTE || family == FAMILY_VARIABLE) {
                if (member->kind == MEMBER_FIELD)
                    table_add(&variables, self->arena, variable_key(member->owner, member->name.hash),
                              anchor);
                else if (anchor->node->kind == NODE_VARIABLE)
                    table_add(&variables, self->arena, variable_key(member, anchor->node->name.hash), anchor);
            } else if ((*finding)->type == REPLACE_LOOP_WITH_PIPELINE ||
                       (*finding)->type == REPLACE_PIPELINE_WITH_LOOP) {
                FOR_EACH_NODE (node, anchor->node)
                    if (node->kind == NODE_NAME && is_accumulator(node->variable))
                        table_add(&variables, self->arena, variable_key(member, node->name.hash), anchor);
            } else if ((*finding)->type == TRY_WITH_RESOURCES || (*finding)->type == PARAMETERIZE_TEST) {
                const Node *holder = node_holder(anchor->node);
                FOR_EACH_CHILD (child, holder)
                    if (child->role == ROLE_RESOURCE || child->role == ROLE_PARAMETER)
                        FOR_EACH (other, (*finding)->anchors)
                            table_add(&variables, self->arena,
                                      variable_key((*other)->member, child->name.hash), anchor);
            }
        }
    }
    return variables;
}

static void add_claim(Checker *self, Table *claims, const Finding *finding, Difference *difference)
{
    const PointerList known = table_all(claims, pointer_key(finding));
    if (!known.count || known.items[known.count - 1] != difference)
        table_add(claims, self->arena, pointer_key(finding), difference);
}

/* A finding about a variable may account for the statements that use it. */
static void claim_by_use(Checker *self, Table *claims, const Table *variables, Difference *difference,
                         Place place)
{
    const void *holders[] = {place.member, place.member->owner};
    for (uint32_t i = 0;
         i < place.node->token_count && place.member->offset + place.node->tokens[i].start < place.end; i++) {
        for (size_t j = 0; j < COUNT_OF(holders); j++) {
            const PointerList anchors =
                table_all(variables, variable_key(holders[j], place.node->tokens[i].hash));
            FOR_EACH (anchor, anchors)
                if (may_account_for(((const Anchor *)*anchor)->finding->type, difference))
                    add_claim(self, claims, ((const Anchor *)*anchor)->finding, difference);
        }
    }
}

/* By Finding: the differences that it may account for. */
static Table claims_of(Checker *self)
{
    const Table variables = self->differences.count ? variables_of_findings(self) : (Table){0};
    Table claims = {0};
    FOR_EACH (difference, self->differences) {
        for (Side side = BEFORE; side <= AFTER; side++) {
            const Place place = difference->place[side];
            if (!place.member)
                continue;
            const PointerList anchors = anchors_at(self->detection, place.member, place.node);
            FOR_EACH (each, anchors) {
                const Anchor *anchor = *each;
                if (anchor->side == side && accounts_for(anchor, difference))
                    add_claim(self, &claims, anchor->finding, difference);
            }
            if (difference->kind <= KIND_MEANING && difference->refactoring == NO_REFACTORING)
                claim_by_use(self, &claims, &variables, difference, place);
        }
    }
    return claims;
}

/* Stretches `lead` over `other`, and empties that, if both lie in the same members. */
static void absorb(Difference *lead, Difference *other)
{
    for (Side side = BEFORE; side <= AFTER; side++)
        if (lead->place[side].file && other->place[side].file &&
            lead->place[side].member != other->place[side].member)
            return;
    for (Side side = BEFORE; side <= AFTER; side++) {
        Place *place = &lead->place[side];
        const Place more = other->place[side];
        const uint32_t end = place->end > more.end ? place->end : more.end;
        if (more.file && (!place->file || more.start < place->start))
            *place = more;
        place->end = end;
        lead->focus[side] = other->place[side] = (Place){0};
        lead->reading[side] = NULL;
    }
    if (lead->place[BEFORE].file && lead->place[AFTER].file)
        lead->kind = KIND_STATEMENT;
}

/* The statements of one rewrite make one entry. */
static void give_type(PointerList claimed, const Finding *finding, const bool *allowed)
{
    Difference *lead = NULL;
    FOR_EACH (each, claimed) {
        Difference *difference = *each;
        const RefactoringType own = difference->refactoring;
        if (own != NO_REFACTORING && (allowed[own] || !allowed[finding->type]))
            continue;
        difference->refactoring = finding->type;
        difference->cause = pointer_key(finding);
        if (difference->kind > KIND_MEANING)
            continue;
        difference->detail = "this rewrite may change what the code does";
        if (lead)
            absorb(lead, difference);
        else
            lead = difference;
    }
}

void account_for_rewrites(Checker *self)
{
    const bool *allowed = self->options->allowed;
    const Table claims = claims_of(self);
    FindingRefList carriers = {0};
    DifferenceList edits = {0};
    FOR_EACH (finding, self->detection->findings) {
        const PointerList claimed = table_all(&claims, pointer_key(*finding));
        if (claimed.count && carries_code_over(&edits, &self->project, &self->budget, *finding, claimed))
            LIST_PUSH(self->arena, &carriers, *finding);
    }
    for (int pass = 0; pass < 2; pass++)
        FOR_EACH (finding, carriers)
            if (allowed[(*finding)->type] == (pass == 0))
                give_type(table_all(&claims, pointer_key(*finding)), *finding, allowed);
    FOR_EACH (difference, self->differences)
        if (difference->place[BEFORE].file || difference->place[AFTER].file)
            LIST_PUSH(self->arena, &edits, *difference);
    self->differences = edits;
}
