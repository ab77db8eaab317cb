#include "match/helpers/helper_calls.h"

#include "match/pairs/signature.h"
#include "model/call.h"

#include <glib.h>
#include <string.h>

enum {
    /* Beyond these two, a call is followed only if it is sure, and direct or the first of its helper. */
    FEW_LEVELS = 3,
    FEW_CALLS = 64,
    MOST_REPEATS = 8, /* of one helper in one statement, such as a table. More would only find it again */
    MOST_CALLS = 256  /* each costs a mapping of the whole member */
};

typedef struct CallWalk {
    const Comparison *comparison;
    Arena *arena;
    Budget *budget;
    Unit *member;
    HelperReach reach;
    const PossibleHelpers *helpers;
    uint64_t names; /* a statement that has none of these `labels` calls no helper */
    bool is_dynamic;
    uint64_t this_label;
    HelperCallList calls;
} CallWalk;

/* Simple, and without its arguments; NULL if it is unknown. */
static const char *type_of(const CallWalk *self, const Unit *unit, const Node *node)
{
    return resolve_node(self->comparison->resolver[unit->side], (Scope){unit->member, node})->value.name;
}

static bool same_raw_type(const Language *language, const char *a, const char *b)
{
    const size_t length = raw_type_length(language, a);
    return length == raw_type_length(language, b) && memcmp(a, b, length) == 0;
}

/* Without the name that it may be given. */
static const Term *argument_value(const Term *argument)
{
    return argument->kind == NODE_NAMED_ARGUMENT ? argument + 1 : argument;
}

enum {
    NO_FIT = -1
};

/* From 0 to 100: how many arguments are known to have their parameter's type. */
static int argument_fit(const CallWalk *self, const HelperCall *call, Unit *callee)
{
    const Declaration *syntax = unit_syntax(callee);
    const Language *language = member_language(callee->member);
    uint32_t position = 0;
    uint32_t fitting = 0;
    FOR_EACH_SUBTERM (argument, call->term) {
        const Variable *parameter =
            argument->role == ROLE_ARGUMENT ? argument_parameter(argument->node, position++, syntax) : NULL;
        const char *wanted =
            parameter && parameter->passing != PASS_REST ? type_of(self, callee, parameter->node) : NULL;
        const char *given = wanted ? type_of(self, call->caller, argument_value(argument)->node) : NULL;
        const bool same = given && strcmp(given, wanted) == 0;
        fitting += same;
        if (!given || same)
            continue;
        const TypeFamily offered = member_language(call->caller->member)->type_family(given);
        const TypeFamily taken = language->type_family(wanted);
        if (offered != FAMILY_ANY && taken != FAMILY_ANY && offered != taken)
            return NO_FIT;
    }
    return syntax->parameters.count ? portion(fitting, syntax->parameters.count) : 100;
}

/* The compiler takes the overload whose parameters fit best, and of those one that is not variadic. */
static int bid_of(int fit, Unit *callee)
{
    return 2 * fit + !declaration_is_variadic(unit_syntax(callee));
}

enum {
    KEPT_FITS = 16
};

/* The best bid for a call among the overloads in one class. */
typedef struct Auction {
    const Unit *first; /* of the overloads; NULL until it is held */
    int best_bid;
    /* By position, since each overload is asked about as a rival and as a helper. */
    const Unit *callees[KEPT_FITS];
    int fits[KEPT_FITS];
} Auction;

static int fit_in(Auction *auction, const CallWalk *self, const HelperCall *call, Unit *callee)
{
    const uint32_t slot = callee->position % KEPT_FITS;
    if (auction->callees[slot] != callee)
        auction->fits[slot] = argument_fit(self, call, callee);
    auction->callees[slot] = callee;
    return auction->fits[slot];
}

/* Whether the compiler would rather call another method of the helper's class. `last` is for the same term.
 */
static bool is_outbid(const CallWalk *self, const HelperCall *call, Auction *last)
{
    const Unit *helper = call->helper;
    if (!last->first || last->first->owner != helper->owner || last->first->kind != helper->kind) {
        last->first = helper;
        last->best_bid = 0;
        const PointerList namesakes = members_named(self->comparison, helper->owner, helper->name.hash);
        budget_spend(self->budget, namesakes.count);
        FOR_EACH (each, namesakes) {
            Unit *overload = *each;
            if (overload == call->caller || overload->kind != helper->kind ||
                !call_fits(call->term->node, unit_syntax(overload)))
                continue;
            const int bid = bid_of(fit_in(last, self, call, overload), overload);
            last->best_bid = MAX(last->best_bid, bid);
        }
    }
    return last->best_bid > bid_of(call->argument_fit, call->helper);
}

