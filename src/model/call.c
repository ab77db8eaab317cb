#include "model/call.h"

static const Variable *parameter_passed(const Declaration *callee, Passing passing)
{
    FOR_EACH (parameter, callee->parameters)
        if ((*parameter)->passing == passing)
            return *parameter;
    return NULL;
}

bool declaration_is_variadic(const Declaration *self)
{
    return parameter_passed(self, PASS_REST);
}

static bool collects(const Variable *parameter)
{
    return parameter->passing == PASS_REST || parameter->passing == PASS_NAMED_REST;
}

/* How many of the first parameters take one argument each by position. */
static uint32_t positional_count(const Declaration *callee)
{
    uint32_t count = 0;
    while (count < callee->parameters.count && callee->parameters.items[count]->passing == PASS_PLAIN)
        count++;
    return count;
}

/* The index of the parameter that a NODE_NAMED_ARGUMENT names, else the count of parameters. */
static uint32_t index_named(const Node *argument, const Declaration *callee)
{
    const VariableList parameters = callee->parameters;
    if (!argument->name.text)
        return parameters.count - (parameters.count > 0);
    uint32_t index = 0;
    while (index < parameters.count && !name_equal(parameters.items[index]->name, argument->name))
        index++;
    return index;
}

const Variable *argument_parameter(const Node *argument, uint32_t position, const Declaration *callee)
{
    const VariableList parameters = callee->parameters;
    if (argument->kind == NODE_NAMED_ARGUMENT) {
        const uint32_t index = index_named(argument, callee);
        return index < parameters.count ? parameters.items[index] : NULL;
    }
    const uint32_t positional = positional_count(callee);
    if (argument->kind == NODE_SPREAD || position > positional || position >= parameters.count)
        return NULL;
    return position < positional || parameters.items[position]->passing == PASS_REST
               ? parameters.items[position]
               : NULL;
}

static bool is_required(const Variable *parameter)
{
    return !parameter->initializer && !collects(parameter);
}

bool call_fits(const Node *call, const Declaration *callee)
{
    if (call->kind == NODE_METHOD_REFERENCE)
        return true;
    if (callee->traits & TRAIT_PROPERTY)
        return false;
    const VariableList parameters = callee->parameters;
    const uint32_t positional = positional_count(callee);
    uint32_t missing = 0, position = 0;
    bool has_spread = false;
    FOR_EACH (parameter, parameters)
        missing += is_required(*parameter);
    FOR_EACH_CHILD (argument, call) {
        if (argument->role != ROLE_ARGUMENT)
            continue;
        if (argument->kind == NODE_SPREAD) {
            has_spread = true;
        } else if (argument->kind != NODE_NAMED_ARGUMENT) {
            if (position < positional)
                missing -= is_required(parameters.items[position++]);
            else if (!declaration_is_variadic(callee))
                return false;
        } else {
            const uint32_t index = index_named(argument, callee);
            if (index < position || (index == parameters.count && !parameter_passed(callee, PASS_NAMED_REST)))
                return false;
            missing -= index < parameters.count && is_required(parameters.items[index]);
            /* One that is named in its own place may be followed by more without names. */
            position += index == position && position < positional;
        }
    }
    return has_spread || missing == 0;
}
