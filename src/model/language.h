/* All that the rest of the program knows about a language. A folder under lang/ fills one Language, and
 * lang/languages.c lists them. Every function here may be called on several threads at once. */
#pragma once

#include "base/limits.h"
#include "model/outline.h"
#include "source/snapshot.h"

typedef struct ApiRules ApiRules;
typedef struct DependencyChanges DependencyChanges;
typedef struct FileSet FileSet;

typedef enum LexemeKind {
    LEXEME_END,
    LEXEME_WORD,
    LEXEME_LITERAL, /* a number, a character or a string */
    LEXEME_SYMBOL,
    LEXEME_BAD, /* a stray character, a conflict marker, or an unclosed literal or comment */
} LexemeKind;

/* A token as the lexer finds it, before it is hashed. */
typedef struct Lexeme {
    LexemeKind kind;
    uint32_t start;
    uint32_t end;
    uint32_t comment; /* where the documentation comment before it starts, else `start` */
} Lexeme;

typedef struct MemberText {
    const char *text;   /* from the member's first token to the end of its file */
    uint32_t length;    /* of the member */
    uint32_t container; /* from its OutlineMember */
    MemberKind kind;
    Name name; /* to be used only for a constructor or a header, whose text may lack it */
} MemberText;

/* A stretch of a file's text. */
typedef struct TextSpan {
    uint32_t start;
    uint32_t end;
} TextSpan;

typedef LIST(TextSpan) TextSpanList;

/* The names in one written type, as "Map", "String" and "shop.Item" are in `Map<String, shop.Item>`. */
typedef LIST(NameList) WrittenTypeList;

/* A value whose type is of one family is never passed for a parameter of another. */
typedef enum TypeFamily {
    FAMILY_ANY, /* it may be of any, or hold any */
    FAMILY_BOOLEAN,
    FAMILY_NUMBER,
    FAMILY_TEXT,
    FAMILY_OBJECT,
} TypeFamily;

typedef struct NameRules NameRules;

struct Language {
    const char *name;  /* in lower case */
    const char *title; /* as a sentence has it */
    const char
        *platform; /* languages of one platform use each other's code, and code may move between them */

    /* Files. The two functions are NULL where no build file is read. */

    const char *const *extensions; /* with their dots; NULL ends the list */
    /* The package that a file's place implies. NULL where files declare theirs. */
    const char *(*package_of_path)(Arena *arena, const char *path);
    bool (*is_build_path)(const char *path);
    DependencyChanges (*compare_dependencies)(Arena *arena, FileSet *files, const Change *change);

    /* Tokens. A text ends in a NUL and holds no other, and its lines end in LF. */

    /* The first lexeme at or after `offset`. */
    Lexeme (*lexeme_at)(const char *text, uint32_t offset);
    /* Whether a word is a keyword, a literal or a name. */
    TokenKind (*word_kind)(const char *text, Lexeme word);
    bool has_single_quoted_strings;
    const char *interpolation; /* what opens code within a string, which '}' closes; or NULL */
    /* The type of each field, parameter, local and result in the member, without a parse. */
    WrittenTypeList (*declared_types)(Arena *arena, const Member *member);
    /* The code that belongs to none of the file's package, imports and types, in order. */
    TextSpanList (*remaining_code)(Arena *arena, const SourceFile *file);

    /* Parsing. A parser serves one thread at a time, and what it has seen changes no result. */

    void *(*parser_new)(void);
    void (*parser_free)(void *parser);
    /* Completes the outline by a cheap scan. It parses the file only if the scan loses its way, or if
     * `parse_whole` is set; for code without errors the two must agree. A scan that cannot lose its way may
     * ignore the flag, and is tested against the grammar itself. */
    void (*outline)(Outline *outline, void *parser, const Limits *limits, bool parse_whole);
    /* One declaration, or one for each field. A body that is too large or holds a syntax error is left
     * opaque. Empty if not even the header parses. */
    DeclarationList (*parse_member)(Arena *arena, void *parser, const MemberText *member,
                                    const Limits *limits);
    /* For a member that does not parse: a declaration that has only its name and its tokens. */
    Declaration *(*unparsed_member)(Arena *arena, const MemberText *member, Name name, const Limits *limits);