static bool declares_supertype(const Class *class, const char *type)
{
    FOR_EACH_CHILD (child, member_syntax(&class->type->header)->node)
        if (child->role == ROLE_SUPERTYPE &&
            same_raw_type(class->type->file->language, child->name.text, type))
            return true;
    return false;
}

static void fit_receiver(const CallWalk *self, HelperCall *call)
{
    const Comparison *comparison = self->comparison;
    const Class *owner = call->helper->owner;
    const Type *owner_type = owner->type;
    const Term *receiver = term_child(call->term, ROLE_RECEIVER);
    if (!receiver || receiver->kind == NODE_SUPER || receiver->kind == NODE_THIS) {
        for (const Class *class = call->caller->owner; class; class = class->outer)
            call->receiver_fits |= class == owner || class_inherits(comparison, class, owner);
        call->receiver_fits |= (unit_syntax(call->helper)->modifiers & MOD_STATIC) &&
                               class_mentions(call->caller->owner, owner_type->name);
        call->receiver_fits |= !receiver && owner_type->kind == TYPE_MODULE;
        call->receiver_clashes =
            !call->receiver_fits && class_inherits(comparison, owner, call->caller->owner);
        return;
    }
    const char *type = type_of(self, call->caller, receiver->node);
    if (!type)
        return;
    const Class *named = class_of_value(comparison, call->caller, receiver->node);
    call->receiver_fits = named == owner || class_inherits(comparison, named, owner);
    call->receiver_clashes =
        !call->receiver_fits && !declares_supertype(owner, type) && !class_inherits(comparison, owner, named);
}

static bool is_on_path(const CallWalk *self, const HelperCall *call, const Unit *helper)
{
    for (; call; call = call->via)
        if (call->helper == helper)
            return true;
    return helper == self->member;
}

/* A method that was renamed or moved here is new to its callers too. */
static bool is_new(const Unit *unit)
{
    if (unit_is_unchanged(unit))
        return unit->pairs.items[0]->moved;
    const Unit *partner = unit_partner(unit);
    return partner ? unit->pairs.items[0]->moved ||
                         (unit->kind == MEMBER_METHOD && !name_equal(partner->name, unit->name))
                   : unit_is_open(unit);
}

/* The one method of a class that only this side has; else NULL. */
static Unit *only_method(const Class *class)
{
    Unit *method = NULL;
    if (class->partner || class->grouped)
        return NULL;
    FOR_EACH (unit, class->units) {
        if ((*unit)->kind == MEMBER_METHOD && method)
            return NULL;
        method = (*unit)->kind == MEMBER_METHOD ? *unit : method;
    }
    return method;
}

PossibleHelpers possible_helpers(Arena *arena, const Comparison *comparison, Side side, HelperReach reach)
{
    const ClassList classes = comparison->classes[side];
    PossibleHelpers self = {.reach = reach};
    self.names = reach == REACH_OWN_CLASS ? ARENA_ARRAY(arena, uint64_t, classes.count) : NULL;
    FOR_EACH (class, classes) {
        self.has_function_objects |= !self.names && only_method(*class);
        FOR_EACH (each, (*class)->changed) {
            const Unit *unit = *each;
            if (!unit_is_callable(unit) || (self.names && unit->pairs.count) || !is_new(unit))
                continue;
            table_add(&self.by_name, arena, unit->name.hash, unit);
            if (self.names)
                self.names[(*class)->id] |= label_bit(unit->name.hash) | label_bit(name_of("this").hash);
        }
    }
    return self;
}

bool may_call_helper(const PossibleHelpers *helpers, const Unit *member)
{
    return helpers->names ? helpers->names[member->owner->id] : helpers->by_name.used;
}

static PointerList named_by(const CallWalk *self, const Unit *caller, const Term *call)
{
    const bool may_name_method =
        self->is_dynamic && call->role != ROLE_LEFT &&
        (call->kind == NODE_FIELD_ACCESS || (call->kind == NODE_NAME && !term_variable(call)));
    if (call->kind != NODE_CALL && call->kind != NODE_METHOD_REFERENCE && !may_name_method)
        return (PointerList){0};
    const bool delegates = self->reach != REACH_SIBLINGS && call->label == self->this_label;
    const PointerList named =
        table_all(&self->helpers->by_name, delegates ? caller->owner->type->name.hash : call->label);
    return self->reach == REACH_OWN_CLASS ? units_of_class(named, caller->owner) : named;
}

