/* For a proof, writes a sequential pipeline over a collection as the loop that it runs. */
#include "check/program.h"

#include <glib.h>
#include <string.h>

typedef struct Unrolling {
    Rewriter *rewriter;
    const Form *end; /* the call that runs it */
    Form *loop;
    Form *round;      /* the block that takes the next stage */
    Local *element;   /* what the stages so far give */
    Name type;        /* of the elements, as it is written */
    bool is_filtered; /* else a stream may count without running its stages */
} Unrolling;

static Form *add(const Unrolling *self, Form *owner, NodeKind kind, NodeRole role)
{
    Form *form = form_new(self->rewriter->arena, kind, role, self->end);
    const bool is_step = role == ROLE_STATEMENT || kind == NODE_BLOCK;
    LIST_PUSH(self->rewriter->arena, is_step ? &owner->steps : &owner->parts, form);
    return form;
}

static void add_use(const Unrolling *self, Form *owner, Local *local, NodeRole role)
{
    LIST_PUSH(self->rewriter->arena, &owner->parts,
              use_of_local(self->rewriter->arena, local, role, self->end));
}

static Form *declare(const Unrolling *self, Form *owner, NodeRole role, const ValueType *type)
{
    Form *declaration = add(self, owner, NODE_VARIABLE, role);
    declaration->local =
        arena_copy(self->rewriter->arena,
                   &(Local){.type = type, .temporary = true, .helper = self->end->member}, sizeof(Local));
    return declaration;
}

static void add_constant(const Unrolling *self, Form *owner, NodeRole role, const ValueType *type,
                         uint64_t value)
{
    const bool is_boolean = type == primitive_named("boolean");
    Form *constant = add(self, owner, is_boolean ? NODE_BOOLEAN : NODE_NUMBER, role);
    constant->label = is_boolean ? name_of(value ? "true" : "false").hash : value;
    constant->type = type;
    constant->implied = true;
}

/* Gives the owner the function's result for the element, as a part. */
static bool add_result(const Unrolling *self, Form *owner, NodeRole role, const Form *function,
                       const ValueType *type)
{
    Rewriter *rewriter = self->rewriter;
    const Form *code = as_lambda(rewriter->arena, function);
    Form *result = add(self, owner, NODE_CALL, role);
    if (code && code->parts.count == 1 && !(function->type && function->type->element.type)) {
        Local *parameter = form_part(code, ROLE_PARAMETER)->local;
        if (parameter->type && !name_is(self->type, parameter->type->name))
            return false;
        Form *block = form_copy(rewriter, code->steps.items[0]);
        forms_insert(rewriter->arena, &block->steps, 0,
                     declare_temporary(rewriter, parameter,
                                       use_of_local(rewriter->arena, self->element, ROLE_VALUE, function),
                                       function->member));
        enclose_code(rewriter->arena, result, block, type);
        return true;
    }
    const Member *method = function->kind == NODE_METHOD_REFERENCE ? function->referent->member : NULL;
    const Form *holder = method ? form_part(function, ROLE_RECEIVER) : NULL;
    if (!holder || method->kind != MEMBER_METHOD || member_is_static(method) ||
        member_syntax(method)->parameters.count || !holder->referent || !holder->referent->type ||
        !name_equal(holder->referent->name, self->type))
        return false;
    result->referent = function->referent;
    result->type = type_of_result(rewriter, method);
    result->effects = EFFECT_ACTS;
    add_use(self, result, self->element, ROLE_RECEIVER);
    return true;
}

static bool is_call_on(const Unrolling *self, const Form *call, const char *names, const char *types)
{
    const Meaning *holder = call->kind == NODE_CALL && call->node->kind == NODE_CALL &&
                                    is_among_words(call->referent->name.text, names)
                                ? holder_of_call(self->rewriter, call)
                                : NULL;
    return holder && holder->provenance > FROM_PROJECT && is_among_words(holder->qualified.text, types);
}

static bool is_on_collection(const Unrolling *self, const Form *call, const char *name)
{
    return form_part(call, ROLE_RECEIVER) &&
           is_call_on(self, call, name,
                      "java.lang.Iterable java.util.ArrayList java.util.Collection java.util.Deque "
                      "java.util.HashSet "
                      "java.util.LinkedHashSet java.util.LinkedList java.util.List java.util.Queue "
                      "java.util.Set java.util.SortedSet java.util.TreeSet");
}

static bool is_guavas(const Unrolling *self, const Form *call, const char *names)
{
    return is_call_on(self, call, names, "com.google.common.collect.Iterables");
}

Name element_written(Arena *arena, Name collection)
{
    const char *start =
        collection.text && !strchr(collection.text, ',') ? strchr(collection.text, '<') : NULL;
    if (!start)
        return (Name){0};
    start += g_str_has_prefix(start, "<? extends ") ? strlen("<? extends ") : 1;
    return name_of(arena_text(arena, start, strcspn(start, "<>")));
}

