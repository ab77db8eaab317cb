#include "lang/java/resolve/names.h"

#include "lang/jvm/inheritance.h"
#include "lang/jvm/packages.h"

const NameRules java_name_rules = {
    .name = java_type_name,
    .qualified = jvm_qualified,
    .import = java_import,
    .has_package = jvm_has_package,
    .type = java_written_type,
    .supertypes = jvm_supertypes,
    .members = jvm_members,
    .overridden = jvm_overridden,
    .field = java_field,
    .node = java_node,
    .may_mean = java_may_mean,
};
