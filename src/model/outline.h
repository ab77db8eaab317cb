/* A file's types and the spans of their members, as a language finds them before any member is parsed.
 * Every path that holds the same bytes shares one outline. */
#pragma once

#include "model/file.h"

enum {
    NO_TYPE = -1
};

typedef struct OutlineMember {
    MemberKind kind;
    Name name;
    uint64_t bytes_hash;
    uint32_t comment_offset;
    uint32_t offset;
    uint32_t end;
    uint32_t ordinal; /* among the fields of one declaration */
    /* The language's own number for all that parsing the member needs to know of its surroundings. */
    uint32_t container;
    bool is_implied;
    bool is_closed; /* its last token ended it, so the same bytes make the same member wherever they stand */
    bool is_adjacent; /* only layout and comments lie between it and the one before; false if not known */
} OutlineMember;

typedef struct OutlineType {
    TypeKind kind;
    Name qualified;
    int32_t outer;        /* an index, or NO_TYPE */
    OutlineMember header; /* empty for a type that the file only implies */
    LIST(OutlineMember) members;
    uint32_t end;
    bool damaged;
} OutlineType;

typedef struct Outline {
    /* The reader sets these six. */
    Arena *arena;
    const char *text;
    uint32_t length;
    const char *implied_name; /* the file's name up to its first dot, for a type that the file implies */
    const char *file_name;
    /* NULL, or an outline that a language may copy from to save time. It lasts only while this one is made.
     */
    const struct Outline *earlier;

    Name package; /* the reader sets one that the path implies */
    LIST(Import) imports;
    LIST(OutlineType) types;
    bool damaged;
    bool too_deep;
    bool has_plain_directives; /* the package, the imports and the types come in that order, undamaged */
    bool parsed_whole;         /* it took a parse of the whole file */
} Outline;
