#include "lang/python/parse/grammar.h"

const struct TSLanguage *tree_sitter_python(void);

static const SyntaxTypes types[] = {
    {PY_ATOM, SHAPE_LEAF, "identifier ellipsis"},
    {PY_ATTRIBUTE, SHAPE_TREE, "attribute"},
    {PY_CALL, SHAPE_TREE, "call"},
    {PY_KEYWORD_ARGUMENT, SHAPE_TREE, "keyword_argument"},
    {PY_SUBSCRIPT, SHAPE_TREE, "subscript"},
    {PY_SLICE, SHAPE_TREE, "slice"},
    {PY_BINARY, SHAPE_TREE, "binary_operator boolean_operator comparison_operator pair"},
    {PY_PREFIX, SHAPE_TREE, "unary_operator not_operator await yield"},
    {PY_SPLAT, SHAPE_TREE, "list_splat dictionary_splat list_splat_pattern dictionary_splat_pattern"},
    {PY_CONDITIONAL, SHAPE_TREE, "conditional_expression"},
    {PY_LAMBDA, SHAPE_TREE, "lambda"},
    {PY_ALIAS, SHAPE_TREE, "as_pattern"},
    {PY_PARENTHESES, SHAPE_TREE, "parenthesized_expression parenthesized_list_splat"},
    {PY_TUPLE, SHAPE_TREE, "tuple expression_list pattern_list tuple_pattern"},
    {PY_COLLECTION, SHAPE_TREE, "list set dictionary list_pattern"},
    {PY_COMPREHENSION, SHAPE_TREE,
     "list_comprehension set_comprehension dictionary_comprehension generator_expression"},
    {PY_FOR_CLAUSE, SHAPE_TREE, "for_in_clause"},
    {PY_IF_CLAUSE, SHAPE_TREE, "if_clause"},
    {PY_ASSIGNMENT, SHAPE_TREE, "assignment named_expression"},
    {PY_AUGMENTED_ASSIGNMENT, SHAPE_TREE, "augmented_assignment"},
    {PY_ARGUMENTS, SHAPE_TREE, "argument_list"},
    {PY_PARAMETERS, SHAPE_TREE, "parameters lambda_parameters"},
    {PY_PARAMETER, SHAPE_TREE, "typed_parameter default_parameter typed_default_parameter"},
    {PY_TYPE, SHAPE_LEAF, "type"},
    {PY_EXPRESSIONS, SHAPE_TREE, "expression_statement"},
    {PY_PRINT, SHAPE_TREE, "print_statement"},
    {PY_RETURN, SHAPE_TREE, "return_statement"},
    {PY_RAISE, SHAPE_TREE, "raise_statement"},
    {PY_ASSERT, SHAPE_TREE, "assert_statement"},
    {PY_DELETE, SHAPE_TREE, "delete_statement"},
    {PY_PASS, SHAPE_LEAF, "pass_statement"},
    {PY_BREAK, SHAPE_LEAF, "break_statement"},
    {PY_CONTINUE, SHAPE_LEAF, "continue_statement"},
    {PY_GLOBAL, SHAPE_TREE, "global_statement nonlocal_statement"},
    {PY_DIRECTIVE, SHAPE_LEAF,
     "import_statement import_from_statement future_import_statement type_alias_statement"},
    {SYNTAX_OTHER, SHAPE_DROPPED, "block type_parameter keyword_separator positional_separator"},
};

/* Names and literals all have one stand-in. An f-string is parsed as a call whose arguments are its holes. */
static const char *stand_in(const Tokens *tokens, uint32_t index)
{
    const Token *token = &tokens->items[index];
    if (token->kind == TOKEN_SYMBOL)
        return NULL;
    /* The grammar takes only a name or a string after Python 2's `exec`. */
    if (token->kind == TOKEN_KEYWORD)
        return token_is(tokens, index, "exec") ? "print" : NULL;
    if (token_closes_hole(tokens->text, token))
        return token_opens_hole(tokens->text, token) ? "," : ")";
    return token_opens_hole(tokens->text, token) ? "x(" : "x";
}

static SkeletonToken skeleton_token(const Tokens *tokens, uint32_t index)
{
    return (SkeletonToken){.stand_in = stand_in(tokens, index), .spaces = 1};
}

const Grammar python_grammar = {.language = tree_sitter_python,
                                .types = types,
                                .type_count = COUNT_OF(types),
                                .skeleton_token = skeleton_token};
