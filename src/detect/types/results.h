/* Type changes and invocation mappings as reports give them: plain data, like findings. Arrays of two are
 * indexed by Side. Locations have only a path, lines and columns. */
#pragma once

#include "detect/findings/finding.h"
#include "model/language.h"

/* One of the innermost differences between two types. */
typedef struct TypePair {
    const char *type[2];
    const char *name_space[2];
    const char *sort[2];
    const char *hierarchy; /* these three are NULL where they do not apply */
    const char *shared_supertype;
    const char *primitive;
    bool class_renamed;
    bool guessed;
} TypePair;

typedef LIST(TypePair) TypePairList;

/* What a template leaves open: code that the edit keeps, drops or adds. */
typedef struct Hole {
    const char *kind;
    const char *text;  /* on the old side, if that has it */
    const char *after; /* NULL unless it is kept, and reads differently on the new side */
    bool retyped;      /* it is the declaration whose type changed */
} Hole;

/* An edit without the names and values of its place: `assertEquals($A, $B)`. */
typedef struct Template {
    const char *text[2];
    LIST(Hole) holes;   /* `$A` is the first */
    TextSpanList parts; /* where each expression lies within the edit's old text */
} Template;

typedef struct EditText {
    const char *text[2];
    Location location[2];
    const Template *template; /* NULL if no rule can be made of the edit */
    TextList imports[2];
} EditText;

/* An edit that follows from a changed type. */
typedef struct Adaptation {
    const char *category;
    EditText edit;
    bool direct;
} Adaptation;

typedef LIST(Adaptation) AdaptationList;

typedef struct TypeChange {
    const char *element;
    const char *visibility;
    const char *class_name;
    const char *name[2];
    const char *type[2];
    const char *transformation;
    Location location[2];
    TypePairList pairs;
    AdaptationList adaptations;
    bool class_renamed; /* in every pair */
    bool guessed;
    bool by_import; /* it is written as before, under another import */
} TypeChange;

typedef LIST(TypeChange) TypeChangeList;

enum {
    NO_SOURCE = -1
};

typedef LIST(int32_t) SourceList;

typedef struct CalledMethod {
    const char *name;
    const char *class_name; /* that declares it, or else on which it is called; NULL if unknown */
    TextList parameters;
    bool is_declared; /* in the project, so that its class and parameters are certain */
    bool is_static;
    bool is_constructor;
} CalledMethod;

typedef LIST(CalledMethod) CalledMethodList;

/* The refactoring that a call only follows. */
typedef struct MappingCause {
    RefactoringType type;
    const char *description; /* NULL if there is none */
} MappingCause;

/* Calls that stayed as they were. */
typedef struct KeptCalls {
    const char *letters; /* one for each argument: s if it starts with a string, n with a number, else _ */
    uint32_t count;
} KeptCalls;

typedef LIST(KeptCalls) KeptCallsList;

typedef struct InvocationMapping {
    const char *category;
    EditText edit;
    CalledMethodList calls[2]; /* those outside the code that it keeps, outermost first */
    MappingCause cause;
    const char *receiver_type[2]; /* NULL if unknown */
    const char *method[2];        /* NULL on a side that is no call; a constructor has its class's name */
    TextList arguments[2];
    SourceList sources;       /* for each new argument, the index of the old one that it was, or NO_SOURCE */
    KeptCallsList left_alone; /* of the old method, in all the members that the commit edited */
} InvocationMapping;

typedef LIST(InvocationMapping) InvocationMappingList;
