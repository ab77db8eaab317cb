/* What a type's name means, in Java's order: type variables and local types, member types (inherited ones
 * too), single imports, the package, then wildcard imports and java.lang. */
#include "lang/jvm/names/names.h"

#include "lang/jvm/inheritance.h"
#include "lang/jvm/jdk.h"
#include "lang/jvm/packages.h"

#include <string.h>

/* `level` tells the declarations that are in scope apart. */
static Meaning type_variable(const Declaration *declaration, Name name, uint64_t level)
{
    FOR_EACH (parameter, declaration->type_parameters) {
        const uint64_t index = (uint64_t)(parameter - declaration->type_parameters.items);
        if (name_equal(*parameter, name))
            return (Meaning){.provenance = FROM_TYPE_VARIABLE,
                             .qualified = *parameter,
                             .place = hash_combine(hash_combine(0, level), index)};
    }
    return (Meaning){0};
}

static bool declares_types(const Node *node)
{
    if (node->kind == NODE_BLOCK)
        FOR_EACH_CHILD (child, node)
            if (child->kind == NODE_LOCAL_TYPE)
                return true;
    return node->kind == NODE_CLASS_BODY ||
           (node->kind == NODE_DECLARATION && node->declaration && node->declaration->type_parameters.count);
}

Scope jvm_type_scope(Scope scope)
{
    const Member *header = &scope.member->owner->header;
    if (scope.member == header)
        return scope;
    for (const Node *node = scope.node; node; node = node->parent)
        if (declares_types(node))
            return scope;
    return (Scope){header, NULL};
}

static Meaning in_member(Resolver *self, Scope scope, Name name)
{
    Meaning meaning = {0};
    for (const Node *node = scope.node; node && !meaning.provenance; node = node->parent) {
        if (node->kind == NODE_DECLARATION && node->declaration) {
            meaning = type_variable(node->declaration, name, node->parent ? name.hash : 0);
        } else if (node->kind == NODE_BLOCK || node->kind == NODE_CLASS_BODY) {
            FOR_EACH_CHILD (child, node)
                if (child->kind == NODE_LOCAL_TYPE && name_equal(child->name, name))
                    return (Meaning){.provenance = FROM_PROJECT,
                                     .qualified =
                                         jvm_join(self, scope.member->owner->qualified.text, name.text),
                                     .place = name.hash};
            if (node->kind == NODE_CLASS_BODY && node->parent->kind == NODE_NEW && *node->parent->name.text)
                meaning = jvm_member_type(
                    self, jvm_type_name(self, (Scope){scope.member, NULL}, node->parent->name.text),
                    name.text);
        }
    }
    return meaning;
}

Meaning jvm_import(Resolver *self, const SourceFile *file, const Import *import)
{
    const char *path = import->path.text;
    const char *dot = import->is_static && import->last.text ? strrchr(path, '.') : NULL;
    return jvm_qualified(self, file, dot ? arena_text(&self->arena, path, (size_t)(dot - path)) : path);
}

static void add_origin(Resolver *self, Meaning *unknown, NameOriginKind kind, const char *container)
{
    LIST_PUSH(&self->arena, &unknown->origins,
              (NameOrigin){.kind = kind, .qualified = jvm_join(self, container, unknown->qualified.text)});
}

/* Returns whether any of them is a library's. */
static bool add_wildcard_origins(Resolver *self, Meaning *unknown, const SourceFile *file)
{
    bool any_library = false;
    FOR_EACH (import, file->imports) {
        const char *path = import->path.text;
        if (import->last.text || g_str_has_prefix(path, "java."))
            continue;
        const Meaning holder = jvm_import(self, file, import);
        const bool is_library = !import->is_static && !meaning_is_in_sight(&holder) &&
                                !jdk_has_package(path) && !jvm_has_package(self, path);
        if (!holder.type)
            add_origin(self, unknown, is_library ? ORIGIN_LIBRARY : ORIGIN_IMPORT, path);
        any_library |= is_library;
    }
    return any_library;
}

/* Code in which two wildcards bring the same name does not compile, so one that is seen to bring it settles
 * the matter. But the code may be older than the JDK's type: java.lang has had a Module only since Java 9. */