/* In any statement if `site` is NULL. */
static uint32_t times_listed(const CallWalk *self, const Unit *helper, const Statement *site)
{
    uint32_t count = 0;
    FOR_EACH (call, self->calls)
        count += (*call)->helper == helper && (!site || (*call)->site == site);
    return count;
}

/* By its receiver, or because no other method of the changed files has its name. */
static bool is_sure(const CallWalk *self, const HelperCall *call)
{
    const Unit *helper = call->helper;
    return call->receiver_fits ||
           (!call->receiver_clashes &&
            table_all(&self->comparison->units_by_name[helper->side], helper->name.hash).count == 1);
}

/* Past FEW_CALLS or FEW_LEVELS. */
static bool is_worth_following(const CallWalk *self, HelperCall call)
{
    if (call.helper->pairs.count || (call.via && times_listed(self, call.helper, NULL)))
        return false;
    fit_receiver(self, &call);
    return is_sure(self, &call);
}

static void add_call(CallWalk *self, const HelperCall *call)
{
    if (!call->via && times_listed(self, call->helper, call->site) >= MOST_REPEATS)
        return;
    if (self->calls.count < MOST_CALLS)
        LIST_PUSH(self->arena, &self->calls, (HelperCall *)arena_copy(self->arena, call, sizeof *call));
    else
        budget_cut_off(self->budget,
                       (Cutoff){"a member has over 256 calls of added or removed methods, and the rest were "
                                "not searched for extracted or inlined code",
                                self->member->owner->type->file->path});
}

/* Creating such a class hands over its method, as a lambda on the other side may do. */
static void add_function_object(CallWalk *self, const Statement *statement, const Term *creation)
{
    const Comparison *comparison = self->comparison;
    const Term *type = term_child(creation, ROLE_TYPE);
    const PointerList namesakes =
        type ? classes_spelled(comparison, self->member->side, type->node->name.text) : (PointerList){0};
    if (!namesakes.count || (namesakes.count == 1 && !only_method(namesakes.items[0])))
        return;
    const Class *class = class_named(comparison, self->member->owner, type->node->name.text);
    Unit *helper = class ? only_method(class) : NULL;
    if (!helper || helper == self->member || !unit_is_open(helper) || !unit_body(helper)->weight)
        return;
    const HelperCall call = {
        .helper = helper, .caller = self->member, .term = creation, .site = statement, .receiver_fits = true};
    add_call(self, &call);
}

/* It hands back its argument, and so holds no code. */
static bool is_identity(const Body *body)
{
    const Statement *first = body->statements.items;
    return first->terms->kind == NODE_RETURN && term_variable(statement_value(first));
}

/* A name that is not called runs a property, or hands a function over as a lambda would. */
static bool may_run(const Term *use, Unit *helper)
{
    if (use->kind == NODE_CALL || use->kind == NODE_METHOD_REFERENCE)
        return call_fits(use->node, unit_syntax(helper));
    return !helper->pairs.count && !is_accessor_body(unit_body(helper));
}

static bool is_in_reach(const CallWalk *self, const Unit *caller, const Unit *helper)
{
    if (helper->owner == caller->owner)
        return self->reach == REACH_ANY_CLASS || !helper->pairs.count;
    const bool by_name = helper->kind == MEMBER_METHOD || member_language(helper->member)->is_dynamic;
    return self->reach == REACH_ANY_CLASS && by_name && classes_share_platform(caller->owner, helper->owner);
}

static bool is_candidate(CallWalk *self, const Unit *caller, const Term *call, const HelperCall *via,
                         Unit *helper)
{
    if (!is_in_reach(self, caller, helper) || !unit_is_callable(helper) || !is_new(helper) ||
        is_on_path(self, via, helper) || !may_run(call, helper))
        return false;
    if (!unit_body(helper)->weight || is_identity(helper->body))
        return false;
    return helper->owner == caller->owner ||
           (!is_stub_body(helper->body) &&
            !have_nearer_twins(self->comparison, caller->owner, helper->owner));
}

