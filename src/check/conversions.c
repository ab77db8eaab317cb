/* What a declared type does to the value that passes through it: it may widen a number, box it, or unbox it
 * and so fail on null. */
#include "check/program.h"

#include <glib.h>
#include <string.h>

bool same_type(const ValueType *a, const ValueType *b)
{
    return a && b ? g_str_equal(a->name, b->name) : a == b;
}

bool is_primitive(const ValueType *type)
{
    return type && value_is_primitive(type);
}

bool is_boxed(const ValueType *type)
{
    return type && type->primitive && !value_is_primitive(type);
}

bool has_type(const Form *form, const char *name)
{
    return form->type && !form->type->assumed && g_str_equal(form->type->name, name);
}

bool holds_unconverted(const ValueType *type, const Form *value)
{
    const ValueType *own = value->type;
    return type &&
           (same_type(type, own) || (!type->primitive && !is_primitive(own) && !(own && own->dimensions)));
}

bool is_subinterface(const ValueType *type)
{
    const Type *own = type && !type->dimensions ? type->element.type : NULL;
    return own ? own->kind == TYPE_INTERFACE && member_syntax(&own->header)->interfaces.count
               : type && !type->dimensions && type->element.provenance == FROM_ELSEWHERE;
}

bool is_function(const Form *value)
{
    return value->kind == NODE_LAMBDA || value->kind == NODE_METHOD_REFERENCE ||
           (value->kind == NODE_CONDITIONAL &&
            (is_function(value->parts.items[1]) || is_function(value->parts.items[2])));
}

Name written_type(const Form *object)
{
    const Member *member = object->referent ? object->referent->member : NULL;
    const Variable *variable = object->local ? object->local->variable : NULL;
    return variable && !variable->is_inferred ? variable->type
           : member                           ? member_syntax(member)->type
                                              : (Name){0};
}

/* Unless it is declared with a library's type that has no arguments. */
static bool may_be_container(const Form *object)
{
    const Name written = written_type(object);
    return !object->type || object->type->element.type || !written.text || strchr(written.text, '<');
}

/* Of a call whose type is unknown. A getter that is out of sight may be the project's, or Lombok's. */
static bool may_give_box(const Form *call)
{
    static const char hand_back[] =
        "apply call ceiling checkNotNull compute computeIfAbsent computeIfPresent element first firstKey "
        "floor get getFirst getKey getLast getOrDefault getValue higher join last lastKey lower merge next "
        "orElse orElseGet orElseThrow peek peekFirst peekLast poll pollFirst pollLast pop previous put "
        "putIfAbsent remove removeFirst removeLast replace requireNonNull set take";
    const char *name = call->referent->name.text;
    const Form *object = form_part(call, ROLE_RECEIVER);
    const bool may_be_own = call->referent->open || (object && object->type && object->type->element.type);
    return (may_be_own && g_str_has_prefix(name, "get")) ||
           (is_among_words(name, hand_back) && (!object || may_be_container(object)));
}

bool may_be_box(const Form *value)
{
    if (value->type)
        return is_boxed(value->type);
    if (value->kind == NODE_CONDITIONAL)
        return may_be_box(value->parts.items[1]) || may_be_box(value->parts.items[2]);
    if (value->kind != NODE_NAME && value->kind != NODE_CALL)
        return value->kind == NODE_INDEX;
    return value->local || (value->referent->target && !value->referent->type) ||
           (value->kind == NODE_CALL && may_give_box(value));
}

bool may_unbox(const ValueType *wanted, const Form *value)
{
    return is_primitive(wanted) && (value->type ? !is_primitive(value->type) : may_be_box(value));
}

const ValueType *wanted_type(const Rewriter *rewriter, const Form *use, const Form *parent)
{
    if (parent->kind == NODE_VARIABLE && parent->local)
        return parent->local->type;
    if (parent->kind == NODE_RETURN || parent->kind == NODE_VARIABLE)
        return parent->type;
    if (parent->kind == NODE_ASSIGN && form_has_operator(parent, "="))
        return parent->parts.items[0]->type;
    for (uint32_t i = 0; i < parent->parts.count; i++)
        if (parent->parts.items[i] == use)
            return parameter_type(rewriter, parent, i);
    return NULL;
}

static bool is_equality(const Form *form)
{
    return form->kind == NODE_BINARY && (form_has_operator(form, "==") || form_has_operator(form, "!="));
}

bool operator_unboxes(const Form *operation, const Form *operand)
{
    if (!is_equality(operation))
        return !has_type(operation, "String");
    const Form *other = operation->parts.items[operation->parts.items[0] == operand];
    return other->type ? is_primitive(other->type)
                       : is_boxed(operand->type) && other->kind != NODE_NULL && !may_be_box(other);
}

bool loses_unboxing(const Rewriter *rewriter, const Form *value, const Form *use, const Form *parent)
{
    if (!may_unbox(use->type, value) || use->role == ROLE_CONDITION)
        return false;
    if (parent->kind == NODE_BINARY || (parent->kind == NODE_ASSIGN && !form_has_operator(parent, "=")))
        return !operator_unboxes(parent, use);
    return parent->kind != NODE_PREFIX && parent->kind != NODE_INDEX && parent->kind != NODE_NEW_ARRAY &&
           parent->kind != NODE_SWITCH &&
           !is_primitive(parent->kind == NODE_CAST ? parent->type : wanted_type(rewriter, use, parent));
}