    /* A file that holds only a method, given by the text that method_digest wrote. */
    const char *(*source_of_method)(Arena *arena, const char *method, TypeKind owner);
    bool has_significant_layout; /* that text keeps its line breaks and indentation */

    /* What names mean: see model/name_rules.h. */

    const NameRules *names;
    const ApiRules *api; /* see model/api.h; NULL if its public API is not read */
    /* Declarations need no types and have no access modifiers, and a name stands for one method of a class.
     */
    bool is_dynamic;
    /* A type may be written under another name than reports give it, as `Int` is for `int`. */
    bool has_type_aliases;
    bool relies_on_overloads; /* for want of default arguments */
    /* check/ knows the order and the effects of its code, and so can undo an extraction or a move. */
    bool has_known_semantics;

    /* Code that a generator such as Lombok writes. All three are NULL where none is known. */

    bool (*imports_generator)(const SourceFile *file);
    /* The names that the field's getter, or its setter, may have; a setting may change their case. */
    TextList (*generated_accessors)(Arena *arena, const Member *field, bool sets);
    /* Whether a constructor, `equals` or the like is written from the type's fields. */
    bool (*generates_from_fields)(const Type *type);

    /* Conventions. These go by how a type is written, and resolve nothing. */

    char type_arguments_start; /* the bracket that opens them */
    /* A declaration's NODE_TYPE with what its name leaves out, as Kotlin's leaves out `?`. NULL where names
     * leave out nothing. */
    const char *(*exact_type)(Arena *arena, const Member *member, const Node *type);
    /* NULL for a node that is no literal, or has no type. */
    const char *(*literal_type)(const Node *literal);
    TypeFamily (*type_family)(const char *type);
    /* The library's functions that do a loop's work when they are given a lambda. NULL ends the list. */
    const char *const *looping_calls;
    /* What the method that gives a field's value would be called. */
    Name (*getter_name)(Arena *arena, Name field);

    /* Wording. */

    /* As in "public", whether it is written or implied. `syntax` is the member's, or is nested in that. */
    const char *(*access_word)(const Member *member, const Declaration *syntax);
    /* For one bit; NULL if the language has no such word. */
    const char *(*modifier_keyword)(unsigned modifier);
    /* See the functions of the same names below. */
    const char *(*node_text)(Arena *arena, const Member *member, const Node *node);
    const char *(*node_summary)(Arena *arena, const Member *member, const Node *node, TextSpan *spans);
    const char *(*node_element_type)(const Node *node);
};

struct LanguageList {
    const Language *const *items;
    uint32_t count;
};

/* NULL if the path has the extension of none. */
const Language *language_of_path(const LanguageList *self, const char *path);
/* The same, but the first of the list in place of NULL. */
const Language *language_to_read(const LanguageList *self, const char *path);
/* The first that reads such a build file, or NULL. */
const Language *language_of_build_path(const LanguageList *self, const char *path);

static inline const Language *member_language(const Member *member)
{
    return member->owner->file->language;
}

/* Whether code of the one may use, or become, code of the other. */
bool share_platform(const SourceFile *a, const SourceFile *b);

/* The length of a written type without its type arguments. */
size_t raw_type_length(const Language *self, const char *type);

/* In these three, `member` is the one whose syntax holds `node`. */

/* An expression, annotation, type or simple statement in the one spelling that descriptions use, whatever
 * its layout: `x=a != null ? f(a,b) : c;`. A control statement gives its header alone: `if(a > 0)`. */
const char *node_text(Arena *arena, const Member *member, const Node *node);
/* One line, for an edit's two sides: `run(a, () -> {...})`. Nested bodies are left out, unless the node is
 * a class body itself, and a very long text is cut. `spans` is NULL, or `node->size` zeroed spans, which get
 * the place in the text of the node and each descendant that is shown. They stay zero if it was cut or
 * had line breaks. */
const char *node_summary(Arena *arena, const Member *member, const Node *node, TextSpan *spans);
/* The name that reports give a node's kind, as in "EXPRESSION_STATEMENT" or "METHOD_INVOCATION". */
const char *node_element_type(const Member *member, const Node *node);
