/* Type changes and invocation mappings as reports give them: plain data, like findings. Arrays of two are
 * indexed by Side. Locations have only a path, lines and columns. */
#pragma once

#include "detect/findings/finding.h"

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

/* An edit to code that uses a declaration whose type changed. */
typedef struct Adaptation {
    const char *category;
    const char *text[2];
    Location location[2];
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

typedef struct InvocationMapping {
    const char *category;
    const char *text[2];
    Location location[2];
    const char *receiver_type[2]; /* NULL if unknown */
    const char *method[2];        /* NULL on a side that is no call; a constructor has its class's name */
    TextList arguments[2];
    SourceList sources; /* for each new argument, the index of the old one that it was, or NO_SOURCE */
} InvocationMapping;

typedef LIST(InvocationMapping) InvocationMappingList;