static void add_calls_in(CallWalk *self, Unit *caller, const Statement *statement, const HelperCall *via)
{
    if (!(label_bits(statement->terms) & self->names))
        return;
    FOR_EACH_TERM (term, statement->terms) {
        if (term->kind == NODE_NEW && !via && self->helpers->has_function_objects)
            add_function_object(self, statement, term);
        const PointerList named = named_by(self, caller, term);
        if (!named.count)
            continue;
        if (!budget_spend(self->budget, named.count))
            return;
        Auction auction = {0};
        FOR_EACH (each, named) {
            Unit *helper = *each;
            if (!is_candidate(self, caller, term, via, helper))
                continue;
            HelperCall call = {.helper = helper,
                               .caller = caller,
                               .term = term,
                               .site = via ? via->site : statement,
                               .via = via,
                               .depth = via ? via->depth + 1 : 0};
            const bool must_be_sure = self->calls.count >= FEW_CALLS || call.depth > FEW_LEVELS;
            if (must_be_sure && !is_worth_following(self, call))
                continue;
            call.argument_fit = fit_in(&auction, self, &call, helper);
            if (call.argument_fit == NO_FIT || is_outbid(self, &call, &auction))
                continue;
            fit_receiver(self, &call);
            add_call(self, &call);
        }
    }
}

HelperCallList helper_calls(Scorer *scorer, Unit *member, const PossibleHelpers *helpers)
{
    CallWalk walk = {.comparison = scorer->comparison,
                     .arena = scorer->arena,
                     .budget = scorer->aligner.budget,
                     .member = member,
                     .reach = helpers->reach,
                     .helpers = helpers,
                     .names = helpers->names ? helpers->names[member->owner->id] : UINT64_MAX,
                     .is_dynamic = member_language(member->member)->is_dynamic,
                     .this_label = name_of("this").hash};
    FOR_EACH (statement, member->body->statements)
        add_calls_in(&walk, member, statement, NULL);
    for (uint32_t i = 0; i < walk.calls.count; i++) {
        const HelperCall *via = walk.calls.items[i];
        bool followed = via->helper->pairs.count || via->receiver_clashes;
        for (uint32_t k = 0; k < i; k++)
            followed |= walk.calls.items[k]->helper == via->helper;
        if (!followed)
            FOR_EACH (statement, via->helper->body->statements)
                add_calls_in(&walk, via->helper, statement, via);
    }
    return walk.calls;
}

static bool extends(const Comparison *comparison, const Class *class, Name supertype)
{
    const MeaningList all = type_supertypes(comparison->resolver[class->side], class->type)->all;
    FOR_EACH (each, all)
        if (name_equal(each->qualified, supertype))
            return true;
    return false;
}

bool helper_call_is_misdirected(const HelperCall *self, const Comparison *comparison)
{
    const Unit *helper = self->helper;
    if (self->term->kind != NODE_CALL || helper->host)
        return false;
    const Term *receiver = term_child(self->term, ROLE_RECEIVER);
    if (receiver && receiver->kind == NODE_SUPER &&
        (!self->receiver_fits || helper->owner == self->caller->owner))
        return true;
    const MemberList meant =
        resolve_target(comparison->resolver[helper->side], (Scope){self->caller->member, self->term->node})
            ->members;
    FOR_EACH (member, meant)
        if (*member == helper->member ||
            (member_syntax(*member)->parameters.count == helper->syntax->parameters.count &&
             extends(comparison, helper->owner, (*member)->owner->qualified)))
            return false;
    return meant.count;
}

static const Term *argument_for(const HelperCall *call, const Variable *parameter)
{
    uint32_t position = 0;
    if (call->term->kind == NODE_NEW)
        return NULL;
    FOR_EACH_SUBTERM (argument, call->term) {
        if (argument->role != ROLE_ARGUMENT ||
            argument_parameter(argument->node, position++, call->helper->syntax) != parameter)
            continue;
        const Term *value = argument_value(argument);
        const Term *passed_on =
            call->via && term_variable(value) ? argument_for(call->via, term_variable(value)) : NULL;
        return passed_on ? passed_on : value;
    }
    return NULL;
}

void helper_call_bind_parameters(const HelperCall *self, Arena *arena, Table *bindings)
{
    for (const HelperCall *call = self; call; call = call->via) {
        FOR_EACH (parameter, call->helper->syntax->parameters) {
            const Term *argument = argument_for(call, *parameter);
            if (argument)
                table_add(bindings, arena, pointer_key(*parameter), argument);
        }
    }
}

void helper_call_bind(const HelperCall *self, Arena *arena, Table *bindings)
{
    const Body *body = self->caller->body;
    helper_call_bind_parameters(self, arena, bindings);
    /* The caller's own variables may only name what it passes. */
    FOR_EACH_TERM (term, self->term) {
        const Variable *variable = term_variable(term);
        const Statement *declaration =
            variable && variable->initializer ? body_statement_at(body, variable->node) : NULL;
        if (declaration && statement_variable(declaration) == variable)
            table_add(bindings, arena, pointer_key(variable), statement_value(declaration));
    }
}
