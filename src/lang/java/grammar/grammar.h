/* Java's grammar, as lang/syntax/parser.h needs it. */
#pragma once

#include "lang/java/scan/lexer.h"
#include "lang/syntax/parser.h"

/* The grammar's node types that matter here, named as it names them. */
typedef enum JavaSyntax {
    SYNTAX_SEMICOLON = SYNTAX_LANGUAGES_OWN, /* kept where it is a statement or divides a `for` */
    SYNTAX_IDENTIFIER,
    SYNTAX_LITERAL,
    SYNTAX_TYPE, /* any type; it has no children */
    SYNTAX_THIS,
    SYNTAX_SUPER,
    SYNTAX_MODIFIERS, /* only its annotations are children */
    SYNTAX_ANNOTATION,
    SYNTAX_ELEMENT_VALUE_PAIR,
    SYNTAX_ARGUMENTS,
    SYNTAX_TYPE_ARGUMENTS,
    SYNTAX_DIMENSIONS,
    SYNTAX_DIMENSIONS_EXPRESSION,
    SYNTAX_ARRAY_INITIALIZER,
    SYNTAX_CAST,
    SYNTAX_ASSIGNMENT,
    SYNTAX_BINARY,
    SYNTAX_INSTANCE_OF,
    SYNTAX_LAMBDA,
    SYNTAX_TERNARY,
    SYNTAX_UNARY,
    SYNTAX_ARRAY_CREATION,
    SYNTAX_PARENTHESES,
    SYNTAX_CLASS_LITERAL,
    SYNTAX_OBJECT_CREATION,
    SYNTAX_FIELD_ACCESS,
    SYNTAX_ARRAY_ACCESS,
    SYNTAX_INVOCATION,
    SYNTAX_METHOD_REFERENCE,
    SYNTAX_SWITCH,
    SYNTAX_SWITCH_BLOCK,
    SYNTAX_SWITCH_GROUP,
    SYNTAX_SWITCH_RULE,
    SYNTAX_SWITCH_LABEL,
    SYNTAX_PATTERN, /* also the list of a record pattern's components */
    SYNTAX_TYPE_PATTERN,
    SYNTAX_RECORD_PATTERN,
    SYNTAX_GUARD,
    SYNTAX_BLOCK,
    SYNTAX_EXPRESSION_STATEMENT,
    SYNTAX_LABELED,
    SYNTAX_ASSERT,
    SYNTAX_DO,
    SYNTAX_BREAK,
    SYNTAX_CONTINUE,
    SYNTAX_RETURN,
    SYNTAX_YIELD,
    SYNTAX_SYNCHRONIZED,
    SYNTAX_THROW,
    SYNTAX_TRY,
    SYNTAX_CATCH,
    SYNTAX_FINALLY,
    SYNTAX_RESOURCES,
    SYNTAX_RESOURCE,
    SYNTAX_IF,
    SYNTAX_WHILE,
    SYNTAX_FOR,
    SYNTAX_FOR_EACH,
    SYNTAX_CONSTRUCTOR_INVOCATION,
    SYNTAX_VARIABLES, /* a declaration of locals or of fields */
    SYNTAX_DECLARATOR,
    SYNTAX_PARAMETERS,
    SYNTAX_PARAMETER,
    SYNTAX_TYPE_PARAMETERS,
    SYNTAX_THROWS,
    SYNTAX_SUPERTYPES, /* a clause, or the list in it */
    SYNTAX_PACKAGE,
    SYNTAX_IMPORT,
    SYNTAX_TYPE_DECLARATION,
    SYNTAX_TYPE_BODY, /* also the part of an enum's body after its constants */
    SYNTAX_ENUM_CONSTANT,
    SYNTAX_METHOD,
    SYNTAX_CONSTRUCTOR,
    SYNTAX_STATIC_INITIALIZER,
} JavaSyntax;

extern const Grammar java_grammar;

/* The tree of parser_run by way of the parse cache, from `arena`. NULL where it cannot be had this way, as
 * for code with an error. The request must elide nothing. */
const SyntaxNode *java_parse_cached(Arena *arena, Parser *parser, const ParseRequest *request);
