/* The methods that Java itself, a library or a test runner calls, and what a framework runs around them. */
#pragma once

#include "check/checker.h"

static inline MeaningList supertypes_at(NameSite site)
{
    return site_supertypes(site, site.member->owner)->all;
}

/* Whether a type outside the project may declare a method of that name, beside its supertypes'. */
bool may_declare(const Meaning *type, Name method);
/* The same for any of the class's supertypes. */
bool may_inherit_unseen(NameSite site, const Type *class, Name method);
/* Whether Java, or a supertype that the project does not hold, may call a method by this name. */
bool may_be_called_from_outside(NameSite site);
/* JUnit 3 runs it whatever follows the `test` of its name. */
bool is_found_by_prefix(NameSite site);
/* A hash of what a framework does around a method: its class's annotations, and for a test also the fixtures
 * and what the superclasses bring. */
uint64_t framework_setting(Checker *self, NameSite site);
