/* Where one version of one file holds its types and members. All of this comes from a cheap scan; only
 * member_syntax parses. It is valid until the FileSet that it was read into is freed. */
#pragma once

#include "model/declaration.h"

typedef struct Language Language;
typedef struct SourceFile SourceFile;
typedef struct Type Type;
typedef struct MemberSource MemberSource;
typedef struct FileSource FileSource;

/* `int a, b;` makes two members with one span. */
typedef struct Member {
    MemberKind kind;
    Name name; /* an initializer's is "static" or "instance" */
    const Type *owner;
    /* Of its bytes from `offset` to `end` and its name: equal hashes mean equal code. Code that differs
     * only in layout has equal Node hashes instead. */
    uint64_t hash;
    uint32_t comment_offset; /* where its documentation comment starts, else `offset` */
    uint32_t offset;         /* its first token; the offsets of its syntax count from here */
    uint32_t end;
    bool is_implied;      /* by code of another member, as a field is by a constructor that assigns it */
    MemberSource *source; /* the reader's own */
} Member;

typedef enum TypeKind {
    TYPE_CLASS,
    TYPE_INTERFACE,
    TYPE_ENUM,
    TYPE_RECORD,
    TYPE_ANNOTATION,
    TYPE_OBJECT, /* a class with one instance, which goes by its name */
    /* Stands for the file, and owns the functions and variables at its top level. Its header is empty. The
     * file's classes are not nested in it. */
    TYPE_MODULE,
} TypeKind;

struct Type {
    TypeKind kind;
    Name name;
    Name qualified; /* "a.b.Outer.Inner" */
    const SourceFile *file;
    const Type *outer; /* NULL at the top level */
    Member header;
    LIST(Member) members; /* in source order, without nested types */
    uint32_t end;         /* just past its closing brace */
    bool damaged;         /* some of its members may have been lost to a syntax error */
};

typedef struct Import {
    Name path; /* "shop.Item"; without the ".*" of a wildcard */
    Name last; /* what the file calls it: "Item", or an alias; no name for a wildcard */
    uint32_t offset;
    uint32_t end;
    bool is_static;
} Import;

struct SourceFile {
    const char *path;
    const Language *language;
    const char *text; /* after any conversion, without a BOM, and with every line ending an LF */
    uint32_t length;
    Name package; /* "" in the default package */
    LIST(Import) imports;
    LIST(Type) types;   /* nested ones too, each after its outer type; no local or anonymous ones */
    bool damaged;       /* some of its types may have been lost to a syntax error */
    const char *limit;  /* NULL, or the option whose limit left some of its types out */
    FileSource *source; /* the reader's own */
};

/* Whether a syntax error may have hidden any of its types or members. */
bool file_is_damaged(const SourceFile *self);

/* As written or implied. */
bool member_is_static(const Member *self);
bool member_is_final(const Member *self);
/* As written. */
bool member_is_private(const Member *self);

typedef struct Position {
    uint32_t line;   /* from 1 */
    uint32_t column; /* from 1, in UTF-16 units */
} Position;

/* These three do their work on first use. Several threads may call them at once. */

/* Parses the member. Never NULL: what does not parse has `has_error` set. */
const Declaration *member_syntax(const Member *self);
/* False only if the identifier is not in the member. It does not parse. */
bool member_may_mention(const Member *self, Name identifier);
Position file_position(const SourceFile *self, uint32_t offset);
