/* One invocation mapping seen as a change to a method, apart from the call site's own names. */
#pragma once

#include "base/list.h"

#include <jansson.h>
#include <stdbool.h>

enum {
    NEW_ARGUMENT = -1
};

typedef struct CallArgument {
    int source;       /* the index of the old argument that it was, or NEW_ARGUMENT */
    const char *text; /* borrowed from the mapping */
    bool is_edited;   /* it has a source, but another text */
} CallArgument;

typedef struct CallEdit {
    const char *receiver_type, *receiver_type_after; /* qualified and raw; NULL if unknown */
    const char *method_before, *method_after;
    bool is_constructor;
    uint32_t old_argument_count;
    LIST(CallArgument) arguments; /* the new call's */
} CallEdit;

typedef enum LiteralKind {
    NOT_A_LITERAL,
    LITERAL_NULL,
    LITERAL_BOOLEAN,
    LITERAL_INT,
    LITERAL_LONG,
    LITERAL_FLOAT,
    LITERAL_DOUBLE,
    LITERAL_CHAR,
    LITERAL_STRING,
} LiteralKind;

/* Returns false unless the mapping renames a method or changes its arguments, on the same receiver. */
bool call_edit_read(CallEdit *out, Arena *arena, const json_t *mapping);
/* Passing another value to the same method says something about one call, and nothing about the method. */
bool call_edit_changes_method(const CallEdit *self);
/* "shop.Cart.add($1)" and "shop.Cart.add($1, 1)". A new argument that is no literal is "_". */
const char *call_edit_before(const CallEdit *self, Arena *arena);
const char *call_edit_after(const CallEdit *self, Arena *arena);

/* Only plain literals count: decimal numbers, and texts without escapes. */
LiteralKind literal_kind(const char *code);
