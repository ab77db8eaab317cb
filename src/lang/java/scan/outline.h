/* A file's types and the spans of their members, before any member is parsed. */
#pragma once

#include "base/limits.h"
#include "lang/java/parse/grammar.h"
#include "model/file.h"

enum {
    NO_TYPE = -1,
    /* Limits.depth is held to this, so that recursion fits any thread's stack. */
    DEEPEST = 10000
};

typedef struct OutlineMember {
    MemberKind kind;
    Name name;
    uint64_t bytes_hash;
    uint32_t comment_offset;
    uint32_t offset;
    uint32_t end;
    uint32_t ordinal; /* among the fields of one declaration */
    bool is_component;
} OutlineMember;

typedef struct OutlineType {
    TypeKind kind;
    Name qualified;
    int32_t outer;        /* an index, or NO_TYPE */
    OutlineMember header; /* empty for the class that a compact source file implies */
    LIST(OutlineMember) members;
    uint32_t end;
    bool damaged;
} OutlineType;

typedef struct Outline {
    Arena *arena;
    const char *text;
    uint32_t length;
    const char *implied_name; /* of a compact source file's class */
    Name package;
    LIST(Import) imports;
    LIST(OutlineType) types;
    bool damaged;
    bool too_deep;
} Outline;

/* Fills an outline that has only its first four fields set. Returns false, with what was found up to
 * there, if the brackets do not balance. `by_layout` lets indentation end a member whose brackets do not. */
bool outline_scan(Outline *self, const Limits *limits, bool by_layout);
/* The same from a parse of the whole file, which always gives something. */
void outline_parse(Outline *self, const Limits *limits, Grammar *grammar);

/* Shared by the two. */

/* Reads the `package` or `import` declaration whose keyword is `keyword`, and returns where it ends. */
uint32_t outline_read_directive(Outline *self, Lexeme keyword);
Name outline_name(const Outline *self, Lexeme word);
/* These two complete the member's hash. */
int32_t outline_add_type(Outline *self, TypeKind kind, int32_t outer, OutlineMember header);
void outline_add_member(Outline *self, int32_t type, OutlineMember member);
int32_t outline_add_implied_type(Outline *self, uint32_t offset);
