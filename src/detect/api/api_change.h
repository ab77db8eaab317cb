/* What one comparison takes out of the public API, and what takes its place. */
#pragma once

#include "match/comparison.h"
#include "model/api.h"

typedef enum ApiChangeKind {
    API_REMOVED,
    API_RENAMED, /* and perhaps moved as well */
    API_MOVED,
    API_CHANGED,
    API_ADDED,
    API_CHANGE_KIND_COUNT,
} ApiChangeKind;

const char *api_change_kind_name(ApiChangeKind kind);
/* For an element and its successor. `moved` says that another class or package holds it. */
ApiChangeKind api_change_kind(const Member *before, const Member *after, bool moved);

enum {
    NO_ARGUMENT = -1
};

/* What a caller of the old method passes for one of the new one's parameters. It may have neither part. */
typedef struct ApiArgument {
    int source;          /* the index of an old argument of the same type, or NO_ARGUMENT */
    const char *literal; /* or NULL */
} ApiArgument;

typedef LIST(ApiArgument) ApiArgumentList;

/* An element that code outside the project could name before, and cannot now. It is plain data. */
typedef struct ApiChange {
    ApiChangeKind kind;
    ApiElement element[2]; /* the second is zeroed if it was removed; the rest is for a method that was not */
    ApiArgumentList arguments;
    IndexList type_variables; /* the old parameters whose type is one */
    IndexList overloads;      /* how many parameters each other method of either name has, in either class */
    const char *language;     /* of the old element; NULL in one that was read or inferred */
} ApiChange;

typedef LIST(ApiChange) ApiChangeList;

/* A class that takes another name. The texts are borrowed. */
ApiChange api_class_change(const char *from, const char *to);

/* The members of a class that is renamed, moved or removed are listed only if they go another way. */
ApiChangeList find_api_changes(Arena *arena, const Comparison *comparison);

/* The unit of a member of the changed files on that side; NULL for one of another file, or a header. */
Unit *unit_of_member(const Comparison *comparison, Side side, const Member *member);
/* For an old method that was deprecated and only called another, or such a field that only named another:
 * that one's new version, and in `use` the call or the name. Else NULL. */
const Member *forwarded_to(const Node **use, const Comparison *comparison, const Member *member);
