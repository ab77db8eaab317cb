/* Finds extracted and inlined variables, which mirror each other: a variable that only one side has is
 * used where the other side spells out its value. This lists the expressions that may be such a spelling. */
#include "match/rounds/rounds.h"
#include "match/statements/links.h"
#include "match/variables/value_likeness.h"
#include "match/variables/variable_steps.h"
#include "match/variables/variable_traits.h"

#include <glib.h>

enum {
    MOST_CHAIN = 3,     /* of variables that each use the one before */
    WIDE_SEARCH = 2048, /* the terms of a value, times the changed statements */
    CROWDED_EDIT = 512, /* changed statements on a side */
    MOST_HOLDERS = 8,
};

/* By the hash of an expression, the first statements that hold it. Empty unless the edit is crowded. */
typedef struct HolderIndex {
    Table of[2]; /* of ChangedStatementList */
    bool is_crowded;
} HolderIndex;

typedef struct NamedValueSearch {
    Naming naming;
    Arena *arena;
    Budget *budget;
    StatementPairList uses;
} NamedValueSearch;

static bool is_value(const Term *term)
{
    return term->kind >= NODE_NAME && term->kind < NODE_TYPE && term->role != ROLE_LEFT &&
           term->node->kind != NODE_VARIABLE;
}

static const Variable *partner_of(const MemberEdit *edit, Side side, const Variable *variable)
{
    return table_first(&edit->partners[side], pointer_key(variable));
}

static HolderIndex index_holders(const MemberEdit *edit)
{
    Arena *arena = edit->aligner->arena;
    HolderIndex index = {.is_crowded =
                             MAX(edit->changed[BEFORE].count, edit->changed[AFTER].count) > CROWDED_EDIT};
    for (Side side = BEFORE; side <= AFTER && index.is_crowded; side++) {
        FOR_EACH (changed, edit->changed[side]) {
            FOR_EACH_TERM (term, changed->statement->terms) {
                ChangedStatementList *list = table_first(&index.of[side], term->hash);
                if (!list) {
                    list = ARENA_NEW(arena, ChangedStatementList);
                    table_add(&index.of[side], arena, term->hash, list);
                }
                if (!list->count || (list->count < MOST_HOLDERS &&
                                     list->items[list->count - 1].statement != changed->statement))
                    LIST_PUSH(arena, list, *changed);
            }
        }
    }
    return index;
}

static ChangedStatementList holders_of(const MemberEdit *edit, const HolderIndex *index, Side side,
                                       const Term *value)
{
    const ChangedStatementList *list =
        index->is_crowded ? table_first(&index->of[side], value->hash) : &edit->changed[side];
    return list ? *list : (ChangedStatementList){0};
}

static void consider(NamedValueSearch *self, const Statement *user, Spelling spelling)
{
    const Naming *naming = &self->naming;
    if (score_spelling(naming, spelling) < CONVINCING)
        return;
    StatementPair *use = ARENA_NEW(self->arena, StatementPair);
    use->statement[naming->side] = user;
    use->statement[other_side(naming->side)] = spelling.statement;
    LIST_PUSH(self->arena, &self->uses, use);
}

/* Looks for the value among the expressions that a statement has more often than its partner. */
static void search_statement(NamedValueSearch *self, const Statement *user, const Statement *statement,
                             const Statement *partner, ValuePlace place)
{
    const Term *value = self->naming.value;
    FOR_EACH_TERM (term, statement->terms) {
        const bool akin =
            term->kind == value->kind && (term->hash == value->hash || (term->labels & value->labels));
        if (akin && is_value(term) && budget_spend(self->budget, statement->terms->size) &&
            (!partner || term_count(statement->terms, term->hash) > term_count(partner->terms, term->hash)))
            consider(self, user, (Spelling){statement, term, place});
    }
}

static bool is_alias(const Naming *naming, const Variable *variable)
{
    FOR_EACH (alias, naming->aliases)
        if (*alias == variable)
            return true;
    return false;
}

