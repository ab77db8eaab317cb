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
/* Whether any of the JDK's types lies in the package, or in one below it. */
bool jdk_has_package(const char *package);
