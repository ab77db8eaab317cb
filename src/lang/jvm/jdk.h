/* The JDK's public and protected types, from a table that scripts/JdkTypes.java generates. */
#pragma once

#include <stdbool.h>

typedef struct JdkType {
    const char *name;       /* "java.util.Map.Entry" */
    const char *supertypes; /* the nearest ones that are in the table, but Object, with spaces between */
    bool is_recent;         /* Java 8 did not have it */
} JdkType;

/* NULL if the JDK has no type of that qualified name. */
const JdkType *jdk_type(const char *name);
/* What a method of one of the commonest types returns, as in "java.lang.String[]", without type arguments.
 * NULL if that is not known, or depends on the overload or on a type variable. */
const char *jdk_result(const char *type, const char *method);
/* Whether any of the JDK's types lies in the package, or in one below it. */
bool jdk_has_package(const char *package);
