/* Java's rules for numbers, as far as a proof needs them. */
#include "check/program.h"
#include "model/call.h"

#include <glib.h>

/* An operator takes the later of its operands' types, and at least `int`. */
static const ValueType primitives[] = {
    {"boolean", "boolean", .element.provenance = FROM_LANGUAGE},
    {"int", "int", .element.provenance = FROM_LANGUAGE},
    {"long", "long", .element.provenance = FROM_LANGUAGE},
    {"float", "float", .element.provenance = FROM_LANGUAGE},
    {"double", "double", .element.provenance = FROM_LANGUAGE},
};

const ValueType *primitive_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(primitives); i++)
        if (g_str_equal(name, primitives[i].name))
            return &primitives[i];
    return primitive_named("int");
}

const ValueType *promoted_type(const Form *operation, const ValueType *left, const ValueType *right)
{
    const bool compares_objects =
        (form_has_operator(operation, "==") || form_has_operator(operation, "!=")) &&
        ((is_boxed(left) && is_boxed(right)) || operation->parts.count > 2);
    const bool shifts = form_has_operator(operation, "<<") || form_has_operator(operation, ">>") ||
                        form_has_operator(operation, ">>>");
    if (!left || !right || !left->primitive || !right->primitive || left->assumed || right->assumed ||
        compares_objects || shifts)
        return NULL;
    return MAX(primitive_named(left->primitive), primitive_named(right->primitive));
}

static bool combine(int64_t *left, const Form *operation, int64_t right)
{
    if (form_has_operator(operation, "+"))
        *left += right;
    else if (form_has_operator(operation, "-"))
        *left -= right;
    else if (form_has_operator(operation, "*"))
        *left *= right;
    else if (form_has_operator(operation, "/") && right)
        *left /= right;
    else if (form_has_operator(operation, "<<") && right >= 0 && right < 31)
        *left *= INT64_C(1) << right;
    else
        return false;
    return ABS(*left) <= INT32_MAX;
}

bool integer_value(int64_t *out, const Form *form)
{
    if (!form->type || !is_among_words(form->type->name, "int long"))
        return false;
    if (form->kind == NODE_NUMBER) {
        char *end = NULL;
        *out = form->implied ? (int64_t)form->label : g_ascii_strtoll(form->node->name.text, &end, 0);
        return (!end || !*end || g_ascii_tolower(*end) == 'l') && *out <= INT32_MAX;
    }
    bool known = form->kind == NODE_BINARY || (form->kind == NODE_PREFIX && form_has_operator(form, "-"));
    *out = 0;
    for (uint32_t i = 0; known && i < form->parts.count; i++) {
        int64_t operand = 0;
        known = integer_value(&operand, form->parts.items[i]) &&
                ((!i && form->kind == NODE_BINARY) || combine(out, form, operand));
        *out = !i && form->kind == NODE_BINARY ? operand : *out;
    }
    return known;
}

bool whole_value(int64_t *out, const Form *form)
{
    enum {
        LARGEST_EXACT_FLOAT = 1 << 24
    };
    if (form->kind != NODE_NUMBER || !(has_type(form, "double") || has_type(form, "float")))
        return integer_value(out, form);
    char *end = NULL;
    *out = g_ascii_strtoll(form->node->name.text, &end, 10);
    return *out <= LARGEST_EXACT_FLOAT && g_regex_match_simple("^(\\.0*)?[dDfF]?$", end, 0, 0);
}

const ValueType *declared_parameter(const Rewriter *rewriter, const Form *call, uint32_t index)
{
    const Member *callee =
        call->referent && call->parts.items[index]->role == ROLE_ARGUMENT ? call->referent->member : NULL;
    if (!callee || declaration_is_variadic(member_syntax(callee)))
        return NULL;
    const ValueTypeList types =
        resolve_signature(site_resolver(rewriter_site(rewriter, call->member)), callee);
    const uint32_t later = call->parts.count - index;
    return later <= types.count && types.items[types.count - later].name ? &types.items[types.count - later]
                                                                         : NULL;
}

const ValueType *parameter_type(const Rewriter *rewriter, const Form *call, uint32_t index)
{
    const Form *argument = call->parts.items[index];
    if (argument->role != ROLE_ARGUMENT || !call->referent || (argument->type && !argument->type->primitive))
        return NULL;
    if (!call->referent->member)
        return call->kind == NODE_CALL && node_child_count(call->node, ROLE_ARGUMENT) == 1 &&
                       takes_long(holder_of_call(rewriter, call), call->node->name.text)
                   ? primitive_named("long")
                   : NULL;
    const ValueType *type = declared_parameter(rewriter, call, index);
    return is_primitive(type) || is_function(argument) ? type : NULL;
}
