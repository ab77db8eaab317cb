#include "lang/java/grammar/grammar.h"

#include "lang/java/scan/glyphs.h"

const struct TSLanguage *tree_sitter_java_orchard(void);

static const SyntaxTypes node_types[] = {
    {SYNTAX_OTHER, SHAPE_DROPPED, "modifier visibility"},
    {SYNTAX_SEMICOLON, SHAPE_TOKEN, ";"},
    {SYNTAX_IDENTIFIER, SHAPE_LEAF, "identifier scoped_identifier underscore_pattern"},
    {SYNTAX_LITERAL, SHAPE_LEAF, "decimal_integer_literal"},
    {SYNTAX_TYPE, SHAPE_LEAF,
     "type_identifier scoped_type_identifier generic_type array_type annotated_type void_type "
     "integral_type floating_point_type boolean_type wildcard catch_type"},
    {SYNTAX_THIS, SHAPE_LEAF, "this"},
    {SYNTAX_SUPER, SHAPE_LEAF, "super"},
    {SYNTAX_MODIFIERS, SHAPE_TREE, "modifiers"},
    {SYNTAX_ANNOTATION, SHAPE_TREE, "annotation marker_annotation"},
    {SYNTAX_ELEMENT_VALUE_PAIR, SHAPE_TREE, "element_value_pair"},
    {SYNTAX_ARGUMENTS, SHAPE_TREE, "argument_list annotation_argument_list"},
    {SYNTAX_TYPE_ARGUMENTS, SHAPE_TREE, "type_arguments"},
    {SYNTAX_DIMENSIONS, SHAPE_TREE, "dimensions"},
    {SYNTAX_DIMENSIONS_EXPRESSION, SHAPE_TREE, "dimensions_expr"},
    {SYNTAX_ARRAY_INITIALIZER, SHAPE_TREE, "array_initializer element_value_array_initializer"},
    {SYNTAX_CAST, SHAPE_TREE, "cast_expression"},
    {SYNTAX_ASSIGNMENT, SHAPE_TREE, "assignment_expression"},
    {SYNTAX_BINARY, SHAPE_TREE, "binary_expression"},
    {SYNTAX_INSTANCE_OF, SHAPE_TREE, "instanceof_expression"},
    {SYNTAX_LAMBDA, SHAPE_TREE, "lambda_expression"},
    {SYNTAX_TERNARY, SHAPE_TREE, "ternary_expression"},
    {SYNTAX_UNARY, SHAPE_TREE, "unary_expression update_expression"},
    {SYNTAX_ARRAY_CREATION, SHAPE_TREE, "array_creation_expression"},
    {SYNTAX_PARENTHESES, SHAPE_TREE, "parenthesized_expression"},
    {SYNTAX_CLASS_LITERAL, SHAPE_TREE, "class_literal"},
    {SYNTAX_OBJECT_CREATION, SHAPE_TREE, "object_creation_expression"},
    {SYNTAX_FIELD_ACCESS, SHAPE_TREE, "field_access"},
    {SYNTAX_ARRAY_ACCESS, SHAPE_TREE, "array_access"},
    {SYNTAX_INVOCATION, SHAPE_TREE, "method_invocation"},
    {SYNTAX_METHOD_REFERENCE, SHAPE_TREE, "method_reference"},
    {SYNTAX_SWITCH, SHAPE_TREE, "switch_expression"},
    {SYNTAX_SWITCH_BLOCK, SHAPE_TREE, "switch_block"},
    {SYNTAX_SWITCH_GROUP, SHAPE_TREE, "switch_block_statement_group"},
    {SYNTAX_SWITCH_RULE, SHAPE_TREE, "switch_rule"},
    {SYNTAX_SWITCH_LABEL, SHAPE_TREE, "switch_label"},
    {SYNTAX_PATTERN, SHAPE_TREE, "pattern record_pattern_body"},
    {SYNTAX_TYPE_PATTERN, SHAPE_TREE, "type_pattern record_pattern_component"},
    {SYNTAX_RECORD_PATTERN, SHAPE_TREE, "record_pattern"},
    {SYNTAX_GUARD, SHAPE_TREE, "guard"},
    {SYNTAX_BLOCK, SHAPE_TREE, "block constructor_body"},
    {SYNTAX_EXPRESSION_STATEMENT, SHAPE_TREE, "expression_statement"},
    {SYNTAX_LABELED, SHAPE_TREE, "labeled_statement"},
    {SYNTAX_ASSERT, SHAPE_TREE, "assert_statement"},
    {SYNTAX_DO, SHAPE_TREE, "do_statement"},
    {SYNTAX_BREAK, SHAPE_TREE, "break_statement"},
    {SYNTAX_CONTINUE, SHAPE_TREE, "continue_statement"},
    {SYNTAX_RETURN, SHAPE_TREE, "return_statement"},
    {SYNTAX_YIELD, SHAPE_TREE, "yield_statement"},
    {SYNTAX_SYNCHRONIZED, SHAPE_TREE, "synchronized_statement"},
    {SYNTAX_THROW, SHAPE_TREE, "throw_statement"},
    {SYNTAX_TRY, SHAPE_TREE, "try_statement try_with_resources_statement"},
    {SYNTAX_CATCH, SHAPE_TREE, "catch_clause"},
    {SYNTAX_FINALLY, SHAPE_TREE, "finally_clause"},
    {SYNTAX_RESOURCES, SHAPE_TREE, "resource_specification"},
    {SYNTAX_RESOURCE, SHAPE_TREE, "resource"},
    {SYNTAX_IF, SHAPE_TREE, "if_statement"},
    {SYNTAX_WHILE, SHAPE_TREE, "while_statement"},
    {SYNTAX_FOR, SHAPE_TREE, "for_statement"},
    {SYNTAX_FOR_EACH, SHAPE_TREE, "enhanced_for_statement"},
    {SYNTAX_CONSTRUCTOR_INVOCATION, SHAPE_TREE, "explicit_constructor_invocation"},
    {SYNTAX_VARIABLES, SHAPE_TREE, "local_variable_declaration field_declaration constant_declaration"},
    {SYNTAX_DECLARATOR, SHAPE_TREE, "variable_declarator"},
    {SYNTAX_PARAMETERS, SHAPE_TREE, "formal_parameters inferred_parameters"},
    {SYNTAX_PARAMETER, SHAPE_TREE, "formal_parameter spread_parameter catch_formal_parameter"},
    {SYNTAX_TYPE_PARAMETERS, SHAPE_TREE, "type_parameters"},
    {SYNTAX_THROWS, SHAPE_TREE, "throws"},
    {SYNTAX_SUPERTYPES, SHAPE_TREE, "superclass super_interfaces extends_interfaces type_list"},
    {SYNTAX_PACKAGE, SHAPE_TREE, "package_declaration"},
    {SYNTAX_IMPORT, SHAPE_TREE, "import_declaration"},
    {SYNTAX_TYPE_DECLARATION, SHAPE_TREE,
     "class_declaration interface_declaration enum_declaration record_declaration "
     "annotation_type_declaration"},
    {SYNTAX_TYPE_BODY, SHAPE_TREE,
     "class_body interface_body enum_body enum_body_declarations annotation_type_body"},
    {SYNTAX_ENUM_CONSTANT, SHAPE_TREE, "enum_constant"},
    {SYNTAX_METHOD, SHAPE_TREE, "method_declaration annotation_type_element_declaration"},
    {SYNTAX_CONSTRUCTOR, SHAPE_TREE, "constructor_declaration compact_constructor_declaration"},
    {SYNTAX_STATIC_INITIALIZER, SHAPE_TREE, "static_initializer"},
};

