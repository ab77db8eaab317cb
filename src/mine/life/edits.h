/* In which ways two versions of a class, method or field differ. */
#pragma once

#include "mine/follow/follow.h"

/* A set of them has the bit `1 << kind` for each. */
typedef enum EditKind {
    EDIT_INTRODUCED,
    EDIT_REMOVED,
    EDIT_RESTORED,
    EDIT_RENAME,
    EDIT_MOVED,
    EDIT_CONTAINER,
    EDIT_METHOD_MERGE,
    EDIT_METHOD_SPLIT,
    EDIT_CLASS_MERGE,
    EDIT_CLASS_SPLIT,
    EDIT_PARAMETER,
    EDIT_RETURN_TYPE,
    EDIT_FIELD_TYPE,
    EDIT_SUPERTYPE,
    EDIT_EXCEPTION,
    EDIT_MODIFIER,
    EDIT_ANNOTATION,
    EDIT_SIGNATURE,
    EDIT_BODY,
    EDIT_DOCUMENTATION,
    EDIT_FORMAT,
    EDIT_KIND_COUNT,
} EditKind;

/* A member, or a method of an anonymous or local class in it. */
typedef struct LivingElement {
    const Member *member;
    const Declaration *syntax; /* the member's own, or that method's */
} LivingElement;

static inline LivingElement element_of(const Member *member)
{
    return (LivingElement){member, member_syntax(member)};
}

static inline bool element_is_nested(LivingElement self)
{
    return self.syntax != member_syntax(self.member);
}

TextList edit_names(Arena *arena, unsigned edits);
/* 0 if the two have the same text and place. `moved` says that their classes are not partners. */
unsigned edits_between(LivingElement before, LivingElement after, bool moved);
