/* The two ways to outline a file, and what they share. Members are given as ranges of tokens. */
#pragma once

#include "lang/kotlin/outline/outline.h"

typedef struct Outliner {
    Outline *outline;
    Phrases phrases;
    int32_t module; /* NO_TYPE until it has a member */
    uint32_t depth_left;
    bool is_script;
} Outliner;

/* The tokens that declare something: those of function bodies, initial values and arguments are stepped over,
 * so that only their brackets are left. No token has a hash. If the brackets do not balance, indentation ends
 * the bodies; if that fails too, `has_bad` is set. */
Tokens declaring_tokens(Arena *arena, const char *text);
void outline_by_grammar(Outliner *self);

/* Reads the `package` or `import` directive at `first`, and returns where it ends. */
uint32_t outliner_read_directive(Outliner *self, uint32_t first);
/* `type` is NO_TYPE at the top of the file. A constructor and an initializer need no `name`. */
void outliner_add_member(Outliner *self, int32_t type, MemberKind kind, uint32_t name, uint32_t first,
                         uint32_t end, KotlinContainer container);
/* `body` is the opening brace, or `end`. */
int32_t outliner_add_type(Outliner *self, int32_t outer, uint32_t name, uint32_t first, uint32_t body,
                          uint32_t end);
