/* The accessors and constructors that Lombok's annotations write. `lombok.config` is not read. */
#pragma once

#include "model/resolver.h"

typedef struct LombokMember {
    MemberKind kind;
    const char *name;
    unsigned modifiers;   /* without an access bit if outsiders cannot use it */
    const Member *origin; /* the field of an accessor, or else the type's header */
    const char *result;   /* as written; NULL for a constructor, and for a getter, which has its field's */
    MemberList fields;    /* one for each parameter */
} LombokMember;

typedef LIST(LombokMember) LombokMemberList;

/* Accessors of another name than `only` are left out, unless it is NULL. */
LombokMemberList lombok_members(Arena *arena, Resolver *resolver, const Type *type, const char *only);

/* These three are for the Language. */
bool lombok_is_imported(const SourceFile *file);
TextList lombok_accessor_names(Arena *arena, const Member *field, bool sets);
bool lombok_writes_from_fields(const Type *type);
