/* What one change did to each class, member, statement and variable. Matching fills it and names nothing;
 * detection reads it and changes nothing. Every list is in an order that the input alone decides. */
#pragma once

#include "match/statements/body.h"

typedef struct Class Class;
typedef struct MemberEdit MemberEdit;
typedef struct Ngrams Ngrams;
typedef struct Unit Unit;
typedef struct UnitPair UnitPair;

typedef LIST(Class *) ClassList;
typedef LIST(Unit *) UnitList;
typedef LIST(UnitPair *) UnitPairList;
typedef LIST(const SourceFile *) SourceFileList;

/* A named type in a changed file. */
struct Class {
    const Type *type;
    Side side;
    uint32_t id; /* its place in Comparison.classes[side] */
    Class *outer;
    Class *partner; /* NULL if it was added or removed */
    bool grouped;   /* it is in a ClassGroup, and so has no partner */
    UnitList units;
    ClassList supertypes; /* filled on first use: see class_supertypes */
    bool supertypes_known;
};

/* One class that holds the members of several on the other side: a merge or a split. */
typedef struct ClassGroup {
    Class *one;
    ClassList many;
} ClassGroup;

/* A member of a Class, or a member of an anonymous or local class within one. */
struct Unit {
    MemberKind kind;
    Name name;
    Side side;
    uint32_t id;          /* unique on its side, in source order for the members of named classes */
    uint32_t position;    /* in its owner's list */
    const Member *member; /* what holds its code */
    Class *owner;         /* the nearest named class */
    Unit *host;           /* the member that holds a method of an anonymous or local class; else NULL */
    UnitPairList pairs;   /* several where it was pulled up from, or pushed down to, several classes */
    bool relocated;       /* it was extracted or inlined; for a field, merged or split */
    /* Filled on first use: see unit_syntax and unit_body. */
    const Declaration *syntax;
    const Body *body;
    HashList labels;
    Ngrams *ngrams;
};

/* A variable, with the unit that declares it: for a field, its own. */
typedef struct Binding {
    const Variable *variable;
    Unit *unit;
} Binding;

typedef LIST(const StatementPair *) StatementPairList;

/* The same variable on both sides. Either may be a local, a parameter or a field, but not both fields of
 * named classes, which make a UnitPair. */
typedef struct VariablePair {
    Binding binding[2];
    StatementPairList uses; /* where one took the other's place */
} VariablePair;

/* One variable on `side` that does the work of several on the other: a merge or a split. */
typedef struct VariableGroup {
    Side side;
    Binding one;
    LIST(Binding) many;
} VariableGroup;

/* A variable that only `side` has, and that names an expression which the other side spells out. */
typedef struct NamedValue {
    Side side;
    Binding binding;
    Unit *unit[2]; /* that hold the uses: the members, or helpers of theirs */
    StatementPairList uses;
} NamedValue;

/* Two pieces of code that correspond, and what became of their variables. */
typedef struct CodePair {
    Unit *unit[2];
    Mapping *mapping;
    UnitPairList nested; /* the methods of the anonymous and local classes in it */
    LIST(VariablePair) variables;
    LIST(VariableGroup) groups;
    LIST(NamedValue) values;
} CodePair;

/* Code of a pair of members that lies in a helper on one side: it was extracted if that side is AFTER,
 * and inlined if it is BEFORE. */
typedef struct Relocation {
    Side side;
    UnitPair *host;
    CodePair code;  /* unit[side] is the helper; the other is the host's */
    Unit *caller;   /* the host's unit on `side`, or another of its helpers */
    NodeList calls; /* in `caller` */
} Relocation;

typedef LIST(Relocation *) RelocationList;

struct UnitPair {
    /* Its mapping is NULL where `unchanged`. That of a method of an anonymous or local class is NULL too:
     * its statements and variables are in its host's. */
    CodePair code;
    bool unchanged; /* the same bytes */
    bool moved;     /* the owners are not partners */
    /* One of its units was split into several, or merged from several. Their declarations are not compared.
     */
    bool grouped;
    RelocationList relocations;
    const MemberEdit *edit; /* NULL where its mapping is */
};

