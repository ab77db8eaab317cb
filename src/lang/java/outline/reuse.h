/* Copies what a file has kept from the outline of an earlier version, since comparing bytes is far quicker
 * than scanning them. The outline comes out the same, whatever the earlier one is. */
#pragma once

#include "lang/java/scan/lexer.h"
#include "model/outline.h"

/* Follows one type's members through the earlier version. */
typedef struct EarlierMembers {
    const OutlineType *type; /* NULL if there is none */
    const char *text;
    uint32_t next;
} EarlierMembers;

/* Takes over the package and the first imports, as far as the two texts agree. Returns where they end. */
uint32_t reuse_directives(Outline *outline);

EarlierMembers earlier_members(const Outline *outline, int32_t type);
/* If the next earlier member starts at `first` again, adds it and returns its end. Else returns 0. */
uint32_t reuse_member(EarlierMembers *self, Outline *outline, int32_t type, Lexeme first);
/* Finds the place again after a member had to be scanned. */
void pass_scanned_member(EarlierMembers *self, const OutlineType *type);