bool is_arithmetic(const Form *form)
{
    static const char *const comparisons[] = {"<", "<=", ">", ">=", "==", "!="};
    for (size_t i = 0; i < COUNT_OF(comparisons); i++)
        if (form_has_operator(form, comparisons[i]))
            return false;
    return form->kind == NODE_BINARY || form->kind == NODE_PREFIX ||
           (form->kind == NODE_ASSIGN && !form_has_operator(form, "="));
}

bool may_hold_number(const ValueType *type)
{
    return (type->primitive && !g_str_equal(type->primitive, "boolean")) ||
           is_among_words(type->name, "Comparable Number Object Serializable");
}

/* `remove` takes a number for a position, and `==` compares two boxes as objects. */
static bool minds_boxing(const ValueType *declared, const Form *value, const Form *parent)
{
    if (parent->kind == NODE_CALL)
        return !parent->referent->member && name_is(parent->referent->name, "remove");
    uint32_t plain = 0;
    FOR_EACH (operand, parent->parts)
        plain += is_primitive((*operand)->type) || (*operand)->kind == NODE_NULL;
    return is_equality(parent) &&
           (is_primitive(declared) ? plain < 2 : is_boxed(declared) && !plain && !may_be_box(value));
}

/* With a number as its other branch, a ternary unboxes a box, but not an Object or a bare `null`. */
static bool sways_ternary(const Form *value, const Form *use, const Form *parent)
{
    if (parent->kind != NODE_CONDITIONAL || use->role == ROLE_CONDITION)
        return false;
    const ValueType *other = parent->parts.items[use->role == ROLE_THEN ? 2 : 1]->type;
    return other && other->primitive &&
           (value->kind == NODE_NULL || is_boxed(value->type) ||
            (!use->type->primitive && may_be_box(value)));
}

static const char *boxed_element(const Form *call)
{
    static const char *const boxes[][2] = {{"Byte>", "byte"},   {"Character>", "char"}, {"Double>", "double"},
                                           {"Float>", "float"}, {"Integer>", "int"},    {"Long>", "long"},
                                           {"Short>", "short"}};
    const Form *object = form_part(call, ROLE_RECEIVER);
    const char *written = object && may_be_box(call) && !strstr(call->referent->name.text, "Key")
                              ? written_type(object).text
                              : NULL;
    for (size_t i = 0; written && i < COUNT_OF(boxes); i++)
        if (g_str_has_suffix(written, boxes[i][0]))
            return boxes[i][1];
    return NULL;
}

/* The primitive that it is or wraps, even where that takes a type argument or Math's overloads; or NULL. */
static const char *number_in(const Rewriter *rewriter, const Form *value)
{
    if (value->type)
        return value->type->primitive;
    const bool is_call = value->kind == NODE_CALL;
    if (is_call && !(is_among_words(value->referent->name.text, "abs max min") &&
                     name_is(holder_of_call(rewriter, value)->qualified, "java.lang.Math")))
        return boxed_element(value);
    if (!is_call && !is_arithmetic(value))
        return NULL;
    const ValueType *widest = primitive_named("int");
    FOR_EACH (part, value->parts) {
        const char *number = number_in(rewriter, *part);
        if (!number)
            return NULL;
        widest = MAX(widest, primitive_named(number));
    }
    return widest->name;
}

/* A lambda becomes an object of the type that is wanted where it stands. A library's method is taken to want
 * the library's interface that it was given. */
static bool function_fits(const Rewriter *rewriter, const Form *use, const Form *parent)
{
    const ValueType *wanted = wanted_type(rewriter, use, parent);
    for (uint32_t i = 0; !wanted && i < parent->parts.count; i++)
        wanted = parent->parts.items[i] == use ? declared_parameter(rewriter, parent, i) : NULL;
    if (wanted)
        return same_type(use->type, wanted);
    return !is_subinterface(use->type) || (!use->type->element.type && use->role != ROLE_RECEIVER);
}

bool value_fits(const Rewriter *rewriter, const Form *value, const Form *use, const Form *parent)
{
    const ValueType *declared = use->type;
    if (value->kind == NODE_ARRAY_INITIALIZER)
        return false;
    if (declared && is_function(value))
        return function_fits(rewriter, use, parent);
    /* Where it stands decides whether its numbers are converted to one type. */
    if (value->kind == NODE_SWITCH_EXPRESSION)
        return declared && !may_hold_number(declared);
    if (!declared || same_type(declared, value->type))
        return true;
    if (sways_ternary(value, use, parent))
        return false;
    const char *number = declared->primitive ? declared->primitive : "";
    const char *own = number_in(rewriter, value);
    if (*number && own && !g_str_equal(number, own) && !g_str_equal(number, "boolean"))
        return !g_str_equal(number, "float") && is_primitive(wanted_type(rewriter, use, parent));
    const bool is_printed = parent->kind == NODE_BINARY && has_type(parent->parts.items[0], "String");
    if (!value->type)
        return !(is_among_words(number, is_printed ? "double float" : "double float long") &&
                 is_arithmetic(parent)) &&
               !(may_hold_number(declared) && minds_boxing(declared, value, parent));
    if (!*number && !is_primitive(value->type))
        return !value->type->dimensions;
    if (is_primitive(declared))
        return is_primitive(wanted_type(rewriter, use, parent));
    /* Boxing shows nowhere if the value is only stored, or passed to a method with no overloads. */
    return parent->kind == NODE_RETURN || parent->kind == NODE_VARIABLE ||
           (parent->kind == NODE_ASSIGN && form_has_operator(parent, "=")) ||
           (parent->kind == NODE_CALL && parent->referent->member);
}