/* A method that does the work of several on the other side. It has a pair with each. */
typedef struct MethodGroup {
    Unit *whole;
    UnitList parts;
} MethodGroup;

typedef struct Comparison {
    Arena *arena;
    Aligner aligner;
    SourceFileList files[2];
    ClassList classes[2];
    UnitPairList pairs;
    RelocationList relocations;
    LIST(MethodGroup) method_groups;
    LIST(CodePair *) code; /* of every pair and relocation that has a mapping, all linked */
    LIST(ClassGroup) class_groups;
    LIST(VariableGroup) field_groups;
    LIST(VariablePair) replaced_fields; /* a removed field, and the older one that took over its uses */

    uint32_t unit_count[2];
    Table classes_by_name[2]; /* by simple name */
    Table units_by_name[2];
    Table variable_substitutions; /* as `substitutions`, for the names in declarations of locals and
                                     parameters */
    Table precedents; /* by the names' rename_key: each UnitPair that changes a signature within its class */
    Table rewordings; /* by rewording_key: an entry for each renamed class or method */
    Table calls[2];   /* by the name called: see index_calls */
    Table relations;  /* what classes_related has answered */
    Table substitutions; /* by rename_key: an entry for each time that one identifier took another's place */
} Comparison;

/* `files` are the changed files of each side, in path order. Where the budget runs out, what is left stays
 * unpaired. */
Comparison *pair_files(Arena *arena, Budget *budget, const SourceFileList files[2]);

/* Parses on first use. */
const Declaration *unit_syntax(Unit *self);
const Body *unit_body(Arena *arena, Unit *self);
HashList unit_labels(Arena *arena, Unit *self);
/* The first unit that it is paired with, or NULL. */
Unit *unit_partner(const Unit *self);

static inline bool unit_is_callable(const Unit *self)
{
    return self->kind == MEMBER_METHOD || self->kind == MEMBER_CONSTRUCTOR;
}

static inline bool unit_is_field(const Unit *self)
{
    return self->kind == MEMBER_FIELD || self->kind == MEMBER_ENUM_CONSTANT;
}

/* A unit, with no id, for a field of an anonymous or local class, which has no declaration of its own. */
Unit *nested_field(Arena *arena, Unit *host, const Variable *variable);
/* The pair that holds the variable on that side, or NULL. */
const VariablePair *variable_pair_of(const CodePair *code, Side side, const Variable *variable);

/* Relations between the classes of one side, as far as the changed files show them. */

/* The class that a type's text means in `from`, or NULL. */
Class *class_named(const Comparison *comparison, const Class *from, const char *type_text);
ClassList class_supertypes(const Comparison *comparison, const Class *self);
/* At any distance; false for the class itself. */
bool class_inherits(const Comparison *comparison, const Class *self, const Class *ancestor);
/* Constructors aside. */
uint32_t class_member_count(const Class *self);
bool class_encloses(const Class *self, const Class *inner);
bool member_mentions(const Member *member, Name identifier);
/* Whether an identifier is in the class's header or members, or in its file's imports. */
bool class_mentions(const Class *self, Name identifier);
typedef enum Kinship {
    KIN_NONE,
    KIN_UP,
    KIN_DOWN
} Kinship;
/* Whether a member that goes from an old class to a new one goes to a supertype or to a subtype. */
Kinship move_kinship(const Comparison *comparison, const Class *from, const Class *to);
/* The field that a bare name means in the class: its own, an inherited one or an outer one. */
Unit *class_field(const Comparison *comparison, const Class *self, Name name);
/* The variable that a NODE_NAME term in `unit` means. It is zeroed if none is known. */
Binding term_binding(const Comparison *comparison, Unit *unit, const Term *term);
