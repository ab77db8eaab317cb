/* Clone groups: a method and its copies, each with all of its versions folded into one. */
#pragma once

#include "mine/catalog/catalog.h"
#include "similar/matches.h"

typedef enum GroupState {
    GROUP_IDENTICAL, /* the copies that exist have the same code */
    GROUP_SIMILAR,   /* they differ, but no more than they ever did */
    GROUP_DIVERGED,  /* one of them was once closer to the first than it is now */
    GROUP_GONE,      /* at most one exists */
} GroupState;

typedef struct GroupMember {
    const CatalogEntry *oldest;
    const CatalogEntry *latest; /* `is_current` says whether the method still exists */
    uint32_t version_count;
    uint32_t similarity; /* of `latest` to that of the group's first member; 0 if either is too short */
    uint32_t closest;    /* the same for the two versions that were most alike */
} GroupMember;

typedef struct CloneGroup {
    LIST(GroupMember) members; /* those that exist come first, and otherwise the oldest */
    uint32_t existing;
    uint32_t uncommon; /* shared trigrams, each counted as 2 / (the number of methods that have it) */
    GroupState state;
} CloneGroup;

typedef LIST(CloneGroup) CloneGroupList;

/* The catalog was read `by_method`, and `matches` pairs its sets. With `between`, only what is copied from
 * one source to another forms a group. The group that shares the most uncommon code comes first. */
CloneGroupList clone_groups(Arena *arena, const Catalog *catalog, const Matches *matches, bool between);