static bool needs_space(uint8_t previous, uint8_t glyph)
{
    if (previous == GLYPH_LITERAL && glyph == '.')
        return true;
    if (glyph_is_word(previous) || glyph_is_word(glyph))
        return glyph_is_word(previous) && glyph_is_word(glyph);
    return previous != GLYPH_AT_LEAST && !strchr("(){}[];,>", previous) && !strchr("(){}[];,", glyph);
}

static SkeletonToken skeleton_token(const Tokens *tokens, uint32_t i)
{
    const uint8_t *glyphs = tokens->glyphs;
    /* Recovery from an error weighs the bytes that it skips. A frame has only glyphs, and needs none. */
    const bool is_spelled = tokens->items && glyphs[i] >= GLYPH_ACCESS;
    return (SkeletonToken){.stand_in = is_spelled ? NULL : glyph_spellings[glyphs[i]],
                           .spaces = i && needs_space(glyphs[i - 1], glyphs[i])};
}

static bool keeps_semicolons(Syntax syntax)
{
    return syntax == SYNTAX_BLOCK || syntax == SYNTAX_SWITCH_GROUP || syntax == SYNTAX_LABELED ||
           syntax == SYNTAX_IF || syntax == SYNTAX_WHILE || syntax == SYNTAX_DO || syntax == SYNTAX_FOR ||
           syntax == SYNTAX_FOR_EACH;
}

const Grammar java_grammar = {tree_sitter_java_orchard, node_types, COUNT_OF(node_types), skeleton_token,
                              .keeps_token = keeps_semicolons};
