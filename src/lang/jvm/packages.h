/* Finds a type by its qualified name, in the project's packages or in the JDK. */
#pragma once

#include "model/name_rules.h"

/* "a.b" and "C" make "a.b.C"; the default package adds nothing. */
Name jvm_join(Resolver *self, const char *container, const char *name);
/* Zeroed if the JDK has no such type. */
Meaning jvm_jdk_type(const char *qualified);
/* A type at the top level of the package. Zeroed unless the project or the JDK declares it. */
Meaning jvm_package_type(Resolver *self, const SourceFile *from, const char *package, const char *name);
/* The SourceFiles of the package that `from` sees, and whose names need not tell what they declare. They are
 * sought in the package's folders, and beside `from`. The list is the same one each time. */
PointerList jvm_package_files(Resolver *self, const SourceFile *from, const char *package);
bool jvm_has_package(Resolver *self, const char *package);
