/* Fills an outline. */
#pragma once

#include "lang/syntax/draft.h"

Name outline_name(const Outline *self, Lexeme word);
/* These two complete the member's hash. A type's qualified name starts with the outline's package. */
int32_t outline_push_type(Outline *self, TypeKind kind, int32_t outer, OutlineMember header);
void outline_push_member(Outline *self, int32_t type, OutlineMember member);

/* The rest copies what a file has kept from the outline of an earlier version, since comparing bytes is far
 * quicker than scanning them. The outline comes out the same, whatever the earlier one is. */

/* Follows one type's members through the earlier version. */
typedef struct EarlierMembers {
    const OutlineType *type; /* NULL if there is none */
    const char *text;
    uint32_t next;
} EarlierMembers;

/* Takes over the package and the first imports, as far as the two texts agree. Returns where they end. */
uint32_t reuse_directives(Outline *outline);

/* `next_type` follows the earlier version's types, from 0. */
EarlierMembers earlier_members(const Outline *outline, int32_t type, uint32_t *next_type);
/* If the next earlier member starts at `first` again, adds it and those that follow it unchanged, and returns
 * where the last ends. Else returns 0. */
uint32_t reuse_members(EarlierMembers *self, Outline *outline, int32_t type, Lexeme first, bool is_adjacent);
/* Finds the place again after a member had to be scanned. */
void pass_scanned_member(EarlierMembers *self, const OutlineType *type);
