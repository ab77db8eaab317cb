/* What a class offers to code outside the project: its public and protected members. */
#pragma once

#include "model/api.h"

/* Public or protected, as every class around it is. Tests, and languages without ApiRules, expose nothing. */
bool type_is_exposed(const Type *type);
/* By its own modifiers alone. */
bool member_is_exposed(const Member *member);
/* Tests, build logic and the templates among a module's resources have none. */
bool path_may_have_api(const char *path);
ApiDeclaration api_describe(Arena *arena, Resolver *resolver, const Member *member);
/* The exposed members that it declares, that the language implies, and that it inherits from the project's
 * hidden classes. All are named as members of `type`. */
ApiDeclarationList api_members(Arena *arena, Resolver *resolver, const Type *type);

/* The class that has the name of `other`, which is from another snapshot; or NULL. */
const Type *type_named_like(Arena *arena, Resolver *resolver, const Type *other);

/* Where modules go by their paths: equal for classes that users name alike, as those of `a.py` and
 * `a/__init__.py`. `class_name` is one that `file` gives. */
uint64_t api_import_key(Arena *arena, const SourceFile *file, const char *class_name);

/* Equal for members that one class cannot have both of. */
uint64_t api_member_key(const ApiElement *member);
ApiElement api_element_copy(Arena *arena, const ApiElement *element);
/* "shop.Cart", "shop.Cart.total" or "shop.Cart.add(shop.Item, int)". */
const char *api_element_text(Arena *arena, const ApiElement *element);
/* Among several wildcard imports, a library's class is known only as it is written, without its package. */
bool api_may_be_one_type(const char *a, const char *b);
/* "shop.Item" for "shop.Item[]" or "shop.Item...". */
size_t api_class_length(const char *parameter);

/* A member as one version of a class has it. */
typedef struct ApiUse {
    Resolver *resolver;
    const Type *type;
    const ApiDeclaration *declaration;
} ApiUse;

/* Finds what the class `now` offers to callers of the old member, by declaring or inheriting it. `wanted` is
 * the old element, with the names that its classes have now. A method of a supertype that is out of sight is
 * known only where the old one was marked as overriding it; `out->member` is then NULL. */
bool api_find(ApiDeclaration *out, Arena *arena, ApiUse old, const ApiElement *wanted, Resolver *resolver,
              const Type *now);

/* False where both the name and the sort of value differ, as from `boolean isEncoded()` to `Encoder
 * encoder()`. Their code may be alike, but no caller of the one can use the other. */
bool api_may_succeed(const Member *old, const Member *new);
