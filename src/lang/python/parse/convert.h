/* Gives Python's syntax nodes the shapes of model/node.h. What Java lacks takes the nearest shape:
 *
 * - The first binding of a name in a function is its NODE_VARIABLE, and `self` is NODE_THIS.
 * - A call of a capitalised name is a NODE_NEW. A call of a value is a NODE_CALL of its `__call__`.
 * - The `self` of `Base.__init__(self)` is a TYPE_ARGUMENT, since no parameter takes it.
 * - A tuple, list, set, dictionary, slice, f-string or comprehension is a NODE_ARRAY_INITIALIZER.
 * - `with` is a NODE_SYNCHRONIZED, and the `else` of a loop or a `try` is a NODE_FINALLY.
 * - A nested function is a NODE_LOCAL_TYPE without a name, which has it as its one method. */
#pragma once

#include "base/table.h"
#include "lang/python/parse/grammar.h"
#include "lang/syntax/draft.h"

typedef enum NameSpaceKind {
    SPACE_FUNCTION,
    SPACE_CLASS,
    SPACE_COMPREHENSION,
} NameSpaceKind;

/* The names that a function, a class or a comprehension has bound so far. */
typedef struct NameSpace {
    NameSpaceKind kind;
    struct NameSpace *outer;
    Table names;
    Name function; /* no name unless it is a named function's */
} NameSpace;

typedef struct PythonConverter {
    Draft *draft;
    const Tokens *tokens;
    NameSpace *space;
} PythonConverter;

typedef enum NameUse {
    NAME_UNBOUND,
    NAME_LOCAL,
    NAME_RECEIVER,
    NAME_OUTER, /* named by `global` or `nonlocal` */
} NameUse;

/* names.c */

/* Returns false if the space has the name already. */
bool space_bind(const PythonConverter *self, NameSpace *space, uint32_t token, NameUse use);
NameUse name_use(const PythonConverter *self, uint32_t token);
/* Adds a name that is assigned to, which declares it if it is new to the space, or any other target. */
void py_target(PythonConverter *self, NameSpace *space, NodeRole role, const SyntaxNode *syntax);
/* The same with a node for each name of a tuple. */
void py_loop_target(PythonConverter *self, const SyntaxNode *syntax);
/* Binds them in the current space. With `has_receiver`, the first gets no node. */
void py_parameters(PythonConverter *self, const SyntaxNode *parameters, bool has_receiver);
void py_type(PythonConverter *self, NodeRole role, const SyntaxNode *syntax);
/* The tokens with no layout between them, and a type that is written as a string without its quotes. */
Name type_name_between(Arena *arena, const Tokens *tokens, uint32_t first, uint32_t end);
bool py_is_identifier(const PythonConverter *self, const SyntaxNode *syntax);
/* As `shop.Item` is. */
bool is_class_name(const PythonConverter *self, const SyntaxNode *syntax);
/* The class's name in `shop.Item(...)`; NULL if the expression creates no object. */
const SyntaxNode *created_class(const PythonConverter *self, const SyntaxNode *syntax);

extern const BindRules python_bind_rules;

/* expressions.c */

void py_expression(PythonConverter *self, NodeRole role, const SyntaxNode *syntax);
void py_arguments(PythonConverter *self, const SyntaxNode *arguments);

/* statements.c */

void py_block(PythonConverter *self, NodeRole role, const SyntaxNode *block);
/* A function, or the header of a class. */
void py_definition(PythonConverter *self, NodeRole role, const SyntaxNode *syntax);
/* An assignment to the name at that token, as the declaration of a variable. */
void py_declaration(PythonConverter *self, NodeRole role, const SyntaxNode *assignment, uint32_t name);
