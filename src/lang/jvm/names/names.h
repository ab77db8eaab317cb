/* What names mean by Java's rules, on which Kotlin's build. */
#pragma once

#include "model/name_rules.h"

/* type_names.c */

Meaning jvm_type_name(Resolver *self, Scope scope, const char *name);
Scope jvm_type_scope(Scope scope);
Meaning jvm_import(Resolver *self, const SourceFile *file, const Import *import);

/* written_types.c */

const ResolvedType *jvm_written_type(Resolver *self, Scope scope, const char *text);
/* The same, but type arguments are skipped, and so cost no search. */
const ResolvedType *jvm_erased_type(Resolver *self, Scope scope, const char *text);

typedef struct TypeAlias {
    Scope scope; /* of its file */
    NameList parameters;
    const char *target;
    Name name;
    uint32_t offset; /* of its name */
    bool is_private, is_internal;
} TypeAlias;

/* NULL if the name, which is written in `from`, is no alias. */
typedef const TypeAlias *AliasFinder(Resolver *self, const SourceFile *from, const Meaning *meaning);

const ResolvedType *jvm_aliased_type(Resolver *self, Scope scope, const char *text, AliasFinder *find_alias);

/* value_types.c */

ValueType jvm_value_type(Resolver *self, Meaning element, uint32_t dimensions);
/* `text` is a type's canonical text, or no name. */
ValueType jvm_declared_type(Resolver *self, Scope scope, Name text);
/* Of an expression that is no name, field access or call. */
ValueType jvm_operation_type(Resolver *self, Scope scope);
/* Of a call to a method that is out of sight. */
ValueType jvm_library_result(Resolver *self, Scope scope, const Meaning *holder, Name method);
/* Whether a value of one primitive type needs no cast to become the other. */
bool jvm_widens(const char *from, const char *to);
/* The class that wraps a primitive. */
Meaning jvm_boxed(const char *primitive);

/* inference.c */

/* Of an expression whose type the resolver leaves unknown. It may be unknown here too. */
ValueType jvm_inferred_type(Resolver *self, Scope scope);

/* overloads.c */

typedef enum Fit {
    FIT_NEVER,
    FIT_LATER, /* at most by boxing or as varargs, which Java tries only if nothing else fits */
    FIT_PERHAPS,
    FIT_SURELY,
    FIT_EXACT
} Fit;

bool jvm_names_method(const Node *use);
bool jvm_calls_constructor(const Node *use);
bool jvm_may_mean(const Node *use, const Member *member);
/* The members of `type`, which may be NULL, that the use may mean by its name and number of arguments. */
MemberList jvm_candidates(Resolver *self, const Type *type, const Node *use);
/* How well the arguments suit the candidate that they suit best. */
Fit jvm_best_fit(Resolver *self, Scope use, MemberList candidates);
/* Those that the types of the call's arguments leave. */
MemberList jvm_best_overloads(Resolver *self, Scope call, MemberList candidates);

/* references.c */

/* Sets the members to the best of the candidates, and the value to their type if they all have the same.
 * Returns false if there is no candidate. */
bool jvm_settle(Resolved *out, Resolver *self, Scope use, MemberList candidates);
void jvm_node(Resolved *out, Resolver *self, Scope scope);
const Member *jvm_field(Resolver *self, const Type *type, Name name);