/* A helper's parameter spells what is passed for it. */
static const Term *spelled_by(const MemberEdit *edit, Side side, const Term *term)
{
    const Variable *variable = term_variable(term);
    const Term *argument = variable && variable->kind == VARIABLE_PARAMETER
                               ? table_first(&edit->values[side], pointer_key(variable))
                               : NULL;
    return term_uncast(argument ? argument : term);
}

static void search_user(NamedValueSearch *self, const Statement *user)
{
    const MemberEdit *edit = self->naming.edit;
    const Side side = self->naming.side;
    const Side other = other_side(side);
    const PointerList pairs = edit_pairs_of(edit, side, user);
    FOR_EACH (each, pairs) {
        const StatementPair *pair = *each;
        for (uint32_t i = 0; i < pair_link_count(pair); i++) {
            const Link link = pair_link(pair, i);
            if (is_alias(&self->naming, term_variable(link.term[side])) && is_value(link.term[side]))
                consider(self, user,
                         (Spelling){pair->statement[other], spelled_by(edit, other, link.term[other]),
                                    PLACE_OF_USE});
        }
        if (pair->likeness < 100)
            search_statement(self, user, pair->statement[other], user, PLACE_USER);
    }
}

static bool is_user(const Naming *naming, const Statement *statement)
{
    FOR_EACH (user, naming->users)
        if (*user == statement)
            return true;
    return false;
}

static void search_others(NamedValueSearch *self)
{
    const Naming *naming = &self->naming;
    FOR_EACH (changed, naming->holders[other_side(naming->side)]) {
        const Statement *partner = changed_partner(changed);
        const Statement *user = naming->users.items[0];
        if (partner == naming->definition->statement && !is_user(naming, partner))
            search_statement(self, user, changed->statement, NULL, PLACE_DEFINITION);
        else if (!is_user(naming, partner))
            search_statement(self, user, changed->statement, partner,
                             partner ? PLACE_ELSEWHERE : PLACE_UNPAIRED);
    }
}

static void add_users(NamedValueSearch *self, const Body *body, const Variable *variable, int chain)
{
    Naming *naming = &self->naming;
    FOR_EACH (use, variable->uses) {
        const Statement *user = body_statement_at(body, *use);
        if (!user || (*use)->role == ROLE_LEFT || !budget_spend(self->budget, 8 + naming->users.count))
            continue;
        LIST_PUSH(self->arena, &naming->reads, *use);
        if (is_user(naming, user))
            continue;
        LIST_PUSH(self->arena, &naming->users, user);
        const Variable *next = statement_variable(user);
        if (next && chain < MOST_CHAIN && !partner_of(naming->edit, naming->side, next))
            add_users(self, body, next, chain + 1);
    }
}

/* A variable that is passed to a helper is used wherever the helper uses its parameter. */
static void add_aliases(NamedValueSearch *self)
{
    Naming *naming = &self->naming;
    LIST_PUSH(self->arena, &naming->aliases, naming->variable);
    FOR_EACH (relocation, naming->edit->pair->relocations) {
        const Mapping *mapping = (*relocation)->code.mapping;
        const Body *body = mapping->body[naming->side];
        FOR_EACH (parameter, body->syntax->parameters) {
            const Term *argument = table_first(&mapping->bindings.of[naming->side], pointer_key(*parameter));
            if (argument && term_variable(argument) == naming->variable && !is_alias(naming, *parameter)) {
                LIST_PUSH(self->arena, &naming->aliases, *parameter);
                add_users(self, body, *parameter, 1);
            }
        }
    }
}

/* A value that the other side gives to a field of the same name has a name there too, unless the variable
 * only carries it to that field. */
static bool was_field(const Naming *naming)
{
    const Statement *partner = changed_partner(naming->definition);
    const Term *target =
        partner && partner->terms->kind == NODE_ASSIGN ? term_child(partner->terms, ROLE_LEFT) : NULL;
    return target && target->kind == NODE_NAME && target->label == naming->variable->name.hash &&
           !term_variable(target) && !naming_is_stored_in(naming, target);
}

