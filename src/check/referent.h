/* The resolvers' answers, in terms that can be compared between the two sides. */
#pragma once

#include "check/project.h"

/* Where a name is written. */
typedef struct NameSite {
    Project *project;
    Side side;
    const Member *member;
} NameSite;

typedef struct Referent {
    Name name;            /* its last part */
    uint64_t target;      /* the identity of what the project declares, or of several overloads; else 0 */
    const Type *type;     /* if that is a type */
    const Member *member; /* if that is one member */
    MemberList overloads; /* if it is one of several */
    HashList origins;     /* without a target: the keys of what it may be, or may be a member of */
    uint64_t rename;      /* the rename_key of the member that it means or may mean; else 0 */
    Unit *lone;           /* a member that it may mean, and that only this side has */
    bool steady;          /* it is a field that nothing assigns while the code here runs */
    bool open;            /* the receiver's type is unknown */
    bool suspect;         /* it is open, and may well mean a member that lost this name, or a new overload */
    bool implicit;        /* it is or may be a member of `this`, with no receiver written */
} Referent;

static inline Resolver *site_resolver(NameSite site)
{
    return site.project->comparison->resolver[site.side];
}

static inline const Resolved *site_resolve(NameSite site, const Node *node)
{
    return resolve_node(site_resolver(site), (Scope){site.member, node});
}

static inline const Supertypes *site_supertypes(NameSite site, const Type *type)
{
    return type_supertypes(site_resolver(site), type);
}

/* `name` is simple or dotted, and written at `node`. */
const Referent *type_referent(Arena *arena, NameSite site, const Node *node, const char *name);
/* Of a call, a `new`, a method reference, a field access, or a name that is no local's. */
const Referent *node_referent(Arena *arena, NameSite site, const Node *node);
/* For Referent.rename. Takes NULL. */
uint64_t rename_of(const Unit *unit);

bool referents_agree(const Referent *before, const Referent *after);
/* Whether one of two calls on the same object names a method that the other's overrides. */
bool dispatch_alike(Project *project, const Referent *before, const Referent *after);
/* Whether a call that is known to mean `known` on the other side still does, if it has the same arguments but
 * their types are no longer in sight. */
bool keeps_overload(const Project *project, Side side, const Referent *call, const Referent *known);

/* Whether the call may reach another constructor of the class than `known` does on the other side. */
bool calls_other_constructor(const Project *project, Side side, const Referent *call, const Referent *known);
/* Whether no arguments fit both unless the call is ambiguous: neither is more specific, and boxing cannot put
 * one ahead. */
bool are_unrelated(Resolver *resolver, const Member *one, const Member *other);

/* heirs.c */

#define ASSERTIONS                                                                                           \
    "junit.framework.Assert org.junit.Assert org.junit.jupiter.api.Assertions org.testng.Assert"

typedef struct Heir {
    bool is_nested;       /* the object is another than the resolver's answer suggests, or an anonymous one */
    const Member *member; /* the project's, if an anonymous class inherits it */
} Heir;

/* On the site's side. */
bool is_subclass(NameSite site, const Type *type, const Type *ancestor);
/* Of a name or a call. Zeroed unless what a nested class inherits decides its meaning. */
Heir heir_of(NameSite site, const Node *use);
/* Whether it is one of JUnit's or TestNG's classes of static assertions. */
bool holds_assertions(const Meaning *type);
/* The supertype from which the site's class has the assertion that the node calls; or NULL. */
const Meaning *source_of_assertion(NameSite site, const Node *call);
/* The names of those that a type of the JDK's core packages or a well-known library's declares, as words;
 * NULL for any other type. */
const char *library_methods_of(const Meaning *type);

/* hidden_methods.c */

/* Whether a constructor or `equals` is written for it from its fields. */
bool has_code_made_of_fields(const Type *type);
/* Whether Lombok writes a setter for it. */
bool has_implied_setter(const Member *field);
/* As in the Language, but empty where that knows no generator. */
TextList generated_accessors(Arena *arena, const Member *member, bool sets);
bool has_lombok_accessors(const Member *member);
/* Whether a record or Lombok writes a method like this one for the field. */
bool is_accessor_of(const Member *method, const Member *field);
/* The field for which Lombok writes a plain getter of that name; or NULL. */
const Member *field_of_getter(const Type *type, Name getter);
/* The field whose implied accessor the method stands in for; or NULL. */
const Member *field_behind(NameSite method);
/* Whether it is private to another file or package. */
bool is_out_of_reach(const Member *member, const Member *from);
/* By their types, as written. */
bool has_same_parameters(const Declaration *one, const Declaration *other);
/* The method with that name and those parameters which the site's class has; or NULL. */
const Member *method_like(NameSite site, const Member *like);
/* The project's methods that a method, or a field's implied accessor, overrides. */
MemberList overridden_methods(NameSite site);
/* The same for a method that is declared within the site's member. Overloads may be among them. */
MemberList overridden_by_nested(NameSite site, const Declaration *method);