static Meaning on_demand(Resolver *self, const SourceFile *file, Name name)
{
    Meaning in_jdk = {0};
    FOR_EACH (import, file->imports) {
        if (import->last.text)
            continue;
        Meaning meaning =
            import->is_static ? (Meaning){0} : jvm_package_type(self, file, import->path.text, name.text);
        if (!meaning.provenance)
            meaning = jvm_member_type(self, jvm_import(self, file, import), name.text);
        if (meaning.type)
            return meaning;
        in_jdk = in_jdk.provenance ? in_jdk : meaning;
    }
    if (!in_jdk.provenance)
        in_jdk = jvm_jdk_type(jvm_join(self, "java.lang", name.text).text);
    if (in_jdk.provenance && !jdk_type(in_jdk.qualified.text)->is_recent)
        return in_jdk;
    Meaning unknown = {.qualified = name};
    if (!add_wildcard_origins(self, &unknown, file) && in_jdk.provenance)
        return in_jdk;
    if (in_jdk.provenance)
        LIST_PUSH(&self->arena, &unknown.origins,
                  (NameOrigin){.kind = ORIGIN_PLATFORM, .qualified = in_jdk.qualified});
    add_origin(self, &unknown, ORIGIN_PACKAGE, file->package.text);
    return unknown;
}

static Meaning in_file(Resolver *self, const SourceFile *file, Name name)
{
    FOR_EACH (import, file->imports)
        if (import->last.text && name_equal(import->last, name))
            return jvm_qualified(self, file, import->path.text);
    const Meaning meaning = jvm_package_type(self, file, file->package.text, name.text);
    return meaning.provenance ? meaning : on_demand(self, file, name);
}

/* A type's members are not in scope in its own header. */
static Meaning in_type(Resolver *self, const Type *type, Name name, bool in_header)
{
    const SourceFile *file = type->file;
    if (type->kind == TYPE_MODULE)
        return in_file(self, file, name);
    Meaning meaning = {0};
    uint64_t level = 1;
    for (const Type *each = type; each && !meaning.provenance; each = each->outer) {
        meaning = type_variable(member_syntax(&each->header), name, level++);
        if (!meaning.provenance && (each != type || !in_header))
            meaning = jvm_member_type(self, meaning_of_type(each), name.text);
    }
    if (!meaning.provenance)
        meaning = in_file(self, file, name);
    for (const Type *each = in_header ? type->outer : type; each && !meaning.provenance; each = each->outer) {
        const MeaningList supertypes = jvm_supertypes(self, meaning_of_type(each))->all;
        FOR_EACH (supertype, supertypes)
            if (!meaning_is_in_sight(supertype))
                add_origin(self, &meaning, ORIGIN_SUPERTYPE, supertype->qualified.text);
    }
    return meaning;
}

/* A record's components are written in its header, but see its members. */
static bool is_in_component(const Node *node)
{
    while (node && node->role != ROLE_PARAMETER)
        node = node->parent;
    return node;
}

static Meaning simple_name(Resolver *self, Scope scope, Name name)
{
    Meaning meaning = in_member(self, scope, name);
    if (meaning.provenance)
        return meaning;
    const Type *type = scope.member->owner;
    const bool in_header = scope.node && scope.member == &type->header && !is_in_component(scope.node);
    const uint64_t key = hash_combine(hash_combine(pointer_key(type) + in_header, self->searches), name.hash);
    const Meaning *known = resolver_recall(self, __func__, key);
    if (known)
        return *known;
    meaning = in_type(self, type, name_new(&self->arena, name.text, strlen(name.text)), in_header);
    resolver_remember(self, __func__, key, &meaning, sizeof meaning);
    return meaning;
}

Meaning jvm_type_name(Resolver *self, Scope scope, const char *name)
{
    static const char *const primitives[] = {"int",  "void", "boolean", "long", "double",
                                             "byte", "char", "float",   "short"};
    for (size_t i = 0; i < COUNT_OF(primitives) && g_ascii_islower(*name); i++)
        if (strcmp(name, primitives[i]) == 0)
            return (Meaning){.provenance = FROM_LANGUAGE, .qualified = name_of(primitives[i])};
    if (!*name || strcmp(name, "var") == 0)
        return (Meaning){.qualified = name_of(*name ? "var" : "")};
    const char *rest = name + strcspn(name, ".");
    g_autofree char *head = *rest ? g_strndup(name, (size_t)(rest - name)) : NULL;
    const Meaning first = simple_name(self, scope, name_of(head ? head : name));
    if (*rest && !first.provenance && g_ascii_islower(*name))
        return jvm_qualified(self, scope.member->owner->file, name);
    return jvm_descend(self, first, rest);
}
