/* Turns Java's syntax nodes into drafts. */
#pragma once

#include "lang/java/grammar/grammar.h"
#include "lang/syntax/draft.h"

/* These take syntax nodes of a tree without errors. */
void convert_member(Draft *self, NodeRole role, const SyntaxNode *syntax);
void convert_header(Draft *self, const SyntaxNode *syntax);
void convert_variable(Draft *self, NodeRole role, const SyntaxNode *syntax);
/* A variable that has no syntax node of its own: the siblings from `first` up to `end`. */
void convert_variable_parts(Draft *self, NodeRole role, const SyntaxNode *first, const SyntaxNode *end);
void convert_class_body(Draft *self, const SyntaxNode *syntax);
void convert_block(Draft *self, NodeRole role, const SyntaxNode *syntax);
void convert_switch(Draft *self, NodeKind kind, NodeRole role, const SyntaxNode *syntax);
void convert_expression(Draft *self, NodeRole role, const SyntaxNode *syntax);
void convert_parts(Draft *self, NodeRole role, const SyntaxNode *syntax);
void convert_call(Draft *self, NodeRole role, const SyntaxNode *syntax);
void convert_annotation(Draft *self, NodeRole role, const SyntaxNode *syntax);
void convert_pattern(Draft *self, NodeRole role, const SyntaxNode *syntax);
void convert_type(Draft *self, NodeRole role, const SyntaxNode *syntax);

extern const BindRules java_bind_rules;