Name raw_type_written(Arena *arena, const Variable *variable)
{
    const char *text = variable->is_inferred ? NULL : variable->type.text;
    return text ? name_of(arena_text(arena, text, strcspn(text, "<"))) : (Name){0};
}

/* A loop and a pipeline notice at different points that their source was changed. */
static bool changes_source(const Node *pipeline, const Node *source)
{
    FOR_EACH_NODE (node, pipeline)
        if (node != source && node->hash == source->hash && node->role == ROLE_RECEIVER &&
            g_regex_match_simple("^(add|clear|offer|poll|pop|push|remove|retain|sort)",
                                 node->parent->name.text ? node->parent->name.text : "", 0, 0))
            return true;
    return false;
}

/* Of the elements' type, which is written where a field or method is declared. */
static bool means_the_same_here(const Unrolling *self, const Form *source)
{
    const Member *member = source->referent ? source->referent->member : NULL;
    if (!member)
        return true;
    Resolver *resolver = site_resolver(rewriter_site(self->rewriter, member));
    const Meaning there =
        resolve_name(resolver, (Scope){member, member_syntax(member)->node}, self->type.text);
    const Meaning here = resolve_name(resolver, (Scope){source->member, source->node}, self->type.text);
    return there.provenance == FROM_TYPE_VARIABLE
               ? member->kind == MEMBER_FIELD && source->referent->implicit &&
                     member->owner == source->member->owner
               : there.provenance == here.provenance && name_equal(there.qualified, here.qualified);
}

/* The elements' type decides what the names in a lambda mean, so it must be written where the source is
 * declared. */
static bool start_loop(Unrolling *self, const Form *source)
{
    self->type = element_written(self->rewriter->arena, written_type(source));
    if (!self->type.text || !means_the_same_here(self, source) ||
        changes_source(self->end->node, source->node))
        return false;
    Form *element = declare(self, self->loop, ROLE_PARAMETER, NULL);
    self->element = element->local;
    element->label = self->type.hash;
    form_replace(add(self, self->loop, NODE_NAME, ROLE_VALUE), source);
    self->round = add(self, self->loop, NODE_BLOCK, ROLE_BODY);
    return true;
}

static bool add_filter(Unrolling *self, const Form *function, bool is_negated)
{
    Form *choice = add(self, self->round, NODE_IF, ROLE_STATEMENT);
    const bool is_known = add_result(self, choice, ROLE_CONDITION, function, primitive_named("boolean"));
    if (is_negated)
        negate_condition(self->rewriter->arena, choice->parts.items[0], false);
    self->round = add(self, choice, NODE_BLOCK, ROLE_THEN);
    self->is_filtered = true;
    return is_known;
}

/* What a stage maps to is boxed, and of an unknown type. That shows nowhere if it `is_stored` at once. */
static bool add_stages(Unrolling *self, const Form *stage, bool is_stream, bool is_stored)
{
    if (is_stream ? is_on_collection(self, stage, "stream") : !is_guavas(self, stage, "filter"))
        return start_loop(self, is_stream ? stage->parts.items[0] : stage);
    if (stage->kind != NODE_CALL || stage->parts.count != 2 ||
        !is_among_words(stage->referent->name.text, "filter map") ||
        (is_stream && !form_part(stage, ROLE_RECEIVER)) ||
        !add_stages(self, stage->parts.items[0], is_stream, false))
        return false;
    const Form *function = stage->parts.items[1];
    if (name_is(stage->referent->name, "filter"))
        return add_filter(self, function, false);
    Form *declaration = declare(self, self->round, ROLE_STATEMENT, NULL);
    const bool is_known = is_stored && add_result(self, declaration, ROLE_INITIALIZER, function, NULL);
    self->element = declaration->local;
    return is_known;
}

static Local *count_rounds(Unrolling *self, Form *code, const ValueType *type)
{
    Form *counter = declare(self, code, ROLE_STATEMENT, type);
    add_constant(self, counter, ROLE_INITIALIZER, primitive_named("int"), 0);
    Form *assignment =
        add(self, add(self, self->round, NODE_EXPRESSION_STATEMENT, ROLE_STATEMENT), NODE_ASSIGN, ROLE_VALUE);
    assignment->label = name_of("=").hash;
    add_use(self, assignment, counter->local, ROLE_LEFT);
    Form *sum = add(self, assignment, NODE_BINARY, ROLE_RIGHT);
    sum->label = name_of("+").hash;
    sum->type = type;
    add_use(self, sum, counter->local, ROLE_OPERAND);
    add_constant(self, sum, ROLE_OPERAND, primitive_named("int"), 1);
    return counter->local;
}

