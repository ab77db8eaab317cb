/* The names that reports give to kinds of code, which are those of Eclipse JDT's syntax trees. */
#include "lang/syntax/printer.h"

static const char *const element_types[] = {
    [NODE_BLOCK] = "BLOCK",
    [NODE_IF] = "IF_STATEMENT",
    [NODE_WHILE] = "WHILE_STATEMENT",
    [NODE_DO] = "DO_STATEMENT",
    [NODE_FOR] = "FOR_STATEMENT",
    [NODE_FOR_EACH] = "ENHANCED_FOR_STATEMENT",
    [NODE_SWITCH] = "SWITCH_STATEMENT",
    [NODE_TRY] = "TRY_STATEMENT",
    [NODE_CATCH] = "CATCH_CLAUSE",
    [NODE_FINALLY] = "FINALLY_BLOCK",
    [NODE_SYNCHRONIZED] = "SYNCHRONIZED_STATEMENT",
    [NODE_LABELED] = "LABELED_STATEMENT",
    [NODE_CASE] = "SWITCH_CASE",
    [NODE_EXPRESSION_STATEMENT] = "EXPRESSION_STATEMENT",
    [NODE_LOCALS] = "VARIABLE_DECLARATION_STATEMENT",
    [NODE_RETURN] = "RETURN_STATEMENT",
    [NODE_THROW] = "THROW_STATEMENT",
    [NODE_YIELD] = "YIELD_STATEMENT",
    [NODE_ASSERT] = "ASSERT_STATEMENT",
    [NODE_BREAK] = "BREAK_STATEMENT",
    [NODE_CONTINUE] = "CONTINUE_STATEMENT",
    [NODE_EMPTY] = "EMPTY_STATEMENT",
    [NODE_LOCAL_TYPE] = "TYPE_DECLARATION",
    [NODE_NAME] = "SIMPLE_NAME",
    [NODE_THIS] = "THIS_EXPRESSION",
    [NODE_SUPER] = "SUPER_EXPRESSION",
    [NODE_NUMBER] = "NUMBER_LITERAL",
    [NODE_CHARACTER] = "CHAR_LITERAL",
    [NODE_STRING] = "STRING_LITERAL",
    [NODE_BOOLEAN] = "BOOLEAN_LITERAL",
    [NODE_NULL] = "NULL_LITERAL",
    [NODE_FIELD_ACCESS] = "FIELD_ACCESS",
    [NODE_CALL] = "METHOD_INVOCATION",
    [NODE_NEW] = "CLASS_INSTANCE_CREATION",
    [NODE_NEW_ARRAY] = "ARRAY_CREATION",
    [NODE_ARRAY_INITIALIZER] = "ARRAY_INITIALIZER",
    [NODE_INDEX] = "ARRAY_ACCESS",
    [NODE_ASSIGN] = "ASSIGNMENT",
    [NODE_BINARY] = "INFIX_EXPRESSION",
    [NODE_PREFIX] = "PREFIX_EXPRESSION",
    [NODE_POSTFIX] = "POSTFIX_EXPRESSION",
    [NODE_CONDITIONAL] = "TERNARY_OPERATOR",
    [NODE_CAST] = "CAST_EXPRESSION",
    [NODE_INSTANCE_OF] = "INSTANCEOF_EXPRESSION",
    [NODE_LAMBDA] = "LAMBDA_EXPRESSION",
    [NODE_METHOD_REFERENCE] = "METHOD_REFERENCE",
    [NODE_CLASS_LITERAL] = "TYPE_LITERAL",
    [NODE_PARENTHESES] = "PARENTHESIZED_EXPRESSION",
    [NODE_SWITCH_EXPRESSION] = "SWITCH_EXPRESSION",
    [NODE_TYPE] = "TYPE",
    [NODE_ANNOTATION] = "ANNOTATION",
    [NODE_VARIABLE] = "SINGLE_VARIABLE_DECLARATION",
    [NODE_CLASS_BODY] = "ANONYMOUS_CLASS_DECLARATION",
    [NODE_DECLARATION] = "METHOD_DECLARATION",
    [NODE_OPAQUE] = "BLOCK",
    [NODE_NAMED_ARGUMENT] = "EXPRESSION",
    [NODE_SPREAD] = "EXPRESSION",
};

static const char *const declaration_types[] = {
    [MEMBER_METHOD] = "METHOD_DECLARATION",
    [MEMBER_CONSTRUCTOR] = "METHOD_DECLARATION",
    [MEMBER_INITIALIZER] = "INITIALIZER",
    [MEMBER_FIELD] = "FIELD_DECLARATION",
    [MEMBER_ENUM_CONSTANT] = "ENUM_CONSTANT_DECLARATION",
    [MEMBER_TYPE_HEADER] = "TYPE_DECLARATION",
};

static const char *call_type(const Node *call)
{
    if (name_is(call->name, "this"))
        return "CONSTRUCTOR_INVOCATION";
    if (name_is(call->name, "super"))
        return "SUPER_CONSTRUCTOR_INVOCATION";
    return call->size > 1 && call[1].kind == NODE_SUPER ? "SUPER_METHOD_INVOCATION" : "METHOD_INVOCATION";
}

static const char *variable_type(const Node *node)
{
    if (!node->parent)
        return "RECORD_COMPONENT";
    if (node->role == ROLE_VARIABLE)
        return element_type(node->parent);
    if (node->role == ROLE_RESOURCE)
        return "VARIABLE_DECLARATION_EXPRESSION";
    return node->variable->type_node ? "SINGLE_VARIABLE_DECLARATION" : "LAMBDA_EXPRESSION_PARAMETER";
}

static bool is_qualified_name(const Node *node)
{
    while (node->kind == NODE_FIELD_ACCESS)
        node++;
    return node->kind == NODE_NAME;
}

const char *element_type(const Node *node)
{
    if (node->kind == NODE_DECLARATION)
        return declaration_types[node->declaration->kind];
    if (node->kind == NODE_LOCAL_TYPE && !node->name.text)
        return declaration_types[MEMBER_METHOD];
    if (node->kind == NODE_VARIABLE)
        return variable_type(node);
    if (node->kind == NODE_CALL)
        return call_type(node);
    if (node->kind == NODE_EXPRESSION_STATEMENT && node[1].kind == NODE_CALL &&
        (name_is(node[1].name, "this") || name_is(node[1].name, "super")))
        return call_type(node + 1);
    if (node->kind == NODE_LOCALS && node->role == ROLE_INITIALIZER)
        return "VARIABLE_DECLARATION_EXPRESSION";
    if (node->kind == NODE_LOCALS && (node->role == ROLE_ROOT || node->role == ROLE_MEMBER))
        return "FIELD_DECLARATION";
    if (node->kind == NODE_FIELD_ACCESS && is_qualified_name(node))
        return "QUALIFIED_NAME";
    return element_types[node->kind];
}
