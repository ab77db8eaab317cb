/* The check of languages whose semantics the other steps do not know. It undoes nothing: code passes only
 * with the same trees and tokens in the same order, apart from renames. A rename passes only if its old name
 * is left nowhere that could mean it, and its new name stood nowhere that could capture it. */
#pragma once

#include "check/checker.h"

typedef struct StrictCheck {
    Checker *checker;
    /* Each value is the name's text. */
    Table renamed; /* old and new names of classes and members, and others that may mean something else now */
    Table old_names;      /* of those that were renamed or are gone, and others that a string may stand for */
    Table java_spellings; /* the old names by which Java reaches renamed Kotlin members */
    Table keywords;       /* old and new names of parameters */
    Table loose_keywords; /* the old names among those, if the function may be called under any name */
    Table callees;        /* the names by which the methods with those parameters are called */
    NameList sought;      /* all of these */

    SourceFileList files; /* of the new side: the untouched ones that hold a sought name, then the changed */
    Table old_keywords;   /* by a name among `callees` */
    /* Members of classes that keep a name among `renamed`, by that name; and methods among `callees`, by
     * their name combined with that of each parameter that they keep. */
    Table kept;
    Table heirs;      /* by the identity of a class with a renamed member: its subclasses */
    Table reflected;  /* by the same: those whose members may be reached by computed names */
    Table reassigned; /* by Variable or Member: a bool */
} StrictCheck;

typedef struct NameDoubt {
    const char *reason; /* NULL if there is none */
    RefactoringType type;
} NameDoubt;

/* A token of a node's own, in both versions. */
typedef struct TokenUse {
    Scope scope[2];
    const Token *token[2];
} TokenUse;

static inline Resolver *strict_resolver(const StrictCheck *self, Side side)
{
    return self->checker->project.comparison->resolver[side];
}

static inline PointerList strict_heirs(const StrictCheck *self, const Type *type)
{
    return table_all(&self->heirs, type_identity(&self->checker->project, type));
}

static inline bool strict_member_mentions(const Member *member, const Table *names)
{
    return text_mentions(member->owner->file->text + member->offset, member->end - member->offset, names)
        .text;
}

/* Within a class, Python puts the class's name before a name such as `__total`. */
static inline bool is_mangled(const Member *within, Name name)
{
    return member_language(within)->is_dynamic && within->owner->kind != TYPE_MODULE && name.text &&
           strncmp(name.text, "__", 2) == 0 && strcmp(name.text + strlen(name.text) - 2, "__") != 0;
}

/* strict.c */

void check_strictly(Checker *checker, const Table *disturbed);

/* strict_survey.c */

/* Fills the tables. `disturbed` has the names that code with known semantics lost or gained. */
void strict_survey(StrictCheck *self, const Table *disturbed);
/* For a member of the new side; itself if it is new or untouched. */
const Member *strict_old_version(const StrictCheck *self, const Member *member);

/* strict_code.c */

/* Two versions of a member or of a type's header; or one, twice, from an untouched file. */
void strict_compare_code(StrictCheck *self, const Member *before, const Member *after);

/* strict_names.c */

/* For an identifier that is no variable's, or a literal. Without a doubt, it means the same on both sides. */
NameDoubt strict_use_doubt(StrictCheck *self, const TokenUse *use);
bool strict_same_import(StrictCheck *self, const SourceFile *const file[2], const Import *const import[2]);
uint64_t strict_members_identity(const StrictCheck *self, MemberList members);

/* strict_receivers.c */

/* Whether the node may mean another member than the one that it resolves to. */
bool strict_is_guess(StrictCheck *self, const TokenUse *use, Side side);
/* Whether the written type may have a member of that name which the project does not declare. */
bool strict_library_may_have(const StrictCheck *self, Side side, Scope scope, Name type, Name member);
bool strict_is_in_pattern(const Node *node);
bool strict_sets_attribute(const Node *use);

/* strict_users.c */

/* About what may call, or be hidden by, a member or a class that has or had one of the names. */
NameDoubt strict_declaration_doubt(StrictCheck *self, const Member *const member[2]);
/* Why code that is out of sight may know the member, or its parameters, by name; or NULL. */
const char *strict_hidden_users(StrictCheck *self, Side side, const Member *member);
bool strict_has_library_supertype(const StrictCheck *self, Side side, const Type *type);
/* Whether Kotlin's `by` hands the variable's name to a delegate that may read it. */
bool strict_is_delegated(const Member *member, const Variable *variable);
void strict_check_java_operators(StrictCheck *self);
/* For a Java member of the new side. */
void strict_check_java_uses(StrictCheck *self, const Member *member);
