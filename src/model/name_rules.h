/* What a language supplies so that the resolver can answer for its files, and what the resolver gives it to
 * work with. Rules may ask the questions of model/resolver.h in turn. They run on several threads at once,
 * each with a Resolver of its own, which shares what it remembers with the others. */
#pragma once

#include "base/shared_table.h"
#include "base/table.h"
#include "model/resolver.h"

#include <glib.h>
#include <pthread.h>

/* Each answers the question of model/resolver.h that has its name. */
struct NameRules {
    Meaning (*name)(Resolver *self, Scope scope, const char *name);
    Meaning (*qualified)(Resolver *self, const SourceFile *from, const char *qualified);
    Meaning (*import)(Resolver *self, const SourceFile *file, const Import *import);
    bool (*has_package)(Resolver *self, const char *package);
    const ResolvedType *(*type)(Resolver *self, Scope scope, const char *text);
    /* Or NULL. The widest scope in which all names of types mean the same, so that more answers are shared.
     */
    Scope (*type_scope)(Scope scope);
    const Supertypes *(*supertypes)(Resolver *self, Meaning type);
    MemberList (*members)(Resolver *self, const Type *type, Name name);
    MemberList (*overridden)(Resolver *self, const Member *method);
    const Member *(*field)(Resolver *self, const Type *type, Name name);
    void (*node)(Resolved *out, Resolver *self, Scope scope); /* `out` is zeroed but for `omits` */
    bool (*may_mean)(const Node *use, const Member *member);
    bool has_unnamed_files; /* a file need not be named after a type that it declares */
};

struct Resolver {
    Arena arena;
    /* Finding a type's supertypes can take finding others', even in a circle. This counts the searches that
     * are under way. Rules stop at a fixed count, and what they remember is kept apart by count, so an answer
     * never depends on where a circle was entered. */
    uint32_t searches;

    LIST(const SourceFile *const) known; /* the files that it was given */

    /* The rest is the resolver's own. Other threads read it. */
    char apart[CACHE_LINE_BYTES];
    pthread_t thread;
    Resolver *next; /* another thread's */
    struct Knowledge *shared;
};

/* The calling thread's. Code that calls a language's rules directly must give them this. */
Resolver *resolver_own(Resolver *self);

/* `question` is any constant that tells one kind of answer from the others: the rules use a function's name.
 * NULL if nothing is remembered. */
const void *resolver_recall(const Resolver *self, const char *question, uint64_t key);
/* Returns the copy that it keeps, or that another thread kept first. No thread may change it. */
const void *resolver_remember(Resolver *self, const char *question, uint64_t key, const void *answer,
                              size_t size);

/* The types of that name in the files that the resolver was given, at any depth. */
PointerList resolver_known_types(Resolver *self, Name qualified);
/* The source files of that name, less its extension. */
EntryList resolver_sources_named(Resolver *self, Name stem);
/* The folders of that name that hold source files. */
EntryList resolver_folders_named(Resolver *self, Name name);
/* The source files that lie in that folder itself. */
EntryList resolver_sources_in(Resolver *self, const char *folder);
/* NULL if it cannot be read. */
const SourceFile *resolver_read(Resolver *self, const Entry *file);