/* `assignment` is the definition itself, or lies within it, as in the header of a loop. */
static void search_local(const MemberEdit *edit, const HolderIndex *index, const ChangedStatement *definition,
                         const Term *assignment)
{
    const Side side = definition->unit->side;
    const Term *value = assignment->label == name_of("=").hash ? term_child(assignment, ROLE_RIGHT) : NULL;
    const Variable *variable = value ? term_variable(term_child(assignment, ROLE_LEFT)) : NULL;
    if (!variable || variable->kind != VARIABLE_LOCAL)
        return;
    const Variable *partner = partner_of(edit, side, variable);
    if (partner && partner->kind != VARIABLE_FIELD && partner->kind != VARIABLE_PARAMETER &&
        name_equal(partner->name, variable->name) &&
        (definition->pair || (partner->initializer && partner->initializer->hash == value->node->hash)))
        return;
    const Variable *original = term_variable(term_uncast(value));
    if (original && !budget_spend(edit->aligner->budget, original->uses.count))
        return;
    NamedValueSearch search = {
        .naming = {.edit = edit,
                   .side = side,
                   .definition = definition,
                   .assignment = assignment,
                   .variable = variable,
                   .value = term_uncast(value),
                   .copies_written = original && variable_is_written(original)},
        .arena = edit->aligner->arena,
        .budget = edit->aligner->budget,
    };
    for (Side each = BEFORE; each <= AFTER; each++)
        search.naming.holders[each] = holders_of(edit, index, each, search.naming.value);
    add_users(&search, definition->unit->body, variable, 0);
    /* In a large edit, a variable that was only renamed is sought no further than its own uses. */
    const uint64_t others = edit->changed[other_side(side)].count;
    const bool everywhere = !partner || !definition->pair || others * value->size <= WIDE_SEARCH;
    if (!search.naming.users.count || was_field(&search.naming) ||
        !budget_spend(search.budget, (everywhere ? search.naming.holders[other_side(side)].count : 1) *
                                         (4 + search.naming.users.count)))
        return;
    add_aliases(&search);
    FOR_EACH (user, search.naming.users)
        search_user(&search, *user);
    if (everywhere)
        search_others(&search);
    FOR_EACH (use, search.uses)
        edit_add_value(edit, side, (Binding){variable, definition->unit}, *use);
}

/* `x instanceof T t` names what was `(T) x`. */
static void search_pattern(const MemberEdit *edit, const ChangedStatement *holder, const Term *test)
{
    const Side side = holder->unit->side;
    const Node *pattern = node_child(test->node, ROLE_PARAMETER);
    if (!pattern || pattern->kind != NODE_VARIABLE || !pattern->variable->uses.count ||
        !budget_spend(edit->aligner->budget, 4 * (uint64_t)edit->changed[other_side(side)].count))
        return;
    FOR_EACH (changed, edit->changed[other_side(side)]) {
        FOR_EACH_TERM (cast, changed->statement->terms) {
            const Term *type = cast->kind == NODE_CAST ? term_child(cast, ROLE_TYPE) : NULL;
            if (!type || type->label != pattern->variable->type.hash ||
                !edit_same_from(edit, side, test + 1, term_uncast(cast)))
                continue;
            StatementPair *use = ARENA_NEW(edit->aligner->arena, StatementPair);
            use->statement[side] = holder->statement;
            use->statement[other_side(side)] = changed->statement;
            const Variable *declared =
                statement_value(changed->statement) == cast ? statement_variable(changed->statement) : NULL;
            /* A declaration that only held the cast is folded into the test. */
            if (declared)
                edit_add_value(edit, other_side(side), (Binding){declared, changed->unit}, use);
            else
                edit_add_value(edit, side, (Binding){pattern->variable, holder->unit}, use);
        }
    }
}

void find_named_values(const MemberEdit *edit)
{
    const HolderIndex index = index_holders(edit);
    for (Side side = BEFORE; side <= AFTER; side++) {
        FOR_EACH (changed, edit->changed[side]) {
            FOR_EACH_TERM (term, changed->statement->terms) {
                if (term->kind == NODE_ASSIGN)
                    search_local(edit, &index, changed, term);
                if (term->kind == NODE_INSTANCE_OF && side == AFTER)
                    search_pattern(edit, changed, term);
            }
        }
    }
}
