/* Declarations as code outside the project sees them, and what a language supplies to describe them. */
#pragma once

#include "model/resolver.h"

/* What names a class, method, constructor or field in any version. It is plain data. */
typedef struct ApiElement {
    MemberKind kind;        /* MEMBER_TYPE_HEADER for a class; an enum constant is a MEMBER_FIELD */
    const char *class_name; /* qualified: the class itself, or the one that has the member */
    const char *name;       /* NULL for a class */
    /* Qualified, and without what does not tell overloads apart: "java.util.List", "int[]", "a.Item...". */
    TextList parameters;
    unsigned modifiers; /* those that bind a user, written or implied */
} ApiElement;

typedef LIST(const ResolvedType *) ResolvedTypeList;

/* It lives as long as the resolver that it was described with. */
typedef struct ApiDeclaration {
    ApiElement element;
    const Member *member;     /* what declares it, or the type's header or component that implies it */
    const char *linked_name;  /* NULL, unless an annotation names the method otherwise for the linker */
    bool is_implied;          /* as a default constructor is */
    const ResolvedType *type; /* a method's result or a field's type; else NULL */
    const char *erased_type;  /* the same, written as the element's parameters are */
    ResolvedTypeList parameter_types;
    TextList bounds;    /* for each type parameter, erased, as "a.A & a.B"; NULL if it has none */
    MeaningList thrown; /* what callers may have to handle */
} ApiDeclaration;

typedef LIST(ApiDeclaration) ApiDeclarationList;

/* Whether `type` has that qualified name, or is seen to inherit from a type that has. */
static inline bool is_subtype_named(Resolver *resolver, const SourceFile *from, Meaning type, Name qualified)
{
    const MeaningList supertypes = resolve_supertypes(resolver, from, type)->all;
    FOR_EACH (supertype, supertypes)
        if (name_equal(supertype->qualified, qualified))
            return true;
    return name_equal(type.qualified, qualified);
}

/* Whether it lives and goes with a member that is written, as a record's accessor does with its component. */
static inline bool api_has_own_place(const ApiDeclaration *self)
{
    return !self->is_implied ||
           (self->member->kind == MEMBER_FIELD && self->member->owner->kind == TYPE_RECORD);
}

/* How a declaration changed, as in "is no longer const". */
typedef struct ApiNote {
    const char *text;
    bool is_breaking;
} ApiNote;

typedef LIST(ApiNote) ApiNoteList;

/* A name that a module gives to a class, a function or a variable of another module. */
typedef struct ApiAlias {
    Name name;
    const Member *member;
} ApiAlias;

typedef LIST(ApiAlias) ApiAliasList;

/* A public name for a type, as Kotlin's `typealias` declares. */
typedef struct ApiTypeAlias {
    const char *qualified;
    const char *written;        /* what it stands for */
    const ResolvedType *target; /* the same, with its type parameters named by their positions */
    uint32_t arity;
    const SourceFile *file;
    uint32_t offset;
} ApiTypeAlias;

typedef LIST(const ApiTypeAlias *) ApiTypeAliasList;

/* What users get for a name that a module binds without declaring it. Zeroed if they get nothing. */
typedef struct ApiBinding {
    const Member *member; /* a class is given by its header */
    const char *unseen;   /* or where it may come from, if the project does not show what it is */
} ApiBinding;

/* The method that an interface of the platform leaves to its heirs. */
typedef struct PlatformDuty {
    const char *type, *method;
    uint32_t parameters;
} PlatformDuty;

struct ApiRules {
    /* As in ApiElement. It resolves nothing. */
    unsigned (*modifiers)(const Member *member);
    ApiDeclaration (*describe)(Arena *arena, Resolver *resolver, const Member *member);
    /* The members that the type has without declaring them, some of which it may declare as well. With a
     * `name`, those of other names may be left out. */
    ApiDeclarationList (*implied)(Arena *arena, Resolver *resolver, const Type *type, const char *name);
    /* The root of all classes if that has the method; else NULL. */
    const char *(*root_with)(const ApiElement *method);
    /* NULL if none is known for that type. The function itself may be NULL too. */
    const PlatformDuty *(*duty_of)(const char *qualified);
    /* Whether a type of the platform is known to have no members. It may be NULL. */
    bool (*is_marker)(const char *qualified);
    bool (*is_deprecated)(const Member *member);
    /* Changes that bind users in this language alone. NULL if it has none. `resolver` is that of `new`. */
    ApiNoteList (*own_differences)(Arena *arena, Resolver *resolver, const Member *old, const Member *new);
    /* It may be NULL. */
    ApiTypeAliasList (*type_aliases)(Arena *arena, Resolver *resolver, const SourceFile *file);
    /* What compiled callers know a class or module of the file by. NULL where that is its qualified name. */
    const char *(*linked_class)(Arena *arena, const SourceFile *file, const char *qualified);
    /* These three are NULL where a module's name does not follow from its path. */
    ApiAliasList (*aliases)(Arena *arena, Resolver *resolver, const SourceFile *file);
    /* For "total" or "Cart.Item". Unlike an alias, it need not be meant for users. */
    ApiBinding (*binding)(Resolver *resolver, const SourceFile *file, const char *dotted);
    /* What users import, which is equal for two files that can take each other's place. */
    const char *(*module_path)(Arena *arena, const SourceFile *file);
    /* What users call a class or module of the file. NULL where that is its qualified name. */
    const char *(*imported_name)(Arena *arena, const SourceFile *file, const char *qualified);
    /* Whether every call of the old method fits the new one. NULL if that takes equal parameters. */
    bool (*accepts_calls_of)(const ApiElement *now, const ApiElement *old);
};
