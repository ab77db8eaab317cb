/* The scaffolding of loops and pipelines. Each stage leaves the words that the loop's code for it does. */
#include "check/form.h"
#include "check/trace.h"

#include <glib.h>
#include <string.h>

static bool is_element(const Variable *variable)
{
    return variable && (variable->kind == VARIABLE_LAMBDA ||
                        (variable->kind == VARIABLE_BOUND && variable->node->parent->kind == NODE_FOR_EACH));
}

/* Whether an earlier stage has put something else in the place of the loop's element. */
static bool follows_map(const Node *stage)
{
    while (stage && stage->kind == NODE_CALL) {
        stage = node_child(stage, ROLE_RECEIVER);
        if (stage && stage->kind == NODE_CALL && g_str_has_prefix(stage->name.text, "map"))
            return true;
    }
    return false;
}

/* `holder` is a loop, or the argument of a stage. Its elements go by how deeply it is nested. */
static void trace_element(Tracer *self, const Node *use, const Node *holder, uint32_t nth)
{
    if (holder->kind != NODE_FOR_EACH && follows_map(holder->parent))
        return;
    uint32_t depth = 0;
    for (const Node *node = holder->parent; node; node = node->parent)
        depth += node->kind == NODE_LAMBDA || node->kind == NODE_FOR_EACH;
    trace_word(self, use, arena_format(self->arena, "element %u of %u", nth, depth));
}

static void trace_element_use(Tracer *self, const Node *use)
{
    const Node *holder = use->variable->node->parent;
    uint32_t nth = 0;
    while (node_child_at(holder, ROLE_PARAMETER, nth) != use->variable->node)
        nth++;
    trace_element(self, use, holder, nth);
}

/* Both sides must gather into the same type. */
static void tally_gathered(Tracer *self, const char *type)
{
    self->tally += name_of(g_str_equal(type, "LinkedList") ? "ArrayList" : type).hash;
}

static const char *summed_type(const Node *sum)
{
    const Node *stage = sum;
    while (stage && !is_call_of(stage, NAMES("mapToInt", "mapToLong", "mapToDouble")))
        stage = node_child(stage, ROLE_RECEIVER);
    return !stage || name_is(stage->name, "mapToInt") ? "int"
           : name_is(stage->name, "mapToLong")        ? "long"
                                                      : "double";
}

static bool in_stage(Tracer *self, const Node *node)
{
    static const struct {
        const char *name, *words[4], *gathers;
    } stages[] = {
        {"stream", {NULL}, NULL},
        {"forEach", {NULL}, NULL},
        {"map", {NULL}, NULL},
        {"mapToInt", {NULL}, NULL},
        {"mapToLong", {NULL}, NULL},
        {"mapToDouble", {NULL}, NULL},
        {"mapToObj", {NULL}, NULL},
        {"collect", {NULL}, NULL},
        {"filter", {"if"}, NULL},
        {"toList", {"add"}, "ArrayList"},
        {"toSet", {"add"}, "HashSet"},
        {"sum", {"+="}, ""},
        {"count", {"++"}, NULL},
        {"anyMatch", {"if", "true", "false"}, NULL},
        {"noneMatch", {"if", "false", "true"}, NULL},
    };
    for (size_t i = 0; node->kind == NODE_CALL && i < COUNT_OF(stages); i++) {
        if (!name_is(node->name, stages[i].name))
            continue;
        trace_children(self, node);
        if (stages[i].gathers) {
            const bool is_collector =
                node->role == ROLE_ARGUMENT && is_call_of(node->parent, NAMES("collect"));
            trace_element(self, node, is_collector ? node : node + 1, 0);
            tally_gathered(self, *stages[i].gathers ? stages[i].gathers : summed_type(node));
        }
        for (const char *const *word = stages[i].words; *word; word++)
            trace_word(self, node, *word);
        return true;
    }
    return false;
}

bool is_accumulator(const Variable *variable)
{
    const Node *value = variable && variable->kind == VARIABLE_LOCAL ? variable->initializer : NULL;
    return value &&
           ((value->kind == NODE_NEW && value->size == 2) ||
            (value->kind == NODE_NUMBER && strspn(value->name.text, "0.LlDd") == strlen(value->name.text)));
}

static bool ends_pipeline(const Node *node)
{
    return is_call_of(node, NAMES("collect", "toList", "sum", "count"));
}

/* Else the pipeline has the loop's variables too. */
static bool pipeline_gathers(const Finding *finding)
{
    FOR_EACH (anchor, finding->anchors)
        FOR_EACH_NODE (node, (*anchor)->node)
            if (ends_pipeline(node))
                return true;
    return false;
}