static Local *collect(Unrolling *self, Form *code, const char *class)
{
    Arena *arena = self->rewriter->arena;
    const NameSite site = rewriter_site(self->rewriter, self->end->member);
    const Meaning made = resolve_name(site_resolver(site), (Scope){site.member, self->end->node}, class);
    Form *collection = declare(self, code, ROLE_STATEMENT, NULL);
    Form *creation = add(self, collection, NODE_NEW, ROLE_INITIALIZER);
    Form *type = add(self, creation, NODE_TYPE, ROLE_TYPE);
    creation->referent = ARENA_NEW(arena, Referent);
    creation->effects = library_effects(&made, "new");
    type->implied = true;
    add(self, type, NODE_NAME, ROLE_TYPE_ARGUMENT)->referent =
        type_referent(arena, site, self->end->node, class);
    Form *call =
        add(self, add(self, self->round, NODE_EXPRESSION_STATEMENT, ROLE_STATEMENT), NODE_CALL, ROLE_VALUE);
    call->referent = arena_copy(arena, &(Referent){.name = name_of("add"), .open = true}, sizeof(Referent));
    call->effects = library_effects(&made, "add");
    add_use(self, call, collection->local, ROLE_RECEIVER);
    add_use(self, call, self->element, ROLE_ARGUMENT);
    return collection->local;
}

/* Fills `code`. Returns false if the pipeline has a stage that is not known. */
static bool add_end(Unrolling *self, Form *code, bool is_stream)
{
    const char *name = self->end->referent->name.text;
    const Form *argument = self->end->parts.count == 2 ? self->end->parts.items[1] : NULL;
    const bool matches = argument && is_among_words(name, "all allMatch any anyMatch noneMatch");
    Local *result = NULL;
    if (matches) {
        if (!add_filter(self, argument, g_str_has_prefix(name, "all")))
            return false;
        add_constant(self, add(self, self->round, NODE_RETURN, ROLE_STATEMENT), ROLE_VALUE,
                     primitive_named("boolean"), g_str_has_prefix(name, "any"));
    } else if (!argument && self->is_filtered && is_among_words(name, "count size")) {
        result = count_rounds(self, code, primitive_named(is_stream ? "long" : "int"));
    } else if (argument && g_str_equal(name, "collect") &&
               is_call_on(self, argument, "toList toSet", "java.util.stream.Collectors")) {
        result = collect(self, code,
                         name_is(argument->referent->name, "toList") ? "java.util.ArrayList"
                                                                     : "java.util.HashSet");
    } else if (!argument || !g_str_equal(name, "forEach") ||
               !add_result(self, add(self, self->round, NODE_EXPRESSION_STATEMENT, ROLE_STATEMENT),
                           ROLE_VALUE, argument, NULL)) {
        return false;
    }
    LIST_PUSH(self->rewriter->arena, &code->steps, self->loop);
    if (result)
        add_use(self, add(self, code, NODE_RETURN, ROLE_STATEMENT), result, ROLE_VALUE);
    if (matches)
        add_constant(self, add(self, code, NODE_RETURN, ROLE_STATEMENT), ROLE_VALUE,
                     primitive_named("boolean"), !g_str_has_prefix(name, "any"));
    return true;
}

void unroll_pipeline(Rewriter *rewriter, Form *call)
{
    if (call->kind != NODE_CALL || !call->parts.count || call->parts.count > 2)
        return;
    Unrolling self = {.rewriter = rewriter, .end = call};
    const Name name = call->referent->name;
    const bool is_stream =
        !is_guavas(&self, call, "all any size") && !is_on_collection(&self, call, "forEach");
    if (is_stream && !(form_part(call, ROLE_RECEIVER) &&
                       is_among_words(name.text, "allMatch anyMatch collect count forEach noneMatch")))
        return;
    Form *code = form_new(rewriter->arena, NODE_BLOCK, ROLE_BODY, call);
    self.loop = form_new(rewriter->arena, NODE_FOR_EACH, ROLE_STATEMENT, call);
    if (!add_stages(&self, call->parts.items[0], is_stream, name_is(name, "collect")) ||
        !add_end(&self, code, is_stream))
        return;
    const ValueType *type = is_among_words(name.text, "collect forEach")
                                ? NULL
                                : primitive_named(name_is(name, "count")  ? "long"
                                                  : name_is(name, "size") ? "int"
                                                                          : "boolean");
    enclose_code(rewriter->arena, call, code, type);
    LIST_PUSH(rewriter->arena, &rewriter->unrolled, name_of(is_stream ? "stream" : "forEach"));
    if (is_stream)
        LIST_PUSH(rewriter->arena, &rewriter->unrolled, name_of("spliterator"));
}