static bool in_accumulator(Tracer *self, const Node *node, const Variable *variable)
{
    if (!is_accumulator(variable) || !pipeline_gathers(self->finding))
        return false;
    if (node->role == ROLE_RECEIVER && name_is(node->parent->name, "add") &&
        variable->initializer->kind == NODE_NEW)
        tally_gathered(self, variable->initializer->name.text);
    else if (node->role == ROLE_LEFT && name_is(node->parent->name, "+="))
        tally_gathered(self, variable->type.text);
    return true;
}

/* A `return` does so in a lambda. */
static bool ends_round(const Node *jump)
{
    const Node *holder = jump;
    while (holder->parent && holder->kind != NODE_LAMBDA && holder->kind != NODE_FOR_EACH)
        holder = holder->parent;
    return jump->kind == NODE_CONTINUE || holder->kind == NODE_LAMBDA;
}

/* A filter governs all the rest of a round. */
static void trace_if(Tracer *self, const Node *node)
{
    trace_role(self, node, ROLE_CONDITION);
    trace_word(self, node, "if");
    trace_role(self, node, ROLE_THEN);
    if (node->parent->kind == NODE_BLOCK && node + node->size < node->parent + node->parent->size)
        trace_word(self, node, "end");
}

static void trace_reference(Tracer *self, const Node *node)
{
    const Node *receiver = node + 1;
    const bool names_type = site_resolve(tracer_site(self), receiver)->is_type;
    if (!names_type && receiver->kind != NODE_THIS)
        trace_node(self, receiver);
    trace_element(self, node, node, 0);
    if (name_is(node->name, "add"))
        trace_word(self, node, "add");
    else
        trace_own_name(self, node);
}

/* Whether the loop's variable has another type than a lambda's parameter would. That may widen a number, or
 * choose another overload. */
static bool converts_elements(const Tracer *self, const Node *loop)
{
    const Node *source = node_child(loop, ROLE_VALUE);
    const Resolved *resolved = site_resolve(tracer_site(self), source);
    const Name declared = source->kind == NODE_NAME && source->variable ? source->variable->type
                          : resolved->members.count == 1 ? member_syntax(resolved->members.items[0])->type
                                                         : (Name){0};
    const Name element = resolved->value.dimensions == 1 && resolved->value.element.qualified.text
                             ? name_of(last_name(resolved->value.element.qualified.text))
                             : element_written(self->arena, declared);
    const Name own = raw_type_written(self->arena, node_child(loop, ROLE_PARAMETER)->variable);
    if (!own.text || !element.text)
        return own.text && is_among_words(own.text, "Object double float long");
    /* A box starts with its primitive's name. */
    return g_ascii_islower(*own.text) ? g_ascii_strncasecmp(own.text, element.text, strlen(own.text)) != 0
                                      : !name_equal(element, own);
}

bool trace_pipeline_scaffolding(Tracer *self, const Node *node)
{
    const bool names_type = node->kind == NODE_NAME && site_resolve(tracer_site(self), node)->is_type;
    const Variable *variable = node->kind == NODE_NAME || node->kind == NODE_VARIABLE ? node->variable : NULL;
    /* A pipeline that ends in a lazy stage never runs. */
    self->tally += is_call_of(node, NAMES("filter", "flatMap", "map", "peek")) &&
                   node->parent->kind == NODE_EXPRESSION_STATEMENT;
    self->tally += node->kind == NODE_FOR_EACH && converts_elements(self, node);
    if (names_type || in_accumulator(self, node, variable) || in_stage(self, node))
        return true;
    const bool gathers = node->kind == NODE_CALL && name_is(node->name, "add");
    if (is_element(variable)) {
        if (node->kind == NODE_NAME)
            trace_element_use(self, node);
    } else if (node->kind == NODE_IF && !node_child(node, ROLE_ELSE)) {
        trace_if(self, node);
    } else if (gathers || node->kind == NODE_BOOLEAN || node->kind == NODE_POSTFIX) {
        trace_children(self, node);
        trace_word(self, node, node->name.text);
    } else if (node->kind == NODE_METHOD_REFERENCE && node->role == ROLE_ARGUMENT) {
        trace_reference(self, node);
    } else if ((node->kind == NODE_RETURN && node->size == 1) ||
               (node->kind == NODE_CONTINUE && !node->name.text)) {
        trace_word(self, node, ends_round(node) ? "continue" : "return");
    } else if (node->kind == NODE_FOR_EACH || node->kind == NODE_LAMBDA || node->kind == NODE_RETURN) {
        trace_children(self, node);
    } else if (node->kind == NODE_VARIABLE && variable->initializer && ends_pipeline(variable->initializer)) {
        trace_node(self, variable->initializer);
    } else {
        return false;
    }
    return true;
}
